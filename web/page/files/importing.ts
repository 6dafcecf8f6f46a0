// Imports files: reads them, puts the game's questions to the player, and says what came of each.

import type { FileImport, WebGame } from "../../pkg/halocline_web";
import { causeOf } from "../messages";
import type { Player } from "../player";
import { type Dialog, openDialog, topDialog } from "../ui/dialog";
import { button, type Child, element, row } from "../ui/dom";
import { showNotice } from "../ui/notices";
import type { FileStore } from "./file-store";
import type { PickedFiles } from "./picked-files";
import { runningGame } from "./running-game";

/** As `Item` in `src/frontend/storage/import/`. */
interface Item {
  name: string;
  status: "unchecked" | "asks" | "taken" | "skipped" | "refused";
  lines: string[];
  choices: string[];
}

export const IMPORT_NOTICE = "import";
/** Checking gives way this often, so that the page and an online match go on. */
const SLICE_MS = 30;
const SHOWN_ERRORS = 4;
const ORDER: Item["status"][] = ["asks", "refused", "taken", "skipped"];

export function importFiles(store: FileStore, player: Player, files: PickedFiles): Promise<void> {
  return runImport(store, player, async (job) => {
    for await (const { path, file } of files) {
      if (job.is_full()) break;
      if (!job.admit(path, file?.size ?? 0)) continue;
      const bytes = await file?.arrayBuffer().catch(() => undefined);
      if (bytes === undefined) job.refuse(path, "can't be read");
      else job.add(path, new Uint8Array(bytes));
    }
  });
}

export function restoreBackup(store: FileStore, player: Player, path: string): Promise<void> {
  return runImport(store, player, (job) => job.add_backup(path));
}

async function runImport(
  store: FileStore,
  player: Player,
  fill: (job: FileImport) => Promise<void> | void,
): Promise<void> {
  const game = runningGame(player);
  if (game === undefined) return;
  const say = (text: string): ReturnType<typeof showNotice> =>
    showNotice(text, { key: IMPORT_NOTICE });
  const job = store.folder.start_import();
  try {
    let notice = say("Reading your files…");
    await fill(job);
    // What another tab has stored must not be replaced unasked.
    await store.sync();
    let sliceStart = performance.now();
    for (let left = job.step(game); left > 0; left = job.step(game)) {
      if (performance.now() - sliceStart < SLICE_MS) continue;
      notice = say(`Checking your files: ${left} to go…`);
      await new Promise((resolve) => setTimeout(resolve));
      sliceStart = performance.now();
    }
    notice.dismiss();
    const items = itemsOf(job);
    const needsReview = items.some(({ status }) => status === "asks" || status === "refused");
    if (needsReview) await review(job, game).closed;
    else say(summary(items));
    showInGame(job, game);
    job.free();
  } catch (error) {
    // The job is not freed, since one that has panicked can't be.
    showNotice(`The import has stopped: ${causeOf(error)}`, {
      kind: "problem",
      key: IMPORT_NOTICE,
    });
  }
}

function itemsOf(job: FileImport): Item[] {
  return JSON.parse(job.items()) as Item[];
}

function summary(items: Item[]): string {
  const [only] = items;
  if (only === undefined) return "There was no file of the game's among those.";
  if (items.length === 1) return `${only.name}: ${only.lines.join(" ")}`;
  const taken = items.filter(({ status }) => status === "taken").length;
  const known = items.length - taken;
  return `Imported ${taken} of ${items.length} files.${known > 0 ? " You have the rest already." : ""}`;
}

/** Goes to the map or the replay that has come, unless that would end a game. */
function showInGame(job: FileImport, game: WebGame): void {
  const destination = job.destination();
  if (destination === undefined) return;
  const go = (): void => {
    topDialog()?.close();
    destination.go(game);
  };
  if (!game.is_busy()) {
    go();
    return;
  }
  showNotice("What you imported is in the title's menus, for when you have finished.", {
    key: IMPORT_NOTICE,
    actions: [{ label: "Leave this game and see it", onPress: go }],
  });
}

/** Lists every file, with its question or its errors. Closing leaves out those that still ask. */
function review(job: FileImport, game: WebGame): Dialog {
  const dialog = openDialog("Import");
  const answer = (indexes: number[], choice: number | undefined): void => {
    for (const index of indexes) job.answer(index, choice, game);
    show();
  };
  const describe = ({ name, status, lines, choices }: Item, index: number): Child => {
    const shown = status === "refused" ? lines.slice(0, SHOWN_ERRORS) : lines;
    const more = lines.length - shown.length;
    const buttons = choices.map((label, choice) =>
      button(label, () => answer([index], choice), choices.length === 1 ? "primary" : "plain"),
    );
    return element(
      "li",
      { className: status },
      element("strong", {}, status === "refused" ? `${name} was not imported` : name),
      ...[...shown, ...(more > 0 ? [`And ${more} more.`] : [])].map((it) => element("p", {}, it)),
      status === "asks"
        ? row(
            ...buttons,
            button("Leave out", () => answer([index], undefined)),
          )
        : "",
    );
  };
  const show = (): void => {
    const items = itemsOf(job).map((item, index) => ({ item, index }));
    items.sort((a, b) => ORDER.indexOf(a.item.status) - ORDER.indexOf(b.item.status));
    const replacing = items.filter(({ item }) => item.choices[0] === "Replace");
    // Of two files for one place the first is the one to keep, so it goes in last.
    const replaceAll = (): void => answer(replacing.map(({ index }) => index).reverse(), 0);
    const isAsking = items.some(({ item }) => item.status === "asks");
    const done = button(
      isAsking ? "Leave the rest out" : "Done",
      () => dialog.close(),
      isAsking ? "plain" : "primary",
    );
    const list = element("ul", { className: "import-items" });
    list.append(...items.map(({ item, index }) => describe(item, index)));
    dialog.body.replaceChildren(
      list,
      row(replacing.length > 1 ? button("Replace all", replaceAll) : "", done),
    );
    // The button that was pressed has gone. Enter must not replace a file by accident.
    done.focus({ preventScroll: true });
  };
  show();
  return dialog;
}
