//! One machine on a [`SimNetwork`]: its sockets and its local wireless.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::task::{Poll, ready};

use rand_core::Rng;

use super::{SimAddress, SimNetwork, SocketState, Traffic};
use crate::net::transport::{
    Link, MAX_ADVERT_BYTES, NetAddress, Network, TICKS_PER_SECOND, Tick, WirelessHost, Worker,
};

const FIRST_FREE_PORT: u16 = 49152;
/// As on the console.
const MAX_NODES: u16 = 10;
/// How long it takes to host, scan or join.
const WIRELESS_TICKS: Tick = TICKS_PER_SECOND / 2;

/// One simulated machine's [`Network`]. A clone is the same machine.
#[derive(Clone)]
pub struct SimHost {
    network: SimNetwork,
    ip: IpAddr,
    /// When the wireless operation in progress completes.
    busy_until: Option<Tick>,
}

impl SimHost {
    pub(super) fn new(network: SimNetwork, ip: IpAddr) -> Self {
        Self {
            network,
            ip,
            busy_until: None,
        }
    }

    /// This machine's address, by which the [`SimNetwork`] knows it.
    pub fn ip(&self) -> IpAddr {
        self.ip
    }

    /// Binds a link to the first of `addresses` that is free.
    fn bind(
        &self,
        mut addresses: impl Iterator<Item = SimAddress>,
    ) -> Option<(Box<dyn Link>, SimAddress)> {
        let state = &mut *self.network.0.borrow_mut();
        let sockets = &mut state.sockets;
        let address = addresses.find(|address| !sockets.contains_key(address))?;
        let network = self.network.clone();
        let owner = self.ip;
        let waiting = VecDeque::new();
        sockets.insert(
            address,
            SocketState {
                owner,
                machine: state.machines[&owner].clone(),
                outside: address.1,
                is_broken: false,
                waiting,
            },
        );
        Some((Box::new(SimSocket { network, address }), address))
    }

    fn join(&self, network: u64) -> Result<Box<dyn Link>, String> {
        let socket = self.bind((1..=MAX_NODES).map(|node| (network, NetAddress::Node(node))));
        Ok(socket.ok_or("That game is full.")?.0)
    }

    fn poll_wireless_delay(&mut self) -> Poll<()> {
        let state = &mut *self.network.0.borrow_mut();
        state
            .wireless_networks
            .retain(|_, (host, _)| *host != self.ip);
        for (&(network, _), socket) in &mut state.sockets {
            socket.is_broken |= network != 0 && socket.owner == self.ip;
        }
        let now = state.now;
        if now < *self.busy_until.get_or_insert(now + WIRELESS_TICKS) {
            return Poll::Pending;
        }
        self.busy_until = None;
        Poll::Ready(())
    }
}

impl Network for SimHost {
    fn udp(&mut self, bind: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        if bind.is_ipv6() != self.ip.is_ipv6() {
            return Err(format!("{} is not this machine's.", bind.ip()));
        }
        let ports = match bind.port() {
            0 => FIRST_FREE_PORT..=u16::MAX,
            port => port..=port,
        };
        match self.bind(ports.map(|port| (0, NetAddress::Ip(SocketAddr::new(self.ip, port))))) {
            Some((link, (_, NetAddress::Ip(bound)))) => Ok((link, bound)),
            _ => Err(format!("Port {} is already in use.", bind.port())),
        }
    }

    fn resolve(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, String>> {
        let ip = (host.parse()).map_err(|_| format!("No address was found for {host}."))?;
        Poll::Ready(Ok(SocketAddr::new(ip, port)))
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        vec![Ipv4Addr::BROADCAST]
    }

    fn host_wireless(&mut self, advert: &[u8]) -> Poll<Result<Box<dyn Link>, String>> {
        ready!(self.poll_wireless_delay());
        let mut state = self.network.0.borrow_mut();
        state.serial += 1;
        let network = state.serial;
        state
            .wireless_networks
            .insert(network, (self.ip, Vec::new()));
        drop(state);
        self.advertise_wireless(advert);
        Poll::Ready(self.join(network))
    }

    fn advertise_wireless(&mut self, advert: &[u8]) {
        for (host, shown) in self.network.0.borrow_mut().wireless_networks.values_mut() {
            if *host == self.ip {
                *shown = advert.iter().copied().take(MAX_ADVERT_BYTES).collect();
            }
        }
    }

    fn scan_wireless(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        ready!(self.poll_wireless_delay());
        let state = self.network.0.borrow();
        let found = (state.in_range(self.ip))
            .map(|(_, wireless_host, advert)| (wireless_host, advert.to_vec()));
        Poll::Ready(Ok(found.collect()))
    }

    fn join_wireless(
        &mut self,
        wireless_host: WirelessHost,
    ) -> Poll<Result<Box<dyn Link>, String>> {
        ready!(self.poll_wireless_delay());
        let network = (self.network.0.borrow().in_range(self.ip))
            .find_map(|(network, host, _)| (host == wireless_host).then_some(network));
        Poll::Ready(self.join(network.ok_or("That game is no longer in range.")?))
    }

    fn has_wireless(&self) -> bool {
        true
    }

    fn entropy(&mut self) -> [u8; 32] {
        let mut bytes = [0; _];
        self.network.0.borrow_mut().rng.fill_bytes(&mut bytes);
        bytes
    }

    fn worker(&mut self) -> Arc<dyn Worker> {
        self.network.0.borrow().machines[&self.ip].worker.clone()
    }
}

struct SimSocket {
    network: SimNetwork,
    address: SimAddress,
}

impl Link for SimSocket {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if self.is_broken() {
            return;
        }
        let state = &mut *self.network.0.borrow_mut();
        let (network, _) = self.address;
        state.largest = state.largest.max(bytes.len());
        let socket = &state.sockets[&self.address];
        let from = socket.outside;
        socket.machine.traffic.update(|traffic| Traffic {
            bytes_out: traffic.bytes_out + bytes.len() as u64,
            datagrams_out: traffic.datagrams_out + 1,
            ..traffic
        });
        match to {
            _ if socket.machine.is_cut_off.get() => {}
            NetAddress::Ip(to) if to.is_ipv6() != socket.owner.is_ipv6() => {}
            NetAddress::Ip(all) if all.ip() == Ipv4Addr::BROADCAST => {
                for ip in Vec::from_iter(state.machines.keys().copied().filter(IpAddr::is_ipv4)) {
                    let to = NetAddress::Ip(SocketAddr::new(ip, all.port()));
                    state.send(from, (network, to), bytes);
                }
            }
            _ => state.send(from, (network, to), bytes),
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        let sockets = &mut self.network.0.borrow_mut().sockets;
        let (from, datagram) = sockets.get_mut(&self.address)?.waiting.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((from, length))
    }

    fn is_broken(&self) -> bool {
        let state = self.network.0.borrow();
        let (network, _) = self.address;
        state.sockets[&self.address].is_broken
            || network != 0 && !state.wireless_networks.contains_key(&network)
    }
}

impl Drop for SimSocket {
    fn drop(&mut self) {
        let mut state = self.network.0.borrow_mut();
        state.sockets.remove(&self.address);
        if self.address.1 == NetAddress::Node(1) {
            state.wireless_networks.remove(&self.address.0);
        }
    }
}
