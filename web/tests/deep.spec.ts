import { expect, test } from "./user.ts";

test("solves a game of a million plies within the browser's small stack", async ({ user }) => {
  await user.open({ game: "sticks", position: { n: "1e6", takes: "1,3" } });
  await expect(user.verdict).toContainText("The second player wins");
});
