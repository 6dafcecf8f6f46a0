//! A simulated network for tests and benchmarks: seeded, stepped by ticks, with any loss and delay.

mod machine;
#[cfg(test)]
mod tests;
mod worker;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::net::transport::{NetAddress, TICKS_PER_SECOND, Tick, WirelessHost};
pub use machine::SimHost;
use worker::SimWorker;

const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);
/// A link that is not read keeps this many datagrams.
const MAX_WAITING: usize = 4096;
/// A router gives out ports from here on.
const FIRST_MAPPED_PORT: u16 = 20_000;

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
    machines: BTreeMap<IpAddr, Rc<MachineState>>,
    sockets: BTreeMap<SimAddress, SocketState>,
    /// The socket behind each address that a router has given out.
    mappings: BTreeMap<SimAddress, SimAddress>,
    /// The host and the advert of each wireless network.
    wireless_networks: BTreeMap<u64, (IpAddr, Vec<u8>)>,
    /// Keyed by arrival time, in thousandths of a tick, and then by a serial number.
    in_flight: BTreeMap<(u64, u64), (SimAddress, NetAddress, Vec<u8>)>,
    serial: u64,
    largest: usize,
}

#[derive(Default)]
struct MachineState {
    traffic: Cell<Traffic>,
    is_cut_off: Cell<bool>,
    worker: Arc<SimWorker>,
}

struct SocketState {
    owner: IpAddr,
    /// Its owner's state, to spare a search: the benchmarks count a send as part of a frame.
    machine: Rc<MachineState>,
    /// The address by which others know it.
    outside: NetAddress,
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
            mappings: BTreeMap::new(),
            wireless_networks: BTreeMap::new(),
            in_flight: BTreeMap::new(),
            serial: 0,
            largest: 0,
        })))
    }

    /// A new machine. The first is 10.0.0.1, the next 10.0.0.2, and all are neighbours.
    pub fn add_machine(&self) -> SimHost {
        let count = self.0.borrow().machines.len();
        self.add_machine_at(Ipv4Addr::from_bits(FIRST_IP.to_bits() + count as u32).into())
    }

    /// The machine at an address of either family. It has no address of the other.
    pub fn add_machine_at(&self, ip: IpAddr) -> SimHost {
        self.0.borrow_mut().machines.entry(ip).or_default();
        SimHost::new(self.clone(), ip)
    }

    /// Lets 1/60 s pass, runs the workers' jobs that are due, and delivers what is.
    pub fn tick(&self) {
        let state = &mut *self.0.borrow_mut();
        state.now += 1;
        state.machines.values().for_each(|it| it.worker.tick());
        while let Some(next) = state.in_flight.first_entry()
            && next.key().0 <= state.now * 1000
        {
            let (to, from, datagram) = next.remove();
            if let Some(socket) = state.socket_at(to)
                && !socket.machine.is_cut_off.get()
                && !socket.is_broken
                && socket.waiting.len() < MAX_WAITING
            {
                socket.waiting.push_back((from, datagram));
            }
        }
    }

    /// Cuts a machine off in both directions, or reconnects it. Scans don't find its wireless
    /// network meanwhile.
    pub fn cut_off(&self, machine: IpAddr, is_cut_off: bool) {
        let machines = &mut self.0.borrow_mut().machines;
        machines
            .entry(machine)
            .or_default()
            .is_cut_off
            .set(is_cut_off);
    }

    /// Gives each of a machine's UDP sockets a new port, as a router does. The machine is not told,
    /// and what is sent to an old port is lost.
    pub fn change_ports(&self, machine: IpAddr) {
        self.change_address(machine, machine);
    }

    /// As [`Self::change_ports`], and others see it at `outside` too. The methods here still know it
    /// as `machine`.
    pub fn change_address(&self, machine: IpAddr, outside: IpAddr) {
        let state = &mut *self.0.borrow_mut();
        for (&address, socket) in &mut state.sockets {
            if address.0 == 0 && socket.owner == machine {
                let port = FIRST_MAPPED_PORT + state.mappings.len() as u16;
                socket.outside = NetAddress::Ip(SocketAddr::new(outside, port));
                state.mappings.insert((0, socket.outside), address);
            }
        }
    }

    /// How many jobs a machine's worker has run.
    pub fn jobs_run(&self, machine: IpAddr) -> usize {
        self.0.borrow().machines[&machine].worker.jobs_run()
    }

    /// Breaks every link of a machine, as the loss of a console's Wi-Fi does. Each link keeps its
    /// address until it is dropped.
    pub fn break_links(&self, machine: IpAddr) {
        for socket in self.0.borrow_mut().sockets.values_mut() {
            socket.is_broken |= socket.owner == machine;
        }
    }

    pub fn traffic(&self, machine: IpAddr) -> Traffic {
        self.0.borrow().machines[&machine].traffic.get()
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
    fn in_range(&self, machine: IpAddr) -> impl Iterator<Item = (u64, WirelessHost, &[u8])> {
        let is_on = |machine| !self.machines[&machine].is_cut_off.get();
        (self.wireless_networks.iter())
            .filter(move |(_, (host, _))| is_on(*host) && is_on(machine))
            .map(|(&number, (host, advert))| {
                let [a, b, c, d] = match host {
                    IpAddr::V4(ip) => ip.octets(),
                    IpAddr::V6(ip) => (ip.to_bits() as u32).to_be_bytes(),
                };
                (number, WirelessHost([2, 0, a, b, c, d]), &advert[..])
            })
    }

    /// The socket that others reach at an address.
    fn socket_at(&mut self, outside: SimAddress) -> Option<&mut SocketState> {
        let address = self.mappings.get(&outside).unwrap_or(&outside);
        (self.sockets.get_mut(address)).filter(|it| it.outside == outside.1)
    }

    fn send(&mut self, from: NetAddress, to: SimAddress, bytes: &[u8]) {
        let Some(socket) = self.socket_at(to) else {
            return;
        };
        socket.machine.traffic.update(|traffic| Traffic {
            bytes_in: traffic.bytes_in + bytes.len() as u64,
            datagrams_in: traffic.datagrams_in + 1,
            ..traffic
        });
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
