//! The seam between the game and its shells. **Internal: it is free to change in any version.**
//!
//! A shell makes a [`Game`], and until it [is over](Game::is_over) hands it each tick's [`Event`]s,
//! plays its [samples](Game::samples), and carries out the [`frame::Frame`] that it draws.

pub use crate::audio::{SAMPLE_RATE, SAMPLES_PER_TICK};
pub use crate::content::{Mistake, Storage, TextFile, optional_text};
pub use crate::game::Game;
pub use crate::input::{Action, Backlog, Buttons, Devices, Event, FULL};
pub use crate::options::Options;
pub use crate::report::Report;
pub use crate::settings::View;
pub use crate::ui::Keycaps;

/// The frame as plain data.
pub mod frame {
    pub use crate::gfx::frame::*;
}

/// The network that a shell lends, and the lines that run over it.
pub mod wire {
    pub use crate::wire::*;
}

/// What `make bench` measures.
pub mod bench {
    pub use crate::audio::{Clips, Mixer, Sound, Tune};
    pub use crate::filter::Filter;
    pub use crate::gfx::{Canvas, Stock};
    pub use crate::input::Input;
    pub use crate::maths::TICK_S;
    pub use crate::morse::Pattern;
    pub use crate::school::{BOX_M, DEFAULT_FISH, MAX_FISH, School, TICKS_PER_STEP, tank};
    pub use crate::settings::Settings;
    pub use crate::ui::{Key, Kit};
}
