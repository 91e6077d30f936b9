/** The page's side of the worker. */
import codeAddress from "#wasm/zermelo-page.wasm?url";
import { Failure } from "./failure.ts";
import type { Budgets, Files, Jobs, Report, Request } from "./protocol.ts";

export interface Monitor {
  budgets(): Budgets;
  note(text: string): void;
  progress(units: string, done: number, total: number): void;
}

async function compile(): Promise<WebAssembly.Module> {
  try {
    // Not compileStreaming, which needs a host that knows WebAssembly's media type.
    return await WebAssembly.compile(await (await fetch(codeAddress)).arrayBuffer());
  } catch (error) {
    throw new Failure(`The solver could not be loaded (${String(error)}). Reload the page.`);
  }
}

/** Runs one job at a time. A job is stopped by ending its worker, and the next starts another. */
export class Runner {
  private readonly code = compile();
  private worker: Worker | undefined;

  constructor(private readonly monitor: Monitor) {}

  async run<Name extends keyof Jobs>(
    job: Pick<Request<Name>, "name" | "input">,
    files: Files,
    signal: AbortSignal,
  ): Promise<ReturnType<Jobs[Name]>> {
    const code = await this.code;
    signal.throwIfAborted();
    const request = { ...job, files, code, budgets: this.monitor.budgets() };
    return (await this.send(request, signal)) as ReturnType<Jobs[Name]>;
  }

  private send(request: Request, signal: AbortSignal): Promise<unknown> {
    this.worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      const finish = () => {
        clearTimeout(watchdog);
        signal.removeEventListener("abort", abort);
        worker.onmessage = worker.onerror = null;
      };
      const end = (reason: Error) => {
        finish();
        worker.terminate();
        this.worker = undefined;
        reject(reason);
      };
      const abort = () => end(signal.reason as Error);
      const crash = (reason: string) =>
        end(new Failure(`The solver broke off (${reason}). It will start afresh.`));
      // The library keeps to the budget in each step, but a line of play has any number of steps.
      const watchdog = setTimeout(
        () => end(new Failure("The work went on past the time budget, and was stopped.")),
        (2 * request.budgets.seconds + 5) * 1000,
      );
      signal.addEventListener("abort", abort);
      worker.onerror = (event) => crash(event.message || "its script could not be loaded");
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if (data.kind === "note") return this.monitor.note(data.text);
        if (data.kind === "progress")
          return this.monitor.progress(data.units, data.done, data.total);
        if (data.kind === "crashed") return crash(data.reason);
        finish();
        if (data.kind === "failed") reject(Failure.of(data.outcome));
        else resolve(data.result);
      };
      worker.postMessage(request);
    });
  }
}
