// The mouse, captured by the browser's pointer lock.

import { expect, test } from "./harness";

test("a click captures the mouse, Tab frees it, and a lock that is lost pauses", async ({
  game,
}) => {
  const { page } = game;
  const isLocked = (): Promise<boolean> => page.evaluate(() => !!document.pointerLockElement);
  await game.open("?scene=reef&set=fish=0");
  await page.locator("#top").click();
  await expect.poll(isLocked).toBe(true);

  await game.waitTicks(2);
  await game.press("Tab");
  await expect.poll(isLocked).toBe(false);
  expect(await game.waitTicks(5)).toMatchObject({ screen: "voyage" });

  await page.locator("#top").click();
  await expect.poll(isLocked).toBe(true);
  await game.waitTicks(20);
  // As Esc does, which the browser keeps to itself.
  await page.evaluate(() => {
    document.exitPointerLock();
  });
  await game.waitFor(({ screen }) => screen === "pause");
});
