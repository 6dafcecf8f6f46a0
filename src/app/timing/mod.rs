//! The frame times that a front end measures, and statistics on them. No clock is read here.

mod frame_stats;
mod histogram;
mod meter;

use serde::Serialize;

pub use frame_stats::{FrameStats, TimingReport};
pub use histogram::TimeSummary;
pub use meter::{FrameMeter, MeterReading, SceneTally};

/// The console's screens refresh 59.83 times a second. A window's sixtieth is near enough the same.
pub const REFRESH_MS: f32 = 16.714;
/// What `svcGetSystemTick` counts in a millisecond, on every model: an Old 3DS's cycles.
pub const SYSTEM_TICKS_PER_MS: f64 = 268_111.856;
/// [`FrameTiming::gpu_ms`] is of the frame so many before, since the GPU draws while the next is made.
pub const GPU_LAG_FRAMES: usize = 1;

/// What the game is running on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum HardwareModel {
    #[default]
    #[serde(rename = "desktop")]
    Desktop,
    /// A 3DS, 3DS XL or 2DS, or an emulator of one.
    #[serde(rename = "old-3ds")]
    Old3ds,
    /// It has three times the clock, and the same GPU.
    #[serde(rename = "new-3ds")]
    New3ds,
}

impl HardwareModel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Desktop => "Desktop",
            Self::Old3ds => "Old 3DS",
            Self::New3ds => "New 3DS",
        }
    }
}

/// What a frame took, with every wait left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTiming {
    /// The tick that the frame shows.
    pub tick_ms: f32,
    /// Any ticks before that one, which made up for a late frame.
    pub catch_up_ms: f32,
    /// Filling the frame.
    pub build_ms: f32,
    /// Writing its commands, which can't start until the GPU has finished the frame before.
    pub submit_ms: f32,
    /// The GPU's time for the last frame that it has finished.
    pub gpu_ms: f32,
    /// The second core's time on the school, with the pauses between its slices. It is no part of
    /// [`cpu_ms`](Self::cpu_ms).
    pub school_ms: f32,
    /// The share of the school's tick that the second core did, from 0 to 1. The rest, and any wait
    /// for that core, is in `tick_ms`.
    pub school_share: f32,
    /// The screen's refreshes since the frame before. With more than one it was late.
    pub refreshes: u32,
    /// Whether the GPU is software on the CPU's own thread, as in a page, so that their times add up.
    pub shares_thread: bool,
}

impl FrameTiming {
    /// Adds a tick that took this long to a frame that is yet to be drawn, where each tick stands for
    /// one refresh.
    pub fn add_tick(&mut self, tick_ms: f32) {
        self.catch_up_ms += std::mem::replace(&mut self.tick_ms, tick_ms);
        self.refreshes = self.refreshes.saturating_add(1);
    }

    /// The CPU's time, as it would be for a frame that had nothing to make up.
    pub fn cpu_ms(&self) -> f32 {
        self.tick_ms + self.build_ms + self.submit_ms
    }

    /// How long a frame holds the GPU up. On a shared thread that includes the CPU's turn.
    pub fn gpu_period_ms(&self) -> f32 {
        if self.shares_thread {
            self.gpu_ms + self.cpu_ms()
        } else {
            self.gpu_ms
        }
    }

    /// The time from the frame before.
    pub fn frame_ms(&self) -> f32 {
        self.refreshes as f32 * REFRESH_MS
    }

    /// Whether a picture stayed on the screen for a second refresh.
    pub fn is_late(&self) -> bool {
        self.refreshes > 1
    }

    /// Whether the frame took far longer than its work did, as after HOME or behind a hidden
    /// window.
    pub fn is_interrupted(&self) -> bool {
        self.frame_ms() > 250.0 + self.cpu_ms() + self.catch_up_ms + self.gpu_ms
    }
}

/// The most of each of the console's memories that was in use at once.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct MemoryPeaks {
    /// Render targets.
    pub vram_bytes: usize,
    /// What the GPU and the DSP read.
    pub linear_bytes: usize,
    /// All else, with the gaps between.
    pub heap_bytes: usize,
}
