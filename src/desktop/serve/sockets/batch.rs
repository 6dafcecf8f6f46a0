//! A few datagrams that pass between threads together, so that each costs no lock and no waking.

use std::net::{IpAddr, SocketAddr};
use std::ops::Range;

/// The two ends of a datagram.
#[derive(Clone, Copy)]
pub struct Ends {
    pub peer: SocketAddr,
    /// This machine's address. It is unspecified where the system does not tell it.
    pub local: IpAddr,
}

/// Datagrams in order.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    datagrams: Vec<(Ends, Range<usize>)>,
}

impl Batch {
    /// Few enough that the first are on their way while the rest of a tick's are being made.
    pub const CAPACITY: usize = 64;

    pub fn push(&mut self, ends: Ends, bytes: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.datagrams.push((ends, start..self.bytes.len()));
    }

    pub fn len(&self) -> usize {
        self.datagrams.len()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= Self::CAPACITY
    }

    pub fn get(&self, index: usize) -> Option<(Ends, &[u8])> {
        let (ends, range) = self.datagrams.get(index)?;
        Some((*ends, &self.bytes[range.clone()]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Ends, &[u8])> {
        (0..).map_while(|index| self.get(index))
    }
}
