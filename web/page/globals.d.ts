// What scripts/build.ts fills in, and what the page adds to `window`.

/** The files that this build of the page needs. Each name holds a hash of the contents. */
declare const BUILD: { wasm: string; wasmBytes: number; soundWorklet: string; timer: string };

interface Window {
  /** For the browser's console, and for scripts that drive the page. */
  halocline?: {
    /** The report on the run so far, as `halocline run` prints it. It is null while loading. */
    report(): unknown;
    /** After a link's `run`, the time that its ticks and frames took, without its loading. */
    playingMs?: number;
  };
}
