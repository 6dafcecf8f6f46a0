//! Tests that a host's own maps reach the guests who need them, and nobody else.

use std::path::Path;

use super::*;
use crate::base::assets::Storage;
use crate::base::maths::Rng;
use crate::base::testing::FakeSdCard;
use crate::chat::{MAX_NAME_CHARS, PlayerName};
use crate::net::map_offer::MAX_OFFERED_MAPS;
use crate::net::outbox::ClientId;
use crate::net::protocol::{ClientMessage, ServerMessage};
use crate::net::room::HostedRoom;
use crate::net::transport::{MAX_MESSAGE, NetAddress};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::CustomScene;
use crate::sim::sea::{MapBundle, MapDigest};

const BARE_MAP: &str = "name = Bare\nblocks = 8\nbases = [[40, 40], [200, 200]]\n";
/// Enough to tell a download from a few seconds of anything else.
const LARGE_BYTES: u64 = 50_000;

/// A data folder, `d`, with the map `large`, whose comments do not deflate.
fn card_with_a_large_map() -> FakeSdCard {
    let mut rng = Rng::new(1, "noise");
    let mut noise = || String::from_iter((0..6200).map(|_| format!("{:08x}", rng.next_u32())));
    let map = format!(
        "{BARE_MAP}[[landmark]]\nmodel = cube\nat = [120, 120]\n# {}",
        noise()
    );
    let cube = format!(
        "[[part]]\nshape.block = {{ from = [0, 0, 0], to = [9, 9, 9] }}\n# {}",
        noise()
    );
    FakeSdCard::with_files(&[
        ("d/maps/large.toml", map.as_bytes()),
        ("d/models/cube.toml", cube.as_bytes()),
    ])
}

impl NetHarness<'_> {
    /// Starts a server that offers the maps of a card, and returns its log of them too.
    fn serve_maps(&mut self, card: &FakeSdCard, match_s: u32) -> (HostAddress, Vec<String>) {
        let address = self.serve(rules(match_s)).unwrap();
        let server = self.server.as_mut().unwrap();
        server.offer_maps(card, Path::new("d"));
        (address, server.drain_log().collect())
    }

    /// Adds a player who is ready, and votes for the host's map `large`.
    fn join_for_large(&mut self, address: &HostAddress) {
        let client = self.add(READY);
        (client.session).vote_for_map_file(CustomScene::from_path("maps/large").unwrap());
        client.join(address, JoinRequest::QUICK_MATCH);
    }

    fn server_room(&mut self) -> &mut HostedRoom {
        let server = self.server.as_mut().unwrap();
        server.host.rooms.iter_mut().next().unwrap()
    }

    /// The bytes that a client receives in so many seconds.
    fn bytes_in(&mut self, client: usize, seconds: u32) -> u64 {
        let before = self.clients[client].session.bytes()[0];
        self.play(seconds);
        self.clients[client].session.bytes()[0] - before
    }
}

impl TestClient {
    fn is_playing_large(&self) -> bool {
        self.is_playing() && self.view().arena.world.map.name == "Bare"
    }

    fn is_downloading(&self) -> bool {
        self.session.map_download_percent().is_some()
    }
}

#[test]
fn the_start_waits_for_a_download_on_a_bad_link_and_a_rematch_downloads_nothing() {
    let mut harness = new_harness(conditions(150, 0.1));
    let (address, _) = harness.serve_maps(&card_with_a_large_map(), 2);
    harness.join_for_large(&address);
    harness.within(10, |it| it.clients[0].is_downloading());
    let mut percents = Vec::new();
    while let Some(percent) = harness.clients[0].session.map_download_percent() {
        percents.push(percent);
        assert!(
            harness.bytes_in(0, 1) < 9000 && percents.len() < 20,
            "{percents:?}"
        );
    }
    assert!(
        percents.is_sorted() && percents.len() > 5 && percents.last() > Some(&70),
        "{percents:?}"
    );
    assert!(harness.server_battle().tick < SECOND);
    harness.within(3, |it| it.clients[0].is_playing_large());
    assert_eq!(harness.clients[0].view().arena.world.landmarks.len(), 1);

    harness.within(20, |it| it.clients[0].in_match.is_none());
    let session = &mut harness.clients[0].session;
    session.choose(LobbyChoice {
        is_ready: true,
        ..session.choice()
    });
    harness.within(7, |it| {
        assert!(!it.clients[0].is_downloading());
        it.clients[0].is_playing_large()
    });
}

