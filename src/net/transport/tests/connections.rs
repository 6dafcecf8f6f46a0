//! Tests of what well-behaved peers can rely on.

use arrayvec::ArrayVec;

use super::*;

#[test]
fn reliable_messages_come_once_and_in_order_on_a_bad_network() {
    for seed in 0..8 {
        let mut pair = Pair::new(seed, BAD_NETWORK);
        let message = |n: usize| vec![n as u8; if n % 20 == 7 { MAX_MESSAGE } else { 1 + n % 9 }];
        let sent: Vec<_> = (0..900).map(message).collect();
        for burst in sent.chunks(300) {
            for message in burst {
                (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, message);
                (pair.client.endpoint).send(pair.to_host, NetChannel::Reliable, message);
            }
            pair.run(300);
        }
        pair.run(300);
        assert_eq!(pair.client.messages(NetChannel::Reliable), sent);
        assert_eq!(pair.host.messages(NetChannel::Reliable), sent);
        assert!((MAX_MESSAGE..=MAX_DATAGRAM_BYTES).contains(&pair.network.largest_datagram()));
    }
}

#[test]
fn a_long_match_on_a_bad_network_costs_25_bytes_a_datagram_and_repeats_nothing() {
    let mut pair = Pair::new(2, BAD_NETWORK);
    let ips = [pair.host.machine.ip(), pair.client.machine.ip()];
    // The second half has no handshake in it.
    const HALF: u32 = 36_000;
    let mut halfway = [Traffic::default(); 2];
    for tick in 0..2 * HALF {
        if tick == HALF {
            halfway = ips.map(|ip| pair.network.traffic(ip));
        }
        pair.run(1);
        for (end, connection_id, pace, length) in [
            (&mut pair.host, pair.to_client, 4, 400),
            (&mut pair.client, pair.to_host, 3, 70),
        ] {
            if tick % pace == 0 {
                let mut message = tick.to_be_bytes().to_vec();
                message.resize(length, 0);
                end.endpoint
                    .send(connection_id, NetChannel::Unreliable, &message);
                end.endpoint.flush(connection_id);
            }
        }
    }
    for (side, pace, length, peer) in [(0, 4, 400, &pair.client), (1, 3, 70, &pair.host)] {
        let before = halfway[side];
        let after = pair.network.traffic(ips[side]);
        let datagrams = after.datagrams_out - before.datagrams_out;
        assert_eq!(datagrams, u64::from(HALF / pace));
        let overhead =
            (after.bytes_out - before.bytes_out) as f32 / datagrams as f32 - length as f32;
        assert!(overhead <= 25.0, "{overhead}");

        let mut heard = peer.messages(NetChannel::Unreliable);
        let share = heard.len() as f32 / (2 * datagrams) as f32;
        assert!((0.78..0.82).contains(&share), "{share}");
        assert!(!heard.is_sorted());
        heard.sort();
        assert!(heard.windows(2).all(|two| two[0] != two[1]));
    }
    let bytes_out = pair.network.traffic(ips[0]).bytes_out;
    assert_eq!(pair.host.endpoint.bytes()[1], bytes_out);
}

#[test]
fn a_connection_outlasts_the_wrap_of_its_sequence_numbers() {
    let mut pair = Pair::perfect();
    for _ in 0..23_000 {
        for _ in 0..3 {
            (pair.client.endpoint).send(pair.to_host, NetChannel::Unreliable, b"ping");
            pair.client.endpoint.flush(pair.to_host);
        }
        pair.run(1);
    }
    assert_eq!(pair.host.messages(NetChannel::Unreliable).len(), 69_000);
}

#[test]
fn the_round_trip_leaves_out_the_wait_for_a_flush() {
    for delay_ms in [0, 50, 100] {
        let conditions = LinkConditions {
            delay_ms,
            loss: 0.2,
            ..LinkConditions::default()
        };
        let mut pair = Pair::new(3, conditions);
        pair.run(200);
        let ms = u32::from(pair.client.endpoint.round_trip_ms(pair.to_host));
        assert!(ms.abs_diff((2 * delay_ms).max(33)) <= 1, "{ms}");
    }
}

