//! Reads and sends a whole batch in one system call, which takes a fifth less CPU than one for each
//! datagram. `portable.rs` has the same functions for other systems.

use std::io::{IoSlice, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;
use std::thread;
use std::time::Duration;

use nix::sys::socket::{MsgFlags, MultiHeaders, SockaddrStorage, recvmmsg, sendmmsg};

use super::READ_BYTES;
use super::batch::Batch;

pub const MOST_PER_READ: usize = Batch::CAPACITY;
/// How long datagrams are left to gather once the socket has been emptied. Without this a busy
/// server spends more on waking the reader than on reading.
const GATHER_TIME: Duration = Duration::from_millis(1);

/// Passes on all that arrives, until `deliver` returns false.
pub fn read_batches(socket: &UdpSocket, mut deliver: impl FnMut(Batch) -> bool) {
    let mut headers = MultiHeaders::<SockaddrStorage>::preallocate(Batch::CAPACITY, None);
    let mut buffers = vec![[0; READ_BYTES]; Batch::CAPACITY];
    loop {
        let mut slices = Vec::from_iter(buffers.iter_mut().map(|it| [IoSliceMut::new(it)]));
        let flags = MsgFlags::MSG_WAITFORONE;
        let read = recvmmsg(socket.as_raw_fd(), &mut headers, &mut slices, flags, None);
        let mut batch = Batch::default();
        for message in read.into_iter().flatten() {
            if let Some(from) = message.address.as_ref().and_then(std_address)
                && let Some(bytes) = message.iovs().next()
            {
                batch.push(from, bytes);
            }
        }
        let has_more = batch.is_full();
        if !deliver(batch) {
            return;
        }
        if !has_more {
            thread::sleep(GATHER_TIME);
        }
    }
}

fn std_address(address: &SockaddrStorage) -> Option<SocketAddr> {
    let ipv4 = address.as_sockaddr_in().map(|&it| it.into());
    ipv4.or_else(|| address.as_sockaddr_in6().map(|&it| it.into()))
}

/// Sends every batch. A datagram that can't be sent counts as lost.
pub fn send_batches(socket: &UdpSocket, batches: impl Iterator<Item = Batch>) {
    let mut headers = MultiHeaders::<SockaddrStorage>::preallocate(Batch::CAPACITY, None);
    for batch in batches {
        let (peers, slices): (Vec<_>, Vec<_>) = (batch.iter())
            .map(|(to, bytes)| (Some(to.into()), [IoSlice::new(bytes)]))
            .unzip();
        let mut done = 0;
        while done < batch.len() {
            let (slices, peers) = (&slices[done..], &peers[done..]);
            let flags = MsgFlags::empty();
            // The call stops before a datagram that fails, and gives an error if that is the first.
            let sent = sendmmsg(socket.as_raw_fd(), &mut headers, slices, peers, [], flags);
            done += sent.map_or(1, Iterator::count);
        }
    }
}
