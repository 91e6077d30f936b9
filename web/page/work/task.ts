import { Failure } from "./failure.ts";
import { type Files, type Line, type Position, Status } from "./protocol.ts";
import { type Fields, parseRows, type Rows } from "./rows.ts";
import type { Runner } from "./runner.ts";

const ROOM_FOR_TEXT = 100_000;
const ROOM_FOR_ROWS = 2_000_000;
const ROOM_FOR_A_FILE = 100_000_000;
const ROWS_AT_A_TIME = 5000;

/** What a question printed. If that is not all of its answer, `shortfall` says why. */
export interface Printed {
  text: string;
  status: number;
  shortfall: Failure | null;
}

/** The questions of one piece of work, which see the same files and are stopped together. */
export class Task {
  constructor(
    private readonly runner: Runner,
    private readonly files: Files,
    private readonly signal: AbortSignal,
  ) {}

  /** Fails if there is nothing to show. */
  async text(words: string[], room = ROOM_FOR_TEXT): Promise<Printed> {
    const { outcome, output, isCut } = await this.ask(words, room);
    const text = await output.text();
    this.signal.throwIfAborted();
    const shortfall = isCut
      ? new Failure("This is only the start of the answer. The command below gives all of it.")
      : outcome.status >= Status.badInput
        ? Failure.of(outcome)
        : null;
    if (shortfall && !text) throw shortfall;
    // Half a line could show half a number.
    const whole = shortfall ? text.slice(0, text.lastIndexOf("\n") + 1) : text;
    return { text: whole, status: outcome.status, shortfall };
  }

  /** The answer as --json gives it, which has a row at least. */
  async rows(words: string[]): Promise<{ rows: Rows; shortfall: Failure | null }> {
    const { text, shortfall } = await this.text([...words, "--json"], ROOM_FOR_ROWS);
    const lines = text.split("\n").filter(Boolean);
    const rows: Fields[] = [];
    for (let start = 0; start < lines.length; start += ROWS_AT_A_TIME) {
      rows.push(...parseRows(lines.slice(start, start + ROWS_AT_A_TIME)));
      await this.pause();
    }
    if (!rows.length) throw shortfall ?? new Failure("There is no position in these ranges.");
    return { rows: rows as Rows, shortfall };
  }

  /** The whole of what the words print, or of the file that they write. */
  async file(words: string[], writes?: string): Promise<Blob> {
    const { outcome, output, isCut } = await this.ask(words, ROOM_FOR_A_FILE, writes);
    if (isCut) throw new Failure("The file would be over 100 MB. Use the zermelo command for it.");
    if (outcome.status !== Status.ok) throw Failure.of(outcome);
    return output;
  }

  parameters(game: string): Promise<string[]> {
    return this.runner.run({ name: "parameters", input: game }, this.files, this.signal);
  }

  follow(line: Line): Promise<Position> {
    return this.runner.run({ name: "follow", input: line }, this.files, this.signal);
  }

  /** Lets the page take keys and clicks, which may stop the work. A hidden tab slows timers. */
  async pause(): Promise<void> {
    if (!document.hidden) await new Promise((resume) => setTimeout(resume));
    this.signal.throwIfAborted();
  }

  private ask(words: string[], room: number, writes?: string) {
    const input = { words, room, writes };
    return this.runner.run({ name: "ask", input }, this.files, this.signal);
  }
}
