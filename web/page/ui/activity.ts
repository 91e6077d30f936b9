/** What shows of the work in hand: its progress, its Stop button, its notes and its budgets. */
import type { Budgets } from "../work/protocol.ts";
import type { Monitor } from "../work/runner.ts";
import { part } from "./dom.ts";

const count = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export class Activity implements Monitor {
  private readonly strip = part("activity");
  private readonly bar = part("progress") as HTMLProgressElement;
  private readonly doing = part("doing");
  private readonly notes = part("notes");
  private readonly seconds = part("seconds") as HTMLSelectElement;
  private readonly mebibytes = part("mebibytes") as HTMLSelectElement;

  constructor(onStop: () => void, onBudgets: () => void) {
    part("stop").onclick = () => {
      onStop();
      // The button goes, and the keyboard would be left nowhere.
      part("answer").focus();
    };
    this.seconds.onchange = this.mebibytes.onchange = onBudgets;
    addEventListener("keydown", ({ key }) => key === "Escape" && !this.strip.hidden && onStop());
  }

  /** They are no part of the state, so no link can raise them. */
  budgets(): Budgets {
    return { seconds: Number(this.seconds.value), bytes: Number(this.mebibytes.value) * 2 ** 20 };
  }

  begin(): void {
    this.bar.removeAttribute("value");
    this.doing.textContent = "Working…";
    this.strip.hidden = false;
  }

  end(): void {
    this.strip.hidden = true;
  }

  progress(units: string, done: number, total: number): void {
    if (total) this.bar.value = done / total;
    else this.bar.removeAttribute("value");
    const outOf = total ? ` of ${count.format(total)}` : "";
    this.doing.textContent = `${count.format(done)}${outOf} ${units}`;
  }

  note(text: string): void {
    this.notes.append(`${text}\n`);
  }

  clearNotes(): void {
    this.notes.replaceChildren();
  }
}
