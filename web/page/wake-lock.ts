// Keeps the screen lit during play, when a gamepad or a long wait in hiding leaves it untouched.

export class WakeLock {
  private isWanted = false;
  private isRequesting = false;
  private lock: WakeLockSentinel | undefined;

  constructor() {
    // A hidden page loses its lock, and some versions of Safari grant one only after a tap.
    for (const type of ["visibilitychange", "pointerup"]) {
      document.addEventListener(type, () => void this.update());
    }
  }

  want(isWanted: boolean): void {
    if (isWanted === this.isWanted) return;
    this.isWanted = isWanted;
    void this.update();
  }

  private async update(): Promise<void> {
    if (!("wakeLock" in navigator) || this.isRequesting) return;
    if (this.isWanted && !document.hidden && (this.lock?.released ?? true)) {
      this.isRequesting = true;
      // A phone that is saving its battery refuses, and then dims as it always does.
      this.lock = await navigator.wakeLock.request("screen").catch(() => undefined);
      this.isRequesting = false;
    }
    if (!this.isWanted) await this.lock?.release();
  }
}
