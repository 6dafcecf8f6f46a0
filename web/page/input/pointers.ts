// Hands the mouse, its wheel and fingers to the game.

import type { Player } from "../player";

/** A wheel's notch in each `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

export function attachPointers(player: Player): void {
  attachMouse(player);
  attachFingers(player);
  const onStage = (event: Event): void => {
    if (isOnGame(player, event)) event.preventDefault();
  };
  addEventListener("contextmenu", onStage);
  addEventListener("auxclick", onStage);
}

/** Mouse events, since pointer events report only the first button to go down. */
function attachMouse(player: Player): void {
  const held = new Set<number>();
  const move = (event: MouseEvent): void => {
    player.send((game, atMs) => {
      if (document.pointerLockElement) game.mouse_motion(atMs, event.movementX, event.movementY);
      else game.mouse_at(atMs, ...pointOf(event));
    }, event);
  };
  addEventListener("mousemove", move);
  addEventListener("mousedown", (event) => {
    if (!isOnGame(player, event)) return;
    takeFocus(player, event);
    held.add(event.button);
    if (!document.pointerLockElement) move(event);
    player.send((game, atMs) => game.mouse_button(atMs, event.button, true), event);
  });
  const onUp = (event: MouseEvent): void => {
    if (!held.delete(event.button)) return;
    // Or the side buttons would leave the page.
    event.preventDefault();
    player.send((game, atMs) => game.mouse_button(atMs, event.button, false), event);
  };
  addEventListener("mouseup", onUp, true);
  const onWheel = (event: WheelEvent): void => {
    // With Control it zooms the page.
    if (!isOnGame(player, event) || event.ctrlKey) return;
    event.preventDefault();
    // With Shift, some systems turn the wheel sideways.
    const delta = event.shiftKey && event.deltaY === 0 ? event.deltaX : event.deltaY;
    const notches = -delta / (NOTCH[event.deltaMode] ?? 1);
    player.send((game, atMs) => game.wheel(atMs, notches), event);
  };
  addEventListener("wheel", onWheel, { passive: false });
}

function attachFingers(player: Player): void {
  const down = new Set<number>();
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !isOnGame(player, event)) return;
    takeFocus(player, event);
    player.send((game, atMs) => {
      // A primary finger is alone, so any other has lifted unreported, as behind the app switcher.
      if (event.isPrimary) {
        for (const id of down) game.finger_up(atMs, id, ...pointOf(event));
        down.clear();
      }
      down.add(event.pointerId);
      game.finger_down(atMs, event.pointerId, ...pointOf(event));
    }, event);
  });
  addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    player.send((game, atMs) => game.finger_moved(atMs, event.pointerId, ...pointOf(event)), event);
  });
  const lift = (event: PointerEvent): void => {
    if (!down.delete(event.pointerId)) return;
    player.send((game, atMs) => game.finger_up(atMs, event.pointerId, ...pointOf(event)), event);
  };
  addEventListener("pointerup", lift, true);
  addEventListener("pointercancel", lift, true);
}

/** Starts a press on the game, in place of all that the browser would do with it. */
function takeFocus(player: Player, event: Event): void {
  event.preventDefault();
  window.focus();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.id !== "typing") focused.blur();
  // The style sheet has the last word on where the screens are.
  player.send((game) => game.set_layout(player.screens.measure()));
}

function isOnGame({ screens: { stage }, ending }: Player, { target }: Event): boolean {
  const isScreen = target instanceof HTMLCanvasElement && stage.contains(target);
  return !ending && (target === stage || isScreen);
}

function pointOf({ clientX, clientY }: MouseEvent): [number, number] {
  return [clientX * devicePixelRatio, clientY * devicePixelRatio];
}
