import type { Game } from "../game/describe.ts";
import { gameInputs } from "../game/inputs.ts";
import { assignments, gameWords, options } from "../game/words.ts";
import { lineSoFar, type Names, standing } from "../play/commentary.ts";
import { drawPosition, movesWanted } from "../play/position.ts";
import { moveOf } from "../play/worth.ts";
import type { State } from "../state/state.ts";
import { menuControl } from "../ui/controls.ts";
import { box, button, type Child, hint, shorten } from "../ui/dom.ts";
import { failureBox } from "../ui/failure-box.ts";
import { Failure } from "../work/failure.ts";
import type { Position, Side } from "../work/protocol.ts";
import type { GameView, Page } from "./view.ts";

const SOLVER_SIDES = { first: "second", second: "first", both: null } as const;

/** A match of a chase has a last move, which `solve` knows nothing of. */
const isChase = (game: Game) => game.word === "catch-me" || game.word === "cops";

const CHASE_LIMIT =
  "A match gives the chaser only so many moves. The marks and the lengths count with that limit.";

/** The players, starting with the one who moves first. */
function playersOf(game: Game | undefined, state: State): Names {
  const named = game?.players.map((name) => shorten(name, 40)) ?? [];
  const swaps = game && options(game, state).some(([option]) => option === "--first");
  const [first = "The first player", second = "The second player"] = swaps
    ? named.toReversed()
    : named;
  return { first, second };
}

function namesOf(game: Game, state: State): Names {
  if (state.side === "both") return playersOf(game, state);
  return { first: "Zermelo", second: "Zermelo", [state.side]: "You" };
}

function drawMatch({ store }: Page, game: Game, position: Position, solver: Side | null): Child[] {
  const { look, plies, refusal } = position;
  const names = namesOf(game, store.state);
  const line = plies.map(({ move }) => move);
  const goTo = (moves: string[]) => store.update({ moves }, "move");
  const play = (move: string) => goTo([...line, move]);
  const moves = position.moves.map((row) => moveOf(row, look.turn, play));
  const lastOwn = plies.findLastIndex(({ before }) => before.turn !== solver);
  const action = (label: string, isPossible: boolean, act: () => void) =>
    Object.assign(button(label, act), { disabled: !isPossible, name: label });
  store.amend({ moves: line });
  return [
    refusal && failureBox(new Failure(refusal)),
    ...standing(position, names),
    ...drawPosition(game.word, look.picture ?? "", moves, play),
    isChase(game) && hint(CHASE_LIMIT),
    box(
      "actions",
      action("Undo", lastOwn >= 0, () => goTo(line.slice(0, lastOwn))),
      action("Start again", lastOwn >= 0, () => goTo([])),
      action("Play a best move", Boolean(look.best), () => play(look.best ?? "")),
    ),
    lineSoFar(position, names),
  ];
}

export function playView(page: Page): GameView {
  const { store } = page;
  const sides = menuControl(store, "side", "You play", () => {
    const players = playersOf(page.game(), store.state);
    const label = (side: Side) => (page.game()?.players.length ? `${players[side]}, ` : "") + side;
    return [
      ["first", label("first")],
      ["second", label("second")],
      ["both", "both sides"],
    ];
  });
  return {
    inputs: gameInputs(page, "position", sides),
    inquire(state, game) {
      const solverSide = SOLVER_SIDES[state.side];
      const settings = Object.fromEntries([
        ...assignments(game, state, "position"),
        ...options(game, state),
        ["--moves", String(movesWanted(game.word))] as const,
      ]);
      const line = { game: game.word, settings, moves: state.moves, solverSide };
      // The command has no match between two people, but it can value the moves after a line.
      const after = state.moves.length ? [`--after=${state.moves.join(";")}`] : [];
      const words =
        solverSide || isChase(game)
          ? [...gameWords("play", game, state, "position"), "--side", solverSide ?? "second"]
          : [...gameWords("solve", game, state, "position"), ...after, "--every-move"];
      return {
        words,
        answer: async (task) => drawMatch(page, game, await task.follow(line), solverSide),
      };
    },
  };
}
