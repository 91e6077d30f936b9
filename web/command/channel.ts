// How the solver's thread, which never returns to its event loop, reaches the main thread.
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";

/** What the main thread does for it. A promise's result, or its error's code, is the reply. */
export interface Services {
  output: (bytes: Uint8Array) => Promise<void>;
  send: (bytes: Uint8Array) => Promise<void>;
  input: () => Promise<Uint8Array>;
  prompt: (text: string) => Promise<string | null>;
  note: (text: string) => Promise<void>;
  progress: (units: string, done: number, total: number) => Promise<void>;
}

type Name = keyof Services;
interface Reply {
  name: Name;
  result?: unknown;
  code?: string;
}

/** The places in the array that both threads share. */
export const REPLIES = 0;
export const INTERRUPTED = 1;

const WAIT_MILLISECONDS = 100;

export function serve(port: MessagePort, shared: Int32Array, services: Services): void {
  const reply = (message: Reply): void => {
    port.postMessage(message);
    Atomics.add(shared, REPLIES, 1);
    Atomics.notify(shared, REPLIES);
  };
  port.on("message", ([name, ...words]: [Name, ...unknown[]]) => {
    (services[name] as (...words: unknown[]) => Promise<unknown>)(...words).then(
      (result) => reply({ name, result }),
      (error: NodeJS.ErrnoException) => reply({ name, code: error.code ?? "EIO" }),
    );
  });
}

export class Client {
  /** The requests that were sent, each with its reply once that has come. */
  private readonly open = new Map<Name, Reply | null>();

  constructor(
    private readonly port: MessagePort,
    private readonly shared: Int32Array,
  ) {}

  isInterrupted(): boolean {
    return Atomics.load(this.shared, INTERRUPTED) !== 0;
  }

  /** Fails with EINTR after a short wait. The request then stays open, for the next such call. */
  try<N extends Name>(name: N, ...words: Parameters<Services[N]>): Result<N> {
    const replies = Atomics.load(this.shared, REPLIES);
    if (!this.open.has(name)) {
      this.open.set(name, null);
      this.port.postMessage([name, ...words]);
    }
    if (!this.receive(name)) Atomics.wait(this.shared, REPLIES, replies, WAIT_MILLISECONDS);
    const reply = this.receive(name);
    if (reply) this.open.delete(name);
    if (reply && !reply.code) return reply.result as Result<N>;
    throw Object.assign(new Error(name), { code: reply?.code ?? "EINTR" });
  }

  /** Waits for as long as it takes, unless the command is interrupted. */
  await<N extends Name>(name: N, ...words: Parameters<Services[N]>): Result<N> {
    for (;;) {
      try {
        return this.try(name, ...words);
      } catch (error) {
        if (!this.open.has(name) || this.isInterrupted()) throw error;
      }
    }
  }

  private receive(name: Name): Reply | null | undefined {
    for (let got; (got = receiveMessageOnPort(this.port)); ) {
      const reply = got.message as Reply;
      this.open.set(reply.name, reply);
    }
    return this.open.get(name);
  }
}

type Result<N extends Name> = Awaited<ReturnType<Services[N]>>;
