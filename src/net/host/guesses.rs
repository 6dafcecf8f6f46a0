//! Limits how often one machine may try a room code or a password that turns out to be wrong.

use std::collections::BTreeMap;

use crate::net::SECOND;
use crate::net::rate_limit::{Rate, RateLimiter};
use crate::net::transport::Machine;

/// Enough for a whole room behind one router to mistype once.
const MIN_BURST: usize = 8;
const INTERVAL_TICKS: u32 = 10 * SECOND;

pub struct GuessLimiter {
    rate: Rate,
    machines: BTreeMap<Machine, RateLimiter>,
}

impl GuessLimiter {
    /// A machine may be wrong once for each connection that it is allowed, and then once in 10 s.
    pub fn new(connections_per_machine: usize) -> Self {
        Self {
            rate: Rate {
                burst: connections_per_machine.max(MIN_BURST) as u32,
                interval_ticks: INTERVAL_TICKS,
            },
            machines: BTreeMap::new(),
        }
    }

    /// While this is false the right answer must be refused too, or the refusals would still tell
    /// it from the wrong ones.
    pub fn allows(&self, machine: Machine, now: u64) -> bool {
        (self.machines.get(&machine)).is_none_or(|limiter| limiter.allows(self.rate, now))
    }

    pub fn count_wrong(&mut self, machine: Machine, now: u64) {
        let limiter = self.machines.entry(machine).or_default();
        limiter.try_spend(self.rate, now);
    }

    /// Forgets the machines that owe nothing.
    pub fn expire(&mut self, now: u64) {
        self.machines.retain(|_, limiter| !limiter.is_empty(now));
    }
}
