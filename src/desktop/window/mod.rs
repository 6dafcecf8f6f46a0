//! Play in a window.
//!
//! Each job that must not wait for another has a thread:
//!
//! - `desk`, on the main one, stamps what `keyboard`, `stylus`, `nub` and `gamepad` do.
//! - `ticker` owns the game, and moves it on by the `clock`.
//! - `painter` runs the software GPU, and shows its screens through `layout` and `picture`.
//! - `speaker` feeds the sound device through `resampler`, and `reconnect` waits for one that is missing.

mod clock;
mod compositor;
mod event_loop;
mod focus;
mod game_thread;
mod gamepad;
mod keyboard;
mod layout;
mod mouse_c_stick;
mod reconnect;
mod render_thread;
mod resampler;
mod speaker;
mod stylus;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use directories::ProjectDirs;
use winit::event_loop::EventLoop;

use super::Outcome;
use crate::app::platform::{Buttons, Options};
use event_loop::WindowApp;
use game_thread::GameThread;

/// What a keyboard or a gamepad holds, as the console's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PadState {
    held: Buttons,
    /// The Circle Pad: right and up, to ±1.
    pad: [f32; 2],
    /// The C-stick, likewise.
    c_stick: [f32; 2],
}

impl PadState {
    /// Both at once. Each axis follows whichever tilts it further, so that a stick which rests off
    /// centre neither adds to another nor takes from it.
    fn merge(self, other: Self) -> Self {
        let further = |a: [f32; 2], b: [f32; 2]| {
            [0, 1].map(|axis| {
                if a[axis].abs() < b[axis].abs() {
                    b[axis]
                } else {
                    a[axis]
                }
            })
        };
        Self {
            held: self.held | other.held,
            pad: further(self.pad, other.pad),
            c_stick: further(self.c_stick, other.c_stick),
        }
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resting_sticks_neither_add_up_nor_weaken_an_arrow_key() {
        let tilted = |pad| PadState {
            pad,
            ..PadState::default()
        };
        let resting = tilted([0.2, 0.2]);
        let together = resting.merge(resting).merge(tilted([-1.0, 0.0]));
        assert_eq!(together.pad, [-1.0, 0.2]);
    }
}
