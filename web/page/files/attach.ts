// Joins the player's files to the running page: the Files tool, drops, warnings, and leaving.

import { byId } from "../elements";
import type { Player } from "../player";
import { button } from "../ui/dom";
import { type Notice, showNotice } from "../ui/notices";
import { addTool } from "../ui/toolbar";
import { openExport } from "./exporting";
import type { FileStore } from "./file-store";
import { openFiles } from "./files-dialog";
import { IMPORT_NOTICE, importFiles } from "./importing";
import { onDrop } from "./picked-files";
import { writeFiles } from "./running-game";

export function attachFiles(store: FileStore, player: Player): void {
  let updateDialog = (): void => undefined;
  const catchUp = (): void => {
    if (store.hasNews) player.send((game) => (store.hasNews = !store.folder.catch_up(game)));
  };
  const open = (): void => {
    updateDialog = openFiles(store, player);
  };
  const tool = addTool({ label: "Files", icon: "files" }, open);
  // The last message covers the toolbar, and a game that fails at every start must not trap the files.
  player.onEnd(() => byId("message", HTMLElement).append(button("Files", open)));
  onDrop(
    (files) => {
      if (hasUnsavedPlay(player)) player.pause();
      void importFiles(store, player, files).then(() => updateDialog());
    },
    () => showNotice("Drop to import.", { key: IMPORT_NOTICE }),
  );

  let warning: Notice | undefined;
  store.onProblem = () => {
    tool.update({ label: store.problem === undefined ? "Files" : "Files: not saved" });
    updateDialog();
    if (store.problem !== undefined) {
      const text = `${store.problem} Your progress is not being saved.`;
      const actions = [{ label: "Export", onPress: () => openExport(store, player) }];
      warning = showNotice(text, { kind: "problem", key: "storage", actions });
    } else if (warning !== undefined) {
      warning = undefined;
      showNotice("Everything is saved again.", { key: "storage" });
      catchUp();
    }
  };
  store.onProblem();

  watchLeaving(store, player);
  window.addEventListener("focus", () => void store.sync().then(catchUp));
}

/** For a link that plays without the player's files. */
export function refuseDrops(): void {
  const text = "This link keeps no files. To import them, open the game without the link.";
  onDrop(
    () => showNotice(text, { kind: "problem" }),
    () => undefined,
  );
}

function hasUnsavedPlay({ ending, game }: Player): boolean {
  return ending === undefined && game.has_unsaved_play();
}

/** A phone may end a hidden page with no further event, and a closed one runs no transaction. */
function watchLeaving(store: FileStore, player: Player): void {
  const writeAll = (): void => {
    writeFiles(player);
    store.flush();
  };
  document.addEventListener("visibilitychange", writeAll);
  window.addEventListener("pagehide", writeAll);
  window.addEventListener("beforeunload", (event) => {
    writeAll();
    if (store.hasUnsavedFiles || hasUnsavedPlay(player)) event.preventDefault();
  });
}
