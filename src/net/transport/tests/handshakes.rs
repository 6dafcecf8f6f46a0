//! Tests of the handshake: on a bad link, under forgery and floods, and with the first release.

use super::super::address::Peer;
use super::super::cipher::Route;
use super::super::gate::HandshakeGate;
use super::super::handshake::HandshakeBody;
use super::raw_peer::*;
use super::*;

#[test]
fn a_handshake_survives_loss_repeats_and_reordering_with_one_key_exchange() {
    let conditions = LinkConditions {
        loss: 0.4,
        duplicate: 0.5,
        reorder: 0.5,
        ..BAD_NETWORK
    };
    for seed in 0..40 {
        let mut pair = Pair::new(seed, conditions);
        pair.run(60);
        assert_eq!((pair.host.events.len(), pair.client.events.len()), (0, 0));
        for end in [&pair.host, &pair.client] {
            assert_eq!(pair.network.jobs_run(end.machine.ip()), 2);
        }
    }
}

#[test]
fn a_client_waits_for_a_host_whose_worker_is_slow() {
    let network = SimNetwork::new(1, LinkConditions::default());
    // The host's worker is on a network of its own, which runs a job only every seven seconds.
    let slow = SimNetwork::new(2, LinkConditions::default());
    let mut host = TestEndpoint::host(&network);
    let (link, bound) = host.machine.udp(any_address(99)).unwrap();
    let identity = Identity::from_secret([1; 32]);
    host.endpoint = Endpoint::new(link, PROTOCOL, &identity, &mut slow.add_machine());
    host.endpoint.listen(Some(LIMITS));
    let mut client = TestEndpoint::new(&network);
    let id = client.endpoint.connect(NetAddress::Ip(bound));
    for ticks in [420, 30] {
        run(&network, ticks, &mut [&mut host, &mut client]);
        (0..2).for_each(|_| slow.tick());
    }
    run(&network, 2, &mut [&mut host, &mut client]);
    let connected = TransportEvent::Connected(id, identity.fingerprint());
    assert_eq!(client.events, [connected]);
}

/// Connects, while an eavesdropper gets one packet in ahead of the first that `forge` has one for.
fn connects_despite(forge: impl Fn(u64, HandshakeBody) -> Option<Vec<u8>>) -> bool {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut ends = [TestEndpoint::host(&network), TestEndpoint::new(&network)];
    let addresses = ends.each_ref().map(|end| end.address);
    let id = ends[1].endpoint.connect(addresses[0]);
    let mut has_forged = false;
    for _ in 0..60 {
        for from in 0..2 {
            for (_, sent) in ends[from].take_sent() {
                let forged = parse(&sent).and_then(|packet| forge(packet.nonce, packet.body));
                if let Some(forged) = forged.filter(|_| !has_forged) {
                    ends[1 - from].inject(addresses[from], &forged);
                    has_forged = true;
                }
            }
        }
        run(&network, 1, &mut ends.each_mut());
    }
    let [host, client] = ends;
    has_forged
        && client.events == [TransportEvent::Connected(id, host.fingerprint)]
        && matches!(host.events[..], [TransportEvent::Accepted(_, _, key)] if key == client.fingerprint)
}

#[test]
fn no_one_forged_packet_spoils_a_handshake_even_from_an_eavesdropper() {
    use HandshakeBody::*;

    let answers = [Challenge(&[9; _]), Response(&[9; _]), Busy, Wait, Retry];
    for forged in answers {
        for is_late in [false, true] {
            let forge = |nonce, seen: HandshakeBody| {
                let is_cue = matches!((seen, is_late), (Challenge(_), false) | (Response(_), true));
                is_cue.then(|| handshake_bytes(nonce, forged))
            };
            assert!(connects_despite(forge), "{forged:?}, {is_late}");
        }
    }
    assert!(connects_despite(|nonce, seen| {
        let mut refusal = handshake_bytes(nonce, WrongVersion);
        refusal[4] += 1;
        matches!(seen, Challenge(_)).then_some(refusal)
    }));
    assert!(connects_despite(|nonce, seen| match seen {
        Initiation(cookie, _) => Some(handshake_bytes(nonce, Initiation(cookie, &[9; _]))),
        _ => None,
    }));
    assert!(connects_despite(|nonce, seen| {
        matches!(seen, Finish(_)).then(|| handshake_bytes(nonce, Finish(&[9; _])))
    }));
}

