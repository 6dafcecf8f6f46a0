// Plays a link's `run` from dist/web/ in headless Chromium, for `make bench-desktop`. The argument
// is the link's query. It prints the time of the play and the run's report, as JSON.

import { chromium } from "@playwright/test";
import config from "../playwright.config";
import { StaticHost } from "./static-host";

const host = new StaticHost();
const url = await host.listen(0);
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${url}?${process.argv[2] ?? ""}`);
  // Polling takes turns from the page's thread, but none that the run counts as its own.
  const hasEnded = (): boolean => !!window.halocline || !document.getElementById("message")?.hidden;
  await page.waitForFunction(hasEnded, null, { polling: 1000, timeout: 0 });
  const result = await page.evaluate(
    () => window.halocline && { ms: window.halocline.playingMs, report: window.halocline.report() },
  );
  if (!result) throw new Error(await page.locator("#message-text").innerText());
  console.log(JSON.stringify({ ...result, browser: browser.version() }));
} finally {
  await browser.close();
  host.close();
}
