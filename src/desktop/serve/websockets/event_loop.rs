//! The thread that accepts every WebSocket, reads it and writes it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::net::{self, IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};
use socket2::SockRef;
use tungstenite::handshake::server::{Request, Response};

use super::socket::{Arrival, Ended, SEND_QUEUE_BYTES, Socket};
use super::{Outgoing, Shared, WebSocketConfig};
use crate::net::transport::{Machine, NetAddress};
use crate::net::websocket::{CLOSE_BAD_PROXY, CLOSE_BUSY};

/// Stands for the tick's waker, and `LISTENERS` for any listener. Each socket has a later token.
const WAKER: Token = Token(0);
const LISTENERS: Token = Token(1);
/// How often the sockets are searched for those whose time is up.
const SWEEP_INTERVAL: Duration = Duration::from_millis(500);
/// Between so many new sockets, those that are open get their turn.
const ACCEPTS_PER_TURN: usize = 64;
const NOTE_INTERVAL: Duration = Duration::from_secs(60);

pub struct EventLoop {
    poll: Poll,
    listeners: Vec<TcpListener>,
    config: WebSocketConfig,
    shared: Arc<Shared>,
    peers: BTreeMap<Token, Peer>,
    last_token: Token,
    /// The open WebSockets, by the address that the game knows each by.
    players: BTreeMap<SocketAddr, Token>,
    /// How many sockets each machine has.
    machines: BTreeMap<Machine, usize>,
    /// How many each has opened lately. It is cleared at `next_count`.
    opened: BTreeMap<Machine, usize>,
    next_count: Instant,
    /// Sockets that were refused, and that their peers have yet to close. Through a proxy they count
    /// against no machine, so they give way to any new socket.
    refused: BTreeSet<Token>,
    log: SyncSender<String>,
    next_note: Instant,
}

struct Peer {
    socket: Socket,
    /// The far end of the socket, until its request has said whose it is.
    address: SocketAddr,
    /// The machine that it counts against. A proxy's is none until then.
    machine: Option<Machine>,
    deadline: Instant,
}

impl EventLoop {
    pub fn new(
        listeners: Vec<net::TcpListener>,
        config: WebSocketConfig,
        shared: Arc<Shared>,
        log: SyncSender<String>,
    ) -> io::Result<(Self, Waker)> {
        let poll = Poll::new()?;
        let waker = Waker::new(poll.registry(), WAKER)?;
        let register = |listener: net::TcpListener| {
            listener.set_nonblocking(true)?;
            let mut listener = TcpListener::from_std(listener);
            (poll.registry()).register(&mut listener, LISTENERS, Interest::READABLE)?;
            Ok(listener)
        };
        let event_loop = Self {
            listeners: (listeners.into_iter().map(register)).collect::<io::Result<_>>()?,
            poll,
            config,
            shared,
            peers: BTreeMap::new(),
            last_token: LISTENERS,
            players: BTreeMap::new(),
            machines: BTreeMap::new(),
            opened: BTreeMap::new(),
            next_count: Instant::now(),
            refused: BTreeSet::new(),
            log,
            next_note: Instant::now(),
        };
        Ok((event_loop, waker))
    }

    /// Runs until nobody is left to send anything.
    pub fn run(mut self, outgoing: &Receiver<Outgoing>) {
        let mut events = Events::with_capacity(1024);
        let mut next_sweep = Instant::now();
        let mut may_accept = false;
        loop {
            let wait = if may_accept {
                Duration::ZERO
            } else {
                SWEEP_INTERVAL
            };
            // It fails only when a signal interrupts it.
            _ = self.poll.poll(&mut events, Some(wait));
            for event in &events {
                match event.token() {
                    WAKER => {}
                    LISTENERS => may_accept = true,
                    token => self.serve(token),
                }
            }
            match self.send_waiting(outgoing) {
                TryRecvError::Empty => {}
                TryRecvError::Disconnected => return,
            }
            let now = Instant::now();
            if now >= next_sweep {
                next_sweep = now + SWEEP_INTERVAL;
                self.sweep(now);
                // A listener that has failed, as for want of files, raises no event for its backlog.
                may_accept = true;
            }
            may_accept = may_accept && self.accept();
        }
    }

    fn send_waiting(&mut self, outgoing: &Receiver<Outgoing>) -> TryRecvError {
        loop {
            match outgoing.try_recv() {
                Ok(datagrams) => {
                    (datagrams.into_iter()).for_each(|(to, bytes)| self.send(to, bytes))
                }
                Err(end) => return end,
            }
        }
    }

    fn send(&mut self, to: SocketAddr, datagram: Vec<u8>) {
        if let Some(&token) = self.players.get(&to)
            && let Some(peer) = self.peers.get_mut(&token)
        {
            match peer.socket.send(datagram) {
                Ok(true) => {}
                Ok(false) => _ = self.shared.unsent.fetch_add(1, Ordering::Relaxed),
                Err(Ended) => self.remove(token),
            }
        }
    }

    /// Returns whether more may be waiting.
    fn accept(&mut self) -> bool {
        let mut has_more = false;
        for place in 0..self.listeners.len() {
            has_more |= (0..ACCEPTS_PER_TURN).all(|_| match self.listeners[place].accept() {
                Ok((stream, address)) => {
                    // One that can't be set up is dropped, as is one too many.
                    _ = self.add(stream, address);
                    true
                }
                Err(error) => error.kind() == ErrorKind::ConnectionAborted,
            });
        }
        has_more
    }