#[test]
fn a_handshake_holds_only_for_its_own_version_nonce_and_cookie() {
    let verifies = |change: fn(&mut super::super::noise::NoiseSetup)| {
        let (client, first) = noise_setup([0; _]).initiate();
        let mut host = noise_setup([0; _]);
        change(&mut host);
        let route = Route::new(0, [0]);
        client.finish(&host.respond(&first, route).1, route).is_ok()
    };
    assert!(verifies(|_| {}));
    assert!(!verifies(|it| it.protocol += 1));
    assert!(!verifies(|it| it.nonce += 1));
    assert!(!verifies(|it| it.cookie[23] += 1));
}

#[test]
fn nothing_is_kept_or_computed_for_a_crowd_of_strangers() {
    let mut host = LoneHost::new();
    host.end.endpoint.advertise(b"here");
    let stolen = host.fetch_cookie(stranger(0));
    let mut answers = 0;
    let kept = allocation_counter::measure(|| {
        for n in 1..=5000 {
            for body in [
                HandshakeBody::Hello,
                HandshakeBody::Probe,
                HandshakeBody::Initiation(&stolen, &[9; _]),
                HandshakeBody::Finish(&[9; _]),
            ] {
                host.inject(stranger(n), body);
            }
            answers += host.run(1).len();
        }
    });
    assert_eq!((kept.bytes_current, answers), (0, 20_000));
    assert_eq!((host.jobs_run(), host.end.events.len()), (0, 0));
}

#[test]
fn a_cookie_starts_one_key_exchange_and_only_for_ten_seconds() {
    for (wait, exchanges) in [(0, 1), (590, 1), (600, 0)] {
        let mut host = LoneHost::new();
        let cookie = host.fetch_cookie(stranger(0));
        host.run(wait);
        for _ in 0..1500 {
            host.inject(stranger(0), HandshakeBody::Initiation(&cookie, &[9; _]));
            host.run(1);
        }
        assert_eq!(host.jobs_run(), exchanges);
    }
}

#[test]
fn a_flood_of_good_cookies_gets_only_so_many_refusals_a_tick() {
    let mut host = LoneHost::new();
    (host.end.endpoint).listen(Some(ConnectionLimits { total: 0, ..LIMITS }));
    let cookie = host.fetch_cookie(stranger(0));
    let busy = (stranger(0), handshake_bytes(NONCE, HandshakeBody::Busy));
    for _ in 0..2 {
        (0..60).for_each(|_| host.inject(stranger(0), HandshakeBody::Initiation(&cookie, &[9; _])));
        assert_eq!(host.run(1), vec![busy.clone(); 32]);
    }
}

/// Starts a handshake from each address, and finishes none.
fn abandon_handshakes(host: &mut LoneHost, addresses: impl Iterator<Item = NetAddress>) {
    for from in addresses {
        let cookie = host.fetch_cookie(from);
        host.inject(from, HandshakeBody::Initiation(&cookie, &[9; _]));
    }
    host.run(3);
}

#[test]
fn a_machine_that_abandons_handshakes_keeps_nobody_out_even_with_no_limit_of_its_own() {
    let mut host = LoneHost::new();
    host.end.endpoint.listen(Some(ConnectionLimits {
        total: 16,
        per_address: usize::MAX,
    }));
    abandon_handshakes(&mut host, (1..200).map(|port| on_port(stranger(0), port)));
    assert_eq!(host.jobs_run(), 12);
    let mut client = TestEndpoint::new(&host.network);
    let id = client.endpoint.connect(host.end.address);
    run(
        &host.network,
        HANDSHAKE_TICKS,
        &mut [&mut host.end, &mut client],
    );
    let connected = TransportEvent::Connected(id, host.end.fingerprint);
    assert_eq!(client.events, [connected]);
}

#[test]
fn many_machines_get_only_so_many_key_exchanges_and_a_client_waits_its_turn() {
    let mut host = LoneHost::new();
    abandon_handshakes(&mut host, (0..100).map(stranger));
    assert_eq!(host.jobs_run(), 16);
    let mut client = TestEndpoint::new(&host.network);
    let id = client.endpoint.connect(host.end.address);
    run(&host.network, 490, &mut [&mut host.end, &mut client]);
    assert_eq!(client.events, []);
    run(&host.network, 40, &mut [&mut host.end, &mut client]);
    let connected = TransportEvent::Connected(id, host.end.fingerprint);
    assert_eq!(client.events, [connected]);
}

