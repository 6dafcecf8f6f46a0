// Sets up all that surrounds the game: the toolbar, the touch controls and the wake lock.

import { arrangePage } from "./layout/arrange";
import type { Player } from "./player";
import { addTools } from "./tools";
import { onDialogChange } from "./ui/dialog";
import { WakeLock } from "./wake-lock";

/** Call it after the keyboard is attached, and after any other tools are added. */
export function attachSurround(player: Player): void {
  addTools(player);
  arrangePage(player);
  onDialogChange((top) => {
    if (top) player.pause();
  });
  const wakeLock = new WakeLock();
  // A phone that locks itself in a lobby loses its connection.
  player.onStatus(({ isInMenu, isOnline }) => {
    wakeLock.want(!player.ending && (isOnline || !isInMenu));
  });
  player.onEnd(() => wakeLock.want(false));
}
