//! Manages all the connections on a link: opens them, accepts them, and dispatches what arrives.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use arrayvec::ArrayVec;
use bytes::Bytes;

use super::auth::ConnectionSide;
use super::connection::{Connection, DisconnectReason, SendContext, TIMEOUT_TICKS};
use super::gate::{ClaimVerdict, ConnectionLimits, HandshakeGate, LinkId, Peer};
use super::handshake::{Cookie, HandshakeBody, HandshakePacket};
use super::{
    Link, MAX_ADVERT_BYTES, MAX_DATAGRAM_BYTES, NetAddress, NetChannel, TICKS_PER_SECOND, Tick,
};

/// A tick reads at most this many datagrams from a link, and some more for each connection.
const READS_PER_TICK: usize = 64;
const READS_PER_CONNECTION: usize = 8;
/// While this many events wait for the owner, nothing is read.
const MAX_EVENTS: usize = 8192;
/// Adverts are accepted for this long after a probe.
const PROBE_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// The serial number of the probes' nonce. No connection has it.
const PROBE_SERIAL: u64 = 0;

/// An endpoint never uses the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportEvent {
    /// A connection that this endpoint opened is ready.
    Connected(ConnectionId),
    /// A client has opened a connection to this endpoint.
    Accepted(ConnectionId, NetAddress),
    Message(ConnectionId, NetChannel, Bytes),
    /// A connection's last event. There is none if this endpoint disconnected.
    Disconnected(ConnectionId, DisconnectReason),
    /// A host has answered a probe with its advert. It may have another protocol version.
    Discovered(NetAddress, Vec<u8>),
}

/// Both opens and accepts connections on one link, since a client may become the host on the same
/// socket. Using the id of a closed connection does nothing.
pub struct Endpoint {
    context: SendContext,
    gate: HandshakeGate,
    limits: Option<ConnectionLimits>,
    advert: ArrayVec<u8, MAX_ADVERT_BYTES>,
    probing_until: Tick,
    connections: BTreeMap<ConnectionId, Connection>,
    /// The same connections, by peer. A peer has two when each end has connected to the other.
    by_peer: BTreeSet<(Peer, ConnectionId)>,
    last_id: ConnectionId,
    events: VecDeque<TransportEvent>,
    bytes_in: u64,
    /// Reused buffer for received datagrams.
    buffer: Vec<u8>,
}

impl Endpoint {
    /// An endpoint that does not listen yet. `secret` keys its cookies, and must not be guessable.
    pub fn new(link: Box<dyn Link>, protocol: u16, secret: [u8; 16]) -> Self {
        Self {
            context: SendContext {
                links: vec![link],
                protocol,
                now: 0,
                bytes_out: 0,
            },
            gate: HandshakeGate::new(secret),
            limits: None,
            advert: ArrayVec::new(),
            probing_until: 0,
            connections: BTreeMap::new(),
            by_peer: BTreeSet::new(),
            last_id: ConnectionId(PROBE_SERIAL),
            events: VecDeque::new(),
            bytes_in: 0,
            // One spare byte, to detect a datagram that was too long and got truncated.
            buffer: vec![0; MAX_DATAGRAM_BYTES + 1],
        }
    }

    /// Accepts connections and answers probes, or with `None` ignores both. Open connections stay.
    pub fn listen(&mut self, limits: Option<ConnectionLimits>) {
        self.limits = limits;
    }

    /// Listens on a second link too, in place of any second link before it.
    pub fn also_listen_on(&mut self, link: Box<dyn Link>) {
        self.context.links.truncate(1);
        self.context.links.push(link);
    }

    /// Sets the answer to a probe, cut to [`MAX_ADVERT_BYTES`] bytes. An empty one is not sent.
    pub fn advertise(&mut self, advert: &[u8]) {
        self.advert = advert.iter().copied().take(MAX_ADVERT_BYTES).collect();
    }

    /// Asks once for the advert of whoever listens at `to`, which may be a broadcast address.
    pub fn probe(&mut self, to: NetAddress) {
        self.probing_until = self.context.now + PROBE_TICKS;
        let nonce = self.gate.nonce(PROBE_SERIAL);
        self.context
            .send_handshake(on_first_link(to), nonce, HandshakeBody::Probe);
    }

    /// Starts to connect. Messages sent meanwhile are queued.
    pub fn connect(&mut self, to: NetAddress) -> ConnectionId {
        let nonce = self.gate.nonce(self.last_id.0 + 1);
        let connection = Connection::connect(on_first_link(to), nonce, &mut self.context);
        self.add(connection)
    }

