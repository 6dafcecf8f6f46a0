//! The server's WebSockets as one [`Link`], on which a binary message is a datagram. One thread
//! serves them all, so a tick only copies from and to queues.
//!
//! | Module | Holds |
//! |---|---|
//! | `event_loop` | The thread: it accepts sockets, and counts them |
//! | `socket` | One socket, from its request to its close |
//! | `proxies` | Whose word is taken for a player's address |
//! | `inbox` | What has come, and waits for a tick |
//! | `limits` | How much a peer may have |
//!
//! It is a link apart from UDP's, so a peer on one is never taken for a peer on the other, while the
//! endpoint counts both by their machine.

mod event_loop;
mod inbox;
mod limits;
mod proxies;
mod socket;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::net::{SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use mio::Waker;

use crate::net::PageLink;
use crate::net::transport::{Link, NetAddress};
use event_loop::EventLoop;
use inbox::Inbox;
pub use limits::SocketLimits;
pub use proxies::{MAX_PROXIES, Proxies, parse_proxy};

/// The most ticks whose datagrams wait for the thread.
const MAX_QUEUED_TICKS: usize = 30;
/// The thread has a line for the log once a minute at most.
const MAX_QUEUED_NOTES: usize = 4;

/// One tick's datagrams, each with the peer that it is for.
type Outgoing = Vec<(SocketAddr, Vec<u8>)>;

pub struct WebSocketConfig {
    pub limits: SocketLimits,
    pub proxies: Proxies,
    /// Where to send somebody who comes with plain HTTP.
    pub page: Option<PageLink>,
}

/// What the tick and the thread both use.
#[derive(Default)]
struct Shared {
    /// No system call is made while it is locked.
    inbox: Mutex<Inbox>,
    /// The datagrams that found a queue full, since the tick last asked.
    unsent: AtomicUsize,
}

impl Shared {
    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Clones share the sockets: the server holds one as its link, and its loop another to flush. The
/// thread ends soon after the last.
#[derive(Clone)]
pub struct WebSockets(Rc<Queues>);

struct Queues {
    shared: Arc<Shared>,
    filling: RefCell<Outgoing>,
    outgoing: SyncSender<Outgoing>,
    waker: Waker,
    notes: Receiver<String>,
}

impl WebSockets {
    pub fn start(listeners: Vec<TcpListener>, config: WebSocketConfig) -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let (outgoing, to_send) = mpsc::sync_channel(MAX_QUEUED_TICKS);
        let (log, notes) = mpsc::sync_channel(MAX_QUEUED_NOTES);
        let (event_loop, waker) = EventLoop::new(listeners, config, shared.clone(), log)?;
        let thread = thread::Builder::new().name("websockets".into());
        thread.spawn(move || event_loop.run(&to_send))?;
        Ok(Self(Rc::new(Queues {
            shared,
            filling: RefCell::default(),
            outgoing,
            waker,
            notes,
        })))
    }

    /// Hands the thread a tick's datagrams. Returns how many have had to be dropped since the last call.
    pub fn flush(&self) -> usize {
        let datagrams = self.0.filling.take();
        let mut dropped = datagrams.len();
        if dropped > 0 && self.0.outgoing.try_send(datagrams).is_ok() {
            dropped = 0;
            _ = self.0.waker.wake();
        }
        dropped + self.0.shared.unsent.swap(0, Ordering::Relaxed)
    }

    /// Takes the thread's lines for the log.
    pub fn drain_log(&self) -> impl Iterator<Item = String> {
        self.0.notes.try_iter()
    }
}

impl Link for WebSockets {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if let NetAddress::Ip(peer) = to {
            self.0.filling.borrow_mut().push((peer, bytes.into()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        let (peer, bytes) = self.0.shared.inbox().pop()?;
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((NetAddress::Ip(peer), length))
    }
}
