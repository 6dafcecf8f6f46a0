//! The seam between the game and its shells. **Internal: it is free to change in any version.**
//!
//! A shell makes a [`Game`], and until it [is over](Game::is_over) hands it each tick's [`Event`]s,
//! plays its [samples](Game::samples), and carries out the [`frame::Frame`] that it draws. If it
//! has a clock, it then [says what that took](Game::measure).

pub use crate::app::game::Game;
pub use crate::app::input::{Buttons, Devices, Event, EventKind, EventQueue, FULL, GyroBias};
pub use crate::app::options::Options;
pub use crate::app::report::Report;
pub use crate::app::settings::WindowView;
pub use crate::app::timing::{FrameTiming, HardwareModel, MemoryPeaks, SYSTEM_TICKS_PER_MS};
pub use crate::app::ui::Keycaps;
pub use crate::audio::{SAMPLE_RATE, SAMPLES_PER_TICK};
pub use crate::base::assets::help_text::NO_DSP_FIRMWARE;
pub use crate::base::assets::{Diagnostic, Storage, TextFile, read_optional_text};

/// The frame as plain data.
pub mod frame {
    pub use crate::gpu::frame::*;
}

/// The network that a shell lends, and the lines that run over it.
pub mod wire {
    pub use crate::net::transport::*;
}

/// What `make bench` measures.
pub mod bench {
    pub use crate::app::input::Input;
    pub use crate::app::settings::Settings;
    pub use crate::app::ui::{MorseKey, UiResources};
    pub use crate::audio::{Clips, Mixer, Sound, Tune};
    pub use crate::base::maths::{Rng, TICK_S, TICKS_PER_SECOND};
    pub use crate::chat::morse::MorsePattern;
    pub use crate::chat::word_filter::WordFilter;
    pub use crate::chat::{Audience, ChatMessage};
    pub use crate::render::boids::{
        BOX_M, DEFAULT_FISH, MAX_FISH, School, TICKS_PER_STEP, VisibleSet, test_sea,
    };
    pub use crate::render::{FrameBuilder, GpuResources};
    pub use crate::sim::bots::Skill;
    pub use crate::sim::combat::Team;
    pub use crate::sim::loadout::{BOATS, Catalogue};
    pub use crate::sim::match_rules::{MatchMode, SEATS};
    pub use crate::sim::mission::Scene;
    pub use crate::sim::sea::{Controls, map::MAPS};

    /// What `make bench-net` measures.
    pub mod net {
        pub use crate::net::*;
    }
}
