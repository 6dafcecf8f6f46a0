//! Flat ice: a raft of capsules side by side, which is both drawn and collided with.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::map::{FloeDef, Map};
use crate::base::maths::{Capsule, FastMinMax, Rng, unit_vector};

/// Near enough together that the grooves between capsules are too shallow to hold a boat.
const SPACING_M: f32 = 3.6;

#[derive(Clone, Debug)]
pub struct Floe {
    pub at: Vec2,
    /// Its solid parts, in order from one side to the other.
    pub capsules: Vec<Capsule>,
}

impl Floe {
    /// The height of each capsule's axis. It is that of a surfaced boat, which is therefore pushed
    /// aside and not under.
    pub const AXIS_M: f32 = -0.7;
    pub const RADIUS_M: f32 = 2.8;
    /// The mean height of the underside.
    pub const KEEL_M: f32 = Self::AXIS_M - Self::RADIUS_M + 0.2;

    /// All the floes of a map.
    pub fn all(map: &Map) -> Vec<Self> {
        let mut rng = Rng::new(map.seed.into(), "floes");
        let sheets = map.ice.iter().flat_map(|ice| &ice.floes);
        sheets.map(|sheet| Self::new(sheet, &mut rng)).collect()
    }

    fn new(sheet: &FloeDef, rng: &mut Rng) -> Self {
        let along = unit_vector(rng.between(-PI, PI));
        let radius = *sheet.radius_m - Self::RADIUS_M;
        let each_side = (radius * 0.92 / SPACING_M) as i32;
        // Straight breaks across its ends make it a shard, where it would be a disc.
        let breaks = [(); 2].map(|()| (rng.between(0.7, 0.9) * radius, rng.between(-0.5, 0.5)));
        let capsule = |index: i32| {
            let across = index as f32 * SPACING_M;
            let chord = (radius * radius - across * across).sqrt();
            let [a, b] = [(breaks[0], -1.0), (breaks[1], 1.0)].map(|((out, slant), way)| {
                let reach = chord.at_most(out + slant * across) * rng.between(0.93, 1.0);
                let spot = sheet.at.0 + along.perp() * across + along * reach * way;
                Vec3::new(spot.x, Self::AXIS_M, spot.y)
            });
            Capsule {
                a,
                b,
                radius: Self::RADIUS_M,
            }
        };
        Self {
            at: sheet.at.0,
            capsules: (-each_side..=each_side).map(capsule).collect(),
        }
    }
}
