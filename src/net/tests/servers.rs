//! Tests of a public server: its key, password, bans, restart, and the other servers that it lists.

use super::*;
use crate::net::testing::SimHost;

fn config(secret: u8) -> ServerConfig {
    ServerConfig::new(rules(60), Identity::from_secret([secret; 32]))
}

/// A server on the internet.
fn serve(config: ServerConfig) -> (NetHarness<'static>, SimHost, HostAddress) {
    let mut harness = new_harness(conditions(60, 0.0));
    let machine = harness.network.add_machine_at([192, 0, 2, 1].into());
    let address = harness.serve_on(machine.clone(), config).unwrap();
    (harness, machine, address)
}

fn call(harness: &mut NetHarness, address: &HostAddress, credentials: Credentials) {
    let request = Some(JoinRequest::QUICK_MATCH);
    (harness.add(IDLE).session).connect(address.clone(), request, credentials);
    harness.play(1);
}

#[test]
fn a_server_with_another_key_than_the_expected_one_is_told_nothing() {
    let password = parse_password("sesame").ok();
    let (mut harness, _, address) = serve(ServerConfig {
        is_key_kept: true,
        password,
        ..config(1)
    });
    let [real, other] = [1, 2].map(|secret| config(secret).identity.fingerprint());
    for expected_key in [Some(other), Some(real), None] {
        let credentials = Credentials {
            expected_key,
            password,
        };
        call(&mut harness, &address, credentials);
    }
    assert_eq!(
        harness.clients[0].session.status(),
        SessionStatus::Failed(SessionFailure::KeyChanged(real))
    );
    let log = Vec::from_iter(harness.server.as_mut().unwrap().drain_log()).join("\n");
    assert!(log.contains("P1") && !log.contains("P0"), "{log}");
    let key = HostKey {
        fingerprint: real,
        is_server: true,
        is_kept: true,
    };
    let keys = harness
        .clients
        .iter_mut()
        .map(|it| it.session.take_host_key());
    assert!(keys.eq([None, Some(key), Some(key)]));
}

#[test]
fn a_password_keeps_out_those_who_lack_it_and_is_not_asked_again_after_a_drop() {
    let mut config = config(1);
    config.password = parse_password("sesame").ok();
    config.info.message = parse_server_message("Ask at the club.").unwrap();
    let (mut harness, _, address) = serve(config);
    for password in ["", "Sesame", "sesame"] {
        let credentials = Credentials {
            password: parse_password(password).ok(),
            ..Credentials::default()
        };
        call(&mut harness, &address, credentials);
    }
    (harness.add(IDLE).session).connect(address, None, Credentials::default());
    harness.network.break_links(harness.clients[2].ip);
    harness.play(3);
    assert_eq!(harness.clients[0].refusal(), Refusal::PasswordNeeded);
    assert_eq!(harness.clients[1].refusal(), Refusal::WrongPassword);
    assert!(harness.clients[2].is_in_room());
    assert_eq!(harness.clients[3].refusal(), Refusal::PasswordNeeded);
    let server = harness.clients[0].session.server().unwrap();
    assert_eq!(server.info.message.as_str(), "Ask at the club.");
}

#[test]
fn a_neighbours_guesses_at_the_password_do_not_keep_a_player_from_their_seat() {
    let password = parse_password("sesame").ok();
    let (mut harness, _, address) = serve(ServerConfig {
        password,
        per_address: 8,
        ..config(1)
    });
    let router = harness.network.add_machine();
    let mut try_password = |text: &str| {
        let credentials = Credentials {
            password: parse_password(text).ok(),
            ..Credentials::default()
        };
        let session = &mut harness.add_on(router.clone(), "P", IDLE).session;
        session.connect(address.clone(), Some(JoinRequest::QUICK_MATCH), credentials);
        harness.within(1, |it| {
            it.all(|it| it.session.status() != SessionStatus::Connecting)
        });
    };
    try_password("sesame");
    (0..8).for_each(|guess| try_password(&guess.to_string()));
    try_password("sesame");
    assert_eq!(harness.clients[9].refusal(), Refusal::TooManyGuesses);
    harness.network.break_links(router.ip());
    harness.play(2);
    assert!(harness.clients[0].is_in_room());
}

#[test]
fn a_new_ban_turns_a_player_out_and_keeps_them_out_by_key_or_by_address() {
    let (mut harness, _, address) = serve(config(1));
    (0..3).for_each(|_| call(&mut harness, &address, Credentials::default()));
    let mut bans = BanList::default();
    bans.add(Ban::Key(harness.clients[0].identity.fingerprint()));
    bans.add(Ban::Addresses(harness.clients[1].ip.into()));
    harness.server.as_mut().unwrap().set_bans(bans);
    for _ in 0..2 {
        harness.play(1);
        for banned in &mut harness.clients[..2] {
            assert_eq!(banned.refusal(), Refusal::Banned);
            banned.join(&address, JoinRequest::QUICK_MATCH);
        }
        let room = harness.clients[2].room_state();
        assert_eq!(room.seats.iter().flatten().count(), 1);
    }
}

