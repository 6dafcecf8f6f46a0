//! A few datagrams that pass between threads together, so that each costs no lock and no waking.

use std::net::SocketAddr;
use std::ops::Range;

/// Datagrams in order, each with the address that it is from or for.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    datagrams: Vec<(SocketAddr, Range<usize>)>,
}

impl Batch {
    /// Few enough that the first are on their way while the rest of a tick's are being made.
    pub const CAPACITY: usize = 64;

    pub fn push(&mut self, peer: SocketAddr, bytes: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.datagrams.push((peer, start..self.bytes.len()));
    }

    pub fn len(&self) -> usize {
        self.datagrams.len()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= Self::CAPACITY
    }

    pub fn get(&self, index: usize) -> Option<(SocketAddr, &[u8])> {
        let (peer, range) = self.datagrams.get(index)?;
        Some((*peer, &self.bytes[range.clone()]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (SocketAddr, &[u8])> {
        (0..).map_while(|index| self.get(index))
    }
}
