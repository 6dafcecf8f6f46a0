// Turns the page's address into the desktop program's options.

export interface Launch {
  /** The words that would follow `halocline` on a command line. */
  words: string[];
  /** The text of an input script. */
  script: string | undefined;
  /** Whether to play as fast as possible, for the report. */
  isScriptedRun: boolean;
  /** False for a link that steers the game, which must not be able to change the player's files. */
  usesPlayerFiles: boolean;
}

const FLAGS = ["autopilot", "draw-all"];
const OPTIONS = ["scene", "seed", "ticks", "set"];

/** Other parameters are ignored, since sites add their own to the links that people share. */
export function parseLaunch({ search, hash }: Location): Launch {
  // The fragment is never sent to the host, so it has room for a long script. A plus sign is a
  // press in a script, and not a space.
  const query = `${search.slice(1)}&${hash.slice(1)}`.replaceAll("+", "%2B");
  const parameters = new URLSearchParams(query);
  const isRun = parameters.has("run");
  const script = parameters.get("script")?.replaceAll(";", "\n");
  const words = [
    ...(isRun ? ["run"] : []),
    ...FLAGS.filter((name) => parameters.has(name)).map((name) => `--${name}`),
    ...OPTIONS.flatMap((name) => parameters.getAll(name).map((value) => `--${name}=${value}`)),
  ];
  const usesPlayerFiles = words.length === 0 && script === undefined;
  return { words, script, isScriptedRun: isRun, usesPlayerFiles };
}
