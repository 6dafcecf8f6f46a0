// wasm-bindgen's code makes a TextDecoder and a TextEncoder as it loads, and a worklet has neither.
// No text crosses into WebAssembly there, so these need only exist.

class TextStub {
  decode(): string {
    return "";
  }
}

for (const name of ["TextDecoder", "TextEncoder"]) {
  if (!(name in globalThis)) Object.assign(globalThis, { [name]: TextStub });
}
