//! A server's address as people type or paste it, and where that leads a console, a desktop or a page.
//!
//! | Typed | Over UDP | From an `http` page | From an `https` page |
//! |---|---|---|---|
//! | `sea.example` | Port 47311 | `ws://sea.example:47311/` | `wss://sea.example/` |
//! | `sea.example:5000` | Port 5000 | `ws://sea.example:5000/` | `wss://sea.example:5000/` |
//! | `wss://sea.example/play` | Refused | As typed | As typed |

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::task::Poll;

use super::address::split_port;
use crate::base::unicode::describe_char;
use crate::net::protocol::DEFAULT_PORT;
use crate::net::transport::Network;

/// People paste a page's address too, so its schemes count as their WebSocket twins.
const SCHEMES: [(&str, Scheme); 4] = [
    ("ws://", Scheme::Plain),
    ("wss://", Scheme::Tls),
    ("http://", Scheme::Plain),
    ("https://", Scheme::Tls),
];
const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;
/// The ends of names that only a private network knows.
const LOCAL_DOMAINS: [&str; 5] = ["local", "lan", "home", "internal", "arpa"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scheme {
    Plain,
    Tls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerAddress<'a> {
    scheme: Option<Scheme>,
    /// An IPv6 address has no brackets here.
    host: &'a str,
    port: Option<u16>,
    /// Without its first slash.
    path: &'a str,
}

impl<'a> ServerAddress<'a> {
    /// An error is a cause to show.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let (scheme, rest) = split_scheme(text.trim());
        let (authority, path) = match rest.split_once('/') {
            // With an unknown scheme, the whole text is named as wrong.
            Some(parts) if scheme.is_some() || !rest.contains("//") => parts,
            _ => (rest, ""),
        };
        let (host, port) = split_port(authority)?;
        if let Some(letter) = path.chars().find(|&it| !is_path_char(it)) {
            return Err(format!("an address can't hold {}", describe_char(letter)));
        }
        Ok(Self {
            scheme,
            host,
            port,
            path,
        })
    }

    /// The server that a page's links mean when they name none: that of the page's own machine.
    pub fn beside_page(page_url: &str) -> Result<String, String> {
        let (scheme, rest) = split_scheme(page_url);
        let page = ServerAddress::parse(rest.split(['/', '?', '#']).next().unwrap_or(rest))?;
        Ok(match page.port {
            Some(port) if scheme == Some(Scheme::Tls) => format!("{}:{port}", page.url_host()),
            _ => page.url_host(),
        })
    }

    /// Whether only a page can call it.
    pub fn is_websocket(self) -> bool {
        self.scheme.is_some() || !self.path.is_empty()
    }

    /// Whether the two name one server, which has one key and one password. A URL is the same as the
    /// short address that a page would turn into it.
    pub fn is_same(self, other: Self) -> bool {
        let identity = |it: Self| {
            let host = match it.host.parse::<Ipv6Addr>() {
                Ok(ip) => ip.to_string(),
                Err(_) => it.host.to_lowercase(),
            };
            let port = match (it.scheme, it.port) {
                (Some(Scheme::Tls), Some(HTTPS_PORT)) => DEFAULT_PORT,
                (Some(Scheme::Plain), None) => HTTP_PORT,
                (_, port) => port.unwrap_or(DEFAULT_PORT),
            };
            (host, port, it.path.trim_end_matches('/'))
        };
        identity(self) == identity(other)
    }

    /// Where a network's links must send to reach it. Call it each tick until it is ready.
    pub(super) fn resolve(
        text: &str,
        network: &mut dyn Network,
    ) -> Poll<Result<SocketAddr, String>> {
        let address = ServerAddress::parse(text)?;
        let page = network.page_url().map(|url| split_scheme(url).0);
        if page.is_none() && !address.is_websocket() {
            return network.resolve(address.host, address.port.unwrap_or(DEFAULT_PORT));
        }
        let url = address.websocket_url(page.flatten().unwrap_or(Scheme::Plain))?;
        Poll::Ready(network.resolve_websocket(&url, address.apparent_ip()))
    }

    fn websocket_url(self, page: Scheme) -> Result<String, String> {
        let scheme = self.scheme.unwrap_or(page);
        let is_loopback = self.apparent_ip().is_loopback();
        if page == Scheme::Tls && scheme == Scheme::Plain && !is_loopback {
            return Err(format!(
                "This page came by https, so the browser forbids it plain ws://. Ask the operator \
                 of {} for its wss:// address.",
                self.host
            ));
        }
        let usual = (self.scheme.is_none() && scheme == Scheme::Plain).then_some(DEFAULT_PORT);
        let port = (self.port.or(usual)).map_or(String::new(), |port| format!(":{port}"));
        let name = if scheme == Scheme::Tls { "wss" } else { "ws" };
        Ok(format!("{name}://{}{port}/{}", self.url_host(), self.path))
    }

    fn url_host(self) -> String {
        if self.host.contains(':') {
            format!("[{}]", self.host)
        } else {
            self.host.into()
        }
    }

    /// A page can't look a name up. This is the host's IP address if that was typed, and otherwise one
    /// that is as near as the name suggests.
    fn apparent_ip(self) -> IpAddr {
        let name = self.host.trim_end_matches('.').to_lowercase();
        // A browser reads these as the plain letters.
        let name = name.replace('ª', "a").replace('º', "o");
        let last = name.rsplit('.').next().unwrap_or(&name);
        // Browsers read such names as `0x7f.1` and `2130706433` as IPv4 addresses.
        let is_number = last.starts_with(|it: char| it.is_ascii_digit());
        match self.host.parse::<IpAddr>() {
            Ok(ip) => ip.to_canonical(),
            Err(_) if last == "localhost" => Ipv4Addr::LOCALHOST.into(),
            Err(_) if is_number || last == name || LOCAL_DOMAINS.contains(&last) => {
                Ipv4Addr::new(10, 0, 0, 1).into()
            }
            Err(_) => Ipv4Addr::new(192, 0, 2, 1).into(),
        }
    }
}

