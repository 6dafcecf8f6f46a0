//! What all the connections of an endpoint share.

use std::sync::Arc;

use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

use super::address::Peer;
use super::cipher::PacketCipher;
use super::handshake::{HandshakeBody, HandshakePacket};
use super::{Identity, Link, MAX_DATAGRAM_BYTES, Network, Tick, Worker};

pub struct Context {
    pub links: Vec<Box<dyn Link>>,
    pub protocol: u16,
    pub now: Tick,
    pub bytes_out: u64,
    pub identity: Identity,
    pub worker: Arc<dyn Worker>,
    rng: Box<ChaCha20Rng>,
    /// Reused buffer for encrypted datagrams.
    datagram: Vec<u8>,
}

impl Context {
    pub fn new(
        link: Box<dyn Link>,
        protocol: u16,
        identity: &Identity,
        network: &mut dyn Network,
    ) -> Self {
        Self {
            links: vec![link],
            protocol,
            now: 0,
            bytes_out: 0,
            identity: identity.clone(),
            worker: network.worker(),
            rng: Box::new(ChaCha20Rng::from_seed(network.entropy())),
            datagram: vec![0; MAX_DATAGRAM_BYTES],
        }
    }

    /// Bytes that no peer can guess.
    pub fn random<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.rng.fill_bytes(&mut bytes);
        bytes
    }

    pub fn send_sealed(&mut self, to: Peer, cipher: &mut PacketCipher, body: &[u8]) {
        let datagram = cipher.seal(body, &mut self.datagram);
        self.bytes_out += datagram.len() as u64;
        self.links[to.link.index()].send(to.address, datagram);
    }

    pub fn send_handshake(&mut self, to: Peer, nonce: u64, body: HandshakeBody) {
        let packet = HandshakePacket {
            protocol: self.protocol,
            nonce,
            body,
        };
        let datagram = packet.encode();
        self.bytes_out += datagram.len() as u64;
        self.links[to.link.index()].send(to.address, &datagram);
    }
}
