#!/usr/bin/env node
// The command of the npm package, which does what src/cli/main.c does. The solver has a thread of
// its own, so that this one can take signals and serve the streams.
import { MessageChannel, Worker } from "node:worker_threads";

import type { Outcome } from "../solver/solver.ts";
import { INTERRUPTED, serve } from "./channel.ts";
import { release, streams } from "./streams.ts";
import type { Job } from "./worker.ts";

const NO = 1;
const LIMIT = 3;
const PATIENCE_MILLISECONDS = 2000;
const STACK_MEGABYTES = 64;

const { stdout, stderr, env } = process;
const shared = new Int32Array(new SharedArrayBuffer(8));
const { port1, port2 } = new MessageChannel();
let interruptedAt: number | undefined;
let typed = false;

async function finish(code: number, message: string): Promise<void> {
  release();
  if (message) await streams.note(`zermelo: ${message}`).catch(() => {});
  // A shell leaves its loop or script at Ctrl-C only if the command died of that signal.
  if (typed) process.removeAllListeners("SIGINT").kill(process.pid, "SIGINT");
  process.exit(code);
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    // Node does not tell who sent a signal, so at a terminal it is taken for a person's.
    typed ||= signal === "SIGINT" && stderr.isTTY;
    interruptedAt ??= Date.now();
    Atomics.store(shared, INTERRUPTED, 1);
    if (Date.now() - interruptedAt >= PATIENCE_MILLISECONDS)
      void finish(LIMIT, "interrupted again, so it stops without cleaning up");
  });
}

const colour = !env["NO_COLOR"] && env["TERM"] !== "dumb";
const job: Job = {
  words: process.argv.slice(2),
  port: port2,
  shared,
  terminal: stdout.isTTY ? [stdout.columns || 80, stdout.rows || 24, colour] : null,
  showsProgress: stderr.isTTY,
  editsLines: stdout.isTTY && process.stdin.isTTY,
};
serve(port1, shared, streams);
new Worker(new URL("worker.js", import.meta.url), {
  workerData: job,
  transferList: [port2],
  resourceLimits: { stackSizeMb: STACK_MEGABYTES },
})
  .on("message", ({ status, exitCode, error }: Outcome) => {
    void finish(exitCode, exitCode > NO && status > NO ? error : "");
  })
  .on("error", (error: Error) => {
    void finish(LIMIT, `WebAssembly stopped the work (${error.message}): try the native zermelo`);
  });
