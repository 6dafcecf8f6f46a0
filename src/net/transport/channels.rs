//! Packs a connection's reliable and unreliable channels into the bodies of datagrams.
//!
//! ```text
//! delivered: u8   then, end to end, renet's packets and unreliable messages
//! unreliable message:   1   length: u16   its bytes
//! ```
//!
//! renet has the reliable channel, and is left alone while that is quiet. It would cost a hosting
//! console a tenth of its frame, in cache misses, to pass the unreliable messages through it too.
//!
//! `delivered` is the low byte of how many reliable messages the sender has had, in order. A peer
//! stays within a window of that, so what waits behind a lost message has a bound that an honest one
//! never passes. renet has no such window. A disconnect is an empty body.

use std::collections::VecDeque;
use std::time::Duration;

use arrayvec::ArrayVec;
use bytes::{Bytes, BytesMut};
use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::auth::MAX_BODY_BYTES;
use super::validate::{self, CHANNEL, MAX_PACKETS};
use super::{TICKS_PER_SECOND, Tick};

/// The longest message. renet would cut one of over 1,200 bytes into slices.
pub const MAX_MESSAGE: usize = 1100;
/// How far the reliable messages on their way may run ahead of those delivered.
const WINDOW_MESSAGES: usize = 128;
const WINDOW_BYTES: usize = 16 << 10;
/// How many reliable messages may be undelivered before the connection is closed.
const QUEUE_MESSAGES: usize = 1024;
const QUEUE_BYTES: usize = 64 << 10;
/// The first byte of an unreliable message. No renet packet that passes `validate` starts with it.
const UNRELIABLE: u8 = 1;
/// Unreliable messages past either of these, between two flushes, are dropped. No datagram has more.
const MAX_UNRELIABLE: usize = 32;
const UNRELIABLE_BYTES: usize = 4 * MAX_MESSAGE;
/// The most reliable bytes that one flush sends.
const FLUSH_BYTES: usize = 6 * MAX_MESSAGE;
/// renet acknowledges even an acknowledgement. Only one in so many is answered, so that they die out.
const ACKS_PER_ANSWER: usize = 8;
/// Longer than a poor round trip with the wait for the peer's next flush.
const RESEND: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetChannel {
    /// It arrives once, and in order.
    Reliable,
    /// It arrives at most once, in any order.
    Unreliable,
}

/// The peer has sent something that this protocol never would.
pub struct ProtocolViolation;

/// The peer is too far behind with the reliable messages.
pub struct QueueOverflow;

pub struct Channels {
    renet: RenetClient,
    /// When renet's clock was last updated. Each update costs a long division.
    updated: Tick,
    /// The reliable messages that the peer has not received, oldest first.
    queue: VecDeque<Bytes>,
    queue_bytes: usize,
    /// How many of those have been handed to renet.
    in_flight: usize,
    bytes_in_flight: usize,
    /// The low byte of how many reliable messages the peer has received.
    delivered: u8,
    /// How many reliable messages this end has received.
    received: u64,
    /// Whether renet holds a message that has not been acknowledged.
    is_busy: bool,
    /// The acknowledgements received since renet last answered. A reliable message counts as
    /// [`ACKS_PER_ANSWER`] of them.
    unanswered: usize,
    /// The unreliable messages that wait for a flush, in their wire form, and their number.
    unreliable_out: Vec<u8>,
    unreliable_count: usize,
    /// Holds received unreliable messages. Its memory is reused once they have all been dropped.
    unreliable_in: BytesMut,
}

impl Channels {
    pub fn new(now: Tick) -> Self {
        let channels = vec![ChannelConfig {
            channel_id: CHANNEL,
            max_memory_usage_bytes: WINDOW_BYTES,
            send_type: SendType::ReliableOrdered {
                resend_time: RESEND,
            },
        }];
        Self {
            renet: RenetClient::new(ConnectionConfig {
                available_bytes_per_tick: FLUSH_BYTES as u64,
                server_channels_config: channels.clone(),
                client_channels_config: channels,
            }),
            updated: now,
            queue: VecDeque::new(),
            queue_bytes: 0,
            in_flight: 0,
            bytes_in_flight: 0,
            delivered: 0,
            received: 0,
            is_busy: false,
            unanswered: 0,
            unreliable_out: Vec::with_capacity(MAX_BODY_BYTES),
            unreliable_count: 0,
            unreliable_in: BytesMut::with_capacity(MAX_BODY_BYTES),
        }
    }

    /// Whether a flush would send a reliable message for the first time.
    pub fn has_unsent(&self) -> bool {
        self.queue.get(self.in_flight).is_some_and(|next| {
            self.in_flight < WINDOW_MESSAGES
                && self.bytes_in_flight + next.len() <= WINDOW_BYTES
                && self.renet.can_send_message(CHANNEL, next.len())
        })
    }

    pub fn is_all_delivered(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, channel: NetChannel, message: &[u8]) -> Result<(), QueueOverflow> {
        let fits = (1..=MAX_MESSAGE).contains(&message.len());
        debug_assert!(fits, "a message of {} bytes", message.len());
        if channel == NetChannel::Reliable {
            if !fits
                || self.queue.len() >= QUEUE_MESSAGES
                || self.queue_bytes + message.len() > QUEUE_BYTES
            {
                return Err(QueueOverflow);
            }
            self.queue_bytes += message.len();
            self.queue.push_back(for_renet(message));
        } else if fits
            && self.unreliable_count < MAX_UNRELIABLE
            && self.unreliable_out.len() + message.len()
                <= UNRELIABLE_BYTES + 3 * self.unreliable_count
        {
            self.unreliable_count += 1;
            let [low, high] = (message.len() as u16).to_le_bytes();
            self.unreliable_out.extend([UNRELIABLE, low, high]);
            self.unreliable_out.extend_from_slice(message);
        }
        Ok(())
    }

