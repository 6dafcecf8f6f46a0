// Steadies the times of the screen's refreshes.

const TICK_MS = 1000 / 60;
/** Browsers round their clocks to as much as a millisecond. */
const JITTER_MS = 2;

/**
 * On a 60 Hz screen, jitter near the end of a tick would give one refresh no tick and the next two.
 * So time moves by whole ticks for as long as that keeps it just behind the clock.
 */
export class FramePacer {
  private timeMs = 0;

  /** The time to play up to at this refresh. */
  next(refreshMs: number): number {
    const aim = refreshMs - JITTER_MS;
    const snapped = this.timeMs + Math.round((aim - this.timeMs) / TICK_MS) * TICK_MS;
    this.timeMs = Math.abs(snapped - aim) <= JITTER_MS ? snapped : aim;
    return this.timeMs;
  }
}
