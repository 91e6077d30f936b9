import { gameInputs } from "../game/inputs.ts";
import type { Game } from "../game/describe.ts";
import { assignments, gameWords, isNormalPlay, options } from "../game/words.ts";
import type { State } from "../state/state.ts";
import { box, button } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import { prose } from "../ui/prose.ts";
import type { GameView, Page } from "./view.ts";

const CERTIFICATE = "proof.cert";

/** The position as a term of the calculator, which knows only normal play from player 1's side. */
function termOf(game: Game, state: State): string | null {
  const hasValue = isNormalPlay(game, state) && !options(game, state).length;
  const values = assignments(game, state, "position").map((pair) => pair.join("="));
  return hasValue ? `${game.word}(${values.join(", ")})` : null;
}

export function solveView(page: Page): GameView {
  const { store, act } = page;
  return {
    inputs: gameInputs(page, "position"),
    inquire(state, game) {
      const words = gameWords("solve", game, state, "position");
      const expression = termOf(game, state);
      const certify = () =>
        act(async (task) => {
          const proof = await task.file([...words, "--certificate", CERTIFICATE], CERTIFICATE);
          download(CERTIFICATE, proof);
        });
      const actions = box(
        "actions",
        button("Play it", () => store.update({ view: "play" }, "step"), "primary"),
        expression &&
          button("Value and thermograph", () =>
            store.update({ view: "value", expression }, "step"),
          ),
        button("Download a certificate", certify),
      );
      return { words, answer: async (task) => [...prose(await task.text(words)), actions] };
    },
  };
}
