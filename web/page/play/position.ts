/** A position and its moves: a board where the game has one, and otherwise a picture and a list. */
import { AS_CODE, labelled } from "../ui/controls.ts";
import { box, type Child, element, hint, shorten } from "../ui/dom.ts";
import { rove } from "../ui/roving.ts";
import { BOARDS } from "./boards.ts";
import { type Move, moveButton, sign, type Worth, WORTHS } from "./worth.ts";

/** Enough for every square of the largest board, and one more to tell that a list is cut. */
export const movesWanted = (game: string) => (BOARDS.has(game) ? 2401 : MOST_LISTED + 1);

const MOST_LISTED = 200;
const LONGEST_PICTURE = 20_000;
export const LONGEST_NAME = 80;

function typedMove(play: (name: string) => void): HTMLElement {
  const input = element("input", AS_CODE);
  const form = element("form", { className: "inputs" }, labelled("Any other move", input));
  form.append(element("button", {}, "Play"));
  form.onsubmit = (event) => {
    event.preventDefault();
    play(input.value);
  };
  return form;
}

/** A board scrolls if it is too wide, but a sentence wraps. */
function drawPicture(picture: string): HTMLElement {
  const isSentence = (line: string) => /[a-z]{2} [a-z]{2,} [a-z\d]/.test(line);
  const lines = picture.split(/(?<=\n)/);
  const drawn = lines.map((line) => (isSentence(line) ? element("span", {}, line) : line));
  return element("pre", { className: "picture", tabIndex: 0 }, ...drawn);
}

function list(picture: string, moves: Move[]): Child[] {
  const buttons = moves.slice(0, MOST_LISTED).map((move) => {
    const name = shorten(move.name, LONGEST_NAME);
    const detail = [move.gloss && shorten(move.gloss, LONGEST_NAME), move.result].filter(Boolean);
    const texts = [element("code", {}, name), element("small", {}, detail.join(": "))];
    return moveButton(move, name, sign(move.worth), box("", ...texts));
  });
  return [
    drawPicture(picture.slice(0, LONGEST_PICTURE)),
    picture.length > LONGEST_PICTURE && hint("This is only the start of the picture."),
    box("moves", ...buttons),
  ];
}

function legend(moves: Move[]): HTMLElement {
  const present = (Object.keys(WORTHS) as Worth[]).filter((w) => moves.some((m) => m.worth === w));
  return box("legend", ...present.map((w) => element("span", {}, sign(w), WORTHS[w].words)));
}

export function drawPosition(
  game: string,
  picture: string,
  moves: Move[],
  play: (name: string) => void,
): Child[] {
  const board = BOARDS.get(game)?.(picture, new Map(moves.map((move) => [move.name, move])));
  const drawn = box("position", ...(board ?? list(picture, moves)));
  rove(drawn);
  if (board) return [drawn, legend(moves)];
  if (moves.length <= MOST_LISTED) return [drawn];
  return [drawn, hint(`Only the first ${MOST_LISTED} moves are listed.`), typedMove(play)];
}
