import { parametersOf } from "../game/describe.ts";
import { fieldMenu, gameInputs } from "../game/inputs.ts";
import { fieldOf, gameWords, opening } from "../game/words.ts";
import { plot } from "../plot/plot.ts";
import { box, button, element, fill, hint, shorten } from "../ui/dom.ts";
import { failureBox } from "../ui/failure-box.ts";
import { download } from "../ui/files.ts";
import { rove } from "../ui/roving.ts";
import { type Fields, type Rows, spell } from "../work/rows.ts";
import type { GameView, Page } from "./view.ts";

const ROWS_ON_A_PAGE = 12;
const LONGEST_CELL = 400;
const PICTURE = "plot.svg";

function pagedTable(rows: Rows, isWhole: boolean, open: (row: Fields) => void): HTMLElement {
  const names = Object.keys(rows[0]);
  const body = element("tbody");
  const place = element("span", { ariaLive: "polite" });
  const line = (row: Fields) => {
    const cells = names.map((name) => element("td", {}, shorten(spell(row[name]), LONGEST_CELL)));
    // The click goes on to the row, and the button is there for the keyboard.
    const opener = element("td", {}, element("button", { className: "quiet" }, "Open"));
    return element("tr", { onclick: () => open(row) }, ...cells, opener);
  };
  let first = 0;
  const turnTo = (start: number) => {
    if (start < 0 || start >= rows.length) return;
    first = start;
    const shown = rows.slice(first, first + ROWS_ON_A_PAGE);
    const total = `${isWhole ? "" : "the first "}${rows.length}`;
    fill(body, shown.map(line));
    rove(body);
    place.textContent = `Rows ${first + 1} to ${first + shown.length} of ${total}`;
    previous.ariaDisabled = String(!first);
    next.ariaDisabled = String(first + ROWS_ON_A_PAGE >= rows.length);
  };
  const previous = button("Previous", () => turnTo(first - ROWS_ON_A_PAGE));
  const next = button("Next", () => turnTo(first + ROWS_ON_A_PAGE));
  turnTo(0);
  const heads = [...names, ""].map((name) => element(name ? "th" : "td", {}, name));
  const head = element("thead", {}, element("tr", {}, ...heads));
  return box(
    "",
    box("scrolls", element("table", {}, head, body)),
    box("pager", previous, place, next),
  );
}

export function tableView(page: Page): GameView {
  const { store, act } = page;
  const inputs = gameInputs(page, "ranges", fieldMenu(page, "the usual"));
  inputs.element.append(hint("A range is written as in 1..50, or 1,5,10..20, or x..2*x."));
  return {
    inputs,
    inquire(state, game) {
      const field = fieldOf(game, state);
      const words = gameWords("table", game, state, "ranges");
      if (field) words.push("--fields", `winner,${field}`);
      const plotWords = [...gameWords("plot", game, state, "ranges"), "-o", PICTURE];
      if (field) plotWords.push("--field", field);
      const saveTable = () =>
        act(async (task) => download("table.csv", await task.file([...words, "--format", "csv"])));
      const savePlot = () =>
        act(async (task) => download(PICTURE, await task.file(plotWords, PICTURE)));
      const open = (row: Fields) => store.update(opening(game, state, row), "step");
      const parameters = parametersOf(game, state).map(({ name }) => name);
      return {
        words,
        async answer(task) {
          const { rows, shortfall } = await task.rows(words);
          return [
            shortfall && failureBox(shortfall),
            rows.length > 1 && plot(rows, parameters, field, open),
            pagedTable(rows, !shortfall, open),
            box(
              "actions",
              button("Download the table", saveTable),
              button("Download the plot", savePlot),
            ),
          ];
        },
      };
    },
  };
}
