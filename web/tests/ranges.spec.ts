import { expect, test } from "./user.ts";

const WYTHOFF = { view: "table", game: "wythoff", ranges: { x: "0..7", y: "0..7" } };

test("tabulates in pages, opens a row, and comes Back", async ({ user, page }) => {
  await user.open();
  await user.pick("paper-strip");
  await user.button("Table").click();
  await user.field("n").fill("1..50");
  await expect(user.answer).toContainText("Rows 1 to 12 of 50");
  await user.button("Next").click();
  await expect(page).toHaveURL(await user.copy("Copy link"));
  await page.getByRole("row", { name: "15 second 0" }).click();
  await expect(user.verdict).toHaveText("The second player wins paper-strip n=15.");
  await page.goBack();
  const table = await user.download("Download the table");
  expect(table).toMatch(/^n,winner,nim\n1,second,0\n/);
  expect(table.match(/first/g)).toHaveLength(40);
  expect(await user.download("Download the plot")).toContain("paper-strip: nim values");
});

test("opens the position that is clicked in a plot", async ({ user, page }) => {
  await user.open(WYTHOFF);
  const lost = page.locator(".plot path.second");
  expect((await lost.getAttribute("d"))?.match(/M/g)).toHaveLength(7);
  // The top row of the lost positions has only x=4 y=7, and they span all eight columns.
  const { x = 0, y = 0, width = 0 } = (await lost.boundingBox()) ?? {};
  await page.mouse.click(x + (width * 4.5) / 8, y + width / 16);
  await expect(user.verdict).toHaveText("The second player wins wythoff x=4 y=7.");
});

test("plots a field, and opens a position by the keys", async ({ user, page }) => {
  await user.open(WYTHOFF);
  await user.settled();
  await user.field("Field").selectOption("nim");
  await expect(page.locator(".plot .value").nth(9)).toHaveText("2");
  for (const key of ["ArrowRight", "ArrowUp", "ArrowUp"]) await page.locator(".plot").press(key);
  await expect(page.locator("figure")).toContainText("x=1 y=2 winner=second nim=0");
  await page.keyboard.press("Enter");
  await expect(user.verdict).toHaveText("The second player wins wythoff x=1 y=2.");
});

test("opens lists and texts from a table", async ({ user, page }) => {
  await user.open({ view: "table", game: "nim", ranges: { heaps: "1..2,2..3,3" } });
  await page.getByRole("row", { name: "[1,2,3]" }).getByRole("button").press("Enter");
  await expect(user.verdict).toHaveText("The second player wins nim heaps=[1,2,3].");
  await user.open({ view: "table", game: "clobber", ranges: { board: "text:2:xo" } });
  await page.getByRole("row", { name: "ox" }).click();
  await expect(user.verdict).toHaveText("Left, the first player, wins clobber board=ox.");
});

test("rounds no integer", async ({ user, page }) => {
  await user.open({
    view: "table",
    game: "dot",
    ranges: { n: "9007199254740993..9007199254740995" },
  });
  await page.getByRole("row", { name: "9007199254740995 second Kosuke 9007199254740996" }).click();
  await expect(user.verdict).toContainText("wins dot n=9007199254740995.");
});

test("keeps every row of a table that is read in parts", async ({ user, page }) => {
  await user.open({ ...WYTHOFF, ranges: { x: "0..109", y: "0..109" } });
  await expect(user.answer).toContainText("Rows 1 to 12 of 12100");
  // (0, 0), and the 42 pairs up to (67, 109) both ways round.
  const lost = await page.locator(".plot path.second").getAttribute("d");
  expect(lost?.match(/M/g)).toHaveLength(85);
});

test("says that a huge table is cut short", async ({ user }) => {
  await user.open({ view: "table", game: "paper-strip", ranges: { n: "1..1e18" } });
  await expect(user.failure).toContainText("only the start of the answer");
  await expect(user.answer).toContainText("of the first");
});

test("guesses a conjecture, and checks it", async ({ user }) => {
  await user.open();
  await user.button("Guess").click();
  await expect(user.verdict).toContainText("Conjecture");
  await expect(user.answer).toContainText("It is not proved");
  await user.button("Check this conjecture").click();
  await expect(user.field("Claim")).toHaveValue(/^min\(x, y\) ~= \(isqrt\(5/);
  await user.field("x").fill("0..99");
  await expect(user.verdict).toContainText("The claim holds at all 3100 positions");
});

test("finds and opens a claim's smallest counterexample", async ({ user }) => {
  await user.open({ ...WYTHOFF, view: "check" });
  await user.field("Claim").fill("x ~= 2 * y and y ~= 2 * x");
  await expect(user.verdict).toHaveText("The claim fails at x=2 y=4, the smallest counterexample.");
  await expect(user.command).toContainText('--claim "x ~= 2 * y and y ~= 2 * x"');
  await user.button("Open the counterexample").click();
  await expect(user.verdict).toHaveText("The first player wins wythoff x=2 y=4.");
});

test("counts positions, and adds up over them", async ({ user, page }) => {
  await user.open({ view: "count", game: "paper-strip", ranges: { n: "1..1e6" } });
  await expect(user.verdict).toHaveText("852938");
  await user.open({ ...WYTHOFF, view: "count" });
  await user.field("Positions where").selectOption("second");
  await user.field("Only if").fill("x < y");
  await user.field("Add up").fill("x + y");
  // The lost positions with x < y are (1, 2), (3, 5) and (4, 7).
  await expect(user.verdict).toHaveText("22");
  await page.reload();
  await user.field("Add up").fill("");
  await expect(user.verdict).toHaveText("3");
  await user.field("Only if").fill("");
  await user.field("Positions where").selectOption("anyone");
  await expect(user.verdict).toHaveText("64");
});
