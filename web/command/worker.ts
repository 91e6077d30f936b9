// The solver's thread: asks the one question, and sends back how it ended.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";

import { type Host, type Loader, Solver } from "../solver/solver.ts";
import { Client } from "./channel.ts";

export interface Job {
  words: string[];
  port: MessagePort;
  shared: Int32Array;
  terminal: Parameters<Solver["setTerminal"]> | null;
  showsProgress: boolean;
  editsLines: boolean;
}

const job = workerData as Job;
const main = new Client(job.port, job.shared);
let unread: Uint8Array = new Uint8Array();

/** For a callback that cannot fail. It gives null after an interrupt, or a closed stream. */
function orNull<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}

const host: Host = {
  output: (bytes) => main.await("output", bytes),
  send: (bytes) => main.try("send", bytes),
  note: (text) => orNull(() => main.await("note", text)),
  isInterrupted: () => main.isInterrupted(),
  input(room) {
    if (!unread.length) unread = main.try("input");
    const part = unread.subarray(0, room.length);
    room.set(part);
    unread = unread.subarray(part.length);
    return part.length;
  },
};
if (job.showsProgress) host.progress = (...words) => orNull(() => main.await("progress", ...words));
if (job.editsLines) host.prompt = (text) => orNull(() => main.await("prompt", text));

const load = createRequire(import.meta.url)("../zermelo-node.cjs") as Loader;
const code = new WebAssembly.Module(readFileSync(new URL("../zermelo-node.wasm", import.meta.url)));
const solver = await Solver.start(load, code, host);
if (job.terminal) solver.setTerminal(...job.terminal);
parentPort?.postMessage(solver.ask(job.words));
