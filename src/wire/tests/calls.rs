//! What honest peers can count on.

use super::*;

#[test]
fn reliable_messages_come_once_and_in_order_through_a_storm() {
    for seed in 0..8 {
        let mut pair = Pair::new(seed, STORM);
        let message = |n: usize| vec![n as u8; if n % 20 == 7 { MAX_MESSAGE } else { 1 + n % 9 }];
        let sent: Vec<_> = (0..900).map(message).collect();
        for burst in sent.chunks(300) {
            for message in burst {
                (pair.host.exchange).send(pair.to_guest, Channel::Reliable, message);
                (pair.guest.exchange).send(pair.to_host, Channel::Reliable, message);
            }
            pair.run(300);
        }
        pair.run(300);
        assert_eq!(pair.guest.messages(Channel::Reliable), sent);
        assert_eq!(pair.host.messages(Channel::Reliable), sent);
        assert!((MAX_MESSAGE..=MAX_DATAGRAM).contains(&pair.ether.largest_datagram()));
    }
}

#[test]
fn a_long_match_in_a_storm_costs_under_35_bytes_a_datagram_and_repeats_nothing() {
    let mut pair = Pair::new(2, STORM);
    let ips = [pair.host.aerial.ip(), pair.guest.aerial.ip()];
    // After 8,192 flushes renet's numbers take four bytes, and the second half is the worst case.
    const HALF: u32 = 36_000;
    let mut halfway = [Traffic::default(); 2];
    for tick in 0..2 * HALF {
        if tick == HALF {
            halfway = ips.map(|ip| pair.ether.traffic(ip));
        }
        pair.run(1);
        for (end, line, pace, length) in [
            (&mut pair.host, pair.to_guest, 4, 400),
            (&mut pair.guest, pair.to_host, 3, 70),
        ] {
            if tick % pace == 0 {
                let mut message = tick.to_be_bytes().to_vec();
                message.resize(length, 0);
                end.exchange.send(line, Channel::Unreliable, &message);
                end.exchange.flush(line);
            }
        }
    }
    for (side, pace, length, peer) in [(0, 4, 400, &pair.guest), (1, 3, 70, &pair.host)] {
        let (before, after) = (halfway[side], pair.ether.traffic(ips[side]));
        let datagrams = after.datagrams_out - before.datagrams_out;
        assert_eq!(datagrams, u64::from(HALF / pace));
        let overhead =
            (after.bytes_out - before.bytes_out) as f32 / datagrams as f32 - length as f32;
        assert!(overhead < 35.0, "{overhead}");

        let mut heard = peer.messages(Channel::Unreliable);
        let share = heard.len() as f32 / (2 * datagrams) as f32;
        assert!((0.78..0.82).contains(&share), "{share}");
        assert!(!heard.is_sorted());
        heard.sort();
        assert!(heard.windows(2).all(|two| two[0] != two[1]));
    }
    let bytes_out = pair.ether.traffic(ips[0]).bytes_out;
    assert_eq!(pair.host.exchange.bytes()[1], bytes_out);
}

#[test]
fn a_line_outlasts_the_wrap_of_its_sequence_numbers() {
    let mut pair = Pair::calm();
    for _ in 0..23_000 {
        for _ in 0..3 {
            (pair.guest.exchange).send(pair.to_host, Channel::Unreliable, b"ping");
            pair.guest.exchange.flush(pair.to_host);
        }
        pair.run(1);
    }
    assert_eq!(pair.host.messages(Channel::Unreliable).len(), 69_000);
}

#[test]
fn the_round_trip_leaves_out_the_wait_for_a_flush() {
    for delay_ms in [0, 50, 100] {
        let weather = Weather {
            delay_ms,
            loss: 0.2,
            ..Weather::default()
        };
        let mut pair = Pair::new(3, weather);
        pair.run(200);
        let ms = u32::from(pair.guest.exchange.round_trip_ms(pair.to_host));
        assert!(ms.abs_diff((2 * delay_ms).max(33)) <= 1, "{ms}");
    }
}

#[test]
fn a_reliable_message_goes_at_the_next_tick_unless_the_owner_is_flushing() {
    let mut pair = Pair::calm();
    pair.run(2);
    (pair.host.exchange).send(pair.to_guest, Channel::Reliable, b"now");
    pair.run(2);
    assert_eq!(pair.guest.messages(Channel::Reliable), [b"now"]);
    pair.host.exchange.flush(pair.to_guest);
    (pair.host.exchange).send(pair.to_guest, Channel::Reliable, b"soon");
    pair.run(7);
    assert_eq!(pair.guest.events.len(), 1);
    pair.run(1);
    assert_eq!(pair.guest.events.len(), 2);
}

