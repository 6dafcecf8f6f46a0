// Captures the mouse while the game wants it.

import { isDialogOpen } from "../elements";
import type { Player } from "../player";

export function attachPointerLock(player: Player): void {
  const { stage } = player.screens;
  if (!("requestPointerLock" in stage)) return;
  let hasMouse = matchMedia("(pointer: fine)").matches;

  const update = (): void => {
    const isWanted = player.status.capturesMouse && hasMouse && !isDialogOpen();
    if (isWanted === (document.pointerLockElement === stage)) return;
    if (!isWanted) document.exitPointerLock();
    // A browser refuses except soon after a press, so each later press tries again. Older ones
    // return no promise.
    else Promise.resolve(stage.requestPointerLock()).catch(() => undefined);
  };
  player.onStatus(update);
  addEventListener("pointerdown", (event) => (hasMouse = event.pointerType === "mouse"), true);
  stage.addEventListener("mousedown", update);
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented && !event.repeat) update();
  });

  document.addEventListener("pointerlockchange", (event) => {
    const isCaptured = document.pointerLockElement === stage;
    player.send((game, atMs) => game.mouse_captured(atMs, isCaptured), event);
    // The game may have stopped wanting it meanwhile.
    if (isCaptured) update();
  });
}
