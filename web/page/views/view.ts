import type { Game } from "../game/describe.ts";
import type { State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import type { Control } from "../ui/controls.ts";
import type { Child } from "../ui/dom.ts";
import type { Files } from "../work/protocol.ts";
import type { Task } from "../work/task.ts";

/** What a view may use of the page. */
export interface Page {
  store: Store;
  /** The game in hand, if it is known yet. */
  game: () => Game | undefined;
  /** Does further work for the answer on show, such as a download. */
  act: (work: (task: Task) => Promise<void>) => void;
}

/** A question, and how its answer is shown. */
export interface Inquiry {
  /** The command's words, which are also those that the solver is asked. */
  words: string[];
  files?: Files;
  answer(task: Task): Promise<Child[]>;
}

/** One kind of question. Where the inputs do not make one yet, `inquire` says what is missing. */
export interface View<Subject = undefined> {
  inputs: Control;
  inquire(state: State, subject: Subject): Inquiry | string;
}

export type GameView = View<Game>;