    /// Reads the links, closes connections that have timed out, and sends keep-alives.
    pub fn tick(&mut self) {
        self.context.now += 1;
        let mut buffer = std::mem::take(&mut self.buffer);
        for link in (0..self.context.links.len() as u8).map(LinkId) {
            for _ in 0..READS_PER_TICK + READS_PER_CONNECTION * self.connections.len() {
                if self.events.len() >= MAX_EVENTS {
                    break;
                }
                let source = &mut self.context.links[link.index()];
                let Some((address, length)) = source.receive(&mut buffer) else {
                    break;
                };
                self.bytes_in += length as u64;
                if length <= MAX_DATAGRAM_BYTES && is_one_machine(address) {
                    self.dispatch(Peer { address, link }, &buffer[..length]);
                }
            }
        }
        self.buffer = buffer;
        let ended: Vec<_> = (self.connections.iter_mut())
            .filter_map(|(&connection_id, connection)| {
                Some((connection_id, connection.tick(&mut self.context).err()?))
            })
            .collect();
        for (connection_id, reason) in ended {
            self.remove(connection_id, reason);
        }
    }

    pub fn next_event(&mut self) -> Option<TransportEvent> {
        self.events.pop_front()
    }

    /// Queues a message of 1 to [`MAX_MESSAGE`](super::MAX_MESSAGE) bytes. A connection whose
    /// reliable queue overflows is closed.
    pub fn send(&mut self, connection_id: ConnectionId, channel: NetChannel, message: &[u8]) {
        self.with_connection(connection_id, |connection, _| {
            connection.send(channel, message)
        });
    }

    /// Sends what is queued now. For the next 6 ticks the connection leaves flushing to its owner.
    pub fn flush(&mut self, connection_id: ConnectionId) {
        self.with_connection(connection_id, Connection::flush);
    }

    /// How long ago the peer was heard. A closed connection counts as silent for 4 s.
    pub fn silence_ticks(&self, connection_id: ConnectionId) -> u32 {
        let silence = |connection: &Connection| connection.silence_ticks(self.context.now);
        self.connections
            .get(&connection_id)
            .map_or(TIMEOUT_TICKS, silence) as u32
    }

    /// The smoothed round trip, without the peer's wait for its next flush. It is 0 until measured.
    pub fn round_trip_ms(&self, connection_id: ConnectionId) -> u16 {
        self.connections
            .get(&connection_id)
            .map_or(0, Connection::round_trip_ms)
    }

    /// Spends up to a second delivering reliable messages, and then disconnects. The connection has
    /// no more events.
    pub fn disconnect(&mut self, connection_id: ConnectionId) {
        self.flush(connection_id);
        match self.connections.get_mut(&connection_id) {
            Some(connection) if connection.is_connecting() => {
                self.remove(connection_id, DisconnectReason::ClosedByPeer)
            }
            Some(connection) if !connection.is_lingering() => connection.linger(self.context.now),
            _ => {}
        }
        self.events.retain(|event| match *event {
            TransportEvent::Connected(of)
            | TransportEvent::Accepted(of, _)
            | TransportEvent::Message(of, ..)
            | TransportEvent::Disconnected(of, _) => of != connection_id,
            TransportEvent::Discovered(..) => true,
        });
    }

    /// Flushes every connection once, disconnects them all now, and stops listening.
    pub fn close(&mut self) {
        for mut connection in std::mem::take(&mut self.connections).into_values() {
            _ = connection.flush(&mut self.context);
            connection.send_disconnect(&mut self.context);
        }
        self.by_peer.clear();
        self.events.clear();
        self.limits = None;
    }

    /// Whether the first link has stopped working.
    pub fn is_broken(&self) -> bool {
        self.context.links[LinkId::FIRST.index()].is_broken()
    }

    /// The bytes of all datagrams in and out, without UDP's and IP's headers.
    pub fn bytes(&self) -> [u64; 2] {
        [self.bytes_in, self.context.bytes_out]
    }

    fn add(&mut self, connection: Connection) -> ConnectionId {
        self.last_id.0 += 1;
        self.by_peer.insert((connection.peer, self.last_id));
        self.connections.insert(self.last_id, connection);
        self.last_id
    }

    fn remove(&mut self, connection_id: ConnectionId, reason: DisconnectReason) {
        if let Some(mut connection) = self.connections.remove(&connection_id) {
            self.by_peer.remove(&(connection.peer, connection_id));
            // A peer takes a disconnect as deliberate and does not reconnect, so none is sent after
            // a time-out.
            if connection.is_lingering()
                || matches!(
                    reason,
                    DisconnectReason::ClosedByPeer | DisconnectReason::ProtocolViolation
                )
            {
                connection.send_disconnect(&mut self.context);
            }
            if !connection.is_lingering() {
                self.events
                    .push_back(TransportEvent::Disconnected(connection_id, reason));
            }
        }
    }

