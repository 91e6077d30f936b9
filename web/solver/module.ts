// What a module of cmake/Modules.cmake gives, and how words cross into it.

/** The files that the page's module keeps in memory. */
export interface Files {
  writeFile(path: string, data: Uint8Array | string): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
}

/** A parameter of a function of include/zermelo.h. An address is negative from 2 GiB up. */
export type Word = number | bigint;

export interface Module {
  [name: `_zm_${string}`]: (...words: Word[]) => Word;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  FS: Files;
  ERRNO_CODES: Record<string, number>;
  addFunction(callback: (...words: number[]) => unknown, signature: string): number;
  UTF8ToString(address: number): string;
  _malloc(size: number): number;
  _free(address: number): void;
}

/** The default export of a module's script. */
export type Loader = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
  attend: () => void;
}) => Promise<Module>;

/** Calls the functions of include/zermelo.h, named without `zm_`. */
export class Library {
  constructor(readonly module: Module) {}

  /** A string is passed as its address, and a list as the address of an array of those. */
  call(name: string, ...words: (Word | string | readonly string[])[]): number {
    const blocks: number[] = [];
    const keep = (bytes: Uint8Array): number => {
      blocks.push(this.copyIn(bytes));
      return blocks.at(-1)!;
    };
    const pass = (word: (typeof words)[number]): Word => {
      if (typeof word === "string") return keep(new TextEncoder().encode(`${word}\0`));
      if (typeof word !== "object") return word;
      return keep(new Uint8Array(Uint32Array.from(word, (item) => Number(pass(item))).buffer));
    };
    const result = this.module[`_zm_${name}`]!(...words.map(pass));
    for (const block of blocks) this.module._free(block);
    return Number(result);
  }

  /** Calls a function that returns a string, or NULL. */
  text(name: string, ...words: (Word | string)[]): string | null {
    const address = this.call(name, ...words);
    return address ? this.module.UTF8ToString(address) : null;
  }

  /** Calls a function with 0, 1, 2 and so on after `handle`, until it returns NULL. */
  texts(name: string, handle: number): string[] {
    const texts: string[] = [];
    for (let text; (text = this.text(name, handle, texts.length)) !== null; ) texts.push(text);
    return texts;
  }

  /** Calls a function whose last parameter takes a handle. Gives its status and the handle. */
  make(name: string, ...words: (Word | string)[]): [number, number] {
    const out = this.copyIn(new Uint8Array(4));
    const status = this.call(name, ...words, out);
    const handle = this.module.HEAPU32[out / 4]!;
    this.module._free(out);
    return [status, handle];
  }

  /** The module's own bytes. The view ends when its memory grows. */
  bytes(address: number, size: number): Uint8Array {
    return this.module.HEAPU8.subarray(address >>> 0, (address >>> 0) + (size >>> 0));
  }

  /** The caller frees the copy. */
  copyIn(bytes: Uint8Array): number {
    const address = this.module._malloc(bytes.length + 1) >>> 0;
    if (!address) throw new RangeError("there is no memory for the question");
    this.module.HEAPU8.set(bytes, address);
    return address;
  }

  /** The errno value for what a host threw, by its `code`. */
  errno(error: unknown): number {
    const codes = this.module.ERRNO_CODES;
    return codes[(error as { code?: string }).code ?? ""] ?? codes["ECANCELED"]!;
  }
}
