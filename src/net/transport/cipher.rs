//! Encrypts a connection's datagrams, and checks that each is from the peer, undamaged and not a
//! replay.
//!
//! ```text
//! route: 3 bytes   sequence: u16   encrypted body   tag: 16 bytes        (little-endian)
//! ```
//!
//! `sequence` is the low half-word of the sender's count of datagrams, which is ChaCha20-Poly1305's
//! nonce. The header is its associated data. Each direction has a key of its own.

use snow::StatelessTransportState;

use super::MAX_DATAGRAM_BYTES;

const HEADER_BYTES: usize = size_of::<Route>() + 2;
pub const TAG_BYTES: usize = 16;
/// What a datagram adds to its body.
pub const CIPHER_BYTES: usize = HEADER_BYTES + TAG_BYTES;
pub const MAX_BODY_BYTES: usize = MAX_DATAGRAM_BYTES - CIPHER_BYTES;
/// A datagram this far behind the newest is dropped.
pub const REPLAY_WINDOW: u64 = u64::BITS as u64;

/// Names a connection to the endpoint that receives it, from whatever address: its slot in that
/// endpoint's table, and a random byte that spares most strays a decryption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route(pub [u8; 3]);

impl Route {
    /// The top bit of a slot's number is set, so that no route starts as a handshake packet does.
    pub const SLOTS: usize = 0x8000;

    pub fn new(slot: usize, [check]: [u8; 1]) -> Self {
        let [high, low] = ((Self::SLOTS + slot) as u16).to_be_bytes();
        Self([high, low, check])
    }

    /// The slot that a datagram is for, or `None` if it belongs to no connection.
    pub fn slot_of(datagram: &[u8]) -> Option<usize> {
        usize::from(u16::from_be_bytes(*datagram.first_chunk()?)).checked_sub(Self::SLOTS)
    }
}

pub struct OpenedDatagram<'a> {
    pub body: &'a [u8],
    /// The sender's count, if no datagram sent after this one has arrived.
    pub newest: Option<u64>,
}

pub struct PacketCipher {
    keys: StatelessTransportState,
    /// The peer's name for this connection.
    route: Route,
    sent: u64,
    /// The highest count received.
    newest: u64,
    /// Bit `n` is set if the datagram `n` before the newest has arrived.
    seen: u64,
}

impl PacketCipher {
    pub fn new(keys: StatelessTransportState, route: Route) -> Self {
        Self {
            keys,
            route,
            sent: 0,
            newest: 0,
            seen: 0,
        }
    }

    /// The count of the next datagram.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    /// Builds the next datagram in `buffer`, around a body of at most [`MAX_BODY_BYTES`].
    pub fn seal<'a>(&mut self, body: &[u8], buffer: &'a mut [u8]) -> &'a [u8] {
        let [first, second, third] = self.route.0;
        let [low, high] = (self.sent as u16).to_le_bytes();
        let (header, sealed) = buffer.split_at_mut(HEADER_BYTES);
        header.copy_from_slice(&[first, second, third, low, high]);
        let length = (self.keys)
            .write_message_with_additional_data(self.sent, header, body, sealed)
            .expect("a body should fit its datagram");
        self.sent += 1;
        &buffer[..HEADER_BYTES + length]
    }

    /// Decrypts a datagram into `buffer`. Returns `None` if it is not this connection's, or is a
    /// replay.
    pub fn open<'a>(
        &mut self,
        datagram: &[u8],
        buffer: &'a mut [u8],
    ) -> Option<OpenedDatagram<'a>> {
        let (header @ &[.., low, high], sealed) = datagram.split_first_chunk::<HEADER_BYTES>()?;
        let ahead = u16::from_le_bytes([low, high]).wrapping_sub(self.newest as u16) as i16;
        let count = self.newest.checked_add_signed(ahead.into())?;
        let is_newest = ahead > 0 || self.seen == 0;
        let distance = u32::from(ahead.unsigned_abs());
        if !is_newest && self.seen.checked_shr(distance)? & 1 == 1 {
            return None;
        }
        let length = (self.keys)
            .read_message_with_additional_data(count, header, sealed, buffer)
            .ok()?;
        if is_newest {
            self.seen = self.seen.unbounded_shl(distance) | 1;
            self.newest = count;
        } else {
            self.seen |= 1 << distance;
        }
        Some(OpenedDatagram {
            body: &buffer[..length],
            newest: is_newest.then_some(count),
        })
    }
}
