//! The lights that stand on a map: those of its landmarks, and of its pockets of air.

use glam::Vec3;

use super::{Map, Placement};
use crate::base::assets::Colour;
use crate::base::maths::FastMinMax;

/// A pocket's light hangs at this height, and reaches this far beyond its radius.
const POCKET_HEIGHT_M: f32 = -10.0;
const POCKET_REACH_M: f32 = 34.0;

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    pub reach_m: f32,
    pub colour: Colour,
    /// Whether it comes from one point, as a lamp's does and a pocket's does not.
    pub is_lamp: bool,
}

/// They are in order from north to south, so that a search reads few of them.
#[derive(Clone, Debug)]
pub struct Lights {
    all: Vec<Light>,
    longest_reach_m: f32,
}

impl Lights {
    pub fn new(map: &Map, landmarks: &[Placement]) -> Self {
        let lamps = landmarks.iter().filter_map(|placement| {
            let light = map.landmarks[placement.landmark_index].light?;
            Some(Light {
                position: (placement.to_world).transform_point3(Vec3::Y * *light.height_m),
                reach_m: *light.reach_m,
                colour: light.colour,
                is_lamp: true,
            })
        });
        let pockets = map.roof.iter().flat_map(|roof| {
            roof.pockets.iter().map(|pocket| Light {
                position: Vec3::new(pocket.at.0.x, POCKET_HEIGHT_M, pocket.at.0.y),
                reach_m: *pocket.radius_m + POCKET_REACH_M,
                colour: roof.light,
                is_lamp: false,
            })
        });
        let mut all: Vec<_> = lamps.chain(pockets).collect();
        all.sort_by(|a, b| a.position.z.total_cmp(&b.position.z));
        Self {
            longest_reach_m: all.iter().map(|it| it.reach_m).fold(0.0, f32::at_least),
            all,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// At least those that stand within `range_m` of a point.
    pub fn near(&self, point: Vec3, range_m: f32) -> &[Light] {
        let [first, end] = [point.z - range_m, point.z + range_m]
            .map(|z| self.all.partition_point(|light| light.position.z < z));
        &self.all[first..end.max(first)]
    }

    /// Those that shine on anything within `range_m` of a point, seen from above.
    pub fn reaching(&self, point: Vec3, range_m: f32) -> impl Iterator<Item = &Light> {
        let near = self.near(point, range_m + self.longest_reach_m).iter();
        near.filter(move |light| {
            (light.position - point).with_y(0.0).length() < light.reach_m + range_m
        })
    }

    pub fn shine_on(&self, point: Vec3) -> bool {
        (self.reaching(point, 0.0)).any(|light| light.position.distance(point) < light.reach_m)
    }
}
