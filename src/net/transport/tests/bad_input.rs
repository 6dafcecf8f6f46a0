//! Tests with datagrams that are damaged, repeated, from a stranger, or from a peer that breaks the
//! protocol.

use octets::OctetsMut;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::super::auth::{ConnectionSide, MAX_BODY_BYTES, PacketAuth};
use super::super::handshake::{Cookie, HandshakeBody, HandshakePacket};
use super::*;
use crate::base::testing::seeded;

fn stranger(number: u32) -> NetAddress {
    NetAddress::Ip(SocketAddrV4::new((0x0a80_0000 + number).into(), 9))
}

fn handshake_bytes(body: HandshakeBody) -> Vec<u8> {
    let protocol = PROTOCOL;
    let nonce = 5;
    let packet = HandshakePacket {
        protocol,
        nonce,
        body,
    };
    packet.encode().to_vec()
}

fn fetch_cookie(host: &mut TestEndpoint, from: NetAddress) -> Cookie {
    host.inject(from, &handshake_bytes(HandshakeBody::Hello));
    host.tick();
    let sent = host.take_sent();
    let cookie = |(_, sent): &(_, Vec<u8>)| match HandshakePacket::parse(sent, PROTOCOL)?.body {
        HandshakeBody::Challenge(cookie) => Some(cookie),
        _ => None,
    };
    sent.iter().find_map(cookie).unwrap()
}

/// The bytes that `job` leaves allocated.
fn bytes_kept_by(job: impl FnOnce()) -> i64 {
    allocation_counter::measure(job).bytes_current
}

/// A client that holds a connection's key, and signs any bytes.
struct RawPeer {
    host: TestEndpoint,
    connection_id: ConnectionId,
    auth: PacketAuth,
}

impl RawPeer {
    fn new() -> Self {
        let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
        let cookie = fetch_cookie(&mut host, stranger(0));
        host.inject(stranger(0), &handshake_bytes(HandshakeBody::Claim(cookie)));
        host.tick();
        let connection_id = host.accepted()[0];
        let auth = PacketAuth::new(cookie.key, ConnectionSide::Client);
        host.events.clear();
        Self {
            host,
            connection_id,
            auth,
        }
    }

    fn inject(&mut self, packets: &[u8]) {
        let body = [&[0], packets].concat();
        self.host.inject(stranger(0), &self.auth.sign(&body, 0));
    }

    fn tick(&mut self) {
        self.host.tick();
        let sent = self.host.take_sent();
        assert!(
            sent.iter()
                .all(|(_, sent)| sent.len() <= MAX_DATAGRAM_BYTES)
        );
    }

    fn is_disconnected(&self) -> bool {
        self.host.events.last()
            == Some(&TransportEvent::Disconnected(
                self.connection_id,
                DisconnectReason::ProtocolViolation,
            ))
    }
}

/// Encodes renet's varints. One under 64 is a plain byte.
fn varints(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = vec![0; 8 * numbers.len()];
    let mut writer = OctetsMut::with_slice(&mut bytes);
    (numbers.iter()).for_each(|&number| _ = writer.put_varint(number).unwrap());
    let length = writer.off();
    bytes[..length].to_vec()
}

fn reliable(sequence: u64, id: u64, length: usize) -> Vec<u8> {
    [
        varints(&[0, sequence, 0, 0, 1, id, length as u64]),
        vec![1; length],
    ]
    .concat()
}

fn unreliable(count: usize) -> Vec<u8> {
    [1, 1, 0, 1].repeat(count)
}

fn ack(sequence: u64) -> Vec<u8> {
    varints(&[4, sequence, 0, 0, 0])
}

