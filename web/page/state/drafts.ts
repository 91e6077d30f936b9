/**
 * The rules that the user has written, kept in this browser. A draft is known by its text, so an
 * edit to rules from the gallery, from a link or from an older state of another tab adds a draft,
 * and overwrites none.
 */
import { recall, remember } from "./storage.ts";

const KEY = "zermelo.drafts";

export function listDrafts(): string[] {
  const stored = recall("localStorage", KEY);
  return Array.isArray(stored) ? stored.filter((draft) => typeof draft === "string") : [];
}

export function reviseDraft(before: string, after: string): void {
  const drafts = listDrafts();
  const index = drafts.indexOf(before);
  remember("localStorage", KEY, index < 0 ? [...drafts, after] : drafts.with(index, after));
}

export function deleteDraft(text: string): void {
  const others = listDrafts().filter((draft) => draft !== text);
  remember("localStorage", KEY, others);
}
