//! Tests that a match outlives its host, and that a player who drops gets their boat back.

use super::*;
use crate::sim::combat::PLAYER;

/// Checks that these players are all in one match with one host, and that their controls reach it.
fn assert_all_play_together(harness: &mut NetHarness, players: &[usize]) {
    let first = players[0];
    for &index in players {
        harness.clients[index].forced_controls = Some(Controls {
            throttle: -1.0,
            ..Controls::default()
        });
    }
    harness.play(2);
    for &index in players {
        let client = &harness.clients[index];
        assert!(
            client.is_playing() && client.players() == players.len(),
            "{index}: {:?}",
            client.room_state()
        );
        assert_eq!(
            client
                .room_state()
                .present()
                .filter(|(_, it)| it.is_host)
                .count(),
            1
        );
        let friend = harness.clients[first].seat().sub_seen_from(client.seat());
        if (1..SEATS / 2).contains(&friend.0) {
            assert_eq!(client.view().battle.subs[friend].controls.throttle, -1.0);
        }
    }
    harness
        .clients
        .iter_mut()
        .for_each(|it| it.forced_controls = None);
}

#[test]
fn the_backup_host_takes_over_in_time_whether_the_host_leaves_or_vanishes() {
    for (kind, seconds) in [(NetworkKind::LAN, 5), (NetworkKind::Wireless, 15)] {
        for disconnects in [true, false] {
            let mut harness = new_harness(conditions(10, 0.02));
            harness.match_with_a_host(4, kind);
            harness.play(9);
            let state = |client: &TestClient| {
                let battle = &client.view().battle;
                (
                    client.seat(),
                    battle.tick,
                    battle.subs[PLAYER].boat.position,
                )
            };
            let before: Vec<_> = harness.clients.iter().map(state).collect();
            if disconnects {
                harness.clients[0].session.leave()
            } else {
                harness.network.cut_off(harness.clients[0].ip, true)
            }
            harness.clients[0].is_frozen = true;
            let is_back =
                |client: &TestClient| client.is_playing() && client.room_state().migrations == 1;
            harness.within(seconds, |it| it.clients[1..].iter().all(is_back));
            harness.play(1);
            for (client, (seat, tick, position)) in harness.clients.iter().zip(before).skip(1) {
                let now = state(client);
                assert!(now.0 == seat && now.1 >= tick && now.2.distance(position) < 35.0);
            }
            assert_all_play_together(&mut harness, &[1, 2, 3]);

            // The next backup host takes over in its turn.
            harness.clients[1].session.leave();
            harness.within(seconds, |it| {
                it.clients[2..]
                    .iter()
                    .all(|it| it.is_playing() && it.room_state().migrations == 2)
            });
            assert_all_play_together(&mut harness, &[2, 3]);
        }
    }
}

#[test]
fn the_backup_host_restores_what_its_own_team_could_not_see() {
    let mut harness = new_harness(conditions(10, 0.0));
    harness.match_with_a_host(3, NetworkKind::LAN);
    harness.clients[2].forced_controls = Some(Controls {
        fire: true,
        ..Controls::default()
    });
    harness.play(2);
    harness.toggle_mask(2);
    harness.play(2);
    assert_ne!(
        harness.clients[1].seat().team(),
        harness.clients[2].seat().team()
    );
    let air_s = harness.clients[2].view().battle.subs[PLAYER].air_s;
    harness.clients[0].session.leave();
    harness.play(2);
    let own = &harness.clients[2].view().battle.subs[PLAYER];
    assert_eq!(harness.clients[2].room_state().migrations, 1);
    assert!(own.air_s < air_s + 0.5 && air_s < own.stats.air_s - 3.0);
}

#[test]
fn a_player_who_drops_for_most_of_a_minute_gets_their_boat_back_and_nobody_else_does() {
    let mut harness = new_harness(conditions(60, 0.02));
    let address = harness.match_on_a_server(
        2,
        rules(600),
        LobbyChoice {
            mode: Some(crate::sim::match_rules::MatchMode::Timed),
            ..READY
        },
    );
    let seat = harness.clients[1].seat();
    harness.network.cut_off(harness.clients[1].ip, true);
    harness.play(6);
    assert_eq!(
        (
            harness.clients[0].players(),
            harness.clients[1].session.status()
        ),
        (1, SessionStatus::Reconnecting)
    );
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.play(52);
    assert_ne!(harness.clients[2].seat(), seat);
    harness.network.cut_off(harness.clients[1].ip, false);
    harness.within(2, |it| it.clients[1].is_playing());
    harness.play(1);
    assert_eq!(
        (harness.clients[1].seat(), harness.clients[1].players()),
        (seat, 3)
    );
    let shown = harness.clients[1].view().battle.subs[PLAYER].boat.position;
    assert!(shown.distance(harness.server_battle().subs[seat.sub()].boat.position) < 3.0);
}

