//! The datagrams that wait for a tick. Peers take turns, so one who floods delays nobody else.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

/// Over a second of a player's. Past it their oldest is dropped, since the newest has their controls.
const MAX_FROM_A_PEER: usize = 32;
/// Peers whose sockets have closed may still be here, so their number needs a limit of its own.
const MAX_PEERS: usize = 1 << 15;

#[derive(Default)]
pub struct Inbox {
    /// No queue is empty.
    queues: BTreeMap<SocketAddr, VecDeque<Vec<u8>>>,
    turns: VecDeque<SocketAddr>,
}

impl Inbox {
    pub fn push(&mut self, from: SocketAddr, datagram: Vec<u8>) {
        if !self.queues.contains_key(&from) {
            if self.turns.len() == MAX_PEERS {
                return;
            }
            self.turns.push_back(from);
        }
        let queue = self.queues.entry(from).or_default();
        if queue.len() == MAX_FROM_A_PEER {
            queue.pop_front();
        }
        queue.push_back(datagram);
    }

    pub fn pop(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let from = self.turns.pop_front()?;
        let queue = self.queues.get_mut(&from)?;
        let datagram = queue.pop_front()?;
        if queue.is_empty() {
            self.queues.remove(&from);
        } else {
            self.turns.push_back(from);
        }
        Some((from, datagram))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_only_its_newest_and_holds_another_peer_up_by_one_datagram() {
        let [loud, quiet] = [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
        let mut inbox = Inbox::default();
        (0..100).for_each(|number| inbox.push(loud, vec![number]));
        inbox.push(quiet, vec![0]);
        let taken = Vec::from_iter(std::iter::from_fn(|| inbox.pop()));
        let first = [(loud, vec![68]), (quiet, vec![0]), (loud, vec![69])];
        assert_eq!((&taken[..3], taken.len()), (&first[..], 33));
        assert!(inbox.queues.is_empty());
    }
}
