//! Rock: boulders, spires and arches, each a chain of balls that is both drawn and collided with.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::Seabed;
use super::map::{Arch, Map, Spire};
use crate::maths::{Capsule, Dice, unit};

/// Boulders keep this far from the tour, which leaves lanes to sail down.
const LANE_M: f32 = 2.0;

/// One rock.
#[derive(Clone, Debug)]
pub struct Rock {
    /// The centres and radii of two or more balls, which its skin joins.
    pub spine: Vec<(Vec3, f32)>,
}

impl Rock {
    /// All the rock of a map.
    pub fn all(map: &Map, seabed: &Seabed) -> Vec<Self> {
        let mut dice = Dice::new(map.seed.into(), "rocks");
        let ground = |spot: Vec2| Vec3::new(spot.x, seabed.height(spot.x, spot.y), spot.y);
        let mut rocks = Vec::new();
        for arch in &map.arches {
            rocks.push(Self::arch(
                arch,
                arch.feet.map(|foot| ground(foot.0)),
                &mut dice,
            ));
        }
        for spire in &map.spires {
            rocks.push(Self::spire(spire, ground(spire.at.0), &mut dice));
        }
        let [smallest, largest] = map.rocks.radius_m.map(|radius| *radius);
        for _ in 0..*map.rocks.heaps {
            let heap = Vec2::new(dice.between(0.03, 0.97), dice.between(0.03, 0.97)) * map.size_m();
            let mut radius = dice.between(smallest, largest);
            let mut spot = heap;
            for _ in 0..1 + dice.below(3) {
                if is_clear(map, spot, radius) {
                    rocks.push(Self::boulder(ground(spot), radius, &mut dice));
                }
                spot = heap + unit(dice.between(-PI, PI)) * radius * 1.3;
                radius = (radius * dice.between(0.5, 0.8)).max(smallest);
            }
        }
        rocks
    }

    /// Its solid parts.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        self.spine.windows(2).map(|pair| Capsule {
            a: pair[0].0,
            b: pair[1].0,
            radius: (pair[0].1 + pair[1].1) / 2.0,
        })
    }

    fn boulder(ground: Vec3, radius: f32, dice: &mut Dice) -> Self {
        let lean = dice.in_ball() * 0.45 + Vec3::Y * 0.55;
        let foot = ground - Vec3::Y * radius * 0.3;
        Self {
            spine: vec![(foot, radius * 1.05), (foot + lean * radius, radius * 0.85)],
        }
    }

    fn spire(spire: &Spire, ground: Vec3, dice: &mut Dice) -> Self {
        let ball = |step: u8| {
            let rise = f32::from(step) / 4.0;
            let bulge = if step % 2 == 1 { 0.85 } else { 1.05 };
            let centre = ground + Vec3::Y * (rise * *spire.height_m - 1.0) + dice.in_ball() * 1.3;
            (centre, *spire.radius_m * (1.0 - 0.55 * rise) * bulge)
        };
        Self {
            spine: (0..=4).map(ball).collect(),
        }
    }

    fn arch(arch: &Arch, [start, end]: [Vec3; 2], dice: &mut Dice) -> Self {
        let ball = |step: u8| {
            let (rise, along) = libm::sincosf(f32::from(step) / 8.0 * PI);
            let centre =
                start.lerp(end, (1.0 - along) / 2.0) + Vec3::Y * (rise * *arch.height_m - 1.0);
            let radius = *arch.radius_m * (1.6 - 0.6 * rise) * dice.between(0.88, 1.12);
            (centre + dice.in_ball() * 0.8, radius)
        };
        Self {
            spine: (0..=8).map(ball).collect(),
        }
    }
}

/// Whether a boulder here would leave the tour and the landmarks alone.
fn is_clear(map: &Map, spot: Vec2, radius: f32) -> bool {
    let flat = |index: usize| {
        let [east, south, _] = map.tour[index % map.tour.len()];
        Vec3::new(*east, *south, 0.0)
    };
    let lane = |index| Capsule {
        a: flat(index),
        b: flat(index + 1),
        radius: LANE_M,
    };
    (0..map.tour.len()).all(|index| lane(index).distance(spot.extend(0.0)) > radius)
        && map
            .landmarks
            .iter()
            .all(|landmark| landmark.at.0.distance(spot) > 18.0 + radius)
}
