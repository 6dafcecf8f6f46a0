// The page on a phone, by touch alone.

import type { CDPSession, Page } from "@playwright/test";
import type { Point } from "../page/touch/fingers";
import { expect, type GamePage, test } from "./harness";

const UPRIGHT = { width: 390, height: 664 };
const ON_ITS_SIDE = { width: 844, height: 350 };

/** In the pixels of the touch screen. */
const PANEL = {
  campaign: [100, 60],
  throttleAtStop: [30, 103],
  throttleAhead: [22, 43],
  rudderToStarboard: [218, 210],
  maskSwitch: [63, 14],
} as const;
type Pixel = (typeof PANEL)[keyof typeof PANEL];

test.use({ viewport: UPRIGHT, hasTouch: true, isMobile: true });

/** Real touches, several at once, which Playwright's own `tap` can't make. */
class Hands {
  private readonly down = new Map<number, Point & { id: number }>();

  private constructor(
    private readonly game: GamePage,
    private readonly session: CDPSession,
  ) {}

  static async on(game: GamePage): Promise<Hands> {
    return new Hands(game, await game.page.context().newCDPSession(game.page));
  }

  /** Puts a finger down, or moves it if it is down. */
  async put(id: number, point: Point): Promise<void> {
    const type = this.down.has(id) ? "touchMove" : "touchStart";
    this.down.set(id, { id, ...point });
    const touchPoints = [...this.down.values()];
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.game.waitTicks(2);
  }

  async liftAll(type: "touchEnd" | "touchCancel" = "touchEnd"): Promise<void> {
    this.down.clear();
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: [] });
    await this.game.waitTicks(2);
  }

  async tap(point: Point): Promise<void> {
    await this.put(0, point);
    await this.liftAll();
  }
}

