//! Halocline in a browser: the game as WebAssembly, for the page in `web/page/` to drive.