    fn add(&mut self, mut stream: TcpStream, address: SocketAddr) -> io::Result<()> {
        let is_proxy = self.config.proxies.contains(address.ip());
        let machine = (!is_proxy).then(|| NetAddress::Ip(address).machine());
        if machine.is_some_and(|it| self.is_full(it)) {
            return Ok(());
        }
        if self.peers.len() >= self.config.limits.total {
            match self.refused.first() {
                Some(&token) => self.remove(token),
                None => return Ok(()),
            }
        }
        stream.set_nodelay(true)?;
        // The system's own buffer would grow to megabytes of stale snapshots.
        SockRef::from(&stream).set_send_buffer_size(2 * SEND_QUEUE_BYTES)?;
        let token = self.new_token();
        let interests = Interest::READABLE | Interest::WRITABLE;
        (self.poll.registry()).register(&mut stream, token, interests)?;
        if let Some(machine) = machine {
            self.count(machine);
        }
        let peer = Peer {
            socket: Socket::new(stream),
            address,
            machine,
            deadline: Instant::now() + self.config.limits.patience,
        };
        self.peers.insert(token, peer);
        Ok(())
    }

    fn new_token(&mut self) -> Token {
        loop {
            self.last_token.0 = self.last_token.0.wrapping_add(1);
            if self.last_token > LISTENERS && !self.peers.contains_key(&self.last_token) {
                return self.last_token;
            }
        }
    }

    fn is_full(&self, machine: Machine) -> bool {
        let limits = self.config.limits;
        let count = |of: &BTreeMap<Machine, usize>| of.get(&machine).copied().unwrap_or(0);
        count(&self.machines) >= limits.per_address || count(&self.opened) >= limits.new_per_address
    }

    fn count(&mut self, machine: Machine) {
        *self.machines.entry(machine).or_default() += 1;
        *self.opened.entry(machine).or_default() += 1;
    }

    fn serve(&mut self, token: Token) {
        let Some(mut peer) = self.peers.remove(&token) else {
            return;
        };
        let served = self.read_all(token, &mut peer);
        self.peers.insert(token, peer);
        if served.is_err() {
            self.remove(token);
        }
    }

    fn read_all(&mut self, token: Token, peer: &mut Peer) -> Result<(), Ended> {
        while let Some(arrival) = peer.socket.read()? {
            match arrival {
                Arrival::Datagram(bytes) => {
                    peer.deadline = Instant::now() + self.config.limits.patience;
                    self.shared.inbox().push(peer.address, bytes);
                }
                Arrival::Upgrade(exchange) => self.upgrade(token, peer, &exchange)?,
                Arrival::OtherRequest => {
                    peer.socket.explain(&self.explanation());
                    self.refused.insert(token);
                }
            }
        }
        peer.socket.flush()
    }

    fn upgrade(
        &mut self,
        token: Token,
        peer: &mut Peer,
        (request, response): &(Request, Response),
    ) -> Result<(), Ended> {
        peer.socket.accept(response)?;
        let admitted = match self
            .config
            .proxies
            .player_ip(peer.address, request.headers())
        {
            Ok(ip) => self.admit(token, peer, ip).ok_or(CLOSE_BUSY),
            Err(cause) => {
                self.note(format!("refusing WebSockets: {cause}"));
                Err(CLOSE_BAD_PROXY)
            }
        };
        if let Err(code) = admitted {
            peer.socket.close(code);
            self.refused.insert(token);
        }
        Ok(())
    }

    /// Makes a socket the player's at `ip`, unless their machine has too many.
    fn admit(&mut self, token: Token, peer: &mut Peer, ip: IpAddr) -> Option<()> {
        // Two sockets may come from one port: through two proxies, or to two listeners.
        let ports = (0..=u16::MAX).map(|step| peer.address.port().wrapping_add(step));
        let mut addresses = ports.map(|port| SocketAddr::new(ip, port));
        let address = addresses.find(|it| !self.players.contains_key(it))?;
        if peer.machine.is_none() {
            let machine =
                Some(NetAddress::Ip(address).machine()).filter(|&it| !self.is_full(it))?;
            self.count(machine);
            peer.machine = Some(machine);
        }
        peer.address = address;
        peer.deadline = Instant::now() + self.config.limits.patience;
        self.players.insert(address, token);
        Some(())
    }

    fn explanation(&self) -> String {
        let way_in = match &self.config.page {
            Some(page) => format!("To play, open {page}"),
            None => "To play, open the game's page and add this address under Multiplayer, Server."
                .into(),
        };
        format!(
            "This is a Halocline server. It takes WebSockets here, and serves no page.\n{way_in}\n"
        )
    }

    fn note(&mut self, line: String) {
        let now = Instant::now();
        if now >= self.next_note {
            self.next_note = now + NOTE_INTERVAL;
            _ = self.log.try_send(line);
        }
    }

    fn sweep(&mut self, now: Instant) {
        if now >= self.next_count {
            self.next_count = now + self.config.limits.patience;
            self.opened.clear();
        }
        let late = self.peers.iter().filter(|(_, peer)| now >= peer.deadline);
        for token in Vec::from_iter(late.map(|(&token, _)| token)) {
            self.remove(token);
        }
    }

    /// Closing a socket takes it out of the poll.
    fn remove(&mut self, token: Token) {
        let Some(peer) = self.peers.remove(&token) else {
            return;
        };
        self.refused.remove(&token);
        if self.players.get(&peer.address) == Some(&token) {
            self.players.remove(&peer.address);
            self.shared.inbox().close(peer.address);
        }
        if let Some(machine) = peer.machine
            && let Some(count) = self.machines.get_mut(&machine)
        {
            *count -= 1;
            if *count == 0 {
                self.machines.remove(&machine);
            }
        }
    }
}
