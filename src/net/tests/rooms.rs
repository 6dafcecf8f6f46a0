//! Tests of finding a room, being refused one, and the lobby.

use super::*;
use crate::net::transport::{ConnectionLimits, Endpoint};
use crate::sim::match_rules::MatchMode;

#[test]
fn a_server_lists_its_public_rooms_and_keeps_a_private_one_for_those_who_have_its_code() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    harness.join(&address, JoinRequest::New(RoomOptions::PRIVATE), IDLE);
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.within(2, |it| it.all(TestClient::is_in_room));
    let [private, public] = [0, 1].map(|index| harness.clients[index].room_state().code);
    assert_ne!(private, public);

    harness
        .add(IDLE)
        .session
        .connect(address.clone(), None, Credentials::default());
    harness.join(&address, JoinRequest::Room(private), IDLE);
    harness.join(
        &address,
        JoinRequest::Room(parse_room_code("WRONG").unwrap()),
        IDLE,
    );
    harness.join(
        &address,
        JoinRequest::RoomOrNew(parse_room_code("third").unwrap(), RoomOptions::PRIVATE),
        IDLE,
    );
    harness.play(2);
    let listings = harness.clients[2].session.listings();
    assert!(
        listings
            .iter()
            .map(|it| it.room().map(|room| (room.id, room.players)))
            .eq([Some((harness.clients[1].room_state().id, 1))])
    );
    assert_eq!(harness.clients[3].players(), 2);
    assert_eq!(
        harness.clients[4].failure(),
        "There is no room with that code."
    );
    assert_eq!(
        harness.clients[5].failure(),
        "The server has no space for another room."
    );

    // A room outlives the player who opened it, and closes with its last player.
    harness.clients[0].session.leave();
    harness.play(1);
    assert_eq!(
        (
            harness.clients[3].players(),
            harness.clients[3].room_state().code
        ),
        (1, private)
    );
    harness.clients[3].session.leave();
    harness.play(1);
    assert!(
        harness
            .server
            .as_ref()
            .unwrap()
            .host
            .rooms
            .iter()
            .map(|room| room.room_state.code)
            .eq([public])
    );
}

#[test]
fn eight_are_shared_between_the_teams_and_a_ninth_watches() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    let request = JoinRequest::RoomOrNew(parse_room_code("A").unwrap(), RoomOptions::PRIVATE);
    for players in 1..=SEATS {
        harness.join(&address, request, IDLE);
        harness.within(2, |it| it.all(|client| client.players() == players));
        let blue = harness
            .clients
            .iter()
            .filter(|it| it.seat().team() == Team::Blue);
        assert_eq!(blue.count(), players.div_ceil(2));
    }
    harness.join(&address, request, IDLE);
    harness.play(1);
    assert_eq!(
        harness.clients[SEATS].session.status(),
        SessionStatus::Watching
    );
}

#[test]
fn no_host_and_a_host_of_another_version_each_get_a_plain_message() {
    let mut harness = new_harness(conditions(40, 0.0));
    let mut machine = harness.network.add_machine();
    let (link, _) = machine
        .udp(SocketAddr::new(machine.ip(), DEFAULT_PORT))
        .unwrap();
    let identity = Identity::from_secret([7; 32]);
    let mut newer = Endpoint::new(
        link,
        protocol::PROTOCOL_VERSION + 1,
        &identity,
        &mut machine,
    );
    newer.listen(Some(ConnectionLimits {
        total: 8,
        per_address: 8,
    }));
    harness.join(
        &HostAddress::Named(machine.ip().to_string()),
        JoinRequest::QUICK_MATCH,
        IDLE,
    );
    harness.join(
        &HostAddress::Named(format!("{}:9", machine.ip())),
        JoinRequest::QUICK_MATCH,
        IDLE,
    );
    for _ in 0..6 * SECOND {
        harness.tick().unwrap();
        newer.tick();
    }
    assert!(
        harness.clients[0]
            .failure()
            .starts_with("The host has a newer version of the game")
    );
    assert!(harness.clients[1].failure().starts_with("Nobody answered."));
}

#[test]
fn a_room_on_the_lan_is_found_and_no_longer_listed_once_its_host_has_gone() {
    let mut harness = new_harness(conditions(4, 0.0));
    harness.host_on_lan(None, RoomOptions::default());
    harness.add(IDLE).session.browse(NetworkKind::LAN);
    harness.within(3, |it| !it.clients[1].session.listings().is_empty());
    let listing = harness.clients[1].session.listings()[0].clone();
    let info = listing.room().unwrap();
    assert_eq!((info.name.as_str(), info.players), ("P0", 1));
    harness.join(&listing.address, listing.join_request(), IDLE);
    harness.within(2, |it| it.clients[0].players() == 2);
    harness.clients[2].session.leave();
    harness.clients[0].session.leave();
    harness.within(6, |it| it.clients[1].session.listings().is_empty());
}

