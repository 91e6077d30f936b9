import { announce } from "./banner.ts";
import { button } from "./dom.ts";

const CONFIRMATION_MS = 1500;

/** A button that copies some text, unless that is null. */
export function copyButton(
  label: string,
  text: () => string | Promise<string | null>,
): HTMLButtonElement {
  const copy = async () => {
    const copied = await text();
    if (copied === null) return;
    await navigator.clipboard.writeText(copied);
    made.textContent = "Copied";
    setTimeout(() => (made.textContent = label), CONFIRMATION_MS);
  };
  const refused = () => announce("This browser would not copy. Select the text, and copy it.");
  const made = button(label, () => void copy().catch(refused));
  made.ariaLive = "polite";
  return made;
}
