//! Tests that a private room admits only its code, and that the code can't be learnt or guessed.

use super::*;
use crate::net::transport::{Endpoint, NetAddress, TransportEvent};

fn code(text: &str) -> RoomCode {
    parse_room_code(text).unwrap()
}

#[test]
fn a_players_private_room_admits_its_code_and_no_other_request() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.host_on_lan(Some(code("KRAKEN")), RoomOptions::PRIVATE);
    let id = harness.clients[0].room_state().id;
    let wrong = code("KRAKEM");
    let refused = [
        (JoinRequest::QUICK_MATCH, Refusal::CodeNeeded),
        (JoinRequest::New(RoomOptions::PRIVATE), Refusal::CodeNeeded),
        (JoinRequest::Listed(id), Refusal::CodeNeeded),
        (JoinRequest::Room(wrong), Refusal::NoSuchRoom),
        (JoinRequest::Rejoin(wrong, None), Refusal::NoSuchRoom),
        (
            JoinRequest::RoomOrNew(wrong, RoomOptions::PRIVATE),
            Refusal::NoSuchRoom,
        ),
    ];
    for (request, refusal) in refused {
        harness.join(&address, request, IDLE);
        harness.play(1);
        assert_eq!(harness.clients.pop().unwrap().refusal(), refusal);
    }
    harness.join(&address, JoinRequest::Room(code("kraken")), IDLE);
    harness.within(2, |it| it.all(|client| client.players() == 2));
}

#[test]
fn neither_a_probe_nor_a_wireless_scan_is_told_a_rooms_code() {
    let mut harness = new_harness(LinkConditions::default());
    let HostAddress::Ip(lan) = harness.host_on_lan(Some(code("KRAKEN")), RoomOptions::PRIVATE)
    else {
        unreachable!()
    };
    let console = &mut harness.add(IDLE).session;
    console.host(
        NetworkKind::Wireless,
        Some(code("KRAKEN")),
        RoomOptions::PRIVATE,
    );
    harness.play(2);
    let mut machine = harness.network.add_machine();
    let (link, _) = machine.udp(SocketAddr::new(machine.ip(), 0)).unwrap();
    let identity = Identity::from_secret([1; 32]);
    let mut endpoint = Endpoint::new(link, protocol::PROTOCOL_VERSION, &identity, &mut machine);
    endpoint.probe(NetAddress::Ip(lan));
    let mut adverts = Vec::new();
    while adverts.len() < 2 {
        harness.tick().unwrap();
        endpoint.tick();
        if let Some(TransportEvent::Discovered(_, bytes, _)) = endpoint.next_event() {
            adverts.push(bytes);
        }
        if let std::task::Poll::Ready(found) = machine.scan_wireless() {
            adverts.extend(found.unwrap().into_iter().map(|(_, bytes)| bytes));
        }
    }
    for (bytes, name) in adverts.iter().zip(["P0", "P1"]) {
        assert!(!String::from_utf8_lossy(bytes).contains("KRAKEN"));
        assert!(matches!(
            Advert::decode(bytes),
            Advert::Room(info) if info.options.is_private && info.name.as_str() == name
        ));
    }
}

#[test]
fn a_private_room_on_a_server_is_not_reached_by_its_number_and_no_code_is_logged() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.serve(rules(1)).unwrap();
    let open = JoinRequest::RoomOrNew(code("KRAKEN"), RoomOptions::PRIVATE);
    harness.join(&address, open, READY);
    harness.join(&address, JoinRequest::QUICK_MATCH, READY);
    harness.join(&address, JoinRequest::Room(code("KRAKEM")), READY);
    harness.within(9, |it| !it.clients[0].results.is_empty());
    let id = harness.clients[0].room_state().id;
    harness.join(&address, JoinRequest::Listed(id), IDLE);
    harness.play(1);
    assert_eq!(harness.clients[3].refusal(), Refusal::RoomClosed);

    let public = harness.clients[1].room_state().code;
    harness.clients.clear();
    harness.play(1);
    let log = Vec::from_iter(harness.server.as_mut().unwrap().drain_log()).join("\n");
    for news in ["opened", "\"P0\" joined", "result", "\"P0\" left", "closed"] {
        assert!(log.contains(&format!("{id}: {news}")), "{log}");
    }
    assert!(!log.contains("KRAKE") && !log.contains(&*public), "{log}");
}

#[test]
fn a_machine_that_keeps_guessing_is_refused_even_the_right_code_but_not_its_own_seat() {
    let mut harness = new_harness(LinkConditions::default());
    let config = ServerConfig {
        per_address: 8,
        ..ServerConfig::new(rules(60), Identity::from_secret([1; 32]))
    };
    let machine = harness.network.add_machine();
    let address = harness.serve_on(machine, config).unwrap();
    let router = harness.network.add_machine();
    let open = JoinRequest::New(RoomOptions::PRIVATE);
    let member = harness.add_on(router.clone(), "MEMBER", IDLE);
    member.join(&address, open);
    harness.play(1);
    let right = JoinRequest::Room(harness.clients[0].room_state().code);
    harness.add_on(router, "GUESSER", IDLE);
    let ask = |harness: &mut NetHarness, who: usize, request| {
        harness.clients[who].join(&address, request);
        harness.within(2, |it| {
            it.clients[who].session.status() != SessionStatus::Connecting
        });
    };
    for guess in 0..8 {
        ask(&mut harness, 1, JoinRequest::Room(code(&guess.to_string())));
        assert_eq!(harness.clients[1].refusal(), Refusal::NoSuchRoom);
    }
    ask(&mut harness, 1, right);
    assert_eq!(harness.clients[1].refusal(), Refusal::TooManyGuesses);

    harness.add(IDLE);
    ask(&mut harness, 2, right);
    assert!(harness.clients[2].is_in_room());
    harness.network.break_links(harness.clients[0].ip);
    harness.play(2);
    assert!(harness.clients[0].is_in_room());
    harness.play(10);
    ask(&mut harness, 1, right);
    assert!(harness.clients[1].is_in_room());
}

#[test]
fn a_stranger_who_holds_every_connection_does_not_keep_out_those_with_the_code() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.host_on_lan(Some(code("KRAKEN")), RoomOptions::PRIVATE);
    let stranger = harness.network.add_machine();
    for _ in 0..3 * SEATS {
        let session = &mut harness.add_on(stranger.clone(), "STRANGER", IDLE).session;
        session.connect(address.clone(), None, Credentials::default());
    }
    harness.play(4);
    for _ in 1..SEATS {
        harness.join(&address, JoinRequest::Room(code("KRAKEN")), IDLE);
    }
    harness.within(3, |it| it.clients[0].players() == SEATS);
}
