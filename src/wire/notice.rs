//! The datagrams that pass before there is a line: the handshake, and the search for games.
//!
//! ```text
//! "HLCN"  protocol: u16  kind: u8  nonce: u64  body        (little-endian)
//! ```
//!
//! An answer repeats the nonce, and a question is padded to the length of its longest answer. Every
//! protocol to come must keep these 15 bytes, and kinds 0 to 3, so that any two can tell the player
//! that they differ.

use arrayvec::ArrayVec;

use super::{MAX_ADVERT, Tick};

const MAGIC: [u8; 4] = *b"HLCN";
const HEAD: usize = 15;
const COOKIE: usize = 24;

/// Proof that a caller can hear at its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cookie {
    /// When the host made it.
    pub made: Tick,
    /// A keyed hash of that, the address and the nonce. It becomes the key of the line.
    pub key: [u8; 16],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body<'a> {
    Hello,
    WrongVersion,
    Probe,
    Advert(&'a [u8]),
    Challenge(Cookie),
    Claim(Cookie),
    Busy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice<'a> {
    pub protocol: u16,
    pub nonce: u64,
    pub body: Body<'a>,
}

impl<'a> Notice<'a> {
    /// Reads a notice to somebody who speaks protocol `ours`.
    pub fn read(datagram: &'a [u8], ours: u16) -> Option<Self> {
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
            0 if protocol != ours || rest.len() >= COOKIE => Body::Hello,
            1 if protocol != ours => Body::WrongVersion,
            2 if rest.len() >= MAX_ADVERT => Body::Probe,
            3 if rest.len() <= MAX_ADVERT => Body::Advert(rest),
            4 if protocol == ours => Body::Challenge(cookie()?),
            5 if protocol == ours => Body::Claim(cookie()?),
            6 if protocol == ours => Body::Busy,
            _ => return None,
        };
        Some(Self {
            protocol,
            nonce: u64::from_le_bytes(*nonce),
            body,
        })
    }

    pub fn write(&self) -> ArrayVec<u8, { HEAD + MAX_ADVERT }> {
        let mut packed = [0; COOKIE];
        if let Body::Challenge(cookie) | Body::Claim(cookie) = self.body {
            packed[..8].copy_from_slice(&cookie.made.to_le_bytes());
            packed[8..].copy_from_slice(&cookie.key);
        }
        let (kind, body): (u8, &[u8]) = match self.body {
            Body::Hello => (0, &[0; COOKIE]),
            Body::WrongVersion => (1, &[]),
            Body::Probe => (2, &[0; MAX_ADVERT]),
            Body::Advert(advert) => (3, advert),
            Body::Challenge(_) => (4, &packed),
            Body::Claim(_) => (5, &packed),
            Body::Busy => (6, &[]),
        };
        (MAGIC.into_iter())
            .chain(self.protocol.to_le_bytes())
            .chain([kind])
            .chain(self.nonce.to_le_bytes())
            .chain(body.iter().copied())
            .collect()
    }
}