#[test]
fn a_seat_is_kept_for_a_minute_and_no_longer() {
    let mut harness = new_harness(conditions(60, 0.0));
    let address = harness.serve(rules(600)).unwrap();
    (0..2).for_each(|_| harness.join(&address, JoinRequest::QUICK_MATCH, IDLE));
    harness.play(1);
    harness.network.cut_off(harness.clients[1].ip, true);
    let seats = |harness: &NetHarness| {
        harness.clients[0]
            .room_state()
            .seats
            .iter()
            .flatten()
            .count()
    };
    harness.play(60);
    assert_eq!(seats(&harness), 2);
    harness.play(6);
    assert_eq!(seats(&harness), 1);
    assert_eq!(
        harness.clients[1].failure(),
        "The connection to the host was lost."
    );
}

#[test]
fn a_client_backup_host_or_host_that_sleeps_comes_back_to_the_same_match() {
    for kind in [NetworkKind::LAN, NetworkKind::Wireless] {
        let mut harness = new_harness(conditions(10, 0.0));
        harness.match_with_a_host(3, kind);
        for sleeper in [2, 1, 0] {
            let seat = harness.clients[sleeper].seat();
            harness.clients[sleeper].is_frozen = true;
            harness.network.cut_off(harness.clients[sleeper].ip, true);
            harness.play(10);
            harness.network.cut_off(harness.clients[sleeper].ip, false);
            harness.clients[sleeper].is_frozen = false;
            harness.clients[sleeper].session.wake(10 * SECOND);
            harness.within(8, |it| {
                it.all(|client| client.players() == 3 && client.is_playing())
            });
            assert_eq!(harness.clients[sleeper].seat(), seat);
            assert_all_play_together(&mut harness, &[0, 1, 2]);
        }
    }
}

#[test]
fn a_backup_host_or_host_that_was_only_cut_off_gives_way_to_the_others() {
    for outcast in [1, 0] {
        let mut harness = new_harness(conditions(10, 0.0));
        harness.match_with_a_host(3, NetworkKind::LAN);
        harness.play(2);
        harness.network.cut_off(harness.clients[outcast].ip, true);
        harness.play(10);
        assert_eq!(
            harness
                .clients
                .iter()
                .filter(|it| it.session.hosted_at().is_some())
                .count(),
            2
        );
        harness.network.cut_off(harness.clients[outcast].ip, false);
        harness.within(3, |it| it.all(|client| client.players() == 3));
        assert_eq!(harness.clients[outcast].session.hosted_at(), None);
        assert_all_play_together(&mut harness, &[0, 1, 2]);
    }
}

#[test]
fn two_who_lose_each_other_come_together_again_under_the_first_host() {
    let mut harness = new_harness(conditions(10, 0.0));
    harness.match_with_a_host(2, NetworkKind::LAN);
    harness.play(2);
    harness.network.cut_off(harness.clients[0].ip, true);
    harness.play(10);
    harness.network.cut_off(harness.clients[0].ip, false);
    harness.within(3, |it| it.all(|client| client.players() == 2));
    assert_all_play_together(&mut harness, &[0, 1]);
    assert_eq!(harness.clients[1].room_state().migrations, 0);
}

#[test]
fn a_client_backup_host_or_host_that_loses_its_socket_opens_another_and_comes_back() {
    for loser in [2, 1, 0] {
        let mut harness = new_harness(conditions(10, 0.0));
        harness.match_with_a_host(3, NetworkKind::LAN);
        harness.play(1);
        harness.network.break_links(harness.clients[loser].ip);
        harness.play(6);
        harness.within(4, |it| it.all(|client| client.players() == 3));
        assert_all_play_together(&mut harness, &[0, 1, 2]);
    }
}

#[test]
fn a_host_who_loses_their_socket_while_alone_can_still_be_joined() {
    let mut harness = new_harness(conditions(10, 0.0));
    let address = harness.host_on_lan(None, RoomOptions::default());
    harness.network.break_links(harness.clients[0].ip);
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.within(3, |it| it.all(|client| client.players() == 2));
}

#[test]
fn a_backup_host_that_slept_too_briefly_to_be_dropped_still_takes_over() {
    let mut harness = new_harness(conditions(10, 0.0));
    harness.match_with_a_host(3, NetworkKind::LAN);
    harness.play(1);
    harness.clients[1].is_frozen = true;
    harness.play(3);
    harness.clients[1].is_frozen = false;
    harness.clients[1].session.wake(3 * SECOND);
    harness.play(2);
    let backup_host = harness.clients[0].room_state().backup_host;
    assert_eq!(backup_host.unwrap().0, harness.clients[1].seat());
    harness.clients[0].session.leave();
    harness.within(5, |it| it.clients[1].session.hosted_at().is_some());
    assert_all_play_together(&mut harness, &[1, 2]);
}
