// Enters and leaves full screen.

/** Only Chromium has this, and only over https. */
interface KeyboardLock {
  keyboard?: { lock?(codes: string[]): Promise<void> };
}

/** Call it during a press. It does nothing where a page can't fill the screen, as on an iPhone. */
export function toggleFullScreen(): void {
  if (!document.fullscreenEnabled) return;
  const change = document.fullscreenElement ? document.exitFullscreen() : enter();
  change.catch((error: unknown) => console.warn("Full screen was refused.", error));
}

async function enter(): Promise<void> {
  await document.documentElement.requestFullscreen({ navigationUI: "hide" });
  // Esc then pauses the game, and leaves full screen only if it is held.
  await (navigator as KeyboardLock).keyboard?.lock?.(["Escape"]);
}
