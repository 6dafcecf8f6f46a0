//! Manages all the connections on a link: opens them, accepts them, and dispatches what arrives.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Poll;

use arrayvec::ArrayVec;
use bytes::Bytes;

use super::address::{LinkId, Peer};
use super::channels::MessagePool;
use super::cipher::{MAX_BODY_BYTES, Route};
use super::connection::{Authenticated, Connection, ConnectionState, TIMEOUT_TICKS};
use super::context::Context;
use super::cookie::{Cookie, CookieKey};
use super::gate::{AttemptKey, HandshakeGate};
use super::handshake::{HandshakeBody, HandshakePacket};
use super::initiator::Initiator;
use super::noise::{FirstMessage, ThirdMessage};
use super::round_trip::ticks_to_ms;
use super::table::ConnectionTable;
use super::{
    ConnectionId, ConnectionLimits, DisconnectReason, Fingerprint, Identity, Link,
    MAX_ADVERT_BYTES, MAX_DATAGRAM_BYTES, NetAddress, NetChannel, Network,
};

/// A tick reads at most this many datagrams from a link, and some more for each connection.
const READS_PER_TICK: usize = 64;
const READS_PER_CONNECTION: usize = 8;
/// And one more for this many that it would accept, so that an empty server keeps up with a crowd.
const PLACES_PER_READ: usize = 8;
/// While this many events wait for the owner, nothing is read.
const MAX_EVENTS: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportEvent {
    /// A connection that this endpoint opened is ready, and the host has proved this key.
    Connected(ConnectionId, Fingerprint),
    /// A client has opened a connection to this endpoint, and has proved this key.
    Accepted(ConnectionId, NetAddress, Fingerprint),
    /// A client is at another address.
    Moved(ConnectionId, NetAddress),
    Message(ConnectionId, NetChannel, Bytes),
    /// A connection's last event. There is none if this endpoint disconnected.
    Disconnected(ConnectionId, DisconnectReason),
    /// A host has answered a probe with its advert, after so many milliseconds. It may have another
    /// protocol version.
    Discovered(NetAddress, Vec<u8>, u16),
}

/// Both opens and accepts connections on one link, since a client may become the host on the same
/// socket. Using the id of a closed connection does nothing.
pub struct Endpoint {
    context: Context,
    cookie_key: CookieKey,
    gate: HandshakeGate,
    limits: Option<ConnectionLimits>,
    advert: ArrayVec<u8, MAX_ADVERT_BYTES>,
    connections: ConnectionTable,
    events: VecDeque<TransportEvent>,
    pool: MessagePool,
    bytes_in: u64,
    /// Reused buffers for a received datagram, and for its decrypted body.
    datagram: Vec<u8>,
    body: Vec<u8>,
}

impl Endpoint {
    /// An endpoint that does not listen yet. Peers know it by `identity`.
    pub fn new(
        link: Box<dyn Link>,
        protocol: u16,
        identity: &Identity,
        network: &mut dyn Network,
    ) -> Self {
        let mut context = Context::new(link, protocol, identity, network);
        Self {
            cookie_key: CookieKey(context.random()),
            context,
            gate: HandshakeGate::default(),
            limits: None,
            advert: ArrayVec::new(),
            connections: ConnectionTable::default(),
            events: VecDeque::new(),
            pool: MessagePool::new(),
            bytes_in: 0,
            // One spare byte, to detect a datagram that was too long and got truncated.
            datagram: vec![0; MAX_DATAGRAM_BYTES + 1],
            body: vec![0; MAX_BODY_BYTES],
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
        let nonce = self.cookie_key.probe_nonce(self.context.now);
        (self.context).send_handshake(Peer::on_first_link(to), nonce, HandshakeBody::Probe);
    }

    /// Starts to connect. Messages sent meanwhile are queued.
    pub fn connect(&mut self, to: NetAddress) -> ConnectionId {
        let host = Peer::on_first_link(to);
        (self.connections).add(|id| Connection::initiate(id, host, &mut self.context))
    }

    /// Reads the links, advances handshakes, closes connections that have timed out, and sends
    /// keep-alives and bulk.
    pub fn tick(&mut self) {
        self.context.now += 1;
        self.pool.recycle();
        for link in 0..self.context.links.len() as u8 {
            self.read(LinkId(link));
        }
        for slot in 0..self.connections.slots() {
            if let Some(connection) = self.connections.in_slot(slot) {
                let id = connection.id;
                match connection.tick(&mut self.context) {
                    Ok(None) => {}
                    Ok(Some(authenticated)) => self.accept(id, authenticated),
                    Err(reason) => self.remove(id, reason),
                }
            }
        }
    }

    pub fn next_event(&mut self) -> Option<TransportEvent> {
        self.events.pop_front()
    }

    /// Queues a message of 1 to [`MAX_MESSAGE`](super::MAX_MESSAGE) bytes. A connection whose
    /// reliable queue overflows is closed.
    pub fn send(&mut self, id: ConnectionId, channel: NetChannel, message: &[u8]) {
        self.with_connection(id, |connection| {
            Ok(connection.channels.send(channel, message)?)
        });
    }

    /// Sends an unreliable message, which would go stale, and [flushes](Self::flush).
    pub fn send_now(&mut self, id: ConnectionId, message: &[u8]) {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.send_now(message, &mut self.context);
        }
    }

