/** Whenever the state changes: stop the work in hand, drop its answer, and ask again. */
import { isInC } from "./game/catalogue.ts";
import { GamePanel } from "./game/panel.ts";
import { valuesOf } from "./game/words.ts";
import { isGameView, OWN_GRAPH, OWN_RULES } from "./state/state.ts";
import { type Change, Store } from "./state/store.ts";
import { Activity } from "./ui/activity.ts";
import { commandBox } from "./ui/command.ts";
import { box, button, type Child, fill, hint, part } from "./ui/dom.ts";
import { failureBox } from "./ui/failure-box.ts";
import { navigation } from "./ui/navigation.ts";
import { Output } from "./ui/output.ts";
import { copsView } from "./views/cops.ts";
import { countView } from "./views/count.ts";
import { checkView, guessView } from "./views/formulas.ts";
import { playView } from "./views/play.ts";
import { solveView } from "./views/solve.ts";
import { tableView } from "./views/table.ts";
import { valueView } from "./views/value.ts";
import { verifyView } from "./views/verify.ts";
import type { Inquiry, Page } from "./views/view.ts";
import { Failure } from "./work/failure.ts";
import type { Files } from "./work/protocol.ts";
import { Runner } from "./work/runner.ts";
import { Task } from "./work/task.ts";

const TYPING_PAUSE_MS = 300;

const store = new Store(refresh);
const panel = new GamePanel(store);
const header = navigation(store);
const output = new Output();
const activity = new Activity(
  () => work.abort(new Failure("Stopped.")),
  () => refresh("choice"),
);
const runner = new Runner(activity);
const page: Page = { store, game: () => panel.game, act };
const gameViews = {
  solve: solveView(page),
  play: playView(page),
  table: tableView(page),
  count: countView(page),
  guess: guessView(page),
  check: checkView(page),
};
const otherViews = { value: valueView(page), cops: copsView(page), verify: verifyView(page) };

let work = new AbortController();
let files: Files = {};

/** Runs work in place of any other. Work that has been replaced has nothing more to show. */
async function run(
  steps: (signal: AbortSignal) => Promise<void>,
  onFailure: (failure: Failure) => void,
  pause = 0,
): Promise<void> {
  work.abort();
  const own = (work = new AbortController());
  try {
    activity.end();
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    own.signal.throwIfAborted();
    activity.begin();
    await steps(own.signal);
  } catch (error) {
    if (own !== work) return;
    const failure = error instanceof Failure ? error : new Failure(String(error));
    panel.mark(failure);
    onFailure(failure);
  }
  if (own === work) activity.end();
}

function act(further: (task: Task) => Promise<void>): void {
  output.showTrouble(null);
  void run(
    (signal) => further(new Task(runner, files, signal)),
    (failure) => output.showTrouble(failureBox(failure)),
  );
}

function showInputs(): void {
  const { inputs } = { ...gameViews, ...otherViews }[store.state.view];
  header.show();
  panel.show();
  if (!inputs.element.isConnected) fill(part("inputs"), [inputs.element]);
  inputs.show();
}

async function inquire(task: Task): Promise<Inquiry | string> {
  const { view } = store.state;
  if (view === "value" || view === "cops" || view === "verify")
    return otherViews[view].inquire(store.state, undefined);
  const game = await panel.read(task);
  // A link then holds the suggested values too, and means the same if the suggestions change.
  const scope = view === "solve" || view === "play" ? "position" : "ranges";
  store.amend({ [scope]: valuesOf(game, store.state, scope) });
  showInputs();
  return gameViews[view].inquire(store.state, game);
}

async function answer(signal: AbortSignal): Promise<Child[]> {
  const { game, rules, graphText } = store.state;
  files = { [OWN_GRAPH]: graphText, ...(game === OWN_RULES && { [OWN_RULES]: rules }) };
  const inquiry = await inquire(new Task(runner, files, signal));
  if (typeof inquiry === "string") return [hint(inquiry)];
  files = { ...files, ...inquiry.files };
  const named = Object.keys(files).filter((name) => inquiry.words.join(" ").includes(name));
  output.showCommand(commandBox(inquiry.words, named));
  // Reading the game runs its file too, and what that prints would come twice.
  activity.clearNotes();
  return inquiry.answer(new Task(runner, files, signal));
}

function showFailure(failure: Failure): void {
  const { game, moves, view } = store.state;
  // Such a game cannot even be read here, so no question was formed that has a command.
  if (isGameView(view) && isInC(game)) output.showCommand(commandBox(["games", game], []));
  const retry = button("Ask again", () => refresh("choice"));
  const restart = button("Start again", () => store.update({ moves: [] }));
  const ways = [!failure.outcome && retry, view === "play" && moves.length > 0 && restart];
  output.show([failureBox(failure), box("actions", ...ways)]);
}

function refresh(change: Change): void {
  output.expire(change === "move");
  activity.clearNotes();
  panel.expire(change === "typing");
  showInputs();
  // A step may be taken from the foot of a long answer, and its own would then be out of sight.
  if (change === "step" && part("question").getBoundingClientRect().top < 0)
    part("question").scrollIntoView();
  const steps = async (signal: AbortSignal) => {
    const children = await answer(signal);
    signal.throwIfAborted();
    output.show(children);
  };
  void run(steps, showFailure, change === "typing" ? TYPING_PAUSE_MS : 0);
}

void store.start();
