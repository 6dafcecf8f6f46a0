//! Where a peer is.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::{Deserialize, Serialize};

/// The destination or the source of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NetAddress {
    /// A UDP socket.
    Ip(SocketAddr),
    /// A local-wireless node. 1 is the host.
    Node(u16),
}

/// The addresses that one subscriber is taken to hold, which limits count together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Machine {
    V4(Ipv4Addr),
    /// The first address of a /64, all of which one machine can use at will.
    V6(Ipv6Addr),
    Node(u16),
}

impl NetAddress {
    pub fn machine(self) -> Machine {
        match self {
            Self::Ip(socket) => match socket.ip().to_canonical() {
                IpAddr::V4(ip) => Machine::V4(ip),
                IpAddr::V6(ip) => Machine::V6(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64)),
            },
            Self::Node(node) => Machine::Node(node),
        }
    }

    /// Whether this is on the same machine or the same local network, and not across the internet.
    pub fn is_nearby(self) -> bool {
        let Self::Ip(socket) = self else {
            return true;
        };
        match socket.ip().to_canonical() {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            IpAddr::V6(ip) => {
                ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()
            }
        }
    }

    /// Answering a datagram from a broadcast or multicast address would send to many machines.
    pub(super) fn is_unicast(self) -> bool {
        match self {
            Self::Ip(socket) => socket.ip() != Ipv4Addr::BROADCAST && !socket.ip().is_multicast(),
            Self::Node(node) => node != u16::MAX,
        }
    }

    /// Whether the two differ in their ports at most.
    pub(super) fn has_ip_of(self, other: Self) -> bool {
        matches!((self, other), (Self::Ip(ours), Self::Ip(theirs)) if ours.ip() == theirs.ip())
    }
}

impl fmt::Display for NetAddress {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ip(socket) => socket.fmt(to),
            Self::Node(node) => write!(to, "node {node}"),
        }
    }
}

/// The far end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer {
    pub address: NetAddress,
    pub link: LinkId,
}

impl Peer {
    pub fn on_first_link(address: NetAddress) -> Self {
        let link = LinkId::FIRST;
        Self { address, link }
    }
}

/// One of an endpoint's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u8);

impl LinkId {
    /// The link that the endpoint was made with, and opens its own connections on.
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(ip: &str) -> NetAddress {
        NetAddress::Ip(SocketAddr::new(ip.parse().unwrap(), 9))
    }

    #[test]
    fn a_machine_is_one_ipv4_address_or_a_whole_ipv6_subnet() {
        let is_one = |one, other| at(one).machine() == at(other).machine();
        assert!(is_one("2001:db8:0:1::1", "2001:db8:0:1:ffff::2"));
        assert!(!is_one("2001:db8:0:1::1", "2001:db8:0:2::1"));
        assert!(is_one("192.0.2.1", "::ffff:192.0.2.1"));
        assert!(!is_one("192.0.2.1", "192.0.2.2"));
    }

    #[test]
    fn only_local_addresses_are_nearby() {
        let local = "127.0.0.1 10.1.2.3 192.168.0.9 169.254.1.1 ::1 fe80::1 fd00::1";
        assert!(local.split(' ').all(|ip| at(ip).is_nearby()));
        assert!(NetAddress::Node(2).is_nearby());
        let far = ["192.0.2.1", "100.64.0.1", "2001:db8::1"];
        assert!(!far.iter().any(|ip| at(ip).is_nearby()));
    }
}
