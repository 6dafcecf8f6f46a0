//! The packets that belong to no connection: the handshake, and the search for games.
//!
//! ```text
//! "HLCN"  protocol: u16  kind: u8  nonce: u64  body        (little-endian)
//! ```
//!
//! An answer repeats the nonce, and a question is padded to the length of its longest answer. Every
//! protocol to come must keep these 15 bytes, and kinds 0 to 3, so that any two can tell the player
//! that they differ.

use arrayvec::ArrayVec;

use super::{MAX_ADVERT_BYTES, Tick};

const MAGIC: [u8; 4] = *b"HLCN";
const HEADER_BYTES: usize = 15;
const COOKIE_BYTES: usize = 24;

/// Proof that a client can receive at the address that it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cookie {
    /// The host's tick when it made the cookie.
    pub made: Tick,
    /// A keyed hash of `made`, the address and the nonce. It becomes the connection's key.
    pub key: [u8; 16],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandshakeBody<'a> {
    Hello,
    WrongVersion,
    Probe,
    Advert(&'a [u8]),
    Challenge(Cookie),
    Claim(Cookie),
    Busy,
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
        let (kind, rest) = rest.split_first()?;
        let (nonce, rest) = rest.split_first_chunk()?;
        let protocol = u16::from_le_bytes(*protocol);
        let cookie = || {
            let (made, key) = rest.split_first_chunk()?;
            Some(Cookie {
                made: Tick::from_le_bytes(*made),
                key: key.try_into().ok()?,
            })
        };
        let body = match kind {
            0 if protocol != ours || rest.len() >= COOKIE_BYTES => HandshakeBody::Hello,
            1 if protocol != ours => HandshakeBody::WrongVersion,
            2 if rest.len() >= MAX_ADVERT_BYTES => HandshakeBody::Probe,
            3 if rest.len() <= MAX_ADVERT_BYTES => HandshakeBody::Advert(rest),
            4 if protocol == ours => HandshakeBody::Challenge(cookie()?),
            5 if protocol == ours => HandshakeBody::Claim(cookie()?),
            6 if protocol == ours => HandshakeBody::Busy,
            _ => return None,
        };
        Some(Self {
            protocol,
            nonce: u64::from_le_bytes(*nonce),
            body,
        })
    }

    pub fn encode(&self) -> ArrayVec<u8, { HEADER_BYTES + MAX_ADVERT_BYTES }> {
        let mut packed = [0; COOKIE_BYTES];
        if let HandshakeBody::Challenge(cookie) | HandshakeBody::Claim(cookie) = self.body {
            packed[..8].copy_from_slice(&cookie.made.to_le_bytes());
            packed[8..].copy_from_slice(&cookie.key);
        }
        let (kind, body): (u8, &[u8]) = match self.body {
            HandshakeBody::Hello => (0, &[0; COOKIE_BYTES]),
            HandshakeBody::WrongVersion => (1, &[]),
            HandshakeBody::Probe => (2, &[0; MAX_ADVERT_BYTES]),
            HandshakeBody::Advert(advert) => (3, advert),
            HandshakeBody::Challenge(_) => (4, &packed),
            HandshakeBody::Claim(_) => (5, &packed),
            HandshakeBody::Busy => (6, &[]),
        };
        (MAGIC.into_iter())
            .chain(self.protocol.to_le_bytes())
            .chain([kind])
            .chain(self.nonce.to_le_bytes())
            .chain(body.iter().copied())
            .collect()
    }
}
