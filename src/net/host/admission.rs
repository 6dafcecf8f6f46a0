//! Who may come in: the ban list, the password, and a limit on wrong guesses at that or at a code.

use std::collections::BTreeMap;

use super::ban_list::BanList;
use crate::net::SECOND;
use crate::net::rate_limit::{Rate, RateLimiter};
use crate::net::refusal::Refusal;
use crate::net::server_info::Password;
use crate::net::transport::Machine;

/// Enough for a whole room behind one router to mistype once.
const MIN_GUESS_BURST: usize = 8;
const GUESS_INTERVAL_TICKS: u32 = 10 * SECOND;

/// A try at a password or a room's code.
pub struct Guess {
    pub machine: Machine,
    pub is_right: bool,
    /// A player with a seat already knows the answer, so a neighbour's guesses don't keep them out.
    pub has_seat: bool,
}

pub struct Admission {
    pub password: Option<Password>,
    pub bans: BanList,
    guess_rate: Rate,
    wrong_guesses: BTreeMap<Machine, RateLimiter>,
}

impl Admission {
    /// A machine may be wrong once for each connection that it is allowed, and then once in 10 s.
    pub fn new(password: Option<Password>, connections_per_machine: usize) -> Self {
        Self {
            password,
            bans: BanList::default(),
            guess_rate: Rate {
                burst: connections_per_machine.max(MIN_GUESS_BURST) as u32,
                interval_ticks: GUESS_INTERVAL_TICKS,
            },
            wrong_guesses: BTreeMap::new(),
        }
    }

    /// Past the limit a right guess is refused too, or the refusals would still tell it from the
    /// wrong ones.
    pub fn count(&mut self, guess: Guess, now: u64) -> Result<(), Refusal> {
        let limiter = self.wrong_guesses.entry(guess.machine).or_default();
        if !guess.has_seat && !limiter.allows(self.guess_rate, now) {
            return Err(Refusal::TooManyGuesses);
        }
        if !guess.is_right {
            limiter.try_spend(self.guess_rate, now);
        }
        Ok(())
    }

    /// Forgets the machines that owe nothing.
    pub fn expire(&mut self, now: u64) {
        (self.wrong_guesses).retain(|_, limiter| !limiter.is_empty(now));
    }
}
