//! Reads and sends with one system call for each datagram, on systems other than Linux.

use std::io;
use std::net::{Ipv4Addr, UdpSocket};

use super::READ_BYTES;
use super::batch::{Batch, Ends};

pub const MOST_PER_READ: usize = 1;

/// The system chooses the address to answer from, so there is nothing to ask for.
pub fn prepare(_: &UdpSocket) -> io::Result<()> {
    Ok(())
}

/// Passes on all that arrives, until `deliver` returns false.
pub fn read_batches(socket: &UdpSocket, mut deliver: impl FnMut(Batch) -> bool) {
    let mut buffer = [0; READ_BYTES];
    loop {
        // An error is about one earlier datagram, and the socket still works.
        if let Ok((length, peer)) = socket.recv_from(&mut buffer) {
            let mut batch = Batch::default();
            let local = Ipv4Addr::UNSPECIFIED.into();
            batch.push(Ends { peer, local }, &buffer[..length]);
            if !deliver(batch) {
                return;
            }
        }
    }
}

/// Sends every batch. A datagram that can't be sent counts as lost.
pub fn send_batches(socket: &UdpSocket, batches: impl Iterator<Item = Batch>) {
    for batch in batches {
        for (ends, bytes) in batch.iter() {
            _ = socket.send_to(bytes, ends.peer);
        }
    }
}
