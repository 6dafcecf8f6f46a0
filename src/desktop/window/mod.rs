//! Play in a window.
//!
//! Each job that must not wait for another has a thread, and `messages` pass between them:
//!
//! - `event_loop`, on the main thread, timestamps what `device_events` makes of the window's input.
//!   `gamepad` does the same for gamepads. `placement` and `mouse_capture` arrange the window.
//! - `game_thread` owns the game. Its `main_loop` ticks it, and `status` tells the window how to be.
//! - `render_thread` runs the software GPU, and shows its screens.
//! - `speaker` feeds the sound device, and `reconnect` waits for a missing one.

mod device_events;
mod event_loop;
mod game_thread;
mod gamepad;
mod main_loop;
mod messages;
mod mouse_capture;
mod placement;
mod reconnect;
mod render_thread;
mod speaker;
mod status;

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
    let mut app = WindowApp::new(game_thread, settings, event_loop.create_proxy());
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
