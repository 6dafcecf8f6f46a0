//! One line's life: its call, its messages, its silences and its goodbye.

use bytes::Bytes;

use super::channels::{Channels, Garbled, Overflow};
use super::door::Peer;
use super::notice::{Body, Cookie, Notice};
use super::seal::{Opened, Seal, Side};
use super::{Channel, Link, TICKS_PER_SECOND, Tick};

const RETRY_TICKS: Tick = TICKS_PER_SECOND / 5;
const CALL_TICKS: Tick = 5 * TICKS_PER_SECOND;
const KEEP_ALIVE_TICKS: Tick = 6;
pub const SILENCE_TICKS: Tick = 4 * TICKS_PER_SECOND;
const LINGER_TICKS: Tick = TICKS_PER_SECOND;
/// A goodbye is not answered, so it is said several times.
const GOODBYES: usize = 4;

/// Why a line closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// Nobody took our call.
    NoAnswer,
    /// The peer has not been heard for 4 s, or is too far behind with the reliable messages.
    Silence,
    /// The peer said goodbye.
    HungUp,
    /// It called again from the same socket.
    Redialled,
    /// The peer speaks another protocol.
    Version {
        /// Its number.
        theirs: u16,
    },
    /// The peer is at one of its limits.
    Busy,
    /// The peer broke the protocol.
    Garbled,
}

/// An exchange's links, with what all its lines share.
pub struct Outlet {
    pub links: Vec<Box<dyn Link>>,
    pub protocol: u16,
    pub now: Tick,
    pub bytes_out: u64,
}

impl Outlet {
    fn send(&mut self, to: Peer, datagram: &[u8]) {
        self.bytes_out += datagram.len() as u64;
        self.links[usize::from(to.link)].send(to.address, datagram);
    }

    pub fn notify(&mut self, to: Peer, nonce: u64, body: Body) {
        let notice = Notice {
            protocol: self.protocol,
            nonce,
            body,
        };
        self.send(to, &notice.write());
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Calling { nonce: u64, cookie: Option<Cookie> },
    Open,
    Lingering { until: Tick },
}

pub struct Circuit {
    pub peer: Peer,
    pub side: Side,
    stage: Stage,
    /// When the peer was last heard, or the call began.
    heard: Tick,
    /// When something must next be sent.
    due: Tick,
    /// Until this, the owner is expected to flush again, and reliable messages wait for that.
    paced_until: Tick,
    /// A call has none until it has a cookie.
    seal: Option<Box<Seal>>,
    channels: Box<Channels>,
}

impl Circuit {
    /// A line that a caller has opened.
    pub fn answer(peer: Peer, cookie: Cookie, now: Tick) -> Self {
        Self {
            side: Side::Host,
            stage: Stage::Open,
            seal: Some(Box::new(Seal::new(cookie.key, Side::Host))),
            ..Self::new(peer, 0, now)
        }
    }

    /// A call of ours, whose hello goes at once.
    pub fn call(peer: Peer, nonce: u64, outlet: &mut Outlet) -> Self {
        let mut circuit = Self::new(peer, nonce, outlet.now);
        circuit.ring(outlet);
        circuit
    }

    fn new(peer: Peer, nonce: u64, now: Tick) -> Self {
        let cookie = None;
        Self {
            peer,
            side: Side::Caller,
            stage: Stage::Calling { nonce, cookie },
            heard: now,
            due: now,
            paced_until: now,
            seal: None,
            channels: Box::new(Channels::new(now)),
        }
    }

    pub fn is_calling(&self) -> bool {
        matches!(self.stage, Stage::Calling { .. })
    }

    /// Whether the owner has hung up, and wants to hear no more of it.
    pub fn is_lingering(&self) -> bool {
        matches!(self.stage, Stage::Lingering { .. })
    }

    pub fn silence_ticks(&self, now: Tick) -> Tick {
        now - self.heard
    }

    pub fn round_trip_ms(&self) -> u16 {
        self.seal.as_ref().map_or(0, |seal| seal.round_trip_ms())
    }