#[test]
fn players_are_told_that_the_server_restarted_and_rejoin_the_same_room() {
    for next_secret in [1, 2] {
        let (mut harness, machine, address) = serve(config(1));
        let open = JoinRequest::RoomOrNew(parse_room_code("DEN").unwrap(), RoomOptions::PRIVATE);
        (0..2).for_each(|_| harness.join(&address, open, IDLE));
        harness.within(2, |it| it.all(|client| client.players() == 2));
        let back = JoinRequest::back_to(harness.clients[0].room_state());
        harness.server = None;
        harness.serve_on(machine, config(next_secret)).unwrap();
        let restarted = SessionStatus::Failed(SessionFailure::ServerRestarted);
        harness.within(5, |it| {
            it.all(|client| client.session.status() == restarted)
        });
        (harness.clients.iter_mut()).for_each(|it| it.join(&address, back));
        harness.within(2, |it| it.all(|client| client.players() == 2));
        assert!(harness.clients[0].room_state().options.is_private);
    }
}

#[test]
fn a_player_whose_router_changes_its_port_plays_on_without_a_gap() {
    let mut harness = new_harness(conditions(60, 0.0));
    harness.match_on_a_server(1, rules(60), READY);
    harness.clients[0].forced_controls = Some(Controls::default());
    harness.play(1);
    harness.network.change_ports(harness.clients[0].ip);
    for _ in 0..5 * SECOND {
        harness.tick().unwrap();
        let shown = harness.clients[0].view().battle.tick;
        assert!(harness.clients[0].is_playing());
        assert!(harness.server_battle().tick - shown < SECOND / 2);
    }
    let mut log = harness.server.as_mut().unwrap().drain_log();
    assert!(log.all(|line| !line.contains("dropped") && !line.contains("came back")));
}

#[test]
fn one_address_leads_to_the_servers_that_it_lists_each_with_its_players_and_ping() {
    let mut config = config(1);
    config.info.name = parse_server_name("Sh1thead Reef").unwrap();
    let listed = ["192.0.2.1", "192.0.2.9", "10.0.0.1", "nowhere.example"];
    config.other_servers = listed.map(|it| parse_listed_server(it).unwrap()).into();
    let (mut harness, _, address) = serve(config);
    call(&mut harness, &address, Credentials::default());
    (harness.add(IDLE).session).connect(address, None, Credentials::default());
    harness.play(5);
    let session = &mut harness.clients[1].session;
    let server = session.server().unwrap().clone();
    assert_eq!(server.info.name.as_str(), "******** Reef");
    assert_eq!(server.others.addresses, listed);

    session.survey(&server.others);
    harness.play(5);
    let session = &harness.clients[1].session;
    assert_eq!(session.status(), SessionStatus::Surveying);
    let results = Vec::from_iter(session.surveyed_servers().iter().map(|it| &it.result));
    assert!(
        matches!(
            results[0],
            SurveyResult::Answered { advert: Advert::Server(summary), ping_ms: 30..=120 }
                if (summary.name, summary.players) == (server.info.name, 1)
        ),
        "{results:?}"
    );
    let unreachable = |why: &str| SurveyResult::Unreachable(why.into());
    assert_eq!(
        results[1..],
        [
            &SurveyResult::Silent,
            &unreachable("That is no public address."),
            &unreachable("No address was found for nowhere.example.")
        ]
    );
}

#[test]
fn a_server_is_joined_by_its_ipv6_address_with_or_without_a_port() {
    let mut harness = new_harness(conditions(60, 0.0));
    let [server, first, second] = ["2001:db8::1", "2001:db8:1::1", "2001:db8:2::1"]
        .map(|ip| harness.network.add_machine_at(ip.parse().unwrap()));
    harness.serve_on(server, config(1)).unwrap();
    let typed = [
        "2001:db8::1".into(),
        format!("[2001:db8::1]:{DEFAULT_PORT}"),
    ];
    for (machine, typed) in [first, second].into_iter().zip(typed) {
        let client = harness.add_on(machine, "SIX", IDLE);
        client.join(&HostAddress::Named(typed), JoinRequest::QUICK_MATCH);
    }
    harness.play(2);
    assert!(harness.clients.iter().all(TestClient::is_in_room));
}
