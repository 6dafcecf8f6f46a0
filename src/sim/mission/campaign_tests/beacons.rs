//! The straight way to every beacon is clear water.

use glam::Vec3Swizzles;

use super::*;
use crate::base::assets::RepoStorage;
use crate::base::maths::Capsule;
use crate::sim::loadout::BoatClass;
use crate::sim::mission::SceneInfo;
use crate::sim::mission::runner::BEACON_M;
use crate::sim::mission::script::Condition;
use crate::sim::sea::World;
use crate::sim::time::ticks;

/// The straight line between two beacons has this much water round it, and a hull this much.
const LINE_MARGIN_M: f32 = 3.5;
const HULL_MARGIN_M: f32 = 1.0;

/// A way of following beacons.
#[derive(Clone, Copy, Debug)]
struct Helmsman {
    throttle: f32,
    /// How far short of a beacon they turn for the next.
    early_m: f32,
    /// How long they hold their course once they have passed one.
    late_s: f32,
}

const HELMSMEN: [Helmsman; 4] = {
    let prompt = Helmsman {
        throttle: 1.0,
        early_m: 0.0,
        late_s: 0.0,
    };
    [
        prompt,
        Helmsman {
            throttle: 0.5,
            ..prompt
        },
        Helmsman {
            early_m: 6.0,
            ..prompt
        },
        Helmsman {
            late_s: 1.5,
            ..prompt
        },
    ]
};

/// Sails past some beacons, and returns where the boat first came too near to anything.
fn first_scrape(
    mut boat: Boat,
    beacons: &[Vec3],
    helmsman: Helmsman,
    world: &World,
) -> Option<Vec3> {
    let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
    let [across_m, up_m] = BEACON_M;
    for (index, &beacon) in beacons.iter().enumerate() {
        let reach_m = across_m + helmsman.early_m * f32::from(index + 1 < beacons.len());
        for tick in 0.. {
            assert!(tick < MINUTE, "{helmsman:?} circles {beacon}");
            let way = beacon - boat.position;
            if way.xz().length() < reach_m && way.y.abs() < up_m {
                break;
            }
            let mut controls = steer_for(&boat, beacon, helmsman.throttle);
            if index > 0 && tick < ticks(helmsman.late_s) {
                controls.rudder = 0.0;
                controls.ballast = 0.0;
            }
            boat.step(&stats, controls, world, tick);
            let hull = Capsule {
                radius: stats.radius_m + HULL_MARGIN_M,
                ..boat.hull(&stats)
            };
            if world.capsule_push_out(&hull).is_some() {
                return Some(boat.position);
            }
        }
    }
    None
}

/// Each run of beacons that no other task interrupts, and the boat as it sets out on it.
fn runs(fixture: &SceneFixture) -> Vec<(Boat, Vec<Vec3>)> {
    let script = SceneInfo::load(&RepoStorage, fixture.scene)
        .unwrap()
        .script
        .unwrap();
    let mut position = script.start.get_ref().position(&fixture.world);
    let mut bearing_rad = Some(script.bearing_deg.to_radians());
    let stages = script
        .objectives
        .get_ref()
        .iter()
        .map(|stage| match &stage.until {
            Condition::Reach(points) => points.get_ref().as_slice(),
            _ => &[],
        });
    let mut runs = Vec::new();
    for run in Vec::from_iter(stages).split(|points| points.is_empty()) {
        let points = run.iter().copied().flatten();
        let beacons = Vec::from_iter(points.map(|it| it.get_ref().position(&fixture.world)));
        if let Some(&last) = beacons.last() {
            let boat = Boat {
                position,
                bearing_rad: (bearing_rad.take()).unwrap_or(bearing_of(beacons[0] - position)),
                ..Boat::default()
            };
            runs.push((boat, beacons));
            position = last;
        }
    }
    runs
}

#[test]
fn the_straight_way_to_every_beacon_is_clear_for_one_who_turns_early_or_late() {
    let mut count = 0;
    for fixture in missions() {
        let SceneFixture { scene, world, .. } = &fixture;
        for (boat, beacons) in runs(&fixture) {
            count += beacons.len();
            for (from, to) in [boat.position].iter().chain(&beacons).zip(&beacons) {
                let mut line = (0..=60u8).map(|step| from.lerp(*to, f32::from(step) / 60.0));
                let blocked = line.find(|&at| world.sphere_push_out(at, LINE_MARGIN_M).is_some());
                assert_eq!(blocked, None, "{scene}, on the line to {to}");
            }
            for helmsman in HELMSMEN {
                let scrape = first_scrape(boat.clone(), &beacons, helmsman, world);
                assert_eq!(scrape, None, "{scene}, {helmsman:?}");
            }
        }
    }
    assert!(count > 30);
}
