// Plays a link's `run` as fast as it can, and shows its last frame and its report.

import type { ScriptedRun } from "../pkg/halocline_web";
import { hideProgress, showProgress, showReport } from "./messages";
import { Screens } from "./screens";

/** The page gets a turn this often. */
const SLICE_MS = 100;

export async function playScriptedRun(run: ScriptedRun): Promise<void> {
  showProgress("Playing the run");
  while (!run.play_for(SLICE_MS)) await nextTask();
  const report = run.finish();
  hideProgress();
  new Screens().show(run);
  window.halocline = { report: (): unknown => JSON.parse(report), playingMs: run.playing_ms() };
  showReport(report);
}

/** Unlike a timer, this is not slowed in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}
