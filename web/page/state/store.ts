/** Holds the state, and keeps the address and the tab's storage in step with it. */
import { announce } from "../ui/banner.ts";
import { followLink, writeLink } from "./link.ts";
import { DEFAULT_STATE, type State } from "./state.ts";
import { recall, remember } from "./storage.ts";
import { readState } from "./validate.ts";

const KEY = "zermelo.tab";
/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 350;

/** Typing waits for a pause before it is answered, and a step is a place to go Back to. */
export type Change = "typing" | "choice" | "move" | "step";

export class Store {
  state = DEFAULT_STATE;
  private timer = 0;
  private isNewEntry = false;

  constructor(private readonly onChange: (change: Change) => void) {}

  /** The address lags behind the typing, so after a reload the tab's own copy is the newer. */
  async start(): Promise<void> {
    const saved = recall("sessionStorage", KEY) as { address?: unknown; state?: unknown } | null;
    let isReload = false;
    try {
      this.state = { ...DEFAULT_STATE, ...readState(saved?.state) };
      isReload = saved?.address === location.hash;
    } catch {
      // The tab is new.
    }
    addEventListener("hashchange", () => void this.openAddress());
    if (isReload) this.onChange("choice");
    else await this.openAddress();
  }

  update(changes: Partial<State>, change: Change = "choice"): void {
    this.isNewEntry ||= change === "step";
    this.amend(changes);
    this.onChange(change);
  }

  /** Records what an answer has settled, such as the solver's reply, without asking again. */
  amend(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.save();
    clearTimeout(this.timer);
    const delay = this.isNewEntry ? 0 : ADDRESS_DELAY_MS;
    this.timer = window.setTimeout(() => void this.writeAddress(), delay);
  }

  private save(): void {
    remember("sessionStorage", KEY, { address: location.hash, state: this.state });
  }

  private async writeAddress(): Promise<void> {
    const { timer } = this;
    const before = location.hash;
    const fragment = await writeLink(this.state);
    if (timer !== this.timer || before !== location.hash) return;
    const isNew = this.isNewEntry && fragment !== before;
    history[isNew ? "pushState" : "replaceState"](null, "", fragment || location.pathname);
    this.isNewEntry = false;
    this.save();
  }

  private async openAddress(): Promise<void> {
    clearTimeout(this.timer);
    announce(null);
    try {
      if (location.hash) this.state = await followLink(location.hash, this.state);
    } catch {
      announce(
        "That link is damaged, cut short, or made by a newer Zermelo, so it was not opened. " +
          "Your own text is as you left it.",
      );
    }
    this.update({});
  }
}
