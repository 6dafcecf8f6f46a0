//! Finding a room, being refused one, and the lobby.

use super::*;
use crate::contest::Mode;
use crate::wire::{Exchange, Limits, Network};

#[test]
fn a_server_lists_its_public_rooms_and_keeps_a_private_one_for_those_who_have_its_code() {
    let mut sea = regatta(weather(40, 0.0));
    let door = sea.serve(rules(60)).unwrap();
    sea.join(&door, Want::New { is_private: true }, IDLE);
    sea.join(&door, Want::Quick, IDLE);
    sea.within(2, |it| it.all(Sailor::is_in_room));
    let [private, public] = [0, 1].map(|index| sea.sailors[index].roster().code);
    assert_ne!(private, public);

    sea.add(IDLE).session.call(door.clone(), None);
    sea.join(&door, Want::Room(private), IDLE);
    sea.join(&door, Want::Room(code("WRONG").unwrap()), IDLE);
    sea.join(&door, Want::RoomOrNew(code("third").unwrap()), IDLE);
    sea.play(2);
    let listings = sea.sailors[2].session.listings();
    assert!(
        listings
            .iter()
            .map(|it| (it.advert.code, it.advert.players))
            .eq([(public, 1)])
    );
    assert_eq!(sea.sailors[3].players(), 2);
    assert_eq!(sea.sailors[4].failure(), "There is no room with that code.");
    assert_eq!(
        sea.sailors[5].failure(),
        "The server has no space for another room."
    );

    // It outlives its maker, and goes with its last player.
    sea.sailors[0].session.leave();
    sea.play(1);
    assert_eq!(
        (sea.sailors[3].players(), sea.sailors[3].roster().code),
        (1, private)
    );
    sea.sailors[3].session.leave();
    sea.play(1);
    assert!(sea.server.as_ref().unwrap().host.rooms.keys().eq([&public]));
}

#[test]
fn eight_are_shared_between_the_teams_and_a_ninth_is_refused() {
    let mut sea = regatta(weather(40, 0.0));
    let (door, want) = (
        sea.serve(rules(60)).unwrap(),
        Want::RoomOrNew(code("A").unwrap()),
    );
    for players in 1..=SEATS {
        sea.join(&door, want, IDLE);
        sea.within(2, |it| it.all(|sailor| sailor.players() == players));
        let blue = sea
            .sailors
            .iter()
            .filter(|it| team_of(it.seat()) == Team::Blue);
        assert_eq!(blue.count(), players.div_ceil(2));
    }
    sea.join(&door, want, IDLE);
    sea.play(1);
    assert_eq!(
        sea.sailors[SEATS].failure(),
        "That room is full: it has eight players."
    );
}

#[test]
fn no_host_and_a_host_of_another_version_each_get_a_plain_message() {
    let mut sea = regatta(weather(40, 0.0));
    let mut aerial = sea.ether.station();
    let (link, _) = aerial.udp(SocketAddrV4::new(aerial.ip(), PORT)).unwrap();
    let mut newer = Exchange::new(link, protocol::PROTOCOL + 1, [7; 16]);
    newer.listen(Some(Limits {
        lines: 8,
        per_address: 8,
    }));
    sea.join(&Door::Named(aerial.ip().to_string()), Want::Quick, IDLE);
    sea.join(
        &Door::Named(format!("{}:9", aerial.ip())),
        Want::Quick,
        IDLE,
    );
    for _ in 0..6 * SECOND {
        sea.tick().unwrap();
        newer.tick();
    }
    assert!(
        sea.sailors[0]
            .failure()
            .starts_with("The host has a newer version of the game")
    );
    assert!(sea.sailors[1].failure().starts_with("Nobody answered."));
}

#[test]
fn a_room_on_the_lan_is_found_and_no_longer_listed_once_its_host_has_gone() {
    let mut sea = regatta(weather(4, 0.0));
    sea.add(IDLE).session.host(Reach::LAN, None);
    sea.add(IDLE).session.browse(Reach::LAN);
    sea.within(3, |it| !it.sailors[1].session.listings().is_empty());
    let listing = sea.sailors[1].session.listings()[0].clone();
    assert_eq!(
        (listing.advert.name.as_str(), listing.advert.players),
        ("P0", 1)
    );
    sea.join(&listing.door, listing.want(), IDLE);
    sea.within(2, |it| it.sailors[0].players() == 2);
    sea.sailors[2].session.leave();
    sea.sailors[0].session.leave();
    sea.within(6, |it| it.sailors[1].session.listings().is_empty());
}

