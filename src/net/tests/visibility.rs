//! What a team is told of the boats that it has not found.

use glam::Vec3;

use super::*;
use crate::net::snapshot::{NetSighting, WorldSnapshot};
use crate::sim::combat::{PLAYER, SubId, Target};
use crate::sim::match_rules::MatchMode;

#[test]
fn a_team_is_sent_only_what_it_detects_and_a_masked_boat_among_its_fish_as_a_wake() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(60), READY);
    harness.clients[0].forced_controls = Some(Controls::default());
    let mut sighting_at = |ahead_m: f32, is_masked: bool| {
        let own = harness.server_battle().subs[PLAYER].boat.clone();
        let spot = (own.position + own.forward() * ahead_m).with_y(-6.3) + Vec3::splat(0.3);
        for _ in 0..SECOND {
            for (seat, sub) in harness.server_battle().subs.iter_mut().enumerate().skip(1) {
                let at = if seat < 4 {
                    own.position + Vec3::Y * 4.0 * seat as f32 - own.forward() * 15.0
                } else {
                    spot
                };
                sub.boat.velocity = Vec3::ZERO;
                sub.reload_ticks = [99; 2];
                sub.sonar_ticks = 99;
                sub.is_masked = is_masked && seat == 4;
                sub.air_s = 9.0;
                sub.homing = 0;
                if seat <= 4 {
                    sub.boat.position = at;
                }
            }
            harness.server_battle().subs[SubId(4)].controls = Controls::default();
            harness.tick().unwrap();
        }
        let battle = harness.server_battle();
        battle.subs[SubId(4)].is_masked = is_masked;
        battle.subs[SubId(4)].boat.position = spot;
        let scoreboard = crate::sim::match_rules::Scoreboard::new(MatchMode::Timed);
        (
            WorldSnapshot::of(battle, scoreboard, &[], Some(Team::Blue)).boats[4],
            spot,
        )
    };
    assert_eq!(sighting_at(150.0, false).0, NetSighting::None);
    assert!(matches!(sighting_at(30.0, false).0, NetSighting::Seen(_)));
    assert_eq!(sighting_at(150.0, true).0, NetSighting::None);
    let view = &harness.clients[0].view().battle;
    assert!(view.subs[SubId(4)].boat.position.y < -500.0);
    assert!(
        !view
            .contacts(Team::Blue)
            .iter()
            .any(|contact| contact.is_live)
    );
}

#[test]
fn a_client_starts_where_its_host_chose_and_hears_a_bearing_of_a_boat_that_it_is_not_sent() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(60), READY);
    let own = harness.server_battle().subs[PLAYER].boat.clone();
    let (at, velocity) = (own.position + own.forward() * 170.0, own.forward() * 9.0);
    for _ in 0..SECOND {
        for (id, sub) in harness.server_battle().subs.with_ids_mut().skip(1) {
            sub.boat.velocity = Vec3::ZERO;
            sub.sonar_ticks = 99;
            if id == SubId(4) {
                sub.boat.position = at;
                sub.boat.velocity = velocity;
            }
        }
        harness.tick().unwrap();
    }
    let world = crate::sim::sea::World::reef();
    let view = &harness.clients[0].view().battle;
    assert!(view.subs[PLAYER].boat.position.distance(own.position) < 5.0);
    assert!(view.subs[SubId(4)].boat.position.y < -500.0);
    let [bearing] = view.perception(PLAYER).bearings(&world)[..] else {
        panic!("it should hear one boat");
    };
    assert!(crate::base::maths::wrap_rad(bearing.rad - own.bearing_rad).abs() < 0.1);
}

#[test]
fn a_wake_tells_no_more_than_a_rough_place() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(60), READY);
    let battle = harness.server_battle();
    let scoreboard = crate::sim::match_rules::Scoreboard::new(MatchMode::Timed);
    let near = (battle.subs[PLAYER].boat.position / 4.0).round() * 4.0 + Vec3::X * 32.0;
    let mut wake = |offset: Vec3, bearing_rad, is_masked| {
        let enemy = &mut battle.subs[SubId(4)];
        enemy.boat.position = near + offset;
        enemy.boat.bearing_rad = bearing_rad;
        enemy.is_masked = is_masked;
        WorldSnapshot::of(battle, scoreboard, &[], Some(Team::Blue)).boats[4]
    };
    assert!(
        matches!(wake(Vec3::ZERO, 0.0, true), NetSighting::Wake(position) if position.point() == near)
    );
    assert_eq!(
        wake(Vec3::ZERO, 0.0, true),
        wake(Vec3::splat(1.9), 2.0, true)
    );
}

#[test]
fn an_unfound_boat_leaves_a_wake_only_if_it_is_near_and_runs_fast() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(60), READY);
    let battle = harness.server_battle();
    let scoreboard = crate::sim::match_rules::Scoreboard::new(MatchMode::Timed);
    let own = battle.subs[PLAYER].boat.position;
    for friend in 1..4 {
        battle.subs[SubId(friend)].boat.position = own;
    }
    // No tick is played, so nobody has found it.
    let mut has_a_wake = |range_m: f32, throttle: f32| {
        let enemy = &mut battle.subs[SubId(4)];
        enemy.boat.position = own + Vec3::X * range_m;
        enemy.boat.velocity = enemy.boat.forward() * enemy.stats.speed_m_per_s * throttle;
        let sighting = WorldSnapshot::of(battle, scoreboard, &[], Some(Team::Blue)).boats[4];
        sighting != NetSighting::None
    };
    assert!(has_a_wake(50.0, 1.0) && !has_a_wake(50.0, 0.5) && !has_a_wake(80.0, 1.0));
}

#[test]
fn a_client_is_told_the_side_of_a_lock_by_a_boat_that_its_team_has_not_found() {
    let mut harness = new_harness(conditions(40, 0.0));
    harness.match_on_a_server(2, rules(600), READY);
    harness.clients[0].forced_controls = Some(Controls::default());
    harness.clients[1].forced_controls = Some(Controls {
        lock: true,
        ..Controls::default()
    });
    harness.play(1);
    assert_eq!(harness.clients[0].view().replica.lock_direction(), None);
    let locker = harness.clients[1].seat().sub();
    let battle = harness.server_battle();
    // Out of sight of each other, but the player has pinged: only the enemy's side has a contact.
    battle.subs[PLAYER].boat.position = Vec3::new(100.0, -4.0, 180.0);
    battle.subs[locker].boat.position = Vec3::new(185.0, -4.0, 180.0);
    battle.subs[locker].boat.bearing_rad = -std::f32::consts::FRAC_PI_2;
    battle.subs[PLAYER].sonar_ticks = crate::sim::combat::Sub::SONAR_COOLDOWN_TICKS;
    battle.subs[PLAYER].stats.sonar_m = 1.0;
    harness.within(2, |it| {
        it.clients[0].view().replica.lock_direction().is_some()
    });
    let view = harness.clients[0].view();
    assert_eq!(view.replica.lock_direction(), Some(Vec3::X));
    let mut contacts = view.battle.contacts(Team::Blue).iter();
    assert!(!contacts.any(|it| it.is_live && it.target == Target::Sub(locker)));
}
