// The standard streams, as the solver's thread needs them.
import { closeSync } from "node:fs";
import { createInterface, type Interface } from "node:readline";
import { promisify } from "node:util";

import type { Services } from "./channel.ts";

const { stdout, stderr } = process;
let showsStatus = false;
let chunks: AsyncIterator<Uint8Array, undefined> | undefined;
let editor: Interface | undefined;
let lines: AsyncIterator<string, undefined> | undefined;

// The callback of the write that failed is told too.
for (const stream of [stdout, stderr]) stream.on("error", () => {});

function clearStatus(): void {
  if (showsStatus) stderr.write("\r\x1b[K");
  showsStatus = false;
}

function write(stream: NodeJS.WriteStream, data: Uint8Array | string): Promise<void> {
  clearStatus();
  return promisify<Uint8Array | string>(stream.write.bind(stream))(data);
}

function spell(amount: number): string {
  return amount.toLocaleString("en", { notation: "compact", compactDisplay: "long" });
}

export const streams: Services = {
  output: (bytes) => write(stdout, bytes),
  note: (text) => write(stderr, `${text}\n`),

  async send(bytes) {
    await write(stdout, bytes);
    if (!bytes.length) closeSync(stdout.fd);
  },

  async input() {
    chunks ??= process.stdin[Symbol.asyncIterator]();
    return (await chunks.next()).value ?? new Uint8Array();
  },

  async prompt(text) {
    editor ??= createInterface(process.stdin, stdout).on("SIGINT", () => process.emit("SIGINT"));
    lines ??= editor[Symbol.asyncIterator]();
    clearStatus();
    editor.setPrompt(text);
    editor.prompt();
    return (await lines.next()).value ?? null;
  },

  async progress(units, done, total) {
    const percent = Math.min(100, Math.floor((100 * done) / total));
    await write(
      stderr,
      total
        ? `${percent}%  ${spell(done)} of ${spell(total)} ${units}`
        : `${spell(done)} ${units} so far`,
    );
    showsStatus = true;
  },
};

/** Gives the terminal back as it was. */
export function release(): void {
  clearStatus();
  editor?.close();
}
