//! What the HUD warns of, and that a player who does as it says is not harmed.

use std::f32::consts::PI;

use glam::Vec3;

use super::tests::{ENEMY_BOAT, FAR_OFF, START, battle_with, open_sea, shoot, threat_in};
use super::threat::{Advice, Side, ThreatKind};
use crate::base::assets::RepoStorage;
use crate::base::maths::{TICKS_PER_SECOND, direction};
use crate::sim::combat::{Battle, LaidMine, Mine, PLAYER, Sub, Target, Team, Torpedo};
use crate::sim::loadout::{BOATS, BoatClass};
use crate::sim::sea::{AbilityEffect, BoatStats, Controls, World};

/// How long a player takes to read a warning and act.
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 2;
/// From rest, these climb and dive too slowly to dodge a straight torpedo.
const PONDEROUS: [&str; 3] = ["nautilus", "walrus", "puffer"];

fn stats(boat: &str) -> BoatStats {
    BoatClass::load(&RepoStorage, boat).unwrap().stats()
}

fn boats_that(does: fn(AbilityEffect) -> bool) -> Vec<&'static str> {
    let can = |boat: &&str| stats(boat).ability.is_some_and(|it| does(it.does));
    BOATS.into_iter().filter(can).collect()
}

/// The player faces north, and an enemy at an offset faces south.
fn duel(world: &World, [own, enemy]: [&str; 2], offset: Vec3) -> Battle {
    let mut battle = Battle::new(world);
    battle
        .subs
        .push(Sub::new(Team::Blue, stats(own), START, 0.0));
    battle
        .subs
        .push(Sub::new(Team::Red, stats(enemy), START + offset, PI));
    battle.set_contacts(Team::Blue, |_| true);
    battle
}

fn at_full_speed(mut battle: Battle) -> Battle {
    let own = &mut battle.subs[PLAYER];
    own.controls.throttle = 1.0;
    own.boat.velocity = own.boat.forward() * own.stats.speed_m_per_s;
    battle
}

/// Plays for some seconds, in which the player keeps the throttle as it is, and may obey warnings.
fn is_harmed(mut battle: Battle, world: &World, obeys: bool) -> bool {
    let mut threat = None;
    for _ in 0..7 * TICKS_PER_SECOND {
        threat = threat_in(&battle, threat, world);
        let heeded = threat.filter(|it| obeys && it.age_ticks >= REACTION_TICKS);
        let own = &battle.subs[PLAYER];
        let mut controls = Controls {
            throttle: own.controls.throttle,
            ..Controls::default()
        };
        match heeded.map(|it| it.advice) {
            Some(Advice::Climb) => controls.ballast = 1.0,
            Some(Advice::Dive) => controls.ballast = -1.0,
            Some(Advice::TurnToPort) => controls.rudder = -1.0,
            Some(Advice::TurnToStarboard) => controls.rudder = 1.0,
            Some(Advice::Shoot) => {
                let starboard = own.boat.forward().cross(Vec3::Y);
                let off_m = heeded.map_or(0.0, |it| it.offset.dot(starboard));
                controls.rudder = off_m.clamp(-1.0, 1.0);
                controls.fire = off_m.abs() < 2.5 && battle.torpedoes.is_empty();
            }
            Some(Advice::Mask) => controls.toggle_mask = !own.is_masked,
            _ => {}
        }
        battle.set_controls(PLAYER, controls);
        battle.step(world);
    }
    battle.subs[PLAYER].health() < 1.0
}

#[test]
fn a_torpedo_on_course_is_warned_of_from_each_side_and_one_that_will_miss_is_not() {
    let world = open_sea();
    let sides = [
        (Vec3::NEG_Z, Side::Ahead),
        (Vec3::Z, Side::Astern),
        (Vec3::NEG_X, Side::Port),
        (Vec3::X, Side::Starboard),
        (Vec3::Y, Side::Above),
        (Vec3::NEG_Y, Side::Below),
    ];
    for (way, side) in sides {
        let seen = |heading: Vec3, target| {
            let mut battle = battle_with(&world, &FAR_OFF);
            shoot(&mut battle, way * 60.0, heading.normalize(), target);
            threat_in(&battle, None, &world).map(|it| (it.kind, it.side))
        };
        let wide = way.any_orthonormal_vector() * 0.3 - way;
        assert_eq!(seen(-way, None), Some((ThreatKind::Torpedo, side)));
        assert_eq!([seen(wide, None), seen(way, None)], [None; 2]);
        assert_eq!(
            seen(wide, Some(Target::Sub(PLAYER))),
            Some((ThreatKind::Homing, side))
        );
    }
}