    /// Queues up to [`MAX_BULK_BYTES`](super::MAX_BULK_BYTES) for a client, to be sent in what the
    /// other channels leave of 8,000 bytes a second. A longer message, a backlog of four times
    /// that, or a call on a connection that this endpoint opened, closes the connection.
    pub fn send_bulk(&mut self, id: ConnectionId, message: Arc<[u8]>) {
        self.with_connection(id, |connection| {
            Ok(connection.channels.send_bulk(message)?)
        });
    }

    /// How many bytes of the bulk message that is arriving have come, and its length.
    pub fn bulk_progress(&self, id: ConnectionId) -> Option<[usize; 2]> {
        self.connections.get(id)?.channels.bulk_progress()
    }

    /// How many bytes of bulk the client has yet to acknowledge.
    pub fn bulk_backlog(&self, id: ConnectionId) -> usize {
        let sender = (self.connections.get(id)).and_then(|it| it.channels.bulk_sender());
        sender.map_or(0, |it| it.backlog())
    }

    /// Sends what is queued now. For the next 6 ticks the connection leaves flushing to its owner.
    pub fn flush(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.flush(&mut self.context);
        }
    }

    /// How long ago the peer was heard. A closed connection counts as silent for 4 s.
    pub fn silence_ticks(&self, id: ConnectionId) -> u32 {
        let silence = |connection: &Connection| connection.silence_ticks(self.context.now);
        self.connections.get(id).map_or(TIMEOUT_TICKS, silence) as u32
    }

    /// The smoothed round trip, without the peer's wait for its next flush. It is 0 until measured.
    pub fn round_trip_ms(&self, id: ConnectionId) -> u16 {
        (self.connections.get(id)).map_or(0, Connection::round_trip_ms)
    }

    /// Spends up to a second delivering reliable messages, and then disconnects. The connection has
    /// no more events.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.flush(id);
        match self.connections.get_mut(id) {
            Some(connection) if connection.is_connecting() => {
                self.remove(id, DisconnectReason::ClosedByPeer)
            }
            Some(connection) if !connection.is_lingering() => connection.linger(self.context.now),
            _ => {}
        }
        self.events.retain(|event| match *event {
            TransportEvent::Connected(of, _)
            | TransportEvent::Accepted(of, ..)
            | TransportEvent::Moved(of, _)
            | TransportEvent::Message(of, ..)
            | TransportEvent::Disconnected(of, _) => of != id,
            TransportEvent::Discovered(..) => true,
        });
    }

    /// Flushes every connection once, disconnects them all now, and stops listening.
    pub fn close(&mut self) {
        for mut connection in self.connections.remove_all() {
            connection.flush(&mut self.context);
            connection.send_disconnect(&mut self.context);
        }
        self.gate = HandshakeGate::default();
        self.events.clear();
        self.limits = None;
    }

    /// See [`Link::reach`].
    pub fn reach(&mut self, to: NetAddress) -> Poll<Result<(), String>> {
        self.context.links[LinkId::FIRST.index()].reach(to)
    }

    /// Whether the first link has stopped working.
    pub fn is_broken(&self) -> bool {
        self.context.links[LinkId::FIRST.index()].is_broken()
    }

    /// The bytes of all datagrams in and out, without UDP's and IP's headers.
    pub fn bytes(&self) -> [u64; 2] {
        [self.bytes_in, self.context.bytes_out]
    }

    #[cold]
    fn remove(&mut self, id: ConnectionId, reason: DisconnectReason) {
        let Some(mut connection) = self.connections.remove(id) else {
            return;
        };
        if let ConnectionState::Responding(_) = connection.state {
            return self.gate.end_handshake(connection.peer);
        }
        self.gate.remove_client(connection.peer, id);
        // A peer takes a disconnect as deliberate and does not reconnect, so none is sent after a
        // time-out.
        if connection.is_lingering()
            || matches!(
                reason,
                DisconnectReason::ClosedByPeer | DisconnectReason::ProtocolViolation
            )
        {
            connection.send_disconnect(&mut self.context);
        }
        if !connection.is_lingering() {
            (self.events).push_back(TransportEvent::Disconnected(id, reason));
        }
    }

    /// Runs `job` on a connection that the owner has not disconnected, and closes the connection if
    /// it fails.
    fn with_connection(
        &mut self,
        id: ConnectionId,
        job: impl FnOnce(&mut Connection) -> Result<(), DisconnectReason>,
    ) {
        if let Some(connection) = self.connections.get_mut(id)
            && !connection.is_lingering()
            && let Err(reason) = job(connection)
        {
            self.remove(id, reason);
        }
    }

    fn read(&mut self, link: LinkId) {
        let places = self.limits.map_or(0, |limits| limits.total);
        let reads = READS_PER_CONNECTION * self.connections.count() + places / PLACES_PER_READ;
        let mut buffer = std::mem::take(&mut self.datagram);
        for _ in 0..READS_PER_TICK + reads {
            if self.events.len() >= MAX_EVENTS {
                break;
            }
            let source = &mut self.context.links[link.index()];
            let Some((address, length)) = source.receive(&mut buffer) else {
                break;
            };
            self.bytes_in += length as u64;
            if length <= MAX_DATAGRAM_BYTES && address.is_unicast() {
                let from = Peer { address, link };
                let datagram = &buffer[..length];
                match Route::slot_of(datagram) {
                    Some(slot) => self.receive_encrypted(from, slot, datagram),
                    None => self.receive_handshake(from, datagram),
                }
            }
        }
        self.datagram = buffer;
    }

    fn receive_encrypted(&mut self, from: Peer, slot: usize, datagram: &[u8]) {
        let now = self.context.now;
        let Some(connection) = self.connections.in_slot(slot) else {
            return;
        };
        let Some(opened) = connection.decrypt(datagram, &mut self.body, now) else {
            return;
        };
        let id = connection.id;
        if let Some(host) = connection.note_heard(now) {
            self.events.push_back(TransportEvent::Connected(id, host));
        }
        let is_wanted = !connection.is_lingering();
        let deliver = |channel, message| {
            if is_wanted {
                (self.events).push_back(TransportEvent::Message(id, channel, message));
            }
        };
        match connection.receive((from, opened), &mut self.pool, &mut self.context, deliver) {
            Ok(None) => {}
            Ok(Some(to)) => self.move_client(id, to),
            Err(reason) => self.remove(id, reason),
        }
    }

    #[cold]
    fn move_client(&mut self, id: ConnectionId, to: Peer) {
        let per_address = self.limits.map_or(usize::MAX, |limits| limits.per_address);
        if let Some(connection) = self.connections.get_mut(id)
            && self.gate.try_move(id, [connection.peer, to], per_address)
        {
            connection.peer = to;
            if !connection.is_lingering() {
                self.events.push_back(TransportEvent::Moved(id, to.address));
            }
        }
    }

    #[cold]
    fn receive_handshake(&mut self, from: Peer, datagram: &[u8]) {
        let now = self.context.now;
        let Some(packet) = HandshakePacket::parse(datagram, self.context.protocol) else {
            return;
        };
        let nonce = packet.nonce;
        self.gate.expire(now);
        match (packet.body, self.limits) {
            (HandshakeBody::Hello, Some(_)) if packet.protocol != self.context.protocol => {
                (self.context).send_handshake(from, nonce, HandshakeBody::WrongVersion);
            }
            (HandshakeBody::Hello, Some(_)) => {
                let cookie = self.cookie_key.cookie(from, nonce, now);
                (self.context).send_handshake(from, nonce, HandshakeBody::Challenge(&cookie));
            }
            (HandshakeBody::Initiation(&cookie, &first), Some(limits)) => {
                self.receive_initiation((from, nonce), (cookie, first), limits)
            }
            (HandshakeBody::Finish(&third), Some(limits)) => {
                self.receive_finish((from, nonce), third, limits)
            }
            (HandshakeBody::Probe, Some(_)) if !self.advert.is_empty() => {
                (self.context).send_handshake(from, nonce, HandshakeBody::Advert(&self.advert));
            }
            (HandshakeBody::Advert(advert), _) => {
                if let Some(age) = self.cookie_key.probe_age(nonce, now) {
                    let ms = ticks_to_ms(age as f32);
                    let found = TransportEvent::Discovered(from.address, advert.to_vec(), ms);
                    self.events.push_back(found);
                }
            }
            _ => {
                let slot = Initiator::slot_of(nonce);
                if let Some(connection) = slot.and_then(|slot| self.connections.in_slot(slot))
                    && let ConnectionState::Initiating(initiator) = &mut connection.state
                    && let Err(reason) = initiator.receive(from, packet, &mut self.context)
                {
                    let id = connection.id;
                    self.remove(id, reason);
                }
            }
        }
    }

    fn receive_initiation(
        &mut self,
        key @ (client, nonce): AttemptKey,
        initiation: (Cookie, FirstMessage),
        limits: ConnectionLimits,
    ) {
        let now = self.context.now;
        let answer = match self.gate.attempt(key).map(|id| self.connections.get(id)) {
            Some(Some(connection)) => {
                if let ConnectionState::Responding(responder) = &connection.state {
                    responder.receive_initiation(initiation, &mut self.context);
                }
                return;
            }
            Some(None) => HandshakeBody::Retry,
            None if !self.cookie_key.is_valid(&initiation.0, client, nonce, now) => {
                HandshakeBody::Retry
            }
            None if !self.gate.has_room(client, limits) => return self.refuse(key),
            None if !self.gate.may_begin(client, limits) => HandshakeBody::Wait,
            None => {
                let respond = |id| Connection::respond(id, key, initiation, &mut self.context);
                let id = self.connections.add(respond);
                return self.gate.begin_handshake(key, id, now);
            }
        };
        self.context.send_handshake(client, nonce, answer);
    }

    fn receive_finish(&mut self, key: AttemptKey, third: ThirdMessage, limits: ConnectionLimits) {
        let now = self.context.now;
        let connection = (self.gate.attempt(key)).and_then(|id| self.connections.get_mut(id));
        match connection.map(|it| &mut it.state) {
            Some(ConnectionState::Responding(responder)) => {
                let may_try_again = || self.gate.try_charge(key, limits, now);
                responder.receive_finish(third, may_try_again, &mut self.context);
            }
            // The connection is open, and its keep-alives are the answer.
            Some(_) => {}
            None => (self.context).send_handshake(key.0, key.1, HandshakeBody::Retry),
        }
    }

    fn refuse(&mut self, (client, nonce): AttemptKey) {
        if self.gate.may_refuse(self.context.now) {
            (self.context).send_handshake(client, nonce, HandshakeBody::Busy);
        }
    }

    /// Opens the connection of a client that has proved its key, if there is still room.
    #[cold]
    fn accept(&mut self, id: ConnectionId, Authenticated { client, nonce }: Authenticated) {
        let Some(peer) = self.connections.get(id).map(|it| it.peer) else {
            return;
        };
        if !(self.limits).is_some_and(|limits| self.gate.has_room(peer, limits)) {
            self.refuse((peer, nonce));
            return self.remove(id, DisconnectReason::Busy);
        }
        if let Some(old) = self.gate.client_at(peer) {
            self.remove(old, DisconnectReason::Replaced);
        }
        self.gate.end_handshake(peer);
        self.gate.add_client(peer, id);
        if let Some(connection) = self.connections.get_mut(id) {
            connection.accept(&mut self.context);
        }
        (self.events).push_back(TransportEvent::Accepted(id, peer.address, client));
    }
}
