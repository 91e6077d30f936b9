/**
 * A link's fragment is "#1." and then, in base64url, the zlib stream of a JSON object with parts of
 * the state. The stream's checksum shows damage, and a fragment never reaches a server.
 */
import { BLANK_QUESTION, identityOf, isGameView, OWN_GRAPH, OWN_RULES } from "./state.ts";
import type { State } from "./state.ts";
import { readState } from "./validate.ts";

const PREFIX = "#1.";
const MOST_BYTES = 200_000;

const GAME = ["game", "code", "otherForm", "misere", "secondStarts", "variant"] as const;
const SHARED: Record<State["view"], readonly (keyof State)[]> = {
  solve: [...GAME, "position"],
  play: [...GAME, "position", "side", "moves"],
  table: [...GAME, "ranges", "field"],
  count: [...GAME, "ranges", "winner", "where", "sum"],
  guess: [...GAME, "ranges", "field"],
  check: [...GAME, "ranges", "field", "claim"],
  value: ["expression"],
  cops: ["graphs", "variant", "direction", "format", "census"],
  verify: [],
};

/** Only the question on show is shared, and not what was typed elsewhere on the page. */
function sharedNames(state: State): (keyof State)[] {
  const { view, game, expression } = state;
  const usesRules = isGameView(view) || (view === "value" && expression.includes(OWN_RULES));
  const rules = game === OWN_RULES && usesRules ? (["game", "rules"] as const) : [];
  const usesGraph = JSON.stringify(SHARED[view].map((name) => state[name])).includes(OWN_GRAPH);
  return ["view", ...SHARED[view], ...rules, ...(usesGraph ? (["graphText"] as const) : [])];
}

/** Gives "" for a question that is too long for a link. */
export async function writeLink(state: State): Promise<string> {
  const shared = Object.fromEntries(sharedNames(state).map((name) => [name, state[name]]));
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES) return "";
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<unknown> {
  let room = MOST_BYTES;
  const bound = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((room -= chunk.length) < 0) throw new RangeError("the link holds too much");
      next.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(bound)).json();
}

/** The state after opening a link. Throws if the link is damaged. */
export async function followLink(fragment: string, state: State): Promise<State> {
  if (!fragment.startsWith(PREFIX)) throw new SyntaxError("the link has an unknown version");
  const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const linked = readState(await inflate(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))));
  const isOtherGame = identityOf({ ...state, ...linked }) !== identityOf(state);
  return {
    ...state,
    ...(isOtherGame && BLANK_QUESTION),
    ...(linked.position && { moves: [] }),
    ...(linked.graphs !== undefined && { graphFile: undefined }),
    ...linked,
  };
}
