//! `halocline run` in the page: the same ticks, the same last frame and the same report.

use halocline::frontend::SoftwareConsole;
use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;

use crate::screens::CanvasWriter;
use crate::{Outcome, launch, now_ms, to_js};

#[wasm_bindgen]
pub struct ScriptedRun {
    console: SoftwareConsole,
    playing_ms: f64,
}

#[wasm_bindgen]
impl ScriptedRun {
    #[wasm_bindgen(constructor)]
    pub fn new(words: Vec<String>, script: Option<String>) -> Outcome<Self> {
        let mut console = launch::start(words, script)?;
        console.game.mute();
        console.start_run().map_err(to_js)?;
        Ok(Self {
            console,
            playing_ms: 0.0,
        })
    }

    /// Plays for about this long, and returns whether the run is over.
    pub fn play_for(&mut self, span_ms: f64) -> Outcome<bool> {
        let console = &mut self.console;
        let end_ms = now_ms() + span_ms;
        while !console.game.is_over() && now_ms() < end_ms {
            let start_ms = (!console.game.is_loading()).then(now_ms);
            console.step_run().map_err(to_js)?;
            self.playing_ms += start_ms.map_or(0.0, |start_ms| now_ms() - start_ms);
        }
        Ok(console.game.is_over())
    }

    /// The time that [`Self::play_for`] has spent on ticks and their frames, and not on loading.
    pub fn playing_ms(&self) -> f64 {
        self.playing_ms
    }

    /// Draws the last frame, and returns the report.
    pub fn finish(&mut self) -> Outcome<String> {
        let console = &mut self.console;
        console.end_run().map_err(to_js)?;
        console.game.close();
        let report = console.report().map(|report| report.to_json());
        report.ok_or_else(|| JsError::new("the run ended while it was loading"))
    }

    pub fn view(&self) -> String {
        self.console.game.settings().view.key().into()
    }

    pub fn copy_screens(&self, top: &Uint8ClampedArray, bottom: &Uint8ClampedArray) {
        CanvasWriter::default().copy(
            &self.console,
            self.console.game.settings().view,
            [top, bottom],
        );
    }
}
