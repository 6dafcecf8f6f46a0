//! A network in memory, for tests and benchmarks: seeded, stepped by ticks, and as bad as is asked.

mod aerial;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::rc::Rc;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Address, Station, TICKS_PER_SECOND, Tick};
pub use aerial::Aerial;

const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
/// A link that is not read keeps this many datagrams.
const MAX_WAITING: usize = 4096;

/// What befalls each datagram on its way. The default is a perfect network.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    /// The chance that it is lost.
    pub loss: f32,
    /// The mean delay, one way. It arrives at the first tick after that.
    pub delay_ms: u32,
    /// The delay varies evenly by this much either way, which also reorders.
    pub jitter_ms: u32,
    /// The chance that it comes twice.
    pub duplicate: f32,
    /// The chance that it is held for up to 100 ms more.
    pub reorder: f32,
}

/// What one station has sent and been sent, lost or not, without UDP's and IP's headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The bytes that were sent to it.
    pub bytes_in: u64,
    /// The bytes that it sent.
    pub bytes_out: u64,
    /// The datagrams that were sent to it.
    pub datagrams_in: u64,
    /// The datagrams that it sent.
    pub datagrams_out: u64,
}

/// The air between stations. A clone is the same air.
#[derive(Clone)]
pub struct Ether(Rc<RefCell<Air>>);

/// Where a link is: an address, on the internet (0) or on a numbered wireless network.
type Place = (u64, Address);

struct Air {
    dice: Pcg32,
    weather: Weather,
    now: Tick,
    /// Each station's traffic, and whether it is cut off.
    stations: BTreeMap<Ipv4Addr, (Traffic, bool)>,
    sockets: BTreeMap<Place, Socket>,
    /// The advert of each wireless network, and its host.
    networks: BTreeMap<u64, (Ipv4Addr, Vec<u8>)>,
    /// By when it arrives, in thousandths of a tick, and then by a serial number.
    flying: BTreeMap<(u64, u64), (Place, Address, Vec<u8>)>,
    serial: u64,
    largest: usize,
}

struct Socket {
    owner: Ipv4Addr,
    /// Whether it carries no more, as when its owner has turned to another wireless job.
    is_broken: bool,
    waiting: VecDeque<(Address, Vec<u8>)>,
}

impl Ether {
    /// Air with no stations yet.
    pub fn new(seed: u64, weather: Weather) -> Self {
        Self(Rc::new(RefCell::new(Air {
            dice: Pcg32::new(seed, 0),
            weather,
            now: 0,
            stations: BTreeMap::new(),
            sockets: BTreeMap::new(),
            networks: BTreeMap::new(),
            flying: BTreeMap::new(),
            serial: 0,
            largest: 0,
        })))
    }

    /// A new machine. The first is 10.0.0.1, the next 10.0.0.2, and all are neighbours.
    pub fn station(&self) -> Aerial {
        let stations = &mut self.0.borrow_mut().stations;
        let ip = Ipv4Addr::from_bits(FIRST_IP.to_bits() + stations.len() as u32);
        stations.insert(ip, Default::default());
        Aerial::new(self.clone(), ip)
    }

    /// Lets 1/60 s pass, and delivers what is due.
    pub fn tick(&self) {
        let air = &mut *self.0.borrow_mut();
        air.now += 1;
        while let Some(next) = air.flying.first_entry()
            && next.key().0 <= air.now * 1000
        {
            let (to, from, datagram) = next.remove();
            if let Some(socket) = air.sockets.get_mut(&to)
                && !air.stations[&socket.owner].1
                && !socket.is_broken
                && socket.waiting.len() < MAX_WAITING
            {
                socket.waiting.push_back((from, datagram));
            }
        }
    }

    /// Cuts a station off, both ways, or brings it back. Its wireless network is not seen meanwhile.
    pub fn cut_off(&self, station: Ipv4Addr, is_cut_off: bool) {
        self.0.borrow_mut().stations.entry(station).or_default().1 = is_cut_off;
    }

    /// Breaks every link that a station has, as the loss of a console's Wi-Fi does. Each keeps its
    /// address until it is dropped.
    pub fn break_links(&self, station: Ipv4Addr) {
        for socket in self.0.borrow_mut().sockets.values_mut() {
            socket.is_broken |= socket.owner == station;
        }
    }

    /// What a station has sent and been sent so far.
    pub fn traffic(&self, station: Ipv4Addr) -> Traffic {
        self.0.borrow().stations[&station].0
    }

    /// The length of the longest datagram so far.
    pub fn largest_datagram(&self) -> usize {
        self.0.borrow().largest
    }
}

impl Air {
    fn happens(&mut self, chance: f32) -> bool {
        ((self.dice.next_u32() >> 8) as f32) < chance * (1 << 24) as f32
    }

    fn up_to(&mut self, most: u32) -> u64 {
        (u64::from(self.dice.next_u32()) * (u64::from(most) + 1)) >> 32
    }

    /// The wireless networks that `station` can hear.
    fn in_range(&self, station: Ipv4Addr) -> impl Iterator<Item = (u64, Station, &[u8])> {
        (self.networks.iter())
            .filter(move |(_, (host, _))| !self.stations[host].1 && !self.stations[&station].1)
            .map(|(&number, (host, advert))| {
                let [a, b, c, d] = host.octets();
                (number, Station([2, 0, a, b, c, d]), &advert[..])
            })
    }

    fn carry(&mut self, from: Address, to: Place, bytes: &[u8]) {
        let Some(socket) = self.sockets.get(&to) else {
            return;
        };
        let traffic = &mut self.stations.entry(socket.owner).or_default().0;
        traffic.bytes_in += bytes.len() as u64;
        traffic.datagrams_in += 1;
        let weather = self.weather;
        if self.happens(weather.loss) {
            return;
        }
        for _ in 0..=u8::from(self.happens(weather.duplicate)) {
            let held_ms = if self.happens(weather.reorder) {
                100
            } else {
                0
            };
            let delay_ms = u64::from(weather.delay_ms) + self.up_to(2 * weather.jitter_ms);
            let delay_ms = delay_ms.saturating_sub(weather.jitter_ms.into()) + self.up_to(held_ms);
            self.serial += 1;
            let due = (self.now * 1000 + delay_ms * TICKS_PER_SECOND, self.serial);
            self.flying.insert(due, (to, from, bytes.to_vec()));
        }
    }
}
