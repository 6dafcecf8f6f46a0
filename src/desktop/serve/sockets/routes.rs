//! Picks the socket by which to answer a peer, who would ignore an answer from any other address
//! than the one that they sent to.

use std::collections::HashMap;
use std::net::SocketAddr;

/// A peer is forgotten after so many others have been heard, or up to twice as many. That bounds the
/// memory that forged senders can fill, and a connected peer is heard ten times a second.
const GENERATION_PEERS: usize = 1 << 16;

/// Sockets are named by their place in the list of binds.
pub struct Routes {
    /// The first socket for IPv4, and the first for IPv6.
    usual: [Option<usize>; 2],
    /// The peers who sent to any other, of whom most servers have none.
    newer: HashMap<SocketAddr, usize>,
    older: HashMap<SocketAddr, usize>,
}

impl Routes {
    pub fn new(binds: &[SocketAddr]) -> Self {
        let first = |is_ipv6| binds.iter().position(|it| it.is_ipv6() == is_ipv6);
        Self {
            usual: [false, true].map(first),
            newer: HashMap::new(),
            older: HashMap::new(),
        }
    }

    /// Notes that a peer has sent to a socket.
    pub fn learn(&mut self, peer: SocketAddr, socket: usize) {
        if self.usual_socket(peer) != Some(socket) {
            if self.newer.len() >= GENERATION_PEERS {
                self.older = std::mem::take(&mut self.newer);
            }
            self.newer.insert(peer, socket);
        } else if !self.newer.is_empty() || !self.older.is_empty() {
            self.newer.remove(&peer);
            self.older.remove(&peer);
        }
    }

    pub fn socket_for(&self, peer: SocketAddr) -> Option<usize> {
        let learnt = self.newer.get(&peer).or_else(|| self.older.get(&peer));
        learnt.copied().or(self.usual_socket(peer))
    }

    fn usual_socket(&self, peer: SocketAddr) -> Option<usize> {
        self.usual[usize::from(peer.is_ipv6())]
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, Ipv6Addr};

    use super::*;

    #[test]
    fn a_peer_is_answered_where_they_were_last_heard_and_a_crowd_fills_no_more_than_its_share() {
        let peer = |number: usize| SocketAddr::from((Ipv4Addr::from(number as u32), 9));
        let mut routes = Routes::new(&[peer(1), peer(2)]);
        assert_eq!(routes.socket_for((Ipv6Addr::LOCALHOST, 9).into()), None);
        for number in 1..5 * GENERATION_PEERS / 2 {
            routes.learn(peer(number), 1);
            if number % 50_000 == 1 {
                routes.learn(peer(0), 1);
            }
        }
        assert!(routes.newer.len() + routes.older.len() <= 2 * GENERATION_PEERS);
        assert_eq!(routes.socket_for(peer(0)), Some(1));
        routes.learn(peer(0), 0);
        assert_eq!(routes.socket_for(peer(0)), Some(0));
    }
}
