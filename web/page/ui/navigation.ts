/** The page's header and tabs. Each button that leads to a view names it in its `value`. */
import { writeLink } from "../state/link.ts";
import { isGameView, type State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import { announce } from "./banner.ts";
import type { Control } from "./controls.ts";
import { copyButton } from "./copy.ts";
import { part } from "./dom.ts";

async function linkTo(state: State): Promise<string | null> {
  const hasFile = state.view === "verify" || (state.view === "cops" && state.graphFile);
  const fragment = hasFile ? "" : await writeLink(state);
  if (fragment) return new URL(fragment, location.href).href;
  announce(hasFile ? "A link cannot hold a file." : "This question is too long for a link.");
  return null;
}

export function navigation(store: Store): Pick<Control, "show"> {
  const buttons = [...document.querySelectorAll<HTMLButtonElement>("nav button")];
  const games = part("games") as HTMLButtonElement;
  for (const button of buttons)
    button.onclick = () => store.update({ view: button.value as State["view"] }, "step");
  part("share").append(copyButton("Copy link", () => linkTo(store.state)));
  return {
    show() {
      const { view } = store.state;
      if (isGameView(view)) games.value = view;
      for (const button of buttons) button.ariaCurrent = button.value === view ? "page" : null;
      part("game").hidden = part("tabs").hidden = !isGameView(view);
    },
  };
}