#[test]
fn a_latecomer_gets_the_map_even_if_their_connection_drops_half_way() {
    let mut harness = new_harness(conditions(60, 0.05));
    let (address, _) = harness.serve_maps(&card_with_a_large_map(), 120);
    let timed = Some(MatchMode::Timed);
    harness.join_for_large(&address);
    harness.clients[0].session.choose(LobbyChoice {
        mode: timed,
        ..READY
    });
    harness.within(25, |it| it.clients[0].is_playing_large());
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.within(10, |it| {
        it.clients[1].session.map_download_percent() > Some(40)
    });
    let late = harness.clients[1].ip;
    harness.network.cut_off(late, true);
    harness.play(6);
    harness.network.cut_off(late, false);
    harness.within(20, |it| it.all(TestClient::is_playing_large));
    assert_eq!(
        harness.clients[1].session.map_offers()[0].title.as_str(),
        "Bare"
    );
}

#[test]
fn a_host_sends_its_map_once_and_no_other_however_often_it_is_asked() {
    let mut harness = new_harness(LinkConditions::default());
    let (address, _) = harness.serve_maps(&card_with_a_large_map(), 60);
    harness.join_for_large(&address);
    harness.within(10, |it| it.clients[0].is_downloading());
    harness.play(1);
    let room = harness.server_room();
    let digest = room.room_state.setup.unwrap().map.digest().unwrap();
    let (_, client_id) = room.clients().next().unwrap();
    for message in [
        ClientMessage::RequestMap(digest),
        ClientMessage::MapReceived,
        ClientMessage::RequestMap(digest),
        ClientMessage::RequestMap(MapDigest::of(b"another")),
    ] {
        room.receive(client_id, &message);
        assert_eq!(room.outbox.messages, []);
    }
}

#[test]
fn a_custom_map_is_never_drawn_by_lot_and_a_vote_for_one_that_is_not_offered_is_no_vote() {
    let mut harness = new_harness(LinkConditions::default());
    let card = FakeSdCard::default();
    for index in 0..MAX_OFFERED_MAPS {
        let path = format!("d/maps/m{index}.toml");
        card.write(Path::new(&path), BARE_MAP.as_bytes()).unwrap();
    }
    let (address, _) = harness.serve_maps(&card, 1);
    let map = Some(MapId::Custom(MapDigest::of(b"not offered")));
    for _ in 0..6 {
        let client = harness.add(LobbyChoice { map, ..READY });
        client.join(&address, JoinRequest::New(RoomOptions::PRIVATE));
        harness.within(2, |it| it.clients[0].is_in_room());
        let client = &mut harness.clients[0];
        client.session.choose(LobbyChoice { map, ..READY });
        harness.within(6, |it| it.clients[0].room_state().setup.is_some());
        let client = harness.clients.remove(0);
        assert_eq!(client.session.map_offers().len(), MAX_OFFERED_MAPS);
        assert_eq!(client.room_state().setup.unwrap().map.digest(), None);
        assert!(
            client
                .room_state()
                .present()
                .all(|(_, it)| it.choice.map.is_none())
        );
    }
}

#[test]
fn a_server_logs_each_map_that_it_offers_and_why_it_refuses_any_other() {
    let card = FakeSdCard::with_files(&[
        ("d/maps/a.toml", b"name = A\nbases = [[40, 40], [50, 40]]"),
        ("d/maps/b.toml", b"name = B\nblocks = 99"),
    ]);
    for index in 0..MAX_OFFERED_MAPS + 2 {
        let path = format!("d/maps/m{index:02}.toml");
        card.write(Path::new(&path), BARE_MAP.as_bytes()).unwrap();
    }
    let (_, log) = new_harness(LinkConditions::default()).serve_maps(&card, 1);
    assert_eq!(log.len(), MAX_OFFERED_MAPS + 3, "{log:#?}");
    for (line, start) in [
        (
            0,
            "not offering a map: maps/a.toml:2: the bases must be at least 60 m apart",
        ),
        (
            1,
            "not offering a map: d/maps/b.toml:2: 99 is not from 6 to 20",
        ),
        (2, "offering \"maps/m00.toml\" as custom map "),
        (
            18,
            "not offering a map: maps/m16.toml: a host offers 16 maps, so it and those after",
        ),
    ] {
        assert!(log[line].starts_with(start), "{}", log[line]);
    }
}

/// Starts a room of three, whose first player hosts it and votes for their map `large`.
fn room_on_a_players_map(card: &FakeSdCard, kind: NetworkKind) -> NetHarness<'_> {
    let mut harness = NetHarness::new(1, conditions(10, 0.02), card).unwrap();
    let mode = Some(MatchMode::Timed);
    let host = harness.add(LobbyChoice { mode, ..READY });
    host.session.set_map_folder(Some(Path::new("d")));
    (host.session).vote_for_map_file(CustomScene::from_path("maps/large").unwrap());
    host.session.host(kind, None, RoomOptions::default());
    let mut address = HostAddress::Ip(SocketAddr::new(host.ip, DEFAULT_PORT));
    if kind == NetworkKind::Wireless {
        harness.add(IDLE).session.browse(kind);
        harness.within(3, |it| !it.clients[1].session.listings().is_empty());
        address = harness.clients.remove(1).session.listings()[0]
            .address
            .clone();
    }
    for _ in 0..2 {
        harness.join(
            &address,
            JoinRequest::QUICK_MATCH,
            LobbyChoice { map: None, ..READY },
        );
    }
    harness.within(8, |it| it.clients[1].is_downloading());
    harness
}

