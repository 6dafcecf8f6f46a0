//! The rounds at the periscope need aim, and differ by seed.

use std::ops::RangeInclusive;

use super::testing::{SceneFixture, is_won};
use super::*;
use crate::base::maths::{TICK_S, bearing_of};
use crate::sim::combat::PLAYER;
use crate::sim::loadout::BOATS;
use crate::sim::sea::Controls;

/// Ways to hold the trigger and not aim.
#[derive(Clone, Copy, Debug)]
enum Sprayer {
    Still,
    Spinning,
    /// Turns to the nearest ship of each new convoy, and then lets the rest sail into the sight.
    Waiting,
}

fn spray(fixture: &SceneFixture, seed: u64, sprayer: Sprayer) -> PlaySession {
    let mut session = fixture.start(1, seed);
    let mut bearing_rad = session.battle.subs[PLAYER].boat.bearing_rad;
    let mut ships_seen = 0;
    while session.debrief().is_none() {
        let battle = &session.battle;
        let from = battle.subs[PLAYER].boat.position;
        let new_ships = battle.ships.iter().skip(ships_seen);
        let nearest = new_ships.min_by_key(|ship| ship.position.distance(from) as u32);
        ships_seen = battle.ships.len();
        match (sprayer, nearest) {
            (Sprayer::Spinning, _) => bearing_rad += 0.3 * TICK_S,
            (Sprayer::Waiting, Some(ship)) => bearing_rad = bearing_of(ship.position - from),
            _ => {}
        }
        let controls = Controls {
            fire: true,
            ability: session.battle.tick.is_multiple_of(2),
            periscope: Some(bearing_rad),
            ..Controls::default()
        };
        session.step(&fixture.world, controls);
    }
    session
}

fn assert_spraying_loses(round: u8, seeds: RangeInclusive<u64>) {
    let fixture = SceneFixture::new(Scene::Periscope(round));
    for seed in seeds {
        for sprayer in [Sprayer::Still, Sprayer::Spinning, Sprayer::Waiting] {
            let session = spray(&fixture, seed, sprayer);
            assert!(!is_won(&session), "{round}, {seed}, {sprayer:?}");
        }
    }
}

#[test]
fn firing_without_aim_loses_the_first_round() {
    assert_spraying_loses(1, 1..=1);
}

#[test]
fn sweep_firing_without_aim_loses_every_round() {
    (1..=3).for_each(|round| assert_spraying_loses(round, 2..=6));
}

#[test]
fn sweep_firing_without_aim_loses_the_first_round_in_every_boat() {
    let mut fixture = SceneFixture::new(Scene::Periscope(1));
    fixture.loadout.crew = vec!["loader".into(), "gunner".into()];
    for (seed, boat) in (1..).zip(BOATS) {
        fixture.loadout.boat = boat.into();
        assert!(!is_won(&spray(&fixture, seed, Sprayer::Waiting)), "{boat}");
    }
}

#[test]
fn each_seed_brings_each_rounds_convoy_its_own_way_at_the_same_ranges() {
    (1..=Scene::PERISCOPES).for_each(assert_seeds_differ);
}

fn assert_seeds_differ(round: u8) {
    let fixture = SceneFixture::new(Scene::Periscope(round));
    let convoys = [1, 2, 3, 4].map(|seed| {
        let battle = fixture.start(1, seed).battle;
        let from = battle.subs[PLAYER].boat.position.with_y(0.0);
        let ships = battle.ships.iter();
        Vec::from_iter(ships.map(|ship| (ship.position - from, ship.speed_m_per_s)))
    });
    assert!(!convoys[0].is_empty());
    for pair in convoys.windows(2) {
        for ((one, one_speed), (other, other_speed)) in pair[0].iter().zip(&pair[1]) {
            assert!(one.distance(*other) > 1.0 && one_speed != other_speed);
            assert!((one.length() - other.length()).abs() < 0.1);
        }
    }
}
