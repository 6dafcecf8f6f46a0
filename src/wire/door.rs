//! Who may open a line. Nothing is remembered of a caller until it has brought back a cookie.

use std::collections::VecDeque;
use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher24};

use super::notice::Cookie;
use super::{Address, TICKS_PER_SECOND, Tick};

/// A cookie is good for this long, and a join counts against the rate for as long.
const MEMORY_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// Joins allowed in that time, over twice the limit on lines.
const SPARE_JOINS: usize = 8;
/// A good cookie costs a walk over every line. After this many in vain, the rest of a tick's are dropped.
const MAX_REFUSALS: u32 = 32;

/// How many callers an exchange takes. In any ten seconds it takes twice as many joins, and 8 more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Callers' lines in all.
    pub lines: usize,
    /// Callers' lines from one IP address or node.
    pub per_address: usize,
}

/// The far end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer {
    pub address: Address,
    /// Which of our links reaches it.
    pub link: u8,
}

impl Peer {
    fn shares_a_machine_with(self, other: Self) -> bool {
        match (self.address, other.address) {
            (Address::Ip(ours), Address::Ip(theirs)) => ours.ip() == theirs.ip(),
            (ours, theirs) => ours == theirs,
        }
    }
}

/// What comes of a claim.
pub enum Verdict {
    Admit,
    Busy,
    /// It is forged, stale or a repeat.
    Ignore,
}

struct Join {
    peer: Peer,
    cookie_made: Tick,
    admitted: Tick,
}

pub struct Door {
    secret: [u8; 16],
    /// Oldest first. Each outlasts its cookie, so no cookie opens two lines.
    joins: VecDeque<Join>,
    /// A tick, and how many good cookies were turned away in it.
    refusals: (Tick, u32),
}

impl Door {
    pub fn new(secret: [u8; 16]) -> Self {
        Self {
            secret,
            joins: VecDeque::new(),
            refusals: (0, 0),
        }
    }

    /// A number for our own question, which nobody who has not heard it can guess.
    pub fn nonce(&self, serial: u64) -> u64 {
        let hasher = SipHasher24::new_with_key(&self.secret);
        hasher.hash(&serial.to_le_bytes()).h1
    }

    pub fn cookie(&self, peer: Peer, nonce: u64, made: Tick) -> Cookie {
        let mut hasher = SipHasher24::new_with_key(&self.secret);
        hasher.write(&nonce.to_le_bytes());
        hasher.write(&made.to_le_bytes());
        hasher.write(&[peer.link]);
        match peer.address {
            Address::Ip(socket) => {
                hasher.write(&socket.ip().octets());
                hasher.write(&socket.port().to_le_bytes());
            }
            Address::Node(node) => hasher.write(&node.to_le_bytes()),
        }
        let key = hasher.finish128().as_bytes();
        Cookie { made, key }
    }

    /// Judges a cookie that has come back, given the far ends of the lines that callers have now.
    pub fn judge(
        &mut self,
        (peer, nonce, cookie): (Peer, u64, Cookie),
        limits: Limits,
        callers: impl Iterator<Item = Peer> + Clone,
        now: Tick,
    ) -> Verdict {
        let is_fresh = |since: Tick| now.checked_sub(since).is_some_and(|age| age < MEMORY_TICKS);
        if !is_fresh(cookie.made) || self.cookie(peer, nonce, cookie.made) != cookie {
            return Verdict::Ignore;
        }
        let refusals = if self.refusals.0 == now {
            self.refusals.1
        } else {
            0
        };
        if refusals >= MAX_REFUSALS {
            return Verdict::Ignore;
        }
        self.refusals = (now, refusals + 1);
        let stale = self.joins.partition_point(|join| !is_fresh(join.admitted));
        self.joins.drain(..stale);
        if (self.joins.iter()).any(|join| join.peer == peer && join.cookie_made >= cookie.made) {
            return Verdict::Ignore;
        }
        // The new line takes the place of one from the very same socket.
        let callers = callers.filter(|&caller| caller != peer);
        let joins = self.joins.iter().map(|join| join.peer);
        let is_near = |other: &Peer| peer.shares_a_machine_with(*other);
        let rate = |lines: usize| lines.saturating_mul(2).saturating_add(SPARE_JOINS);
        if joins.len() >= rate(limits.lines)
            || joins.filter(is_near).count() >= rate(limits.per_address)
            || callers.clone().count() >= limits.lines
            || callers.filter(is_near).count() >= limits.per_address
        {
            return Verdict::Busy;
        }
        self.refusals = (now, refusals);
        self.joins.push_back(Join {
            peer,
            cookie_made: cookie.made,
            admitted: now,
        });
        Verdict::Admit
    }
}
