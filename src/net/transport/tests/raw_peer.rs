//! A client made by hand, which sends whatever a test likes.

use super::super::cipher::{PacketCipher, Route};
use super::super::cookie::Cookie;
use super::super::handshake::{HandshakeBody, HandshakePacket};
use super::super::noise::{Noise, NoiseSetup, SecondMessage};
use super::super::parts::Part;
use super::*;

pub const NONCE: u64 = 5;
/// A stamp that echoes nothing.
const STAMP: [u8; 2] = [0, u8::MAX];

/// An address with no machine behind it. Each number has an IP address of its own.
pub fn stranger(number: u32) -> NetAddress {
    NetAddress::Ip((Ipv4Addr::from_bits(0x0a80_0000 + number), 9).into())
}

pub fn on_port(address: NetAddress, port: u16) -> NetAddress {
    let NetAddress::Ip(socket) = address else {
        panic!("a node has no port");
    };
    NetAddress::Ip(SocketAddr::new(socket.ip(), port))
}

pub fn handshake_bytes(nonce: u64, body: HandshakeBody) -> Vec<u8> {
    let packet = HandshakePacket {
        protocol: PROTOCOL,
        nonce,
        body,
    };
    packet.encode().to_vec()
}

pub fn parse(datagram: &[u8]) -> Option<HandshakePacket<'_>> {
    HandshakePacket::parse(datagram, PROTOCOL)
}

pub fn part_bytes(part: Part) -> Vec<u8> {
    part.encode(|pieces| pieces.concat())
}

/// A host that hears only what a test injects.
pub struct LoneHost {
    pub network: SimNetwork,
    pub end: TestEndpoint,
}

impl LoneHost {
    pub fn new() -> Self {
        let network = SimNetwork::new(1, LinkConditions::default());
        let end = TestEndpoint::host(&network);
        Self { network, end }
    }

    /// Returns what the host sent meanwhile.
    pub fn run(&mut self, ticks: u32) -> Vec<(NetAddress, Vec<u8>)> {
        run(&self.network, ticks, &mut [&mut self.end]);
        self.end.take_sent()
    }

    pub fn jobs_run(&self) -> usize {
        self.network.jobs_run(self.end.machine.ip())
    }

    pub fn inject(&mut self, from: NetAddress, body: HandshakeBody) {
        self.end.inject(from, &handshake_bytes(NONCE, body));
    }

    pub fn fetch_cookie(&mut self, from: NetAddress) -> Cookie {
        self.inject(from, HandshakeBody::Hello);
        let cookie = |(to, sent): &(_, Vec<u8>)| match parse(sent)?.body {
            HandshakeBody::Challenge(cookie) if *to == from => Some(*cookie),
            _ => None,
        };
        self.run(1).iter().find_map(cookie).unwrap()
    }

    /// Takes a handshake as far as the host's response.
    pub fn fetch_response(&mut self, from: NetAddress) -> (Noise, SecondMessage) {
        let cookie = self.fetch_cookie(from);
        let (noise, first) = noise_setup(cookie).initiate();
        self.inject(from, HandshakeBody::Initiation(&cookie, &first));
        let response = |(_, sent): &(_, Vec<u8>)| match parse(sent)?.body {
            HandshakeBody::Response(second) => Some(*second),
            _ => None,
        };
        (noise, self.run(3).iter().find_map(response).unwrap())
    }
}

pub fn noise_setup(cookie: Cookie) -> NoiseSetup {
    NoiseSetup {
        identity: Identity::from_secret([1; 32]),
        seed: [2; 32],
        protocol: PROTOCOL,
        nonce: NONCE,
        cookie,
    }
}

/// A client at `stranger(0)` that holds a connection's keys, and encrypts any bytes.
pub struct RawPeer {
    pub host: LoneHost,
    pub id: ConnectionId,
    cipher: PacketCipher,
}

impl RawPeer {
    pub fn new() -> Self {
        let mut host = LoneHost::new();
        let (noise, second) = host.fetch_response(stranger(0));
        let (keys, third) = noise.finish(&second, Route::new(0, [0])).ok().unwrap();
        host.inject(stranger(0), HandshakeBody::Finish(&third));
        host.run(3);
        let id = host.end.accepted()[0];
        host.end.events.clear();
        let cipher = keys.cipher;
        Self { host, id, cipher }
    }

    pub fn seal_body(&mut self, body: &[u8]) -> Vec<u8> {
        (self.cipher.seal(body, &mut [0; MAX_DATAGRAM_BYTES])).to_vec()
    }

    pub fn seal(&mut self, parts: &[u8]) -> Vec<u8> {
        self.seal_body(&[&STAMP, parts].concat())
    }

    pub fn inject(&mut self, parts: &[u8]) {
        let datagram = self.seal(parts);
        self.host.end.inject(stranger(0), &datagram);
    }

    pub fn tick(&mut self) {
        let sent = self.host.run(1);
        assert!(sent.iter().all(|(_, it)| it.len() <= MAX_DATAGRAM_BYTES));
    }

    pub fn is_disconnected(&self) -> bool {
        let closed = TransportEvent::Disconnected(self.id, DisconnectReason::ProtocolViolation);
        self.host.end.events.last() == Some(&closed)
    }
}
