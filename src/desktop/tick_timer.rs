//! Paces a loop with no window at sixty ticks a second.

use std::thread;
use std::time::{Duration, Instant};

use crate::base::maths::TICKS_PER_SECOND;

/// After a longer stall than this, the ticks that were missed are never played.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);

pub struct TickTimer {
    /// Tick times are computed from this instant, not accumulated, so that no rounding error builds
    /// up.
    origin: Instant,
    ticks: u64,
}

impl TickTimer {
    pub fn start() -> Self {
        Self {
            origin: Instant::now(),
            ticks: 0,
        }
    }

    /// Sleeps until the next tick is due. After a stall too long to catch up, it restarts and
    /// returns the stall's length.
    pub fn wait(&mut self) -> Option<Duration> {
        self.ticks += 1;
        thread::sleep(self.due().saturating_duration_since(Instant::now()));
        let stall = Some(self.since_due()).filter(|late| *late > MAX_CATCH_UP)?;
        *self = Self::start();
        Some(stall)
    }

    /// How long ago the current tick should have started.
    pub fn since_due(&self) -> Duration {
        self.due().elapsed()
    }

    fn due(&self) -> Instant {
        self.origin + Duration::from_secs(self.ticks) / TICKS_PER_SECOND
    }
}
