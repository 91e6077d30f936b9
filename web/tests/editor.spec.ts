import { expect, link, test } from "./user.ts";

const TAKE = `-- Take up to k
params = { "n" }
settings = { "k" }
function moves(n)
  for i = 1, math.min(n, k) do to(n - i) end
end`;

test("makes inputs for new rules, and solves them", async ({ user }) => {
  await user.open();
  await user.button("New rules").click();
  await expect(user.verdict).toHaveText("The first player wins rules.lua n=29.");
  await user.write(TAKE);
  await user.field("k").fill("28");
  await expect(user.verdict).toHaveText("The second player wins rules.lua n=29 k=28.");
  await expect(user.page.locator("#command")).toContainText("in a folder that has rules.lua");
  expect(await user.download("Download rules.lua")).toBe(TAKE);
});

test("marks an error on its line, until it is mended", async ({ user, page }) => {
  const marked = page.locator(".cm-lintRange-error");
  await user.open();
  await user.write(TAKE.replace("settings =", "settings = ="));
  await expect(user.failure).toContainText("rules.lua:3:");
  await expect(marked).toHaveText('settings = = { "k" }');
  await user.write(TAKE.replace("n - i", "m - i"));
  await expect(user.failure).toContainText("rules.lua:5: the global 'm' is not set");
  await expect(marked).toContainText("to(m - i)");
  await user.write(TAKE);
  await expect(user.verdict).toHaveText("The first player wins rules.lua n=5 k=5.");
  await expect(marked).toHaveCount(0);
});

test("turns an edited gallery game into one's own, and keeps both", async ({ user, page }) => {
  await user.open({ game: "nim", position: { heaps: "1,1" } });
  await expect(user.verdict).toHaveText("The second player wins nim heaps=[1,1].");
  await user.editor.press("ControlOrMeta+End");
  await page.keyboard.type("stuck = WIN");
  await expect(user.verdict).toContainText("The first player wins rules.lua heaps=[1,1]");
  await user.pick("nim");
  await expect(user.editor).not.toContainText("stuck = WIN");
  await user.pick("own-1");
  await expect(user.editor).toContainText("stuck = WIN");
  page.once("dialog", (dialog) => void dialog.accept());
  await user.button("Delete").click();
  await expect(page.locator("option[value=own-1]")).toHaveCount(0);
});

test("loses no edit to a reload, however soon it comes", async ({ user, page }) => {
  await user.open();
  await user.write(TAKE);
  await user.field("n").fill("12");
  await user.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(" -- the last word");
  await page.reload();
  await expect(user.editor).toContainText("end -- the last word");
  await expect(user.verdict).toHaveText("The second player wins rules.lua n=12 k=5.");
});

test("shares the rules and the question, and no other text", async ({ user, page, browser }) => {
  await user.open({ view: "value", expression: "private" });
  await user.button("Games").click();
  await user.write(TAKE);
  await user.field("n").fill("18");
  await user.settled();
  const address = await user.copy("Copy link");
  await expect(page).toHaveURL(address);
  const friend = await browser.newPage();
  await friend.goto(address);
  await expect(friend.locator(".verdict")).toHaveText("The second player wins rules.lua n=18 k=5.");
  await expect(friend.locator("#editor")).toContainText("-- Take up to k");
  await friend.getByRole("button", { name: "Values" }).click();
  await expect(friend.getByLabel("Expression")).not.toHaveValue("private");
  await friend.close();
});

test("keeps one's own rules when a link's are opened and edited", async ({ user, page }) => {
  await user.open();
  await user.write(TAKE);
  await page.goto(link({ game: "rules.lua", rules: "-- Theirs\nfunction moves() end" }));
  await expect(user.verdict).toHaveText("The second player wins rules.lua.");
  await user.write("-- Theirs, edited\nfunction moves() end");
  await expect(page.locator("option[value^=own]")).toHaveText([/Take up to k/, /Theirs, edited/]);
  await user.pick("own-1");
  expect(await user.download("Download rules.lua")).toBe(TAKE);
});
