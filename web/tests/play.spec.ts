// The game as a player meets it in a page.

import { expect, test } from "./harness";

test("real key presses start the first mission", async ({ game }) => {
  expect(await game.open()).toMatchObject({ scene: "title", screen: "title" });
  await game.press("Enter");
  await game.waitFor(({ screen }) => screen === "campaign");
  await game.press("Enter");
  await game.waitFor(({ screen }) => screen === "briefing");
  await game.press("Escape");
  await game.waitFor(({ scene, screen }) => scene === "mission-1" && screen === "voyage");
});
