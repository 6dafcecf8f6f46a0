//! Tests of what a client sees of a match.

use glam::Vec3;

use super::*;
use crate::net::protocol::{ServerMessage, decode};
use crate::net::snapshot::TICKS_PER_SNAPSHOT;
use crate::sim::combat::{BattleEvent, PLAYER, SubId, Target, Torpedo};
use crate::sim::match_rules::MatchMode;

#[test]
fn eight_on_a_bad_network_finish_a_match_agree_on_it_and_get_every_message_once_and_in_order() {
    let mut harness = new_harness(conditions(200, 0.2));
    harness.match_on_a_server(
        SEATS,
        rules(25),
        LobbyChoice {
            mode: Some(MatchMode::Timed),
            ..READY
        },
    );
    let texts: Vec<_> = (0..12).map(|number| format!("NR {number}")).collect();
    for text in &texts {
        harness.clients[0].say(Audience::Everybody, text);
        harness.play(1);
    }
    harness.within(30, |it| it.all(|client| !client.results.is_empty()));
    assert!(harness.all(|it| it.results == harness.clients[0].results));
    assert!(
        harness.clients[0].results[0]
            .rows
            .iter()
            .all(|row| row.player.is_some())
    );
    assert!(harness.clients[1..].iter().all(|it| it.chat() == texts));
    assert!(harness.network.largest_datagram() <= 1400);
}

#[test]
fn the_own_boat_answers_in_the_same_tick_and_the_host_then_agrees() {
    let mut harness = new_harness(conditions(200, 0.0));
    harness.match_on_a_server(2, rules(60), READY);
    let steer =
        |harness: &mut NetHarness, controls| harness.clients[1].forced_controls = Some(controls);
    steer(&mut harness, Controls::default());
    harness.play(6);
    let turn = |harness: &NetHarness| {
        harness.clients[1].view().battle.subs[PLAYER]
            .boat
            .turn_rad_per_s
    };
    let before = turn(&harness);
    harness.clients[1].corrections.clear();
    steer(
        &mut harness,
        Controls {
            throttle: 1.0,
            rudder: 1.0,
            ..Controls::default()
        },
    );
    harness.tick().unwrap();
    assert!(turn(&harness) > before + 0.003);
    harness.play(3);
    let corrections = &harness.clients[1].corrections;
    assert!(
        corrections.len() > 30 && corrections.iter().all(|&share| share < 0.001),
        "{corrections:?}"
    );
}

#[test]
fn a_press_of_one_tick_is_never_lost_or_doubled_on_a_bad_network() {
    let mut harness = new_harness(conditions(200, 0.2));
    harness.match_on_a_server(1, rules(90), READY);
    for press in 0..20 {
        harness.server_battle().subs[PLAYER].air_s = 20.0;
        harness
            .server_battle()
            .subs
            .iter_mut()
            .skip(4)
            .for_each(|enemy| enemy.reload_ticks = [600; 2]);
        harness
            .server_battle()
            .subs
            .iter_mut()
            .skip(4)
            .for_each(|enemy| enemy.homing = 0);
        harness.toggle_mask(0);
        harness.play(1);
        assert_eq!(
            harness.server_battle().subs[PLAYER].is_masked,
            press % 2 == 0,
            "press {press}"
        );
    }
}

#[test]
fn a_friend_moves_smoothly_and_close_to_where_the_host_has_it() {
    let mut harness = new_harness(conditions(100, 0.05));
    harness.match_on_a_server(2, rules(60), READY);
    harness.play(4);
    let seat = harness.clients[1].seat();
    let shown = |harness: &NetHarness| {
        harness.clients[1].view().battle.subs[SubId(1)]
            .boat
            .position
    };
    let start = shown(&harness);
    let mut last = shown(&harness);
    for _ in 0..5 * SECOND {
        harness.tick().unwrap();
        assert!(shown(&harness).distance(last) < 0.3);
        last = shown(&harness);
        assert!(
            last.distance(
                harness.server_battle().subs[seat.seat_of(SubId(1)).sub()]
                    .boat
                    .position
            ) < 4.0
        );
    }
    assert!(last.distance(start) > 10.0);
}