#[test]
fn a_reliable_message_goes_at_the_next_tick_unless_the_owner_is_flushing() {
    let mut pair = Pair::perfect();
    pair.run(2);
    (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, b"now");
    pair.run(2);
    assert_eq!(pair.client.messages(NetChannel::Reliable), [b"now"]);
    pair.host.endpoint.flush(pair.to_client);
    (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, b"soon");
    pair.run(7);
    assert_eq!(pair.client.events.len(), 1);
    pair.run(1);
    assert_eq!(pair.client.events.len(), 2);
}

#[test]
fn an_idle_connection_stays_open_and_a_cut_one_closes_after_four_seconds() {
    let mut pair = Pair::perfect();
    pair.run(1000);
    assert!(pair.host.endpoint.silence_ticks(pair.to_client) < 6);
    pair.network.cut_off(pair.client.machine.ip(), true);
    pair.run(200);
    assert!(pair.host.endpoint.silence_ticks(pair.to_client) >= 200);
    pair.network.cut_off(pair.client.machine.ip(), false);
    pair.run(10);
    pair.network.cut_off(pair.client.machine.ip(), true);
    pair.run(233);
    assert_eq!(pair.host.events, []);
    pair.run(7);
    let closed = |connection_id| {
        [TransportEvent::Disconnected(
            connection_id,
            DisconnectReason::TimedOut,
        )]
    };
    assert_eq!(pair.host.events, closed(pair.to_client));
    assert_eq!(pair.client.events, closed(pair.to_host));
}

#[test]
fn a_client_that_sleeps_through_a_timeout_is_sent_no_disconnect() {
    let mut pair = Pair::perfect();
    run(&pair.network, 300, &mut [&mut pair.host]);
    pair.run(300);
    let closed = TransportEvent::Disconnected(pair.to_host, DisconnectReason::TimedOut);
    assert_eq!(pair.client.events, [closed]);
}

#[test]
fn connecting_to_an_endpoint_that_does_not_listen_fails_after_five_seconds() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut deaf = TestEndpoint::new(&network);
    let mut client = TestEndpoint::new(&network);
    deaf.endpoint.advertise(b"unseen");
    client.endpoint.probe(deaf.address);
    let connection_id = client.endpoint.connect(deaf.address);
    run(&network, 299, &mut [&mut deaf, &mut client]);
    assert_eq!(client.events, []);
    run(&network, 1, &mut [&mut deaf, &mut client]);
    assert_eq!(
        client.events,
        [TransportEvent::Disconnected(
            connection_id,
            DisconnectReason::NoAnswer
        )]
    );
    assert_eq!(client.recording.borrow().sent.len(), 1 + 25);
    assert_eq!(deaf.endpoint.bytes()[1], 0);
}

#[test]
fn a_host_of_another_version_is_found_and_names_its_version() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut host = TestEndpoint::on(network.add_machine(), 99, 300);
    let mut client = TestEndpoint::new(&network);
    host.endpoint.listen(Some(LIMITS));
    host.endpoint.advertise(&[5; 100]);
    let everybody = SocketAddr::new(client.machine.neighbours()[0].into(), 99);
    client.endpoint.probe(NetAddress::Ip(everybody));
    let connection_id = client.endpoint.connect(host.address);
    run(&network, 4, &mut [&mut host, &mut client]);
    let found = TransportEvent::Discovered(host.address, vec![5; MAX_ADVERT_BYTES], 33);
    let refused =
        TransportEvent::Disconnected(connection_id, DisconnectReason::Version { theirs: 300 });
    assert_eq!(client.events, [found, refused]);
}

