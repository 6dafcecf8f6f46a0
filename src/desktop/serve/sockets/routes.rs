//! Remembers how to answer each peer, who would ignore an answer from any other address than the one
//! that they sent to. So would their router.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

/// A peer is forgotten after so many others have been heard, or up to twice as many. That bounds the
/// memory that forged senders can fill, and a connected peer is heard ten times a second.
const GENERATION_PEERS: usize = 1 << 16;

/// Where a peer's datagrams arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// A place in the server's list of sockets.
    pub socket: usize,
    pub local: IpAddr,
}

#[derive(Default)]
pub struct Routes {
    /// The first that was used for IPv4, and for IPv6.
    usual: [Option<Route>; 2],
    /// The peers who use any other, of whom most servers have none.
    newer: BTreeMap<SocketAddr, Route>,
    older: BTreeMap<SocketAddr, Route>,
}

impl Routes {
    pub fn learn(&mut self, peer: SocketAddr, route: Route) {
        if *self.usual[usize::from(peer.is_ipv6())].get_or_insert(route) != route {
            if self.newer.len() >= GENERATION_PEERS {
                self.older = std::mem::take(&mut self.newer);
            }
            self.newer.insert(peer, route);
        } else if !self.newer.is_empty() || !self.older.is_empty() {
            self.newer.remove(&peer);
            self.older.remove(&peer);
        }
    }

    pub fn to(&self, peer: SocketAddr) -> Option<Route> {
        let learnt = self.newer.get(&peer).or_else(|| self.older.get(&peer));
        learnt.copied().or(self.usual[usize::from(peer.is_ipv6())])
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use super::*;

    #[test]
    fn a_peer_is_answered_where_they_were_last_heard_and_a_crowd_fills_no_more_than_its_share() {
        let peer = |number: usize| SocketAddr::from((Ipv4Addr::from(number as u32), 9));
        let local = Ipv4Addr::LOCALHOST.into();
        let [usual, other] = [0, 1].map(|socket| Route { socket, local });
        let mut routes = Routes::default();
        routes.learn(peer(0), usual);
        assert_eq!(routes.to((Ipv6Addr::LOCALHOST, 9).into()), None);
        for number in 1..5 * GENERATION_PEERS / 2 {
            routes.learn(peer(number), other);
            if number % 50_000 == 1 {
                routes.learn(peer(0), other);
            }
        }
        assert!(routes.newer.len() + routes.older.len() <= 2 * GENERATION_PEERS);
        assert_eq!(routes.to(peer(0)), Some(other));
        routes.learn(peer(0), usual);
        assert_eq!(routes.to(peer(0)), Some(usual));
    }
}