#[test]
fn a_late_joiner_takes_a_bots_boat_and_a_bot_takes_a_leavers() {
    let mut harness = new_harness(conditions(40, 0.0));
    let address = harness.match_on_a_server(1, rules(60), READY);
    harness.play(8);
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.clients[1].forced_controls = Some(Controls {
        throttle: -1.0,
        ..Controls::default()
    });
    harness.within(2, |it| it.clients[1].is_playing());
    harness.play(1);
    let seat = harness.clients[1].seat();
    let shown = harness.clients[1].view().battle.subs[PLAYER].boat.position;
    assert!(shown.distance(harness.server_battle().subs[seat.sub()].boat.position) < 3.0);
    assert_eq!(
        harness.server_battle().subs[seat.sub()].controls.throttle,
        -1.0
    );
    harness.clients[1].session.leave();
    harness.play(2);
    assert!(harness.server_battle().subs[seat.sub()].controls.throttle > 0.0);
    assert_eq!(harness.clients[0].room_state().seats[seat], None);
}

#[test]
fn the_final_hit_is_shown_again_to_all_and_a_rematch_follows_once_they_are_ready_again() {
    let mut harness = new_harness(conditions(40, 0.0));
    harness.match_on_a_server(3, rules(600), READY);
    harness.play(4);
    // The first player is sunk, and can still key to their team.
    harness
        .server_battle()
        .damage(Target::Sub(PLAYER), 999.0, None);
    harness.play(1);
    assert!(!harness.clients[0].view().battle.subs[PLAYER].is_afloat());
    harness.clients[0].say(Audience::Team, "B4");
    (5..SEATS).for_each(|seat| {
        harness
            .server_battle()
            .damage(Target::Sub(SubId(seat)), 999.0, None)
    });
    let battle = harness.server_battle();
    battle.subs[SubId(4)].hull = 1.0;
    let at = battle.subs[SubId(4)].boat.position + Vec3::Y * 0.1;
    let torpedo =
        crate::sim::combat::Torpedo::launch(SubId(1), &battle.subs[SubId(1)], at, Vec3::X, None);
    battle.torpedoes.push(torpedo);

    harness.within(5, |it| it.clients[1].view().replica.kill_cam().is_some());
    assert_eq!(
        harness.clients[1].view().replica.kill_cam(),
        Some((PLAYER, Some(SubId(5))))
    );
    assert!(harness.clients[1].view().battle.subs[PLAYER].is_afloat());
    let is_sinking = |event: &BattleEvent| {
        matches!(
            event,
            BattleEvent::Sunk {
                by: Some(SubId(5)),
                ..
            }
        )
    };
    harness.within(6, |it| {
        it.clients[1].view().battle.events.iter().any(is_sinking)
    });
    harness.within(3, |it| it.all(|client| client.in_match.is_none()));
    assert_eq!(harness.clients[2].chat(), ["B4"]);
    assert_eq!(
        harness.clients[1].results[0].scoreboard.verdict,
        Some(Some(Team::Blue))
    );

    harness.play(6);
    assert!(harness.all(|it| it.in_match.is_none()));
    harness
        .clients
        .iter_mut()
        .for_each(|it| it.session.choose(READY));
    harness.within(6, |it| it.all(TestClient::is_playing));
    assert!(
        harness
            .server_battle()
            .subs
            .iter()
            .all(|sub| sub.is_afloat())
    );
}

#[test]
fn a_client_whose_clock_is_slow_keeps_up_with_the_host() {
    for frames_per_lost_one in [353, 3] {
        let mut harness = new_harness(conditions(60, 0.0));
        harness.match_on_a_server(1, rules(60), READY);
        harness.clients[0].forced_controls = Some(Controls {
            throttle: 0.5,
            rudder: 0.6,
            ..Controls::default()
        });
        for tick in 1..=20 * SECOND {
            harness.clients[0].is_frozen = tick % frames_per_lost_one == 0;
            harness.tick().unwrap();
        }
        let view = harness.clients[0].view().battle.clone();
        let battle = harness.server_battle();
        assert!(
            (5..40).contains(&(battle.tick - view.tick)),
            "{} {}",
            battle.tick,
            view.tick
        );
        assert!(
            view.subs[PLAYER]
                .boat
                .position
                .distance(battle.subs[PLAYER].boat.position)
                < 2.0
        );
    }
}

#[test]
fn a_slow_client_sees_the_room_as_the_match_left_it_before_it_sees_the_others_go() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(2, rules(1), READY);
    harness.within(5, |it| it.all(|client| !client.results.is_empty()));
    harness.play(1);
    harness.clients[0].is_frozen = true;
    harness.within(3, |it| it.clients[1].in_match.is_none());
    harness.clients.pop();
    harness.play(1);
    harness.clients[0].is_frozen = false;
    harness.within(1, |it| it.clients[0].in_match.is_none());
    assert_eq!(harness.clients[0].players(), 2);
    harness.within(1, |it| it.clients[0].players() == 1);
}

