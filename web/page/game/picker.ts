import { listDrafts } from "../state/drafts.ts";
import { OWN_RULES, type State } from "../state/state.ts";
import { element, fill, part, shorten } from "../ui/dom.ts";
import { FAMILIES, gallerySource, isInC, type Listing } from "./catalogue.ts";

export type Pick = { game: string; rules: string };

/** Rules go by their first line, which is most often a comment. */
function title(rules: string): string {
  return shorten(/[^\s-].*/.exec(rules)?.[0] ?? "(empty)", 60);
}

/** The menu of games: the user's own, those built in, and the gallery. */
export function showPicker(state: State, listed: Listing[], onPick: (pick: Pick) => void): void {
  const menu = part("picker") as HTMLSelectElement;
  const picks: Pick[] = [];
  const option = (text: string, value: string, pick: Pick) => {
    picks.push(pick);
    const selected = pick.game === state.game && (pick.game !== OWN_RULES || isShown(pick.rules));
    return element("option", { value, selected }, text);
  };
  const isShown = (rules: string) => rules === state.rules;
  const own = (rules: string, i: number) =>
    option(`${i + 1}. ${title(rules)}`, `own-${i + 1}`, { game: OWN_RULES, rules });
  const named = ({ game, summary }: Listing) =>
    option(FAMILIES.get(game)?.title ?? `${game}: ${summary}`, game, { game, rules: "" });
  const group = (label: string, options: HTMLOptionElement[]) =>
    options.length > 0 && element("optgroup", { label }, ...options);

  const drafts = listDrafts();
  const unsaved = state.game === OWN_RULES && !drafts.some(isShown) ? [state.rules] : [];
  const inGallery = ({ game }: Listing) => gallerySource(game) !== undefined || isInC(game);
  fill(menu, [
    group("Your rules", drafts.map(own)),
    group(
      "Not saved until you edit them",
      unsaved.map((rules) => option(title(rules), "unsaved", { game: OWN_RULES, rules })),
    ),
    group("Built in", listed.filter((each) => !inGallery(each)).map(named)),
    group("Gallery", listed.filter(inGallery).map(named)),
  ]);
  if (!picks.some(({ game }) => game === state.game)) menu.selectedIndex = -1;
  menu.onchange = () => {
    const pick = picks[menu.selectedIndex];
    if (pick) onPick(pick);
  };
}
