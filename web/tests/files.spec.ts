// The player's files in a browser. The rules of merging and importing are tested in Rust.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { WEB } from "../scripts/folders";
import { expect, GamePage, plainHttp, type Report, runDesktop, test } from "./harness";

const SAMPLES = join(WEB, "../tests/samples");
const ANSWER_KEYS = ["ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown"];

/** The questions of the first lesson. */
const CARDS = 5;

interface Lesson {
  asked: string;
  choices: string[];
  right: number;
}

interface Progress {
  salvage: number;
  experience: number;
}

function progressOf(report: Report): Progress {
  return report.progress as Progress;
}

async function lessonOf(game: GamePage): Promise<Lesson> {
  return (await game.waitFor(() => true)).lesson as Lesson;
}

/** A game that is hidden does not draw, and leaves the machine to the tab under test. */
async function openHidden(game: GamePage): Promise<Report> {
  const report = await game.open();
  await game.setHidden(true);
  return report;
}

/** Drops files and folders from the disk, as a file manager does. */
async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  }
}

function buttonIn(place: Page | Locator, name: string | RegExp): Locator {
  return place.getByRole("button", { name, exact: true });
}

async function openFiles(page: Page): Promise<Locator> {
  if (await buttonIn(page, "Menu").isVisible()) await buttonIn(page, "Menu").click();
  await buttonIn(page, /^Files/).click();
  return page.getByRole("dialog", { name: "Files" });
}

/** Presses a button, and returns the path of what it downloads. */
async function download(page: Page, name: string): Promise<string> {
  const started = page.waitForEvent("download");
  await buttonIn(page, name).click();
  return (await started).path();
}

async function settingsOf(page: Page): Promise<string> {
  await openFiles(page);
  return readFileSync(await download(page, "Download settings.toml"), "utf8");
}

/** From the title, changes the setting that is this many rows down. */
async function changeSetting(game: GamePage, row: number): Promise<void> {
  await game.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await game.waitFor(({ screen }) => screen === "settings");
  await game.press(...Array<string>(row).fill("ArrowDown"), "ArrowRight");
}

test("progress that is earned by key presses is there after a reload, and on a desktop", async ({
  game,
  page,
}, { outputDir }) => {
  expect(progressOf(await game.open())).toMatchObject({ salvage: 0, experience: 0 });
  await game.press("ArrowDown", "ArrowDown", "ArrowRight", "Enter");
  await game.waitFor(({ screen }) => screen === "lessons");
  await game.press("e", "Enter");
  // A listening lesson waits for ever for each answer. Enter moves on from a letter that is being
  // shown, as four are at first, and otherwise only plays the question again.
  await game.waitFor(({ screen }) => screen === "lesson");
  await game.press("Enter", "Enter", "Enter");
  for (let card = 0; card < CARDS; card++) {
    await game.press("Enter");
    const { asked, choices } = await lessonOf(game);
    // An answer that comes before the tone is ignored.
    while ((await lessonOf(game)).right === card) {
      await game.press(ANSWER_KEYS[choices.indexOf(asked)] ?? "");
    }
  }
  const report = await game.waitFor((it) => progressOf(it).salvage > 0);
  const earned = progressOf(report);
  expect(earned.experience).toBeGreaterThan(0);

  await page.reload();
  expect(await game.waitFor(() => true)).toMatchObject({ progress: earned, notices: [] });
  await game.setHidden(true);
  await buttonIn(await openFiles(page), "Export…").click();
  execFileSync("python3", [
    "-m",
    "zipfile",
    "-e",
    await download(page, "Download the zip"),
    outputDir,
  ]);
  const desktop = await runDesktop(["run", "--data", outputDir, "--ticks", "1"]);
  expect(desktop).toMatchObject({ progress: earned, notices: [] });
});

