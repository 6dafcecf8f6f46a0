//! A leaky bucket, for whatever a client may do only so often.

/// So many at once, and then one in each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval_ticks: u32,
}

/// It holds the tick at which the bucket will be empty, so it needs no updates.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter(u64);

impl RateLimiter {
    pub fn allows(self, rate: Rate, now: u64) -> bool {
        self.0 <= now + u64::from(rate.burst - 1) * u64::from(rate.interval_ticks)
    }

    /// Returns whether one more is allowed, and counts it if so.
    pub fn try_spend(&mut self, rate: Rate, now: u64) -> bool {
        let is_allowed = self.allows(rate, now);
        if is_allowed {
            self.0 = self.0.max(now) + u64::from(rate.interval_ticks);
        }
        is_allowed
    }

    pub fn is_empty(self, now: u64) -> bool {
        self.0 <= now
    }
}
