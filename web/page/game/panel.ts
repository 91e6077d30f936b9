/** The part of the page that states the game: the menu, the rules in words, and the editor. */
import { deleteDraft, listDrafts, reviseDraft } from "../state/drafts.ts";
import { BLANK_QUESTION, DEFAULT_STATE, identityOf, OWN_RULES } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import { setValue } from "../ui/controls.ts";
import { part, shorten } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import type { Failure } from "../work/failure.ts";
import type { Task } from "../work/task.ts";
import { codeOf, FAMILIES, gameWord, type Listing, sourceOf } from "./catalogue.ts";
import { describe, type Game } from "./describe.ts";
import { Editor } from "./editor.ts";
import { type Pick, showPicker } from "./picker.ts";
import starter from "./starter.lua?raw";

const LONGEST_RULES_IN_WORDS = 2000;

export class GamePanel {
  /** The latest game that could be read. Its inputs stay while its rules are being edited. */
  game: Game | undefined;
  private identity = "";
  private listed: Listing[] = [];
  private readonly editor = new Editor(part("editor"), (...texts) => this.edit(...texts));
  private readonly source = part("source") as HTMLDetailsElement;
  private readonly code = part("code") as HTMLInputElement;

  constructor(private readonly store: Store) {
    // On a phone, the editor would push the answer off the first screen.
    this.source.open = matchMedia("(min-width: 60rem)").matches;
    this.code.oninput = () => store.update({ code: this.code.value, moves: [] }, "typing");
    part("new-rules").onclick = () => {
      this.source.open = true;
      this.pick({ game: OWN_RULES, rules: starter });
    };
    part("save-rules").onclick = () => download(OWN_RULES, sourceOf(store.state) ?? "");
    part("delete-rules").onclick = () => {
      if (!confirm("Delete these rules from this browser?")) return;
      deleteDraft(store.state.rules);
      this.pick({ game: DEFAULT_STATE.game, rules: "" });
    };
  }

  show(): void {
    const { state } = this.store;
    const source = sourceOf(state);
    const family = FAMILIES.get(state.game);
    const isDraft = state.game === OWN_RULES && listDrafts().includes(state.rules);
    showPicker(state, this.listed, (pick) => this.pick(pick));
    part("code-field").hidden = !family;
    part("code-label").textContent = family?.label ?? "";
    setValue(this.code, codeOf(state));
    part("rules").textContent = shorten(this.game?.rules ?? "", LONGEST_RULES_IN_WORDS);
    this.source.hidden = source === undefined;
    this.editor.show(source ?? "");
    part("delete-rules").hidden = !isDraft;
    part("keeping").textContent = isDraft
      ? "Saved in this browser."
      : "Edit them to get a copy of your own.";
  }

  /** Drops what was known of the last game, unless this one is being typed in its place. */
  expire(isTyped: boolean): void {
    this.editor.clearErrors();
    if (!isTyped && identityOf(this.store.state) !== this.identity) this.game = undefined;
  }

  async read(task: Task): Promise<Game> {
    const { state } = this.store;
    if (!this.listed.length) {
      this.listed = (await task.rows(["games"])).rows as unknown as Listing[];
      this.show();
    }
    const identity = identityOf(state);
    if (!this.game || identity !== this.identity) this.game = await describe(task, gameWord(state));
    this.identity = identity;
    return this.game;
  }

  /** Marks the line of an error, if it is in the rules on show. */
  mark({ outcome, message }: Failure): void {
    const { game } = this.store.state;
    const file = game === OWN_RULES ? game : `${game}.lua`;
    if (outcome?.line && outcome.file?.split("/").pop() === file)
      this.editor.markError(outcome.line, message);
  }

  private pick(pick: Pick): void {
    this.store.update({ ...BLANK_QUESTION, ...pick }, "step");
  }

  private edit(before: string, rules: string): void {
    reviseDraft(before, rules);
    this.store.update({ game: OWN_RULES, rules, moves: [] }, "typing");
  }
}
