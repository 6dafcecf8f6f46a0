//! Tests with a client whose address changes, or only seems to.

use super::super::parts::Part;
use super::raw_peer::*;
use super::*;

/// One tick of a match: a snapshot in every fourth, and input in every third.
fn play(pair: &mut Pair, tick: u32) {
    for (end, id, pace, length) in [
        (&mut pair.host, pair.to_client, 4, 380),
        (&mut pair.client, pair.to_host, 3, 70),
    ] {
        if tick.is_multiple_of(pace) {
            end.endpoint
                .send(id, NetChannel::Unreliable, &vec![0; length]);
            end.endpoint.flush(id);
        }
    }
    pair.run(1);
}

fn moves(host: &TestEndpoint) -> Vec<SocketAddr> {
    let address = |event: &TransportEvent| match *event {
        TransportEvent::Moved(_, NetAddress::Ip(address)) => Some(address),
        _ => None,
    };
    host.events.iter().filter_map(address).collect()
}

#[test]
fn a_new_port_costs_one_snapshot_and_a_new_ip_address_two() {
    for (outside, most_lost) in [("10.0.0.2", 1), ("192.0.2.9", 2)] {
        let outside = outside.parse().unwrap();
        let mut pair = Pair::perfect();
        for round in 1..=3 {
            (pair.network).change_address(pair.client.machine.ip(), outside);
            pair.client.events.clear();
            (0..300).for_each(|tick| play(&mut pair, tick));
            assert!(pair.client.events.len() >= 75 - most_lost);
            let moves = moves(&pair.host);
            assert_eq!((moves.len(), moves[round - 1].ip()), (round, outside));
        }
        assert_eq!(pair.host.messages(NetChannel::Unreliable).len(), 300);
    }
}

#[test]
fn a_client_is_followed_within_a_second_and_a_half_on_a_bad_network() {
    for seed in 0..10 {
        let mut pair = Pair::new(seed, BAD_NETWORK);
        let ip = pair.client.machine.ip();
        pair.network.change_ports(ip);
        (0..90).for_each(|tick| play(&mut pair, tick));
        (pair.network).change_address(ip, "192.0.2.9".parse().unwrap());
        (0..90).for_each(|tick| play(&mut pair, tick));
        assert_eq!(moves(&pair.host).len(), 2);
        pair.client.events.clear();
        (0..300).for_each(|tick| play(&mut pair, tick));
        assert_eq!(moves(&pair.host).len(), 2);
        assert!(pair.client.messages(NetChannel::Unreliable).len() > 45);
    }
}

#[test]
fn a_port_that_changes_during_the_handshake_costs_only_a_restart() {
    for tick in 1..HANDSHAKE_TICKS - 3 {
        let network = SimNetwork::new(1, LinkConditions::default());
        let mut host = TestEndpoint::host(&network);
        let mut client = TestEndpoint::new(&network);
        let id = client.endpoint.connect(host.address);
        run(&network, tick, &mut [&mut host, &mut client]);
        network.change_ports(client.machine.ip());
        run(&network, 60, &mut [&mut host, &mut client]);
        let connected = TransportEvent::Connected(id, host.fingerprint);
        assert_eq!(client.events, [connected], "{tick}");
    }
}

#[test]
fn a_client_that_forges_its_source_gets_the_victim_sent_no_more_than_it_sends() {
    let mut peer = RawPeer::new();
    let victim = stranger(1);
    let mut balance = 0;
    for tick in 0..600_u64 {
        let guess = part_bytes(Part::PathResponse(tick.to_le_bytes()));
        let datagram = peer.seal(if tick % 3 == 0 { &guess } else { &[] });
        balance += datagram.len() as i64;
        let host = &mut peer.host.end;
        host.inject(victim, &datagram);
        host.endpoint
            .send(peer.id, NetChannel::Unreliable, &[0; 380]);
        host.endpoint.flush(peer.id);
        for (_, sent) in peer.host.run(1).iter().filter(|(to, _)| *to == victim) {
            balance -= sent.len() as i64;
        }
        assert!((0..64).contains(&balance), "{balance}");
    }
    assert_eq!(peer.host.end.events, []);
}

#[test]
fn a_replayed_or_late_datagram_moves_nothing() {
    let mut peer = RawPeer::new();
    let [late, newest] = [(); 2].map(|()| peer.seal(&[]));
    let elsewhere = on_port(stranger(0), 10);
    peer.host.end.inject(stranger(0), &newest);
    peer.host.end.inject(elsewhere, &newest);
    peer.host.end.inject(elsewhere, &late);
    assert!(peer.host.run(30).iter().all(|(to, _)| *to == stranger(0)));
    assert_eq!(peer.host.end.events, []);
}

#[test]
fn an_eavesdropper_who_wins_every_race_takes_the_path_for_one_round_trip_at_most() {
    for is_behind_the_same_router in [true, false] {
        let mut pair = Pair::perfect();
        let thief = if is_behind_the_same_router {
            on_port(pair.client.address, 9)
        } else {
            stranger(0)
        };
        pair.client.take_sent();
        for tick in 0..600 {
            for (_, sent) in pair.client.take_sent() {
                pair.host.inject(thief, &sent);
            }
            // It passes on the challenges, and keeps the snapshots.
            for (to, sent) in pair.host.take_sent() {
                if to == thief && sent.len() < 100 {
                    pair.client.inject(pair.host.address, &sent);
                }
            }
            if tick % 4 == 0 {
                (pair.host.endpoint).send(pair.to_client, NetChannel::Unreliable, &[0; 380]);
                pair.host.endpoint.flush(pair.to_client);
            }
            pair.run(1);
        }
        assert!(pair.client.events.len() >= 149);
        assert!(moves(&pair.host).len() <= 2);
    }
}

#[test]
fn a_client_counts_against_the_address_that_it_moves_to_and_cannot_move_to_a_full_one() {
    let mut pair = Pair::perfect();
    pair.host.endpoint.listen(Some(ConnectionLimits {
        per_address: 1,
        ..LIMITS
    }));
    let home = pair.client.machine.clone();
    let [first, second] = [(); 2].map(|()| pair.network.add_machine());
    let is_let_in = |pair: &mut Pair, machine: &SimHost, port| {
        let mut other = TestEndpoint::on(machine.clone(), port, PROTOCOL);
        let id = other.endpoint.connect(pair.host.address);
        run(
            &pair.network,
            20,
            &mut [&mut pair.host, &mut pair.client, &mut other],
        );
        other.events == [TransportEvent::Connected(id, pair.host.fingerprint)]
    };
    pair.network.change_address(home.ip(), first.ip());
    pair.run(30);
    assert!(!is_let_in(&mut pair, &first, 1));
    assert!(is_let_in(&mut pair, &home, 1));
    assert!(is_let_in(&mut pair, &second, 1));
    pair.network.change_address(home.ip(), second.ip());
    pair.run(60);
    let moves = moves(&pair.host);
    assert_eq!((moves.len(), moves[0].ip()), (1, first.ip()));
}
