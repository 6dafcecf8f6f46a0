// The page's own tools: the stereo views, sound, full screen and help.

import { toggleFullScreen } from "./full-screen";
import { openHelp } from "./help";
import type { Player } from "./player";
import { openDialog } from "./ui/dialog";
import { type Notice, showNotice } from "./ui/notices";
import { addTool } from "./ui/toolbar";

const STEREO_VIEWS: Partial<Record<string, string>> = {
  anaglyph: "Red and cyan",
  "side-by-side": "Side by side",
};

export function addTools(player: Player): void {
  addViewTools(player);
  addMuteTool(player);
  addFullScreenTool();
  addTool({ label: "Help", icon: "help" }, openHelp);
}

/** The depth is set in a notice, since a dialog would hide the picture that it changes. */
function addViewTools(player: Player): void {
  let notice: Notice | undefined;
  const showDepth = (): void => {
    player.send((game) => {
      const name = STEREO_VIEWS[game.view()];
      notice?.dismiss();
      if (name === undefined) return;
      const actions = [step("Less", -1), step("More", 1)];
      notice = showNotice(`${name}\nDepth ${Math.round(game.slider() * 100)}%`, { actions });
    });
  };
  const step = (label: string, notches: number): { label: string; onPress: () => void } => ({
    label,
    onPress: () => {
      player.send((game, atMs) => game.move_slider(atMs, notches));
      showDepth();
    },
  });
  const depth = addTool({ label: "3D depth", icon: "depth" }, showDepth);
  addTool({ label: "Change 3D view", icon: "stereo" }, () => {
    player.nextView();
    showDepth();
  });
  player.onStatus(({ view }) => {
    const isFlat = STEREO_VIEWS[view] === undefined;
    depth.update({ hidden: isFlat });
    if (isFlat) notice?.dismiss();
  });
}

function addMuteTool({ sound }: Player): void {
  const playing = { label: "Mute", icon: "sound" } as const;
  const tool = addTool(playing, () => {
    sound.isMuted = !sound.isMuted;
    tool.update(sound.isMuted ? { label: "Unmute", icon: "muted" } : playing);
  });
}

function addFullScreenTool(): void {
  const enter = { label: "Full screen", icon: "fullScreen" } as const;
  const leave = { label: "Leave full screen", icon: "leaveFullScreen" } as const;
  if (document.fullscreenEnabled) {
    const tool = addTool(enter, toggleFullScreen);
    document.addEventListener("fullscreenchange", () => {
      tool.update(document.fullscreenElement ? leave : enter);
    });
  } else if ("standalone" in navigator && navigator.standalone === false) {
    // Only Apple's browsers have `standalone`, which is true once started from the Home Screen.
    addTool(enter, () => {
      openDialog(
        enter.label,
        "An iPhone gives a page the whole screen only from the Home Screen. " +
          "Press the browser's Share button, and then Add to Home Screen.",
        "The game there keeps a save of its own. To take this one with you, export it from Files.",
      );
    });
  }
}
