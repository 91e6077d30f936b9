/** What stands for a row in a plot. All marks of a kind are one path, so thousands cost little. */
import type { Point } from "../ui/roving.ts";
import type { Axis } from "./axes.ts";
import { CHARACTER_WIDTH, type Frame } from "./frame.ts";
import { shape } from "./svg.ts";

const SHADES = 8;

/** Marks that no eye could tell apart are then equal, and are drawn once. */
const snap = (pixels: number) => Math.round(pixels * 4) / 4;
const brief = (pixels: number) => Number(pixels.toPrecision(3));

/** An outline, like the others here, starts from the centre of its mark. */
function rectangle(width: number, height: number): string {
  const [wide, high] = [brief(width), brief(height)];
  return `m${-wide / 2} ${-high / 2}h${wide}v${high}h${-wide}z`;
}

/** A dot, a square and a diamond, so that the winners differ in more than colour. */
function outline(winner: string, size: number): string {
  if (winner === "second") return rectangle(size, size);
  const r = brief(size * (winner === "draw" ? 0.55 : 0.26));
  if (winner === "draw") return `m${-r} 0l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
  // Arcs are slow to draw, and a dot of a pixel or two has no shape.
  if (r < 1.5) return rectangle(2 * r, 2 * r);
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** A path for each class, in the order of the classes' names. */
function paths(classes: string[], centres: Point[], draw: (name: string) => string): SVGElement[] {
  return [...new Set(classes)].sort().map((name) => {
    const own = centres.filter((_, i) => classes[i] === name);
    const starts = new Set(own.map(({ x, y }) => `M${snap(x)} ${snap(y)}`));
    return shape("path", { class: name, d: [...starts, ""].join(draw(name)) });
  });
}

export function winnerMarks(winners: string[], centres: Point[], size: number): SVGElement[] {
  return paths(winners, centres, (winner) => outline(winner, size));
}

export function shadeOf(place: number, length: number): number {
  return Math.round((place / Math.max(length - 1, 1)) * SHADES);
}

/** Cells that are shaded by their value, which they also spell if all have room for that. */
export function valueMarks({ places, length, labels }: Axis, frame: Frame): SVGElement[] {
  const { centres, step } = frame;
  const shade = (place: number) => shadeOf(place, length);
  const classes = places.map((place) => `shade-${shade(place)}`);
  const cell = () => rectangle(step.x * 0.96, step.y * 0.96);
  const fits = (text: string) => step.y >= 12 && text.length * CHARACTER_WIDTH + 3 <= step.x;
  const spelt = [...labels.values()].every(fits) ? places : [];
  const texts = spelt.map((place, i) => {
    const kind = shade(place) > SHADES / 2 ? "value on-strong" : "value";
    return shape("text", { ...centres[i], class: kind }, labels.get(place) ?? "");
  });
  return [...paths(classes, centres, cell), ...texts];
}