#[test]
fn after_a_host_migration_the_match_goes_on_on_the_old_hosts_map_and_a_latecomer_gets_it() {
    for kind in [NetworkKind::LAN, NetworkKind::Wireless] {
        let card = card_with_a_large_map();
        let mut harness = room_on_a_players_map(&card, kind);
        harness.within(15, |it| it.all(TestClient::is_playing_large));
        harness.play(3);
        card.files.borrow_mut().clear();
        drop(harness.clients.remove(0));
        harness.within(15, |it| {
            it.all(|client| client.is_playing_large() && client.players() == 2)
        });
        let tick = harness.clients[1].view().battle.tick;
        assert!(tick > SECOND);
        assert!(harness.bytes_in(1, 8) < LARGE_BYTES);
        assert!(harness.clients[1].view().battle.tick > tick + 6 * SECOND);
        if let Some(at) = harness.clients.iter().find_map(|it| it.session.hosted_at()) {
            harness.join(&HostAddress::Ip(at), JoinRequest::QUICK_MATCH, IDLE);
            harness.within(15, |it| it.all(TestClient::is_playing_large));
        } else {
            assert_eq!(kind, NetworkKind::Wireless);
        }
    }
}

#[test]
fn a_room_whose_host_leaves_with_the_only_copy_of_its_map_goes_back_to_its_lobby() {
    let card = card_with_a_large_map();
    let mut harness = room_on_a_players_map(&card, NetworkKind::LAN);
    harness.play(2);
    drop(harness.clients.remove(0));
    harness.within(5, |it| {
        it.all(|client| {
            client.is_in_room() && client.players() == 2 && client.room_state().setup.is_none()
        })
    });
    assert!(harness.all(|it| !it.is_downloading() && it.session.map_offers().is_empty()));
}

#[test]
fn a_guest_leaves_a_host_whose_map_is_damaged_or_never_comes() {
    let damaged = b"HMAP\x01\x10\0\0\0 not deflated";
    let another = MapBundle::of_texts("bare", BARE_MAP, &[]).to_bytes();
    for (sent, cause) in [
        (&damaged[..], "the map is damaged"),
        (&another, "the host did not send it"),
    ] {
        let mut harness = new_harness(LinkConditions::default());
        let mode = Some(MatchMode::Timed);
        harness.match_on_a_server(1, rules(60), LobbyChoice { mode, ..READY });
        let room = harness.server_room();
        room.room_state.setup.as_mut().unwrap().map = MapId::Custom(MapDigest::of(damaged));
        room.hosted_match.as_mut().unwrap().map_bundle = Some(sent.into());
        let (seat, client_id): (_, ClientId) = room.clients().next().unwrap();
        let state = ServerMessage::RoomState(seat, Box::new(room.room_state.clone()));
        room.outbox.send(client_id, state);
        harness.within(25, |it| !it.clients[0].is_in_room());
        let failure = SessionFailure::MapRefused(cause.into());
        assert_eq!(
            harness.clients[0].session.status(),
            SessionStatus::Failed(failure)
        );
    }
}

#[test]
fn the_fullest_room_state_with_a_custom_map_in_every_vote_fits_a_message() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(1), READY);
    harness.within(5, |it| !it.clients[0].results.is_empty());
    let mut state = harness.clients[0].room_state().clone();
    let map = MapId::Custom(MapDigest::of(b""));
    let name = PlayerName::from(&"É".repeat(MAX_NAME_CHARS)).unwrap();
    let mut player = *state.present().next().unwrap().1;
    player.name = name;
    player.choice.map = Some(map);
    player.choice.mode = Some(MatchMode::Timed);
    player.kick_vote = Some(Seat::FIRST);
    state.seats = [Some(player); SEATS];
    state.setup.as_mut().unwrap().map = map;
    (state.results.as_mut().unwrap().rows.iter_mut()).for_each(|row| row.player = Some(name));
    state.backup_host = Some((
        Seat::FIRST,
        NetAddress::Ip("[ffff::1]:65535".parse().unwrap()),
    ));
    let message = ServerMessage::RoomState(Seat::FIRST, Box::new(state));
    // This leaves room for the longest code, and two more bytes for each count in the results.
    let length = postcard::to_allocvec(&message).unwrap().len();
    assert!(length + 80 < MAX_MESSAGE, "{length}");
}