#[test]
fn a_refusal_is_delivered_before_the_disconnect() {
    let conditions = LinkConditions {
        delay_ms: 20,
        ..LinkConditions::default()
    };
    let mut pair = Pair::new(1, conditions);
    (pair.client.endpoint).send(pair.to_host, NetChannel::Reliable, b"let me in");
    (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, b"no");
    pair.network.cut_off(pair.host.machine.ip(), true);
    pair.host.endpoint.disconnect(pair.to_client);
    pair.network.cut_off(pair.host.machine.ip(), false);
    pair.run(40);
    let refusal = TransportEvent::Message(pair.to_host, NetChannel::Reliable, Bytes::from("no"));
    let disconnect = TransportEvent::Disconnected(pair.to_host, DisconnectReason::ClosedByPeer);
    assert_eq!(pair.client.events, [refusal, disconnect]);
    assert_eq!(pair.host.events, []);
}

#[test]
fn a_program_that_ends_is_missed_at_once() {
    let mut pair = Pair::perfect();
    (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, b"last words");
    pair.host.endpoint.close();
    pair.run(1);
    assert_eq!(pair.client.messages(NetChannel::Reliable), [b"last words"]);
    let disconnect = TransportEvent::Disconnected(pair.to_host, DisconnectReason::ClosedByPeer);
    assert_eq!(pair.client.events[1..], [disconnect]);
}

#[test]
fn a_connection_whose_reliable_queue_overflows_is_closed() {
    for (length, room) in [(1, 1024), (1024, 64)] {
        let mut pair = Pair::perfect();
        for sent in 0..=room {
            assert_eq!(pair.host.endpoint.next_event(), None, "after {sent}");
            (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, &vec![0; length]);
        }
        let closed = TransportEvent::Disconnected(pair.to_client, DisconnectReason::TimedOut);
        assert_eq!(pair.host.endpoint.next_event(), Some(closed));
    }
}

#[test]
fn a_client_that_restarts_on_the_same_socket_gets_a_new_connection() {
    let Pair {
        network,
        mut host,
        client,
        to_client,
        ..
    } = Pair::perfect();
    host.endpoint
        .listen(Some(ConnectionLimits { total: 1, ..LIMITS }));
    let machine = client.machine.clone();
    let address = client.address;
    drop(client);
    let mut client = TestEndpoint::on(machine, 0, PROTOCOL);
    let connection_id = client.endpoint.connect(host.address);
    client
        .endpoint
        .send(connection_id, NetChannel::Reliable, b"back");
    run(&network, HANDSHAKE_TICKS + 1, &mut [&mut host, &mut client]);
    let new = host.accepted()[0];
    assert_ne!(new, to_client);
    let expected = [
        TransportEvent::Disconnected(to_client, DisconnectReason::Replaced),
        TransportEvent::Accepted(new, address, client.fingerprint),
        TransportEvent::Message(new, NetChannel::Reliable, Bytes::from("back")),
    ];
    assert_eq!(host.events, expected);
}

#[test]
fn an_endpoint_accepts_on_both_its_sockets_while_its_own_connection_is_open() {
    let mut pair = Pair::perfect();
    let backup_host = &mut pair.client;
    let (link, well_known) = backup_host.machine.udp(any_address(99)).unwrap();
    backup_host.endpoint.listen(Some(LIMITS));
    backup_host.endpoint.also_listen_on(link);
    let back = pair.host.endpoint.connect(backup_host.address);
    let side = pair.host.endpoint.connect(NetAddress::Ip(well_known));
    for (connection_id, text) in [(pair.to_client, b"a"), (back, b"b"), (side, b"c")] {
        pair.host
            .endpoint
            .send(connection_id, NetChannel::Reliable, text);
    }
    pair.run(300);
    assert_eq!(
        pair.host.events,
        [back, side].map(|id| TransportEvent::Connected(id, pair.client.fingerprint))
    );
    let connection_ids = [&[pair.to_host], &pair.client.accepted()[..]].concat();
    for (connection_id, text) in connection_ids.into_iter().zip(["a", "b", "c"]) {
        let message = TransportEvent::Message(connection_id, NetChannel::Reliable, text.into());
        assert!(pair.client.events.contains(&message));
    }
    assert_eq!(pair.client.events.len(), 5);
}