    /// Passes `send` the datagram bodies that carry all that is due. There is always at least one.
    pub fn flush(
        &mut self,
        now: Tick,
        mut send: impl FnMut(&[u8]),
    ) -> Result<(), ProtocolViolation> {
        let is_due = self.is_busy || self.unanswered >= ACKS_PER_ANSWER || self.has_unsent();
        let packets = if is_due {
            self.renet_packets(now)?
        } else {
            Vec::new()
        };
        let mut body = ArrayVec::<u8, MAX_BODY_BYTES>::new();
        body.push(self.received as u8);
        let mut packets_in_body = 0;
        let mut add = |part: &[u8], packets: usize| {
            if packets_in_body + packets > MAX_PACKETS || part.len() > body.remaining_capacity() {
                send(&body);
                body.truncate(1);
                packets_in_body = 0;
            }
            packets_in_body += packets;
            body.try_extend_from_slice(part)
                .map_err(|_| ProtocolViolation)
        };
        let mut rest = &self.unreliable_out[..];
        while let Some((message, after)) = split_unreliable(rest) {
            add(&rest[..3 + message.len()], 0)?;
            rest = after;
        }
        packets.iter().try_for_each(|packet| add(packet, 1))?;
        send(&body);
        self.unreliable_out.clear();
        self.unreliable_count = 0;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn renet_packets(&mut self, now: Tick) -> Result<Vec<Vec<u8>>, ProtocolViolation> {
        self.renet.update(TICK * (now - self.updated) as u32);
        self.updated = now;
        while self.has_unsent() {
            let message = self.queue[self.in_flight].clone();
            self.in_flight += 1;
            self.bytes_in_flight += message.len();
            self.renet.send_message(CHANNEL, message);
        }
        let packets = self.renet.get_packets_to_send();
        // renet's list of acks grows without limit for a peer who numbers its packets backwards.
        if self.renet.is_disconnected()
            || packets.iter().any(|packet| packet.len() >= MAX_BODY_BYTES)
        {
            return Err(ProtocolViolation);
        }
        self.is_busy = self.renet.channel_available_memory(CHANNEL) < WINDOW_BYTES;
        self.unanswered = 0;
        Ok(packets)
    }

    /// Reads a body that is not a disconnect, and passes `on_message` each message that is ready.
    pub fn receive(
        &mut self,
        body: &[u8],
        is_newest: bool,
        mut on_message: impl FnMut(NetChannel, Bytes),
    ) -> Result<(), ProtocolViolation> {
        let (&delivered, mut rest) = body.split_first().ok_or(ProtocolViolation)?;
        if is_newest && delivered != self.delivered {
            self.note_delivered(delivered)?;
        }
        let mut unreliable = ArrayVec::<_, MAX_UNRELIABLE>::new();
        let mut packets = 0;
        while !rest.is_empty() {
            if let Some((message, after)) = split_unreliable(rest) {
                unreliable
                    .try_push(message)
                    .map_err(|_| ProtocolViolation)?;
                rest = after;
            } else if packets < MAX_PACKETS {
                packets += 1;
                rest = self.process_renet_packet(rest, &mut on_message)?;
            } else {
                return Err(ProtocolViolation);
            }
        }
        _ = self.unreliable_in.try_reclaim(MAX_BODY_BYTES);
        for message in &unreliable {
            self.unreliable_in.extend_from_slice(message);
            on_message(NetChannel::Unreliable, self.unreliable_in.split().freeze());
        }
        Ok(())
    }

    /// Gives renet the packet at the start of `bytes`, and returns the rest.
    #[cold]
    #[inline(never)]
    fn process_renet_packet<'a>(
        &mut self,
        bytes: &'a [u8],
        on_message: &mut dyn FnMut(NetChannel, Bytes),
    ) -> Result<&'a [u8], ProtocolViolation> {
        let length = validate::packet_length(bytes, self.received + WINDOW_MESSAGES as u64)
            .ok_or(ProtocolViolation)?;
        self.renet.process_packet(&bytes[..length]);
        self.unanswered += match bytes[0] {
            validate::RELIABLE => ACKS_PER_ANSWER,
            _ => 1,
        };
        while let Some(message) = self.renet.receive_message(CHANNEL) {
            self.received += 1;
            on_message(NetChannel::Reliable, message);
        }
        if self.renet.is_disconnected() {
            Err(ProtocolViolation)
        } else {
            Ok(&bytes[length..])
        }
    }

    fn note_delivered(&mut self, delivered: u8) -> Result<(), ProtocolViolation> {
        let count = usize::from(delivered.wrapping_sub(self.delivered));
        self.in_flight = self.in_flight.checked_sub(count).ok_or(ProtocolViolation)?;
        let bytes: usize = self.queue.drain(..count).map(|message| message.len()).sum();
        self.queue_bytes -= bytes;
        self.bytes_in_flight -= bytes;
        self.delivered = delivered;
        Ok(())
    }
}

/// A copy of a reliable message, which renet must own.
#[cold]
#[inline(never)]
fn for_renet(message: &[u8]) -> Bytes {
    Bytes::copy_from_slice(message)
}

/// Splits the unreliable message at the start of `bytes` from the rest.
fn split_unreliable(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&[UNRELIABLE, low, high], rest) = bytes.split_first_chunk()? else {
        return None;
    };
    let length = usize::from(u16::from_le_bytes([low, high]));
    (rest.split_at_checked(length)).filter(|_| (1..=MAX_MESSAGE).contains(&length))
}