#[test]
fn bad_last_messages_count_against_their_machines_rate() {
    let mut host = LoneHost::new();
    host.fetch_response(stranger(0));
    for _ in 0..300 {
        host.inject(stranger(0), HandshakeBody::Finish(&[9; _]));
        host.run(1);
    }
    // The response, and a check for each of the machine's 12 handshakes.
    assert_eq!(host.jobs_run(), 1 + 12);
    assert_eq!(host.end.events, []);
}

#[test]
fn of_two_clients_that_race_for_the_last_place_one_is_told_that_the_host_is_busy() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut host = TestEndpoint::new(&network);
    (host.endpoint).listen(Some(ConnectionLimits { total: 1, ..LIMITS }));
    let [mut first, mut second] = [(); 2].map(|()| TestEndpoint::new(&network));
    let ids = [&mut first, &mut second].map(|it| it.endpoint.connect(host.address));
    run(&network, 30, &mut [&mut host, &mut first, &mut second]);
    let connected = TransportEvent::Connected(ids[0], host.fingerprint);
    let refused = TransportEvent::Disconnected(ids[1], DisconnectReason::Busy);
    assert_eq!([first.events, second.events], [[connected], [refused]]);
    assert_eq!(host.events.len(), 1);
}

#[test]
fn the_gate_lets_8000_in_from_one_address_within_twenty_seconds_and_others_meanwhile() {
    let limits = ConnectionLimits {
        total: 10_000,
        per_address: 10_000,
    };
    let id = ConnectionId::LEAST;
    let mut gate = HandshakeGate::default();
    let mut waiting = (1..=8000).map(|port| Peer::on_first_link(on_port(stranger(0), port)));
    let mut next = waiting.next();
    let mut pending = Vec::new();
    // Each handshake takes a second.
    for now in (0..20).map(|second| second * TICKS_PER_SECOND) {
        gate.expire(now);
        for peer in pending.drain(..) {
            gate.end_handshake(peer);
            gate.add_client(peer, id);
        }
        while let Some(peer) =
            next.filter(|&it| gate.has_room(it, limits) && gate.may_begin(it, limits))
        {
            gate.begin_handshake((peer, NONCE), id, now);
            pending.push(peer);
            next = waiting.next();
        }
        assert!(gate.may_begin(Peer::on_first_link(stranger(1)), limits));
    }
    assert_eq!((next, pending.len()), (None, 0));
}

#[test]
fn the_first_release_and_this_one_tell_each_other_that_versions_differ() {
    // As the first release sends them, with protocol 1 and then the nonce.
    let released = |kind: u8, nonce: u64, body: &[u8]| {
        [b"HLCN\x01\x00", &[kind][..], &nonce.to_le_bytes(), body].concat()
    };
    let advert = b"\x00\x06Server\x00\x00";
    let ours = PROTOCOL.to_le_bytes();
    let answer = |kind: u8, body: &[u8]| {
        let bytes = [b"HLCN", &ours[..], &[kind], &NONCE.to_le_bytes(), body].concat();
        (stranger(0), bytes)
    };

    let mut host = LoneHost::new();
    host.end.endpoint.advertise(b"here");
    host.end.inject(stranger(0), &released(0, NONCE, &[0; 24]));
    host.end.inject(stranger(0), &released(2, NONCE, &[0; 64]));
    assert_eq!(host.run(1), [answer(1, &[]), answer(3, b"here")]);

    let mut client = TestEndpoint::new(&host.network);
    client.endpoint.probe(stranger(0));
    let id = client.endpoint.connect(stranger(0));
    for _ in 0..2 {
        for (_, sent) in client.take_sent() {
            let nonce = u64::from_le_bytes(sent[7..15].try_into().unwrap());
            assert_eq!(sent[..6], [b"HLCN", &ours[..]].concat());
            match (sent[6], sent.len() - 15) {
                (0, _) => client.inject(stranger(0), &released(1, nonce, &[])),
                (2, 64) => client.inject(stranger(0), &released(3, nonce, advert)),
                other => panic!("{other:?}"),
            }
        }
        client.tick();
    }
    let found = TransportEvent::Discovered(stranger(0), advert.into(), 16);
    let refused = TransportEvent::Disconnected(id, DisconnectReason::Version { theirs: 1 });
    assert_eq!(client.events, [found, refused]);
}
