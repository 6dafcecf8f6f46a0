// Play with no connection, and updates.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { DIST } from "../scripts/folders";
import { expect, test } from "./harness";

/** Has the browser look for a new service worker, and returns how that ends. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    if (!worker) return "none";
    while (worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
  });
}

test("the page plays offline, and only a whole update replaces it", async ({ game, host }) => {
  const { page } = game;
  const script = readdirSync(DIST).find((name) => name.startsWith("main-")) ?? "";
  const scriptInUse = page.locator("script[src]");
  const respond = host.respond;
  const goOffline = (): void => {
    host.respond = (response) => response.destroy();
  };
  /** Serves another build, whose script has a new name. */
  const publish = (isWhole: boolean): void => {
    host.respond = (response, name, bytes) => {
      const text = String(bytes).replaceAll(script, "main-new.js");
      if (name === "index.html") response.end(text);
      else if (name === "service-worker.js")
        response.end(text.replace('version:"', 'version:"new'));
      else if (name === "main-new.js" && isWhole) response.end(readFileSync(join(DIST, script)));
      else respond(response, name, bytes);
    };
  };

  // A link that is refused plays nothing, so the browser has time for its updates.
  const idle = `${game.url}?scene=none`;
  await page.goto(idle);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  publish(false);
  expect(await update(page)).toBe("redundant");
  goOffline();
  expect(await game.open("?from=a-friend")).toMatchObject({ screen: "title" });
  await expect(scriptInUse).toHaveAttribute("src", script);

  await page.goto(idle);
  publish(true);
  await update(page);
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual([expect.stringContaining(" new")]);
  goOffline();
  expect(await game.open()).toMatchObject({ screen: "title" });
  await expect(scriptInUse).toHaveAttribute("src", "main-new.js");
});

test("a cache that another app on the site has deleted is filled again", async ({ game, host }) => {
  const { page } = game;
  const idle = `${game.url}?scene=none`;
  await page.goto(idle);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await page.evaluate(async () => {
    for (const name of await caches.keys()) await caches.delete(name);
  });
  await page.reload();
  await expect
    .poll(() => page.evaluate(async () => !!(await caches.match("index.html"))))
    .toBe(true);
  host.respond = (response) => response.destroy();
  await expect(game.open("?scene=none")).rejects.toThrow("there is no scene");
});
