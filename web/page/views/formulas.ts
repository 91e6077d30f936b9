/** Guessing a formula, and checking one. */
import type { Game } from "../game/describe.ts";
import { fieldMenu, gameInputs } from "../game/inputs.ts";
import { expressionWord, fieldOf, gameWords, opening } from "../game/words.ts";
import type { State } from "../state/state.ts";
import { textControl } from "../ui/controls.ts";
import { box, button } from "../ui/dom.ts";
import { prose } from "../ui/prose.ts";
import { Status } from "../work/protocol.ts";
import { type Fields, spell } from "../work/rows.ts";
import type { GameView, Inquiry, Page } from "./view.ts";

/** A button under the answers of one status, which leads on from the answer's row. */
interface Sequel {
  status: number;
  label: string;
  changes(row: Fields): Partial<State>;
}

function formulaWords(verb: string, game: Game, state: State): string[] {
  const field = fieldOf(game, state);
  return [...gameWords(verb, game, state, "ranges"), ...(field ? ["--field", field] : [])];
}

function inquiry({ store, act }: Page, words: string[], sequel: Sequel): Inquiry {
  const goOn = () =>
    act(async (task) => store.update(sequel.changes((await task.rows(words)).rows[0]), "step"));
  return {
    words,
    async answer(task) {
      const printed = await task.text(words);
      const leadsOn = printed.status === sequel.status;
      return [...prose(printed), leadsOn && box("actions", button(sequel.label, goOn, "primary"))];
    },
  };
}

export function guessView(page: Page): GameView {
  return {
    inputs: gameInputs(page, "ranges", fieldMenu(page)),
    inquire: (state, game) =>
      inquiry(page, formulaWords("guess", game, state), {
        status: Status.ok,
        label: "Check this conjecture",
        changes: (row) => ({ view: "check", claim: spell(row.claim) }),
      }),
  };
}

export function checkView(page: Page): GameView {
  const claim = textControl(page.store, "claim", "Claim", "such as  n % 3 ~= 0");
  return {
    inputs: gameInputs(page, "ranges", fieldMenu(page), claim),
    inquire(state, game) {
      if (!state.claim.trim())
        return (
          "Type a claim: a Lua expression in the parameters that is true exactly where the first " +
          "player wins, or that gives the field which you chose."
        );
      const words = [...formulaWords("check", game, state), "--claim", expressionWord(state.claim)];
      return inquiry(page, words, {
        status: Status.no,
        label: "Open the counterexample",
        changes: (row) => opening(game, state, row.counterexample as Fields),
      });
    },
  };
}
