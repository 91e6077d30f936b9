/** A plot of a table's rows, in which the pointer or the arrow keys pick one to open. */
import { box, element, fill, hint, shorten } from "../ui/dom.ts";
import { cheapest, stepByKey } from "../ui/roving.ts";
import { type Fields, type Rows, spell } from "../work/rows.ts";
import { axisOf, rangesOf } from "./axes.ts";
import { type Frame, frameOf } from "./frame.ts";
import { valueLegend, winnerLegend } from "./legend.ts";
import { valueMarks, winnerMarks } from "./marks.ts";
import { shape } from "./svg.ts";

const ADVICE = "Click a position to open it, or use the arrow keys and Enter.";
/** How far from a mark a click may land, in pixels. */
const REACH = 32;

function caption(row: Fields): string {
  const pairs = Object.entries(row).map(([name, cell]) => `${name}=${shorten(spell(cell), 60)}`);
  return pairs.join("  ");
}

/** Two ranges make a map, and one a scatter plot. `field` is "" for what the table has unasked. */
export function plot(
  rows: Rows,
  parameters: string[],
  field: string,
  open: (row: Fields) => void,
): HTMLElement {
  const [across, second] = rangesOf(rows, parameters);
  const isNumber = (name: string) =>
    !parameters.includes(name) && typeof rows[0][name] === "bigint";
  const shown = field || (!second && Object.keys(rows[0]).find(isNumber)) || "winner";
  const values = axisOf(
    shown,
    rows.map((row) => row[shown]),
    true,
  );
  const winners = rows.map((row) => spell(row.winner));
  const isShaded = second && field;

  const name = `Plot of ${shown} by ${across.name}${second ? ` and ${second.name}` : ""}`;
  const canvas = element("div", { className: "plot", tabIndex: 0, role: "application" });
  canvas.ariaLabel = `${name}. ${ADVICE}`;
  const readout = Object.assign(hint(ADVICE), { ariaLive: "polite" });
  const cursor = shape("circle", { class: "cursor" });
  let frame: Frame | undefined;
  let picked = -1;
  let drawnWidth = 0;

  const pick = (index: number) => {
    const row = rows[(picked = index)];
    const centre = frame?.centres[index];
    const radius = frame && centre ? Math.max(Math.min(frame.step.x, frame.step.y) * 0.75, 7) : 0;
    const circle = { cx: centre?.x ?? 0, cy: centre?.y ?? 0, r: radius };
    for (const [key, value] of Object.entries(circle)) cursor.setAttribute(key, String(value));
    readout.textContent = row ? caption(row) : ADVICE;
  };
  const draw = () => {
    if (!canvas.clientWidth || canvas.clientWidth === drawnWidth) return;
    drawnWidth = canvas.clientWidth;
    frame = frameOf(across, second ?? values, drawnWidth, Boolean(second));
    const cell = Math.min(frame.step.x, frame.step.y) * 0.86;
    const size = second ? Math.max(cell, 2.5) : Math.min(Math.max(cell, 8), 14);
    const marks = isShaded ? valueMarks(values, frame) : winnerMarks(winners, frame.centres, size);
    const bounds = { width: "100%", height: frame.height };
    fill(canvas, [shape("svg", bounds, frame.axes, ...marks, cursor)]);
    pick(picked);
  };
  const pickNear = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    const distances = frame?.centres.map(({ x, y }) =>
      Math.hypot(x + left - clientX, y + top - clientY),
    );
    pick(cheapest(distances?.map((far) => (far > REACH ? Infinity : far)) ?? []));
  };
  const openPicked = () => {
    const row = rows[picked];
    if (row) open(row);
  };

  canvas.onpointermove = pickNear;
  canvas.onpointerleave = canvas.onblur = () => pick(-1);
  canvas.onfocus = () => pick(Math.max(picked, 0));
  canvas.onclick = (event) => {
    pickNear(event);
    openPicked();
  };
  canvas.onkeydown = (event) => {
    if (event.key === "Enter") return openPicked();
    // In a scatter plot, Left and Right visit every position, however far up or down it is.
    pick(stepByKey(event, frame?.centres ?? [], Math.max(picked, 0), second ? 3 : 1e-6));
  };
  new ResizeObserver(draw).observe(canvas);
  const legend = isShaded ? valueLegend(values) : winnerLegend(winners);
  return element("figure", {}, canvas, box("legend", ...legend), readout);
}
