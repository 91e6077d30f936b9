/** The solver's JSON, read without rounding. */

export type Cell = bigint | string | boolean | null | Cell[] | Fields;
export interface Fields {
  [name: string]: Cell;
}
export type Rows = [Fields, ...Fields[]];

const STRING_OR_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+/g;

/** JSON.parse would round integers over 2^53, so each is wrapped as {"#": "DIGITS"} on its way. */
export function parseRows(lines: string[]): Fields[] {
  const wrapped = lines.join(",").replace(STRING_OR_INTEGER, (token) =>
    token.startsWith('"') ? token : `{"#":"${token}"}`,
  );
  const unwrap = (_: string, value: { "#"?: string } | null) =>
    value?.["#"] ? BigInt(value["#"]) : value;
  return JSON.parse(`[${wrapped}]`, unwrap) as Fields[];
}

/** A cell as the command prints it in a table. */
export function spell(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return "-";
  if (typeof cell !== "object") return String(cell);
  const items = Object.values(cell).map((item) =>
    typeof item === "string" ? JSON.stringify(item) : spell(item),
  );
  return `[${items.join(",")}]`;
}
