import { box, element, shorten } from "../ui/dom.ts";
import type { Axis } from "./axes.ts";
import { shadeOf, winnerMarks } from "./marks.ts";
import { shape } from "./svg.ts";

const MEANINGS = { first: "first player wins", second: "second player wins", draw: "draw" };
const LONGEST_VALUE = 24;

function entry(meaning: string, ...marks: SVGElement[]): HTMLElement {
  return element("span", {}, shape("svg", { width: 16, height: 16 }, ...marks), meaning);
}

export function winnerLegend(winners: string[]): HTMLElement[] {
  return Object.entries(MEANINGS)
    .filter(([winner]) => winners.includes(winner))
    .map(([winner, meaning]) => entry(meaning, ...winnerMarks([winner], [{ x: 8, y: 8 }], 13)));
}

/** It has each value if each has a shade of its own, and otherwise the ends of the scale. */
export function valueLegend({ name, labels, length, isNumeric }: Axis): HTMLElement[] {
  const values = [...labels]
    .sort(([a], [b]) => a - b)
    .map(([place, text]) => ({
      shade: shadeOf(place, length),
      text: shorten(text, LONGEST_VALUE),
    }));
  const swatch = (shade: number) => shape("path", { class: `shade-${shade}`, d: "M1 1h14v14H1z" });
  if (new Set(values.map(({ shade }) => shade)).size === values.length)
    return [box("", `${name}:`), ...values.map(({ shade, text }) => entry(text, swatch(shade)))];
  if (!isNumeric) return [box("", `There are more values of ${name} than shades.`)];
  return [element("span", {}, `${name}: ${values[0]?.text}`, box("ramp"), values.at(-1)?.text)];
}
