/** Turns the state into a command's words. What a user or a link gives stays a value. */
import type { State } from "../state/state.ts";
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
    if (kind === "graph" && !NAMED_GRAPH.test(value))
      throw new Failure(
        `${name}: name a graph, such as petersen, grid:4x5 or graph6:Cl. ` +
          "Only the zermelo command plays on a graph from a file.",
      );
    return [name, value];
  });
}

export const offersMisere = (game: Game) =>
  game.fields.includes("misere_nim") && !game.fields.includes("score");

export const offersStarter = (game: Game, state: State) =>
  game.players.length > 0 && sourceOf(state) !== undefined;

/** Each option of the game, with its value or "". */
export function options(game: Game, state: State): [string, string][] {
  const chosen: [string, string][] = [];
  if (state.misere && offersMisere(game)) chosen.push(["--misere", ""]);
  if (state.secondStarts && offersStarter(game, state)) chosen.push(["--first", "2"]);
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
  if (typeof cell !== "string" || kind === "graph") return spell(cell);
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
