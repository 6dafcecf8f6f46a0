// Bundles the page, and the program that wasm-bindgen left in pkg/, into dist/web/.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { PNG } from "pngjs";
import { DIST, WEB } from "./folders";
import { licenceFiles } from "./licences";

const MAX_GZIPPED_BYTES = 3_000_000;
const BACKGROUND = "#04121a";

const files = new Map<string, Buffer>();
/** The options with which the service worker fetches each file. */
const precache: [string, RequestInit][] = [];
const bundledSources: string[] = [];

function digest(bytes: Buffer): Buffer {
  return createHash("sha256").update(bytes).digest();
}

/** Adds a file under a name that holds its hash, so that no cache can give another build's. */
function addHashed(name: string, bytes: Buffer): string {
  const hash = digest(bytes);
  const hashed = `${parse(name).name}-${hash.toString("hex", 0, 6)}${parse(name).ext}`;
  files.set(hashed, bytes);
  precache.push([hashed, { integrity: `sha256-${hash.toString("base64")}` }]);
  return hashed;
}

/** Adds a file whose address must stay the same from build to build. */
function addPlain(name: string, bytes: Buffer): void {
  files.set(name, bytes);
  precache.push([name, { cache: "no-cache" }]);
}

function bundle(entry: string, constants: Record<string, unknown> = {}): Buffer {
  const defined = Object.entries(constants).map(
    ([name, it]) => [name, JSON.stringify(it)] as const,
  );
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [join("page", entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    // Older than the game needs, so that an old browser gets as far as being told so.
    target: "es2018",
    supported: { nesting: false },
    format: "iife",
    define: Object.fromEntries(defined),
  });
  bundledSources.push(...Object.keys(metafile.inputs));
  return Buffer.concat(outputFiles.map((file) => file.contents));
}

function manifest(icon: Buffer): Buffer {
  const { width, height } = PNG.sync.read(icon);
  const fields = {
    name: "Halocline",
    start_url: ".",
    display: "fullscreen",
    background_color: BACKGROUND,
    theme_color: BACKGROUND,
    icons: [{ src: "icon.png", sizes: `${width}x${height}`, type: "image/png" }],
  };
  return Buffer.from(JSON.stringify(fields));
}

const wasm = readFileSync(join(WEB, "pkg/halocline_web_bg.wasm"));
const BUILD = {
  wasm: addHashed("halocline.wasm", wasm),
  wasmBytes: wasm.length,
  soundWorklet: addHashed("sound-worklet.js", bundle("workers/sound-worklet.ts")),
  timer: addHashed("timer.js", bundle("workers/timer.ts")),
};
const script = addHashed("main.js", bundle("main.ts", { BUILD }));
const style = addHashed("style.css", bundle("style.css"));
const icon = readFileSync(join(WEB, "../docs/pictures/icon.png"));
addPlain("icon.png", icon);
addPlain("manifest.json", manifest(icon));

const template = readFileSync(join(WEB, "page/index.html"), "utf8");
const index = template.replace('"main.js"', `"${script}"`).replace('"style.css"', `"${style}"`);
files.set("index.html", Buffer.from(index));

const version = digest(Buffer.concat([...files.values()])).toString("hex", 0, 6);
const PRECACHE = { version, script, files: precache };
files.set("service-worker.js", bundle("workers/service-worker.ts", { PRECACHE }));
for (const [name, bytes] of licenceFiles(bundledSources)) files.set(name, bytes);

const gzipped = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
if (gzipped >= MAX_GZIPPED_BYTES) {
  throw new Error(`The page is ${gzipped} bytes gzipped, and must be under ${MAX_GZIPPED_BYTES}.`);
}
rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST, { recursive: true });
for (const [name, bytes] of files) writeFileSync(join(DIST, name), bytes);
console.log(`dist/web/ has ${files.size} files, of ${(gzipped / 1e6).toFixed(2)} MB gzipped.`);
