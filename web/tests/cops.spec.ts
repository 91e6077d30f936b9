import { gzipSync } from "node:zlib";
import { expect, test } from "./user.ts";

const SQUARE = "a b\nb c\nc d\nd a\n";

test("finds the cop numbers of named and pasted graphs", async ({ user }) => {
  await user.open();
  await user.button("Cop numbers").click();
  await expect(user.answer).toContainText(/10 +3 +1 +petersen/);
  await user.field("Graphs").fill("Cl\nCx\nICOf@pSb?\n");
  await expect(user.answer).toContainText(/10 +3 +1 +ICOf@pSb\?/);
  expect(await user.download("Download as CSV")).toContain("graph,order,cops,capture\nCl,4,2,1\n");
  await user.field("Only count the graphs with each cop number").check();
  await expect(user.answer.locator("pre")).toHaveText("1 1\n2 1\n3 1");
  await user.field("Graphs").fill("rook:4x4");
  await user.field("Variant").selectOption("lazy");
  await expect(user.answer.locator("pre")).toHaveText("4 1");
  await expect(user.command).toHaveText("zermelo cops rook:4x4 --variant lazy --count");
});

test("reads a dropped file that is gzipped, and a chosen one in UTF-16", async ({ user }) => {
  await user.open({ view: "cops" });
  await user.settled();
  await user.drop("square.txt.gz", gzipSync(SQUARE));
  await expect(user.answer).toContainText(/4 +2 +1 +square.txt.gz \(edge list: 4 vertices/);
  await user.choose("--wide.txt", Buffer.from(`\ufeff${SQUARE}a c\n`, "utf16le"));
  await expect(user.answer).toContainText(/4 +1 +1 +_-wide.txt \(edge list: 4 vertices, 5 edges/);
});

test("names the line of a broken graph, after the rows before it", async ({ user }) => {
  await user.open({ view: "cops", graphs: "Cl\nD?\nCx\n" });
  await expect(user.failure).toContainText("graphs.txt:2: the line has 2 characters");
  await expect(user.answer).toContainText(/4 +2 +1 +Cl/);
});

test("takes a long paste whole, and keeps it at a reload", async ({ user, page }) => {
  await user.open({ view: "cops", graphs: "Cx\n", census: true });
  await page.evaluate(() => navigator.clipboard.writeText("Cl\n".repeat(50_000)));
  await user.field("Graphs").press("ControlOrMeta+v");
  await expect(user.answer.locator("pre")).toHaveText("1 1\n2 50000");
  expect((await user.field("Graphs").inputValue()).length).toBeLessThan(2000);
  await page.reload();
  await expect(user.answer.locator("pre")).toHaveText("1 1\n2 50000");
  await user.button("Clear").click();
  await expect(user.field("Graphs")).toBeEditable();
});

test("plays the game of cops in a variant", async ({ user }) => {
  await user.open({ game: "cops", position: { graph: "rook:3x3", k: "2" } });
  await expect(user.verdict).toContainText("The first player wins");
  await user.field("Variant").selectOption("lazy");
  await expect(user.verdict).toContainText("The second player wins");
  await user.button("Play it").click();
  await expect(user.answer).toContainText("Zermelo wins with best play.");
});
