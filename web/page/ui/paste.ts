import type { State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import { AS_CODE, type Control, labelled, setValue } from "./controls.ts";
import { box, button, element, hint, shorten } from "./dom.ts";

/** A browser lays out all of a text area at once, and the page waits for that. */
const LONGEST_EDITED = 20_000;
const START_SHOWN = 1000;

/** A text area that takes a text of any length. */
export function pasteControl(
  store: Store,
  name: "graphs" | "graphText",
  label: string,
  advice: string,
  resets: Partial<State> = {},
): Control {
  const take = (text: string) => store.update({ ...resets, [name]: text }, "typing");
  const area = element("textarea", { ...AS_CODE, rows: 6, wrap: "off" });
  area.oninput = () => take(area.value);
  area.onpaste = (event) => {
    const { value, selectionStart, selectionEnd, readOnly } = area;
    const pasted = event.clipboardData?.getData("text") ?? "";
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (readOnly || text.length <= LONGEST_EDITED) return;
    event.preventDefault();
    take(text);
  };
  const clear = button("Clear", () => take(""));
  const notice = box("options", hint("This is the start of a text too long to edit."), clear);
  const show = () => {
    const text = store.state[name];
    area.readOnly = text.length > LONGEST_EDITED;
    notice.hidden = !area.readOnly;
    setValue(area, area.readOnly ? shorten(text, START_SHOWN) : text);
  };
  return { element: box("inputs", labelled(label, area, "wide"), notice, hint(advice)), show };
}
