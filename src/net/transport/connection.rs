//! One connection's life: its handshake, its messages, its time-out and its disconnect.

use bytes::Bytes;

use super::auth::{ConnectionSide, PacketAuth, VerifiedDatagram};
use super::channels::{Channels, ProtocolViolation, QueueOverflow};
use super::gate::Peer;
use super::handshake::{Cookie, HandshakeBody, HandshakePacket};
use super::{Link, NetChannel, TICKS_PER_SECOND, Tick};

const RETRY_TICKS: Tick = TICKS_PER_SECOND / 5;
const CONNECT_TIMEOUT_TICKS: Tick = 5 * TICKS_PER_SECOND;
const KEEP_ALIVE_TICKS: Tick = 6;
pub const TIMEOUT_TICKS: Tick = 4 * TICKS_PER_SECOND;
const LINGER_TICKS: Tick = TICKS_PER_SECOND;
/// A disconnect is not acknowledged, so it is sent several times.
const DISCONNECT_REPEATS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisconnectReason {
    /// Nobody answered the connection attempt.
    NoAnswer,
    /// The peer has not been heard for 4 s, or is too far behind with the reliable messages.
    TimedOut,
    /// The peer disconnected on purpose.
    ClosedByPeer,
    /// The peer connected again from the same socket.
    Replaced,
    /// The peer has another protocol version.
    Version {
        theirs: u16,
    },
    /// The peer is at one of its connection limits.
    Busy,
    ProtocolViolation,
}

/// An endpoint's links, and the state that all its connections need to send.
pub struct SendContext {
    pub links: Vec<Box<dyn Link>>,
    pub protocol: u16,
    pub now: Tick,
    pub bytes_out: u64,
}

impl SendContext {
    fn send(&mut self, to: Peer, datagram: &[u8]) {
        self.bytes_out += datagram.len() as u64;
        self.links[to.link.index()].send(to.address, datagram);
    }

    pub fn send_handshake(&mut self, to: Peer, nonce: u64, body: HandshakeBody) {
        let packet = HandshakePacket {
            protocol: self.protocol,
            nonce,
            body,
        };
        self.send(to, &packet.encode());
    }
}

#[derive(Clone, Copy)]
enum ConnectionState {
    Connecting { nonce: u64, cookie: Option<Cookie> },
    Open,
    Lingering { until: Tick },
}

pub struct Connection {
    pub peer: Peer,
    pub side: ConnectionSide,
    state: ConnectionState,
    /// When the peer was last heard, or the connection attempt began.
    last_heard: Tick,
    next_send: Tick,
    /// Until this tick the owner is expected to flush again, and reliable messages wait for that.
    paced_until: Tick,
    /// `None` until the handshake has brought a cookie.
    auth: Option<Box<PacketAuth>>,
    channels: Box<Channels>,
}

impl Connection {
    /// A connection that a client has opened to this endpoint.
    pub fn accept(peer: Peer, cookie: Cookie, now: Tick) -> Self {
        Self {
            side: ConnectionSide::Host,
            state: ConnectionState::Open,
            auth: Some(Box::new(PacketAuth::new(cookie.key, ConnectionSide::Host))),
            ..Self::new(peer, 0, now)
        }
    }

    /// Starts to connect, and sends the hello at once.
    pub fn connect(peer: Peer, nonce: u64, context: &mut SendContext) -> Self {
        let mut connection = Self::new(peer, nonce, context.now);
        connection.send_handshake(context);
        connection
    }

    fn new(peer: Peer, nonce: u64, now: Tick) -> Self {
        let cookie = None;
        Self {
            peer,
            side: ConnectionSide::Client,
            state: ConnectionState::Connecting { nonce, cookie },
            last_heard: now,
            next_send: now,
            paced_until: now,
            auth: None,
            channels: Box::new(Channels::new(now)),
        }
    }

    pub fn is_connecting(&self) -> bool {
        matches!(self.state, ConnectionState::Connecting { .. })
    }

    /// Whether the owner has disconnected, and wants no more of its events.
    pub fn is_lingering(&self) -> bool {
        matches!(self.state, ConnectionState::Lingering { .. })
    }

    pub fn silence_ticks(&self, now: Tick) -> Tick {
        now - self.last_heard
    }

    pub fn round_trip_ms(&self) -> u16 {
        self.auth.as_ref().map_or(0, |auth| auth.round_trip_ms())
    }

