/** A match in words: how it stands, and the line so far. */
import type { Row } from "../../solver/solver.ts";
import { box, type Child, element, hint, shorten } from "../ui/dom.ts";
import type { Position, Side } from "../work/protocol.ts";
import { LONGEST_NAME } from "./position.ts";
import { margin, plies, worthOf } from "./worth.ts";

const MOST_SHOWN = 200;

/** What each side is called: "You" and "Zermelo", or the players' names. */
export type Names = Record<Side, string>;

function result({ winner, score }: Row, names: Names): string {
  const name = names[winner as Side];
  if (winner === "draw") return "It is a draw";
  return (name === "You" ? "You win" : `${name} wins`) + margin(score ?? "0");
}

export function standing({ look, plies: line }: Position, names: Names): Child[] {
  const last = line.at(-1);
  const mover = names[last?.before.turn as Side];
  const reply = last && `${mover} played ${shorten(last.move, LONGEST_NAME)}. `;
  const headline = (text: string) => element("p", { className: "verdict" }, text);
  if (!look.turn) return [headline(`${result(look, names)}.`), hint(reply, "The game is over.")];
  const turn = names[look.turn as Side];
  const length = look.plies ? ` in ${plies(look.plies)}` : "";
  const outlook = look.winner
    ? `${result(look, names)}${length} with best play.`
    : "Who wins from here is not known.";
  return [headline(turn === "You" ? "Your move." : `${turn} to move.`), hint(reply, outlook)];
}

export function lineSoFar({ look, plies: line }: Position, names: Names): Child {
  const start = Math.max(line.length - MOST_SHOWN, 0);
  const items = line.slice(start).map(({ move, before }, i) => {
    const was = worthOf(before, before.turn);
    const after = line[start + i + 1]?.before ?? look;
    const is = worthOf(after, before.turn);
    const slip = was !== is && was !== "loss" && was !== "unknown" && is !== "unknown";
    return element(
      "li",
      {},
      element("small", {}, names[before.turn as Side], " "),
      element("code", {}, shorten(move, LONGEST_NAME)),
      (slip || after.score !== before.score) &&
        element("em", {}, slip ? ` gave up the ${was}` : " gave points away"),
    );
  });
  const title = start ? `The last ${MOST_SHOWN} moves` : "The line so far";
  const list = element("ol", { start: start + 1 }, ...items);
  return items.length > 0 && box("line", element("h2", {}, title), list);
}
