/** The solver's thread. It does one job at a time, and the page ends it to stop one. */
import load from "#wasm/zermelo-page.js";
import { Solver, SolverError } from "../../solver/solver.ts";
import { Follower } from "./follower.ts";
import { type Files, type Jobs, type Report, type Request, Status } from "./protocol.ts";

const MOST_NOTES = 200;
const LONGEST_NOTE = 1000;

let solver: Solver;
let started: Promise<Solver> | undefined;
let fileNames: string[] = [];
let noteCount = 0;
let printed = { chunks: [] as BlobPart[], room: 0 };
let open: { key: string; follower: Follower } | undefined;

function report(message: Report): void {
  postMessage(message);
}

function output(bytes: Uint8Array): void {
  printed.chunks.push(bytes.slice(0, printed.room));
  printed.room -= bytes.length;
  if (printed.room < 0) throw new Error("there is no more room for the answer");
}

function note(text: string): void {
  if (++noteCount <= MOST_NOTES)
    report({ kind: "note", text: text.slice(0, LONGEST_NOTE) + (text[LONGEST_NOTE] ? "…" : "") });
  else if (noteCount === MOST_NOTES + 1)
    report({ kind: "note", text: `… Only the first ${MOST_NOTES} notes are shown.` });
}

function progress(units: string, done: number, total: number): void {
  report({ kind: "progress", units, done, total });
}

async function replaceFiles(files: Files): Promise<void> {
  for (const name of fileNames.splice(0)) solver.files.unlink(name);
  for (const [name, data] of Object.entries(files))
    solver.files.writeFile(name, new Uint8Array(await new Blob([data]).arrayBuffer()));
  fileNames = Object.keys(files);
}

/** An open match holds memory that counts against the budget of any other job. */
function closeMatch(): void {
  open?.follower.close();
  open = undefined;
}

const jobs = (files: Files): Jobs => ({
  ask({ words, room, writes }) {
    closeMatch();
    printed = { chunks: [], room };
    const outcome = solver.ask(words);
    if (writes && outcome.status === Status.ok) {
      printed.chunks = [solver.files.readFile(writes).slice()];
      solver.files.unlink(writes);
    }
    return { outcome, output: new Blob(printed.chunks.splice(0)), isCut: printed.room < 0 };
  },
  parameters(game) {
    closeMatch();
    return solver.parameters(game);
  },
  follow(line) {
    const key = JSON.stringify([line.game, line.settings, files]);
    if (open?.key !== key) closeMatch();
    open ??= { key, follower: new Follower(solver, line) };
    return open.follower.follow(line);
  },
});

async function serve({ name, input, files, budgets, code }: Request): Promise<Report> {
  try {
    solver = await (started ??= Solver.start(load, code, { output, note, progress }));
    noteCount = 0;
    solver.setLimits(budgets.bytes, budgets.seconds);
    await replaceFiles(files);
    return { kind: "done", result: jobs(files)[name](input as never) };
  } catch (error) {
    return error instanceof SolverError
      ? { kind: "failed", outcome: error.outcome }
      : { kind: "crashed", reason: error instanceof Error ? error.message : String(error) };
  }
}

onmessage = (event: MessageEvent<Request>) => void serve(event.data).then(report);