    pub fn tick(&mut self, context: &mut SendContext) -> Result<(), DisconnectReason> {
        let now = context.now;
        match self.state {
            ConnectionState::Connecting { .. }
                if now >= self.last_heard + CONNECT_TIMEOUT_TICKS =>
            {
                Err(DisconnectReason::NoAnswer)
            }
            ConnectionState::Connecting { .. } => {
                if now >= self.next_send {
                    self.send_handshake(context);
                }
                Ok(())
            }
            _ if now >= self.last_heard + TIMEOUT_TICKS => Err(DisconnectReason::TimedOut),
            ConnectionState::Lingering { until }
                if now >= until || self.channels.is_all_delivered() =>
            {
                Err(DisconnectReason::ClosedByPeer)
            }
            _ if now >= self.next_send || now >= self.paced_until && self.channels.has_unsent() => {
                self.transmit(context)
            }
            _ => Ok(()),
        }
    }

    /// Handles a host's handshake reply, if it belongs to this connection attempt.
    pub fn receive_handshake(
        &mut self,
        packet: HandshakePacket,
        context: &mut SendContext,
    ) -> Result<(), DisconnectReason> {
        let ConnectionState::Connecting { nonce, cookie } = &mut self.state else {
            return Ok(());
        };
        match packet.body {
            _ if packet.nonce != *nonce => {}
            HandshakeBody::WrongVersion => {
                let theirs = packet.protocol;
                return Err(DisconnectReason::Version { theirs });
            }
            HandshakeBody::Busy => return Err(DisconnectReason::Busy),
            // Only the first challenge is used, or a repeated hello would open a second connection.
            HandshakeBody::Challenge(given) if cookie.is_none() => {
                *cookie = Some(given);
                self.auth = Some(Box::new(PacketAuth::new(given.key, ConnectionSide::Client)));
                self.send_handshake(context);
            }
            _ => {}
        }
        Ok(())
    }

    /// Verifies that a datagram belongs to this connection. The first that does completes the
    /// handshake.
    pub fn verify<'a>(&mut self, datagram: &'a [u8], now: Tick) -> Option<VerifiedDatagram<'a>> {
        let verified = self.auth.as_mut()?.verify(datagram, now)?;
        self.last_heard = now;
        if self.is_connecting() {
            self.state = ConnectionState::Open;
            self.next_send = now;
        }
        Some(verified)
    }

    pub fn receive(
        &mut self,
        verified: VerifiedDatagram,
        mut on_message: impl FnMut(NetChannel, Bytes),
    ) -> Result<(), DisconnectReason> {
        if verified.body.is_empty() {
            return Err(DisconnectReason::ClosedByPeer);
        }
        let mut messages = 0;
        let outcome =
            (self.channels).receive(verified.body, verified.is_newest, |channel, message| {
                messages += 1;
                on_message(channel, message);
            });
        self.auth.iter_mut().for_each(|auth| auth.charge(messages));
        outcome.map_err(|ProtocolViolation| DisconnectReason::ProtocolViolation)
    }

    pub fn send(&mut self, channel: NetChannel, message: &[u8]) -> Result<(), DisconnectReason> {
        (self.channels.send(channel, message)).map_err(|QueueOverflow| DisconnectReason::TimedOut)
    }

    /// A flush that the owner asked for.
    pub fn flush(&mut self, context: &mut SendContext) -> Result<(), DisconnectReason> {
        if self.is_connecting() {
            return Ok(());
        }
        let result = self.transmit(context);
        // One tick later, so that an owner who flushes at the keep-alive's own pace is not doubled.
        self.next_send += 1;
        self.paced_until = self.next_send;
        result
    }

    pub fn linger(&mut self, now: Tick) {
        let until = now + LINGER_TICKS;
        self.state = ConnectionState::Lingering { until };
    }

    pub fn send_disconnect(&mut self, context: &mut SendContext) {
        if let Some(auth) = &mut self.auth {
            let disconnect = auth.sign(&[], context.now);
            (0..DISCONNECT_REPEATS).for_each(|_| context.send(self.peer, &disconnect));
        }
    }

    fn send_handshake(&mut self, context: &mut SendContext) {
        if let ConnectionState::Connecting { nonce, cookie } = self.state {
            context.send_handshake(
                self.peer,
                nonce,
                cookie.map_or(HandshakeBody::Hello, HandshakeBody::Claim),
            );
            self.next_send = context.now + RETRY_TICKS;
        }
    }

    fn transmit(&mut self, context: &mut SendContext) -> Result<(), DisconnectReason> {
        let now = context.now;
        self.next_send = now + KEEP_ALIVE_TICKS;
        let Some(auth) = &mut self.auth else {
            return Ok(());
        };
        let send = |body: &[u8]| context.send(self.peer, &auth.sign(body, now));
        (self.channels.flush(now, send))
            .map_err(|ProtocolViolation| DisconnectReason::ProtocolViolation)
    }
}
