//! The datagrams that wait for a tick. Peers take turns, so one who floods delays nobody else.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::ops::Bound::{Excluded, Unbounded};

/// Over a second of a player's. Past it their oldest is dropped, since the newest has their controls.
const MAX_FROM_A_PEER: usize = 32;
/// From all the sockets that have closed, whose last datagrams are their players' goodbyes.
const MAX_FROM_CLOSED: usize = 1024;

/// Who gets a turn. Closed sockets share one, since no limit counts them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Sender {
    #[default]
    Closed,
    Open(SocketAddr),
}

#[derive(Default)]
pub struct Inbox {
    /// No queue is empty.
    queues: BTreeMap<Sender, VecDeque<(SocketAddr, Vec<u8>)>>,
    last_turn: Sender,
}

impl Inbox {
    pub fn push(&mut self, from: SocketAddr, datagram: Vec<u8>) {
        let queue = self.queues.entry(Sender::Open(from)).or_default();
        if queue.len() == MAX_FROM_A_PEER {
            queue.pop_front();
        }
        queue.push_back((from, datagram));
    }

    /// Notes that a peer's socket has closed.
    pub fn close(&mut self, peer: SocketAddr) {
        if let Some(left) = self.queues.remove(&Sender::Open(peer)) {
            let closed = self.queues.entry(Sender::Closed).or_default();
            closed.extend(left);
            closed.drain(..closed.len().saturating_sub(MAX_FROM_CLOSED));
        }
    }

    pub fn pop(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let later = self.queues.range((Excluded(self.last_turn), Unbounded));
        self.last_turn = *later.chain(&self.queues).next()?.0;
        let queue = self.queues.get_mut(&self.last_turn)?;
        let datagram = queue.pop_front();
        if queue.is_empty() {
            self.queues.remove(&self.last_turn);
        }
        datagram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peer(port: u16) -> SocketAddr {
        SocketAddr::from(([127, 0, 0, 1], port))
    }

    #[test]
    fn a_flood_keeps_only_its_newest_and_holds_another_peer_up_by_one_datagram() {
        let [loud, quiet] = [1, 2].map(peer);
        let mut inbox = Inbox::default();
        (0..100).for_each(|number| inbox.push(loud, vec![number]));
        inbox.push(quiet, vec![0]);
        let taken = Vec::from_iter(std::iter::from_fn(|| inbox.pop()));
        let first = [(loud, vec![68]), (quiet, vec![0]), (loud, vec![69])];
        assert_eq!((&taken[..3], taken.len()), (&first[..], 33));
        assert!(inbox.queues.is_empty());
    }

    #[test]
    fn sockets_that_have_closed_share_one_turn_and_one_limit() {
        let mut inbox = Inbox::default();
        for closed in (1..=500).map(peer) {
            (0..32).for_each(|number| inbox.push(closed, vec![number]));
            inbox.close(closed);
        }
        let player = peer(501);
        (0..10).for_each(|number| inbox.push(player, vec![number]));
        let taken = Vec::from_iter(std::iter::from_fn(|| inbox.pop()));
        assert!(taken[..20].contains(&(player, vec![9])));
        assert_eq!(taken.len(), 10 + MAX_FROM_CLOSED);
        assert_eq!(taken.last(), Some(&(peer(500), vec![31])));
    }
}
