//! Decides who may open a connection. Nothing is stored for a client until it has returned a
//! cookie.

use std::collections::VecDeque;
use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher24};

use super::handshake::Cookie;
use super::{NetAddress, TICKS_PER_SECOND, Tick};

/// A cookie is good for this long, and a join counts against the rate for as long.
const COOKIE_LIFETIME_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// Joins allowed in a cookie's lifetime, beyond twice the limit on connections.
const SPARE_JOINS: usize = 8;
/// Checking a valid cookie walks every connection. After this many refusals in a tick, the rest are
/// dropped unchecked.
const MAX_REFUSALS: u32 = 32;

/// How many connections an endpoint accepts. In any ten seconds it allows twice as many joins, and
/// 8 more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectionLimits {
    pub total: usize,
    /// The most from one IP address or wireless node.
    pub per_address: usize,
}

/// The far end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer {
    pub address: NetAddress,
    pub link: LinkId,
}

/// One of an endpoint's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u8);

impl LinkId {
    /// The link that the endpoint was made with, and opens its own connections on.
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Peer {
    fn shares_a_machine_with(self, other: Self) -> bool {
        match (self.address, other.address) {
            (NetAddress::Ip(ours), NetAddress::Ip(theirs)) => ours.ip() == theirs.ip(),
            (ours, theirs) => ours == theirs,
        }
    }
}

/// The outcome of a client's claim.
pub enum ClaimVerdict {
    Admit,
    Busy,
    /// The cookie is forged, stale or already used.
    Ignore,
}

struct Join {
    peer: Peer,
    cookie_made: Tick,
    admitted: Tick,
}

pub struct HandshakeGate {
    secret: [u8; 16],
    /// Oldest first. Each is kept longer than its cookie is valid, so no cookie opens two
    /// connections.
    joins: VecDeque<Join>,
    /// A tick, and how many valid cookies were refused in it.
    refusals: (Tick, u32),
}

impl HandshakeGate {
    pub fn new(secret: [u8; 16]) -> Self {
        Self {
            secret,
            joins: VecDeque::new(),
            refusals: (0, 0),
        }
    }

    /// A nonce for one of this endpoint's requests, which only its receiver can know.
    pub fn nonce(&self, serial: u64) -> u64 {
        let hasher = SipHasher24::new_with_key(&self.secret);
        hasher.hash(&serial.to_le_bytes()).h1
    }

    pub fn cookie(&self, peer: Peer, nonce: u64, made: Tick) -> Cookie {
        let mut hasher = SipHasher24::new_with_key(&self.secret);
        hasher.write(&nonce.to_le_bytes());
        hasher.write(&made.to_le_bytes());
        hasher.write(&[peer.link.0]);
        match peer.address {
            NetAddress::Ip(socket) => {
                hasher.write(&socket.ip().octets());
                hasher.write(&socket.port().to_le_bytes());
            }
            NetAddress::Node(node) => hasher.write(&node.to_le_bytes()),
        }
        let key = hasher.finish128().as_bytes();
        Cookie { made, key }
    }

    /// Checks a returned cookie against the limits. `peers` are the clients that are connected now.
    pub fn check_claim(
        &mut self,
        (peer, nonce, cookie): (Peer, u64, Cookie),
        limits: ConnectionLimits,
        peers: impl Iterator<Item = Peer> + Clone,
        now: Tick,
    ) -> ClaimVerdict {
        let is_fresh = |since: Tick| {
            now.checked_sub(since)
                .is_some_and(|age| age < COOKIE_LIFETIME_TICKS)
        };
        if !is_fresh(cookie.made) || self.cookie(peer, nonce, cookie.made) != cookie {
            return ClaimVerdict::Ignore;
        }
        let refusals = if self.refusals.0 == now {
            self.refusals.1
        } else {
            0
        };
        if refusals >= MAX_REFUSALS {
            return ClaimVerdict::Ignore;
        }
        self.refusals = (now, refusals + 1);
        let stale = self.joins.partition_point(|join| !is_fresh(join.admitted));
        self.joins.drain(..stale);
        if (self.joins.iter()).any(|join| join.peer == peer && join.cookie_made >= cookie.made) {
            return ClaimVerdict::Ignore;
        }
        // A new connection replaces one from the same socket, so that one does not count.
        let peers = peers.filter(|&other| other != peer);
        let joins = self.joins.iter().map(|join| join.peer);
        let is_near = |other: &Peer| peer.shares_a_machine_with(*other);
        let rate = |connections: usize| connections.saturating_mul(2).saturating_add(SPARE_JOINS);
        if joins.len() >= rate(limits.total)
            || joins.filter(is_near).count() >= rate(limits.per_address)
            || peers.clone().count() >= limits.total
            || peers.filter(is_near).count() >= limits.per_address
        {
            return ClaimVerdict::Busy;
        }
        self.refusals = (now, refusals);
        self.joins.push_back(Join {
            peer,
            cookie_made: cookie.made,
            admitted: now,
        });
        ClaimVerdict::Admit
    }
}
