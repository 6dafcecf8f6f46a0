//! Draws the land on the horizon: two ranges of hills in a map's stone, or under its ice.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::HORIZON_M;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, Noise, direction, ramp};
use crate::gpu::frame::Program;
use crate::render::mesh::{GpuMesh, grid_triangles};
use crate::render::{DrawState, FlatVertex, FrameBuilder, GpuResources, materials};
use crate::sim::sea::Map;
use crate::sim::sea::weather::Conditions;

/// The vertices along a range's ridge. The last meets the first.
const COLUMNS: usize = 193;
/// For each range of hills, from far to near: its share of the height, and how much of it the haze
/// hides.
const RANGES: [(f32, f32); 2] = [(1.0, 0.74), (0.55, 0.52)];
const TRIANGLES: usize = RANGES.len() * (COLUMNS - 1) * 2;

/// The hills' mesh, which is centred on the eye.
#[derive(Clone, Debug)]
pub struct Coast(GpuMesh);

impl Coast {
    /// The shallower a map is, the more land stands round it, and the higher.
    pub fn new(map: &Map, conditions: &Conditions, resources: &mut GpuResources) -> Self {
        let nearness = ramp(*map.seabed.depth_m, 48.0, 15.0);
        let highest_m = HORIZON_M * (0.055 + 0.06 * nearness);
        let (foot, top) = match &map.ice {
            Some(ice) => (ice.thick, Colour::WHITE),
            None => (
                map.rocks.colour.mix(map.rocks.crust[1], 0.5),
                map.rocks.colour,
            ),
        };
        let mut corners = Vec::new();
        let mut triangles = Vec::new();
        for (range, (share, haze)) in (0..).zip(RANGES) {
            let hills = Noise {
                seed: map.seed.wrapping_add(8 * range),
                frequency: 9,
                octaves: 4,
            };
            let turn = |column: usize| column as f32 / (COLUMNS - 1) as f32;
            let rise = |column| hills.at(Vec2::new(turn(column), 0.37)) + 0.4 * nearness - 0.08;
            let rises: Vec<_> = (0..=COLUMNS).map(rise).collect();
            let first = corners.len() as u16;
            for (column, pair) in rises.windows(2).enumerate() {
                let way = direction(turn(column) * TAU, 0.0);
                // A slope faces the eye, and leans away from the hill that it climbs.
                let leaning = way.cross(Vec3::Y) * (pair[0] - pair[1]) * 9.0;
                let normal = (leaning + Vec3::Y * 0.7 - way * 0.5).normalize();
                let sunlit = normal.dot(conditions.orb.direction()).at_least(0.0);
                let light = conditions.ambient.0 * 0.7 + conditions.direct.0 * sunlit;
                for (height_m, colour, mist) in [
                    (-2.0, foot, 0.16),
                    ((pair[0] * share * highest_m).at_least(-2.0), top, 0.0),
                ] {
                    let air = conditions.sky[0].mix(conditions.sky[1], 0.5);
                    let colour = Colour(colour.0 * light).mix(air, haze + mist);
                    let at = way * HORIZON_M + Vec3::Y * height_m;
                    corners.push(FlatVertex::new(at, Vec2::ZERO, colour.opaque()));
                }
            }
            let strip = grid_triangles(2, COLUMNS).into_iter();
            triangles.extend(strip.map(|triangle| triangle.map(|corner| first + corner)));
        }
        Self(GpuMesh::new(resources, &corners, &triangles))
    }

    /// Draws over the sky, and writes no depth.
    pub fn draw(&self, builder: &mut FrameBuilder) {
        if let Some(hills) = self.0.geometry(0..TRIANGLES) {
            let draw_state = DrawState(Program::Flat, &materials::PLAIN, [None; 3]);
            builder.draw(draw_state, &[[0.0; 4]], hills);
        }
    }
}
