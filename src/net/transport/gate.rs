//! Counts handshakes and connections, for each machine and in all, and decides who may have more.
//! No check walks the connections.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::address::Peer;
use super::cookie::COOKIE_LIFETIME_TICKS;
use super::{ConnectionId, Machine, Tick};

/// With the handshakes that are pending, these leave slots for an endpoint's own connections.
const MAX_CONNECTIONS: usize = 30_000;
const MAX_PENDING: usize = 2048;
const SPARE_PENDING: usize = 16;
/// Handshakes allowed in a cookie's lifetime, beyond twice the limit on connections.
const SPARE_HANDSHAKES: usize = 8;
/// The most in a cookie's lifetime, however large the server: a fraction of one core.
const MAX_HANDSHAKES: usize = 6000;
/// After this many refusals in a tick, the rest go unanswered.
const MAX_REFUSALS: u32 = 32;

/// How many connections an endpoint accepts. The limits on handshakes follow from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectionLimits {
    pub total: usize,
    /// The most from one [`Machine`].
    pub per_address: usize,
}

impl ConnectionLimits {
    fn in_all(self) -> Load {
        let open = self.total.min(MAX_CONNECTIONS);
        Load {
            open,
            pending: (open / 2 + SPARE_PENDING).min(MAX_PENDING),
            recent: (2 * open + SPARE_HANDSHAKES).min(MAX_HANDSHAKES),
        }
    }

    /// One machine gets only part of the handshakes, so that it can't keep the others out.
    fn for_a_machine(self) -> Load {
        let all = self.in_all();
        let open = self.per_address.min(MAX_CONNECTIONS);
        Load {
            open,
            pending: open.min(all.pending / 2),
            recent: (2 * open + SPARE_HANDSHAKES).min(all.recent * 3 / 4),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Load {
    open: usize,
    pending: usize,
    /// The handshakes that began within a cookie's lifetime.
    recent: usize,
}

/// A handshake, by its client and its nonce.
pub type AttemptKey = (Peer, u64);

#[derive(Default)]
pub struct HandshakeGate {
    all: Load,
    machines: BTreeMap<Machine, Load>,
    /// The recent handshakes. Each is kept for as long as its cookie could be valid, so that a
    /// replay starts no other.
    attempts: BTreeMap<AttemptKey, ConnectionId>,
    /// When each was charged to its machine, oldest first.
    charges: VecDeque<(Tick, AttemptKey)>,
    clients: BTreeSet<(Peer, ConnectionId)>,
    /// A tick, and how many were refused in it.
    refusals: (Tick, u32),
}

impl HandshakeGate {
    /// Forgets the handshakes that are no longer recent.
    pub fn expire(&mut self, now: Tick) {
        while let Some((_, key)) =
            (self.charges).pop_front_if(|(at, _)| now >= *at + COOKIE_LIFETIME_TICKS)
        {
            self.attempts.remove(&key);
            self.count(key.0, |load| load.recent -= 1);
        }
    }

    pub fn attempt(&self, key: AttemptKey) -> Option<ConnectionId> {
        self.attempts.get(&key).copied()
    }

    /// An open connection from that very socket.
    pub fn client_at(&self, peer: Peer) -> Option<ConnectionId> {
        let (at, id) = self.clients.range((peer, ConnectionId::LEAST)..).next()?;
        (*at == peer).then_some(*id)
    }

    /// Whether `peer` may have a connection. One that replaces another needs no room.
    pub fn has_room(&self, peer: Peer, limits: ConnectionLimits) -> bool {
        self.client_at(peer).is_some() || self.is_under(peer, limits, |load| load.open)
    }

    pub fn may_begin(&self, peer: Peer, limits: ConnectionLimits) -> bool {
        self.is_under(peer, limits, |load| load.pending)
            && self.is_under(peer, limits, |load| load.recent)
    }

    pub fn may_refuse(&mut self, now: Tick) -> bool {
        if self.refusals.0 != now {
            self.refusals = (now, 0);
        }
        self.refusals.1 += 1;
        self.refusals.1 <= MAX_REFUSALS
    }

    pub fn begin_handshake(&mut self, key: AttemptKey, id: ConnectionId, now: Tick) {
        self.attempts.insert(key, id);
        self.count(key.0, |load| load.pending += 1);
        self.charge(key, now);
    }

    /// Counts more work on a handshake as a new one, if the rate allows.
    pub fn try_charge(&mut self, key: AttemptKey, limits: ConnectionLimits, now: Tick) -> bool {
        let is_allowed = self.is_under(key.0, limits, |load| load.recent);
        if is_allowed {
            self.charge(key, now);
        }
        is_allowed
    }

    pub fn end_handshake(&mut self, peer: Peer) {
        self.count(peer, |load| load.pending -= 1);
    }

    pub fn add_client(&mut self, peer: Peer, id: ConnectionId) {
        self.clients.insert((peer, id));
        self.count(peer, |load| load.open += 1);
    }

    /// It does nothing for a connection that is not a client's.
    pub fn remove_client(&mut self, peer: Peer, id: ConnectionId) {
        if self.clients.remove(&(peer, id)) {
            self.count(peer, |load| load.open -= 1);
        }
    }

    /// Moves a client, unless that takes it to a machine with `per_address` connections already.
    pub fn try_move(
        &mut self,
        id: ConnectionId,
        [from, to]: [Peer; 2],
        per_address: usize,
    ) -> bool {
        let is_allowed =
            from.address.machine() == to.address.machine() || self.load_of(to).open < per_address;
        if is_allowed {
            self.remove_client(from, id);
            self.add_client(to, id);
        }
        is_allowed
    }

    fn charge(&mut self, key: AttemptKey, now: Tick) {
        self.charges.push_back((now, key));
        self.count(key.0, |load| load.recent += 1);
    }

    fn is_under(&self, peer: Peer, limits: ConnectionLimits, of: fn(Load) -> usize) -> bool {
        of(self.all) < of(limits.in_all()) && of(self.load_of(peer)) < of(limits.for_a_machine())
    }

    fn load_of(&self, peer: Peer) -> Load {
        let load = self.machines.get(&peer.address.machine());
        load.copied().unwrap_or_default()
    }

    fn count(&mut self, peer: Peer, change: fn(&mut Load)) {
        change(&mut self.all);
        let machine = peer.address.machine();
        let load = self.machines.entry(machine).or_default();
        change(load);
        if *load == Load::default() {
            self.machines.remove(&machine);
        }
    }
}
