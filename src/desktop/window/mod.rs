//! Play in a window.
//!
//! Each job that must not wait for another has a thread, and `messages` pass between them:
//!
//! - `event_loop`, on the main thread, timestamps input from `keyboard`, `stylus`, `mouse_c_stick`
//!   and `gamepad`.
//! - `game_thread` owns the game. Its `main_loop` ticks it by the `clock`.
//! - `render_thread` runs the software GPU, and shows its screens through `layout` and `compositor`.
//! - `speaker` feeds the sound device through `resampler`, and `reconnect` waits for a missing one.

mod clock;
mod compositor;
mod event_loop;
mod focus;
mod game_thread;
mod gamepad;
mod keyboard;
mod layout;
mod main_loop;
mod messages;
mod mouse_c_stick;
mod pad_state;
mod reconnect;
mod render_thread;
mod resampler;
mod speaker;
mod status;
mod stylus;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use directories::ProjectDirs;
use winit::event_loop::EventLoop;

use super::Outcome;
use crate::app::platform::Options;
use event_loop::WindowApp;
use game_thread::GameThread;

/// Plays until the game is over or the window is closed.
pub fn play(mut options: Options) -> Outcome {
    options.data = options.data.or_else(data_folder);
    let wants_report = options.ticks.is_some();
    // The game comes first, so that a bad file is named whether or not there is a display.
    let (game_thread, settings) = GameThread::start(options)?;
    let Ok(event_loop) = EventLoop::with_user_event().build() else {
        game_thread.stop()?;
        return Err("there is no display for a window: `halocline run` plays without one".into());
    };
    let mut app = WindowApp::new(game_thread, &settings, event_loop.create_proxy());
    let ran = event_loop.run_app(&mut app);
    let report = app.outcome();
    ran?;
    if let Some(report) = report?.filter(|_| wants_report) {
        writeln!(io::stdout(), "{}", report.to_json())?;
    }
    Ok(())
}

fn data_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "halocline")?;
    Some(folders.data_dir().to_owned())
}

/// Says that play goes on without something.
fn warn_missing(what: &str, cause: impl Display) {
    let _ = writeln!(io::stderr(), "halocline: playing without {what}: {cause}");
}
