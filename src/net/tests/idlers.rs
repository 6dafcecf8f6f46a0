//! Tests that players who do nothing hold nobody up.

use super::*;
use crate::net::input::IDLE_HELM_TICKS;
use crate::sim::combat::{PLAYER, SubId, Target};

fn is_warned(client: &TestClient) -> bool {
    client.room_state().seats[client.seat()].unwrap().is_idle
}

#[test]
fn idlers_are_warned_and_moved_out_and_the_one_who_is_ready_gets_a_match_in_time() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    (0..3).for_each(|_| harness.join(&address, JoinRequest::QUICK_MATCH, IDLE));
    harness.play(2);
    harness.join(&address, JoinRequest::QUICK_MATCH, READY);
    harness.play(12);
    assert!(
        harness
            .clients
            .iter()
            .map(is_warned)
            .eq([true, true, true, false])
    );
    harness.clients[2].say(Audience::Everybody, "ONE MOMENT");
    harness.play(1);
    assert!(!is_warned(&harness.clients[2]));
    harness.within(20, |it| it.clients[2..].iter().all(TestClient::is_playing));
    assert!((harness.clients[..2].iter()).all(|it| it.refusal() == Refusal::Idle));
    assert_eq!(
        harness.clients[3]
            .room_state()
            .seats
            .iter()
            .flatten()
            .count(),
        2
    );
}

#[test]
fn friends_wait_until_half_are_ready_and_nobody_is_moved_out() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.serve(rules(60)).unwrap();
    let request = JoinRequest::RoomOrNew(parse_room_code("A").unwrap(), RoomOptions::PRIVATE);
    for choice in [READY, IDLE, IDLE] {
        harness.join(&address, request, choice);
    }
    harness.play(35);
    assert!(harness.all(|it| it.room_state().starts_in_s.is_none() && it.in_match.is_none()));
    harness.clients.pop();
    harness.play(27);
    assert!(harness.all(|it| it.in_match.is_none()));
    harness.within(5, |it| it.all(TestClient::is_playing));
}

#[test]
fn idlers_who_fill_a_public_room_are_moved_out_with_a_warning_until_there_is_a_seat() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.serve(rules(60)).unwrap();
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.play(100);
    assert!(!is_warned(&harness.clients[0]));
    (1..SEATS).for_each(|_| harness.join(&address, JoinRequest::QUICK_MATCH, IDLE));
    harness.play(18);
    assert!(is_warned(&harness.clients[0]));
    harness.play(5);
    assert_eq!(harness.clients[0].refusal(), Refusal::Idle);
    assert!(
        harness.clients[1..]
            .iter()
            .all(|it| it.players() == SEATS - 1)
    );
}

#[test]
fn a_quick_match_opens_a_room_rather_than_sit_out_a_match() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.match_on_a_server(2, rules(60), READY);
    let taken = [0, 1].map(|client| harness.clients[client].seat().sub());
    for sub in (0..SEATS).map(SubId).filter(|sub| !taken.contains(sub)) {
        harness
            .server_battle()
            .damage(Target::Sub(sub), 999.0, None);
    }
    harness.join(&address, JoinRequest::QUICK_MATCH, READY);
    harness.within(2, |it| it.all(TestClient::is_in_room));
    assert_eq!(harness.clients[2].players(), 1);
}

#[test]
fn a_bot_takes_over_an_idle_boat_until_a_control_is_touched() {
    let mut harness = new_harness(conditions(60, 0.0));
    harness.match_on_a_server(1, rules(600), READY);
    harness.clients[0].forced_controls = Some(Controls::default());
    for sub in harness.server_battle().subs.iter_mut() {
        sub.is_unsinkable = true;
    }
    let is_idle = |it: &NetHarness| it.clients[0].view().replica.is_helm_idle();
    harness.play(IDLE_HELM_TICKS / SECOND - 1);
    assert!(!is_idle(&harness));
    assert_eq!(harness.server_battle().subs[PLAYER].controls.throttle, 0.0);
    harness.within(3, is_idle);
    let start = harness.server_battle().subs[PLAYER].boat.position;
    harness.play(5);
    let sailed = harness.server_battle().subs[PLAYER].boat.position;
    let shown = harness.clients[0].view().battle.subs[PLAYER].boat.position;
    assert!(sailed.distance(start) > 5.0 && shown.distance(sailed) < 3.0);

    harness.clients[0].forced_controls = Some(Controls {
        throttle: -1.0,
        ..Controls::default()
    });
    harness.within(1, |it| !is_idle(it));
    assert_eq!(harness.server_battle().subs[PLAYER].controls.throttle, -1.0);
}
