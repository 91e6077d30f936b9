export type Child = Node | string | null | undefined | false;

/** Makes an element. A string among its children is always text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function hint(...children: Child[]): HTMLParagraphElement {
  return element("p", { className: "hint" }, ...children);
}

/** Text whose columns matter. It may scroll, so the keyboard has to reach it. */
export function preformatted(text: string, className = ""): HTMLPreElement {
  return element("pre", { className, tabIndex: 0 }, text);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** An element of index.html. */
export function part(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

/** Text for a label, which says so if it is not whole. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