async function pointOn(page: Page, selector: string, right = 0.5, down = 0.5): Promise<Point> {
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not shown`);
  return { x: box.x + box.width * right, y: box.y + box.height * down };
}

function onButton(page: Page, name: string): Promise<Point> {
  return pointOn(page, `[data-button="${name}"]`);
}

function onPanel(page: Page, [x, y]: Pixel): Promise<Point> {
  return pointOn(page, "#bottom", x / 320, y / 240);
}

/** A lever's handle and a switch that is off are brass, and a switch that is on is green. */
async function expectPanel(page: Page, pixel: Pixel, colour: string): Promise<void> {
  const look = (): Promise<string> =>
    page.locator("#bottom").evaluate((canvas: HTMLCanvasElement, [x, y]) => {
      const scale = canvas.width / 320;
      const image = canvas.getContext("2d")?.getImageData(x * scale, y * scale, 1, 1);
      const [red = 0, green = 0] = image?.data ?? [];
      if (Math.max(red, green) < 120) return "dark";
      return red > green ? "brass" : "green";
    }, pixel);
  await expect.poll(look).toBe(colour);
}

async function turnOnItsSide(page: Page): Promise<void> {
  await page.setViewportSize(ON_ITS_SIDE);
  await expect.poll(async () => (await onButton(page, "A")).x).toBeGreaterThan(UPRIGHT.width);
}

test("touches start a mission, and a key puts the controls away until the next", async ({
  game,
  page,
}) => {
  await game.open("?set=fish=0");
  const hands = await Hands.on(game);
  await hands.tap(await onPanel(page, PANEL.campaign));
  await game.waitFor(({ screen }) => screen === "campaign");
  await turnOnItsSide(page);
  await hands.tap(await onButton(page, "A"));
  await game.waitFor(({ screen }) => screen === "briefing");
  await hands.tap(await onButton(page, "START"));
  await game.waitFor(({ scene, screen }) => scene === "mission-1" && screen === "voyage");

  await page.getByRole("button", { name: "Menu" }).tap();
  await game.waitFor(({ screen }) => screen === "pause");
  await page.getByRole("button", { name: "Help" }).tap();
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Circle Pad");
  await page.getByRole("button", { name: "Close" }).tap();
  // The game has the keyboard back when the dialog has gone, which is a frame after it shuts.
  await expect(page.locator("dialog")).toHaveCount(0);

  await game.press("ArrowDown");
  await expect(page.locator("#controls")).toBeHidden();
  await hands.tap(await pointOn(page, "#top"));
  await expect(page.locator("#controls")).toBeVisible();
});

test("three fingers steer, drag a lever and press a button, and none is left stuck", async ({
  game,
  page,
}) => {
  await game.open("?scene=reef&set=fish=0");
  await game.waitFor(({ screen }) => screen === "voyage");
  const hands = await Hands.on(game);
  const steer = async (): Promise<void> => {
    await hands.put(1, await pointOn(page, ".stick", 1, 0.5));
    await expectPanel(page, PANEL.rudderToStarboard, "brass");
  };
  await expectPanel(page, PANEL.maskSwitch, "brass");
  await expectPanel(page, PANEL.throttleAhead, "dark");
  await steer();
  await hands.put(2, await onPanel(page, PANEL.throttleAtStop));
  await hands.put(3, await onButton(page, "L"));
  await hands.put(2, await onPanel(page, PANEL.throttleAhead));
  await expectPanel(page, PANEL.throttleAhead, "brass");
  await expectPanel(page, PANEL.maskSwitch, "green");
  await expectPanel(page, PANEL.rudderToStarboard, "brass");

  await hands.liftAll("touchCancel");
  await expectPanel(page, PANEL.rudderToStarboard, "dark");
  await steer();
  await turnOnItsSide(page);
  await expectPanel(page, PANEL.rudderToStarboard, "dark");
  await hands.liftAll();
  await steer();
  await hands.liftAll();
  await expect(page.locator(".held")).toHaveCount(0);
});

test("morse that is tapped during one slow frame keeps its lengths", async ({ game, page }) => {
  await game.open("?scene=reef&set=fish=0");
  const point = await onButton(page, "Y");
  await page.locator("#controls").evaluate((controls, { x, y }) => {
    let timeStamp = performance.now();
    // Each mark and then its gap, in tenths of a second.
    [3, 1, 1, 1, 3, 0].forEach((length, index) => {
      const type = index % 2 === 0 ? "pointerdown" : "pointerup";
      const event = new PointerEvent(type, { clientX: x, clientY: y, pointerType: "touch" });
      controls.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));
      timeStamp += length * 100;
    });
    while (performance.now() < timeStamp);
  }, point);
  const { chat } = await game.waitFor((report) => String(report.chat) !== "");
  expect(chat).toEqual(["K"]);
});

test("the toolbar leaves the keyboard with the game", async ({ game, page }) => {
  await game.open("?set=fish=0");
  await game.press("ArrowUp", "ArrowDown");
  await page.getByRole("button", { name: "Mute" }).click();
  await game.press("Enter");
  await game.waitFor(({ screen }) => screen === "campaign");
  await expect(page.getByRole("button", { name: "Unmute" })).toBeVisible();

  await page.keyboard.press("Shift+Tab");
  await expect(page.locator("#toolbar :focus")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(page.locator("#toolbar :focus")).toHaveCount(0);
});

test("a finger whose lifting is never reported does not keep the touch screen", async ({
  game,
  page,
}) => {
  await page.addInitScript(() => {
    const swallow = (event: Event): void => event.stopImmediatePropagation();
    addEventListener("pointerup", swallow, { capture: true, once: true });
  });
  await game.open("?set=fish=0");
  const hands = await Hands.on(game);
  await hands.tap(await pointOn(page, "#bottom", 0.01, 0.01));
  await hands.put(1, await onPanel(page, PANEL.campaign));
  await hands.liftAll();
  await game.waitFor(({ screen }) => screen === "campaign");
});