#[test]
fn the_match_starts_when_all_are_ready_with_the_boats_teams_and_votes_of_the_lobby() {
    let mut sea = regatta(weather(40, 0.0));
    let door = sea.serve(rules(60)).unwrap();
    for (boat, map) in [(3, 2), (200, 4), (7, 4)] {
        let rig = Rig {
            boat,
            crew: [1, 250, 0],
        };
        sea.join(
            &door,
            Want::Quick,
            Choice {
                rig,
                map: Some(map),
                mode: Some(Mode::Timed),
                is_ready: boat > 3,
            },
        );
        sea.play(1);
    }
    sea.sailors[1].session.change_team();
    sea.play(10);
    assert!(sea.all(|it| team_of(it.seat()) == Team::Blue && it.roster().fixture.is_none()));
    let last = &mut sea.sailors[0].session;
    last.choose(Choice {
        is_ready: true,
        ..last.choice()
    });
    sea.within(6, |it| it.all(Sailor::is_playing));
    let fixture = sea.sailors[0].roster().fixture.unwrap();
    assert_eq!((fixture.map, fixture.mode), (4, Mode::Timed));
    assert!(
        sea.sailors
            .iter()
            .map(|it| fixture.rigs[it.seat()].boat)
            .eq([3, 0, 7])
    );
}

#[test]
fn names_are_made_unique_and_are_filtered_by_whoever_sees_them() {
    let mut sea = regatta(weather(40, 0.0));
    let door = sea.serve(rules(60)).unwrap();
    for name in ["Nemo", "NEMO", "Brine", "Sh1thead"] {
        let aerial = sea.ether.station();
        sea.add_on(aerial, name, IDLE)
            .session
            .call(door.clone(), Some(Want::Quick));
        sea.play(1);
    }
    let names = sea
        .sailors
        .iter()
        .map(|it| sea.sailors[0].roster().name(it.seat()).to_string());
    assert!(names.eq(["Nemo", "NEMO 2", "Brine 2", "********"]));
}

#[test]
fn team_chat_stays_in_the_team_and_a_flood_is_cut_short() {
    let mut sea = regatta(weather(40, 0.0));
    let door = sea.serve(rules(60)).unwrap();
    for _ in 0..3 {
        sea.join(&door, Want::Quick, IDLE);
        sea.play(1);
    }
    sea.sailors[0].say(Audience::Team, "PLAN");
    (0..20).for_each(|_| sea.sailors[0].say(Audience::Everybody, "HI"));
    sea.play(1);
    assert_eq!(sea.sailors[0].chat(), [""; 0]);
    assert_eq!(sea.sailors[1].chat(), ["HI"; 4]);
    assert_eq!(sea.sailors[2].chat(), ["PLAN", "HI", "HI", "HI", "HI"]);
}

#[test]
fn rooms_that_are_opened_and_abandoned_keep_nobody_out_of_a_server() {
    let mut sea = regatta(Weather::default());
    let door = sea.serve(rules(60)).unwrap();
    let new = Want::New { is_private: true };
    (0..2).for_each(|_| sea.join(&door, new, IDLE));
    sea.within(2, |it| it.all(Sailor::is_in_room));
    sea.sailors[0].is_frozen = true;
    sea.play(5);
    for _ in 0..2 {
        sea.join(&door, new, IDLE);
        sea.play(1);
    }
    assert!(sea.sailors[1].is_in_room() && sea.sailors[2].is_in_room());
    assert!(sea.sailors[3].failure().contains("no space"));
}

#[test]
fn a_player_who_never_readies_holds_another_up_for_only_half_a_minute() {
    let mut sea = regatta(Weather::default());
    let door = sea.serve(rules(60)).unwrap();
    for choice in [IDLE, READY] {
        sea.join(&door, Want::Quick, choice);
        sea.play(1);
    }
    sea.play(25);
    assert!(sea.all(|it| it.aboard.is_none()));
    sea.within(6, |it| it.all(Sailor::is_playing));
}
