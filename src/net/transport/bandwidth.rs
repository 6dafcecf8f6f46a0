//! Counts what a connection sends, and limits what it receives.

use super::{TICKS_PER_SECOND, Tick};

/// The IPv4 and UDP headers of each datagram.
pub const UDP_HEADER_BYTES: usize = 28;
/// A second that starts within a tick touches one tick more.
pub const METER_TICKS: Tick = TICKS_PER_SECOND + 1;
const METER_SLOTS: Tick = METER_TICKS.next_power_of_two();
/// A peer may send this many datagrams a tick, and save up for a burst. The rest are dropped.
const DATAGRAMS_PER_TICK: u64 = 4;
const BURST_DATAGRAMS: u64 = 128;
/// This many messages cost as much as a datagram, so that tiny ones can't swamp the owner.
const MESSAGES_PER_DATAGRAM: u64 = 8;

/// The bytes sent in each tick of the last second, with their headers.
pub struct SendMeter {
    bytes: [u16; METER_SLOTS as usize],
    last_sent: Tick,
}

impl SendMeter {
    pub fn new(now: Tick) -> Self {
        Self {
            bytes: [0; _],
            last_sent: now,
        }
    }

    pub fn add(&mut self, datagram_bytes: usize, now: Tick) {
        for tick in (self.last_sent + 1..now + 1).take(self.bytes.len()) {
            self.bytes[slot(tick)] = 0;
        }
        self.last_sent = now;
        let bytes = &mut self.bytes[slot(now)];
        *bytes = bytes.saturating_add((datagram_bytes + UDP_HEADER_BYTES) as u16);
    }

    pub fn last_second(&self, now: Tick) -> usize {
        let ticks = (now + 1).saturating_sub(METER_TICKS)..self.last_sent + 1;
        ticks.map(|tick| usize::from(self.bytes[slot(tick)])).sum()
    }
}

fn slot(tick: Tick) -> usize {
    (tick % METER_SLOTS) as usize
}

/// A token bucket for a peer's datagrams.
#[derive(Default)]
pub struct ReceiveLimit {
    /// On a scale where each tick gives `DATAGRAMS_PER_TICK`.
    spent: u64,
}

impl ReceiveLimit {
    pub fn allow_datagram(&mut self, now: Tick) -> bool {
        self.spent = self.spent.max(now * DATAGRAMS_PER_TICK);
        let is_allowed = self.spent < now * DATAGRAMS_PER_TICK + BURST_DATAGRAMS;
        self.spent += u64::from(is_allowed);
        is_allowed
    }

    pub fn charge_messages(&mut self, count: u64) {
        self.spent += count / MESSAGES_PER_DATAGRAM;
    }
}
