/** Where a table's rows go in a plot. Only places are approximate: every label is exact. */
import { type Cell, type Fields, spell } from "../work/rows.ts";

export interface Axis {
  name: string;
  /** Each row's place, in steps from the least. */
  places: number[];
  /** How many steps the axis has room for. */
  length: number;
  /** The values that occur, by their places. */
  labels: Map<number, string>;
  isNumeric: boolean;
}

/** A fraction, scaled so that it is an integer. Denominators are powers of 2, up to 2^64. */
function scaled(text: string): bigint | undefined {
  const [, top, bottom = "1"] = /^(-?\d+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return top ? (BigInt(top) << 64n) / BigInt(bottom) : undefined;
}

/** Numbers keep their distances, in units of the least distance. */
function placesOfNumbers(values: string[]): number[] | undefined {
  const given = values.map(scaled);
  if (given.some((number, i) => number === undefined && values[i] !== "-")) return undefined;
  const numbers = given.filter((number) => number !== undefined).sort((a, b) => (a < b ? -1 : 1));
  const gaps = numbers.slice(1).map((number, i) => Number(number - (numbers[i] ?? 0n)));
  const unit = gaps.reduce((least, gap) => Math.min(least, gap || least), Infinity);
  // "No value" goes one step below the least.
  const start = values.includes("-") ? 1 : 0;
  return given.map((number) =>
    number === undefined ? 0 : start + Number(number - (numbers[0] ?? 0n)) / unit,
  );
}

export function axisOf(name: string, cells: (Cell | undefined)[], isField = false): Axis {
  const texts = cells.map(spell);
  const values = [...new Set(texts)];
  // A parameter that is text is no number, even if it is all digits.
  const numeric = (isField || typeof cells[0] === "bigint") && placesOfNumbers(values);
  const spots = numeric || values.map((_, i) => i);
  const placeOf = new Map(values.map((value, i) => [value, spots[i] ?? 0]));
  return {
    name,
    isNumeric: Boolean(numeric),
    places: texts.map((text) => placeOf.get(text) ?? 0),
    length: spots.reduce((most, spot) => Math.max(most, spot)) + 1,
    labels: new Map(values.map((value, i) => [spots[i] ?? 0, value])),
  };
}

/** Lists that all have the same few items give an axis for each item. */
function columnsOf(rows: Fields[], name: string): Axis[] {
  const cells = rows.map((row) => row[name]);
  const lengths = new Set(cells.map((cell) => (Array.isArray(cell) ? cell.length : 0)));
  const [length = 0] = lengths;
  if (lengths.size > 1 || !length || length > 32) return [axisOf(name, cells)];
  const item = (i: number) => cells.map((cell) => (cell as Cell[])[i]);
  return Array.from({ length }, (_, i) => axisOf(`${name}[${i + 1}]`, item(i)));
}

/** Renumbers from 0 up, so that equal numbers stay equal and no others become so. */
function ranksOf(numbers: number[]): number[] {
  const ranks = new Map<number, number>();
  for (const number of numbers) if (!ranks.has(number)) ranks.set(number, ranks.size);
  return numbers.map((number) => ranks.get(number) ?? 0);
}

/** The one or two axes that tell the rows apart. Where it takes more, the rows are numbered. */
export function rangesOf(rows: Fields[], parameters: string[]): [Axis, Axis?] {
  const kept: Axis[] = [];
  let groups = rows.map(() => 0);
  let count = 1;
  for (const axis of parameters.flatMap((name) => columnsOf(rows, name))) {
    if (kept.length > 2 || count === rows.length) break;
    const ranks = ranksOf(axis.places);
    groups = ranksOf(groups.map((group, i) => group * rows.length + (ranks[i] ?? 0)));
    const finer = new Set(groups).size;
    // One that only follows the others, as in m=n, tells no more rows apart.
    if (finer > count) kept.push(axis);
    count = finer;
  }
  if (kept[0] && kept.length <= 2) return [kept[0], kept[1]];
  return [
    axisOf(
      "row of the table",
      rows.map((_, i) => BigInt(i + 1)),
    ),
  ];
}
