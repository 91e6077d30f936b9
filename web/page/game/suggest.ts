/** The values that inputs start with. */
import type { Game, Parameter } from "./describe.ts";

type Suggestions = Record<string, Record<string, string>>;

/** For a game's other form, which its example leaves out. */
const POSITIONS: Suggestions = {
  domineering: { board: "..#|..#|..." },
  col: { marks: "......." },
  snort: { marks: "......." },
};

/** Ranges that show a game's pattern, where those made from its example would not. */
const RANGES: Suggestions = {
  amazons: { board: "text:4:xo." },
  berzerk: { place: "1..4", n: "5" },
  breakthrough: { rows: "4..5", columns: "1..2" },
  cards: { n: "1..30", l: "1", r: "l..6" },
  "catch-me": { n: "1..12", m: "1..12" },
  clobber: { board: "text:1..6:xo" },
  cops: { graph: "grid:1..4x4", k: "1..3" },
  hackenbush: { board: "text:1..4:lre" },
  nim: { heaps: "0..15,0..15,5" },
  othello: { rows: "4", columns: "4" },
  "paper-strip": { n: "1..200" },
  sticks: { n: "1..60", takes: "1,3,4" },
  "toads-and-frogs": { board: "text:4:tf." },
  "toppling-dominoes": { board: "text:1..4:lre" },
  wythoff: { x: "0..30", y: "0..30" },
};

function lookUp(table: Suggestions, game: Game, { name }: Parameter): string | undefined {
  return Object.hasOwn(table, game.word) ? table[game.word]?.[name] : undefined;
}

export function suggestValue(game: Game, parameter: Parameter): string {
  const { example, kind, depth } = parameter;
  const samples = {
    graph: ["petersen"],
    text: ["0110", "010,110", "[[0,1],[1]]"],
    integer: ["5", "3,4,5", "[[1,2],[3]]"],
  };
  return example ?? lookUp(POSITIONS, game, parameter) ?? samples[kind][depth] ?? "[]";
}

/** A plot has two axes, so at most two ranges are suggested. They end at the example's values. */
export function suggestRange(game: Game, parameter: Parameter, all: Parameter[]): string {
  const known = lookUp(RANGES, game, parameter);
  if (known) return known;
  const value = suggestValue(game, parameter);
  if (parameter.kind === "graph" && all.length === 1)
    return value.replace(/(?<=[:x])\d+$/, "3..$&");
  if (parameter.kind !== "integer" || parameter.depth > 1) return value;
  if (parameter.depth) return all.length > 1 ? value : value.replace(/^(\d+),(\d+)/, "1..$1,1..$2");
  if (!/^\d+$/.test(value) || all.indexOf(parameter) > 1) return value;
  return all.length > 1 || Number(value) > 60 ? `1..${value}` : "1..60";
}
