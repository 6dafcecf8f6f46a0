// Starts the page: loads the program, and plays what the address asks for.

import { ScriptedRun, WebGame } from "../pkg/halocline_web";
import { attachDevices } from "./input/devices";
import { type Launch, parseLaunch } from "./launch";
import * as messages from "./messages";
import { keepForOfflinePlay } from "./offline";
import { attachInvite } from "./online/invite";
import { followLaterLinks, withRoomLink } from "./online/links";
import { type Ending, Player } from "./player";
import { loadProgram } from "./program";
import { Screens } from "./screens";
import { playScriptedRun } from "./scripted-run";
import { Sound } from "./sound";
import { attachSurround } from "./surround";

main().catch(messages.showFailure);

async function main(): Promise<void> {
  const module = await loadProgram();
  const launch = withRoomLink(parseLaunch(location));
  keepForOfflinePlay();
  if (launch.isScriptedRun) {
    await playScriptedRun(start(ScriptedRun, launch));
    return;
  }
  const player = new Player(start(WebGame, launch), new Screens(), new Sound(module));
  attachDevices(player);
  attachSurround(player);
  attachInvite(player, launch.usesPlayerFiles);
  followLaterLinks(player);
  player.onEnd((ending) => showEnding(player, ending));
  window.halocline = { report: (): unknown => JSON.parse(player.game.report() ?? "null") };
  if (!launch.usesPlayerFiles)
    player.notify("This link plays without your save, and keeps nothing.");
  // The game's own loading screen takes over from here.
  messages.hideProgress();
}

function start<T>(Kind: new (words: string[], script?: string) => T, launch: Launch): T {
  try {
    return new Kind(launch.words, launch.script);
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
