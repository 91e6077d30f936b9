/** A user of the page, whose every test also fails on a script error or a request to elsewhere. */
import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Written apart from the page's own encoder, so that a change of the format fails the tests. */
export function link(state: object): string {
  return `#1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

export class User {
  readonly answer: Locator;
  readonly verdict: Locator;
  readonly failure: Locator;
  readonly command: Locator;
  readonly editor: Locator;

  constructor(readonly page: Page) {
    this.answer = page.locator("#answer");
    this.verdict = page.locator("#answer:not([inert]) .verdict");
    this.failure = page.locator(".failure");
    this.command = page.locator("#command pre");
    this.editor = page.getByRole("textbox", { name: "Rules in Lua" });
  }

  /** Opens the page, or a link to this state. */
  async open(state?: object): Promise<void> {
    await this.page.goto(state ? link(state) : "");
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async settled(): Promise<void> {
    await expect(this.answer).toHaveAttribute("aria-busy", "false");
  }

  async pick(game: string): Promise<void> {
    await this.field("Game").selectOption(game);
    await this.settled();
  }

  async write(rules: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(rules);
  }

  async download(label: string): Promise<string> {
    const started = this.page.waitForEvent("download");
    await this.button(label).click();
    return readFile(await (await started).path(), "utf8");
  }

  async choose(name: string, data: Buffer | string): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(/^Choose a/).click();
    await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(data) });
  }

  async drop(name: string, data: Buffer | string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(data)] },
    );
    await this.answer.dispatchEvent("drop", { dataTransfer });
  }

  async copy(label: string): Promise<string> {
    await this.button(label).click();
    await expect(this.button("Copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(String(baseURL))) faults.push(url);
    });
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
