/** The command that gives the same answer. */
import { copyButton } from "./copy.ts";
import { box, type Child, element, hint, preformatted } from "./dom.ts";

const IS_WINDOWS = navigator.userAgent.includes("Windows");

/** These two kinds of word mean the same to sh, PowerShell and cmd. */
const isBare = (word: string) => /^\w[\w+=:./-]*$|^--?[a-z-]+$/.test(word);
const suitsDoubleQuotes = (word: string) => /^[ -~]*$/.test(word) && !/["$`\\!]|%[^ \d]/.test(word);

function quote(word: string): string {
  if (isBare(word)) return word;
  if (suitsDoubleQuotes(word)) return `"${word}"`;
  // PowerShell takes curly quotes for straight ones.
  return `'${IS_WINDOWS ? word.replace(/['‘-‛]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}

/** `files` are those that the words name, which the user needs in the command's folder. */
export function commandBox(words: string[], files: string[]): Child[] {
  const command = ["zermelo", ...words.map(quote)].join(" ");
  const needsPowerShell = IS_WINDOWS && !words.every(suitsDoubleQuotes);
  const needs = [
    ...(needsPowerShell ? ["in PowerShell"] : []),
    ...files.map((name) => `in a folder that has ${name}`),
  ];
  const copy = copyButton("Copy", () => command);
  return [
    element("h2", {}, "The same from the zermelo command"),
    box("command", preformatted(command), copy),
    needs.length > 0 && hint(`Run it ${needs.join(", ")}.`),
  ];
}