#[test]
fn a_peer_that_sends_a_packet_unsafe_for_renet_is_disconnected() {
    let mut honest = RawPeer::new();
    honest.inject(&[reliable(0, 127, MAX_MESSAGE), unreliable(32)].concat());
    honest.tick();
    assert_eq!(honest.host.messages(NetChannel::Unreliable).len(), 32);

    let traps = [
        ("a slice past its end", varints(&[2, 0, 0, 0, 9, 2, 1, 1])),
        ("an unreliable slice", varints(&[3, 0, 1, 0, 9, 2, 1, 1])),
        ("an empty message", reliable(0, 1, 0)),
        ("a long message", reliable(0, 0, MAX_MESSAGE + 1)),
        ("an id past the window", reliable(0, 128, 1)),
        (
            "a length over 32 bits",
            varints(&[0, 0, 0, 0, 1, 0, 1 << 32 | 1, 1]),
        ),
        ("a second channel", varints(&[0, 0, 1, 0, 0])),
        ("an empty unreliable message", vec![1, 0, 0]),
        ("an unreliable message cut short", vec![1, 2, 0, 9]),
        ("acks below zero", varints(&[4, 0, 1, 2, 0])),
        ("more acks than bytes", varints(&[4, 0, 9, 0, 1 << 61])),
        ("too many messages", unreliable(33)),
        ("too many packets", ack(0).repeat(9)),
    ];
    for (trap, packets) in traps {
        let mut peer = RawPeer::new();
        peer.inject(&packets);
        peer.tick();
        assert!(peer.is_disconnected(), "{trap}");
    }
}

#[test]
fn a_peer_that_acknowledges_unsent_messages_is_disconnected() {
    let mut peer = RawPeer::new();
    peer.host.inject(stranger(0), &peer.auth.sign(&[1], 0));
    peer.tick();
    assert!(peer.is_disconnected());
}

#[test]
fn a_peer_that_piles_up_messages_or_acks_is_disconnected_before_they_take_much_memory() {
    let behind_a_gap = |n| reliable(n, n + 1, MAX_MESSAGE);
    let backwards = |n| ack((1 << 40) - 2 * n);
    for packet in [&behind_a_gap as &dyn Fn(u64) -> Vec<u8>, &backwards] {
        let mut peer = RawPeer::new();
        let held = allocation_counter::measure(|| {
            for n in 0..1000 {
                peer.inject(&packet(n));
                peer.tick();
            }
        });
        assert!(peer.is_disconnected());
        assert!(held.bytes_max < 64 << 10, "{}", held.bytes_max);
    }
}

#[test]
fn a_peer_that_floods_is_read_only_up_to_its_rate_limit() {
    // A burst of 128 and 4 a tick, where 32 messages make a datagram cost 5.
    for (messages, heard) in [(1, 128 + 4 * 99), (32, 32 * 105)] {
        let mut peer = RawPeer::new();
        for _ in 0..100 {
            (0..60).for_each(|_| peer.inject(&unreliable(messages)));
            peer.tick();
        }
        assert_eq!(peer.host.events.len(), heard);
    }
}

#[test]
fn a_tick_reads_only_so_much_and_none_while_events_pile_up() {
    let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
    (0..100).for_each(|n| host.inject(stranger(n), b"noise"));
    host.tick();
    assert_eq!(host.recording.borrow().injected.len(), 100 - 64);

    let mut peer = RawPeer::new();
    for _ in 0..600 {
        peer.inject(&unreliable(16));
        peer.host.endpoint.tick();
    }
    assert_eq!(
        std::iter::from_fn(|| peer.host.endpoint.next_event()).count(),
        8192
    );
}

#[test]
fn nothing_is_kept_for_a_crowd_of_strangers() {
    let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
    host.endpoint.advertise(b"here");
    let cookie = fetch_cookie(&mut host, stranger(0));
    let mut answers = 0;
    let kept = bytes_kept_by(|| {
        for n in 1..=5000 {
            for body in [
                HandshakeBody::Hello,
                HandshakeBody::Probe,
                HandshakeBody::Claim(cookie),
            ] {
                host.inject(stranger(n), &handshake_bytes(body));
            }
            host.tick();
            answers += host.take_sent().len();
        }
    });
    assert_eq!((kept, answers, host.events.len()), (0, 10_000, 0));
}

