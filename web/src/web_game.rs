//! The game, played in real time on the page's one thread.

use std::time::Duration;

use halocline::frontend::input::WindowCommand;
use halocline::frontend::layout::PixelRect;
use halocline::frontend::{DeviceEvent, LivePlay, SoftwareConsole};
use halocline::platform::{FrameTiming, Game};
use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;

use crate::screens::CanvasWriter;
use crate::storage::DataFolder;
use crate::{Outcome, launch, now_ms, to_js};

/// Loading stops this often, for a frame of its progress and for the page's events.
const LOADING_SLICE_MS: f64 = 40.0;

#[wasm_bindgen]
pub struct WebGame {
    console: SoftwareConsole,
    play: LivePlay,
    writer: CanvasWriter,
    /// The times of the ticks since the last frame. Each stands for one refresh.
    timing: FrameTiming,
}

fn time(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

impl WebGame {
    fn of(mut console: SoftwareConsole) -> Self {
        Self {
            play: LivePlay::new(&mut console.game, time(now_ms())),
            console,
            writer: CanvasWriter::default(),
            timing: FrameTiming::default(),
        }
    }

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.console.game
    }

    pub(crate) fn handle(&mut self, at_ms: f64, event: DeviceEvent) {
        self.play.handle(time(at_ms), event, &mut self.console.game);
    }
}

#[wasm_bindgen]
impl WebGame {
    #[wasm_bindgen(constructor)]
    pub fn new(words: Vec<String>, script: Option<String>) -> Outcome<Self> {
        launch::start(words, script).map(Self::of)
    }

    pub fn with_files(words: Vec<String>, folder: &DataFolder) -> Outcome<Self> {
        launch::start_with_files(words, folder.storage()).map(Self::of)
    }

    /// Plays the ticks that are due by this time, or does some loading. Returns their sound.
    pub fn advance(&mut self, mut until_ms: f64) -> Outcome<Vec<i16>> {
        let Self {
            console, timing, ..
        } = self;
        let mut sound = Vec::new();
        let began_ms = now_ms();
        while let Some(tick) = self.play.next_tick(time(until_ms), &mut console.game) {
            let start_ms = now_ms();
            console.tick(tick.events).map_err(to_js)?;
            let end_ms = now_ms();
            timing.add_tick((end_ms - start_ms) as f32);
            sound.extend(console.samples.iter().flat_map(|it| it.as_flattened()));
            if tick.is_loading {
                until_ms = end_ms;
                if console.game.is_loading() && end_ms - began_ms > LOADING_SLICE_MS {
                    break;
                }
            }
        }
        Ok(sound)
    }

    /// Draws a frame and returns true, unless there has been no tick since the last. `showing_ms` is
    /// how long the page took to show that one.
    pub fn draw(&mut self, showing_ms: f32) -> Outcome<bool> {
        if self.timing.refreshes == 0 {
            return Ok(false);
        }
        let mut timing = std::mem::take(&mut self.timing);
        let start_ms = now_ms();
        self.console.build_frame();
        timing.build_ms = (now_ms() - start_ms) as f32;
        self.console.run_frame().map_err(to_js)?;
        timing.gpu_ms = (now_ms() - start_ms) as f32 - timing.build_ms + showing_ms;
        timing.shares_thread = true;
        self.console.game.record_timing(&timing);
        Ok(true)
    }

    pub fn copy_screens(&mut self, top: &Uint8ClampedArray, bottom: &Uint8ClampedArray) {
        (self.writer).copy(&self.console, self.play.layout().view, [top, bottom]);
    }

    /// Takes the window's size, and then each screen's corner and size.
    pub fn set_layout(&mut self, lengths: &[u32]) {
        let &[window, top_corner, top_size, bottom_corner, bottom_size] = lengths.as_chunks().0
        else {
            return;
        };
        let rect = |corner: [u32; 2], size: [u32; 2]| PixelRect {
            corner: corner.map(|it| it as usize),
            size: size.map(|it| it as usize),
        };
        let mut layout = self.play.layout();
        layout.window = window;
        layout.top = rect(top_corner, top_size);
        layout.bottom = rect(bottom_corner, bottom_size);
        self.play.set_layout(layout);
    }

    pub fn next_view(&mut self, at_ms: f64) {
        self.play.obey(time(at_ms), WindowCommand::NextView);
    }

    pub fn move_slider(&mut self, at_ms: f64, notches: i8) {
        (self.play).obey(time(at_ms), WindowCommand::MoveSlider(notches));
    }

    /// The 3D slider, from 0 to 1.
    pub fn slider(&self) -> f32 {
        self.play.status(&self.console.game).slider
    }

    pub fn take_full_screen_toggle(&mut self) -> bool {
        self.play.take_full_screen_toggle()
    }

    /// Writes the player's unwritten files, and makes the next tick start paused.
    pub fn pause(&mut self) {
        self.console.game.pause();
    }

    /// Writes the player's unwritten files. It fails if a run with no player has lost its room.
    pub fn close(&mut self) -> Outcome {
        self.console.game.close();
        (self.console.game.failure()).map_or(Ok(()), |why| Err(JsError::new(&why)))
    }

    pub fn notify(&mut self, notice: &str) {
        self.console.game.notify(notice);
    }

    /// The report on the run so far, as JSON. There is none while loading.
    pub fn report(&self) -> Option<String> {
        Some(self.console.report()?.to_json())
    }

    /// Whether the run is one that ends with its report.
    pub fn wants_report(&self) -> bool {
        self.console.game.options().tick_limit().is_some()
    }

    pub fn view(&self) -> String {
        self.play.layout().view.key().into()
    }

    pub fn wants_mouse(&self) -> bool {
        self.play.status(&self.console.game).wants_mouse
    }

    pub fn is_typing(&self) -> bool {
        self.console.game.is_typing()
    }

    pub fn is_in_menu(&self) -> bool {
        self.console.game.is_in_menu()
    }

    pub fn is_loading(&self) -> bool {
        self.console.game.is_loading()
    }

    pub fn is_online(&self) -> bool {
        self.console.game.is_online()
    }

    pub fn room_link(&self) -> Option<String> {
        self.console.game.room_link()
    }

    pub fn is_over(&self) -> bool {
        self.console.game.is_over()
    }
}
