//! How a boat handles.

use super::*;
use crate::base::maths::Rng;
use crate::sim::time::ticks;

fn full_ahead() -> Controls {
    Controls {
        throttle: 1.0,
        ..Controls::default()
    }
}

/// A lone, unsinkable boat near the start of the reef's tour.
fn start(seed: u64) -> (World, Battle) {
    let world = World::reef();
    let position = world.tour_stop(0) + Rng::new(seed, "start").in_ball();
    let sub = Sub::new(Team::Blue, dabchick(), position, 0.0);
    let mut battle = Battle::new(&world);
    battle.subs.push(Sub {
        is_unsinkable: true,
        ..sub
    });
    (world, battle)
}

fn step(battle: &mut Battle, world: &World, controls: Controls) {
    battle.set_controls(PLAYER, controls);
    battle.step(world);
}

fn hold(battle: &mut Battle, world: &World, controls: Controls, ticks: u32) -> Vec<BattleEvent> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        step(battle, world, controls);
        events.extend(&battle.events);
    }
    events
}

#[test]
fn a_boat_gathers_way_and_coasts_to_a_dead_stop() {
    let (world, mut battle) = start(1);
    battle.subs[PLAYER].boat.position.y = -5.0;
    let top = battle.subs[PLAYER].stats.speed_m_per_s;
    hold(&mut battle, &world, full_ahead(), 30);
    assert!((0.05 * top..0.3 * top).contains(&battle.subs[PLAYER].boat.speed_m_per_s()));
    hold(&mut battle, &world, full_ahead(), 600);
    assert!(battle.subs[PLAYER].boat.speed_m_per_s() > 0.95 * top);
    hold(&mut battle, &world, Controls::default(), 60);
    assert!(battle.subs[PLAYER].boat.speed_m_per_s() > 0.5 * top);
    hold(&mut battle, &world, Controls::default(), 3000);
    assert_eq!(battle.subs[PLAYER].boat.velocity, Vec3::ZERO);
}

#[test]
fn right_rudder_turns_to_starboard() {
    let (world, mut battle) = start(1);
    let before = battle.subs[PLAYER].boat.bearing_rad;
    hold(
        &mut battle,
        &world,
        Controls {
            rudder: 1.0,
            ..full_ahead()
        },
        120,
    );
    assert!(battle.subs[PLAYER].boat.bearing_rad - before > 0.4);
}

#[test]
fn blown_tanks_bring_a_boat_to_the_surface_and_no_further() {
    let (world, mut battle) = start(1);
    for _ in 0..1200 {
        step(
            &mut battle,
            &world,
            Controls {
                ballast: 1.0,
                ..Controls::default()
            },
        );
        assert!(battle.subs[PLAYER].boat.position.y < 0.6);
    }
    assert!(battle.subs[PLAYER].boat.position.y > -1.5);
}

#[test]
fn a_sinking_boat_bumps_the_seabed_and_rests_on_it() {
    let (world, mut battle) = start(1);
    let events = hold(
        &mut battle,
        &world,
        Controls {
            ballast: -1.0,
            ..Controls::default()
        },
        600,
    );
    assert!(matches!(events[0], BattleEvent::Bump { .. }));
    let at = battle.subs[PLAYER].boat.position;
    assert!((1.0..2.5).contains(&(at.y - world.seabed.height(at.x, at.z))));
}

#[test]
fn no_steering_can_drive_into_rock_or_seabed_or_far_off_the_map() {
    for seed in 0..4 {
        let (world, mut battle) = start(seed);
        let mut rng = Rng::new(seed, "helm");
        for _ in 0..60 {
            let rudder = rng.between(-0.6, 0.6);
            let ballast = rng.between(-1.0, 0.2);
            for _ in 0..150 {
                step(
                    &mut battle,
                    &world,
                    Controls {
                        rudder,
                        ballast,
                        ..full_ahead()
                    },
                );
                let hull = battle.subs[PLAYER].capsule();
                for point in [hull.a, battle.subs[PLAYER].boat.position, hull.b] {
                    assert_eq!(
                        world.sphere_push_out(point, hull.radius - 0.3),
                        None,
                        "seed {seed}"
                    );
                }
                assert!(
                    world
                        .offset_to_bounds(battle.subs[PLAYER].boat.position)
                        .length()
                        < 25.0
                );
            }
        }
    }
}

#[test]
fn controls_past_their_limits_do_no_more_than_at_them() {
    let (world, mut wild) = start(1);
    let mut tame = wild.clone();
    hold(
        &mut wild,
        &world,
        Controls {
            throttle: 9.0,
            rudder: f32::NAN,
            ..full_ahead()
        },
        60,
    );
    hold(&mut tame, &world, full_ahead(), 60);
    assert_eq!(wild.subs[PLAYER].boat, tame.subs[PLAYER].boat);
}

#[test]
fn two_tubes_fire_in_turn_and_then_must_reload() {
    let (world, mut battle) = start(1);
    let reload = ticks(battle.subs[PLAYER].stats.reload_s);
    let mut launches = |count| {
        let events = hold(
            &mut battle,
            &world,
            Controls {
                fire: true,
                ..Controls::default()
            },
            count,
        );
        events
            .iter()
            .filter(|event| matches!(event, BattleEvent::Launch { .. }))
            .count()
    };
    assert_eq!(
        [launches(10), launches(reload - 10), launches(1)],
        [1, 1, 1]
    );
}
