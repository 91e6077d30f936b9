import { NAMED_GRAPH } from "../game/words.ts";
import type { State } from "../state/state.ts";
import { checkControl, group, optionControl, shownIf } from "../ui/controls.ts";
import { box, button, hint, preformatted } from "../ui/dom.ts";
import { failureBox } from "../ui/failure-box.ts";
import { download, fileControl, fileWord } from "../ui/files.ts";
import { pasteControl } from "../ui/paste.ts";
import type { Files } from "../work/protocol.ts";
import type { Page, View } from "./view.ts";

const PASTED = "graphs.txt";
const MOST_NAMES = 100;

const FORMATS =
  "Paste graph6 codes, an edge list, a matrix, DIMACS, GraphML, GML or DOT. " +
  "Or name graphs, such as petersen, torus:5x5 or cycle:3..9.";

const COLUMNS =
  "order is the number of vertices, cops is the least number of cops that can catch the robber, " +
  "and capture is how many moves they need. All are exact.";

/** The words that name the graphs, and the file among them if there is one. */
function sourceOf({ graphFile, graphs }: State): { names: string[]; files: Files } {
  if (graphFile)
    return { names: [fileWord(graphFile)], files: { [fileWord(graphFile)]: graphFile } };
  const names = graphs.trim().split(/\s+/, MOST_NAMES + 1);
  const areNames = names.length <= MOST_NAMES && names.every((name) => NAMED_GRAPH.test(name));
  return areNames ? { names, files: {} } : { names: [PASTED], files: { [PASTED]: graphs } };
}

function optionWords({ variant, format, direction, census }: State): string[] {
  return [
    ...(variant ? ["--variant", variant] : []),
    ...(format ? ["--input", format] : []),
    ...(direction ? [`--${direction}`] : []),
    ...(census ? ["--count"] : []),
  ];
}

export function copsView({ store, act }: Page): View {
  const inputs = group(
    "stack",
    shownIf(() => !store.state.graphFile, pasteControl(store, "graphs", "Graphs", FORMATS)),
    fileControl(store, "graphFile", "graph file"),
    group(
      "inputs",
      optionControl(store, "variant", "Variant", "the usual game"),
      optionControl(store, "format", "Format", "as it looks"),
      optionControl(store, "direction", "Edges", "as the file says"),
    ),
    checkControl(store, "census", "Only count the graphs with each cop number"),
  );
  return {
    inputs,
    inquire(state) {
      if (!state.graphFile && !state.graphs.trim()) return "Paste some graphs, or choose a file.";
      const { names, files } = sourceOf(state);
      const words = ["cops", ...names, ...optionWords(state)];
      const save = () =>
        act(async (task) => download("cops.csv", await task.file([...words, "--format", "csv"])));
      return {
        words,
        files,
        async answer(task) {
          const { text, shortfall } = await task.text(words);
          return [
            shortfall && failureBox(shortfall),
            preformatted(text, "listing"),
            hint(
              state.census ? "Each line is a cop number, and how many graphs have it." : COLUMNS,
            ),
            box("actions", button("Download as CSV", save)),
          ];
        },
      };
    },
  };
}
