//! The bulk channel: long messages from a host, sent in the bandwidth that the others leave.
//!
//! Each message is `length: u32` and its bytes. They are laid end to end and cut into chunks, which
//! travel on a reliable stream of their own, so that chat never waits behind a map.

use std::collections::VecDeque;
use std::sync::Arc;

use bytes::Bytes;

use super::Tick;
use super::bandwidth::{METER_TICKS, SendMeter};
use super::parts::{Ack, EMPTY_DATAGRAM_BYTES, PART_HEADER_BYTES, Packer, Part, ProtocolViolation};
use super::reliable::{QueueOverflow, ReliableReceiver, ReliableSender};

pub const MAX_BULK_BYTES: usize = 512 << 10;
/// How much may wait to be sent before the connection is closed: five minutes of sending.
const BACKLOG_BYTES: usize = 4 * MAX_BULK_BYTES;
const BACKLOG_MESSAGES: usize = 4096;
const LENGTH_BYTES: usize = size_of::<u32>();
/// A chunk is sent only if the last second, with it, has no more than this on the wire.
const BULK_CEILING_BYTES: usize = 7550;
/// In a second that has a chunk, the other channels wait rather than pass this. The rest of 8,000
/// is for a disconnect.
const SECOND_BYTES: usize = 7800;
/// Eleven fit under the ceiling.
const CHUNK_BYTES: usize = 624;
/// The most that a chunk adds to the wire, in a datagram of its own.
const CHUNK_COST: usize = EMPTY_DATAGRAM_BYTES + PART_HEADER_BYTES + size_of::<u16>() + CHUNK_BYTES;
/// Chunks are spread over the second, so that room for the other channels keeps coming free.
const CHUNK_INTERVAL_TICKS: Tick = 5;

pub struct BulkSender {
    /// The messages that are not yet all in chunks, and how far the first is, counting its length.
    waiting: VecDeque<Arc<[u8]>>,
    offset: usize,
    waiting_bytes: usize,
    chunks: ReliableSender,
    last_sent: Option<Tick>,
}

impl BulkSender {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            offset: 0,
            waiting_bytes: 0,
            chunks: ReliableSender::new(),
            last_sent: None,
        }
    }

    pub fn push(&mut self, message: Arc<[u8]>) -> Result<(), QueueOverflow> {
        if message.len() > MAX_BULK_BYTES
            || self.waiting.len() >= BACKLOG_MESSAGES
            || self.backlog() + message.len() > BACKLOG_BYTES
        {
            return Err(QueueOverflow);
        }
        self.waiting_bytes += LENGTH_BYTES + message.len();
        self.waiting.push_back(message);
        Ok(())
    }

    /// The bytes that the peer has not acknowledged.
    pub fn backlog(&self) -> usize {
        self.waiting_bytes + self.chunks.undelivered_bytes()
    }

    /// How many bytes all the channels may send now.
    pub fn allowance(&self, meter: &SendMeter, now: Tick) -> usize {
        match self.last_sent {
            Some(sent) if now < sent + METER_TICKS => {
                SECOND_BYTES.saturating_sub(meter.last_second(now))
            }
            _ => usize::MAX,
        }
    }

    /// How much the other channels may send beside a chunk now, or `None` if no chunk can go.
    #[inline(never)]
    pub fn room_beside_chunk(&self, meter: &SendMeter, now: Tick) -> Option<usize> {
        let is_too_soon = (self.last_sent).is_some_and(|sent| now < sent + CHUNK_INTERVAL_TICKS);
        if is_too_soon || !self.can_cut() && !self.chunks.has_due(now) {
            return None;
        }
        BULK_CEILING_BYTES.checked_sub(meter.last_second(now) + CHUNK_COST)
    }

    /// Sends the oldest chunk that is due.
    pub fn send_chunk(&mut self, packer: &mut Packer, now: Tick, resend_ticks: u32) {
        if self.can_cut() {
            self.cut_chunk();
        }
        self.chunks.send_due(now, resend_ticks, &mut |id, chunk| {
            let is_sent = self.last_sent != Some(now) && packer.add(Part::Bulk(id, chunk));
            self.last_sent = Some(now);
            is_sent
        });
    }

    pub fn acknowledge(&mut self, ack: Ack) -> Result<(), ProtocolViolation> {
        self.chunks.acknowledge(ack)
    }

    fn can_cut(&self) -> bool {
        !self.waiting.is_empty() && self.chunks.is_all_in_flight()
    }

    fn cut_chunk(&mut self) {
        let mut chunk = arrayvec::ArrayVec::<u8, CHUNK_BYTES>::new();
        while let Some(message) = self.waiting.front().filter(|_| !chunk.is_full()) {
            let length = (message.len() as u32).to_le_bytes();
            let rest = length.iter().chain(&**message).skip(self.offset);
            let count = rest.size_hint().0.min(chunk.remaining_capacity());
            chunk.extend(rest.copied().take(count));
            self.offset += count;
            if self.offset == LENGTH_BYTES + message.len() {
                self.waiting.pop_front();
                self.offset = 0;
            }
        }
        self.waiting_bytes -= chunk.len();
        // It holds a window of chunks and one more, which is far short of its limit.
        _ = self.chunks.push(&chunk);
    }
}

#[derive(Default)]
pub struct BulkReceiver {
    pub chunks: ReliableReceiver,
    assembler: Assembler,
}

impl BulkReceiver {
    /// Takes one chunk, and passes `deliver` each message that is then whole.
    pub fn receive(
        &mut self,
        id: u16,
        chunk: &[u8],
        deliver: &mut dyn FnMut(Bytes),
    ) -> Result<(), ProtocolViolation> {
        (self.chunks).receive(id, chunk, &mut |chunk| self.assembler.add(chunk, deliver))
    }

    /// The bytes received of the message that is on its way, and its length.
    pub fn progress(&self) -> Option<[usize; 2]> {
        Some([self.assembler.bytes.len(), self.assembler.length?])
    }
}

/// Puts messages together from chunks that come in order.
#[derive(Default)]
struct Assembler {
    /// `None` while `bytes` is collecting the length itself.
    length: Option<usize>,
    bytes: Vec<u8>,
}

impl Assembler {
    fn add(
        &mut self,
        mut chunk: &[u8],
        deliver: &mut dyn FnMut(Bytes),
    ) -> Result<(), ProtocolViolation> {
        loop {
            let missing = self.length.unwrap_or(LENGTH_BYTES) - self.bytes.len();
            let Some((end, rest)) = chunk.split_at_checked(missing) else {
                self.bytes.extend_from_slice(chunk);
                return Ok(());
            };
            self.bytes.extend_from_slice(end);
            chunk = rest;
            let whole = std::mem::take(&mut self.bytes);
            if self.length.take().is_some() {
                deliver(whole.into());
            } else {
                let length = u32::from_le_bytes(std::array::from_fn(|at| whole[at])) as usize;
                if length > MAX_BULK_BYTES {
                    return Err(ProtocolViolation);
                }
                self.length = Some(length);
                self.bytes.reserve_exact(length);
            }
        }
    }
}