test("a setting outlives a tab that is closed before the database has it", async ({
  game,
  page,
  context,
}) => {
  await game.open();
  // A transaction that never ends keeps the game's own waiting until the tab is gone.
  await page.evaluate(async () => {
    const request = indexedDB.open("halocline");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const files = request.result.transaction("files", "readwrite").objectStore("files");
    const spin = (): void => {
      files.count().onsuccess = spin;
    };
    spin();
  });
  await changeSetting(game, 0);
  await page.close();
  const next = new GamePage(await context.newPage(), game.url);
  await openHidden(next);
  expect(await settingsOf(next.page)).toContain("difficulty = 3");
  await expect.poll(() => next.page.evaluate(() => localStorage.length)).toBe(0);
});

test("two tabs keep each other's changes, even on plain http", async ({ game, page, context }) => {
  const url = plainHttp(game.url);
  const first = new GamePage(page, url);
  const second = new GamePage(await context.newPage(), url);
  await openHidden(first);
  expect(await page.evaluate(() => "locks" in navigator)).toBe(false);
  await second.open();
  await drop(second.page, join(SAMPLES, "save-v4.bin"));
  const { progress } = await second.waitFor((report) => progressOf(report).salvage > 0);
  await changeSetting(second, 0);
  await second.setHidden(true);

  await first.setHidden(false);
  await first.waitTicks(2);
  await changeSetting(first, 1);
  await second.page.close();
  await page.reload();
  expect(await first.waitFor(() => true)).toMatchObject({ progress });
  await first.setHidden(true);
  expect(await settingsOf(page)).toMatch(/^(?=[^]*difficulty = 3)(.+ = .+\n){3}$/);
});

test("full storage is shown, holds the player back from leaving, and is tried again", async ({
  game,
  page,
}) => {
  await openHidden(game);
  const session = await page.context().newCDPSession(page);
  const origin = new URL(game.url).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await drop(page, join(SAMPLES, "battle-v1.replay"), join(SAMPLES, "battle-v2.replay"));
  await expect(page.getByRole("alert")).toContainText("storage is full");

  const files = await openFiles(page);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await game.waitFor(() => true);
  await game.setHidden(true);
  await openFiles(page);
  await expect(files.getByRole("listitem")).toHaveCount(2);
});

test("where storage is forbidden the game says so, plays, and exports", async ({ game, page }) => {
  // As Chromium does for a site whose data is blocked.
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
    IDBFactory.prototype.open = refuse;
  });
  await game.open();
  await expect(page.getByRole("alert")).toContainText("does not let this page keep files");
  await expect(page.getByRole("alert")).toContainText("started without any files");
  await drop(page, join(SAMPLES, "save-v4.bin"));
  await game.waitFor((report) => progressOf(report).salvage > 0);
  await game.setHidden(true);
  await buttonIn(page.getByRole("alert"), "Export").click();
  expect(readFileSync(await download(page, "Download the zip"), "latin1")).toContain("save-1a.bin");
});

test("what is dropped or picked is taken in, asked about, or refused with its cause", async ({
  game,
  page,
}, { outputDir }) => {
  await game.open();
  await drop(page, join(SAMPLES, "battle-v2.replay"));
  await game.waitFor(({ screen }) => screen === "replay");

  const folder = join(outputDir, "My maps");
  mkdirSync(join(folder, "Maps"), { recursive: true });
  writeFileSync(
    join(folder, "Maps/Pond.TOML"),
    "\ufeffname = Pond\r\nbases = [[80, 180], [280, 180]]\r\n",
  );
  writeFileSync(join(folder, ".DS_Store"), "\0");
  await drop(page, folder);
  await game.waitFor(({ screen }) => screen === "battle");
  await game.setHidden(true);

  const files = await openFiles(page);
  const chooser = page.waitForEvent("filechooser");
  await buttonIn(files, "Import…").click();
  const picked = (
    name: string,
    text: string,
  ): { name: string; mimeType: string; buffer: Buffer } => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await (
    await chooser
  ).setFiles([
    picked("sunset.hex", "100820\nf09040\n"),
    picked("<b>settings.toml", "music = loud"),
  ]);
  const review = page.getByRole("dialog", { name: "Import" });
  await expect(review).toContainText("<b>settings.toml:1: `music` must be a whole number");
  await buttonIn(review, "Night").click();
  await buttonIn(review, "Done").click();
  await buttonIn(files, "Delete replays/battle-v2.replay").click();
  await buttonIn(page.getByRole("dialog", { name: "Delete" }), "Delete").click();
  await expect(files.locator("strong")).toHaveText(["maps/Pond.toml", "palettes/night.hex"]);
});