    pub fn tick(&mut self, outlet: &mut Outlet) -> Result<(), Why> {
        let now = outlet.now;
        match self.stage {
            Stage::Calling { .. } if now >= self.heard + CALL_TICKS => Err(Why::NoAnswer),
            Stage::Calling { .. } => {
                if now >= self.due {
                    self.ring(outlet);
                }
                Ok(())
            }
            _ if now >= self.heard + SILENCE_TICKS => Err(Why::Silence),
            Stage::Lingering { until } if now >= until || self.channels.is_all_delivered() => {
                Err(Why::HungUp)
            }
            _ if now >= self.due || now >= self.paced_until && self.channels.has_news() => {
                self.transmit(outlet)
            }
            _ => Ok(()),
        }
    }

    /// Takes a host's answer to a call, if it is to this one.
    pub fn hear_notice(&mut self, notice: Notice, outlet: &mut Outlet) -> Result<(), Why> {
        let Stage::Calling { nonce, cookie } = &mut self.stage else {
            return Ok(());
        };
        match notice.body {
            _ if notice.nonce != *nonce => {}
            Body::WrongVersion => {
                let theirs = notice.protocol;
                return Err(Why::Version { theirs });
            }
            Body::Busy => return Err(Why::Busy),
            // Only the first, or a repeated hello would open a second line.
            Body::Challenge(given) if cookie.is_none() => {
                *cookie = Some(given);
                self.seal = Some(Box::new(Seal::new(given.key, Side::Caller)));
                self.ring(outlet);
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens a datagram if it is this line's. The first that is answers a call.
    pub fn open<'a>(&mut self, datagram: &'a [u8], now: Tick) -> Option<Opened<'a>> {
        let opened = self.seal.as_mut()?.open(datagram, now)?;
        self.heard = now;
        if self.is_calling() {
            self.stage = Stage::Open;
            self.due = now;
        }
        Some(opened)
    }

    pub fn receive(
        &mut self,
        opened: Opened,
        mut take: impl FnMut(Channel, Bytes),
    ) -> Result<(), Why> {
        if opened.body.is_empty() {
            return Err(Why::HungUp);
        }
        let mut messages = 0;
        let outcome = (self.channels).receive(opened.body, opened.is_newest, |channel, message| {
            messages += 1;
            take(channel, message);
        });
        self.seal.iter_mut().for_each(|seal| seal.charge(messages));
        outcome.map_err(|Garbled| Why::Garbled)
    }

    pub fn send(&mut self, channel: Channel, message: &[u8]) -> Result<(), Why> {
        (self.channels.send(channel, message)).map_err(|Overflow| Why::Silence)
    }

    /// A flush that the owner asked for.
    pub fn flush(&mut self, outlet: &mut Outlet) -> Result<(), Why> {
        if self.is_calling() {
            return Ok(());
        }
        let result = self.transmit(outlet);
        // One tick later, so that an owner who flushes at the keep-alive's own pace is not doubled.
        self.due += 1;
        self.paced_until = self.due;
        result
    }

    pub fn linger(&mut self, now: Tick) {
        let until = now + LINGER_TICKS;
        self.stage = Stage::Lingering { until };
    }

    pub fn say_goodbye(&mut self, outlet: &mut Outlet) {
        if let Some(seal) = &mut self.seal {
            let goodbye = seal.wrap(&[], outlet.now);
            (0..GOODBYES).for_each(|_| outlet.send(self.peer, &goodbye));
        }
    }

    fn ring(&mut self, outlet: &mut Outlet) {
        if let Stage::Calling { nonce, cookie } = self.stage {
            outlet.notify(self.peer, nonce, cookie.map_or(Body::Hello, Body::Claim));
            self.due = outlet.now + RETRY_TICKS;
        }
    }

    fn transmit(&mut self, outlet: &mut Outlet) -> Result<(), Why> {
        let now = outlet.now;
        self.due = now + KEEP_ALIVE_TICKS;
        let Some(seal) = &mut self.seal else {
            return Ok(());
        };
        let send = |body: &[u8]| outlet.send(self.peer, &seal.wrap(body, now));
        (self.channels.flush(now, send)).map_err(|Garbled| Why::Garbled)
    }
}
