import { expect, link, test } from "./user.ts";

const own = (rules: string, more = {}) => ({ game: "rules.lua", rules, ...more });
const RUNAWAY = "function moves() while true do end end";
const MARKUP = "<img src=x onerror=alert(1)><b id=injected>";

test("ends runaway rules at the time budget", async ({ user }) => {
  await user.open();
  await user.field("Time budget").selectOption("2 seconds");
  await user.write(RUNAWAY);
  await expect(user.failure).toContainText(/time budget/);
  await expect(user.editor).toHaveText(RUNAWAY);
  await user.pick("dot");
  await expect(user.verdict).toContainText("Sakurako");
});

test("shows progress, stays usable, and stops on request", async ({ user, page }) => {
  await user.open({ game: "connect-four", position: { width: "7", height: "6" } });
  await expect(page.locator("#doing")).toHaveText(/\d.* positions/);
  await user.button("Stop").click();
  await expect(user.failure).toHaveText("Stopped.");
  await user.button("Ask again").click();
  await expect(user.button("Stop")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(user.failure).toHaveText("Stopped.");
  await user.field("height").fill("1");
  await expect(user.verdict).toHaveText("It is a draw: connect-four width=7 height=1.");
});

test("ends rules that exhaust the memory, whatever their link says", async ({ user }) => {
  const rules = 'local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end';
  await user.open(own(rules, { budgets: { bytes: 2 ** 40 }, mebibytes: 1536, seconds: 36000 }));
  await expect(user.failure).toContainText(/memory.*256/s);
  await expect(user.field("Time budget")).toHaveValue("10");
  await expect(user.editor).toHaveText(rules);
  await user.write("function moves() end");
  await expect(user.verdict).toHaveText("The second player wins rules.lua.");
});

test("outlives rules that overflow the stack", async ({ user }) => {
  await user.open(own('local function f() ("x"):gsub(".", f) end\nfunction moves() f() end'));
  await expect(user.failure).toContainText(/stack/);
  await user.write("function moves() end");
  await expect(user.verdict).toHaveText("The second player wins rules.lua.");
});

test("starts a fresh worker after one that breaks", async ({ user, page }) => {
  await user.open();
  await user.settled();
  await page.workers()[0]?.evaluate(() => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new RangeError("no memory"));
  });
  await user.write("function moves() end");
  await expect(user.failure).toContainText("The solver broke off (no memory)");
  await user.button("Ask again").click();
  await expect(user.verdict).toHaveText("The second player wins rules.lua.");
});

test("keeps a link's rules from files and programs", async ({ user }) => {
  await user.open(own('function moves() io.open("rules.lua") end'));
  await expect(user.failure).toContainText(/rules.lua:1:.*io/);
});

test("is not frozen by floods of notes, or by huge pictures and comments", async ({
  user,
  page,
}) => {
  const rules = `-- Example: ${"a".repeat(190_000)}
    function moves() for i = 1, 1e4 do print(("x"):rep(2000)) end end
    function show() return ("y"):rep(1e6) end`;
  await user.open();
  const freezes = await page.evaluateHandle(() => {
    const found: number[] = [];
    new PerformanceObserver((tasks) =>
      found.push(...tasks.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
    return found;
  });
  await user.open(own(rules, { view: "play" }));
  await expect(user.answer).toContainText("only the start of the picture");
  await expect(page.locator("#notes")).toContainText("Only the first 200 notes are shown.");
  expect(Math.max(0, ...(await freezes.jsonValue()))).toBeLessThan(4000);
});

test("refuses damaged links, and keeps the user's text", async ({ user, page }) => {
  const good = link(own("function moves() end"));
  const damaged = [
    good.slice(0, -3),
    `${good.slice(0, 20)}${good[20] === "A" ? "B" : "A"}${good.slice(21)}`,
    good.replace("#1.", "#2."),
    "#1.%%%",
    link(own(" ".repeat(20_000_000))),
    link({ view: "pack" }),
    link({ position: { x: 3 } }),
    link({ game: "--help" }),
    link({ game: "/dev/stdin.lua" }),
    link({ view: "cops", variant: "lazy -o x" }),
  ];
  await user.open();
  await user.write("function moves() end -- mine");
  for (const fragment of damaged) {
    await page.goto(fragment);
    await expect(page.locator("#banner")).toContainText("That link is damaged");
    await expect(user.editor).toHaveText("function moves() end -- mine");
    await user.button("Dismiss").click();
  }
  await expect(user.verdict).toHaveText("The second player wins rules.lua.");
  await page.goto("about:blank");
  await page.goto(good.slice(0, -3));
  await expect(page.locator("#banner")).toContainText("That link is damaged");
  await expect(user.editor).toHaveText("function moves() end -- mine");
});

test("lets no link add an option or a file to the words", async ({ user }) => {
  await user.open({ game: "dot", position: { n: "3", "--time": "1h", "-o": "x" } });
  await expect(user.command).toHaveText("zermelo solve dot n=3");
  const refusals: [object, string][] = [
    [{ game: "dot", position: { n: "3 --json" } }, "n=3 --json"],
    [{ game: "nim", position: { heaps: " @rules.lua" } }, "only the zermelo command reads"],
    [{ game: "cops", position: { graph: "/dev/zero" } }, "name a graph"],
    [{ game: "0.77", code: "--help" }, "Octal code: write it as in 0.77"],
    [{ view: "value", expression: "--help" }, "this is no value"],
    [{ view: "check", game: "dot", claim: "--help" }, "--claim is empty"],
  ];
  for (const [state, message] of refusals) {
    await user.open(state);
    await expect(user.failure).toContainText(message);
  }
});

test("shows hostile text as text", async ({ user, page }) => {
  const rules = `-- ${MARKUP}
    local text = "${MARKUP}"
    params, players = { "s:text" }, { text, "B" }
    function moves(s) print(text) if s ~= "" then to("") as(text) end end
    function show() return text end`;
  await user.open(own(rules, { position: { s: MARKUP }, ranges: { s: MARKUP } }));
  await expect(user.verdict).toContainText(MARKUP);
  for (const id of ["#rules", "#picker", "#notes", "#command"])
    await expect(page.locator(id)).toContainText(MARKUP);
  for (const [view, part] of Object.entries({ Play: ".move", Table: "tbody" })) {
    await user.button(view).click();
    await expect(page.locator(part)).toContainText(MARKUP);
    await expect(page.locator("#injected, img[src=x]")).toHaveCount(0);
  }
});

const QUOTED = {
  Linux: `zermelo value '$(a) '\\''; b'`,
  Windows: `zermelo value '$(a) ''; b'`,
};
for (const [system, command] of Object.entries(QUOTED))
  test.describe(`on ${system}`, () => {
    test.use({ userAgent: system });
    test("quotes hostile text for the shell", async ({ user }) => {
      await user.open({ view: "value", expression: "$(a)\u001b'; b" });
      await expect(user.command).toHaveText(command);
    });
  });

test("says that rules in C need the native command", async ({ user }) => {
  await user.open();
  await user.pick("stone-game-c");
  await expect(user.failure).toContainText(/native.*zermelo/s);
  await expect(user.command).toHaveText("zermelo games stone-game-c");
  await user.pick("stone-game");
  await expect(user.verdict).toContainText("stone-game x=3 y=5 z=8");
});
