// Hands the player their files as downloads, and says where those go.

import type { Player } from "../player";
import { openDialog } from "../ui/dialog";
import { button, element, row } from "../ui/dom";
import type { FileStore } from "./file-store";
import { writeFiles } from "./running-game";

const FOLDERS: [machine: string, folder: string][] = [
  ["3DS", "/3ds/halocline/ on the card"],
  ["Windows", "%APPDATA%\\halocline\\data"],
  ["macOS", "~/Library/Application Support/halocline"],
  ["Linux", "~/.local/share/halocline"],
];
/** Long enough for a browser that first asks where to save. */
const LINK_LIFE_MS = 10 * 60_000;

export const KEY_WARNING = "Whoever has your secret key can pass for you online.";

export function download(name: string, bytes: Uint8Array): void {
  // With any other type, some browsers add an extension.
  const blob = new Blob([bytes.slice()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

export function openExport(store: FileStore, player: Player): void {
  const withKey = element("input", { type: "checkbox" });
  const save = (): void => {
    writeFiles(player);
    // The Swedish form of a date is 2027-01-31.
    const today = new Date().toLocaleDateString("sv");
    download(`halocline-${today}.zip`, store.folder.export(withKey.checked));
  };
  const places = FOLDERS.map(([machine, folder]) =>
    element("tr", {}, element("th", {}, machine), element("td", {}, folder)),
  );
  openDialog(
    "Export",
    "The zip holds your progress, your settings and all your other files.",
    ...(store.folder.has_secrets()
      ? [element("label", {}, withKey, ` Include my key and any passwords. ${KEY_WARNING}`)]
      : []),
    row(button("Download the zip", save, "primary")),
    "In another browser, import it. Anywhere else, quit the game and unpack it straight into this " +
      "folder. That replaces the progress and settings there, so copy those first if you want them.",
    element("table", { className: "folders" }, ...places),
  );
}
