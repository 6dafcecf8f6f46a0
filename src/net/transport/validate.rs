//! Checks renet's packets before renet reads them, and finds where each ends.
//!
//! renet trusts its peer. It indexes by a slice's number, and it counts only a message's bytes against
//! a channel's memory, so that empty ones under ever higher ids are kept without end.

use octets::Octets;

use super::MAX_MESSAGE;

/// The most packets in a datagram, since each may add a range to renet's list of acks.
pub const MAX_PACKETS: usize = 8;
/// renet's only channel.
pub const CHANNEL: u8 = 0;

/// The first byte of each kind of renet packet that is allowed.
pub const RELIABLE: u8 = 0;
const ACK: u8 = 4;

/// The length of the packet at the start of `bytes`, if this protocol could have sent it. Its
/// reliable messages must have ids under `id_limit`.
pub fn packet_length(bytes: &[u8], id_limit: u64) -> Option<usize> {
    let mut packet = Octets::with_slice(bytes);
    let kind = packet.get_u8().ok()?;
    let _sequence = packet.get_varint().ok()?;
    match kind {
        RELIABLE => {
            packet.get_u8().ok().filter(|&id| id == CHANNEL)?;
            for _ in 0..packet.get_u16().ok()? {
                packet.get_varint().ok().filter(|&id| id < id_limit)?;
                skip_message(&mut packet)?;
            }
        }
        // renet checks that the ranges fall, and looks only at packets that it did send.
        ACK => {
            let _last = packet.get_varint().ok()?;
            let _size = packet.get_varint().ok()?;
            for _ in 0..packet.get_varint().ok()? {
                let _gap = packet.get_varint().ok()?;
                let _size = packet.get_varint().ok()?;
            }
        }
        _ => return None,
    }
    Some(packet.off())
}

fn skip_message(packet: &mut Octets) -> Option<()> {
    // Compared as 64 bits: renet cuts the length to a `usize`, which on the console is 32.
    let length = packet.get_varint().ok()?;
    let is_allowed = (1..=MAX_MESSAGE as u64).contains(&length);
    is_allowed.then(|| packet.skip(length as usize).ok())?
}
