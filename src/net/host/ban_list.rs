//! The keys and addresses that a server's operator keeps out.

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ipnet::IpNet;

use crate::net::transport::{Fingerprint, NetAddress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    Key(Fingerprint),
    Addresses(IpNet),
}

impl FromStr for Ban {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The log shows an address with its port, which its player can change at will.
        let address = (text.parse::<IpAddr>()).or(text.parse::<SocketAddr>().map(|it| it.ip()));
        let range = text
            .parse()
            .or(address.map(|it| IpNet::from(it.to_canonical())));
        (range.map(Self::Addresses).ok())
            .or(text.parse().map(Self::Key).ok())
            .ok_or_else(|| {
                format!(
                    "`{}` is not a key of 32 hexadecimal digits, an IP address, or a range such \
                     as 192.0.2.0/24",
                    text.escape_debug()
                )
            })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BanList {
    keys: BTreeSet<Fingerprint>,
    /// Each with only zeros after its prefix.
    ranges: BTreeSet<IpNet>,
}

impl BanList {
    pub fn add(&mut self, ban: Ban) {
        match ban {
            Ban::Key(key) => self.keys.insert(key),
            Ban::Addresses(range) => self.ranges.insert(range.trunc()),
        };
    }

    pub fn count(&self) -> usize {
        self.keys.len() + self.ranges.len()
    }

    pub fn covers(&self, key: Fingerprint, address: NetAddress) -> bool {
        let NetAddress::Ip(socket) = address else {
            return self.keys.contains(&key);
        };
        let narrowest = Some(IpNet::from(socket.ip())).filter(|_| !self.ranges.is_empty());
        let mut ranges = std::iter::successors(narrowest, IpNet::supernet);
        self.keys.contains(&key) || ranges.any(|range| self.ranges.contains(&range))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_covers_its_key_its_address_or_its_range_and_nothing_beside() {
        let banned = "0123456789abcdef0123456789ABCDEF";
        let mut bans = BanList::default();
        for text in [banned, "192.0.2.7", "198.51.100.77/24", "2001:db8:1::/48"] {
            bans.add(text.parse().unwrap());
        }
        let covers =
            |key, address: &str| bans.covers(key, NetAddress::Ip(address.parse().unwrap()));
        let stranger = Fingerprint::default();
        for address in ["192.0.2.7:1", "198.51.100.1:1", "[2001:db8:1:2::3]:1"] {
            assert!(covers(stranger, address), "{address}");
        }
        for address in ["192.0.2.6:1", "198.51.101.1:1", "[2001:db8:2::3]:1"] {
            assert!(!covers(stranger, address), "{address}");
            assert!(covers(banned.parse().unwrap(), address));
        }
        assert!("NEMO".parse::<Ban>().is_err());
    }

    #[test]
    fn a_ban_may_be_copied_as_the_log_or_a_menu_shows_it() {
        for (shown, plain) in [
            ("192.0.2.7:41694", "192.0.2.7"),
            ("[2001:db8::1]:5", "2001:db8::1"),
            (
                "0123 4567 89ab cdef 0123 4567 89ab cdef",
                "0123456789abcdef0123456789abcdef",
            ),
        ] {
            assert_eq!(shown.parse(), Ok(plain.parse::<Ban>().unwrap()));
        }
    }
}