#[test]
fn clients_past_a_limit_are_told_that_the_host_is_busy() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut host = TestEndpoint::host(&network);
    let crowded = network.add_machine();
    let other = network.add_machine();
    let mut clients = Vec::new();
    let machines = [
        &crowded,
        &crowded,
        &crowded,
        &other,
        &other,
        &network.add_machine(),
    ];
    for (machine, is_let_in) in machines.iter().zip([true, true, false, true, true, false]) {
        let mut client = TestEndpoint::on((*machine).clone(), 0, PROTOCOL);
        let connection_id = client.endpoint.connect(host.address);
        run(&network, HANDSHAKE_TICKS, &mut [&mut host, &mut client]);
        let expected = if is_let_in {
            TransportEvent::Connected(connection_id, host.fingerprint)
        } else {
            TransportEvent::Disconnected(connection_id, DisconnectReason::Busy)
        };
        assert_eq!(client.events, [expected]);
        clients.push(client);
    }
}

#[test]
fn one_who_joins_over_and_over_must_wait_and_others_need_not() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let mut host = TestEndpoint::host(&network);
    let mut pest = TestEndpoint::new(&network);
    let mut other = TestEndpoint::new(&network);
    let mut joins = |client: &mut TestEndpoint, ticks| {
        let connection_id = client.endpoint.connect(host.address);
        run(&network, ticks, &mut [&mut host, client]);
        client.endpoint.disconnect(connection_id);
        client
            .events
            .contains(&TransportEvent::Connected(connection_id, host.fingerprint))
    };
    assert_eq!(
        (0..30)
            .filter(|_| joins(&mut pest, HANDSHAKE_TICKS))
            .count(),
        12
    );
    assert!(joins(&mut other, HANDSHAKE_TICKS));
    assert!(joins(&mut other, 600));
    assert!(joins(&mut pest, HANDSHAKE_TICKS));
}

#[test]
fn a_steady_match_with_chat_allocates_nothing() {
    /// One end of a perfect link, which allocates nothing itself.
    struct Pipe([Rc<RefCell<VecDeque<ArrayVec<u8, MAX_DATAGRAM_BYTES>>>>; 2]);

    impl Link for Pipe {
        fn send(&mut self, _: NetAddress, bytes: &[u8]) {
            self.0[0].borrow_mut().push_back(bytes.try_into().unwrap());
        }

        fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
            let datagram = self.0[1].borrow_mut().pop_front()?;
            buffer[..datagram.len()].copy_from_slice(&datagram);
            Some((NetAddress::Node(1), datagram.len()))
        }
    }

    let network = SimNetwork::new(1, LinkConditions::default());
    let [up, down] = [(); 2].map(|()| Rc::new(RefCell::new(VecDeque::with_capacity(8))));
    let mut ends = [[down.clone(), up.clone()], [up, down]].map(|queues| {
        let identity = Identity::from_secret([1; 32]);
        let link = Box::new(Pipe(queues));
        Endpoint::new(link, PROTOCOL, &identity, &mut network.add_machine())
    });
    ends[0].listen(Some(LIMITS));
    ends[1].connect(NetAddress::Node(1));
    let mut ids = [None; 2];
    let mut heard = 0;
    let mut play = |ticks: u32, chat: &[u8]| {
        for tick in 0..ticks {
            network.tick();
            for (end, id) in ends.iter_mut().zip(&mut ids) {
                end.tick();
                while let Some(event) = end.next_event() {
                    match event {
                        TransportEvent::Connected(it, _) | TransportEvent::Accepted(it, ..) => {
                            *id = Some(it)
                        }
                        _ => heard += 1,
                    }
                }
                if let Some(id) = id.filter(|_| tick % 4 == 0) {
                    end.send(id, NetChannel::Unreliable, &[1; 380]);
                    if !chat.is_empty() {
                        end.send(id, NetChannel::Reliable, chat);
                    }
                    end.flush(id);
                }
            }
        }
        std::mem::take(&mut heard)
    };
    play(32, &[]);
    let allocations = allocation_counter::measure(|| assert_eq!(play(600, &[2; 200]), 600));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_lost_message_is_sent_again_sooner_on_a_shorter_round_trip() {
    let ticks_to_arrive = |delay_ms| {
        let conditions = LinkConditions {
            delay_ms,
            ..LinkConditions::default()
        };
        let mut pair = Pair::new(1, conditions);
        pair.run(120);
        (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, &[1; 500]);
        pair.network.cut_off(pair.host.machine.ip(), true);
        pair.host.endpoint.flush(pair.to_client);
        pair.network.cut_off(pair.host.machine.ip(), false);
        let mut ticks = 0;
        while pair.client.events.is_empty() {
            pair.run(1);
            ticks += 1;
        }
        pair.run(120);
        let sent = pair.host.take_sent();
        assert_eq!(sent.iter().filter(|(_, it)| it.len() > 500).count(), 2);
        ticks
    };
    assert!(ticks_to_arrive(0) <= 15);
    assert!(ticks_to_arrive(250) > 45);
}

