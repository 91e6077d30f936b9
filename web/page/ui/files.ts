/** Files that come into the page, and files that leave it. */
import type { Store } from "../state/store.ts";
import type { Control } from "./controls.ts";
import { box, button, element } from "./dom.ts";

const KEPT_FOR_DOWNLOAD_MS = 60_000;

export function download(name: string, data: Blob | string): void {
  // As plain bytes, so that no browser renders it with the page's rights.
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_DOWNLOAD_MS);
}

/** The file's name as a word that can be no option, no parameter and no path. */
export function fileWord(file: File): string {
  return file.name.replace(/^[.-]|[^\p{L}\p{N} ._-]/gu, "_");
}

/** A drop may land anywhere on the page, while `zone` is on show. */
export function onDrop(zone: HTMLElement, take: (file: File) => void): void {
  const accept = (event: DragEvent) => {
    const isWanted = zone.offsetParent && event.dataTransfer?.types.includes("Files");
    if (isWanted) event.preventDefault();
    return isWanted;
  };
  addEventListener("dragover", accept);
  addEventListener("drop", (event) => {
    // The editor takes what is dropped on it.
    const file = !event.defaultPrevented && accept(event) && event.dataTransfer?.files[0];
    if (file) take(file);
  });
}

export function fileControl(
  store: Store,
  name: "graphFile" | "certificate",
  kind: string,
): Control {
  const take = (file: File | undefined) => store.update({ [name]: file });
  const input = element("input", { type: "file", hidden: true });
  input.onchange = () => {
    take(input.files?.[0]);
    input.value = "";
  };
  const status = element("span");
  const remove = button("Remove", () => take(undefined));
  const choose = button(`Choose a ${kind}…`, () => input.click());
  const zone = box("drop", input, choose, status, remove);
  onDrop(zone, take);
  const show = () => {
    const file = store.state[name];
    status.textContent = file?.name ?? "or drop one here. It stays on your device.";
    remove.hidden = !file;
  };
  return { element: zone, show };
}
