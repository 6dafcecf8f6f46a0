//! All the server's sockets as one [`Link`]. Each has a thread that reads it and one that sends on
//! it, so a tick only copies from and to queues, and each peer's datagrams stay in order.

mod batch;
mod routes;
mod sender;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::cell::RefCell;
use std::net::UdpSocket;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use crate::net::transport::{Link, MAX_DATAGRAM_BYTES, NetAddress};
use batch::{Batch, Ends};
use routes::{Route, Routes};
use sender::Sender;

/// The most that wait to be read, and to be sent on each socket: six ticks of a full server's.
const MAX_QUEUED_DATAGRAMS: usize = 1 << 14;
/// One byte more than a datagram may have, so that a longer one is seen to be too long.
const READ_BYTES: usize = MAX_DATAGRAM_BYTES + 1;

/// Clones share the sockets: the server holds one as its link, and its loop another to flush.
#[derive(Clone)]
pub struct ServerSockets(Rc<RefCell<Queues>>);

struct Queues {
    /// Each batch that has been read, with its socket's place in `senders`.
    incoming: Receiver<(usize, Batch)>,
    /// The batch that is being taken, and how far that has got.
    reading: (usize, Batch),
    taken: usize,
    routes: Routes,
    senders: Vec<Sender>,
}

impl ServerSockets {
    /// Starts the threads. A reader ends with the process, or at a datagram that nobody is left to take.
    pub fn start(sockets: Vec<UdpSocket>) -> io::Result<Self> {
        let (queue, incoming) = mpsc::sync_channel(MAX_QUEUED_DATAGRAMS / system::MOST_PER_READ);
        let mut senders = Vec::new();
        for (place, socket) in sockets.into_iter().map(Arc::new).enumerate() {
            socket.set_nonblocking(false)?;
            system::prepare(&socket)?;
            senders.push(Sender::start(socket.clone())?);
            // While the queue is full the reader waits, and the system's buffer takes the rest.
            let queue = queue.clone();
            let deliver = move |batch| queue.send((place, batch)).is_ok();
            let thread = thread::Builder::new().name("socket-read".into());
            thread.spawn(move || system::read_batches(&socket, deliver))?;
        }
        Ok(Self(Rc::new(RefCell::new(Queues {
            incoming,
            reading: Default::default(),
            taken: 0,
            routes: Routes::default(),
            senders,
        }))))
    }

    /// Sends the last datagrams of a tick. Returns how many of its datagrams had to be dropped.
    pub fn flush(&self) -> usize {
        let flush = |sender: &mut Sender| {
            sender.flush();
            std::mem::take(&mut sender.unsent)
        };
        self.0.borrow_mut().senders.iter_mut().map(flush).sum()
    }
}

impl Link for ServerSockets {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        let queues = &mut *self.0.borrow_mut();
        if let NetAddress::Ip(peer) = to
            && let Some(Route { socket, local }) = queues.routes.to(peer)
        {
            queues.senders[socket].send(Ends { peer, local }, bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        let queues = &mut *self.0.borrow_mut();
        while queues.taken == queues.reading.1.len() {
            queues.reading = queues.incoming.try_recv().ok()?;
            queues.taken = 0;
        }
        let (socket, ref batch) = queues.reading;
        let (Ends { peer, local }, bytes) = batch.get(queues.taken)?;
        queues.taken += 1;
        queues.routes.learn(peer, Route { socket, local });
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((NetAddress::Ip(peer), length))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    /// A socket on loopback that gives up when what it waits for never comes.
    fn peer() -> UdpSocket {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    fn next(link: &mut ServerSockets) -> (NetAddress, Vec<u8>) {
        let mut buffer = [0; READ_BYTES];
        let (from, length) = (0..PATIENCE.as_millis())
            .find_map(|_| {
                let datagram = link.receive(&mut buffer);
                thread::sleep(Duration::from_millis(datagram.is_none().into()));
                datagram
            })
            .unwrap();
        (from, buffer[..length].into())
    }

    #[test]
    fn each_peer_is_answered_in_order_from_the_socket_that_they_sent_to_even_as_the_server_ends() {
        const COUNT: u8 = 2 * Batch::CAPACITY as u8 + 5;
        let sockets = vec![peer(), peer()];
        let binds = Vec::from_iter(sockets.iter().map(|it| it.local_addr().unwrap()));
        let mut link = ServerSockets::start(sockets).unwrap();
        let peers = [peer(), peer()];
        for (peer, bind) in peers.iter().zip(&binds) {
            (0..COUNT).for_each(|number| _ = peer.send_to(&[number], bind).unwrap());
        }
        for _ in 0..2 * usize::from(COUNT) {
            let (from, bytes) = next(&mut link);
            link.send(from, &bytes);
        }
        drop(link);
        for (peer, &bind) in peers.iter().zip(&binds) {
            for number in 0..COUNT {
                let mut bytes = [0];
                assert_eq!(peer.recv_from(&mut bytes).unwrap(), (1, bind));
                assert_eq!(bytes, [number]);
            }
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_socket_on_every_address_answers_from_the_one_that_was_called() {
        use std::net::SocketAddr;

        use nix::sys::socket::{setsockopt, sockopt};
        use socket2::{Domain, Socket, Type};

        // Tied to the loopback device, so that nothing else can reach it.
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None).unwrap();
        setsockopt(&socket, sockopt::BindToDevice, &"lo".into()).unwrap();
        socket.bind(&SocketAddr::from(([0; 4], 0)).into()).unwrap();
        let socket = UdpSocket::from(socket);
        let port = socket.local_addr().unwrap().port();
        let mut link = ServerSockets::start(vec![socket]).unwrap();
        let calls = [2, 3, 3, 1].map(|host| (peer(), SocketAddr::from(([127, 0, 0, host], port))));
        for (peer, called) in &calls {
            peer.send_to(b"ahoy", called).unwrap();
            let (from, bytes) = next(&mut link);
            link.send(from, &bytes);
        }
        link.flush();
        for (peer, called) in calls {
            assert_eq!(peer.recv_from(&mut [0; 4]).unwrap(), (4, called));
        }
    }

    #[test]
    fn a_datagram_that_is_too_long_or_cannot_be_sent_costs_no_other() {
        let (socket, peer) = (peer(), peer());
        let bind = socket.local_addr().unwrap();
        let mut link = ServerSockets::start(vec![socket]).unwrap();
        peer.send_to(&[7; 2 * MAX_DATAGRAM_BYTES], bind).unwrap();
        peer.send_to(b"next", bind).unwrap();
        let (from, bytes) = next(&mut link);
        assert!(bytes.len() > MAX_DATAGRAM_BYTES);
        assert_eq!(next(&mut link), (from, b"next".into()));

        // No system sends a datagram of more than 64 KiB.
        for bytes in [&[1][..], &[0; 1 << 16], &[2]] {
            link.send(from, bytes);
        }
        assert_eq!(link.flush(), 0);
        for number in [1, 2] {
            let mut bytes = [0];
            peer.recv(&mut bytes).unwrap();
            assert_eq!(bytes, [number]);
        }
    }
}
