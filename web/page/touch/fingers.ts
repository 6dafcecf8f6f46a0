// What each finger on the touch controls holds: a button or the stick.

import { distanceTo, type Rect } from "../layout/boxes";
import { SINGLE_BUTTONS, type SingleButton, type TouchLayout } from "../layout/touch-layout";

/** The buttons of each diamond: up, right, down and left. */
export const DIAMONDS = {
  face: ["X", "A", "B", "Y"],
  cross: ["UP", "RIGHT", "DOWN", "LEFT"],
} as const;
type Diamond = keyof typeof DIAMONDS;
export type ButtonName = SingleButton | (typeof DIAMONDS)[Diamond][number];

/** Right and up, to ±1. */
export type Tilt = [number, number];

export interface Point {
  x: number;
  y: number;
}

/** The console's controls as the fingers hold them. */
export interface Held {
  buttons: Set<ButtonName>;
  pad: Tilt;
}

type Grip = { on: "button"; button: ButtonName; diamond?: Diamond } | { on: "stick"; tilt: Tilt };

const CONTROLS = [...SINGLE_BUTTONS, "stick", "face", "cross"] as const;
/** A thumb that lands this near to a control meant it, in CSS pixels. */
const REACH = 24;
/** The stick is at full tilt this far from its middle, as a share of its width. */
const STICK_TRAVEL = 0.42;
/** A sliding thumb changes button once it is this far over the line, as a share of the diamond. */
const SLIDE_MARGIN = 0.08;

/** Each finger keeps the control that it came down on. */
export class Fingers {
  private readonly grips = new Map<number, Grip>();

  constructor(private readonly layout: TouchLayout) {}

  press(finger: number, point: Point): void {
    const grip = this.gripAt(point);
    if (grip === undefined) return;
    const isTaken = grip.on === "stick" && [...this.grips.values()].some((g) => g.on === "stick");
    if (!isTaken) this.grips.set(finger, grip);
  }

  /** A thumb slides between the buttons of a diamond, and one that drifts off stays pressed. */
  move(finger: number, point: Point): void {
    const grip = this.grips.get(finger);
    if (grip?.on === "stick") {
      grip.tilt = this.stickTilt(point);
    } else if (grip?.diamond !== undefined) {
      grip.button = this.buttonOf(grip.diamond, point, grip.button);
    }
  }

  lift(finger: number): void {
    this.grips.delete(finger);
  }

  liftAll(): void {
    this.grips.clear();
  }

  held(): Held {
    const held: Held = { buttons: new Set(), pad: [0, 0] };
    for (const grip of this.grips.values()) {
      if (grip.on === "button") held.buttons.add(grip.button);
      else held.pad = grip.tilt;
    }
    return held;
  }

  private gripAt(point: Point): Grip | undefined {
    const distance = (name: keyof TouchLayout): number =>
      distanceTo(this.layout[name], point.x, point.y);
    const nearest = CONTROLS.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (distance(nearest) > REACH) return undefined;
    if (nearest === "stick") return { on: "stick", tilt: this.stickTilt(point) };
    if (nearest === "face" || nearest === "cross") {
      return { on: "button", button: this.buttonOf(nearest, point), diamond: nearest };
    }
    return { on: "button", button: nearest };
  }

  private stickTilt(point: Point): Tilt {
    const { stick } = this.layout;
    const middle = middleOf(stick);
    const right = point.x - middle.x;
    const up = middle.y - point.y;
    const reach = Math.max(stick.width * STICK_TRAVEL, Math.hypot(right, up));
    return [right / reach, up / reach];
  }

  /** The button in whose quarter of a diamond the point is, with a margin for the `current` one. */
  private buttonOf(diamond: Diamond, point: Point, current?: ButtonName): ButtonName {
    const rect = this.layout[diamond];
    const middle = middleOf(rect);
    const right = (point.x - middle.x) / rect.width;
    const down = (point.y - middle.y) / rect.height;
    const [north, east, south, west] = DIAMONDS[diamond];
    const lean = (button: ButtonName, way: number): { button: ButtonName; way: number } => ({
      button,
      way: way + (button === current ? SLIDE_MARGIN : 0),
    });
    const leans = [lean(north, -down), lean(east, right), lean(south, down), lean(west, -right)];
    return leans.reduce((a, b) => (b.way > a.way ? b : a)).button;
  }
}

function middleOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}