#[test]
fn a_cookie_opens_one_connection_and_only_for_ten_seconds() {
    for (wait, connections) in [(590, 1), (600, 0)] {
        let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
        let claim = handshake_bytes(HandshakeBody::Claim(fetch_cookie(&mut host, stranger(0))));
        (0..wait).for_each(|_| host.tick());
        for _ in 0..1500 {
            host.inject(stranger(0), &claim);
            host.tick();
        }
        assert_eq!(host.accepted().len(), connections);
    }
}

#[test]
fn a_flood_of_good_cookies_gets_only_so_many_refusals_a_tick() {
    let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
    host.endpoint
        .listen(Some(ConnectionLimits { total: 0, ..LIMITS }));
    let claim = handshake_bytes(HandshakeBody::Claim(fetch_cookie(&mut host, stranger(0))));
    for _ in 0..2 {
        (0..60).for_each(|_| host.inject(stranger(0), &claim));
        host.tick();
        assert_eq!(
            host.take_sent(),
            vec![(stranger(0), handshake_bytes(HandshakeBody::Busy)); 32]
        );
    }
}

#[test]
fn an_answer_to_a_question_that_was_not_asked_is_ignored() {
    let mut client = TestEndpoint::new(&SimNetwork::new(1, LinkConditions::default()));
    client.endpoint.probe(stranger(0));
    client.endpoint.connect(stranger(0));
    let mut refusal = handshake_bytes(HandshakeBody::WrongVersion);
    refusal[4] += 1;
    for forged in [
        handshake_bytes(HandshakeBody::Busy),
        handshake_bytes(HandshakeBody::Advert(b"lure")),
        refusal,
    ] {
        client.inject(stranger(0), &forged);
    }
    client.tick();
    assert_eq!(client.events, []);
}

#[test]
fn a_hello_from_a_broadcast_address_is_not_answered() {
    let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
    let everybody = NetAddress::Ip(SocketAddrV4::new(Ipv4Addr::BROADCAST, 9));
    host.inject(everybody, &handshake_bytes(HandshakeBody::Hello));
    host.tick();
    assert_eq!(host.take_sent(), []);
}

#[derive(Clone, Debug)]
enum Damage {
    None,
    Cut(Index),
    Stretch(usize),
    Flip(Index, u8),
    Replace(Vec<u8>),
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            Just(Self::None),
            Index::arbitrary().prop_map(Self::Cut),
            prop_oneof![1..9_usize, 1300..3000_usize].prop_map(Self::Stretch),
            (Index::arbitrary(), 1..=u8::MAX).prop_map(|(at, bits)| Self::Flip(at, bits)),
            vec(u8::arbitrary(), 0..90).prop_map(Self::Replace),
        ]
    }

    fn apply(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        match self {
            Self::None => {}
            Self::Cut(at) => bytes.truncate(at.index(bytes.len())),
            Self::Stretch(more) => bytes.resize(bytes.len() + more, 0),
            Self::Flip(at, bits) => *at.get_mut(&mut bytes) ^= bits,
            Self::Replace(other) => bytes.clone_from(other),
        }
        bytes
    }
}

