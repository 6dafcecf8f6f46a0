//! A simulated network for tests and benchmarks: seeded, stepped by ticks, with any loss and delay.

mod machine;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::rc::Rc;

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::net::transport::{NetAddress, TICKS_PER_SECOND, Tick, WirelessHost};
pub use machine::SimHost;

const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
/// A link that is not read keeps this many datagrams.
const MAX_WAITING: usize = 4096;

/// The loss and delay applied to each datagram. The default is a perfect network.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkConditions {
    /// The chance that a datagram is lost.
    pub loss: f32,
    /// The mean delay, one way. A datagram arrives at the first tick after that.
    pub delay_ms: u32,
    /// The delay varies evenly by this much either way, which also reorders.
    pub jitter_ms: u32,
    /// The chance that a datagram arrives twice.
    pub duplicate: f32,
    /// The chance that a datagram is held for up to 100 ms more.
    pub reorder: f32,
}

/// What one machine has sent and been sent, lost or not, without UDP and IP headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub bytes_in: u64,
    pub bytes_out: u64,
    pub datagrams_in: u64,
    pub datagrams_out: u64,
}

/// A handle to a simulated network. A clone is the same network.
#[derive(Clone)]
pub struct SimNetwork(Rc<RefCell<SimState>>);

/// Where a link is: an address, on the internet (0) or on a numbered wireless network.
type SimAddress = (u64, NetAddress);

struct SimState {
    rng: Pcg32,
    conditions: LinkConditions,
    now: Tick,
    /// Each machine's traffic, and whether it is cut off.
    machines: BTreeMap<Ipv4Addr, (Traffic, bool)>,
    sockets: BTreeMap<SimAddress, SocketState>,
    /// The host and the advert of each wireless network.
    wireless_networks: BTreeMap<u64, (Ipv4Addr, Vec<u8>)>,
    /// Keyed by arrival time, in thousandths of a tick, and then by a serial number.
    in_flight: BTreeMap<(u64, u64), (SimAddress, NetAddress, Vec<u8>)>,
    serial: u64,
    largest: usize,
}

struct SocketState {
    owner: Ipv4Addr,
    /// Set when the socket stops working, as when its machine starts another wireless operation.
    is_broken: bool,
    waiting: VecDeque<(NetAddress, Vec<u8>)>,
}

impl SimNetwork {
    pub fn new(seed: u64, conditions: LinkConditions) -> Self {
        Self(Rc::new(RefCell::new(SimState {
            rng: Pcg32::new(seed, 0),
            conditions,
            now: 0,
            machines: BTreeMap::new(),
            sockets: BTreeMap::new(),
            wireless_networks: BTreeMap::new(),
            in_flight: BTreeMap::new(),
            serial: 0,
            largest: 0,
        })))
    }

    /// A new machine. The first is 10.0.0.1, the next 10.0.0.2, and all are neighbours.
    pub fn add_machine(&self) -> SimHost {
        let stations = &mut self.0.borrow_mut().machines;
        let ip = Ipv4Addr::from_bits(FIRST_IP.to_bits() + stations.len() as u32);
        stations.insert(ip, Default::default());
        SimHost::new(self.clone(), ip)
    }

    /// Lets 1/60 s pass, and delivers what is due.
    pub fn tick(&self) {
        let state = &mut *self.0.borrow_mut();
        state.now += 1;
        while let Some(next) = state.in_flight.first_entry()
            && next.key().0 <= state.now * 1000
        {
            let (to, from, datagram) = next.remove();
            if let Some(socket) = state.sockets.get_mut(&to)
                && !state.machines[&socket.owner].1
                && !socket.is_broken
                && socket.waiting.len() < MAX_WAITING
            {
                socket.waiting.push_back((from, datagram));
            }
        }
    }

    /// Cuts a machine off in both directions, or reconnects it. Scans don't find its wireless
    /// network meanwhile.
    pub fn cut_off(&self, machine: Ipv4Addr, is_cut_off: bool) {
        self.0.borrow_mut().machines.entry(machine).or_default().1 = is_cut_off;
    }

    /// Breaks every link of a machine, as the loss of a console's Wi-Fi does. Each link keeps its
    /// address until it is dropped.
    pub fn break_links(&self, machine: Ipv4Addr) {
        for socket in self.0.borrow_mut().sockets.values_mut() {
            socket.is_broken |= socket.owner == machine;
        }
    }

    pub fn traffic(&self, machine: Ipv4Addr) -> Traffic {
        self.0.borrow().machines[&machine].0
    }

    /// The length of the longest datagram so far.
    pub fn largest_datagram(&self) -> usize {
        self.0.borrow().largest
    }
}

impl SimState {
    fn happens(&mut self, chance: f32) -> bool {
        ((self.rng.next_u32() >> 8) as f32) < chance * (1 << 24) as f32
    }

    fn up_to(&mut self, most: u32) -> u64 {
        (u64::from(self.rng.next_u32()) * (u64::from(most) + 1)) >> 32
    }

    /// The wireless networks that a machine's scan finds.
    fn in_range(&self, machine: Ipv4Addr) -> impl Iterator<Item = (u64, WirelessHost, &[u8])> {
        (self.wireless_networks.iter())
            .filter(move |(_, (host, _))| !self.machines[host].1 && !self.machines[&machine].1)
            .map(|(&number, (host, advert))| {
                let [a, b, c, d] = host.octets();
                (number, WirelessHost([2, 0, a, b, c, d]), &advert[..])
            })
    }

    fn send(&mut self, from: NetAddress, to: SimAddress, bytes: &[u8]) {
        let Some(socket) = self.sockets.get(&to) else {
            return;
        };
        let traffic = &mut self.machines.entry(socket.owner).or_default().0;
        traffic.bytes_in += bytes.len() as u64;
        traffic.datagrams_in += 1;
        let conditions = self.conditions;
        if self.happens(conditions.loss) {
            return;
        }
        for _ in 0..=u8::from(self.happens(conditions.duplicate)) {
            let held_ms = if self.happens(conditions.reorder) {
                100
            } else {
                0
            };
            let delay_ms = u64::from(conditions.delay_ms) + self.up_to(2 * conditions.jitter_ms);
            let delay_ms =
                delay_ms.saturating_sub(conditions.jitter_ms.into()) + self.up_to(held_ms);
            self.serial += 1;
            let due = (self.now * 1000 + delay_ms * TICKS_PER_SECOND, self.serial);
            self.in_flight.insert(due, (to, from, bytes.to_vec()));
        }
    }
}
