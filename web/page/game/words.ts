/** Turns the state into a command's words. What a user or a link gives stays a value. */
import { OWN_GRAPH, type State } from "../state/state.ts";
import { Failure } from "../work/failure.ts";
import { type Cell, type Fields, spell } from "../work/rows.ts";
import { type Game, type Parameter, parametersOf } from "./describe.ts";
import { sourceOf } from "./catalogue.ts";
import { suggestRange, suggestValue } from "./suggest.ts";

/** Which of the state's two sets of values a question takes. */
export type Scope = "position" | "ranges";

export const NAMED_GRAPH = /^(petersen|heawood|dodecahedron|robertson|[a-z]+6?:[^\s/]+)$/;

/** A value for each parameter: what was typed, or else a suggestion. */
export function valuesOf(game: Game, state: State, scope: Scope): Record<string, string> {
  const all = parametersOf(game, state);
  const typed = new Map(Object.entries(state[scope]));
  const suggest = scope === "ranges" ? suggestRange : suggestValue;
  return Object.fromEntries(
    all.map((each) => [each.name, typed.get(each.name) ?? suggest(game, each, all)]),
  );
}

export function assignments(game: Game, state: State, scope: Scope): [string, string][] {
  const values = valuesOf(game, state, scope);
  return parametersOf(game, state).map(({ name, kind }) => {
    const value = (values[name] ?? "").trim();
    if (value.startsWith("@"))
      throw new Failure(`${name}: only the zermelo command reads a value from a file.`);
    if (kind === "graph" && value !== OWN_GRAPH && !NAMED_GRAPH.test(value))
      throw new Failure(
        `${name}: name a graph, such as petersen, grid:4x5 or graph6:Cl, or paste one by itself.`,
      );
    return [name, value];
  });
}

const OWN_RESULTS = /^(function over\b|over *=|stuck *= *(?! |LOSS))/m;

/** Whether the last move wins. Only such a game has a misère form, and values. */
export const isNormalPlay = (game: Game, state: State) =>
  game.fields.includes("misere_nim") &&
  !game.fields.includes("score") &&
  !OWN_RESULTS.test(sourceOf(state) ?? "");

export const offersVariant = (game: Game) => game.word === "cops";

export const offersStarter = (game: Game, state: State) =>
  game.players.length > 0 && sourceOf(state) !== undefined;

/** Each option of the game, with its value or "". */
export function options(game: Game, state: State): [string, string][] {
  const chosen: [string, string][] = [];
  if (state.misere && isNormalPlay(game, state)) chosen.push(["--misere", ""]);
  if (state.secondStarts && offersStarter(game, state)) chosen.push(["--first", "2"]);
  if (state.variant && offersVariant(game)) chosen.push(["--variant", state.variant]);
  return chosen;
}

export function gameWords(verb: string, game: Game, state: State, scope: Scope): string[] {
  return [
    verb,
    game.word,
    ...assignments(game, state, scope).map(([name, value]) => `${name}=${value}`),
    ...options(game, state).flat().filter(Boolean),
  ];
}

/** The field that was chosen, if this game has it. */
export function fieldOf(game: Game, state: State): string {
  return game.fields.includes(state.field) ? state.field : "";
}

/** An expression as a word. A blank keeps one such as "--help" from being an option. */
export function expressionWord(text: string): string {
  return text.trim().replace(/^-/, " -");
}

function notation({ kind }: Parameter, cell: Cell | undefined): string {
  if (typeof cell !== "string") return spell(cell);
  // A row names a graph from a list of codes by its code.
  if (kind === "graph")
    return NAMED_GRAPH.test(cell) || cell.startsWith(OWN_GRAPH) ? cell : `graph6:${cell}`;
  const couldBeMisread = /^$|^["@\s]|\s$|:/.test(cell);
  return couldBeMisread ? JSON.stringify(cell) : cell;
}

/** The changes to the state that open a row's position. */
export function opening(game: Game, state: State, row: Fields): Partial<State> {
  const values = parametersOf(game, state).map(
    (each) => [each.name, notation(each, row[each.name])] as const,
  );
  return { view: "solve", position: Object.fromEntries(values), moves: [] };
}
