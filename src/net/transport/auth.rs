//! Authenticates a connection's datagrams: each is from the peer, undamaged and not a replay.
//!
//! ```text
//! 0x80 + held: u8   sequence: u16   echo: u8   body   tag: 6 bytes        (little-endian)
//! ```
//!
//! `sequence` is the low half-word of a count of datagrams. `echo` is the low byte of the newest that
//! the sender has had, and `held` is how many ticks ago that came, or 127. `tag` is SipHash-2-4, under
//! the connection's key, of the sender's side, the whole count, and all that goes before the tag.

use std::hash::Hasher;

use arrayvec::ArrayVec;
use siphasher::sip::SipHasher24;

use super::{MAX_DATAGRAM_BYTES, TICKS_PER_SECOND, Tick};

const HEADER_BYTES: usize = 4;
const TAG_BYTES: usize = 6;
pub const MAX_BODY_BYTES: usize = MAX_DATAGRAM_BYTES - HEADER_BYTES - TAG_BYTES;
const MARK: u8 = 0x80;
const NO_ECHO: u8 = 0x7f;
/// A datagram this far behind the newest is dropped, and its round trip is not measured.
const REPLAY_WINDOW: u64 = u64::BITS as u64;
/// A peer may send this many datagrams a tick, and save up for a burst. The rest are dropped.
const DATAGRAMS_PER_TICK: u64 = 4;
const BURST_DATAGRAMS: u64 = 128;
/// This many messages cost as much as a datagram, so that tiny ones can't swamp the owner.
const MESSAGES_PER_DATAGRAM: u64 = 8;

/// Which end of a connection this is. The tag covers it, so that a datagram can't be reflected to
/// its sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionSide {
    Client,
    Host,
}

pub struct VerifiedDatagram<'a> {
    pub body: &'a [u8],
    /// Whether no datagram sent after this one has arrived.
    pub is_newest: bool,
}

pub struct PacketAuth {
    key: [u8; 16],
    side: ConnectionSide,
    sent: u64,
    /// The low bits of the tick at which each recent datagram was sent.
    sent_at: [u16; REPLAY_WINDOW as usize],
    /// The highest count received, and when it arrived.
    newest: Option<(u64, Tick)>,
    /// Bit `n` is set if the datagram `n` before the newest has arrived.
    seen: u64,
    /// How much of the peer's rate limit is spent, on a scale where each tick gives
    /// `DATAGRAMS_PER_TICK`.
    spent: u64,
    round_trip_ticks: Option<f32>,
}

impl PacketAuth {
    pub fn new(key: [u8; 16], side: ConnectionSide) -> Self {
        Self {
            key,
            side,
            sent: 0,
            sent_at: [0; _],
            newest: None,
            seen: 0,
            spent: 0,
            round_trip_ticks: None,
        }
    }

    pub fn round_trip_ms(&self) -> u16 {
        (self.round_trip_ticks.unwrap_or(0.0) * (1000.0 / TICKS_PER_SECOND as f32)) as u16
    }

    /// Builds the next datagram around a body of at most [`MAX_BODY_BYTES`].
    pub fn sign(&mut self, body: &[u8], now: Tick) -> ArrayVec<u8, MAX_DATAGRAM_BYTES> {
        let (echo, held) = self.newest.map_or((0, NO_ECHO), |(count, came)| {
            (count as u8, (now - came).min(NO_ECHO.into()) as u8)
        });
        let [low, high] = (self.sent as u16).to_le_bytes();
        let mut datagram = ArrayVec::from_iter([MARK | held, low, high, echo]);
        (datagram.try_extend_from_slice(body)).expect("a body should fit its datagram");
        let tag = self.tag(self.side == ConnectionSide::Host, self.sent, &datagram);
        datagram.extend(tag);
        self.sent_at[(self.sent % REPLAY_WINDOW) as usize] = now as u16;
        self.sent += 1;
        datagram
    }

    /// Returns `None` for a datagram that is not this connection's, is a replay, or exceeds the
    /// rate limit.
    pub fn verify<'a>(&mut self, datagram: &'a [u8], now: Tick) -> Option<VerifiedDatagram<'a>> {
        let (tagged, tag) = datagram.split_last_chunk::<TAG_BYTES>()?;
        let (&[first, low, high, echo], body) = tagged.split_first_chunk::<HEADER_BYTES>()?;
        let held = first.checked_sub(MARK)?;
        let newest = self.newest.map_or(0, |(count, _)| count);
        let ahead = u16::from_le_bytes([low, high]).wrapping_sub(newest as u16) as i16;
        let count = newest.checked_add_signed(ahead.into())?;
        let is_newest = ahead > 0 || self.newest.is_none();
        let distance = u32::from(ahead.unsigned_abs());
        let is_new = is_newest || self.seen.checked_shr(distance)? & 1 == 0;
        if !is_new || self.tag(self.side == ConnectionSide::Client, count, tagged) != *tag {
            return None;
        }
        // Charged only after the tag is checked, so that a forger can't spend the peer's rate
        // limit.
        self.spent = self.spent.max(now * DATAGRAMS_PER_TICK);
        if self.spent >= now * DATAGRAMS_PER_TICK + BURST_DATAGRAMS {
            return None;
        }
        self.spent += 1;
        if is_newest {
            self.seen = self.seen.unbounded_shl(distance) | 1;
            self.newest = Some((count, now));
            self.measure_round_trip(echo, held, now);
        } else {
            self.seen |= 1 << distance;
        }
        Some(VerifiedDatagram { body, is_newest })
    }

    /// Counts a datagram's messages against the peer's rate limit.
    pub fn charge(&mut self, messages: u64) {
        self.spent += messages / MESSAGES_PER_DATAGRAM;
    }

    fn measure_round_trip(&mut self, echo: u8, held: u8, now: Tick) {
        let back = u64::from((self.sent as u8).wrapping_sub(echo));
        if held != NO_ECHO && (1..=REPLAY_WINDOW.min(self.sent)).contains(&back) {
            let went = self.sent_at[((self.sent - back) % REPLAY_WINDOW) as usize];
            let ticks = f32::from((now as u16).wrapping_sub(went).saturating_sub(held.into()));
            let mean = self.round_trip_ticks.unwrap_or(ticks);
            self.round_trip_ticks = Some(mean + (ticks - mean) * 0.125);
        }
    }

    fn tag(&self, is_from_host: bool, count: u64, bytes: &[u8]) -> [u8; TAG_BYTES] {
        let mut hasher = SipHasher24::new_with_key(&self.key);
        hasher.write(&(count << 1 | u64::from(is_from_host)).to_le_bytes());
        hasher.write(bytes);
        let [tag @ .., _, _] = hasher.finish().to_le_bytes();
        tag
    }
}
