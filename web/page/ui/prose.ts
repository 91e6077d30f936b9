/** The solver's text for people, set for a screen of any width. */
import type { Printed } from "../work/task.ts";
import { box, type Child, element, preformatted } from "./dom.ts";
import { failureBox } from "./failure-box.ts";

/** The library breaks its sentences at this width. */
const COLUMNS = 80;

const isIndented = (line: string) => line.startsWith(" ");
const hasColumns = (block: string) => /\S {2,}\S+ {2,}\S/.test(block);
const isField = (line: string) => /^\w+ = /.test(line);

function wasBroken(line: string, next: string): boolean {
  const word = next.split(" ", 1)[0] ?? "";
  return !isIndented(line) && !isField(next) && line.length + 1 + word.length > COLUMNS;
}

/** Joins the lines of each sentence, and those of each indented list or table. */
function blocksOf(paragraph: string): string[] {
  const lines = paragraph.split("\n");
  const blocks: string[] = [];
  lines.forEach((line, i) => {
    const last = lines[i - 1];
    if (last && isIndented(last) && isIndented(line)) blocks.push(`${blocks.pop()}\n${line}`);
    else if (last && !isIndented(line) && wasBroken(last, line))
      blocks.push(`${blocks.pop()} ${line}`);
    else blocks.push(line);
  });
  return blocks;
}

function setBlock(block: string): HTMLElement {
  if (isIndented(block))
    return preformatted(block.replace(/^ {2}/gm, ""), hasColumns(block) ? "columns" : "");
  const [, field, meaning] = /^(\w+ = \S+) {2}\((.*)\)$/.exec(block) ?? [];
  const fact = field && [element("code", {}, field), " ", element("small", {}, meaning)];
  if (fact) return element("p", { className: "fact" }, ...fact);
  return element("p", { className: block.startsWith("Proved by") ? "basis" : "" }, block);
}

/** The first sentence is the verdict, and stands out. */
export function prose({ text, shortfall }: Printed): Child[] {
  const paragraphs = text.trimEnd().split(/\n\n+/);
  const set = paragraphs.map((paragraph) => box("", ...blocksOf(paragraph).map(setBlock)));
  set[0]?.firstElementChild?.classList.add("verdict");
  return [shortfall && failureBox(shortfall), box("prose", ...set)];
}
