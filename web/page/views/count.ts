import { gameInputs } from "../game/inputs.ts";
import { expressionWord, gameWords } from "../game/words.ts";
import { menuControl, textControl } from "../ui/controls.ts";
import { element, hint } from "../ui/dom.ts";
import type { GameView, Page } from "./view.ts";

const RESULTS = {
  first: "the first player wins",
  second: "the second player wins",
  draw: "it is a draw",
  anyone: "anyone wins or draws",
};

export function countView(page: Page): GameView {
  const { store } = page;
  return {
    inputs: gameInputs(
      page,
      "ranges",
      menuControl(store, "winner", "Positions where", () => Object.entries(RESULTS)),
      textControl(store, "where", "Only if", "optional, such as  n % 2 == 0"),
      textControl(store, "sum", "Add up", "optional, such as  x + y"),
    ),
    inquire(state, game) {
      const [where, sum] = [state.where.trim(), state.sum.trim()];
      const isAny = state.winner === "anyone";
      const words = gameWords("count", game, state, "ranges");
      // Without --winner, --where alone picks the positions.
      if (!isAny) words.push("--winner", state.winner);
      if (where || isAny) words.push("--where", expressionWord(where || "true"));
      if (sum) words.push("--sum", expressionWord(sum));
      const tests = [!isAny && RESULTS[state.winner], where].filter(Boolean);
      const what = sum ? `the sum of ${sum} over the` : "the number of";
      const which = tests.length ? ` where ${tests.join(", and ")}` : "";
      return {
        words,
        async answer(task) {
          const { text, shortfall } = await task.text(words);
          if (shortfall) throw shortfall;
          return [
            element("p", { className: "verdict" }, text.trim()),
            hint(`This is ${what} positions in the ranges${which}.`),
          ];
        },
      };
    },
  };
}
