//! Formats a time as minutes and seconds, without allocating.

use std::fmt;

use crate::base::maths::TICKS_PER_SECOND;

/// A duration that displays as `m:ss`.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub seconds: u32,
}

impl Clock {
    /// Rounds down to whole seconds.
    pub fn from_ticks(ticks: u32) -> Self {
        Self {
            seconds: ticks / TICKS_PER_SECOND,
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{:02}", self.seconds / 60, self.seconds % 60)
    }
}
