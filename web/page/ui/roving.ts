/** Makes some buttons one stop for Tab, within which the arrow keys move. */
export function rove(container: HTMLElement): void {
  const buttons = [...container.querySelectorAll("button")];
  buttons.forEach((button, i) => (button.tabIndex = i ? -1 : 0));
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  container.onkeydown = (event) => {
    const places = buttons.map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    buttons[stepByKey(event, places, from)]?.focus();
  };
}

export interface Point {
  x: number;
  y: number;
}

const DIRECTIONS = new Map<string, Point>([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/** The index of the least finite cost, or -1. */
export function cheapest(costs: number[]): number {
  return costs.reduce((best, cost, i) => (cost < (costs[best] ?? Infinity) ? i : best), -1);
}

/**
 * The index of the place that a key leads to: the nearest in an arrow's direction, where a step
 * aside costs `aside` times as much as one ahead. Any other key stays at `from`.
 */
export function stepByKey(event: KeyboardEvent, places: Point[], from: number, aside = 3): number {
  const start = places[from];
  const way = DIRECTIONS.get(event.key);
  if (!start || !way || event.altKey || event.metaKey) return from;
  event.preventDefault();
  const costs = places.map(({ x, y }) => {
    const ahead = (x - start.x) * way.x + (y - start.y) * way.y;
    const across = Math.abs((x - start.x) * way.y + (y - start.y) * way.x);
    return ahead > 1e-6 ? ahead + aside * across : Infinity;
  });
  const best = cheapest(costs);
  return best < 0 ? from : best;
}
