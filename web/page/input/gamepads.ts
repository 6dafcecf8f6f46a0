// Polls the gamepads before each frame, and hands their changes to the game.

import { isDialogOpen } from "../elements";
import type { Player } from "../player";

/** Chromium writes "(… Vendor: 054c Product: 09cc)", and Firefox "054c-09cc-…" or "54c-9cc-…". */
const VENDOR = /Vendor: ([0-9a-f]{4})|^([0-9a-f]{1,4})-[0-9a-f]{1,4}-/i;

export function attachGamepads(player: Player): void {
  /** What was last sent of each gamepad, by its index. */
  const sent = new Map<number, string>();
  let polledMs = 0;

  player.onFrame(() => {
    const gamepads = connectedGamepads();
    const nowMs = performance.now();
    for (const index of sent.keys()) {
      if (gamepads.some((gamepad) => gamepad.index === index)) continue;
      sent.delete(index);
      player.send((game, atMs) => game.gamepad_lost(atMs, index));
    }
    for (const gamepad of gamepads) {
      const [buttons, axes] = isDialogOpen() ? [0, []] : [buttonBits(gamepad), gamepad.axes];
      const state = [buttons, ...axes].join();
      if (sent.get(gamepad.index) === state) continue;
      sent.set(gamepad.index, state);
      if (buttons !== 0) player.sound.resume();
      // The gamepad's own stamp is the truer, where the browser takes it from the page's clock.
      const isStampTrue = gamepad.timestamp >= polledMs && gamepad.timestamp <= nowMs;
      const atMs = isStampTrue ? gamepad.timestamp : nowMs;
      const sticks = Float32Array.from(axes);
      player.send((game) => game.gamepad(atMs, gamepad.index, buttons, sticks, vendorOf(gamepad)));
    }
    polledMs = nowMs;
  });
}

export function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().flatMap((gamepad) => (gamepad?.connected ? [gamepad] : []));
  } catch {
    // Some browsers give no gamepads to plain http, or to a frame.
    return [];
  }
}

function buttonBits({ buttons }: Gamepad): number {
  return buttons.slice(0, 31).reduce((bits, it, index) => bits | (Number(it.pressed) << index), 0);
}

function vendorOf({ id }: Gamepad): number | undefined {
  const match = VENDOR.exec(id);
  const digits = match?.[1] ?? match?.[2];
  return digits === undefined ? undefined : parseInt(digits, 16);
}