#[test]
fn the_hosting_player_steers_at_once_and_sees_no_more_than_a_guest_would() {
    let mut harness = new_harness(conditions(100, 0.05));
    harness.match_with_a_host(2, NetworkKind::LAN);
    let round = harness.clients[0].room_state().setup.unwrap().round;
    let seat = harness.clients[0].seat();
    let mut hidden_ticks = 0;
    for tick in 0..3 * SECOND {
        let controls = Controls {
            throttle: 1.0,
            rudder: if tick % 2 == 0 { 1.0 } else { -1.0 },
            toggle_mask: tick == SECOND,
            ..Controls::default()
        };
        let last = harness.clients[0].forced_controls.replace(controls);
        harness.tick().unwrap();
        let host = &mut harness.clients[0];
        let view = host.view().battle.clone();
        let battle = &host.session.hosted_match(round).unwrap().battle;
        let own = &battle.subs[seat.sub()];
        assert_eq!(view.subs[PLAYER].boat, own.boat);
        assert!(last.is_none_or(|last| last == own.controls), "at {tick}");
        assert_eq!(own.is_masked, tick > SECOND);
        if battle.contacts(seat.team()).is_empty() {
            hidden_ticks += 1;
            assert!(
                view.boats_of(Team::Red)
                    .all(|it| it.boat.position.y < -500.0)
            );
        }
    }
    assert!(hidden_ticks > 0);
}

#[test]
fn the_fullest_snapshots_keep_the_nearest_torpedoes_and_reach_both_of_a_pair_whole() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(3, rules(60), READY);
    let room = harness
        .server
        .as_mut()
        .unwrap()
        .host
        .rooms
        .iter_mut()
        .next()
        .unwrap();
    let battle = &mut room.hosted_match.as_mut().unwrap().battle;
    battle.torpedoes.clear();
    for step in (0..40).map(|index| (index * 7 % 40) as f32) {
        let at = battle.subs[PLAYER].boat.position + Vec3::X * step;
        let torpedo = Torpedo::launch(PLAYER, &battle.subs[PLAYER], at.with_y(-2.0), Vec3::X, None);
        battle.torpedoes.push(torpedo);
    }
    let mut pairs = 0;
    for _ in 0..TICKS_PER_SNAPSHOT {
        room.tick();
        let mut sent = Vec::new();
        room.snapshots.drain(|_, bytes| sent.push(bytes.to_vec()));
        if sent.len() < 2 {
            continue;
        }
        pairs += 1;
        let hosted_match = room.hosted_match.as_mut().unwrap();
        let world = hosted_match.world().clone();
        for (&seat, bytes) in hosted_match.seats_due().iter().zip(sent) {
            assert!((340..=380).contains(&bytes.len()), "{}", bytes.len());
            let whole = ServerMessage::Snapshot(hosted_match.snapshot(seat, world.clone()));
            assert_eq!(decode(&bytes), Some(whole));
        }
        let subs = &hosted_match.battle.subs;
        let range_m = |at: Vec3| {
            let ranges = (0..4).map(|id| subs[SubId(id)].boat.position.distance(at));
            ranges.min_by(f32::total_cmp).unwrap()
        };
        let mut ranges = Vec::from_iter(
            hosted_match
                .battle
                .torpedoes
                .iter()
                .map(|it| range_m(it.position)),
        );
        ranges.sort_by(f32::total_cmp);
        assert!((4..16).contains(&world.torpedoes.len()));
        for (sent, nearest_m) in world.torpedoes.iter().zip(ranges) {
            assert!((range_m(sent.torpedo(subs, Seat::FIRST).position) - nearest_m).abs() < 0.1);
        }
    }
    assert_eq!(pairs, 1);
}

#[test]
fn the_backup_host_gets_the_match_each_second_in_no_datagram_of_its_own() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_with_a_host(3, NetworkKind::LAN);
    harness.play(2);
    let (backup_host, _) = harness.clients[0].room_state().backup_host.unwrap();
    assert_eq!(harness.clients[1].seat(), backup_host);
    let traffic = |it: &NetHarness| it.network.traffic(it.clients[1].ip);
    let mut lengths = Vec::new();
    for _ in 0..3 * SECOND {
        let before = traffic(&harness);
        harness.tick().unwrap();
        let after = traffic(&harness);
        let count = (after.datagrams_in - before.datagrams_in) as usize;
        lengths.extend(std::iter::repeat_n(after.bytes_in - before.bytes_in, count));
    }
    assert_eq!(lengths.len() as u32, 3 * SECOND / TICKS_PER_SNAPSHOT);
    assert_eq!(lengths.iter().filter(|&&bytes| bytes > 600).count(), 3);
}