#[test]
fn an_idle_line_stays_open_and_a_cut_one_closes_after_four_seconds() {
    let mut pair = Pair::calm();
    pair.run(1000);
    assert!(pair.host.exchange.silence_ticks(pair.to_guest) < 6);
    pair.ether.cut_off(pair.guest.aerial.ip(), true);
    pair.run(200);
    assert!(pair.host.exchange.silence_ticks(pair.to_guest) >= 200);
    pair.ether.cut_off(pair.guest.aerial.ip(), false);
    pair.run(10);
    pair.ether.cut_off(pair.guest.aerial.ip(), true);
    pair.run(233);
    assert_eq!(pair.host.events, []);
    pair.run(7);
    let closed = |line| [Event::Closed(line, Why::Silence)];
    assert_eq!(pair.host.events, closed(pair.to_guest));
    assert_eq!(pair.guest.events, closed(pair.to_host));
}

#[test]
fn a_guest_who_sleeps_through_the_end_of_its_line_does_not_wake_to_a_goodbye() {
    let mut pair = Pair::calm();
    run(&pair.ether, 300, &mut [&mut pair.host]);
    pair.run(300);
    let closed = Event::Closed(pair.to_host, Why::Silence);
    assert_eq!(pair.guest.events, [closed]);
}

#[test]
fn a_call_to_one_who_does_not_listen_rings_for_five_seconds() {
    let ether = Ether::new(1, Weather::default());
    let (mut deaf, mut guest) = (End::new(&ether), End::new(&ether));
    deaf.exchange.advertise(b"unseen");
    guest.exchange.probe(deaf.address);
    let line = guest.exchange.call(deaf.address);
    run(&ether, 299, &mut [&mut deaf, &mut guest]);
    assert_eq!(guest.events, []);
    run(&ether, 1, &mut [&mut deaf, &mut guest]);
    assert_eq!(guest.events, [Event::Closed(line, Why::NoAnswer)]);
    assert_eq!(guest.tape.borrow().sent.len(), 1 + 25);
    assert_eq!(deaf.exchange.bytes()[1], 0);
}

#[test]
fn a_host_of_another_version_is_found_and_names_its_version() {
    let ether = Ether::new(1, Weather::default());
    let (mut host, mut guest) = (End::on(ether.station(), 99, 300), End::new(&ether));
    host.exchange.listen(Some(LIMITS));
    host.exchange.advertise(&[5; 100]);
    let everybody = SocketAddrV4::new(guest.aerial.neighbours()[0], 99);
    guest.exchange.probe(Address::Ip(everybody));
    let line = guest.exchange.call(host.address);
    run(&ether, 2, &mut [&mut host, &mut guest]);
    let found = Event::Found(host.address, vec![5; MAX_ADVERT]);
    let refused = Event::Closed(line, Why::Version { theirs: 300 });
    assert_eq!(guest.events, [found, refused]);
}

#[test]
fn a_refusal_is_delivered_before_the_goodbye() {
    let weather = Weather {
        delay_ms: 20,
        ..Weather::default()
    };
    let mut pair = Pair::new(1, weather);
    (pair.guest.exchange).send(pair.to_host, Channel::Reliable, b"let me in");
    (pair.host.exchange).send(pair.to_guest, Channel::Reliable, b"no");
    pair.ether.cut_off(pair.host.aerial.ip(), true);
    pair.host.exchange.hang_up(pair.to_guest);
    pair.ether.cut_off(pair.host.aerial.ip(), false);
    pair.run(40);
    let refusal = Event::Message(pair.to_host, Channel::Reliable, Bytes::from("no"));
    let goodbye = Event::Closed(pair.to_host, Why::HungUp);
    assert_eq!(pair.guest.events, [refusal, goodbye]);
    assert_eq!(pair.host.events, []);
}

#[test]
fn a_program_that_ends_is_missed_at_once() {
    let mut pair = Pair::calm();
    (pair.host.exchange).send(pair.to_guest, Channel::Reliable, b"last words");
    pair.host.exchange.close();
    pair.run(1);
    assert_eq!(pair.guest.messages(Channel::Reliable), [b"last words"]);
    let goodbye = Event::Closed(pair.to_host, Why::HungUp);
    assert_eq!(pair.guest.events[1..], [goodbye]);
}

