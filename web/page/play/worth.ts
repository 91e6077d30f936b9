/** What a move is worth to the side that makes it, as a sign, a colour and words. */
import type { Row } from "../../solver/solver.ts";
import { type Child, element } from "../ui/dom.ts";

export const WORTHS = {
  win: { sign: "✓", words: "wins" },
  draw: { sign: "=", words: "draws" },
  loss: { sign: "✕", words: "loses" },
  unknown: { sign: "?", words: "not known" },
};

export type Worth = keyof typeof WORTHS;

export interface Move {
  name: string;
  worth: Worth;
  /** The worth in words, with the length or the score. */
  result: string;
  gloss: string | null;
  play: () => void;
}

export function worthOf({ winner }: Row, mover: Row[string] | undefined): Worth {
  if (!winner) return "unknown";
  return winner === "draw" ? "draw" : winner === mover ? "win" : "loss";
}

export function plies(count: string): string {
  return count === "1" ? "1 ply" : `${count} plies`;
}

/** A score is the first player's lead, and so its sign only repeats who wins. */
export function margin(score: string): string {
  return score === "0" ? "" : ` by ${score.replace("-", "")}`;
}

export function moveOf(
  row: Row,
  mover: Row[string] | undefined,
  play: (name: string) => void,
): Move {
  const name = row.move ?? "";
  const worth = worthOf(row, mover);
  const length = row.plies === "0" ? " at once" : row.plies ? `, ${plies(row.plies)} left` : "";
  const result = WORTHS[worth].words + (row.score ? margin(row.score) : length);
  return { name, worth, result, gloss: row.gloss ?? null, play: () => play(name) };
}

export function sign(worth: Worth): HTMLElement {
  return element("span", { className: `sign ${worth}`, ariaHidden: "true" }, WORTHS[worth].sign);
}

/** `place` is what a board calls the move. */
export function moveButton(move: Move, place: string, ...content: Child[]): HTMLButtonElement {
  const title = `${place}: ${move.result}`;
  const properties = { className: `move ${move.worth}`, title, ariaLabel: title };
  return element("button", { ...properties, value: move.name, onclick: move.play }, ...content);
}
