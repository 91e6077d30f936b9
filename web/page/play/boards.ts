/**
 * The built-in games, drawn to be clicked. Each board is read from the library's own picture of the
 * position, so the page knows no rules. Each gives null for a position that is too large to draw.
 */
import { box, type Child, element, hint } from "../ui/dom.ts";
import { type Move, moveButton, sign } from "./worth.ts";

type Board = (picture: string, moves: Map<string, Move>) => Child[] | null;

/** The picture has "[ ]" for a white square and "[#]" for a black, under "Strip 1:" in a sum. */
const paperStrip: Board = (picture, moves) => {
  if (!picture.includes("[")) return null;
  const [lone = "", ...several] = picture.split(/Strip \d+:/);
  const drawStrip = (strip: string, prefix: string, where: string) => {
    const squares = (strip.match(/\[.\]/g) ?? []).map((square, i) => {
      const move = moves.get(`${prefix}${i + 1}`);
      const number = element("small", {}, String(i + 1));
      if (!move) return box(square === "[#]" ? "painted" : "", number);
      return moveButton(move, `Squares ${i + 1} and ${i + 2}${where}`, sign(move.worth), number);
    });
    return box("strip cells", ...squares);
  };
  const strips = several.map((strip, i) => drawStrip(strip, `${i + 1} `, ` of strip ${i + 1}`));
  return [
    ...(several.length ? strips : [drawStrip(lone, "", "")]),
    moves.size > 0 && hint("Click a square to paint it and the next one."),
  ];
};

/** The picture is "The dot is at -1, and the game ends outside [-3,3]." */
const dot: Board = (picture, moves) => {
  const [, at, n] = /at (-?\d+),.*,(\d+)\]/.exec(picture) ?? [];
  if (!at || !n) return null;
  const reach = Number(n) + 1;
  const put = (made: HTMLElement, place: string | number) => {
    made.style.left = `${50 + (50 * Number(place)) / reach}%`;
    return made;
  };
  const inside = put(box("inside"), -reach + 0.5);
  inside.style.right = inside.style.left;
  const all = Array.from({ length: reach <= 8 ? 2 * reach - 1 : 0 }, (_, i) => `${i + 1 - reach}`);
  const ticks = (all.length ? all : [`-${n}`, "0", n]).map((tick) => put(box("tick", tick), tick));
  const jumps = [...moves.values()].map((move) =>
    put(moveButton(move, `Move the dot to ${move.name}`, sign(move.worth)), move.name),
  );
  return [
    box("number-line", inside, ...ticks, put(box("dot"), at), ...jumps),
    hint(picture, moves.size > 0 && "Click the pin where it lands next."),
  ];
};

/** The picture has a numbered line for each row, with a character for each cell. */
const catchMe: Board = (picture, moves) => {
  const lines = picture.match(/^ *\d+( +[^\d\s])+$/gm);
  if (!lines) return null;
  const rows = lines.map((line, x) => {
    const cells = (line.match(/[^\d\s]/g) ?? []).map((mark, y) => {
      const move = moves.get(`${x + 1} ${y + 1}`);
      const piece = !".+".includes(mark) && element("b", { className: `piece ${mark}` }, mark);
      if (!move) return box("", piece);
      return moveButton(move, `Row ${x + 1}, column ${y + 1}`, piece, sign(move.worth));
    });
    return box("cells", ...cells);
  });
  const places = /^Yahor.*/m.exec(picture)?.[0] ?? "Yahor, the chaser, picks a cell first.";
  return [box("scrolls", box("grid", ...rows)), hint(places)];
};

export const BOARDS = new Map([
  ["paper-strip", paperStrip],
  ["dot", dot],
  ["catch-me", catchMe],
]);
