//! Tests with datagrams that are damaged, repeated, from a stranger, or from a peer that breaks the
//! protocol.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::super::bulk::BulkReceiver;
use super::super::cipher::MAX_BODY_BYTES;
use super::super::handshake::HandshakeBody;
use super::super::parts::{Ack, Part};
use super::raw_peer::*;
use super::*;
use crate::base::testing::seeded;

/// A part of any kind, whatever it holds.
fn raw_part(kind: u16, content: &[u8]) -> Vec<u8> {
    [&(kind << 11 | content.len() as u16).to_le_bytes(), content].concat()
}

fn reliable(id: u16, length: usize) -> Vec<u8> {
    part_bytes(Part::Reliable(id, &vec![1; length]))
}

fn unreliable(count: usize) -> Vec<u8> {
    part_bytes(Part::Unreliable(&[1])).repeat(count)
}

fn ack(next: u16, later: u128) -> Vec<u8> {
    part_bytes(Part::ReliableAck(Ack { next, later }))
}

#[test]
fn a_peer_that_breaks_a_rule_is_disconnected() {
    let mut honest = RawPeer::new();
    honest.inject(&[reliable(127, MAX_MESSAGE), unreliable(32), ack(0, 0)].concat());
    honest.tick();
    assert_eq!(honest.host.end.messages(NetChannel::Unreliable).len(), 32);
    assert!(!honest.is_disconnected());

    let traps = [
        ("an empty message", reliable(1, 0)),
        ("a long message", reliable(0, MAX_MESSAGE + 1)),
        ("an id past the window", reliable(128, 1)),
        ("an id cut short", raw_part(1, &[0])),
        ("an unknown kind", raw_part(7, &[0; 8])),
        ("half a header", vec![1]),
        ("an empty unreliable message", raw_part(0, &[])),
        ("a long unreliable one", raw_part(0, &[1; MAX_MESSAGE + 1])),
        ("an unreliable message cut short", vec![2, 0, 9]),
        ("too many messages", unreliable(33)),
        ("an ack of an unsent message", ack(1, 0)),
        ("an ack of a later unsent one", ack(0, 1 << 127)),
        ("an ack wider than the window", raw_part(2, &[0; 19])),
        ("bulk from a client", part_bytes(Part::Bulk(0, &[0; 4]))),
        ("an ack of bulk that was not sent", raw_part(4, &[0; 2])),
        ("a short token", raw_part(6, &[0; 7])),
    ];
    for (trap, parts) in traps {
        let mut peer = RawPeer::new();
        peer.inject(&parts);
        peer.tick();
        assert!(peer.is_disconnected(), "{trap}");
    }
    let half_a_stamp = honest.seal_body(&[0]);
    honest.host.end.inject(stranger(0), &half_a_stamp);
    honest.tick();
    assert!(honest.is_disconnected());
}

#[test]
fn a_peer_that_piles_up_messages_is_disconnected_before_they_take_much_memory() {
    for length in [1, MAX_MESSAGE] {
        let mut peer = RawPeer::new();
        let held = allocation_counter::measure(|| {
            for behind_a_gap in 1..1000 {
                peer.inject(&reliable(behind_a_gap, length));
                peer.tick();
            }
        });
        assert!(peer.is_disconnected());
        assert!(held.bytes_max < 32 << 10, "{}", held.bytes_max);
    }
}

#[test]
fn a_peer_that_never_acknowledges_is_sent_a_message_again_only_once_a_second() {
    let mut peer = RawPeer::new();
    (peer.host.end.endpoint).send(peer.id, NetChannel::Reliable, &[1; 500]);
    let mut copies_in_five_seconds = || {
        let sent = (0..50).flat_map(|_| {
            peer.inject(&[]);
            peer.host.run(6)
        });
        sent.filter(|(_, it)| it.len() > 500).count()
    };
    assert!(copies_in_five_seconds() > 5);
    assert_eq!(copies_in_five_seconds(), 5);
}

#[test]
fn a_host_that_announces_too_much_bulk_breaks_the_protocol() {
    for (length, is_allowed) in [(MAX_BULK_BYTES, true), (MAX_BULK_BYTES + 1, false)] {
        let chunk = (length as u32).to_le_bytes();
        let outcome = BulkReceiver::default().receive(0, &chunk, &mut |_| panic!());
        assert_eq!(outcome.is_ok(), is_allowed);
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
        assert_eq!(peer.host.end.events.len(), heard);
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
        peer.host.end.endpoint.tick();
    }
    assert_eq!(
        std::iter::from_fn(|| peer.host.end.endpoint.next_event()).count(),
        8192
    );
}

#[test]
fn an_answer_to_a_question_that_was_not_asked_is_ignored() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut client = TestEndpoint::new(&network);
    client.endpoint.probe(stranger(0));
    client.endpoint.connect(stranger(0));
    let sent = client.take_sent();
    let [probe, hello] = [0, 1].map(|index| parse(&sent[index].1).unwrap().nonce);
    // The right slot and tick with the wrong secret, and then the right nonce from elsewhere.
    let guesses = [(stranger(0), 1 << 40), (stranger(1), 0)];
    for (from, error) in guesses.repeat(2) {
        let mut refusal = handshake_bytes(hello ^ error, HandshakeBody::WrongVersion);
        refusal[4] += 1;
        for forged in [
            handshake_bytes(hello ^ error, HandshakeBody::Busy),
            handshake_bytes(hello ^ error, HandshakeBody::Challenge(&[0; _])),
            handshake_bytes(probe ^ 1 << 40, HandshakeBody::Advert(b"lure")),
            refusal,
        ] {
            client.inject(from, &forged);
        }
    }
    run(&network, 5, &mut [&mut client]);
    assert_eq!(client.events, []);
    assert_eq!(client.take_sent(), []);
}

