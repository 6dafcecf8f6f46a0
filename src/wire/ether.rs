//! A network in memory, for tests and benchmarks: seeded, stepped by ticks, and as bad as is asked.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::rc::Rc;
use std::task::{Poll, ready};

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Address, Link, MAX_ADVERT, Network, Station, TICKS_PER_SECOND, Tick};

const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
const FIRST_FREE_PORT: u16 = 49152;
/// A link that is not read keeps this many datagrams.
const MAX_WAITING: usize = 4096;
const MAX_NODES: u16 = 8;
/// How long it takes to host, scan or join.
const WIRELESS_TICKS: Tick = TICKS_PER_SECOND / 2;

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

/// One station's [`Network`]. A clone is the same machine.
#[derive(Clone)]
pub struct Aerial {
    ether: Ether,
    ip: Ipv4Addr,
    /// When the wireless job in hand is done.
    busy_until: Option<Tick>,
}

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
        Aerial {
            ether: self.clone(),
            ip,
            busy_until: None,
        }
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
                && socket.waiting.len() < MAX_WAITING
            {
                socket.waiting.push_back((from, datagram));
            }
        }
    }

    /// Changes the weather for what is sent from now on.
    pub fn set_weather(&self, weather: Weather) {
        self.0.borrow_mut().weather = weather;
    }

    /// Cuts a station off, both ways, or brings it back. Its wireless network is not seen meanwhile.
    pub fn cut_off(&self, station: Ipv4Addr, is_cut_off: bool) {
        self.0.borrow_mut().stations.entry(station).or_default().1 = is_cut_off;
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

impl Aerial {
    /// This machine's address, by which the [`Ether`] knows it.
    pub fn ip(&self) -> Ipv4Addr {
        self.ip
    }

    /// A link at the first of `places` that is free.
    fn plug(&self, mut places: impl Iterator<Item = Place>) -> Option<(Box<dyn Link>, Place)> {
        let sockets = &mut self.ether.0.borrow_mut().sockets;
        let place = places.find(|place| !sockets.contains_key(place))?;
        let (ether, owner, waiting) = (self.ether.clone(), self.ip, VecDeque::new());
        sockets.insert(place, Socket { owner, waiting });
        Some((Box::new(Plug { ether, place }), place))
    }

    fn join(&self, network: u64) -> Result<Box<dyn Link>, String> {
        let plug = self.plug((1..=MAX_NODES).map(|node| (network, Address::Node(node))));
        Ok(plug.ok_or("That game is full.")?.0)
    }

    fn take_a_while(&mut self) -> Poll<()> {
        let now = self.ether.0.borrow().now;
        if now < *self.busy_until.get_or_insert(now + WIRELESS_TICKS) {
            return Poll::Pending;
        }
        self.busy_until = None;
        Poll::Ready(())
    }
}

impl Network for Aerial {
    fn udp(&mut self, bind: SocketAddrV4) -> Result<(Box<dyn Link>, SocketAddrV4), String> {
        let ports = match bind.port() {
            0 => FIRST_FREE_PORT..=u16::MAX,
            port => port..=port,
        };
        match self.plug(ports.map(|port| (0, Address::Ip(SocketAddrV4::new(self.ip, port))))) {
            Some((link, (_, Address::Ip(bound)))) => Ok((link, bound)),
            _ => Err(format!("Port {} is already in use.", bind.port())),
        }
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddrV4, String>> {
        let ip = (host.parse()).map_err(|_| format!("No address was found for {host}."))?;
        Poll::Ready(Ok(SocketAddrV4::new(ip, port)))
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        vec![Ipv4Addr::BROADCAST]
    }

    fn host_wireless(&mut self, advert: &[u8]) -> Poll<Result<Box<dyn Link>, String>> {
        ready!(self.take_a_while());
        let mut air = self.ether.0.borrow_mut();
        air.serial += 1;
        let network = air.serial;
        air.networks.insert(network, (self.ip, Vec::new()));
        drop(air);
        self.advertise_wireless(advert);
        Poll::Ready(self.join(network))
    }

    fn advertise_wireless(&mut self, advert: &[u8]) {
        for (host, shown) in self.ether.0.borrow_mut().networks.values_mut() {
            if *host == self.ip {
                *shown = advert.iter().copied().take(MAX_ADVERT).collect();
            }
        }
    }

    fn scan_wireless(&mut self) -> Poll<Result<Vec<(Station, Vec<u8>)>, String>> {
        ready!(self.take_a_while());
        let air = self.ether.0.borrow();
        let found = (air.in_range(self.ip)).map(|(_, station, advert)| (station, advert.to_vec()));
        Poll::Ready(Ok(found.collect()))
    }

    fn join_wireless(&mut self, station: Station) -> Poll<Result<Box<dyn Link>, String>> {
        ready!(self.take_a_while());
        let network = (self.ether.0.borrow().in_range(self.ip))
            .find_map(|(network, host, _)| (host == station).then_some(network));
        Poll::Ready(self.join(network.ok_or("That game is no longer in range.")?))
    }

    fn has_wireless(&self) -> bool {
        true
    }

    fn entropy(&mut self) -> [u8; 16] {
        let mut bytes = [0; 16];
        self.ether.0.borrow_mut().dice.fill_bytes(&mut bytes);
        bytes
    }
}

struct Plug {
    ether: Ether,
    place: Place,
}

impl Link for Plug {
    fn send(&mut self, to: Address, bytes: &[u8]) {
        if self.is_broken() {
            return;
        }
        let (air, (network, from)) = (&mut *self.ether.0.borrow_mut(), self.place);
        air.largest = air.largest.max(bytes.len());
        let owner = air.sockets[&self.place].owner;
        let (traffic, is_cut_off) = air.stations.entry(owner).or_default();
        traffic.bytes_out += bytes.len() as u64;
        traffic.datagrams_out += 1;
        match to {
            _ if *is_cut_off => {}
            Address::Ip(all) if all.ip().is_broadcast() => {
                for ip in Vec::from_iter(air.stations.keys().copied()) {
                    let to = Address::Ip(SocketAddrV4::new(ip, all.port()));
                    air.carry(from, (network, to), bytes);
                }
            }
            _ => air.carry(from, (network, to), bytes),
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let sockets = &mut self.ether.0.borrow_mut().sockets;
        let (from, datagram) = sockets.get_mut(&self.place)?.waiting.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((from, length))
    }

    fn is_broken(&self) -> bool {
        self.place.0 != 0 && !self.ether.0.borrow().networks.contains_key(&self.place.0)
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        let mut air = self.ether.0.borrow_mut();
        air.sockets.remove(&self.place);
        if self.place.1 == Address::Node(1) {
            air.networks.remove(&self.place.0);
        }
    }
}
