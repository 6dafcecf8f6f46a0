//! Rock: boulders, spires, pillars, arches and bergs, each a chain of balls that is both drawn and collided with.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::map::{Arch, Berg, Map, MapSpot, Pillar, Spire};
use super::{Roof, Seabed, collision_grid::CollisionGrid};
use crate::base::maths::{Capsule, FastMinMax, Rng, unit_vector};

/// Boulders keep this far from the tour, which leaves lanes to sail down.
const LANE_M: f32 = 4.0;
/// Boulders keep this far from a base, a crate, and the solids of a landmark.
const BASE_M: f32 = 33.0;
const CRATE_M: f32 = 8.0;
const LANDMARK_M: f32 = 10.0;

#[derive(Clone, Debug)]
pub struct Rock {
    /// The centres and radii of two or more balls, which its skin joins.
    pub spine: Vec<(Vec3, f32)>,
    /// Whether it is a berg, which hangs from the surface.
    pub is_ice: bool,
}

impl Rock {
    /// All the rock of a map, given the solids of its landmarks.
    pub fn all(
        map: &Map,
        seabed: &Seabed,
        roof: Option<&Roof>,
        landmarks: &CollisionGrid,
    ) -> Vec<Self> {
        let mut rng = Rng::new(map.seed.into(), "rocks");
        let ground = |spot: Vec2| Vec3::new(spot.x, seabed.height(spot.x, spot.y), spot.y);
        let mut rocks = Vec::new();
        for arch in &map.arches {
            rocks.push(Self::arch(
                arch,
                arch.feet.map(|foot| ground(foot.0)),
                &mut rng,
            ));
        }
        for spire in &map.spires {
            rocks.push(Self::spire(spire, ground(spire.at.0), &mut rng));
        }
        for berg in map.ice.iter().flat_map(|ice| &ice.bergs) {
            rocks.push(Self::berg(berg, &mut rng));
        }
        for (def, roof) in map.roof.iter().zip(roof) {
            for pillar in &def.pillars {
                rocks.push(Self::pillar(pillar, ground(pillar.at.0), roof, &mut rng));
            }
        }
        let [smallest, largest] = map.rocks.radius_m.map(|radius| *radius);
        for _ in 0..*map.rocks.heaps {
            let heap = Vec2::new(rng.between(0.03, 0.97), rng.between(0.03, 0.97)) * map.size_m();
            let mut radius = rng.between(smallest, largest);
            let mut spot = heap;
            for _ in 0..1 + rng.below(3) {
                let mut near = landmarks.near(spot, radius + LANDMARK_M);
                if is_clear(map, spot, radius) && near.next().is_none() {
                    rocks.push(Self::boulder(ground(spot), radius, &mut rng));
                }
                spot = heap + unit_vector(rng.between(-PI, PI)) * radius * 1.3;
                radius = (radius * rng.between(0.5, 0.8)).at_least(smallest);
            }
        }
        rocks
    }

    /// What boats collide with: one capsule between each two balls.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        self.spine.windows(2).map(|pair| Capsule {
            a: pair[0].0,
            b: pair[1].0,
            radius: (pair[0].1 + pair[1].1) / 2.0,
        })
    }

    fn boulder(ground: Vec3, radius: f32, rng: &mut Rng) -> Self {
        let lean = rng.in_ball() * 0.45 + Vec3::Y * 0.55;
        let foot = ground - Vec3::Y * radius * 0.3;
        Self {
            spine: vec![(foot, radius * 1.05), (foot + lean * radius, radius * 0.85)],
            is_ice: false,
        }
    }

    fn spire(spire: &Spire, ground: Vec3, rng: &mut Rng) -> Self {
        let ball = |step: u8| {
            let rise = f32::from(step) / 4.0;
            let bulge = if step % 2 == 1 { 0.85 } else { 1.05 };
            let centre = ground + Vec3::Y * (rise * *spire.height_m - 1.0) + rng.in_ball() * 1.3;
            (centre, *spire.radius_m * (1.0 - 0.55 * rise) * bulge)
        };
        Self {
            spine: (0..=4).map(ball).collect(),
            is_ice: false,
        }
    }

    fn pillar(pillar: &Pillar, ground: Vec3, roof: &Roof, rng: &mut Rng) -> Self {
        const GIRTHS: [f32; 7] = [1.25, 0.8, 0.58, 0.48, 0.6, 0.85, 1.35];
        let height_m = (roof.height(ground.x, ground.z) - ground.y).at_least(4.0) + 3.0;
        let ball = |(step, girth): (u8, f32)| {
            let rise_m = f32::from(step) / 6.0 * height_m - 1.0;
            let centre = ground + Vec3::Y * rise_m + rng.in_ball() * 0.6;
            (centre, *pillar.radius_m * girth)
        };
        Self {
            spine: (0..).zip(GIRTHS).map(ball).collect(),
            is_ice: false,
        }
    }

    fn arch(arch: &Arch, [start, end]: [Vec3; 2], rng: &mut Rng) -> Self {
        let ball = |step: u8| {
            let (rise, along) = libm::sincosf(f32::from(step) / 8.0 * PI);
            let centre =
                start.lerp(end, (1.0 - along) / 2.0) + Vec3::Y * (rise * *arch.height_m - 1.0);
            let radius = *arch.radius_m * (1.6 - 0.6 * rise) * rng.between(0.88, 1.12);
            (centre + rng.in_ball() * 0.8, radius)
        };
        Self {
            spine: (0..=8).map(ball).collect(),
            is_ice: false,
        }
    }

    fn berg(berg: &Berg, rng: &mut Rng) -> Self {
        const GIRTHS: [f32; 5] = [1.0, 0.95, 0.76, 0.56, 0.34];
        let lean = unit_vector(rng.between(-PI, PI)) * *berg.radius_m * 0.3;
        let drop_m = (*berg.depth_m - *berg.radius_m * GIRTHS[4]).at_least(4.0);
        let ball = |(step, girth): (u8, f32)| {
            let share = f32::from(step) / 4.0;
            let spot = berg.at.0 + lean * share * share;
            let centre = Vec3::new(spot.x, -share * drop_m, spot.y);
            (centre, *berg.radius_m * girth)
        };
        Self {
            spine: (0..).zip(GIRTHS).map(ball).collect(),
            is_ice: true,
        }
    }
}

/// Whether a boulder here would leave the tour, the bases and the crates alone.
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
    let avoids = |spots: &[MapSpot], berth_m: f32| {
        (spots.iter()).all(|other| other.0.distance(spot) > berth_m + radius * 1.3)
    };
    (0..map.tour.len()).all(|index| lane(index).distance(spot.extend(0.0)) > radius)
        && avoids(&map.bases, BASE_M)
        && avoids(&map.crates, CRATE_M)
}
