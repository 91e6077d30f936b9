import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./user.ts";

async function tabTo(page: Page, target: Locator): Promise<void> {
  const isFocused = () => target.evaluate((node) => node === document.activeElement);
  for (let presses = 0; presses < 40 && !(await isFocused()); presses++)
    await page.keyboard.press("Tab");
  await expect(target).toBeFocused();
}

test("is played by the keyboard alone, past the editor", async ({ user, page }) => {
  await user.open();
  await tabTo(page, user.editor);
  await tabTo(page, user.button("Play"));
  await page.keyboard.press("Enter");
  await tabTo(page, user.field("y"));
  await page.keyboard.type("1");
  await tabTo(page, user.button(/^0 1: loses/));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(user.button(/^2 1: wins/)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator(".line li")).toHaveCount(2);
  await expect(page.locator(".move").first()).toBeFocused();
});

test.describe("on a phone in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });

  test("has the answer on the first screen, and never scrolls sideways", async ({ user, page }) => {
    await user.open();
    await expect(user.verdict).toBeInViewport();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 22, 26)");
    await page.getByText("Rules in Lua").tap();
    const tabs = ["Play", "Table", "Count", "Guess", "Check"];
    for (const view of [...tabs, "Values", "Cop numbers", "Verify"]) {
      await user.button(view).tap();
      await user.settled();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
    }
  });
});
