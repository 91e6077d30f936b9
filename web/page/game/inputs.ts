/** The inputs that follow a game's parameters and options. */
import { OWN_GRAPH } from "../state/state.ts";
import { AS_CODE, checkControl, type Control, group, labelled } from "../ui/controls.ts";
import { menuControl, optionControl, setValue, shownIf } from "../ui/controls.ts";
import { box, button, element, fill } from "../ui/dom.ts";
import { onDrop } from "../ui/files.ts";
import { pasteControl } from "../ui/paste.ts";
import type { Page } from "../views/view.ts";
import { type Parameter, parametersOf } from "./describe.ts";
import { isNormalPlay, offersStarter, offersVariant, type Scope, valuesOf } from "./words.ts";

function advice({ meaning, kind, depth }: Parameter): string {
  if (kind === "graph") return "a graph, such as petersen or grid:4x5";
  if (meaning) return meaning;
  if (depth) return depth > 1 ? "a list of lists" : "a list, with commas";
  return kind === "text" ? "text" : "";
}

function parameterInputs({ store, game }: Page, scope: Scope): Control {
  const holder = box("parameters");
  let inputs: HTMLInputElement[] = [];
  let shown = "";

  const field = (parameter: Parameter, input: HTMLInputElement) => {
    const { name, kind, depth } = parameter;
    input.oninput = () => {
      const values = { ...store.state[scope], [name]: input.value };
      store.update({ [scope]: values, ...(scope === "position" && { moves: [] }) }, "typing");
    };
    const label = labelled(name, input, kind === "integer" && !depth ? "" : "long");
    input.ariaDescription = advice(parameter);
    label.append(element("small", {}, advice(parameter)));
    return label;
  };

  const show = () => {
    const known = game();
    const parameters = known ? parametersOf(known, store.state) : [];
    if (shown !== (shown = JSON.stringify(parameters))) {
      inputs = parameters.map(({ name }) => element("input", { ...AS_CODE, name }));
      fill(
        holder,
        parameters.map((each, i) => inputs[i] && field(each, inputs[i])),
      );
    }
    const values = known ? valuesOf(known, store.state, scope) : {};
    for (const input of inputs) setValue(input, values[input.name] ?? "");
  };
  return { element: holder, show };
}

function formSwitch({ store, game }: Page): Control {
  const flip = () => store.update({ otherForm: !store.state.otherForm, moves: [] });
  const made = button("", flip, "quiet");
  const show = () => {
    const known = game();
    made.hidden = !known?.otherForm.length;
    if (!known) return;
    const unused = store.state.otherForm ? known.usualForm : known.otherForm;
    made.textContent = `Give ${unused.map(({ name }) => name).join(" and ")} instead`;
  };
  return { element: made, show };
}

/** For a game on a graph: a button, and once that is pressed, a place for the graph's text. */
function graphInputs({ store, game }: Page, scope: Scope): [Control, Control] {
  const name = () => game()?.usualForm.find(({ kind }) => kind === "graph")?.name ?? "";
  const isPasted = () => store.state[scope][name()]?.trim() === OWN_GRAPH;
  const paste = () => {
    const own = (values: Record<string, string>) => ({ ...values, [name()]: OWN_GRAPH });
    const { position, ranges } = store.state;
    store.update({ position: own(position), ranges: own(ranges), moves: [] });
  };
  const opener = { element: button("Paste a graph instead", paste, "quiet"), show: () => null };
  const advice = "Paste or drop an edge list, a matrix, graph6, DIMACS, GraphML, GML or DOT.";
  const text = pasteControl(store, "graphText", OWN_GRAPH, advice, { moves: [] });
  const read = async (file: File) => store.update({ graphText: await file.text(), moves: [] });
  onDrop(text.element, (file) => void read(file));
  return [shownIf(() => Boolean(name()) && !isPasted(), opener), shownIf(isPasted, text)];
}

/** `more` are a view's own inputs, which stand beside the parameters. */
export function gameInputs(page: Page, scope: Scope, ...more: Control[]): Control {
  const { store } = page;
  const offered = (offers: typeof offersStarter, control: Control) =>
    shownIf(() => {
      const game = page.game();
      return game !== undefined && offers(game, store.state);
    }, control);
  const [graphSwitch, graphText] = graphInputs(page, scope);
  const anew = { moves: [] };
  const variant = optionControl(store, "variant", "Variant", "the usual game", anew);
  return group(
    "",
    group("inputs", parameterInputs(page, scope), offered(offersVariant, variant), ...more),
    group(
      "options",
      offered(isNormalPlay, checkControl(store, "misere", "Misère: the last move loses", anew)),
      offered(offersStarter, checkControl(store, "secondStarts", "Player 2 starts", anew)),
      formSwitch(page),
      graphSwitch,
    ),
    graphText,
  );
}

export function fieldMenu({ store, game }: Page, unset = "winner"): Control {
  const others = () => game()?.fields.filter((name) => name !== "winner" && name !== "name") ?? [];
  return menuControl(store, "field", "Field", () => [
    ["", unset],
    ...others().map((name): [string, string] => [name, name]),
  ]);
}
