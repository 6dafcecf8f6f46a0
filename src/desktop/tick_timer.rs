//! Keeps a loop with no window to sixty ticks a second.

use std::thread;
use std::time::{Duration, Instant};

use crate::base::maths::TICKS_PER_SECOND;

/// After a longer stall than this, the ticks that were missed are never played.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);

/// The time of the next tick.
pub struct TickTimer {
    /// Ticks are counted from here, not added up, so that no rounding builds up.
    origin: Instant,
    ticks: u64,
}

impl TickTimer {
    /// One whose first tick starts now.
    pub fn start() -> Self {
        Self {
            origin: Instant::now(),
            ticks: 0,
        }
    }

    /// Sleeps until the next tick is due. Returns the length of a stall that it has given up on.
    pub fn wait(&mut self) -> Option<Duration> {
        self.ticks += 1;
        let due = self.origin + Duration::from_secs(self.ticks) / TICKS_PER_SECOND;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let stall = Some(due.elapsed()).filter(|late| *late > MAX_CATCH_UP)?;
        *self = Self::start();
        Some(stall)
    }
}
