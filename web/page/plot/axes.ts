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
function placesOfNumbers(values: string[]): number[] {
  const numbers = values.map(scaled).filter((number) => number !== undefined);
  numbers.sort((a, b) => Number(a - b));
  const gaps = numbers.slice(1).map((number, i) => Number(number - (numbers[i] ?? 0n)));
  const unit = gaps.reduce((least, gap) => Math.min(least, gap || least), Infinity);
  // "No value" goes one step below the least.
  const start = values.includes("-") ? 1 : 0;
  return values.map((value) =>
    value === "-" ? 0 : start + Number((scaled(value) ?? 0n) - (numbers[0] ?? 0n)) / unit,
  );
}

export function axisOf(name: string, cells: (Cell | undefined)[], isField = false): Axis {
  const texts = cells.map(spell);
  const values = [...new Set(texts)];
  // A parameter that is text is no number, even if it is all digits.
  const isNumeric =
    (isField || typeof cells[0] === "bigint") &&
    values.every((value) => value === "-" || scaled(value) !== undefined);
  const spots = isNumeric ? placesOfNumbers(values) : values.map((_, i) => i);
  const placeOf = new Map(values.map((value, i) => [value, spots[i] ?? 0]));
  return {
    name,
    isNumeric,
    places: texts.map((text) => placeOf.get(text) ?? 0),
    length: spots.reduce((most, spot) => Math.max(most, spot)) + 1,
    labels: new Map([...placeOf].map(([value, spot]) => [spot, value])),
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

/** The one or two axes that tell the rows apart. Where it takes more, the rows are numbered. */
export function rangesOf(rows: Fields[], parameters: string[]): [Axis, Axis?] {
  const kept: Axis[] = [];
  let keys = rows.map(() => "");
  for (const axis of parameters.flatMap((name) => columnsOf(rows, name))) {
    if (kept.length > 2) break;
    const finer = keys.map((key, i) => `${key} ${axis.places[i]}`);
    // One that only follows the others, as in m=n, tells no more rows apart.
    if (new Set(finer).size > new Set(keys).size) kept.push(axis);
    keys = finer;
  }
  if (kept[0] && kept.length <= 2) return [kept[0], kept[1]];
  return [
    axisOf(
      "row of the table",
      rows.map((_, i) => BigInt(i + 1)),
    ),
  ];
}
