//! Exchanges on an [`Ether`], with every datagram and event kept for a test to look at.

mod bad_input;
mod calls;
mod networks;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::rc::Rc;

use super::*;

const PROTOCOL: u16 = 7;
const LIMITS: Limits = Limits {
    lines: 4,
    per_address: 2,
};
const STORM: Weather = Weather {
    loss: 0.2,
    delay_ms: 100,
    jitter_ms: 40,
    duplicate: 0.05,
    reorder: 0.05,
};

/// What a link has sent, and what it is to receive before anything that the ether brings.
#[derive(Default)]
struct Tape {
    sent: Vec<(Address, Vec<u8>)>,
    planted: VecDeque<(Address, Vec<u8>)>,
}

struct Tapped(Box<dyn Link>, Rc<RefCell<Tape>>);

impl Link for Tapped {
    fn send(&mut self, to: Address, bytes: &[u8]) {
        self.1.borrow_mut().sent.push((to, bytes.to_vec()));
        self.0.send(to, bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let Some((from, bytes)) = self.1.borrow_mut().planted.pop_front() else {
            return self.0.receive(buffer);
        };
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((from, length))
    }
}

struct End {
    exchange: Exchange,
    aerial: Aerial,
    address: Address,
    tape: Rc<RefCell<Tape>>,
    events: Vec<Event>,
}

impl End {
    fn new(ether: &Ether) -> Self {
        Self::on(ether.station(), 0, PROTOCOL)
    }

    fn host(ether: &Ether) -> Self {
        let mut host = Self::new(ether);
        host.exchange.listen(Some(LIMITS));
        host
    }

    fn on(mut aerial: Aerial, port: u16, protocol: u16) -> Self {
        let (link, bound) = aerial.udp(any(port)).unwrap();
        let tape = Rc::default();
        let link = Box::new(Tapped(link, Rc::clone(&tape)));
        Self {
            exchange: Exchange::new(link, protocol, aerial.entropy()),
            aerial,
            address: Address::Ip(bound),
            tape,
            events: Vec::new(),
        }
    }

    fn tick(&mut self) {
        self.exchange.tick();
        (self.events).extend(std::iter::from_fn(|| self.exchange.event()));
    }

    fn plant(&mut self, from: Address, datagram: &[u8]) {
        (self.tape.borrow_mut().planted).push_back((from, datagram.to_vec()));
    }

    /// The datagrams that it has sent since this was last asked.
    fn take_sent(&mut self) -> Vec<(Address, Vec<u8>)> {
        std::mem::take(&mut self.tape.borrow_mut().sent)
    }

    /// The lines that callers have opened, oldest first.
    fn callers(&self) -> Vec<Line> {
        let line = |event: &Event| match *event {
            Event::Caller(line, _) => Some(line),
            _ => None,
        };
        self.events.iter().filter_map(line).collect()
    }

    fn messages(&self, wanted: Channel) -> Vec<Vec<u8>> {
        let message = |event: &Event| match event {
            Event::Message(_, channel, message) if *channel == wanted => Some(message.to_vec()),
            _ => None,
        };
        self.events.iter().filter_map(message).collect()
    }
}

fn any(port: u16) -> SocketAddrV4 {
    SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, port)
}

fn run(ether: &Ether, ticks: u32, ends: &mut [&mut End]) {
    for _ in 0..ticks {
        ether.tick();
        ends.iter_mut().for_each(|end| end.tick());
    }
}

/// A host and a guest, with the line between them as each knows it.
struct Pair {
    ether: Ether,
    host: End,
    guest: End,
    to_guest: Line,
    to_host: Line,
}

impl Pair {
    fn new(seed: u64, weather: Weather) -> Self {
        let ether = Ether::new(seed, weather);
        let (mut host, mut guest) = (End::host(&ether), End::new(&ether));
        let to_host = guest.exchange.call(host.address);
        while guest.events.is_empty() {
            run(&ether, 1, &mut [&mut host, &mut guest]);
        }
        assert_eq!(guest.events, [Event::Answered(to_host)]);
        let to_guest = host.callers()[0];
        assert_eq!(host.events, [Event::Caller(to_guest, guest.address)]);
        host.events.clear();
        guest.events.clear();
        Self {
            ether,
            host,
            guest,
            to_guest,
            to_host,
        }
    }

    fn calm() -> Self {
        Self::new(1, Weather::default())
    }

    fn run(&mut self, ticks: u32) {
        run(&self.ether, ticks, &mut [&mut self.host, &mut self.guest]);
    }
}
