// A link's `run`, against the desktop program's.

import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { PNG } from "pngjs";
import { expect, runDesktop, test } from "./harness";

const SCRIPT = ["10 pad 0.6 -0.3", "30.5 +A", "40 -A", "200 touch 160 120", "210 untouch"];

/** A canvas's picture at the console's own size. */
async function readCanvas(page: Page, id: string, width: number): Promise<PNG> {
  const address = await page.locator(id).evaluate((it: HTMLCanvasElement) => it.toDataURL());
  const shown = PNG.sync.read(Buffer.from(address.slice(address.indexOf(",")), "base64"));
  const repeats = shown.width / width;
  const picture = new PNG({ width, height: shown.height / repeats });
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < width; x++)
      PNG.bitblt(shown, picture, x * repeats, y * repeats, 1, 1, x, y);
  }
  return picture;
}

/** How many bytes of a file's picture differ from the part of `shown` that starts at `x`. */
function differences(file: string, shown: PNG, x: number): number {
  const { width, height, data } = PNG.sync.read(readFileSync(file));
  const part = new PNG({ width, height });
  PNG.bitblt(shown, part, x, 0, width, height, 0, 0);
  return data.filter((byte, index) => byte !== part.data[index]).length;
}

test("a scripted run gives the desktop's report and pixels", async ({ game }, info) => {
  const options = [
    "scene=battle-reef",
    "seed=7",
    "ticks=600",
    "autopilot",
    "set=view=side-by-side",
  ];
  const script = info.outputPath("script.txt");
  writeFileSync(script, SCRIPT.join("\n"));
  const flags = options.map((option) => `--${option}`);
  const [desktop, report] = await Promise.all([
    runDesktop(["run", ...flags, "--input", script, "--out", info.outputDir]),
    game.open(`?run&${options.join("&")}#script=${SCRIPT.join(";")}`),
  ]);
  expect(report.tick).toBe(600);
  expect(report).toEqual(desktop);
  expect(JSON.parse(await game.page.locator("#report").innerText())).toEqual(desktop);

  const top = await readCanvas(game.page, "#top", 800);
  const bottom = await readCanvas(game.page, "#bottom", 320);
  expect({
    left: differences(info.outputPath("left.png"), top, 0),
    right: differences(info.outputPath("right.png"), top, 400),
    bottom: differences(info.outputPath("bottom.png"), bottom, 0),
  }).toEqual({ left: 0, right: 0, bottom: 0 });
});

test("a link that plays a scene never opens the player's files", async ({ game }) => {
  const { page } = game;
  const stores = (): Promise<number> =>
    page.evaluate(async () => (await indexedDB.databases()).length + localStorage.length);
  for (const query of ["?run&scene=mission-1&ticks=5", "?scene=mission-1&autopilot&ticks=5"]) {
    await page.goto(game.url + query);
    await expect(page.locator("#report")).toContainText('"tick":5,');
    expect(await stores()).toBe(0);
  }
  await page.goto(game.url);
  await expect.poll(stores).toBeGreaterThan(0);
});
