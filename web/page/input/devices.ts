// Connects the keyboard, the mouse, fingers and gamepads to the game.

import type { Player } from "../player";
import { attachGamepads } from "./gamepads";
import { attachKeyboard } from "./keyboard";
import { attachPointerLock } from "./pointer-lock";
import { attachPointers } from "./pointers";

export function attachDevices(player: Player): void {
  attachFocus(player);
  attachKeyboard(player);
  attachPointers(player);
  attachPointerLock(player);
  attachGamepads(player);
}

function attachFocus(player: Player): void {
  let hasFocus: boolean | undefined;
  const report = (isFocused: boolean): void => {
    if (isFocused === hasFocus) return;
    hasFocus = isFocused;
    player.send((game, atMs) => game.focus(atMs, isFocused));
  };
  report(document.hasFocus());
  addEventListener("blur", () => report(false));
  addEventListener("focus", () => report(true));
  // A phone does not always say that the focus has come back.
  addEventListener("pointerdown", () => report(true), true);
  addEventListener("keydown", () => report(true), true);
}
