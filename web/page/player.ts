// The page's main loop: plays the game in real time, and pauses it in a hidden tab.

import type { WebGame } from "../pkg/halocline_web";
import { FramePacer } from "./frame-pacer";
import { toggleFullScreen } from "./full-screen";
import type { Screens } from "./screens";
import type { Sound } from "./sound";

/** How often a hidden page that is online looks for a tick to play. */
const HIDDEN_POLL_MS = 8;

export interface Status {
  /** `mono`, `anaglyph` or `side-by-side`. */
  view: string;
  isInMenu: boolean;
  isTyping: boolean;
  isLoading: boolean;
  isOnline: boolean;
  capturesMouse: boolean;
}

/** Why play has ended. Without a `failure` the player quit, or what was asked for is played. */
export interface Ending {
  failure?: unknown;
}

export class Player {
  status: Status;
  /** Set once play has ended. After a failure, `game` must not be called again. */
  ending: Ending | undefined;
  private readonly pacer = new FramePacer();
  private readonly hiddenTimer = new Worker(BUILD.timer);
  private isHiddenTimerSet = false;
  private readonly frameListeners: (() => void)[] = [];
  private readonly statusListeners: ((status: Status) => void)[] = [];
  private readonly endListeners: ((ending: Ending) => void)[] = [];
  private showingMs = 0;

  constructor(
    readonly game: WebGame,
    readonly screens: Screens,
    readonly sound: Sound,
  ) {
    this.status = this.readStatus();
    this.hiddenTimer.onmessage = () => this.playHidden();
    document.addEventListener("visibilitychange", () => this.followVisibility());
    addEventListener("pagehide", () => this.pause());
    requestAnimationFrame((time) => this.playFrame(time));
    this.playHidden();
  }

  /** Calls `listener` before each frame's ticks. */
  onFrame(listener: () => void): void {
    this.frameListeners.push(listener);
  }

  /** Calls `listener` now, and whenever the status changes. */
  onStatus(listener: (status: Status) => void): void {
    this.statusListeners.push(listener);
    listener(this.status);
  }

  /** Calls `listener` when play ends, or now if it has. */
  onEnd(listener: (ending: Ending) => void): void {
    if (this.ending) listener(this.ending);
    else this.endListeners.push(listener);
  }

  /**
   * Calls the game, unless play has ended, and ends play if it fails. `atMs` is when `event`
   * happened, which a slow frame may have kept waiting, or else the present.
   */
  send(call: (game: WebGame, atMs: number) => void, event?: { timeStamp: number }): void {
    if (this.ending) return;
    try {
      call(this.game, event?.timeStamp ?? performance.now());
      if (this.game.take_full_screen_toggle()) toggleFullScreen();
    } catch (failure) {
      this.end({ failure });
    }
  }

  /** Pauses play, and writes the player's files. A match on a network goes on behind the menu. */
  pause(): void {
    this.send((game) => game.pause());
  }

  /** Shows a notice in the game's own picture. */
  notify(text: string): void {
    this.send((game) => game.notify(text));
  }

  nextView(): void {
    this.send((game, atMs) => game.next_view(atMs));
  }

  private playFrame(refreshMs: number): void {
    if (this.ending) return;
    requestAnimationFrame((time) => this.playFrame(time));
    if (document.hidden) return;
    for (const listener of this.frameListeners) listener();
    this.advance(this.pacer.next(refreshMs));
    this.send((game) => {
      if (!game.draw(this.showingMs)) return;
      const start = performance.now();
      this.screens.show(game);
      this.showingMs = performance.now() - start;
    });
  }

  /** A hidden page gets no refreshes. It finishes a load, and keeps a connection alive. */
  private playHidden(): void {
    this.isHiddenTimerSet = false;
    if (!document.hidden || this.ending) return;
    if (this.status.isOnline || this.status.isLoading) {
      this.advance(performance.now());
      this.isHiddenTimerSet = true;
      this.hiddenTimer.postMessage(this.status.isLoading ? 0 : HIDDEN_POLL_MS);
    } else {
      this.sound.suspend();
    }
  }

  private followVisibility(): void {
    if (this.ending) return;
    if (document.hidden) this.pause();
    else this.sound.resume();
    if (!this.isHiddenTimerSet) this.playHidden();
  }

  private advance(nowMs: number): void {
    this.send((game) => {
      this.sound.play(game.advance(nowMs));
      this.setStatus(this.readStatus());
      if (!game.is_over()) return;
      game.close();
      this.end({});
    });
  }

  private readStatus(): Status {
    const { game } = this;
    return {
      view: game.view(),
      isInMenu: game.is_in_menu(),
      isTyping: game.is_typing(),
      isLoading: game.is_loading(),
      isOnline: game.is_online(),
      capturesMouse: game.wants_mouse(),
    };
  }

  private setStatus(status: Status): void {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    for (const listener of this.statusListeners) listener(status);
  }

  private end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    this.sound.suspend();
    this.setStatus({ ...this.status, isTyping: false, capturesMouse: false });
    for (const listener of this.endListeners) listener(ending);
  }
}
