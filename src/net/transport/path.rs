//! Decides where a host sends, when a client's datagrams start to come from another address.
//!
//! An authentic datagram proves who wrote it, but not where they are: the client may have forged
//! its source, or an eavesdropper may have raced a copy. So, as in QUIC, a new port is followed at
//! once, and a new IP address once a challenge sent there is answered. The old address is
//! challenged too, and is kept for as long as it answers.

use arrayvec::ArrayVec;

use super::address::Peer;
use super::bandwidth::UDP_HEADER_BYTES;
use super::context::Context;
use super::parts::{EMPTY_DATAGRAM_BYTES, PART_HEADER_BYTES, PathToken};
use super::{TICKS_PER_SECOND, Tick};

const CHALLENGE_BYTES: usize =
    EMPTY_DATAGRAM_BYTES - UDP_HEADER_BYTES + PART_HEADER_BYTES + size_of::<PathToken>();
const OLD_CHALLENGE_TICKS: Tick = TICKS_PER_SECOND / 4;
/// An answer from the old address keeps the connection there for this long.
const TRUST_TICKS: Tick = TICKS_PER_SECOND;
/// A change is over once all has come from the address in use for this long.
const SETTLE_TICKS: Tick = 2 * TICKS_PER_SECOND;

struct Candidate {
    peer: Peer,
    token: PathToken,
    is_proven: bool,
    /// The bytes received from it, less those sent to it, while it is not proven.
    credit: usize,
}

pub struct PathChange {
    old: Peer,
    old_token: PathToken,
    next_old_challenge: Tick,
    old_trusted_until: Tick,
    /// Where the newest datagram came from, unless that was the old address.
    candidate: Option<Candidate>,
    settles_at: Tick,
}

impl PathChange {
    pub fn new(old: Peer, context: &mut Context) -> Self {
        Self {
            old,
            old_token: context.random(),
            next_old_challenge: context.now,
            old_trusted_until: 0,
            candidate: None,
            settles_at: 0,
        }
    }

    /// Notes where the newest datagram came from, while the host is sending to `current`.
    pub fn note_source(&mut self, from: Peer, bytes: usize, current: Peer, context: &mut Context) {
        if from != current {
            self.settles_at = context.now + SETTLE_TICKS;
        }
        self.candidate.take_if(|it| it.peer != from);
        if from != self.old {
            let candidate = self.candidate.get_or_insert_with(|| Candidate {
                peer: from,
                token: context.random(),
                is_proven: [self.old, current]
                    .iter()
                    .any(|known| from == *known || from.address.has_ip_of(known.address)),
                credit: 0,
            });
            candidate.credit = candidate.credit.saturating_add(bytes);
        }
    }

    pub fn note_response(&mut self, token: PathToken, now: Tick) {
        if token == self.old_token {
            self.old_trusted_until = now + TRUST_TICKS;
        } else if let Some(candidate) = &mut self.candidate {
            candidate.is_proven |= token == candidate.token;
        }
    }

    /// Where the host should send, or `None` to stay where it is.
    pub fn destination(&self, now: Tick) -> Option<Peer> {
        match &self.candidate {
            Some(candidate) if now >= self.old_trusted_until => {
                candidate.is_proven.then_some(candidate.peer)
            }
            _ => Some(self.old),
        }
    }

    /// The challenges to send in answer to a datagram.
    pub fn take_challenges(&mut self, now: Tick) -> ArrayVec<(Peer, PathToken), 2> {
        let mut challenges = ArrayVec::new();
        if now >= self.next_old_challenge {
            self.next_old_challenge = now + OLD_CHALLENGE_TICKS;
            challenges.push((self.old, self.old_token));
        }
        if let Some(candidate) = self.candidate.as_mut().filter(|it| !it.is_proven)
            && let Some(credit) = candidate.credit.checked_sub(CHALLENGE_BYTES)
        {
            candidate.credit = credit;
            challenges.push((candidate.peer, candidate.token));
        }
        challenges
    }

    pub fn is_settled(&self, now: Tick) -> bool {
        now >= self.settles_at
    }
}
