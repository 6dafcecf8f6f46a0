// Tells whether the player is playing by touch, or with a keyboard or a gamepad.

import { connectedGamepads } from "../input/gamepads";
import type { Player } from "../player";

/** A stick that rests off centre stays under this. */
const DELIBERATE_TILT = 0.6;

/** Calls `listener` now, and whenever the answer changes. */
export function watchTouchUse(player: Player, listener: (usesTouch: boolean) => void): void {
  let usesTouch = matchMedia("(pointer: coarse)").matches;
  const set = (value: boolean): void => {
    if (value === usesTouch) return;
    usesTouch = value;
    listener(value);
  };
  listener(usesTouch);

  // As the last finger lifts, so that the screens do not move from under it.
  player.screens.stage.addEventListener("touchend", ({ touches, target }) => {
    // Whoever has a gamepad still touches the bottom screen, and wants no second set of buttons.
    const isStylus = target instanceof Element && target.id === "bottom";
    if (touches.length === 0 && !(isStylus && connectedGamepads().length > 0)) set(true);
  });
  // The game has taken a key whose default is prevented, unlike one for the volume or a dialog.
  addEventListener("keydown", ({ defaultPrevented }) => {
    if (defaultPrevented) set(false);
  });
  player.onFrame(() => {
    if (usesTouch && connectedGamepads().some(isInUse)) set(false);
  });
}

function isInUse({ buttons, axes }: Gamepad): boolean {
  const isTilted = axes.slice(0, 2).some((axis) => Math.abs(axis) > DELIBERATE_TILT);
  return isTilted || buttons.some(({ pressed }) => pressed);
}
