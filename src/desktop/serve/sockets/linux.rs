//! Reads and sends a whole batch in one system call, which takes a fifth less CPU than one for each
//! datagram, and tells and sets this machine's end of each. `portable.rs` has the same functions for
//! other systems.

use std::io::{self, IoSlice, IoSliceMut};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;
use std::thread;
use std::time::Duration;

use nix::cmsg_space;
use nix::libc::{in_addr, in_pktinfo, in6_addr, in6_pktinfo};
use nix::sys::socket::{
    ControlMessage, ControlMessageOwned, MsgFlags, MultiHeaders, RecvMsg, SockaddrStorage,
    recvmmsg, sendmmsg, setsockopt, sockopt,
};

use super::READ_BYTES;
use super::batch::{Batch, Ends};

type Headers = MultiHeaders<SockaddrStorage>;

pub const MOST_PER_READ: usize = Batch::CAPACITY;
/// How long datagrams are left to gather once the socket has been emptied. Without this a busy
/// server spends more on waking the reader than on reading.
const GATHER_TIME: Duration = Duration::from_millis(1);

/// Asks to be told the address that each datagram was sent to.
pub fn prepare(socket: &UdpSocket) -> io::Result<()> {
    Ok(match socket.local_addr()? {
        SocketAddr::V4(_) => setsockopt(socket, sockopt::Ipv4PacketInfo, &true),
        SocketAddr::V6(_) => setsockopt(socket, sockopt::Ipv6RecvPacketInfo, &true),
    }?)
}

/// Each header has room for exactly one address of this machine, since all of that room is sent.
fn headers(socket: &UdpSocket) -> Headers {
    let room = match socket.local_addr() {
        Ok(SocketAddr::V6(_)) => cmsg_space!(in6_pktinfo),
        _ => cmsg_space!(in_pktinfo),
    };
    Headers::preallocate(Batch::CAPACITY, Some(room))
}

/// Passes on all that arrives, until `deliver` returns false.
pub fn read_batches(socket: &UdpSocket, mut deliver: impl FnMut(Batch) -> bool) {
    let mut headers = headers(socket);
    let mut buffers = vec![[0; READ_BYTES]; Batch::CAPACITY];
    loop {
        let mut slices = Vec::from_iter(buffers.iter_mut().map(|it| [IoSliceMut::new(it)]));
        let flags = MsgFlags::MSG_WAITFORONE;
        let read = recvmmsg(socket.as_raw_fd(), &mut headers, &mut slices, flags, None);
        let mut batch = Batch::default();
        let mut count = 0;
        for message in read.into_iter().flatten() {
            count += 1;
            if let Some((ends, bytes)) = ends_of(&message).zip(message.iovs().next()) {
                batch.push(ends, bytes);
            }
        }
        if !deliver(batch) {
            return;
        }
        if count < MOST_PER_READ {
            thread::sleep(GATHER_TIME);
        }
    }
}

fn ends_of(message: &RecvMsg<SockaddrStorage>) -> Option<Ends> {
    let peer = message.address?;
    match message.cmsgs().ok()?.next()? {
        // For a broadcast, this field has the address of the interface that it came by.
        ControlMessageOwned::Ipv4PacketInfo(info) => Some(Ends {
            peer: (*peer.as_sockaddr_in()?).into(),
            local: info.ipi_spec_dst.s_addr.to_ne_bytes().into(),
        }),
        ControlMessageOwned::Ipv6PacketInfo(info) => Some(Ends {
            peer: (*peer.as_sockaddr_in6()?).into(),
            local: info.ipi6_addr.s6_addr.into(),
        }),
        _ => None,
    }
}

/// Sends every batch. A datagram that can't be sent counts as lost.
pub fn send_batches(socket: &UdpSocket, batches: impl Iterator<Item = Batch>) {
    let mut headers = headers(socket);
    for batch in batches {
        let datagrams = Vec::from_iter(batch.iter());
        // One call sends from one address.
        for run in datagrams.chunk_by(|a, b| a.0.local == b.0.local) {
            match run[0].0.local {
                IpAddr::V4(local) => {
                    let s_addr = u32::from_ne_bytes(local.octets());
                    let info = in_pktinfo {
                        ipi_ifindex: 0,
                        ipi_spec_dst: in_addr { s_addr },
                        ipi_addr: in_addr { s_addr: 0 },
                    };
                    send(
                        socket,
                        &mut headers,
                        run,
                        ControlMessage::Ipv4PacketInfo(&info),
                    );
                }
                IpAddr::V6(local) => {
                    let s6_addr = local.octets();
                    let info = in6_pktinfo {
                        ipi6_ifindex: 0,
                        ipi6_addr: in6_addr { s6_addr },
                    };
                    send(
                        socket,
                        &mut headers,
                        run,
                        ControlMessage::Ipv6PacketInfo(&info),
                    );
                }
            }
        }
    }
}

fn send(socket: &UdpSocket, headers: &mut Headers, run: &[(Ends, &[u8])], from: ControlMessage) {
    let (peers, slices): (Vec<_>, Vec<_>) = (run.iter())
        .map(|(ends, bytes)| (Some(ends.peer.into()), [IoSlice::new(bytes)]))
        .unzip();
    let mut done = 0;
    while done < run.len() {
        let flags = MsgFlags::empty();
        let (slices, peers) = (&slices[done..], &peers[done..]);
        // The call stops before a datagram that fails, and gives an error if that is the first.
        let sent = sendmmsg(socket.as_raw_fd(), headers, slices, peers, [from], flags);
        done += sent.map_or(1, Iterator::count);
    }
}
