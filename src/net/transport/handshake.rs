//! The packets that belong to no connection: the handshake, and the search for games.
//!
//! ```text
//! "HLCN"  protocol: u16  kind: u8  nonce: u64  body  [crc: u32]        (little-endian)
//! ```
//!
//! An answer repeats the nonce, and a question is padded to the length of its longest answer. Every
//! protocol to come must keep the first 15 bytes, and kinds 0 to 3, so that any two can tell the
//! player that they differ. The other kinds end in a CRC-32 of all before it, so that a damaged
//! packet is dropped before it costs an attempt or a key exchange.

use arrayvec::ArrayVec;

use super::MAX_ADVERT_BYTES;
use super::cookie::Cookie;
use super::noise::{FirstMessage, SecondMessage, ThirdMessage};

const MAGIC: [u8; 4] = *b"HLCN";
const HEADER_BYTES: usize = 15;
const CRC_BYTES: usize = 4;
const LAST_SHARED_KIND: u8 = 3;
const HELLO_PADDING: usize = size_of::<Cookie>() + CRC_BYTES;
const INITIATION_PADDING: usize =
    size_of::<SecondMessage>() - size_of::<Cookie>() - size_of::<FirstMessage>();
const MAX_PACKET_BYTES: usize = HEADER_BYTES + size_of::<SecondMessage>() + CRC_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandshakeBody<'a> {
    Hello,
    WrongVersion,
    Probe,
    Advert(&'a [u8]),
    Challenge(&'a Cookie),
    Initiation(&'a Cookie, &'a FirstMessage),
    Response(&'a SecondMessage),
    Finish(&'a ThirdMessage),
    /// The host has all the connections that it allows.
    Busy,
    /// The host has not reached this handshake yet.
    Wait,
    /// The host can't go on with this handshake, but would with a new one.
    Retry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandshakePacket<'a> {
    pub protocol: u16,
    pub nonce: u64,
    pub body: HandshakeBody<'a>,
}

impl<'a> HandshakePacket<'a> {
    /// Parses a packet for an endpoint whose protocol version is `ours`.
    pub fn parse(datagram: &'a [u8], ours: u16) -> Option<Self> {
        let (protocol, rest) = datagram.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let (&kind, rest) = rest.split_first()?;
        let (nonce, mut rest) = rest.split_first_chunk()?;
        let protocol = u16::from_le_bytes(*protocol);
        if kind > LAST_SHARED_KIND {
            let checked = &datagram[..datagram.len() - CRC_BYTES];
            rest = rest
                .strip_suffix(&crc(checked))
                .filter(|_| protocol == ours)?;
        }
        let body = match kind {
            0 if protocol != ours || rest.len() >= HELLO_PADDING => HandshakeBody::Hello,
            1 if protocol != ours => HandshakeBody::WrongVersion,
            2 if rest.len() >= MAX_ADVERT_BYTES => HandshakeBody::Probe,
            3 if rest.len() <= MAX_ADVERT_BYTES => HandshakeBody::Advert(rest),
            4 => HandshakeBody::Challenge(rest.try_into().ok()?),
            5 => {
                let rest = rest.strip_suffix(&[0; INITIATION_PADDING])?;
                let (cookie, message) = rest.split_first_chunk()?;
                HandshakeBody::Initiation(cookie, message.try_into().ok()?)
            }
            6 => HandshakeBody::Response(rest.try_into().ok()?),
            7 => HandshakeBody::Finish(rest.try_into().ok()?),
            8 => HandshakeBody::Busy,
            9 => HandshakeBody::Wait,
            10 => HandshakeBody::Retry,
            _ => return None,
        };
        Some(Self {
            protocol,
            nonce: u64::from_le_bytes(*nonce),
            body,
        })
    }

    pub fn encode(&self) -> ArrayVec<u8, MAX_PACKET_BYTES> {
        let (kind, body): (u8, &[&[u8]]) = match self.body {
            HandshakeBody::Hello => (0, &[&[0; HELLO_PADDING]]),
            HandshakeBody::WrongVersion => (1, &[]),
            HandshakeBody::Probe => (2, &[&[0; MAX_ADVERT_BYTES]]),
            HandshakeBody::Advert(advert) => (3, &[advert]),
            HandshakeBody::Challenge(cookie) => (4, &[cookie]),
            HandshakeBody::Initiation(cookie, message) => {
                (5, &[cookie, message, &[0; INITIATION_PADDING]])
            }
            HandshakeBody::Response(message) => (6, &[message]),
            HandshakeBody::Finish(message) => (7, &[message]),
            HandshakeBody::Busy => (8, &[]),
            HandshakeBody::Wait => (9, &[]),
            HandshakeBody::Retry => (10, &[]),
        };
        let mut packet: ArrayVec<u8, MAX_PACKET_BYTES> = (MAGIC.into_iter())
            .chain(self.protocol.to_le_bytes())
            .chain([kind])
            .chain(self.nonce.to_le_bytes())
            .chain(body.iter().copied().flatten().copied())
            .collect();
        if kind > LAST_SHARED_KIND {
            packet.extend(crc(&packet));
        }
        packet
    }
}

fn crc(bytes: &[u8]) -> [u8; CRC_BYTES] {
    crc32fast::hash(bytes).to_le_bytes()
}
