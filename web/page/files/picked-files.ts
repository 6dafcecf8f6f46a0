// The files that a player picks, or drops on the page, with folders opened out.

import { topDialog } from "../ui/dialog";
import { element } from "../ui/dom";

/** A file and its path within what was dropped. It has no `file` if the browser would not give one. */
export interface PickedFile {
  path: string;
  file: File | undefined;
}

export type PickedFiles = Iterable<PickedFile> | AsyncIterable<PickedFile>;

/** Opens the browser's file chooser. It takes any type, since a phone greys out those it doesn't know. */
export function pickFiles(onPick: (files: PickedFiles) => void): void {
  const input = element("input", { type: "file", multiple: true, hidden: true });
  // Safari on a phone may never report the choice of an input that is not in the document.
  (topDialog() ?? document.body).append(input);
  input.addEventListener("cancel", () => input.remove());
  input.addEventListener("change", () => {
    const files = Array.from(input.files ?? [], (file) => ({ path: file.name, file }));
    input.remove();
    if (files.length > 0) onPick(files);
  });
  input.click();
}

/** Takes files that are dropped anywhere, which the browser would otherwise open in the game's place. */
export function onDrop(take: (files: PickedFiles) => void, onHover: () => void): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  window.addEventListener("dragenter", (event) => {
    if (hasFiles(event)) onHover();
  });
  window.addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The items can be read only during the event.
    const items = Array.from(event.dataTransfer?.items ?? [], (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? entry : item.getAsFile();
    });
    take(openOut(items));
  });
}

async function* openOut(items: (FileSystemEntry | File | null)[]): AsyncGenerator<PickedFile> {
  for (const item of items) {
    if (item instanceof File) yield { path: item.name, file: item };
    else if (item !== null) yield* walk(item);
  }
}

async function* walk(entry: FileSystemEntry): AsyncGenerator<PickedFile> {
  const path = entry.fullPath.replace(/^\//, "");
  if (entry.isFile) {
    const file = await new Promise<File | undefined>((resolve) => {
      (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined));
    });
    yield { path, file };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder's entries a hundred or so at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[] | undefined>((resolve) => {
      reader.readEntries(resolve, () => resolve(undefined));
    });
    if (entries === undefined) yield { path, file: undefined };
    if (entries === undefined || entries.length === 0) return;
    for (const inner of entries) yield* walk(inner);
  }
}
