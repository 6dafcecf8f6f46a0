//! One direction of a stream whose messages arrive once and in order: selective repeat, within a
//! window. The reliable channel is one such stream each way, and bulk is another.

use std::collections::VecDeque;

use super::parts::{Ack, ProtocolViolation};
use super::{TICKS_PER_SECOND, Tick};

/// How far the messages on their way may run ahead of those delivered. That bounds what a receiver
/// keeps behind a lost one.
const WINDOW_MESSAGES: usize = u128::BITS as usize;
const WINDOW_BYTES: usize = 16 << 10;
/// How many messages may be undelivered before the connection is closed.
const QUEUE_MESSAGES: usize = 1024;
const QUEUE_BYTES: usize = 64 << 10;
/// Room for a lobby's state and some chat, so that a steady frame allocates nothing.
const USUAL_MESSAGES: usize = 16;
const USUAL_BYTES: usize = 2 << 10;
/// A message is sent this many times at the round trip's pace. The wait then doubles each time.
const PROMPT_SENDS: u8 = 3;
const MAX_BACKOFF_TICKS: u32 = TICKS_PER_SECOND as u32;
/// An ack is not itself acknowledged, so it goes in this many datagrams.
const ACK_REPEATS: u8 = 3;

/// The peer is too far behind.
pub struct QueueOverflow;

struct Undelivered {
    length: u16,
    sends: u8,
    /// `Tick::MAX` once the peer has it, behind an earlier one that it lacks.
    send_at: Tick,
}

pub struct ReliableSender {
    /// Oldest first, with their bytes end to end in `bytes`.
    queue: VecDeque<Undelivered>,
    bytes: Vec<u8>,
    first_id: u16,
    /// How many of them have been sent at least once, and their bytes.
    in_flight: usize,
    bytes_in_flight: usize,
}

impl ReliableSender {
    pub fn new() -> Self {
        Self {
            queue: VecDeque::with_capacity(USUAL_MESSAGES),
            bytes: Vec::with_capacity(USUAL_BYTES),
            first_id: 0,
            in_flight: 0,
            bytes_in_flight: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn undelivered_bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_all_in_flight(&self) -> bool {
        self.in_flight == self.queue.len()
    }

    /// Whether the window has room for a message that has never been sent.
    pub fn has_unsent(&self) -> bool {
        self.queue.get(self.in_flight).is_some_and(|next| {
            self.in_flight < WINDOW_MESSAGES
                && self.bytes_in_flight + usize::from(next.length) <= WINDOW_BYTES
        })
    }

    pub fn has_due(&self, now: Tick) -> bool {
        self.has_unsent() || (self.queue.range(..self.in_flight)).any(|it| it.send_at <= now)
    }

    #[inline(never)]
    pub fn push(&mut self, message: &[u8]) -> Result<(), QueueOverflow> {
        if self.queue.len() >= QUEUE_MESSAGES || self.bytes.len() + message.len() > QUEUE_BYTES {
            return Err(QueueOverflow);
        }
        self.bytes.extend_from_slice(message);
        self.queue.push_back(Undelivered {
            length: message.len() as u16,
            sends: 0,
            send_at: 0,
        });
        Ok(())
    }

    /// Offers `send` each message that is due, oldest first, until it returns `false`. One that it
    /// takes is due again after `resend_ticks`.
    #[inline(never)]
    pub fn send_due(
        &mut self,
        now: Tick,
        resend_ticks: u32,
        send: &mut dyn FnMut(u16, &[u8]) -> bool,
    ) {
        let mut start = 0;
        let mut index = 0;
        while index < self.in_flight || self.has_unsent() {
            let message = &mut self.queue[index];
            let end = start + usize::from(message.length);
            if message.send_at <= now {
                let id = self.first_id.wrapping_add(index as u16);
                if !send(id, &self.bytes[start..end]) {
                    return;
                }
                message.sends = message.sends.saturating_add(1);
                let doublings = message.sends.saturating_sub(PROMPT_SENDS).min(3);
                let backoff = (resend_ticks << doublings).min(MAX_BACKOFF_TICKS);
                message.send_at = now + Tick::from(resend_ticks.max(backoff));
            }
            start = end;
            index += 1;
            self.in_flight = self.in_flight.max(index);
            self.bytes_in_flight = self.bytes_in_flight.max(end);
        }
    }

    pub fn acknowledge(&mut self, ack: Ack) -> Result<(), ProtocolViolation> {
        // An ack from before the first id was overtaken on its way.
        let Ok(count) = usize::try_from(ack.next.wrapping_sub(self.first_id) as i16) else {
            return Ok(());
        };
        let in_flight = self.in_flight.checked_sub(count).ok_or(ProtocolViolation)?;
        if ack.later >> in_flight.saturating_sub(1) != 0 {
            return Err(ProtocolViolation);
        }
        let bytes: usize = (self.queue.drain(..count).map(|it| usize::from(it.length))).sum();
        self.bytes.drain(..bytes);
        self.bytes_in_flight -= bytes;
        self.in_flight = in_flight;
        self.first_id = ack.next;
        for (bit, message) in self.queue.range_mut(..in_flight).skip(1).enumerate() {
            if ack.later >> bit & 1 == 1 {
                message.send_at = Tick::MAX;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct ReliableReceiver {
    next_id: u16,
    /// The messages that have come ahead of `next_id`.
    early: Vec<(u16, Box<[u8]>)>,
    acks_owed: u8,
}

impl ReliableReceiver {
    /// Takes one message, and passes `deliver` each that is then in order.
    pub fn receive(
        &mut self,
        id: u16,
        message: &[u8],
        deliver: &mut dyn FnMut(&[u8]) -> Result<(), ProtocolViolation>,
    ) -> Result<(), ProtocolViolation> {
        self.acks_owed = ACK_REPEATS;
        match usize::try_from(id.wrapping_sub(self.next_id) as i16) {
            Ok(0) => {
                deliver(message)?;
                self.next_id = id.wrapping_add(1);
                while let Some(index) = self.position(self.next_id) {
                    deliver(&self.early.swap_remove(index).1)?;
                    self.next_id = self.next_id.wrapping_add(1);
                }
            }
            Ok(ahead) if self.position(id).is_none() => {
                let kept: usize = self.early.iter().map(|(_, it)| it.len()).sum();
                if ahead >= WINDOW_MESSAGES || kept + message.len() > WINDOW_BYTES {
                    return Err(ProtocolViolation);
                }
                self.early.push((id, message.into()));
            }
            // A repeat.
            _ => {}
        }
        Ok(())
    }

    pub fn owes_ack(&self) -> bool {
        self.acks_owed > 0
    }

    /// The ack for the next datagram, if one is owed.
    pub fn take_ack(&mut self) -> Option<Ack> {
        self.acks_owed = self.acks_owed.checked_sub(1)?;
        let bit = |id: u16| 1_u128 << (id.wrapping_sub(self.next_id) - 1);
        Some(Ack {
            next: self.next_id,
            later: self.early.iter().map(|&(id, _)| bit(id)).sum(),
        })
    }

    fn position(&self, id: u16) -> Option<usize> {
        self.early.iter().position(|&(it, _)| it == id)
    }
}
