// The page on a real server on loopback, with the desktop program as another player.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Page } from "@playwright/test";
import { test as base, desktopProgram, expect, type Report, runDesktop } from "./harness";

interface NetReport {
  room: string | null;
  names: string[];
  team: string | null;
}

function net(report: Report): NetReport {
  return (report.net as NetReport | null) ?? { room: null, names: [], team: null };
}

/** The link that a reload would follow. */
function keptLink(page: Page): Promise<unknown> {
  return page.evaluate((): unknown => history.state);
}

class Server {
  private log = "";
  private readonly process: ChildProcessWithoutNullStreams;

  constructor() {
    const flags = "--bind 127.0.0.1:0 --websocket 127.0.0.1:0 --match-seconds 8 --threads 1";
    this.process = spawn(desktopProgram, ["serve", ...flags.split(" ")]);
    for (const output of [this.process.stdout, this.process.stderr]) {
      output.on("data", (bytes: Buffer) => (this.log += bytes.toString()));
    }
  }

  /** Waits for a line of the log, and returns the pattern's first group. */
  async logs(pattern: RegExp): Promise<string> {
    await expect.poll(() => this.log).toMatch(pattern);
    return pattern.exec(this.log)?.[1] ?? "";
  }

  stop(): void {
    this.process.kill();
  }
}

const test = base.extend<{ server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this.
  server: async ({}, use) => {
    const server = new Server();
    await use(server);
    server.stop();
  },
});

test.use({
  permissions: ["clipboard-read", "clipboard-write"],
  viewport: { width: 800, height: 560 },
});

test("a newcomer follows a link, and finishes a match with a desktop player", async ({
  game,
  page,
  server,
}) => {
  const udp = await server.logs(/listening on (\S+)\n/);
  const websockets = await server.logs(/taking WebSockets on (\S+)\n/);
  await game.open(`?room=den&server=${encodeURIComponent(websockets)}`);
  expect(page.url()).toBe(game.url);
  await page.keyboard.type("Ada");
  await game.press("Enter");
  await game.waitFor((report) => report.screen === "lobby");

  const link = `${game.url}#server=${websockets}&room=DEN`;
  await page.getByRole("button", { name: "Invite" }).click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await page.getByRole("button", { name: "Close" }).click();

  // The address bar never shows the room's code, yet a reload returns to it with the same name.
  await expect.poll(() => keptLink(page)).toBe(link);
  expect(page.url()).toBe(game.url);
  await page.reload();
  const lobby = await game.waitFor((report) => report.screen === "lobby");
  expect(net(lobby)).toMatchObject({ room: "DEN", names: ["Ada"] });

  // A hidden tab goes on hearing from the server.
  await game.setHidden(true);
  // The page gets ready last, so the match can't start without either.
  const words = `run --join ${udp} --room den --autopilot --set name=NEMO --set fish=0`;
  const [onDesktop, onPage] = await Promise.all([
    runDesktop(words.split(" ")),
    (async () => {
      await game.waitFor((report) => net(report).names.length === 2);
      await game.setHidden(false);
      await game.press("Enter");
      return game.waitFor((report) => ["results", "promotion"].includes(report.screen));
    })(),
  ]);

  expect(net(onDesktop).names.toSorted()).toEqual(["Ada", "NEMO"]);
  expect(onPage.hash).toBe(onDesktop.hash);
  const winner = await server.logs(/room 1: result: (\w+)/);
  for (const report of [onPage, onDesktop]) {
    const outcome = net(report).team === winner ? "won" : "lost";
    expect(report.outcome).toBe(["blue", "red"].includes(winner) ? outcome : "draw");
  }
});

test("a link that is damaged, or leads to no WebSocket, says so", async ({
  game,
  page,
  expectedErrors,
}) => {
  let sockets = 0;
  page.on("websocket", () => sockets++);
  const report = await game.open("#server=sea.example&room=%3Cb%3E");
  await expect(page.getByRole("alert")).toContainText("damaged: a room's code is 1 to 16");
  expect([report.screen, sockets]).toEqual(["title", 0]);
  await expect.poll(() => keptLink(page)).toBeNull();

  // A link that is opened later is taken out of the address bar too.
  await page.evaluate(() => (location.hash = "server=%3Cb%3E&room=den"));
  await expect(page.getByRole("alert")).toContainText("damaged: its server");
  expect(page.url()).toBe(game.url);

  // The page's own host takes no WebSockets. With `run`, a failure ends play and is shown as text.
  const { host } = new URL(game.url);
  expectedErrors.push(/WebSocket/);
  await page.goto(`${game.url}?run&server=${host}`);
  await expect(page.locator("#message-text")).toContainText(`No WebSocket opened at ws://${host}/`);
  expect(page.url()).toBe(`${game.url}?run`);
});
