// Downloads the game's WebAssembly, and starts it.

import init from "../pkg/halocline_web";
import { causeOf, PageError, showProgress } from "./messages";

/** A module whose one function, `(result v128) i32.const 0 i8x16.splat`, needs SIMD. */
const SIMD_PROBE = [
  [0, 97, 115, 109, 1, 0, 0, 0],
  [1, 5, 1, 96, 0, 1, 123],
  [3, 2, 1, 0],
  [10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
].flat();

/** Makes all of `../pkg/halocline_web` ready to use, and returns the compiled module. */
export async function loadProgram(): Promise<WebAssembly.Module> {
  refuseUnfitBrowser();
  const bytes = await download().catch((error: unknown) => {
    throw new PageError(`The game could not be downloaded: ${causeOf(error)}.`);
  });
  showProgress("Starting", 1);
  // Not `compileStreaming`, which needs the host to know WebAssembly's MIME type.
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  return module;
}

function refuseUnfitBrowser(): void {
  const refuse = (cause: string): never => {
    throw new PageError(cause, false);
  };
  if (location.protocol === "file:") {
    refuse("A browser will not run the game from a file. Put this folder on any web server.");
  }
  if (typeof WebAssembly !== "object") {
    refuse("The game needs WebAssembly, which this browser lacks or has switched off.");
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    refuse("The game needs WebAssembly SIMD. Use Chrome, Firefox or Safari from 2023 or later.");
  }
}

/** The size comes from the build, since Content-Length may be missing, or count gzipped bytes. */
async function download(): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(BUILD.wasmBytes);
  const noConnection = (): never => {
    throw new Error("the connection failed");
  };
  showProgress("Downloading", 0);
  const response = await fetch(BUILD.wasm).catch(noConnection);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const reader = response.body.getReader();
  for (let count = 0; ;) {
    const { done, value } = await reader.read().catch(noConnection);
    if (done && count === bytes.length) return bytes;
    if (done || count + value.length > bytes.length) {
      throw new Error("the host sent a file of the wrong size");
    }
    bytes.set(value, count);
    count += value.length;
    const share = count / bytes.length;
    showProgress(`Downloading: ${Math.floor(share * 100)}%`, share);
  }
}