/// Packets shaped like renet's, with numbers at the edges of their ranges.
fn packet() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![4 => 0..130_u64, 1 => (2..64_u32).prop_map(|n| u64::MAX >> n)];
    prop_oneof![
        8 => (number(), 0..128_u64, 1..99_usize).prop_map(|(n, id, size)| reliable(n, id, size)),
        8 => (0..33_usize).prop_map(unreliable),
        8 => (number(), number(), number()).prop_map(|(n, a, b)| varints(&[4, n, a.max(b), a.min(b), 0])),
        1 => (0..6_u64, vec(number(), 0..9)).prop_map(|(kind, rest)| varints(&[vec![kind], rest].concat())),
    ]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_damaged_replayed_or_reflected_datagram_disturbs_a_connection(
        attacks in vec((Index::arbitrary(), Damage::any(), bool::arbitrary(), bool::arbitrary()), 200),
    ) {
        let mut pair = Pair::perfect();
        let mut seen = Vec::new();
        for (n, (which, damage, is_to_host, is_foreign)) in attacks.into_iter().enumerate() {
            for (end, connection_id) in [(&mut pair.host, pair.to_client), (&mut pair.client, pair.to_host)] {
                end.endpoint.send(connection_id, NetChannel::Reliable, &[n as u8]);
                end.endpoint.send(connection_id, NetChannel::Unreliable, &[n as u8]);
                end.endpoint.flush(connection_id);
                seen.extend(end.take_sent());
            }
            // The handshake is a small part of all that was sent, so it is picked on purpose.
            let among = if n % 2 == 0 { &seen[..] } else { &seen[..seen.len().min(8)] };
            let datagram = damage.apply(which.get(among).1.clone());
            let (victim, peer) = if is_to_host { (&mut pair.host, pair.client.address) } else { (&mut pair.client, pair.host.address) };
            victim.inject(if is_foreign { stranger(0) } else { peer }, &datagram);
            pair.run(1);
        }
        let sent: Vec<_> = (0..200).map(|n| vec![n]).collect();
        for end in [&pair.host, &pair.client] {
            prop_assert_eq!(&end.messages(NetChannel::Reliable), &sent);
            prop_assert_eq!(&end.messages(NetChannel::Unreliable), &sent);
            prop_assert_eq!(end.events.len(), 400);
        }
    }

    #[test]
    fn a_stranger_is_never_sent_more_than_it_sent(
        attempts in vec((Index::arbitrary(), bool::arbitrary(), Damage::any()), 100),
    ) {
        let mut host = TestEndpoint::host(&SimNetwork::new(1, LinkConditions::default()));
        host.endpoint.advertise(&[1; MAX_ADVERT_BYTES]);
        let cookie = fetch_cookie(&mut host, stranger(0));
        let bodies = [HandshakeBody::Hello, HandshakeBody::Probe, HandshakeBody::Claim(cookie), HandshakeBody::WrongVersion];
        for (body, is_other_version, damage) in attempts {
            let mut datagram = handshake_bytes(*body.get(&bodies));
            datagram[4] += u8::from(is_other_version);
            let datagram = damage.apply(datagram);
            host.inject(stranger(1), &datagram);
            host.tick();
            let answered: usize = host.take_sent().iter().map(|(_, sent)| sent.len()).sum();
            prop_assert!(answered <= datagram.len());
        }
        prop_assert_eq!(host.events, []);
    }

    #[test]
    fn whatever_a_peer_signs_the_memory_of_its_connection_is_bounded_and_given_back(
        bodies in vec((vec(packet(), 1..4), prop::option::weighted(0.02, Damage::any())), 60),
    ) {
        let mut peer = RawPeer::new();
        let held = allocation_counter::measure(|| {
            for (packets, damage) in bodies.iter().cycle().take(240) {
                let mut packets = damage.as_ref().unwrap_or(&Damage::None).apply(packets.concat());
                packets.truncate(MAX_BODY_BYTES - 1);
                peer.host.endpoint.send(peer.connection_id, NetChannel::Reliable, b"news");
                peer.inject(&packets);
                peer.tick();
                peer.host.events = Vec::new();
            }
            (0..240).for_each(|_| peer.tick());
        });
        prop_assert!(held.bytes_max < 128 << 10, "{}", held.bytes_max);
        // What remains is the capacity of the event queue, less the connection itself.
        prop_assert!(held.bytes_current < 8 << 10, "{}", held.bytes_current);
    }
}
