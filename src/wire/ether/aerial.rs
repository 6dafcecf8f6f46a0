//! One machine on the [`Ether`]: its sockets and its local wireless.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::task::{Poll, ready};

use rand_core::Rng;

use super::{Ether, Place, Socket};
use crate::wire::{Address, Link, MAX_ADVERT, Network, Station, TICKS_PER_SECOND, Tick};

const FIRST_FREE_PORT: u16 = 49152;
/// As on the console.
const MAX_NODES: u16 = 10;
/// How long it takes to host, scan or join.
const WIRELESS_TICKS: Tick = TICKS_PER_SECOND / 2;

/// One station's [`Network`]. A clone is the same machine.
#[derive(Clone)]
pub struct Aerial {
    ether: Ether,
    ip: Ipv4Addr,
    /// When the wireless job in hand is done.
    busy_until: Option<Tick>,
}

impl Aerial {
    pub(super) fn new(ether: Ether, ip: Ipv4Addr) -> Self {
        Self {
            ether,
            ip,
            busy_until: None,
        }
    }

    /// This machine's address, by which the [`Ether`] knows it.
    pub fn ip(&self) -> Ipv4Addr {
        self.ip
    }

    /// A link at the first of `places` that is free.
    fn plug(&self, mut places: impl Iterator<Item = Place>) -> Option<(Box<dyn Link>, Place)> {
        let sockets = &mut self.ether.0.borrow_mut().sockets;
        let place = places.find(|place| !sockets.contains_key(place))?;
        let (ether, owner, waiting) = (self.ether.clone(), self.ip, VecDeque::new());
        sockets.insert(
            place,
            Socket {
                owner,
                is_broken: false,
                waiting,
            },
        );
        Some((Box::new(Plug { ether, place }), place))
    }

    fn join(&self, network: u64) -> Result<Box<dyn Link>, String> {
        let plug = self.plug((1..=MAX_NODES).map(|node| (network, Address::Node(node))));
        Ok(plug.ok_or("That game is full.")?.0)
    }

    fn take_a_while(&mut self) -> Poll<()> {
        let air = &mut *self.ether.0.borrow_mut();
        air.networks.retain(|_, (host, _)| *host != self.ip);
        for (&(network, _), socket) in &mut air.sockets {
            socket.is_broken |= network != 0 && socket.owner == self.ip;
        }
        let now = air.now;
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
        let (air, (network, _)) = (self.ether.0.borrow(), self.place);
        air.sockets[&self.place].is_broken || network != 0 && !air.networks.contains_key(&network)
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
