/** Inputs that are tied to the state. Each is made once, so that it keeps the focus. */
import { CHOICES, type Choice, type State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import { box, element, fill } from "./dom.ts";

export interface Control {
  element: HTMLElement;
  /** Brings it up to date with the state. */
  show(): void;
}

type Named<Type> = {
  [Name in keyof State]-?: State[Name] extends Type ? Name : never;
}[keyof State];

export const AS_CODE = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

export function labelled(label: string, input: HTMLElement, className = ""): HTMLLabelElement {
  input.ariaLabel = label;
  const name = element("span", {}, label);
  return element("label", { className: `field ${className}` }, name, input);
}

/** Setting a value moves the caret, even if the value is the same. */
export function setValue(input: { value: string }, value: string): void {
  if (input.value !== value) input.value = value;
}

export function textControl(
  store: Store,
  name: "claim" | "where" | "sum" | "expression",
  label: string,
  placeholder: string,
): Control {
  const input = element("input", { ...AS_CODE, placeholder });
  input.oninput = () => store.update({ [name]: input.value }, "typing");
  return {
    element: labelled(label, input, "wide"),
    show: () => setValue(input, store.state[name]),
  };
}

export function checkControl(
  store: Store,
  name: Named<boolean>,
  label: string,
  resets: Partial<State> = {},
): Control {
  const input = element("input", { type: "checkbox" });
  input.onchange = () => store.update({ ...resets, [name]: input.checked });
  return {
    element: element("label", { className: "check" }, input, label),
    show: () => (input.checked = store.state[name]),
  };
}

/** A menu of values, each with its label. */
export function menuControl(
  store: Store,
  name: Choice | "field",
  label: string,
  options: () => [string, string][],
  resets: Partial<State> = {},
): Control {
  const menu = element("select");
  menu.onchange = () => store.update({ ...resets, [name]: menu.value });
  const show = () => {
    const chosen = store.state[name];
    const made = options().map(([value, text]) => new Option(text, value, false, value === chosen));
    fill(menu, made);
  };
  return { element: labelled(label, menu), show };
}

/** A menu for one of the command's options, where `unset` stands for leaving it out. */
export function optionControl(
  store: Store,
  name: Choice,
  label: string,
  unset: string,
  resets: Partial<State> = {},
): Control {
  const options = () => CHOICES[name].map((one): [string, string] => [one, one || unset]);
  return menuControl(store, name, label, options, resets);
}

export function group(className: string, ...controls: Control[]): Control {
  return {
    element: box(className, ...controls.map((control) => control.element)),
    show: () => controls.forEach((control) => control.show()),
  };
}

export function shownIf(applies: () => boolean, control: Control): Control {
  const show = () => {
    control.element.hidden = !applies();
    control.show();
  };
  return { element: control.element, show };
}
