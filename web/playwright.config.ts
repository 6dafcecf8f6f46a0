import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The browser that CHROMIUM names, or else the first on the PATH. */
function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(isProgram);
  const path = process.env.CHROMIUM ?? found;
  if (path === undefined) throw new Error("There is no chromium on the PATH: set CHROMIUM.");
  return path;
}

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  forbidOnly: true,
  // A running game takes a whole core.
  workers: 1,
  // Tests wait for a state and never for a time, so these only end one that has failed.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 640, height: 560 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
        "--no-proxy-server",
        // One name leads to loopback, for the tests of plain http, and no other leads anywhere.
        "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
