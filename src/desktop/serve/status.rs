//! How well the server has kept time, for a line of its log now and then.

use std::fmt;
use std::time::Duration;

use crate::base::maths::TICKS_PER_SECOND;

/// Totals since the last such line.
#[derive(Default)]
pub struct TickStats {
    pub ticks: u32,
    /// The ticks that ended after the next was due.
    late: u32,
    slowest: Duration,
    unsent: usize,
}

impl TickStats {
    /// Counts a tick that ended this long after it was due to start, and the datagrams that it had to
    /// drop.
    pub fn add(&mut self, took: Duration, unsent: usize) {
        self.ticks += 1;
        self.late += u32::from(took * TICKS_PER_SECOND > Duration::from_secs(1));
        self.slowest = self.slowest.max(took);
        self.unsent += unsent;
    }
}

impl fmt::Display for TickStats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            ticks,
            late,
            slowest,
            unsent,
        } = self;
        let slowest_ms = slowest.as_secs_f64() * 1000.0;
        write!(
            out,
            "ticks={ticks} late={late} slowest_ms={slowest_ms:.1} unsent={unsent}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_is_late_when_it_ends_after_the_next_is_due() {
        let mut stats = TickStats::default();
        for took_ms in [16, 40, 17, 1] {
            stats.add(Duration::from_millis(took_ms), 2);
        }
        assert_eq!(stats.to_string(), "ticks=4 late=2 slowest_ms=40.0 unsent=8");
    }
}
