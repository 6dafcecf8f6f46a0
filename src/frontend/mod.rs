//! What the desktop's window and the browser's page share. **Internal: it may change in any version.**
//!
//! Like the game, it knows no clock, file, socket or window. A front end hands [`LivePlay`] each
//! [`DeviceEvent`] with its time, runs the ticks that are due on a [`SoftwareConsole`], and shows its
//! screens where the [`WindowLayout`] puts them.

mod clock;
pub mod compositor;
pub mod input;
pub mod layout;
mod live_play;
mod resampler;
mod romfs;
mod software_console;
pub mod storage;

pub use crate::audio::TickSamples;
pub use input::DeviceEvent;
pub use layout::WindowLayout;
pub use live_play::{DueTick, LivePlay, WindowStatus};
pub use resampler::Resampler;
pub use romfs::read_embedded_romfs;
pub use software_console::SoftwareConsole;
