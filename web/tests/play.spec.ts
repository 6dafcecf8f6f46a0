// The game as a player meets it in a page.

import { expect, test } from "./harness";

/** On the title page, in the pixels of the touch screen. */
const QUIT_BUTTON = [280, 184] as const;

test("real key presses start the first mission", async ({ game }) => {
  expect(await game.open()).toMatchObject({ scene: "title", screen: "title" });
  await game.press("Enter");
  await game.waitFor(({ screen }) => screen === "campaign");
  await game.press("Enter");
  await game.waitFor(({ screen }) => screen === "briefing");
  await game.press("Escape");
  await game.waitFor(({ scene, screen }) => scene === "mission-1" && screen === "voyage");
});

test("a click lands on the touch screen at any size, and Quit offers to play again", async ({
  game,
}) => {
  const { page } = game;
  await page.setViewportSize({ width: 500, height: 640 });
  await game.open("?set=fish=0");
  await game.press("F2", "F2");
  await expect(page.locator("html")).toHaveAttribute("data-view", "side-by-side");
  expect(await game.report()).toMatchObject({ frame: { eyes: 2 } });

  const screen = await page.locator("#bottom").boundingBox();
  if (!screen) throw new Error("the touch screen is not shown");
  const [x, y] = QUIT_BUTTON;
  await page.mouse.click(screen.x + (screen.width * x) / 320, screen.y + (screen.height * y) / 240);
  await page.getByRole("button", { name: "Play again" }).click();
  await expect(page.locator("#message")).toBeHidden();
});

test("a hidden tab plays no tick, and comes back paused", async ({ game }) => {
  await game.open("?scene=reef&set=fish=0");
  await game.waitFor(({ screen }) => screen === "voyage");
  await game.setHidden(true);
  const before = await game.report();
  await game.page.evaluate(async () => {
    for (let count = 0; count < 20; count++) await new Promise(requestAnimationFrame);
  });
  expect((await game.report())?.tick).toBe(before?.tick);
  await game.setHidden(false);
  expect(await game.waitTicks(5)).toMatchObject({ screen: "pause", hash: before?.hash });
});

test("morse that is keyed during one slow frame keeps its lengths", async ({ game }) => {
  await game.open("?scene=reef&set=fish=0");
  await game.page.evaluate(() => {
    const unitMs = 100;
    let timeStamp = performance.now();
    const key = (type: string, units: number): void => {
      const event = new KeyboardEvent(type, { code: "KeyY", key: "y" });
      dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));
      timeStamp += units * unitMs;
    };
    for (const [mark, gap] of [
      [1, 1],
      [3, 3],
      [3, 1],
      [1, 1],
      [1, 1],
      [1, 0],
    ] as const) {
      key("keydown", mark);
      key("keyup", gap);
    }
    while (performance.now() < timeStamp);
  });
  const { chat } = await game.waitFor((report) => String(report.chat) !== "");
  expect(chat).toEqual(["AB"]);
});

test("the browser keeps its shortcuts, and the game takes its own keys", async ({ game }) => {
  await game.page.goto(game.url);
  await expect(game.page.locator("#loading")).toBeHidden();
  const isTaken = (init: Record<string, string | boolean>): Promise<boolean> =>
    game.page.evaluate((it) => {
      return !dispatchEvent(new KeyboardEvent("keydown", { ...it, cancelable: true }));
    }, init);
  expect(await isTaken({ code: "Tab", key: "Tab" })).toBe(true);
  expect(await isTaken({ code: "Space", key: " " })).toBe(true);
  expect(await isTaken({ code: "KeyL", key: "l", ctrlKey: true })).toBe(false);
  expect(await isTaken({ code: "KeyR", key: "r", metaKey: true })).toBe(false);
  expect(await isTaken({ code: "F5", key: "F5" })).toBe(false);
});

test("a gamepad starts a dive, which pauses when it is unplugged", async ({ game }) => {
  const [SOUTH, EAST] = [0, 1];
  /**
   * Holds a button, or tilts the left stick, for one poll. The stamps make that 50 ms of play however
   * slow the frames are, since a stick that stayed tilted would repeat.
   */
  const flick = async (held: number | undefined, stickDown = 0): Promise<void> => {
    await game.page.evaluate(
      ([button, tilt]) => {
        let since: number | undefined;
        navigator.getGamepads = () => {
          const isActive = since === undefined;
          since ??= performance.now();
          const timestamp = isActive ? since : since + 50;
          while (performance.now() < timestamp);
          const buttons = Array.from({ length: 17 }, (_, index) => {
            const pressed = isActive && index === button;
            return { pressed, touched: pressed, value: Number(pressed) };
          });
          const id = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)";
          const axes = [0, isActive ? tilt : 0, 0, 0];
          const gamepad = { id, index: 1, connected: true, mapping: "standard" };
          return [null, { ...gamepad, buttons, axes, timestamp } as unknown as Gamepad, null, null];
        };
      },
      [held, stickDown] as const,
    );
    await game.waitTicks(40);
  };
  await game.open("?set=fish=0");
  await flick(undefined, 1);
  await flick(SOUTH);
  await game.waitFor(({ screen }) => screen === "battle");
  await flick(EAST);
  await game.waitFor(({ screen }) => screen === "title");
  await flick(undefined, 1);
  await flick(SOUTH);
  await game.waitFor(({ scene, screen }) => scene === "reef" && screen === "voyage");
  await game.page.evaluate(() => (navigator.getGamepads = () => [null, null, null, null]));
  await game.waitFor(({ screen }) => screen === "pause");
});
