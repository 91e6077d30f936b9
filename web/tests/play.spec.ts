import { expect, test } from "./user.ts";

test("paints the paper strip, with each move's worth, a mistake and undo", async ({
  user,
  page,
}) => {
  const line = page.locator(".line li");
  await user.open({ game: "paper-strip", position: { n: "6" } });
  await user.button("Play it").click();
  await expect(page.locator(".strip .sign")).toHaveText(["✕", "✕", "✓", "✕", "✕"]);
  await user.button("Squares 1 and 2: loses").click();
  await expect(line).toHaveText(["You 1 gave up the win", "Zermelo 4"]);
  await expect(user.verdict).toHaveText("Zermelo wins.");
  await user.button("Undo").click();
  await user.button("Squares 3 and 4: wins").click();
  await expect(page.locator(".painted")).toHaveCount(4);
  await page.reload();
  await expect(line).toHaveCount(2);
  await user.button(/^Squares/).click();
  await expect(user.verdict).toHaveText("You win.");
  await expect(user.command).toHaveText("zermelo play paper-strip n=6 --side second");
});

test("draws several strips", async ({ user, page }) => {
  await user.open({ view: "play", game: "paper-strip", otherForm: true, side: "both" });
  await user.button("Squares 2 and 3 of strip 2: loses").click();
  await expect(page.locator(".strip").nth(1).locator(".painted")).toHaveText(["2", "3"]);
  await expect(user.verdict).toHaveText("The second player to move.");
});

test("moves the dot, for the side that is chosen", async ({ user, page }) => {
  await user.open({ view: "play", game: "dot", position: { n: "3" } });
  await user.settled();
  await user.field("You play").selectOption("Kosuke, second");
  await expect(user.answer).toContainText("Zermelo played -1. You win in 3 plies with best play.");
  await user.button("Move the dot to 2: wins, 2 plies left").click();
  await user.button("Move the dot to 4: wins at once").click();
  await expect(user.verdict).toHaveText("You win.");
  await expect(page.locator(".line code")).toHaveText(["-1", "2", "-3", "4"]);
});

test("chases on the grid", async ({ user, page }) => {
  await user.open({ view: "play", game: "catch-me", position: { n: "3", m: "4", a: "2", b: "1" } });
  await expect(page.locator(".grid .move")).toHaveCount(12);
  await user.button(/^Row 2, column 2: wins/).click();
  await expect(page.locator(".piece")).toHaveCount(2);
  await expect(user.button(/^Row 2, column 2/)).toContainText("Y");
  await user.button("Play a best move").click();
  await user.button(/wins at once/).click();
  await expect(user.verdict).toHaveText("You win.");
});

test("shows any other game by its picture and a list of moves", async ({ user, page }) => {
  await user.open({ view: "play", game: "tic-tac-toe" });
  await user.settled();
  await user.field("You play").selectOption("second");
  await expect(page.locator(".picture")).toHaveText("X..\n...\n...");
  await expect(page.locator(".move.draw")).toHaveText(["=2 2draws"]);
  await expect(page.locator(".move.loss")).toHaveCount(7);
  await user.button(/^1 2: loses/).click();
  await expect(page.locator(".line")).toContainText("You 1 2 gave up the draw");
  await user.button("Start again").click();
  await expect(page.locator(".line li")).toHaveText(["Zermelo 1 1"]);
});

test("cuts a long list of moves, and takes any other typed", async ({ user, page }) => {
  await user.open({ view: "play", game: "paper-strip", position: { n: "1000000" } });
  await expect(user.answer).toContainText("Only the first 200 moves are listed.");
  await user.field("Any other move").fill("1000000");
  await page.keyboard.press("Enter");
  await expect(user.failure).toContainText("cannot be played");
  await user.field("Any other move").fill("500000");
  await page.keyboard.press("Enter");
  await expect(user.answer).toContainText("You win with best play.");
  await expect(page.locator(".line li").first()).toHaveText("You 500000");
});

test("gives a score as the winner's margin, through a move that moves again", async ({
  user,
  page,
}) => {
  const moves = ["1 2 down", "1 1 across", "1 1 down"];
  const position = { rows: "1", columns: "2" };
  await user.open({ view: "play", game: "dots-and-boxes", side: "both", position, moves });
  await user.button("2 1 across: wins by 2").click();
  await expect(user.verdict).toHaveText("The second player to move.");
  await expect(user.answer).toContainText("The second player wins by 2 with best play.");
  await user.open({ view: "play", game: "domination", position: { G: "path:5" }, moves: [] });
  await user.field("Player 2 starts").check();
  await user.button(/^4: wins by/).click();
  await expect(page.locator(".line li")).toHaveText(["Staller 4 gave points away"]);
});

test("says that a chase has a last move, and shows a command that has one too", async ({
  user,
}) => {
  const position = { n: "3", m: "4", a: "2", b: "1" };
  const moves = Array.from({ length: 12 }, (_, i) => (i % 2 ? "3 4" : "1 1"));
  await user.open({ view: "play", game: "catch-me", side: "both", position, moves });
  await expect(user.answer).toContainText("Alex wins in 3 plies with best play.");
  await expect(user.answer).toContainText("A match gives the chaser only so many moves.");
  await expect(user.command).toHaveText("zermelo play catch-me n=3 m=4 a=2 b=1 --side second");
});
