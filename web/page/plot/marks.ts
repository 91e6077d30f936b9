/** What stands for a row in a plot. All marks of a kind are one path, so thousands cost little. */
import type { Point } from "../ui/roving.ts";
import type { Axis } from "./axes.ts";
import { CHARACTER_WIDTH, type Frame } from "./frame.ts";
import { shape } from "./svg.ts";

const SHADES = 8;

const rectangle = ({ x, y }: Point, wide: number, high: number) =>
  `M${x - wide / 2} ${y - high / 2}h${wide}v${high}h${-wide}z`;

/** A dot, a square and a diamond, so that the winners differ in more than colour. */
function outline(winner: string, { x, y }: Point, size: number): string {
  if (winner === "second") return rectangle({ x, y }, size, size);
  const r = size * (winner === "draw" ? 0.55 : 0.26);
  if (winner === "draw") return `M${x - r} ${y}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** A path for each class, in the order of the classes' names. */
function paths(classes: string[], outlines: string[]): SVGElement[] {
  return [...new Set(classes)].sort().map((name) => {
    const d = [...new Set(outlines.filter((_, i) => classes[i] === name))].join("");
    return shape("path", { class: name, d });
  });
}

export function winnerMarks(winners: string[], centres: Point[], size: number): SVGElement[] {
  // Marks that no eye could tell apart are then equal, and are drawn once.
  const snapped = centres.map(({ x, y }) => ({
    x: Math.round(x * 4) / 4,
    y: Math.round(y * 4) / 4,
  }));
  const outlines = snapped.map((centre, i) => outline(winners[i] ?? "", centre, size));
  return paths(winners, outlines);
}

export function shadeOf(place: number, length: number): number {
  return Math.round((place / Math.max(length - 1, 1)) * SHADES);
}

/** Cells that are shaded by their value, which they also spell if all have room for that. */
export function valueMarks({ places, length, labels }: Axis, frame: Frame): SVGElement[] {
  const { centres, step } = frame;
  const shade = (place: number) => shadeOf(place, length);
  const classes = places.map((place) => `shade-${shade(place)}`);
  const cells = centres.map((centre) => rectangle(centre, step.x * 0.96, step.y * 0.96));
  const fits = (text: string) => step.y >= 12 && text.length * CHARACTER_WIDTH + 3 <= step.x;
  const spelt = [...labels.values()].every(fits) ? places : [];
  const texts = spelt.map((place, i) => {
    const kind = shade(place) > SHADES / 2 ? "value on-strong" : "value";
    return shape("text", { ...centres[i], class: kind }, labels.get(place) ?? "");
  });
  return [...paths(classes, cells), ...texts];
}