#[test]
fn reliable_messages_outlast_the_wrap_of_their_ids() {
    let mut pair = Pair::perfect();
    let sent: Vec<_> = (0..66_000_u32).map(|n| n.to_le_bytes().to_vec()).collect();
    for burst in sent.chunks(16) {
        for message in burst {
            (pair.host.endpoint).send(pair.to_client, NetChannel::Reliable, message);
        }
        pair.run(1);
    }
    pair.run(20);
    assert!(pair.client.messages(NetChannel::Reliable) == sent);
}

#[test]
fn each_advert_comes_with_the_round_trip_of_its_own_probe() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let [mut slow, mut quick] = [(); 2].map(|()| TestEndpoint::host(&network));
    let mut client = TestEndpoint::new(&network);
    slow.endpoint.advertise(b"slow");
    quick.endpoint.advertise(b"quick");
    for _ in 0..2 {
        client.endpoint.probe(slow.address);
        client.endpoint.probe(quick.address);
        run(&network, 14, &mut [&mut quick, &mut client]);
    }
    run(&network, 2, &mut [&mut slow, &mut client]);
    let found = |host: &TestEndpoint, advert: &str, ms| {
        TransportEvent::Discovered(host.address, advert.into(), ms)
    };
    let expected = [
        found(&quick, "quick", 33),
        found(&quick, "quick", 33),
        found(&slow, "slow", 500),
        found(&slow, "slow", 266),
    ];
    assert_eq!(client.events, expected);

    client.endpoint.probe(slow.address);
    run(&network, 300, &mut [&mut client]);
    run(&network, 2, &mut [&mut slow, &mut client]);
    assert_eq!(client.events, expected);
}

#[test]
fn the_machines_of_one_ipv6_subnet_connect_and_share_a_limit() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let at = |ip: &str| TestEndpoint::on(network.add_machine_at(ip.parse().unwrap()), 9, PROTOCOL);
    let mut host = at("2001:db8::1");
    host.endpoint.listen(Some(LIMITS));
    let ips = [
        "2001:db8:1::1",
        "2001:db8:1::2",
        "2001:db8:1::3",
        "2001:db8:2::1",
    ];
    let are_let_in = ips.map(|ip| {
        let mut client = at(ip);
        let id = client.endpoint.connect(host.address);
        run(&network, HANDSHAKE_TICKS, &mut [&mut host, &mut client]);
        client.events == [TransportEvent::Connected(id, host.fingerprint)]
    });
    assert_eq!(are_let_in, [true, true, false, true]);
}
