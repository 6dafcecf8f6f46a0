// The game, for the modules that change files under it. Files can be exported even after it has failed.

import type { WebGame } from "../../pkg/halocline_web";
import type { Player } from "../player";
import { showNotice } from "../ui/notices";

/** Has the game write what it has yet to, unless it has ended. */
export function writeFiles(player: Player): void {
  player.send((game) => game.write_files());
}

/** The game, or after a failure a notice that says why there is none. */
export function runningGame(player: Player): WebGame | undefined {
  if (!player.ending || !("failure" in player.ending)) return player.game;
  showNotice("The game has stopped. Reload the page before you change your files.");
  return undefined;
}