#[test]
fn doing_as_a_warning_says_within_half_a_second_makes_a_torpedo_from_afar_miss() {
    let world = open_sea();
    let shots = [(0.0, false), (1.5, false), (3.0, false), (-2.0, true)];
    for (boat, (bearing_rad, is_homing)) in BOATS
        .into_iter()
        .flat_map(|it| shots.map(|shot| (it, shot)))
    {
        let is_hit = |obeys: bool| {
            let mut battle = duel(&world, [boat, "pike"], FAR_OFF[0]);
            let way = direction(bearing_rad, 0.0);
            // The first boat, which a beginner has, must have time to spare.
            let range_m = Torpedo::HEARD_M - if boat == BOATS[0] { 10.0 } else { 0.0 };
            shoot(
                &mut battle,
                way * range_m,
                -way,
                is_homing.then_some(Target::Sub(PLAYER)),
            );
            is_harmed(battle, &world, obeys)
        };
        assert!(is_hit(false), "{boat} {bearing_rad}");
        assert!(
            !is_hit(true) || !is_homing && PONDEROUS.contains(&boat),
            "{boat} {bearing_rad}"
        );
    }
}

#[test]
fn advice_is_what_the_boat_can_do() {
    let world = open_sea();
    let advice = |target, change: fn(&mut Sub)| {
        let mut battle = battle_with(&world, &FAR_OFF);
        change(&mut battle.subs[PLAYER]);
        let offset = battle.subs[PLAYER].boat.position - START + Vec3::X * 40.0;
        shoot(&mut battle, offset, Vec3::NEG_X, target);
        threat_in(&battle, None, &world).unwrap().advice
    };
    let homing = Some(Target::Sub(PLAYER));
    assert_eq!(advice(homing, |_| {}), Advice::Mask);
    assert_eq!(advice(homing, |it| it.air_s = 1.0), Advice::FindCover);
    let over_the_layer = |it: &mut Sub| {
        it.air_s = 1.0;
        it.boat.position.y = open_sea().halocline_y().unwrap() + 3.0;
    };
    assert_eq!(advice(homing, over_the_layer), Advice::DiveThroughLayer);
    assert_eq!(advice(None, |it| it.boat.position.y = -3.0), Advice::Dive);
    assert_eq!(advice(None, |it| it.boat.velocity.y = -1.0), Advice::Climb);
    assert_eq!(
        advice(None, |it| it.periscope = Some(0.0)),
        Advice::LowerPeriscope
    );
}

#[test]
fn every_boat_at_full_speed_is_warned_of_any_mine_dead_ahead_in_time_to_shoot_it_or_turn() {
    let world = open_sea();
    let layers = boats_that(|does| matches!(does, AbilityEffect::Mine(_)));
    for boat in BOATS {
        for layer in layers.iter().copied().map(Some).chain([None]) {
            let mut battle = at_full_speed(duel(&world, [boat, layer.unwrap_or(boat)], FAR_OFF[0]));
            let position = START + Vec3::new(1.0, 0.0, -42.0);
            match layer {
                Some(_) => battle.hazards.laid.push(LaidMine {
                    position,
                    velocity: Vec3::ZERO,
                    by: ENEMY_BOAT,
                    team: Team::Red,
                    age_ticks: LaidMine::ARMING_TICKS,
                }),
                None => battle.hazards.mines.push(Mine { position }),
            }
            let harmed = [false, true].map(|obeys| is_harmed(battle.clone(), &world, obeys));
            assert_eq!(harmed, [true, false], "{boat} {layer:?}");
        }
    }
}

#[test]
fn every_ram_is_warned_of_as_it_winds_up_and_the_first_boat_can_dodge_a_long_one() {
    let world = open_sea();
    for rammer in boats_that(|does| matches!(does, AbilityEffect::Ram(_))) {
        let mut battle = duel(&world, ["dabchick", rammer], Vec3::NEG_Z * 60.0);
        let enemy = &mut battle.subs[ENEMY_BOAT];
        enemy.boat.velocity = enemy.boat.forward() * enemy.stats.speed_m_per_s;
        enemy.controls.ability = true;
        (0..6).for_each(|_| battle.step(&world));
        let threat = threat_in(&battle, None, &world).map(|it| (it.kind, it.side));
        assert_eq!(threat, Some((ThreatKind::Ram, Side::Ahead)), "{rammer}");
        let harmed = [false, true].map(|obeys| is_harmed(battle.clone(), &world, obeys));
        assert_eq!(harmed, [true, false], "{rammer}");
    }
}

#[test]
fn a_mine_off_the_bow_is_turned_away_from_and_a_moored_one_well_to_the_side_is_no_threat() {
    let world = open_sea();
    let advice = |east_m: f32| {
        let mut battle = at_full_speed(duel(&world, ["dabchick", "pike"], FAR_OFF[0]));
        let position = START + Vec3::new(east_m, 0.0, -25.0);
        battle.hazards.mines.push(Mine { position });
        threat_in(&battle, None, &world).map(|it| it.advice)
    };
    let turns = [
        Some(Advice::TurnToPort),
        Some(Advice::TurnToStarboard),
        None,
    ];
    assert_eq!([4.0, -4.0, 8.0].map(advice), turns);
}
