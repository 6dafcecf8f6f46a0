//! Finds a player's own address behind the proxies that the operator names.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use tungstenite::http::HeaderMap;

use crate::net::Ban;
use crate::net::transport::NetAddress;

pub const MAX_PROXIES: usize = 64;
const FORWARDED_FOR: &str = "x-forwarded-for";
/// Each shows that a request has come through a proxy.
const PROXY_HEADERS: [&str; 3] = [FORWARDED_FOR, "forwarded", "x-real-ip"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proxies(pub Vec<IpNet>);

/// An address or a range, written as a ban would be.
pub fn parse_proxy(text: &str) -> Result<IpNet, String> {
    match text.trim().parse() {
        Ok(Ban::Addresses(range)) if range.prefix_len() > 0 => Ok(range),
        Ok(Ban::Addresses(range)) => Err(format!(
            "{range} would let anybody claim any address: name only your own proxies"
        )),
        _ => Err(format!(
            "`{}` is not an IP address, or a range such as 192.0.2.0/24",
            text.escape_debug()
        )),
    }
}

impl Proxies {
    pub fn contains(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&ip))
    }

    /// The address of the player whose request came from `peer`. An error is a line for the log: a
    /// proxy that is set up wrongly is refused, or all its players would share one limit and no ban
    /// would find them.
    pub fn player_ip(&self, peer: SocketAddr, headers: &HeaderMap) -> Result<IpAddr, String> {
        let mut ip = peer.ip();
        if !self.contains(ip) {
            let is_forwarded = PROXY_HEADERS.iter().any(|&name| headers.contains_key(name));
            // From the internet it is the player's own proxy, or a lie.
            if is_forwarded && NetAddress::Ip(peer).is_nearby() {
                return Err(format!(
                    "{ip} seems to be a proxy: if it is yours, name it with --proxy or in `proxies`"
                ));
            }
            return Ok(ip);
        }
        let unnamed = || {
            format!(
                "the proxy {} must set X-Forwarded-For to the player's address",
                peer.ip()
            )
        };
        if !headers.contains_key(FORWARDED_FOR) {
            return Err(unnamed());
        }
        // Each proxy adds to the end, so all before the last stranger is that stranger's own word.
        let lines = headers.get_all(FORWARDED_FOR).iter().rev();
        for entry in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')) {
            ip = parse_entry(entry).ok_or_else(unnamed)?;
            if !self.contains(ip) {
                break;
            }
        }
        Ok(ip)
    }
}

/// Some proxies add the port.
fn parse_entry(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    let ip = text.parse().or(text.parse().map(|it: SocketAddr| it.ip()));
    Some(ip.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn player(peer: &str, lines: &[&str]) -> Result<String, String> {
        let proxies = Proxies(
            ["127.0.0.1", "10.1.0.0/16"]
                .map(|it| parse_proxy(it).unwrap())
                .into(),
        );
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append(FORWARDED_FOR, line.parse().unwrap());
        }
        let peer = SocketAddr::new(peer.parse().unwrap(), 9);
        proxies.player_ip(peer, &headers).map(|ip| ip.to_string())
    }

    #[test]
    fn only_what_the_named_proxies_have_added_is_believed() {
        for (peer, lines) in [
            ("192.0.2.7", &[][..]),
            ("192.0.2.7", &["203.0.113.1"]),
            ("127.0.0.1", &["192.0.2.7"]),
            ("127.0.0.1", &["[::ffff:192.0.2.7]:5000"]),
            ("127.0.0.1", &["nonsense, 203.0.113.1, 192.0.2.7 ,10.1.2.3"]),
            ("127.0.0.1", &["203.0.113.1", "192.0.2.7"]),
        ] {
            assert_eq!(player(peer, lines), Ok("192.0.2.7".into()), "{lines:?}");
        }
    }

    #[test]
    fn a_proxy_that_is_not_named_or_names_nobody_is_refused() {
        let unnamed = player("192.168.0.2", &["192.0.2.7"]).unwrap_err();
        assert!(unnamed.starts_with("192.168.0.2 seems to be a proxy"));
        for lines in [&[][..], &[""], &["192.0.2.7, unknown"]] {
            let refusal = player("127.0.0.1", lines).unwrap_err();
            assert!(refusal.contains("must set X-Forwarded-For"));
        }
        assert!(parse_proxy("0.0.0.0/0").unwrap_err().contains("anybody"));
    }
}
