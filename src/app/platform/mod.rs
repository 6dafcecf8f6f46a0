//! The seam between the game and its front ends. **Internal: it may change in any version.**
//!
//! A front end makes a [`Game`], and until it [is over](Game::is_over) hands it each tick's
//! [`Event`]s, plays its [sound](Game::sound), and carries out the [`frame::Frame`] that it
//! draws. If it has a clock, it then [says what that took](Game::record_timing).

#[cfg(not(target_family = "wasm"))]
mod sockets;
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use sockets::Sockets;
pub use worker::WorkerThread;

pub(crate) mod disk;

pub use crate::app::game::Game;
pub use crate::app::input::{Buttons, Devices, Event, EventKind, EventQueue, FULL, GyroBias};
pub use crate::app::options::Options;
pub use crate::app::report::Report;
pub use crate::app::second_core::SecondCore;
pub use crate::app::settings::WindowView;
pub use crate::app::timing::{FrameTiming, HardwareModel, MemoryPeaks, SYSTEM_TICKS_PER_MS};
pub use crate::app::ui::Keycaps;
pub use crate::audio::{SAMPLE_RATE, SAMPLES_PER_TICK};
pub use crate::base::assets::help_text::NO_DSP_FIRMWARE;
pub use crate::base::assets::{Diagnostic, Storage, TextFile, read_optional_text};
pub use disk::DiskStorage;

/// The frame as plain data.
pub mod frame {
    pub use crate::gpu::frame::*;
}

/// A tick's sound as plain data, and what hands it to the DSP.
pub mod sound {
    pub use crate::audio::{
        Biquad, CHANNELS, ChannelId, ClipId, Dsp, Scheduler, SoundFrame, WaveBuffer,
    };
}

/// The network that a front end lends to the game, and the connections that run over it.
pub mod transport {
    pub use crate::net::Advert;
    pub use crate::net::RoomLink;
    pub use crate::net::transport::*;
    pub use crate::net::websocket::{Browser, WebSocket, WebSocketNetwork, WebSocketState};
}
