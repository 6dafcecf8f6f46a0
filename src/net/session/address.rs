//! Where a host is, and which network to look for one on.

use std::net::{Ipv4Addr, SocketAddrV4};

use crate::base::unicode::{describe_char, is_letter_or_digit};
use crate::net::protocol::DEFAULT_PORT;
use crate::net::transport::{NetAddress, WirelessHost};

/// The host of a local-wireless network is always its first node.
pub(super) const WIRELESS_HOST: NetAddress = NetAddress::Node(1);
pub(super) const ANY_PORT: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0);

/// Where a host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostAddress {
    /// As a player typed it: a name or an address, with or without a port.
    Named(String),
    Ip(SocketAddrV4),
    Wireless(WirelessHost),
}

/// Where to look for rooms, or to host one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// Over UDP. A host binds this address.
    Lan(SocketAddrV4),
    /// Local wireless, between consoles.
    Wireless,
}

impl NetworkKind {
    /// The default port, on all of this machine's addresses.
    pub const LAN: Self = Self::Lan(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, DEFAULT_PORT));
}

/// Splits an address that a player has typed into its host and its port.
pub fn split_address(text: &str) -> Result<(&str, u16), String> {
    let (host, port) = match text.trim().split_once(':') {
        Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)),
        None => (text.trim(), Some(DEFAULT_PORT)),
    };
    let is_allowed = |letter: char| is_letter_or_digit(letter) || "-._".contains(letter);
    if let Some(letter) = host.chars().find(|&it| !it.is_ascii() && !is_allowed(it)) {
        return Err(format!("an address can't hold {}", describe_char(letter)));
    }
    port.filter(|_| (1..=253).contains(&host.len()) && host.chars().all(is_allowed))
        .map(|port| (host, port))
        .ok_or_else(|| {
            format!(
                "`{}` is not a name or an IPv4 address, with or without :PORT",
                text.escape_debug()
            )
        })
}