    /// Runs `job` on a connection that the owner has not disconnected, and closes the connection if
    /// it fails.
    fn with_connection(
        &mut self,
        connection_id: ConnectionId,
        job: impl FnOnce(&mut Connection, &mut SendContext) -> Result<(), DisconnectReason>,
    ) {
        if let Some(connection) = self.connections.get_mut(&connection_id)
            && !connection.is_lingering()
            && let Err(reason) = job(connection, &mut self.context)
        {
            self.remove(connection_id, reason);
        }
    }

    /// The connection to `peer` with the next higher id.
    fn next_connection(&self, peer: Peer, connection_id: ConnectionId) -> Option<ConnectionId> {
        let next = self
            .by_peer
            .range((peer, ConnectionId(connection_id.0 + 1))..)
            .next();
        next.filter(|next| next.0 == peer).map(|next| next.1)
    }

    fn dispatch(&mut self, peer: Peer, datagram: &[u8]) {
        let packet = HandshakePacket::parse(datagram, self.context.protocol);
        if packet.is_some_and(|packet| self.handle_connectionless(peer, packet)) {
            return;
        }
        let mut connection_id = ConnectionId(0);
        while let Some(next) = self.next_connection(peer, connection_id) {
            connection_id = next;
            match packet {
                Some(packet) => self.with_connection(connection_id, |connection, context| {
                    connection.receive_handshake(packet, context)
                }),
                None => self.offer_datagram(connection_id, datagram),
            }
        }
    }

    /// Handles a handshake packet that belongs to no connection, and returns whether it was one.
    fn handle_connectionless(&mut self, peer: Peer, packet: HandshakePacket) -> bool {
        let now = self.context.now;
        let nonce = packet.nonce;
        match (packet.body, self.limits) {
            (HandshakeBody::Hello, Some(_)) if packet.protocol != self.context.protocol => {
                self.context
                    .send_handshake(peer, nonce, HandshakeBody::WrongVersion);
            }
            (HandshakeBody::Hello, Some(_)) => {
                let cookie = self.gate.cookie(peer, nonce, now);
                self.context
                    .send_handshake(peer, nonce, HandshakeBody::Challenge(cookie));
            }
            (HandshakeBody::Claim(cookie), Some(limits)) => self.admit(peer, nonce, cookie, limits),
            (HandshakeBody::Probe, Some(_)) if !self.advert.is_empty() => {
                self.context
                    .send_handshake(peer, nonce, HandshakeBody::Advert(&self.advert));
            }
            (HandshakeBody::Advert(advert), _)
                if now < self.probing_until && nonce == self.gate.nonce(PROBE_SERIAL) =>
            {
                (self.events).push_back(TransportEvent::Discovered(peer.address, advert.to_vec()));
            }
            _ => return false,
        }
        true
    }

    fn admit(&mut self, peer: Peer, nonce: u64, cookie: Cookie, limits: ConnectionLimits) {
        let now = self.context.now;
        let accepted = (self.connections.iter())
            .filter(|(_, connection)| connection.side == ConnectionSide::Host);
        let peers = accepted.clone().map(|(_, connection)| connection.peer);
        match self
            .gate
            .check_claim((peer, nonce, cookie), limits, peers, now)
        {
            ClaimVerdict::Ignore => {}
            ClaimVerdict::Busy => self
                .context
                .send_handshake(peer, nonce, HandshakeBody::Busy),
            ClaimVerdict::Admit => {
                if let Some((&old, _)) =
                    { accepted }.find(|(_, connection)| connection.peer == peer)
                {
                    self.remove(old, DisconnectReason::Replaced);
                }
                let connection_id = self.add(Connection::accept(peer, cookie, now));
                self.events
                    .push_back(TransportEvent::Accepted(connection_id, peer.address));
            }
        }
    }

    /// Offers a datagram to a connection, which takes it if it verifies under that connection's
    /// key.
    fn offer_datagram(&mut self, connection_id: ConnectionId, datagram: &[u8]) {
        let Some(connection) = self.connections.get_mut(&connection_id) else {
            return;
        };
        let was_connecting = connection.is_connecting();
        let is_wanted = !connection.is_lingering();
        let Some(verified) = connection.verify(datagram, self.context.now) else {
            return;
        };
        if was_connecting {
            self.events
                .push_back(TransportEvent::Connected(connection_id));
        }
        let outcome = connection.receive(verified, |channel, message| {
            if is_wanted {
                (self.events).push_back(TransportEvent::Message(connection_id, channel, message));
            }
        });
        if let Err(reason) = outcome {
            self.remove(connection_id, reason);
        }
    }
}

fn on_first_link(address: NetAddress) -> Peer {
    Peer {
        address,
        link: LinkId::FIRST,
    }
}

/// Answering a datagram from a broadcast or multicast address would send to many machines.
fn is_one_machine(address: NetAddress) -> bool {
    match address {
        NetAddress::Ip(socket) => !socket.ip().is_broadcast() && !socket.ip().is_multicast(),
        NetAddress::Node(node) => node != u16::MAX,
    }
}
