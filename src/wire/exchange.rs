//! Every line on a link: it makes calls, takes them, and sorts what arrives.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use arrayvec::ArrayVec;
use bytes::Bytes;

use super::circuit::{Circuit, Outlet, SILENCE_TICKS, Why};
use super::door::{Door, Limits, Peer, Verdict};
use super::notice::{Body, Cookie, Notice};
use super::seal::Side;
use super::{Address, Channel, Link, MAX_ADVERT, MAX_DATAGRAM, TICKS_PER_SECOND, Tick};

/// A tick reads this many datagrams from a link, and some more for each line.
const READS: usize = 64;
const READS_PER_LINE: usize = 8;
/// While this many events wait for the owner, nothing is read.
const MAX_EVENTS: usize = 8192;
/// Adverts are taken for this long after a probe.
const PROBE_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// The serial number of our probes' nonce, which no line has.
const PROBE_SERIAL: u64 = 0;

/// A connection. No exchange uses the same twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(u64);

/// What an exchange has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Our call is open.
    Answered(Line),
    /// Somebody has opened a line to us.
    Caller(Line, Address),
    /// A message has come.
    Message(Line, Channel, Bytes),
    /// The last event of a line, unless it was we who hung up.
    Closed(Line, Why),
    /// A host has answered a probe with its advert. It may speak another protocol.
    Found(Address, Vec<u8>),
}

/// One link with calls both ways, since a client may become the host on the same socket. A line that
/// has closed may still be named: nothing comes of it.
pub struct Exchange {
    outlet: Outlet,
    door: Door,
    limits: Option<Limits>,
    advert: ArrayVec<u8, MAX_ADVERT>,
    probing_until: Tick,
    circuits: BTreeMap<Line, Circuit>,
    /// The same lines by their far end. Two share one when each end has called the other.
    by_peer: BTreeSet<(Peer, Line)>,
    last_line: Line,
    events: VecDeque<Event>,
    bytes_in: u64,
    /// What datagrams are read into.
    buffer: Vec<u8>,
}

impl Exchange {
    /// An exchange that does not listen yet. Nobody else may know `secret`.
    pub fn new(link: Box<dyn Link>, protocol: u16, secret: [u8; 16]) -> Self {
        Self {
            outlet: Outlet {
                links: vec![link],
                protocol,
                now: 0,
                bytes_out: 0,
            },
            door: Door::new(secret),
            limits: None,
            advert: ArrayVec::new(),
            probing_until: 0,
            circuits: BTreeMap::new(),
            by_peer: BTreeSet::new(),
            last_line: Line(PROBE_SERIAL),
            events: VecDeque::new(),
            bytes_in: 0,
            // One byte more, to tell a datagram that was cut short.
            buffer: vec![0; MAX_DATAGRAM + 1],
        }
    }

    /// Takes calls and answers probes; or with `None`, meets both with silence. Open lines stay.
    pub fn listen(&mut self, limits: Option<Limits>) {
        self.limits = limits;
    }

    /// Listens on a second link too, in place of any second link before it.
    pub fn also_listen_on(&mut self, link: Box<dyn Link>) {
        self.outlet.links.truncate(1);
        self.outlet.links.push(link);
    }

    /// Sets the answer to a probe, cut to [`MAX_ADVERT`] bytes. An empty one is not sent.
    pub fn advertise(&mut self, advert: &[u8]) {
        self.advert = advert.iter().copied().take(MAX_ADVERT).collect();
    }

    /// Asks once for the advert of whoever listens at `to`, which may be a broadcast address.
    pub fn probe(&mut self, to: Address) {
        self.probing_until = self.outlet.now + PROBE_TICKS;
        let nonce = self.door.nonce(PROBE_SERIAL);
        self.outlet.notify(on_first_link(to), nonce, Body::Probe);
    }

    /// Starts a call. What is sent on it waits for the answer.
    pub fn call(&mut self, to: Address) -> Line {
        let nonce = self.door.nonce(self.last_line.0 + 1);
        let circuit = Circuit::call(on_first_link(to), nonce, &mut self.outlet);
        self.add(circuit)
    }