fn split_scheme(text: &str) -> (Option<Scheme>, &str) {
    let found = SCHEMES.iter().find_map(|&(prefix, scheme)| {
        let (start, rest) = text.split_at_checked(prefix.len())?;
        (start.eq_ignore_ascii_case(prefix)).then_some((Some(scheme), rest))
    });
    found.unwrap_or((None, text))
}

fn is_path_char(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-._~/".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::transport::NetAddress;

    fn address(text: &str) -> ServerAddress<'_> {
        ServerAddress::parse(text).unwrap()
    }

    #[test]
    fn a_page_calls_a_short_address_by_its_own_scheme_and_a_url_as_it_is() {
        for (typed, from_http, from_https) in [
            (
                "sea.example",
                "ws://sea.example:47311/",
                "wss://sea.example/",
            ),
            (
                "sea.example/",
                "ws://sea.example:47311/",
                "wss://sea.example/",
            ),
            ("192.0.2.7:5", "ws://192.0.2.7:5/", "wss://192.0.2.7:5/"),
            (
                "2001:db8::1",
                "ws://[2001:db8::1]:47311/",
                "wss://[2001:db8::1]/",
            ),
            (
                " WSS://sea.example/A/b ",
                "wss://sea.example/A/b",
                "wss://sea.example/A/b",
            ),
            ("https://[::1]:8/", "wss://[::1]:8/", "wss://[::1]:8/"),
            ("ws://localhost:9", "ws://localhost:9/", "ws://localhost:9/"),
        ] {
            let urls = [Scheme::Plain, Scheme::Tls].map(|page| address(typed).websocket_url(page));
            assert_eq!(urls, [Ok(from_http.into()), Ok(from_https.into())]);
        }
        let mixed = address("ws://sea.example").websocket_url(Scheme::Tls);
        assert!(mixed.unwrap_err().contains("forbids it plain ws://"));
    }

    #[test]
    fn what_is_no_address_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("udp://sea.example", "`udp://sea.example` is not a name"),
            ("wss://", "`` is not a name"),
            ("wss://me@sea.example/", "`me@sea.example` is not a name"),
            ("wss://sea.example:0/", "`sea.example:0` is not a name"),
            ("wss://sea.example/a?b", "an address can't hold `?`"),
        ] {
            let refusal = ServerAddress::parse(typed).unwrap_err();
            assert!(refusal.starts_with(cause), "{refusal}");
        }
    }

    #[test]
    fn a_server_is_the_same_by_its_name_and_by_the_url_that_a_page_makes_of_that() {
        let is_same = |other| address("sea.example").is_same(address(other));
        let same = "wss://SEA.example/ https://sea.example:443 ws://sea.example:47311/";
        assert!(same.split(' ').all(is_same));
        let others =
            "wss://sea.example/two ws://sea.example wss://sea.example:5000 sea.example:443";
        assert!(!others.split(' ').any(is_same));
    }

    #[test]
    fn a_name_that_a_browser_would_find_nearby_counts_as_nearby() {
        let is_nearby =
            |typed| NetAddress::Ip((address(typed).apparent_ip(), 1).into()).is_nearby();
        let near =
            "a.localhost router printer.local. 0x7f.1 2130706433 192.168.0.1 [::ffff:10.0.0.1]";
        assert!(near.split(' ').all(is_nearby) && is_nearby("a.lºcªlhost"));
        assert!(!["sea.example", "203.0.113.9"].into_iter().any(is_nearby));
    }
}
