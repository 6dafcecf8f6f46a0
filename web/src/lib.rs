//! Halocline in a browser: the game as WebAssembly, for the page in `web/page/` to drive.
//!
//! The page plays a [`web_game::WebGame`] in real time, or a [`scripted_run::ScriptedRun`] flat out.
//! Its times are in milliseconds by `performance.now()`.

mod devices;
mod launch;
mod network;
mod screens;
mod scripted_run;
mod sound_queue;
mod storage;
mod web_game;

use std::error::Error;

use wasm_bindgen::prelude::*;

/// What JavaScript gets as a value or an exception.
type Outcome<T = ()> = Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
}

/// Makes a panic an exception that holds its message, for the page to show.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::Error::new(&panic.to_string()).into())
    }));
}

fn to_js(error: Box<dyn Error>) -> JsError {
    JsError::new(&error.to_string())
}