    /// Lets 1/60 s pass: reads the links, closes silent lines and keeps the others alive.
    pub fn tick(&mut self) {
        self.outlet.now += 1;
        let mut buffer = std::mem::take(&mut self.buffer);
        for link in 0..self.outlet.links.len() as u8 {
            for _ in 0..READS + READS_PER_LINE * self.circuits.len() {
                if self.events.len() >= MAX_EVENTS {
                    break;
                }
                let source = &mut self.outlet.links[usize::from(link)];
                let Some((address, length)) = source.receive(&mut buffer) else {
                    break;
                };
                self.bytes_in += length as u64;
                if length <= MAX_DATAGRAM && is_one_machine(address) {
                    self.sort(Peer { address, link }, &buffer[..length]);
                }
            }
        }
        self.buffer = buffer;
        let ended: Vec<_> = (self.circuits.iter_mut())
            .filter_map(|(&line, circuit)| Some((line, circuit.tick(&mut self.outlet).err()?)))
            .collect();
        for (line, why) in ended {
            self.end(line, why);
        }
    }

    /// The oldest event that has not been taken.
    pub fn event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Queues a message of 1 to [`MAX_MESSAGE`](super::MAX_MESSAGE) bytes. A line whose reliable
    /// queue overflows is closed.
    pub fn send(&mut self, line: Line, channel: Channel, message: &[u8]) {
        self.work(line, |circuit, _| circuit.send(channel, message));
    }

    /// Sends what is queued now. For the next 6 ticks the line leaves flushing to its owner.
    pub fn flush(&mut self, line: Line) {
        self.work(line, Circuit::flush);
    }

    /// How long ago the peer was heard. A closed line has been silent for 4 s.
    pub fn silence_ticks(&self, line: Line) -> u32 {
        let silence = |circuit: &Circuit| circuit.silence_ticks(self.outlet.now);
        self.circuits.get(&line).map_or(SILENCE_TICKS, silence) as u32
    }

    /// The smoothed round trip, without the peer's wait for its next flush. It is 0 until measured.
    pub fn round_trip_ms(&self, line: Line) -> u16 {
        self.circuits.get(&line).map_or(0, Circuit::round_trip_ms)
    }

    /// Takes up to a second to deliver what is reliable, and says goodbye. The line has no more events.
    pub fn hang_up(&mut self, line: Line) {
        self.flush(line);
        match self.circuits.get_mut(&line) {
            Some(circuit) if circuit.is_calling() => self.end(line, Why::HungUp),
            Some(circuit) if !circuit.is_lingering() => circuit.linger(self.outlet.now),
            _ => {}
        }
        self.events.retain(|event| match *event {
            Event::Answered(of)
            | Event::Caller(of, _)
            | Event::Message(of, ..)
            | Event::Closed(of, _) => of != line,
            Event::Found(..) => true,
        });
    }

    /// Sends what is queued once, says goodbye on every line now, and stops listening.
    pub fn close(&mut self) {
        for mut circuit in std::mem::take(&mut self.circuits).into_values() {
            _ = circuit.flush(&mut self.outlet);
            circuit.say_goodbye(&mut self.outlet);
        }
        self.by_peer.clear();
        self.events.clear();
        self.limits = None;
    }

    /// Whether the first link will carry no more.
    pub fn is_broken(&self) -> bool {
        self.outlet.links[0].is_broken()
    }

    /// The bytes of all datagrams in and out, without UDP's and IP's headers.
    pub fn bytes(&self) -> [u64; 2] {
        [self.bytes_in, self.outlet.bytes_out]
    }

    fn add(&mut self, circuit: Circuit) -> Line {
        self.last_line.0 += 1;
        self.by_peer.insert((circuit.peer, self.last_line));
        self.circuits.insert(self.last_line, circuit);
        self.last_line
    }

    fn end(&mut self, line: Line, why: Why) {
        if let Some(mut circuit) = self.circuits.remove(&line) {
            self.by_peer.remove(&(circuit.peer, line));
            // A peer takes a goodbye as meant, and would not call back after a mere silence.
            if circuit.is_lingering() || matches!(why, Why::HungUp | Why::Garbled) {
                circuit.say_goodbye(&mut self.outlet);
            }
            if !circuit.is_lingering() {
                self.events.push_back(Event::Closed(line, why));
            }
        }
    }