/** The paths that the database holds. */
function storedPaths(page: Page): Promise<IDBValidKey[]> {
  return page.evaluate(async () => {
    const opening = indexedDB.open("halocline");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const keys = opening.result.transaction("files").objectStore("files").getAllKeys();
    await new Promise((resolve) => (keys.onsuccess = resolve));
    opening.result.close();
    return keys.result;
  });
}

test("deleting makes room in full storage, and files that are cleared can still be exported", async ({
  game,
  page,
}) => {
  await openHidden(game);
  await drop(page, join(SAMPLES, "battle-v1.replay"), join(SAMPLES, "battle-v2.replay"));
  await expect.poll(() => storedPaths(page)).toHaveLength(2);
  // Chromium does not look at its quota again so soon after a write, so this stands in for it.
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full.", "QuotaExceededError");
    };
  });
  const files = await openFiles(page);
  await buttonIn(files, "Delete replays/battle-v1.replay").click();
  await buttonIn(page.getByRole("dialog", { name: "Delete" }), "Delete").click();
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(await storedPaths(page)).toEqual(["replays/battle-v2.replay"]);

  await page.evaluate(() => {
    indexedDB.deleteDatabase("halocline").onsuccess = () => dispatchEvent(new Event("focus"));
  });
  await expect(page.getByRole("alert")).toContainText("has cleared this site's files");
  await buttonIn(page.getByRole("alert"), "Export").click();
  const zip = readFileSync(await download(page, "Download the zip"), "latin1");
  expect(zip).toContain("replays/battle-v2.replay");
});

test("Replace all keeps the file that was in use, and a game that has failed gives it up", async ({
  game,
  page,
  expectedErrors,
}, { outputDir }) => {
  await openHidden(game);
  const write = (folder: string, music: number): string => {
    const path = join(outputDir, folder, "settings.toml");
    mkdirSync(join(outputDir, folder), { recursive: true });
    writeFileSync(path, `music = ${music}\n`);
    return path;
  };
  const files = await openFiles(page);
  const chooser = page.waitForEvent("filechooser");
  await buttonIn(files, "Import…").click();
  // Safari needs the chooser's input to be in the document.
  await expect(page.locator("input[type=file]")).toHaveCount(1);
  await (await chooser).setFiles(write("mine", 1));
  await expect(files.locator("strong")).toHaveText(["settings.toml"]);
  write("card", 2);
  write("card/old", 3);
  await drop(page, join(outputDir, "card"));
  await buttonIn(page, "Replace all").click();
  await buttonIn(page, "Done").click();

  await page.evaluate(() => {
    File.prototype.arrayBuffer = () => {
      throw new RangeError("out of memory");
    };
  });
  await drop(page, write("mine", 4));
  await expect(page.getByRole("alert")).toContainText("The import has stopped: out of memory");
  await buttonIn(files, "Close").click();

  expectedErrors.push(/no canvas/);
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.putImageData = () => {
      throw new Error("no canvas");
    };
  });
  await game.setHidden(false);
  await buttonIn(page.locator("#message"), "Files").click();
  expect(readFileSync(await download(page, "Download settings.toml"), "utf8")).toBe("music = 2\n");
});

test("a link that keeps no files says so to a drop", async ({ game, page }) => {
  await game.open("?set=fish=0");
  await drop(page, join(SAMPLES, "battle-v2.replay"));
  await expect(page.getByRole("alert")).toContainText("This link keeps no files");
});