#[test]
fn a_line_whose_reliable_queue_overflows_is_closed() {
    for (length, room) in [(1, 1024), (1024, 64)] {
        let mut pair = Pair::calm();
        for sent in 0..=room {
            assert_eq!(pair.host.exchange.event(), None, "after {sent}");
            (pair.host.exchange).send(pair.to_guest, Channel::Reliable, &vec![0; length]);
        }
        let closed = Event::Closed(pair.to_guest, Why::Silence);
        assert_eq!(pair.host.exchange.event(), Some(closed));
    }
}

#[test]
fn a_guest_who_restarts_on_the_same_socket_gets_a_new_line() {
    let Pair {
        ether,
        mut host,
        guest,
        to_guest,
        ..
    } = Pair::calm();
    host.exchange.listen(Some(Limits { lines: 1, ..LIMITS }));
    let (aerial, address) = (guest.aerial.clone(), guest.address);
    drop(guest);
    let mut guest = End::on(aerial, 0, PROTOCOL);
    let line = guest.exchange.call(host.address);
    guest.exchange.send(line, Channel::Reliable, b"back");
    run(&ether, 10, &mut [&mut host, &mut guest]);
    let new = host.callers()[0];
    assert_ne!(new, to_guest);
    let expected = [
        Event::Closed(to_guest, Why::Redialled),
        Event::Caller(new, address),
        Event::Message(new, Channel::Reliable, Bytes::from("back")),
    ];
    assert_eq!(host.events, expected);
}

#[test]
fn an_heir_takes_calls_on_both_its_sockets_while_its_own_call_is_open() {
    let mut pair = Pair::calm();
    let heir = &mut pair.guest;
    let (link, well_known) = heir.aerial.udp(any(99)).unwrap();
    heir.exchange.listen(Some(LIMITS));
    heir.exchange.also_listen_on(link);
    let back = pair.host.exchange.call(heir.address);
    let side = pair.host.exchange.call(Address::Ip(well_known));
    for (line, text) in [(pair.to_guest, b"a"), (back, b"b"), (side, b"c")] {
        pair.host.exchange.send(line, Channel::Reliable, text);
    }
    pair.run(300);
    assert_eq!(pair.host.events, [back, side].map(Event::Answered));
    let lines = [&[pair.to_host], &pair.guest.callers()[..]].concat();
    for (line, text) in lines.into_iter().zip(["a", "b", "c"]) {
        let message = Event::Message(line, Channel::Reliable, text.into());
        assert!(pair.guest.events.contains(&message));
    }
    assert_eq!(pair.guest.events.len(), 5);
}

#[test]
fn callers_past_a_limit_are_told_that_the_host_is_busy() {
    let ether = Ether::new(1, Weather::default());
    let mut host = End::host(&ether);
    let (crowded, other) = (ether.station(), ether.station());
    let mut guests = Vec::new();
    let machines = [
        &crowded,
        &crowded,
        &crowded,
        &other,
        &other,
        &ether.station(),
    ];
    for (machine, is_let_in) in machines.iter().zip([true, true, false, true, true, false]) {
        let mut guest = End::on((*machine).clone(), 0, PROTOCOL);
        let line = guest.exchange.call(host.address);
        run(&ether, 5, &mut [&mut host, &mut guest]);
        let expected = match is_let_in {
            true => Event::Answered(line),
            false => Event::Closed(line, Why::Busy),
        };
        assert_eq!(guest.events, [expected]);
        guests.push(guest);
    }
}

#[test]
fn one_who_joins_over_and_over_must_wait_and_others_need_not() {
    let ether = Ether::new(1, Weather::default());
    let (mut host, mut pest, mut other) = (End::host(&ether), End::new(&ether), End::new(&ether));
    let mut joins = |guest: &mut End, ticks| {
        let line = guest.exchange.call(host.address);
        run(&ether, ticks, &mut [&mut host, guest]);
        guest.exchange.hang_up(line);
        guest.events.contains(&Event::Answered(line))
    };
    assert_eq!((0..30).filter(|_| joins(&mut pest, 5)).count(), 12);
    assert!(joins(&mut other, 600));
    assert!(joins(&mut pest, 5));
}
