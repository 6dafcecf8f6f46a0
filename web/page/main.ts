// Starts the page: loads the program, and plays what the address asks for.

import { ScriptedRun, WebGame } from "../pkg/halocline_web";
import { attachFiles, refuseDrops } from "./files/attach";
import { FileStore } from "./files/file-store";
import { attachDevices } from "./input/devices";
import { type Launch, parseLaunch } from "./launch";
import * as messages from "./messages";
import { keepForOfflinePlay } from "./offline";
import { attachInvite } from "./online/invite";
import { takeLinkFromAddress } from "./online/kept-link";
import { followLaterLinks, forgetLinkAtTitle, withRoomLink } from "./online/links";
import { type Ending, Player } from "./player";
import { loadProgram } from "./program";
import { Screens } from "./screens";
import { playScriptedRun } from "./scripted-run";
import { Sound } from "./sound";
import { attachSurround } from "./surround";

main().catch(messages.showFailure);

async function main(): Promise<void> {
  takeLinkFromAddress();
  const module = await loadProgram();
  const launch = withRoomLink(parseLaunch(location));
  const { words, script } = launch;
  keepForOfflinePlay();
  if (launch.isScriptedRun) {
    await playScriptedRun(start(launch, () => new ScriptedRun(words, script)));
    return;
  }
  const files = launch.usesPlayerFiles ? await FileStore.open() : undefined;
  const game = start(launch, () =>
    files ? WebGame.with_files(words, files.folder) : new WebGame(words, script),
  );
  const player = new Player(game, new Screens(), new Sound(module));
  attachDevices(player);
  if (files) attachFiles(files, player);
  else refuseDrops();
  attachSurround(player);
  attachInvite(player, launch.usesPlayerFiles);
  followLaterLinks(player);
  forgetLinkAtTitle(player);
  player.onEnd((ending) => showEnding(player, ending));
  window.halocline = { report: (): unknown => JSON.parse(player.game.report() ?? "null") };
  if (!launch.usesPlayerFiles)
    player.notify("This link plays without your save, and keeps nothing.");
  // The game's own loading screen takes over from here.
  messages.hideProgress();
}

function start<T>(launch: Launch, make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (launch.words.length === 0 && launch.script === undefined) throw error;
    throw new messages.PageError(`This link can't be played: ${messages.causeOf(error)}`, false);
  }
}

/** A page can't close its own tab, so Quit leaves a button that starts the game again. */
function showEnding({ game }: Player, ending: Ending): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  if ("failure" in ending) {
    messages.showFailure(ending.failure);
    return;
  }
  const report = game.wants_report() ? game.report() : undefined;
  if (report !== undefined) messages.showReport(report);
  else messages.showMessage("The boat is moored.", ["Play again", () => location.reload()]);
}
