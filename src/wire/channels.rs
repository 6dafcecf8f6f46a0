//! One line's two channels, on renet, as the bodies of datagrams.
//!
//! ```text
//! delivered: u8   renet's packets, end to end
//! ```
//!
//! `delivered` is the low byte of how many reliable messages the sender has had, in order. A peer
//! stays within a window of that, so what waits behind a lost message has a bound that an honest one
//! never passes. renet has no such window. A goodbye is an empty body.

use std::collections::VecDeque;
use std::time::Duration;

use arrayvec::ArrayVec;
use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::seal::MAX_BODY;
use super::vet::{self, MAX_PACKETS, MAX_UNRELIABLE};
use super::{TICKS_PER_SECOND, Tick};

/// The longest message. renet would cut one of over 1,200 bytes into slices.
pub const MAX_MESSAGE: usize = 1100;
/// How far the reliable messages on their way may run ahead of those delivered.
const WINDOW: usize = 128;
const WINDOW_BYTES: usize = 16 << 10;
/// How many may be undelivered before the line is given up.
const QUEUE: usize = 1024;
const QUEUE_BYTES: usize = 64 << 10;
/// Unreliable messages past this, between two flushes, are dropped.
const UNRELIABLE_BYTES: usize = 4 * MAX_MESSAGE;
/// The most that one flush sends.
const FLUSH_BYTES: usize = UNRELIABLE_BYTES + 2 * MAX_MESSAGE;
/// Longer than a poor round trip with the wait for the peer's next flush.
const RESEND: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// It arrives once, and in order.
    Reliable,
    /// It arrives at most once, in any order.
    Unreliable,
}

/// The peer has sent what no peer like us would.
pub struct Garbled;

/// The peer is too far behind with the reliable messages.
pub struct Overflow;

pub struct Channels {
    renet: RenetClient,
    /// When renet was last told the time, which costs it a long division.
    updated: Tick,
    /// Our reliable messages that the peer has not had, oldest first.
    queue: VecDeque<Bytes>,
    queue_bytes: usize,
    /// How many of those renet has been given.
    on_their_way: usize,
    bytes_on_their_way: usize,
    /// The low byte of how many the peer has had.
    delivered: u8,
    /// How many reliable messages we have had.
    received: u64,
    unreliable_waiting: u16,
}

impl Channels {
    pub fn new(now: Tick) -> Self {
        let channels = vec![
            ChannelConfig {
                channel_id: Channel::Unreliable as u8,
                max_memory_usage_bytes: UNRELIABLE_BYTES,
                send_type: SendType::Unreliable,
            },
            ChannelConfig {
                channel_id: Channel::Reliable as u8,
                max_memory_usage_bytes: WINDOW_BYTES,
                send_type: SendType::ReliableOrdered {
                    resend_time: RESEND,
                },
            },
        ];
        Self {
            renet: RenetClient::new(ConnectionConfig {
                available_bytes_per_tick: FLUSH_BYTES as u64,
                server_channels_config: channels.clone(),
                client_channels_config: channels,
            }),
            updated: now,
            queue: VecDeque::new(),
            queue_bytes: 0,
            on_their_way: 0,
            bytes_on_their_way: 0,
            delivered: 0,
            received: 0,
            unreliable_waiting: 0,
        }
    }

    /// Whether a flush would send a reliable message for the first time.
    pub fn has_news(&self) -> bool {
        self.queue.get(self.on_their_way).is_some_and(|next| {
            self.on_their_way < WINDOW
                && self.bytes_on_their_way + next.len() <= WINDOW_BYTES
                && (self.renet).can_send_message(Channel::Reliable as u8, next.len())
        })
    }

    pub fn is_all_delivered(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, channel: Channel, message: &[u8]) -> Result<(), Overflow> {
        let fits = (1..=MAX_MESSAGE).contains(&message.len());
        debug_assert!(fits, "a message of {} bytes", message.len());
        let message = Bytes::copy_from_slice(message);
        if channel == Channel::Reliable {
            if !fits || self.queue.len() >= QUEUE || self.queue_bytes + message.len() > QUEUE_BYTES
            {
                return Err(Overflow);
            }
            self.queue_bytes += message.len();
            self.queue.push_back(message);
        } else if fits && self.unreliable_waiting < MAX_UNRELIABLE {
            self.unreliable_waiting += 1;
            self.renet.send_message(channel as u8, message);
        }
        Ok(())
    }

    /// Hands `send` the bodies that carry all that is due: always one at least.
    pub fn flush(&mut self, now: Tick, mut send: impl FnMut(&[u8])) -> Result<(), Garbled> {
        self.renet.update(TICK * (now - self.updated) as u32);
        self.updated = now;
        while self.has_news() {
            let message = self.queue[self.on_their_way].clone();
            self.on_their_way += 1;
            self.bytes_on_their_way += message.len();
            self.renet.send_message(Channel::Reliable as u8, message);
        }
        self.unreliable_waiting = 0;
        let packets = self.renet.get_packets_to_send();
        // renet's list of acks grows without limit for a peer who numbers its packets backwards.
        if self.renet.is_disconnected() || packets.iter().any(|packet| packet.len() >= MAX_BODY) {
            return Err(Garbled);
        }
        let mut body = ArrayVec::<u8, MAX_BODY>::from_iter([self.received as u8]);
        let mut count = 0;
        for packet in &packets {
            if count == MAX_PACKETS || packet.len() > body.remaining_capacity() {
                send(&body);
                body.truncate(1);
                count = 0;
            }
            body.try_extend_from_slice(packet).map_err(|_| Garbled)?;
            count += 1;
        }
        send(&body);
        Ok(())
    }

    /// Reads a body that is not a goodbye, and hands `take` the messages that are now due.
    pub fn receive(
        &mut self,
        body: &[u8],
        is_newest: bool,
        mut take: impl FnMut(Channel, Bytes),
    ) -> Result<(), Garbled> {
        let (&delivered, mut packets) = body.split_first().ok_or(Garbled)?;
        if is_newest {
            self.note_delivered(delivered)?;
        }
        for _ in 0..MAX_PACKETS {
            if packets.is_empty() {
                break;
            }
            let id_limit = self.received + WINDOW as u64;
            let length = vet::packet_length(packets, id_limit).ok_or(Garbled)?;
            self.renet.process_packet(&packets[..length]);
            packets = &packets[length..];
        }
        if !packets.is_empty() || self.renet.is_disconnected() {
            return Err(Garbled);
        }
        for channel in [Channel::Reliable, Channel::Unreliable] {
            while let Some(message) = self.renet.receive_message(channel as u8) {
                self.received += u64::from(channel == Channel::Reliable);
                take(channel, message);
            }
        }
        Ok(())
    }

    fn note_delivered(&mut self, delivered: u8) -> Result<(), Garbled> {
        let count = usize::from(delivered.wrapping_sub(self.delivered));
        self.on_their_way = self.on_their_way.checked_sub(count).ok_or(Garbled)?;
        let bytes: usize = self.queue.drain(..count).map(|message| message.len()).sum();
        self.queue_bytes -= bytes;
        self.bytes_on_their_way -= bytes;
        self.delivered = delivered;
        Ok(())
    }
}
