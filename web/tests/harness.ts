// The fixtures of every test: a host for dist/web/, and the game in a page. A test fails if a page
// logs an error, or asks any other host for anything.

import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { WEB } from "../scripts/folders";
import { StaticHost } from "../scripts/static-host";

export { expect };

export const desktopProgram = resolve(
  WEB,
  "..",
  process.env.HALOCLINE_PROGRAM ?? "target/debug/halocline",
);

/** The keys that tests read most. docs/making/command-line.md has them all. */
export interface Report {
  tick: number;
  scene: string;
  screen: string;
  hash: string;
  outcome: string;
  notices: string[];
  [key: string]: unknown;
}

/** Runs the desktop program to its end, and returns the report that it prints. */
export async function runDesktop(words: string[]): Promise<Report> {
  const env = { ...process.env, HALOCLINE_LOOPBACK: "1" };
  const { stdout } = await promisify(execFile)(desktopProgram, words, { env });
  return JSON.parse(stdout) as Report;
}

/** The game in one tab. */
export class GamePage {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  /** Opens the page, with a query such as `?scene=reef`, and waits until its scene has loaded. */
  async open(query = ""): Promise<Report> {
    await this.page.goto(this.url + query);
    return this.waitFor(() => true);
  }

  /** Null while the game is loading. */
  async report(): Promise<Report | null> {
    return (await this.page.evaluate(() => window.halocline?.report() ?? null)) as Report | null;
  }

  /** Waits for a report that passes `isWanted`, and returns it. */
  async waitFor(isWanted: (report: Report) => boolean): Promise<Report> {
    let wanted: Report | undefined;
    const look = async (): Promise<string> => {
      const report = await this.report();
      if (report && isWanted(report)) wanted = report;
      if (wanted || (await this.page.locator("#message").isVisible())) return "settled";
      return report ? `${report.scene}, ${report.screen}, tick ${report.tick}` : "loading";
    };
    await expect.poll(look, { intervals: [50], message: String(isWanted) }).toBe("settled");
    if (!wanted) throw new Error(await this.page.locator("#message-text").innerText());
    return wanted;
  }

  /** Waits until the game has played this many ticks from after the present. */
  async waitTicks(count: number): Promise<Report> {
    // On a busy machine the next frames make up for time that has passed already.
    await this.page.evaluate(async () => {
      const now = performance.now();
      let frameMs = 0;
      while (frameMs < now) frameMs = await new Promise(requestAnimationFrame);
    });
    const { tick } = await this.waitFor(() => true);
    return this.waitFor((report) => report.tick >= tick + count);
  }

  /** Presses each key in turn, so briefly that it can't repeat however slow the frames are. */
  async press(...keys: string[]): Promise<void> {
    const { keyboard } = this.page;
    for (const key of keys) {
      await Promise.all([keyboard.down(key), keyboard.up(key)]);
      await this.waitTicks(4);
    }
  }

  /** Playwright keeps every tab visible, so this tells the page what a browser would. */
  async setHidden(isHidden: boolean): Promise<void> {
    await this.page.evaluate((hidden) => {
      const visibilityState = hidden ? "hidden" : "visible";
      for (const [name, value] of Object.entries({ hidden, visibilityState })) {
        Object.defineProperty(document, name, { value, configurable: true });
      }
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, isHidden);
  }
}

/** Gathers what no page may do. */
function watch(context: BrowserContext, url: string): string[] {
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  const homes = [url, plainHttp(url), "blob:", "data:"];
  context.on("request", (request) => {
    if (!homes.some((home) => request.url().startsWith(home))) faults.push(request.url());
  });
  return faults;
}

/** With `SLOWDOWN=8` the page runs as on a machine that much slower, which no test may mind. */
async function slowDown(page: Page): Promise<void> {
  if (process.env.SLOWDOWN === undefined) return;
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: Number(process.env.SLOWDOWN) });
}

/** The same page by a name that the browser does not trust as it does a loopback address. */
export function plainHttp(url: string): string {
  return url.replace("127.0.0.1", "plain.test");
}

interface Fixtures {
  host: StaticHost;
  /** Add a pattern here for each error that the test means to cause. */
  expectedErrors: RegExp[];
  game: GamePage;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this.
  host: async ({}, use) => {
    const host = new StaticHost();
    await use(host);
    host.close();
  },
  // eslint-disable-next-line no-empty-pattern
  expectedErrors: ({}, use) => use([]),
  game: async ({ context, page, host, expectedErrors }, use) => {
    const url = await host.listen(0);
    const faults = watch(context, url);
    await slowDown(page);
    await use(new GamePage(page, url));
    expect(faults.filter((fault) => !expectedErrors.some((it) => it.test(fault)))).toEqual([]);
  },
});
