// Where the touch controls and the toolbar lie, and what a finger holds. These need no browser.

import { expect, test } from "@playwright/test";
import { overlaps, type Rect } from "../page/layout/boxes";
import { toolbarPlace } from "../page/layout/toolbar-layout";
import { DIAMOND_BUTTONS, SMALLEST_BUTTON, touchLayout } from "../page/layout/touch-layout";
import { Fingers, type Point } from "../page/touch/fingers";

const MONO = 400 / 240;
const ROUNDING = 1e-6;

/** A viewport's safe area, beside a notch. */
function room(width: number, height: number): Rect {
  return { x: 47, y: 20, width, height };
}

function isInside(inner: Rect, outer: Rect): boolean {
  return (
    inner.x >= outer.x - ROUNDING &&
    inner.y >= outer.y - ROUNDING &&
    inner.x + inner.width <= outer.x + outer.width + ROUNDING &&
    inner.y + inner.height <= outer.y + outer.height + ROUNDING
  );
}

/** What is wrong with the layout of a viewport. */
function faults(width: number, height: number, aspect: number): string[] {
  const pieces = Object.entries(touchLayout(room(width, height), aspect));
  const isPhoneOrLarger = (width >= 320 && height >= 400) || (width >= 480 && height >= 260);
  const found = pieces.length === 11 ? [] : ["a piece is missing"];
  for (const [name, rect] of pieces) {
    const least = SMALLEST_BUTTON * (name === "face" || name === "cross" ? DIAMOND_BUTTONS : 1);
    const side = Math.min(rect.width, rect.height) + ROUNDING;
    if (isPhoneOrLarger && side < least) found.push(`${name} is too small`);
    if (!isInside(rect, room(width, height))) found.push(`${name} is outside`);
    for (const [other, otherRect] of pieces) {
      if (name < other && overlaps(rect, otherRect)) found.push(`${name} covers ${other}`);
    }
  }
  return found.map((fault) => `${width}x${height}: ${fault}`);
}

test("in a viewport of any size nothing overlaps, is outside or is too small for a thumb", () => {
  const sides = [0, 1, 150, 260, 319, 320, 360, 400, 454, 480, 568, 664, 768, 915, 1180, 2560];
  const found = sides.flatMap((width) =>
    sides.flatMap((height) => [MONO, 2 * MONO].flatMap((aspect) => faults(width, height, aspect))),
  );
  expect(found).toEqual([]);
});

test("an upright phone or tablet gives the top screen its whole width", () => {
  for (const [width, height] of [
    [320, 568],
    [375, 553],
    [390, 664],
    [412, 780],
    [820, 1106],
  ] as const) {
    const { top, bottom } = touchLayout(room(width, height), MONO);
    expect(top.width).toBe(width);
    expect(bottom.width).toBeGreaterThanOrEqual(256);
  }
});

test("on its side the top screen is the larger, and each thumb has its own end", () => {
  for (const [width, height] of [
    [568, 320],
    [667, 331],
    [750, 320],
    [915, 412],
    [1180, 746],
  ] as const) {
    const { top, bottom, stick, face } = touchLayout({ x: 0, y: 0, width, height }, MONO);
    expect(top.width).toBeGreaterThan(Math.max(width * 0.48, bottom.width));
    expect(bottom.width).toBeGreaterThanOrEqual(256);
    expect(stick.x + stick.width).toBeLessThan(width / 4);
    expect(face.x).toBeGreaterThan((width * 3) / 4);
  }
});

test("the toolbar keeps off the screens, and folds where it can't", () => {
  const viewport = { x: 0, y: 0, width: 1000, height: 600 };
  const shapeBeside = (width: number, height: number): string =>
    toolbarPlace(viewport, [{ x: 0, y: 0, width, height }], 6).shape;
  expect(shapeBeside(1000, 550)).toBe("row");
  expect(shapeBeside(950, 600)).toBe("column");
  expect(shapeBeside(980, 580)).toBe("folded");
});

test.describe("fingers", () => {
  const layout = touchLayout(room(390, 664), MONO);
  const on = (rect: Rect, right: number, down: number): Point => ({
    x: rect.x + rect.width * right,
    y: rect.y + rect.height * down,
  });

  test("a thumb slides from button to button, and does not flicker on the line between", () => {
    const fingers = new Fingers(layout);
    fingers.press(1, on(layout.face, 0.8, 0.5));
    const after = (right: number, down: number): string[] => {
      fingers.move(1, on(layout.face, right, down));
      return [...fingers.held().buttons];
    };
    expect(after(0.7, 0.72)).toEqual(["A"]);
    expect(after(0.5, 0.8)).toEqual(["B"]);
    expect(after(0.72, 0.7)).toEqual(["B"]);
    expect(after(-0.5, 0.5)).toEqual(["Y"]);
  });

  test("the stick tilts by degrees, stays with its first finger and springs back", () => {
    const fingers = new Fingers(layout);
    fingers.press(1, on(layout.stick, 0.71, 0.5));
    fingers.press(2, on(layout.stick, 0, 0.5));
    expect(fingers.held().pad).toEqual([expect.closeTo(0.5), expect.closeTo(0)]);
    fingers.move(1, on(layout.stick, 0.5, -3));
    expect(fingers.held().pad).toEqual([expect.closeTo(0), expect.closeTo(1)]);
    fingers.lift(1);
    expect(fingers.held().pad).toEqual([0, 0]);
  });

  test("a button is held until the last finger on it lifts", () => {
    const fingers = new Fingers(layout);
    fingers.press(1, on(layout.R, 0.3, 0.5));
    fingers.press(2, on(layout.R, 0.7, 0.5));
    fingers.lift(1);
    expect([...fingers.held().buttons]).toEqual(["R"]);
    fingers.lift(2);
    expect([...fingers.held().buttons]).toEqual([]);
  });
});
