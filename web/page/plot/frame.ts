/** A plot's measures in pixels, and its axes with their labels. */
import { shorten } from "../ui/dom.ts";
import type { Point } from "../ui/roving.ts";
import type { Axis } from "./axes.ts";
import { shape } from "./svg.ts";

export const CHARACTER_WIDTH = 7;
const LONGEST_LABEL = 12;
const LARGEST_STEP = 44;
const MARGIN = { top: 24, right: 14, bottom: 48 };

export interface Frame {
  height: number;
  /** The size of a cell. */
  step: Point;
  /** The centre of each row's cell. */
  centres: Point[];
  axes: SVGElement;
}

const labelWidth = ({ labels }: Axis) =>
  CHARACTER_WIDTH *
  [...labels.values()].reduce(
    (most, text) => Math.max(most, shorten(text, LONGEST_LABEL).length),
    1,
  );

/** As many labels as fit with `room` steps each, and round numbers where there are some. */
function ticks({ labels }: Axis, room: number): [number, string][] {
  const all = [...labels].sort(([a], [b]) => a - b);
  const power = 10 ** Math.max(Math.floor(Math.log10(room)), 0);
  const stride = BigInt([1, 2, 5, 10].map((k) => k * power).find((each) => each >= room) ?? 1);
  const round = all.filter(([, text]) => /^-?\d+$/.test(text) && BigInt(text) % stride === 0n);
  let free = -Infinity;
  return (stride > 1 && round.length > 1 ? round : all).filter(([place]) => {
    if (place < free) return false;
    free = place + room;
    return true;
  });
}

export function frameOf(across: Axis, up: Axis, width: number, isMap: boolean): Frame {
  const left = labelWidth(up) + 12;
  const step = {
    x: Math.min((width - left - MARGIN.right) / across.length, LARGEST_STEP),
    y: Math.min((isMap ? 420 : 260) / up.length, LARGEST_STEP),
  };
  // A map's cells are square, unless that would leave it a sliver.
  const [least, most] = [Math.min(step.x, step.y), Math.max(step.x, step.y)];
  if (isMap && most <= 2 * least) step.x = step.y = least;
  const right = left + step.x * across.length;
  const bottom = MARGIN.top + step.y * up.length;
  const x = (place: number) => left + (place + 0.5) * step.x;
  const y = (place: number) => bottom - (place + 0.5) * step.y;
  const label = (text: string, at: Point, anchor: string, kind = "tick") =>
    shape("text", { ...at, class: kind, "text-anchor": anchor }, shorten(text, LONGEST_LABEL * 2));
  const axes = shape(
    "g",
    {},
    shape("path", { class: "axis", d: `M${left - 1} ${MARGIN.top}V${bottom + 1}H${right}` }),
    label(up.name, { x: 0, y: 8 }, "start", "name"),
    label(across.name, { x: (left + right) / 2, y: bottom + 32 }, "middle", "name"),
    ...ticks(across, (labelWidth(across) + 14) / step.x).map(([place, text]) =>
      label(shorten(text, LONGEST_LABEL), { x: x(place), y: bottom + 13 }, "middle"),
    ),
    ...ticks(up, 20 / step.y).map(([place, text]) =>
      label(shorten(text, LONGEST_LABEL), { x: left - 7, y: y(place) }, "end"),
    ),
  );
  const centres = across.places.map((place, i) => ({ x: x(place), y: y(up.places[i] ?? 0) }));
  return { height: bottom + MARGIN.bottom, step, centres, axes };
}
