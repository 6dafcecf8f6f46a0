//! How a dive plays.

use super::*;
use crate::content::{Checkout, load};
use crate::sea::Autopilot;

const FULL_AHEAD: Controls = Controls {
    throttle: 1.0,
    rudder: 0.0,
    ballast: 0.0,
    fire: false,
};

fn start(seed: u64) -> (Place, Dive) {
    let place = Place::reef();
    let dive = Dive::new(&place, load(&Checkout, "boats", "dabchick").unwrap(), seed);
    (place, dive)
}

fn hold(dive: &mut Dive, place: &Place, controls: Controls, ticks: u32) -> Vec<Happening> {
    let mut happenings = Vec::new();
    for _ in 0..ticks {
        dive.step(place, controls);
        happenings.extend(&dive.happenings);
    }
    happenings
}

#[test]
fn a_boat_gathers_way_and_coasts_to_a_dead_stop() {
    let (place, mut dive) = start(1);
    dive.boat.position.y = -5.0;
    let top = *dive.design.speed_m_per_s;
    hold(&mut dive, &place, FULL_AHEAD, 30);
    assert!((0.05 * top..0.3 * top).contains(&dive.boat.speed_m_per_s()));
    hold(&mut dive, &place, FULL_AHEAD, 600);
    assert!(dive.boat.speed_m_per_s() > 0.95 * top);
    hold(&mut dive, &place, Controls::default(), 60);
    assert!(dive.boat.speed_m_per_s() > 0.5 * top);
    hold(&mut dive, &place, Controls::default(), 3000);
    assert_eq!(dive.boat.velocity, Vec3::ZERO);
}

#[test]
fn right_rudder_turns_to_starboard() {
    let (place, mut dive) = start(1);
    let before = dive.boat.bearing_rad;
    hold(
        &mut dive,
        &place,
        Controls {
            rudder: 1.0,
            ..FULL_AHEAD
        },
        120,
    );
    assert!(dive.boat.bearing_rad - before > 0.4);
}

#[test]
fn blown_tanks_bring_a_boat_to_the_surface_and_no_further() {
    let (place, mut dive) = start(1);
    for _ in 0..1200 {
        dive.step(
            &place,
            Controls {
                ballast: 1.0,
                ..Controls::default()
            },
        );
        assert!(dive.boat.position.y < 0.6);
    }
    assert!(dive.boat.position.y > -1.5);
}

#[test]
fn a_sinking_boat_bumps_the_seabed_and_rests_on_it() {
    let (place, mut dive) = start(1);
    let happenings = hold(
        &mut dive,
        &place,
        Controls {
            ballast: -1.0,
            ..Controls::default()
        },
        600,
    );
    assert!(matches!(happenings[0], Happening::Bump(..)));
    let at = dive.boat.position;
    assert!((1.0..2.5).contains(&(at.y - place.seabed.height(at.x, at.z))));
}

#[test]
fn no_helmsman_can_drive_into_rock_or_seabed_or_far_off_the_map() {
    for seed in 0..4 {
        let (place, mut dive) = start(seed);
        let mut dice = Dice::new(seed, "helm");
        for _ in 0..60 {
            let (rudder, ballast) = (dice.between(-0.6, 0.6), dice.between(-1.0, 0.2));
            for _ in 0..150 {
                dive.step(
                    &place,
                    Controls {
                        rudder,
                        ballast,
                        ..FULL_AHEAD
                    },
                );
                let hull = dive.boat.hull(&dive.design);
                for point in [hull.a, dive.boat.position, hull.b] {
                    assert_eq!(place.escape(point, hull.radius - 0.3), None, "seed {seed}");
                }
                assert!(place.way_back(dive.boat.position).length() < 25.0);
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
            ..FULL_AHEAD
        },
        60,
    );
    hold(&mut tame, &place, FULL_AHEAD, 60);
    assert_eq!(wild.hash(), tame.hash());
}

#[test]
fn two_tubes_fire_in_turn_and_then_must_reload() {
    let (place, mut dive) = start(1);
    let reload = *dive.design.reload_ticks as u32;
    let mut launches = |ticks| {
        let happenings = hold(
            &mut dive,
            &place,
            Controls {
                fire: true,
                ..Controls::default()
            },
            ticks,
        );
        happenings
            .iter()
            .filter(|happening| matches!(happening, Happening::Launch(_)))
            .count()
    };
    assert_eq!(
        [launches(10), launches(reload - 10), launches(1)],
        [1, 1, 1]
    );
}

#[test]
fn a_torpedo_blows_up_on_the_seabed() {
    let (place, mut dive) = start(1);
    dive.torpedoes
        .push(Torpedo::launch(dive.boat.position, Vec3::NEG_Y, 0.0));
    let [Happening::Blast(at)] = hold(&mut dive, &place, Controls::default(), 90)[..] else {
        panic!("there should be one blast");
    };
    assert!((at.y - place.seabed.height(at.x, at.z)).abs() < 0.5);
    assert!(dive.torpedoes.is_empty());
}

#[test]
fn the_autopilot_passes_every_stop_of_the_tour_and_hits_nothing() {
    for seed in 1..=3 {
        let (place, mut dive) = start(seed);
        let mut autopilot = Autopilot::default();
        let mut unseen: Vec<_> = (0..place.map.tour.len())
            .map(|stop| place.tour_stop(stop))
            .collect();
        for tick in 0..12_000 {
            dive.step(&place, autopilot.steer(&dive, &place));
            let bump = dive
                .happenings
                .iter()
                .find(|h| matches!(h, Happening::Bump(..)));
            assert_eq!(bump, None, "seed {seed}, tick {tick}");
            unseen.retain(|stop| stop.distance(dive.boat.position) > 12.0);
        }
        assert_eq!(unseen, []);
    }
}
