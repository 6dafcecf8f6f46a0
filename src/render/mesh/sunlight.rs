//! The light of the sun and the sky on a surface, under some depth of water.

use glam::Vec3;

use crate::base::maths::FastMinMax;
use crate::sim::sea::map::WaterDef;

/// The depth at which a map gives what is left of white light.
const ABSORPTION_DEPTH_M: f32 = 40.0;

/// Scenery has it baked in. `solid.v.pica` works out the same for what moves.
#[derive(Clone, Copy, Debug)]
pub struct Sunlight {
    pub to_sun: Vec3,
    pub sun: Vec3,
    pub sky: Vec3,
    /// The share of each colour that a metre of water takes.
    pub absorption_per_m: Vec3,
}

impl Sunlight {
    /// The share of the sky's light that an upright surface lacks, and one that faces down twice.
    pub const SKY_SLOPE: f32 = 0.27;

    pub fn new(water: &WaterDef, to_sun: Vec3) -> Self {
        Self {
            to_sun,
            sun: water.sun.0,
            sky: water.sky.0,
            absorption_per_m: (1.0 - water.at_depth.0) / ABSORPTION_DEPTH_M,
        }
    }

    /// The light on a surface at a height, which faces along a unit normal.
    #[inline(always)]
    pub fn on(&self, normal: Vec3, height_m: f32) -> Vec3 {
        let sky_share = 1.0 - Self::SKY_SLOPE + Self::SKY_SLOPE * normal.y;
        (self.sun * normal.dot(self.to_sun).at_least(0.0) + self.sky * sky_share)
            * self.left_at(height_m)
    }

    /// The share of each colour that comes down to a height.
    #[inline(always)]
    pub fn left_at(&self, height_m: f32) -> Vec3 {
        1.0 + self.absorption_per_m * height_m
    }
}
