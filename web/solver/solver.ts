// The library of include/zermelo.h, for TypeScript. Each call lasts until it has its answer, so the
// page and the command both keep it in a worker. Any exception but a SolverError, such as for an
// exhausted stack, leaves the solver unusable.
import { type Files, Library, type Loader } from "./module.ts";

export type { Loader };

/** The callbacks of zermelo.h. One fails by throwing, with the errno's name as the `code`. */
export interface Host {
  output(bytes: Uint8Array): void;
  note?(text: string): void;
  progress?(units: string, done: number, total: number): void;
  /** Fills the start of `room`, and returns how much that was. */
  input?(room: Uint8Array): number;
  send?(bytes: Uint8Array): void;
  prompt?(text: string): string | null;
  /** Is asked many times a second. If it is true, the question stops as at zm_cancel. */
  isInterrupted?(): boolean;
}

export interface Outcome {
  status: number;
  exitCode: number;
  error: string;
  file: string | null;
  line: number;
}

export class SolverError extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.error);
  }
}

/** The text of each field, as zm_field gives it. */
export type Row = Record<string, string | null>;

export class Solver {
  readonly files: Files;
  private readonly handle: number;
  private readonly onRow: number;
  private rows: Row[] = [];

  static async start(load: Loader, code: WebAssembly.Module, host: Host): Promise<Solver> {
    let solver: Solver | undefined = undefined;
    const module = await new Promise<Awaited<ReturnType<Loader>>>((resolve, reject) => {
      load({
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(code, imports).then(done, reject);
          return {};
        },
        attend() {
          if (host.isInterrupted?.()) solver?.library.call("cancel", solver.handle);
        },
      }).then(resolve, reject);
    });
    solver = new Solver(new Library(module), host);
    return solver;
  }

  private constructor(
    readonly library: Library,
    host: Host,
  ) {
    this.files = library.module.FS;
    this.handle = library.call("new");
    this.onRow = library.module.addFunction(() => this.rows.push(this.row()) && 0, "iii");
    this.connect(host);
  }

  private connect(host: Host): void {
    const { library } = this;
    const { module } = library;
    const listen = (name: keyof Host, types: string, callback: (...words: number[]) => unknown) => {
      if (!host[name]) return;
      library.call(`on_${name}`, this.handle, module.addFunction(callback, types), 0);
    };
    /** Gives a count, or else a negated errno value. */
    const attempt = (work: () => number): number => {
      try {
        return work();
      } catch (error) {
        return -library.errno(error);
      }
    };
    const give = (name: "output" | "send", address: number, size: number): number =>
      attempt(() => {
        host[name]!(library.bytes(address, size).slice());
        return size;
      });
    let line = 0;

    listen("output", "iiii", (_, address, size) => Math.max(0, -give("output", address, size)));
    listen("send", "iiii", (_, address, size) => give("send", address, size));
    listen("input", "iiii", (_, address, room) =>
      attempt(() => host.input!(library.bytes(address, room))),
    );
    listen("note", "vii", (_, text) => host.note!(module.UTF8ToString(text)));
    listen("progress", "viidd", (_, units, done, total) =>
      host.progress!(module.UTF8ToString(units), done, total),
    );
    listen("prompt", "iii", (_, text) => {
      const typed = host.prompt!(module.UTF8ToString(text));
      module._free(line);
      return (line = typed === null ? 0 : library.copyIn(new TextEncoder().encode(`${typed}\0`)));
    });
  }

  setLimits(bytes: number, seconds: number): void {
    this.library.call("set_limits", this.handle, bytes, seconds, 0);
  }

  setTerminal(columns: number, rows: number, colour: boolean): void {
    this.library.call("set_terminal", this.handle, columns, rows, Number(colour));
  }

  /** Takes the words that follow `zermelo` on a command line. */
  ask(words: readonly string[]): Outcome {
    return this.outcome(this.library.call("ask_words", this.handle, words.length, words));
  }

  /** Each is spelt as a rules file declares it: "n", "heaps[]", "s:text" or "G:graph". */
  parameters(name: string): string[] {
    return this.using("game_open", name, "game_close", (game) =>
      this.library.texts("game_parameter", game),
    );
  }

  /** A setting is a parameter or an option, with its value in notation. "" sets a flag. */
  openMatch(game: string, settings: Readonly<Record<string, string>>): Match {
    return this.using("request_new", "play", "request_free", (request) => {
      this.check(this.library.call("add_operand", request, game));
      for (const [name, value] of Object.entries(settings)) {
        this.check(
          name.startsWith("--") && !value
            ? this.library.call("set_integer", request, name, 1n)
            : this.library.call("set_notation", request, name, value),
        );
      }
      return new Match(this, this.make("match_open", request, 0));
    });
  }

  /** Calls a function that returns a status, and gives the rows that it made. */
  rowsOf(name: string, ...words: (number | string)[]): Row[] {
    this.rows = [];
    this.library.call("on_row", this.handle, this.onRow, 0);
    const status = this.library.call(name, ...words);
    this.library.call("on_row", this.handle, 0, 0);
    this.check(status);
    return this.rows;
  }

  /** The latest row. */
  row(): Row {
    const names = this.library.texts("field_name", this.handle);
    return Object.fromEntries(
      names.map((name) => [name, this.library.text("field", this.handle, name)]),
    );
  }

  private using<T>(open: string, name: string, close: string, work: (handle: number) => T): T {
    const handle = this.make(open, this.handle, name);
    try {
      return work(handle);
    } finally {
      this.library.call(close, handle);
    }
  }

  private make(name: string, ...words: (number | string)[]): number {
    const [status, handle] = this.library.make(name, ...words);
    this.check(status);
    return handle;
  }

  private check(status: number): void {
    if (status) throw new SolverError(this.outcome(status));
  }

  private outcome(status: number): Outcome {
    const { library, handle } = this;
    return {
      status,
      exitCode: library.call("exit_code", handle),
      error: library.text("error", handle) ?? "",
      file: library.text("error_file", handle),
      line: library.call("error_line", handle),
    };
  }
}

/** One game being played: see zm_match. Each method may throw a SolverError. */
export class Match {
  constructor(
    private readonly solver: Solver,
    private readonly handle: number,
  ) {}

  look(): Row {
    this.solver.rowsOf("match_look", this.handle);
    return this.solver.row();
  }

  moves(): Row[] {
    return this.solver.rowsOf("match_moves", this.handle);
  }

  play(move: string): void {
    this.solver.rowsOf("match_play", this.handle, move);
  }

  undo(): void {
    this.solver.rowsOf("match_undo", this.handle);
  }

  close(): void {
    this.solver.library.call("match_close", this.handle);
  }
}
