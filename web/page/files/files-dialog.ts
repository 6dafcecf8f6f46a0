// The Files dialog: what the browser keeps for the player, and the ways in and out.

import type { Player } from "../player";
import { ask, openDialog } from "../ui/dialog";
import { button, type Child, element, row } from "../ui/dom";
import { download, KEY_WARNING, openExport } from "./exporting";
import type { FileStore } from "./file-store";
import { importFiles, restoreBackup } from "./importing";
import { pickFiles } from "./picked-files";
import { runningGame, writeFiles } from "./running-game";

/** As `Entry` in `src/frontend/storage/listing.rs`. */
interface Entry {
  path: string;
  kind: "progress" | "file" | "backup";
  detail: string;
  secret: boolean;
}

/** Opens the dialog, and returns what brings it up to date. */
export function openFiles(store: FileStore, player: Player): () => void {
  const dialog = openDialog("Files");
  const status = element("p");
  const lists = element("div");
  const show = (): void => {
    writeFiles(player);
    const entries = JSON.parse(store.folder.list()) as Entry[];
    const section = (title: string, some: Entry[]): Child[] => {
      const list = element("ul", { className: "file-list" }, ...some.map(describe));
      return some.length === 0 ? [] : [element("h3", {}, title), list];
    };
    lists.replaceChildren(
      ...section(
        "Your files",
        entries.filter(({ kind }) => kind !== "backup"),
      ),
      ...section(
        "Backups of what was replaced",
        entries.filter(({ kind }) => kind === "backup"),
      ),
      entries.length === 0 ? element("p", {}, "You have no files yet.") : "",
    );
    void describeSafety(store).then((text) => (status.textContent = text));
  };
  const describe = (entry: Entry): Child => {
    const name = entry.kind === "progress" ? "Progress" : entry.path;
    const action = (label: string, act: () => Promise<void>): Child => {
      const made = button(label, () => void act().then(show));
      made.ariaLabel = `${label} ${name}`;
      return made;
    };
    return element(
      "li",
      {},
      element("div", {}, element("strong", {}, name), element("small", {}, entry.detail)),
      row(
        entry.kind === "backup"
          ? action("Restore", () => restoreBackup(store, player, entry.path))
          : "",
        action("Download", () => downloadEntry(store, entry)),
        action("Delete", () => deleteEntry(store, player, entry)),
      ),
    );
  };
  const pick = (): void => pickFiles((files) => void importFiles(store, player, files).then(show));
  dialog.body.append(
    status,
    row(
      button("Export…", () => openExport(store, player), "primary"),
      button("Import…", pick),
    ),
    element(
      "p",
      {},
      "Import takes a zip of a data folder, or saves, settings, replays, maps and palettes. You can also drop them on the page.",
    ),
    lists,
  );
  show();
  // Another tab may have stored more.
  void store.sync().then(() => store.hasNews && show());
  return () => {
    if (dialog.body.isConnected) show();
  };
}

async function describeSafety(store: FileStore): Promise<string> {
  if (store.problem !== undefined) return `${store.problem} Export your files before you leave.`;
  const isKept = "storage" in navigator && (await navigator.storage.persisted().catch(() => false));
  return isKept
    ? "This browser keeps your files until you clear this site's data."
    : "This browser keeps your files, but may clear them when it is short of room, after a long " +
        "absence, or as a private window closes. Export a copy now and then.";
}

async function downloadEntry(store: FileStore, { path, secret }: Entry): Promise<void> {
  const warning = `${KEY_WARNING} Keep the file to yourself.`;
  if (secret && !(await ask("Your key", [warning], [{ label: "Download", value: true }]))) return;
  const file = store.folder.download(path);
  if (file !== undefined) download(...file);
}

async function deleteEntry(store: FileStore, player: Player, entry: Entry): Promise<void> {
  const game = runningGame(player);
  if (game === undefined) return;
  const lines =
    entry.kind === "progress"
      ? [
          `Start again from nothing? Your progress (${entry.detail}) is kept as a backup.`,
          game.is_busy() ? "This ends the game that you are playing." : "",
        ]
      : [
          `Delete ${entry.path}? That can't be undone.`,
          entry.secret && entry.kind === "file"
            ? "From your next visit you are a stranger online."
            : "",
        ];
  const isSure = await ask("Delete", lines.filter(Boolean), [
    { label: "Keep", value: false },
    { label: "Delete", value: true, kind: "danger" },
  ]);
  if (isSure) store.folder.delete(entry.path, game);
}
