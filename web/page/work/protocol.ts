/** What the page and its worker say to each other. */
import type { Outcome, Row } from "../../solver/solver.ts";

export const Status = { ok: 0, no: 1, badInput: 2, limit: 3 } as const;

export interface Budgets {
  bytes: number;
  seconds: number;
}

/** All the files that the solver can see, by name. */
export type Files = Record<string, string | Blob>;

export interface Question {
  words: string[];
  /** The solver is stopped once it has printed more than this many bytes. */
  room: number;
  /** A file that the words write, which is then wanted in place of what they print. */
  writes?: string;
}

export interface Answer {
  outcome: Outcome;
  output: Blob;
  /** Whether the output was cut off for lack of room. */
  isCut: boolean;
}

export type Side = "first" | "second";

export interface Line {
  game: string;
  settings: Record<string, string>;
  moves: string[];
  /** The solver goes on from those moves for as long as it is this side's turn. */
  solverSide: Side | null;
}

export interface Ply {
  move: string;
  /** The position in which it was played, as zm_match_look gives it, less the picture. */
  before: Row;
}

export interface Position {
  plies: Ply[];
  look: Row;
  moves: Row[];
  /** Why the line stops short of the moves that were given, if it does. */
  refusal: string | null;
}

export interface Jobs {
  ask(question: Question): Answer;
  parameters(game: string): string[];
  follow(line: Line): Position;
}

export interface Request<Name extends keyof Jobs = keyof Jobs> {
  name: Name;
  input: Parameters<Jobs[Name]>[0];
  files: Files;
  budgets: Budgets;
  code: WebAssembly.Module;
}

export type Report =
  | { kind: "note"; text: string }
  | { kind: "progress"; units: string; done: number; total: number }
  | { kind: "done"; result: unknown }
  | { kind: "failed"; outcome: Outcome }
  | { kind: "crashed"; reason: string };
