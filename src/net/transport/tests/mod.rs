//! Endpoints on a [`SimNetwork`], with every datagram and event recorded for a test to inspect.

mod bad_input;
mod bulk;
mod connections;
mod handshakes;
mod paths;
mod raw_peer;
mod secrecy;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;

use super::*;
use crate::net::testing::{LinkConditions, SimHost, SimNetwork, Traffic};

const PROTOCOL: u16 = 7;
/// How long a handshake takes on a perfect network, with its four jobs.
const HANDSHAKE_TICKS: u32 = 14;
const LIMITS: ConnectionLimits = ConnectionLimits {
    total: 4,
    per_address: 2,
};
const BAD_NETWORK: LinkConditions = LinkConditions {
    loss: 0.2,
    delay_ms: 100,
    jitter_ms: 40,
    duplicate: 0.05,
    reorder: 0.05,
};

/// What a link has sent, and the injected datagrams that it receives before any from the network.
#[derive(Default)]
struct Recording {
    sent: Vec<(NetAddress, Vec<u8>)>,
    injected: VecDeque<(NetAddress, Vec<u8>)>,
}

struct RecordingLink(Box<dyn Link>, Rc<RefCell<Recording>>);

impl Link for RecordingLink {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        self.1.borrow_mut().sent.push((to, bytes.to_vec()));
        self.0.send(to, bytes);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        let Some((from, bytes)) = self.1.borrow_mut().injected.pop_front() else {
            return self.0.receive(buffer);
        };
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((from, length))
    }
}

struct TestEndpoint {
    endpoint: Endpoint,
    fingerprint: Fingerprint,
    machine: SimHost,
    address: NetAddress,
    recording: Rc<RefCell<Recording>>,
    events: Vec<TransportEvent>,
}

impl TestEndpoint {
    fn new(network: &SimNetwork) -> Self {
        Self::on(network.add_machine(), 0, PROTOCOL)
    }

    fn host(network: &SimNetwork) -> Self {
        let mut host = Self::new(network);
        host.endpoint.listen(Some(LIMITS));
        host
    }

    fn on(mut machine: SimHost, port: u16, protocol: u16) -> Self {
        let secret = machine.entropy();
        Self::with_secret(machine, port, protocol, secret)
    }

    fn with_secret(mut machine: SimHost, port: u16, protocol: u16, secret: [u8; 32]) -> Self {
        let (link, bound) = machine.udp(SocketAddr::new(machine.ip(), port)).unwrap();
        let recording = Rc::default();
        let link = Box::new(RecordingLink(link, Rc::clone(&recording)));
        let identity = Identity::from_secret(secret);
        Self {
            endpoint: Endpoint::new(link, protocol, &identity, &mut machine),
            fingerprint: identity.fingerprint(),
            machine,
            address: NetAddress::Ip(bound),
            recording,
            events: Vec::new(),
        }
    }

    fn tick(&mut self) {
        self.endpoint.tick();
        (self.events).extend(std::iter::from_fn(|| self.endpoint.next_event()));
    }

    fn inject(&mut self, from: NetAddress, datagram: &[u8]) {
        (self.recording.borrow_mut().injected).push_back((from, datagram.to_vec()));
    }

    /// The datagrams sent since the last call.
    fn take_sent(&mut self) -> Vec<(NetAddress, Vec<u8>)> {
        std::mem::take(&mut self.recording.borrow_mut().sent)
    }

    /// The connections that clients have opened, oldest first.
    fn accepted(&self) -> Vec<ConnectionId> {
        let connection_id = |event: &TransportEvent| match *event {
            TransportEvent::Accepted(connection_id, ..) => Some(connection_id),
            _ => None,
        };
        self.events.iter().filter_map(connection_id).collect()
    }

    fn messages(&self, wanted: NetChannel) -> Vec<Vec<u8>> {
        let message = |event: &TransportEvent| match event {
            TransportEvent::Message(_, channel, message) if *channel == wanted => {
                Some(message.to_vec())
            }
            _ => None,
        };
        self.events.iter().filter_map(message).collect()
    }
}

fn any_address(port: u16) -> SocketAddr {
    SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port)
}

fn run(network: &SimNetwork, ticks: u32, ends: &mut [&mut TestEndpoint]) {
    for _ in 0..ticks {
        network.tick();
        ends.iter_mut().for_each(|end| end.tick());
    }
}

/// A host and a client, with the id that each has for their connection.
struct Pair {
    network: SimNetwork,
    host: TestEndpoint,
    client: TestEndpoint,
    to_client: ConnectionId,
    to_host: ConnectionId,
}

impl Pair {
    fn new(seed: u64, conditions: LinkConditions) -> Self {
        let network = SimNetwork::new(seed, conditions);
        let mut host = TestEndpoint::host(&network);
        let mut client = TestEndpoint::new(&network);
        let to_host = client.endpoint.connect(host.address);
        while client.events.is_empty() {
            run(&network, 1, &mut [&mut host, &mut client]);
        }
        assert_eq!(
            client.events,
            [TransportEvent::Connected(to_host, host.fingerprint)]
        );
        let to_client = host.accepted()[0];
        assert_eq!(
            host.events,
            [TransportEvent::Accepted(
                to_client,
                client.address,
                client.fingerprint
            )]
        );
        host.events.clear();
        client.events.clear();
        Self {
            network,
            host,
            client,
            to_client,
            to_host,
        }
    }

    fn perfect() -> Self {
        Self::new(1, LinkConditions::default())
    }

    fn run(&mut self, ticks: u32) {
        run(
            &self.network,
            ticks,
            &mut [&mut self.host, &mut self.client],
        );
    }
}
