/** The browser's storage, which may be full or switched off. */
import { announce } from "../ui/banner.ts";

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    announce("This browser would not save your text. Keep a copy of it before you leave the page.");
  }
}
