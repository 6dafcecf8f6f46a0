//! Where a host is, and which network to look for one on.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::base::unicode::{describe_char, is_letter_or_digit};
use crate::net::protocol::DEFAULT_PORT;
use crate::net::transport::{NetAddress, WirelessHost};

/// The host of a local-wireless network is always its first node.
pub(super) const WIRELESS_HOST: NetAddress = NetAddress::Node(1);
pub(super) const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

/// Where a host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostAddress {
    /// As a player typed it: a name or an address, with or without a port.
    Named(String),
    Ip(SocketAddr),
    Wireless(WirelessHost),
}

/// Where to look for rooms, or to host one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// Over UDP. A host binds this address.
    Lan(SocketAddr),
    /// Local wireless, between consoles.
    Wireless,
}

impl NetworkKind {
    /// The default port, on all of this machine's addresses.
    pub const LAN: Self = Self::Lan(SocketAddr::new(
        IpAddr::V4(Ipv4Addr::UNSPECIFIED),
        DEFAULT_PORT,
    ));
}

/// What to bind, to reach `target`: any port, in its family.
pub(super) fn any_port_for(target: SocketAddr) -> SocketAddr {
    match target {
        SocketAddr::V4(_) => ANY_PORT,
        SocketAddr::V6(_) => SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), 0),
    }
}

/// Splits an address that a player has typed into its host and any port. An IPv6 address needs
/// brackets only before a port, and is returned without them.
pub(super) fn split_port(text: &str) -> Result<(&str, Option<u16>), String> {
    let typed = text.trim();
    let is_ipv6 = |host: &str| host.parse::<Ipv6Addr>().is_ok();
    let (host, port) = match typed.rsplit_once(':') {
        Some((host, port)) if !is_ipv6(typed) && !typed.ends_with(']') => {
            (host, port.parse().ok().filter(|&port| port > 0).map(Some))
        }
        _ => (typed, Some(None)),
    };
    let bracketed = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    if let Some((ip, port)) = Some(bracketed.unwrap_or(typed))
        .filter(|it| is_ipv6(it))
        .zip(port)
    {
        return Ok((ip, port));
    }
    if typed.matches(':').count() > 1 && !typed.contains("//") {
        let text = text.escape_debug();
        return Err(format!(
            "`{text}` is not an IPv6 address, as 2001:db8::1 is, or [2001:db8::1]:PORT with a port"
        ));
    }
    let is_allowed = |letter: char| is_letter_or_digit(letter) || "-._".contains(letter);
    if let Some(letter) = host.chars().find(|&it| !it.is_ascii() && !is_allowed(it)) {
        return Err(format!("an address can't hold {}", describe_char(letter)));
    }
    port.filter(|_| (1..=253).contains(&host.len()) && host.chars().all(is_allowed))
        .map(|port| (host, port))
        .ok_or_else(|| {
            format!(
                "`{}` is not a name or an IP address, with or without :PORT",
                text.escape_debug()
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_of_either_family_is_split_from_its_port() {
        for (typed, host, port) in [
            (" sea.example ", "sea.example", None),
            ("192.0.2.7:5000", "192.0.2.7", Some(5000)),
            ("2001:db8::1", "2001:db8::1", None),
            ("2001:db8::1:5000", "2001:db8::1:5000", None),
            ("[2001:db8::1]", "2001:db8::1", None),
            ("[2001:db8::1]:5000", "2001:db8::1", Some(5000)),
        ] {
            assert_eq!(split_port(typed), Ok((host, port)));
        }
        let wrong = ":7 sea: sea:0 sea:1:2 [sea]:7 [::1]:0 [::1]:65536 [::1 ::1]:7 [::1]7 []";
        for typed in wrong.split(' ') {
            assert!(split_port(typed).is_err(), "{typed}");
        }
    }
}
