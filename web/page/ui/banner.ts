import { button, element, fill, part } from "./dom.ts";

/** Shows a message about the page as a whole, until it is dismissed. Null takes it away. */
export function announce(message: string | null): void {
  const dismiss = button("Dismiss", () => announce(null));
  fill(part("banner"), message ? [element("span", {}, message), dismiss] : []);
}