    /// Does something to a line that we have not hung up, and ends it if that fails.
    fn work(&mut self, line: Line, job: impl FnOnce(&mut Circuit, &mut Outlet) -> Result<(), Why>) {
        if let Some(circuit) = self.circuits.get_mut(&line)
            && !circuit.is_lingering()
            && let Err(why) = job(circuit, &mut self.outlet)
        {
            self.end(line, why);
        }
    }

    /// The line to `peer` that comes next after `line`.
    fn next_line(&self, peer: Peer, line: Line) -> Option<Line> {
        let next = self.by_peer.range((peer, Line(line.0 + 1))..).next();
        next.filter(|next| next.0 == peer).map(|next| next.1)
    }

    fn sort(&mut self, peer: Peer, datagram: &[u8]) {
        let notice = Notice::read(datagram, self.outlet.protocol);
        if notice.is_some_and(|notice| self.greet(peer, notice)) {
            return;
        }
        let mut line = Line(0);
        while let Some(next) = self.next_line(peer, line) {
            line = next;
            match notice {
                Some(notice) => self.work(line, |call, outlet| call.hear_notice(notice, outlet)),
                None => self.offer(line, datagram),
            }
        }
    }

    /// Deals with a notice that belongs to no line, and says whether it was one.
    fn greet(&mut self, peer: Peer, notice: Notice) -> bool {
        let (now, nonce) = (self.outlet.now, notice.nonce);
        match (notice.body, self.limits) {
            (Body::Hello, Some(_)) if notice.protocol != self.outlet.protocol => {
                self.outlet.notify(peer, nonce, Body::WrongVersion);
            }
            (Body::Hello, Some(_)) => {
                let cookie = self.door.cookie(peer, nonce, now);
                self.outlet.notify(peer, nonce, Body::Challenge(cookie));
            }
            (Body::Claim(cookie), Some(limits)) => self.admit(peer, nonce, cookie, limits),
            (Body::Probe, Some(_)) if !self.advert.is_empty() => {
                self.outlet.notify(peer, nonce, Body::Advert(&self.advert));
            }
            (Body::Advert(advert), _)
                if now < self.probing_until && nonce == self.door.nonce(PROBE_SERIAL) =>
            {
                (self.events).push_back(Event::Found(peer.address, advert.to_vec()));
            }
            _ => return false,
        }
        true
    }

    fn admit(&mut self, peer: Peer, nonce: u64, cookie: Cookie, limits: Limits) {
        let now = self.outlet.now;
        let callers = (self.circuits.iter()).filter(|(_, circuit)| circuit.side == Side::Host);
        let peers = callers.clone().map(|(_, circuit)| circuit.peer);
        match self.door.judge((peer, nonce, cookie), limits, peers, now) {
            Verdict::Ignore => {}
            Verdict::Busy => self.outlet.notify(peer, nonce, Body::Busy),
            Verdict::Admit => {
                if let Some((&old, _)) = { callers }.find(|(_, circuit)| circuit.peer == peer) {
                    self.end(old, Why::Redialled);
                }
                let line = self.add(Circuit::answer(peer, cookie, now));
                self.events.push_back(Event::Caller(line, peer.address));
            }
        }
    }

    /// Gives a line a datagram, which it takes if it bears that line's seal.
    fn offer(&mut self, line: Line, datagram: &[u8]) {
        let Some(circuit) = self.circuits.get_mut(&line) else {
            return;
        };
        let (was_calling, is_wanted) = (circuit.is_calling(), !circuit.is_lingering());
        let Some(opened) = circuit.open(datagram, self.outlet.now) else {
            return;
        };
        if was_calling {
            self.events.push_back(Event::Answered(line));
        }
        let outcome = circuit.receive(opened, |channel, message| {
            if is_wanted {
                (self.events).push_back(Event::Message(line, channel, message));
            }
        });
        if let Err(why) = outcome {
            self.end(line, why);
        }
    }
}

fn on_first_link(address: Address) -> Peer {
    Peer { address, link: 0 }
}

/// A datagram that claims to be from many would have us answer them all.
fn is_one_machine(address: Address) -> bool {
    match address {
        Address::Ip(socket) => !socket.ip().is_broadcast() && !socket.ip().is_multicast(),
        Address::Node(node) => node != u16::MAX,
    }
}
