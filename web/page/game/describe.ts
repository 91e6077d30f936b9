/** What the solver says about a game, from which the page makes its inputs. */
import type { State } from "../state/state.ts";
import type { Task } from "../work/task.ts";

export interface Parameter {
  name: string;
  meaning: string | null;
  kind: "integer" | "text" | "graph";
  /** 0 for no list, 1 for a list, and 2 for a list of lists. */
  depth: number;
  /** The value that the game itself suggests. */
  example: string | undefined;
}

export interface Game {
  word: string;
  rules: string;
  usualForm: Parameter[];
  /** Another way to give a position, or nothing. */
  otherForm: Parameter[];
  fields: string[];
  /** The names of players 1 and 2, or nothing. */
  players: string[];
}

/** The row of `zermelo games NAME --json`. */
interface About {
  rules: string | null;
  parameters: string[];
  meanings: (string | null)[];
  other_parameters: string[];
  fields: string[];
  players: string[];
  example: string | null;
}

/** An example is written for a shell, as in `n=3 board='x.|.o'`. */
function exampleValues(example: string): Map<string | undefined, string> {
  const assignments = [...example.matchAll(/\b(\w+)=((?:'[^']*'|"[^"]*"|\S)*)/g)];
  const unquote = (value = "") => value.replace(/'([^']*)'|"([^"]*)"/g, "$1$2");
  return new Map(assignments.map(([, name, value]) => [name, unquote(value)]));
}

export async function describe(task: Task, word: string): Promise<Game> {
  const about = (await task.rows(["games", word])).rows[0] as unknown as About;
  const declarations = await task.parameters(word);
  const examples = exampleValues(about.example ?? "");
  const parameter = (name: string): Parameter => {
    const declared = declarations.find((each) => each.split(/[[:]/)[0] === name) ?? "";
    return {
      name,
      meaning: about.meanings[about.parameters.indexOf(name)] ?? null,
      kind: declared.endsWith(":graph") ? "graph" : declared.endsWith(":text") ? "text" : "integer",
      depth: declared.split("[]").length - 1,
      example: examples.get(name),
    };
  };
  return {
    word,
    rules: about.rules ?? "",
    usualForm: about.parameters.map(parameter),
    otherForm: about.other_parameters.map(parameter),
    fields: about.fields,
    players: about.players,
  };
}

export function parametersOf(game: Game, state: State): Parameter[] {
  return state.otherForm && game.otherForm.length ? game.otherForm : game.usualForm;
}
