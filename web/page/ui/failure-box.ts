import type { Failure } from "../work/failure.ts";
import { Status } from "../work/protocol.ts";
import { element, hint, shorten } from "./dom.ts";

const LONGEST = 4000;

export function failureBox({ message, outcome }: Failure): HTMLElement {
  const isLimit = outcome?.status === Status.limit && /--time|--memory|budget/.test(message);
  return element(
    "div",
    { className: "failure", role: "alert" },
    // The library may point at a place in the line above, with a caret.
    element(message.includes("\n") ? "pre" : "p", {}, shorten(message, LONGEST)),
    isLimit && hint("On this page, --time and --memory are the budgets below the answer."),
  );
}