#[test]
fn a_hello_from_a_broadcast_or_multicast_address_is_not_answered() {
    let mut host = LoneHost::new();
    for many in ["255.255.255.255:9", "224.0.0.1:9", "[ff02::1]:9"] {
        host.inject(NetAddress::Ip(many.parse().unwrap()), HandshakeBody::Hello);
    }
    assert_eq!(host.run(1), []);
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
            Self::Cut(_) | Self::Flip(..) if bytes.is_empty() => {}
            Self::Cut(at) => bytes.truncate(at.index(bytes.len())),
            Self::Stretch(more) => bytes.resize(bytes.len() + more, 0),
            Self::Flip(at, bits) => *at.get_mut(&mut bytes) ^= bits,
            Self::Replace(other) => bytes.clone_from(other),
        }
        bytes
    }
}

/// Parts of every kind, with numbers at the edges of their ranges.
fn part() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![20 => 0..128_u16, 1 => (0..16_u32).prop_map(|n| u16::MAX >> n)];
    let later = prop_oneof![8 => Just(0), 1 => (0..128_u32).prop_map(|n| 1_u128 << n)];
    prop_oneof![
        16 => (number(), 1..99_usize).prop_map(|(id, size)| reliable(id, size)),
        16 => (0..12_usize).prop_map(unreliable),
        4 => (prop_oneof![0..2_u16, number()], later).prop_map(|(next, later)| ack(next, later)),
        1 => (0..9_u16, vec(u8::arbitrary(), 0..20)).prop_map(|(kind, it)| raw_part(kind, &it)),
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
        let mut host = LoneHost::new();
        host.end.endpoint.advertise(&[1; MAX_ADVERT_BYTES]);
        let [stolen, own] = [0, 1].map(|number| host.fetch_cookie(stranger(number)));
        let bodies = [
            HandshakeBody::Hello,
            HandshakeBody::Probe,
            HandshakeBody::WrongVersion,
            HandshakeBody::Initiation(&stolen, &[9; _]),
            HandshakeBody::Initiation(&own, &[9; _]),
            HandshakeBody::Finish(&[9; _]),
        ];
        for (body, is_other_version, damage) in attempts {
            let mut datagram = handshake_bytes(NONCE, *body.get(&bodies));
            datagram[4] += u8::from(is_other_version);
            let datagram = damage.apply(datagram);
            host.end.inject(stranger(1), &datagram);
            let answered: usize = host.run(3).iter().map(|(_, sent)| sent.len()).sum();
            prop_assert!(answered <= datagram.len());
        }
        prop_assert_eq!(host.end.events, []);
    }

    #[test]
    fn no_damaged_copy_of_a_handshake_packet_spoils_the_attempt(
        damages in vec(Damage::any(), 16),
    ) {
        let network = SimNetwork::new(1, LinkConditions::default());
        let mut host = TestEndpoint::host(&network);
        let mut client = TestEndpoint::new(&network);
        let id = client.endpoint.connect(host.address);
        let mut damages = damages.iter().cycle();
        for _ in 0..HANDSHAKE_TICKS {
            // Each copy arrives just ahead of its original.
            for ((_, sent), damage) in client.take_sent().into_iter().zip(&mut damages) {
                host.inject(client.address, &damage.apply(sent));
            }
            for ((_, sent), damage) in host.take_sent().into_iter().zip(&mut damages) {
                client.inject(host.address, &damage.apply(sent));
            }
            run(&network, 1, &mut [&mut host, &mut client]);
        }
        prop_assert_eq!(client.events, [TransportEvent::Connected(id, host.fingerprint)]);
        prop_assert_eq!(host.events.len(), 1);
    }

    #[test]
    fn whatever_a_peer_encrypts_the_memory_of_its_connection_is_bounded_and_given_back(
        bodies in vec((vec(part(), 1..4), prop::option::weighted(0.02, Damage::any())), 60),
    ) {
        let mut peer = RawPeer::new();
        let held = allocation_counter::measure(|| {
            for (parts, damage) in bodies.iter().cycle().take(240) {
                let mut parts = damage.as_ref().unwrap_or(&Damage::None).apply(parts.concat());
                parts.truncate(MAX_BODY_BYTES - 2);
                peer.host.end.endpoint.send(peer.id, NetChannel::Reliable, b"news");
                peer.inject(&parts);
                peer.tick();
                peer.host.end.events = Vec::new();
            }
            (0..240).for_each(|_| peer.tick());
        });
        prop_assert!(held.bytes_max < 128 << 10, "{}", held.bytes_max);
        // What remains is the capacity of the event queue, less the connection itself.
        prop_assert!(held.bytes_current < 8 << 10, "{}", held.bytes_current);
    }
}
