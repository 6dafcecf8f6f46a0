//! How a boat handles.

use super::*;
use crate::maths::Dice;

fn full_ahead() -> Controls {
    Controls {
        throttle: 1.0,
        ..Controls::default()
    }
}

/// A lone, unsinkable boat near the start of the reef's tour.
fn start(seed: u64) -> (Place, Battle) {
    let place = Place::reef();
    let position = place.tour_stop(0) + Dice::new(seed, "start").in_ball();
    let sub = Sub::new(Team::Blue, dabchick(), position, 0.0);
    let mut battle = Battle::new(&place);
    battle.subs.push(Sub {
        is_unsinkable: true,
        ..sub
    });
    (place, battle)
}

fn step(battle: &mut Battle, place: &Place, controls: Controls) {
    battle.command(0, controls);
    battle.step(place);
}

fn hold(battle: &mut Battle, place: &Place, controls: Controls, ticks: u32) -> Vec<Happening> {
    let mut happenings = Vec::new();
    for _ in 0..ticks {
        step(battle, place, controls);
        happenings.extend(&battle.happenings);
    }
    happenings
}

#[test]
fn a_boat_gathers_way_and_coasts_to_a_dead_stop() {
    let (place, mut battle) = start(1);
    battle.subs[0].boat.position.y = -5.0;
    let top = battle.subs[0].stats.speed_m_per_s;
    hold(&mut battle, &place, full_ahead(), 30);
    assert!((0.05 * top..0.3 * top).contains(&battle.subs[0].boat.speed_m_per_s()));
    hold(&mut battle, &place, full_ahead(), 600);
    assert!(battle.subs[0].boat.speed_m_per_s() > 0.95 * top);
    hold(&mut battle, &place, Controls::default(), 60);
    assert!(battle.subs[0].boat.speed_m_per_s() > 0.5 * top);
    hold(&mut battle, &place, Controls::default(), 3000);
    assert_eq!(battle.subs[0].boat.velocity, Vec3::ZERO);
}

#[test]
fn right_rudder_turns_to_starboard() {
    let (place, mut battle) = start(1);
    let before = battle.subs[0].boat.bearing_rad;
    hold(
        &mut battle,
        &place,
        Controls {
            rudder: 1.0,
            ..full_ahead()
        },
        120,
    );
    assert!(battle.subs[0].boat.bearing_rad - before > 0.4);
}

#[test]
fn blown_tanks_bring_a_boat_to_the_surface_and_no_further() {
    let (place, mut battle) = start(1);
    for _ in 0..1200 {
        step(
            &mut battle,
            &place,
            Controls {
                ballast: 1.0,
                ..Controls::default()
            },
        );
        assert!(battle.subs[0].boat.position.y < 0.6);
    }
    assert!(battle.subs[0].boat.position.y > -1.5);
}

#[test]
fn a_sinking_boat_bumps_the_seabed_and_rests_on_it() {
    let (place, mut battle) = start(1);
    let happenings = hold(
        &mut battle,
        &place,
        Controls {
            ballast: -1.0,
            ..Controls::default()
        },
        600,
    );
    assert!(matches!(happenings[0], Happening::Bump { .. }));
    let at = battle.subs[0].boat.position;
    assert!((1.0..2.5).contains(&(at.y - place.seabed.height(at.x, at.z))));
}

#[test]
fn no_helmsman_can_drive_into_rock_or_seabed_or_far_off_the_map() {
    for seed in 0..4 {
        let (place, mut battle) = start(seed);
        let mut dice = Dice::new(seed, "helm");
        for _ in 0..60 {
            let (rudder, ballast) = (dice.between(-0.6, 0.6), dice.between(-1.0, 0.2));
            for _ in 0..150 {
                step(
                    &mut battle,
                    &place,
                    Controls {
                        rudder,
                        ballast,
                        ..full_ahead()
                    },
                );
                let hull = battle.subs[0].capsule();
                for point in [hull.a, battle.subs[0].boat.position, hull.b] {
                    assert_eq!(place.escape(point, hull.radius - 0.3), None, "seed {seed}");
                }
                assert!(place.way_back(battle.subs[0].boat.position).length() < 25.0);
            }
        }
    }
}

#[test]
fn levers_past_their_stops_do_no_more_than_at_them() {
    let (place, mut wild) = start(1);
    let mut tame = wild.clone();
    hold(
        &mut wild,
        &place,
        Controls {
            throttle: 9.0,
            rudder: f32::NAN,
            ..full_ahead()
        },
        60,
    );
    hold(&mut tame, &place, full_ahead(), 60);
    assert_eq!(wild.subs[0].boat, tame.subs[0].boat);
}

#[test]
fn two_tubes_fire_in_turn_and_then_must_reload() {
    let (place, mut battle) = start(1);
    let reload = u32::from(ticks(battle.subs[0].stats.reload_s));
    let mut launches = |count| {
        let happenings = hold(
            &mut battle,
            &place,
            Controls {
                fire: true,
                ..Controls::default()
            },
            count,
        );
        happenings
            .iter()
            .filter(|happening| matches!(happening, Happening::Launch { .. }))
            .count()
    };
    assert_eq!(
        [launches(10), launches(reload - 10), launches(1)],
        [1, 1, 1]
    );
}
