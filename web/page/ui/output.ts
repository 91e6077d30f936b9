/** The part of the page that holds the answer. It never shows one to another question. */
import { type Child, fill, part } from "./dom.ts";

export class Output {
  private readonly answer = part("answer");
  private readonly trouble = part("trouble");
  private readonly command = part("command");
  /** The name of the button that had the focus, if the answer had it. */
  private focused: string | undefined;

  /** After a move the board stays, faded and dead, so that it does not flicker. */
  expire(keepsBoard: boolean): void {
    const active = document.activeElement;
    if (this.answer.contains(active)) this.focused = active?.getAttribute("name") ?? "";
    // An empty box of the same height keeps the page from jumping.
    this.answer.style.minHeight = `${this.answer.offsetHeight}px`;
    this.answer.ariaBusy = "true";
    this.answer.inert = keepsBoard;
    if (!keepsBoard) fill(this.answer, []);
    this.showCommand([]);
    this.showTrouble(null);
  }

  show(children: Child[]): void {
    fill(this.answer, children);
    this.answer.style.minHeight = "";
    this.answer.ariaBusy = "false";
    this.answer.inert = false;
    if (this.focused !== undefined && document.activeElement === document.body) this.refocus();
    this.focused = undefined;
  }

  showCommand(children: Child[]): void {
    fill(this.command, children);
  }

  /** For the failure of further work, which leaves the answer true. */
  showTrouble(child: Child): void {
    fill(this.trouble, [child]);
  }

  /** The keyboard goes on from the same button, or else from a move, or else from the answer. */
  private refocus(): void {
    const buttons = [...this.answer.querySelectorAll<HTMLButtonElement>("button:enabled")];
    const same = buttons.find(({ name }) => name && name === this.focused);
    const move = this.answer.querySelector<HTMLElement>(".move");
    (same ?? move ?? this.answer).focus({ preventScroll: true });
  }
}