#[test]
fn the_match_starts_when_all_are_ready_with_the_boats_teams_and_votes_of_the_lobby() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    for (boat, map) in [(3, 2), (200, 4), (7, 4)] {
        let loadout = LoadoutIds {
            boat,
            crew: [1, 250, 0],
        };
        harness.join(
            &address,
            JoinRequest::QUICK_MATCH,
            LobbyChoice {
                loadout,
                map: Some(MapId::BUILT_IN[map]),
                mode: Some(MatchMode::Timed),
                is_ready: boat > 3,
                ..READY
            },
        );
        harness.play(1);
    }
    harness.clients[1].session.change_team();
    harness.play(10);
    assert!(harness.all(|it| it.seat().team() == Team::Blue && it.room_state().setup.is_none()));
    let last = &mut harness.clients[0].session;
    last.choose(LobbyChoice {
        is_ready: true,
        ..last.choice()
    });
    harness.within(6, |it| it.all(TestClient::is_playing));
    let setup = harness.clients[0].room_state().setup.unwrap();
    assert_eq!(
        (setup.map, setup.mode),
        (MapId::BUILT_IN[4], MatchMode::Timed)
    );
    assert!(
        harness
            .clients
            .iter()
            .map(|it| setup.loadouts[it.seat()].boat)
            .eq([3, 0, 7])
    );
}

#[test]
fn names_are_made_unique_and_are_filtered_by_whoever_sees_them() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    for name in ["Nemo", "NEMO", "Brine", "Sh1thead"] {
        let machine = harness.network.add_machine();
        harness
            .add_on(machine, name, IDLE)
            .join(&address, JoinRequest::QUICK_MATCH);
        harness.play(1);
    }
    let names = harness
        .clients
        .iter()
        .map(|it| harness.clients[0].room_state().name(it.seat()).to_string());
    assert!(names.eq(["Nemo", "NEMO 2", "Brine 2", "********"]));
}

#[test]
fn team_chat_stays_in_the_team_and_a_flood_is_cut_short() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    for _ in 0..3 {
        harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
        harness.play(1);
    }
    harness.clients[0].say(Audience::Team, "PLAN");
    (0..20).for_each(|_| harness.clients[0].say(Audience::Everybody, "HI"));
    harness.play(1);
    assert_eq!(harness.clients[0].chat(), [""; 0]);
    assert_eq!(harness.clients[1].chat(), ["HI"; 4]);
    assert_eq!(harness.clients[2].chat(), ["PLAN", "HI", "HI", "HI", "HI"]);
}

#[test]
fn rooms_that_are_opened_and_abandoned_keep_nobody_out_of_a_server() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.serve(rules(60)).unwrap();
    let new = JoinRequest::New(RoomOptions::PRIVATE);
    (0..2).for_each(|_| harness.join(&address, new, IDLE));
    harness.within(2, |it| it.all(TestClient::is_in_room));
    harness.clients[0].is_frozen = true;
    harness.play(5);
    for _ in 0..2 {
        harness.join(&address, new, IDLE);
        harness.play(1);
    }
    assert!(harness.clients[1].is_in_room() && harness.clients[2].is_in_room());
    assert!(harness.clients[3].failure().contains("no space"));
}

#[test]
fn a_lounge_has_no_match_and_no_sides_and_a_quick_match_never_leads_into_it() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    (0..2).for_each(|_| harness.join(&address, JoinRequest::Quick(RoomKind::Lounge), READY));
    harness.play(1);
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.clients[0].say(Audience::Team, "CQ CQ");
    harness.play(6);
    assert!(
        harness
            .clients
            .iter()
            .map(TestClient::players)
            .eq([2, 2, 1])
    );
    let [first, second] = [0, 1].map(|index| &harness.clients[index]);
    assert!(first.room_state().setup.is_none() && first.seat().team() != second.seat().team());
    let heard = second.chat_log[0];
    assert_eq!(
        (heard.message.text.as_str(), heard.relation, heard.key),
        (
            "CQ CQ",
            crate::chat::SenderRelation::Friend,
            Some(first.identity.fingerprint())
        )
    );
}
