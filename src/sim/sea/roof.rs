//! A cavern's roof: a grid of heights that hangs over the whole map, but for its pockets of air.

use glam::{Vec2, Vec3};

use super::map::{BLOCK_M, Map, RoofDef};
use super::relief;
use super::seabed::{DEEPEST_M, facet};
use crate::base::maths::{FastMinMax, Noise, floor, ramp, smooth_ramp, to_i16};

const STEPS_PER_M: f32 = 128.0;
/// Away from a pocket it is nowhere higher, so no boat can breathe or raise a periscope there.
const HIGHEST_M: f32 = -9.0;
/// The height of a pocket's dome, and how far outside and inside its radius the rock rises to that.
const DOME_M: f32 = 5.0;
const FUNNEL_M: [f32; 2] = [18.0, -4.0];
/// The roof comes down to the seabed over this distance to the map's rim.
const RIM_M: f32 = 17.0;

/// Each cell is two triangles, split as the seabed's are.
#[derive(Clone, Debug)]
pub struct Roof {
    cells: usize,
    heights: Vec<i16>,
}

impl Roof {
    /// Cells along a block's side.
    pub const CELLS_PER_BLOCK: usize = 8;
    pub const CELL_M: f32 = BLOCK_M / Self::CELLS_PER_BLOCK as f32;

    /// A map's roof, if it has one. `lowest_m` is the height of its lowest ground.
    pub fn new(map: &Map, lowest_m: f32) -> Option<Self> {
        let cells = *map.blocks * Self::CELLS_PER_BLOCK;
        let heights = Self::coarse_heights(map, map.roof.as_ref()?, cells, lowest_m);
        let steps = |metres: &f32| to_i16(metres * STEPS_PER_M);
        Some(Self {
            cells,
            heights: heights.iter().map(steps).collect(),
        })
    }

    /// The heights at the corners of a grid of any size, row by row from the north-west.
    pub fn coarse_heights(map: &Map, roof: &RoofDef, cells: usize, lowest_m: f32) -> Vec<f32> {
        let noise = Noise {
            seed: map.seed.wrapping_add(70),
            frequency: *map.blocks as u32,
            octaves: 3,
        };
        let mut heights = noise.grid(cells, |corner| corner as f32 / cells as f32);
        for height in &mut heights {
            *height = (*height * *roof.relief_m - *roof.depth_m).at_most(HIGHEST_M);
        }
        let roughness = relief::roughness(map, cells);
        for curtain in &roof.curtains {
            relief::for_each_corner(curtain, map, cells, &roughness, |index, share, level_m| {
                heights[index] += (level_m - heights[index]).at_most(0.0) * share;
            });
        }
        let cell_m = map.size_m() / cells as f32;
        let buried_m = (lowest_m - 3.0).at_least(-DEEPEST_M - 1.0);
        for (south, row) in heights.chunks_mut(cells).enumerate() {
            for (east, height) in row.iter_mut().enumerate() {
                let spot = Vec2::new(east as f32, south as f32) * cell_m;
                for pocket in &roof.pockets {
                    let [outer_m, inner_m] = FUNNEL_M.map(|more_m| *pocket.radius_m + more_m);
                    let out_m2 = spot.distance_squared(pocket.at.0);
                    if out_m2 < outer_m * outer_m {
                        let share = smooth_ramp(out_m2.sqrt(), outer_m, inner_m);
                        *height += (DOME_M - *height) * share;
                    }
                }
                let inside_m = spot.min(map.size_m() - cell_m - spot).min_element();
                let rim_m = RIM_M * (1.0 + 0.3 * roughness[south * cells + east]);
                let share = ramp(inside_m, rim_m, 0.0);
                *height += (buried_m - *height).at_most(0.0) * share * (0.5 + 0.5 * share);
            }
        }
        heights
    }

    /// The height of a corner of the grid. Beyond the map it is that of the rim.
    #[inline(always)]
    pub fn corner(&self, east: i32, south: i32) -> f32 {
        let within = |index: i32| (index.max(0) as usize).min(self.cells - 1);
        f32::from(self.heights[within(south) * self.cells + within(east)]) / STEPS_PER_M
    }

    /// The height of the corner that is nearest to a spot, which is quicker to find than its own.
    #[inline]
    pub fn nearest_corner(&self, spot: Vec2) -> f32 {
        let grid = spot * (1.0 / Self::CELL_M) + 0.5;
        self.corner(grid.x as i32, grid.y as i32)
    }

    /// The height of the rock over a point.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        self.facet(x, z).0
    }

    /// How far a ball reaches into the rock, which is negative if it is clear, and the way out.
    pub fn overlap(&self, centre: Vec3, radius: f32) -> (f32, Vec3) {
        let (height, rise) = self.facet(centre.x, centre.z);
        let normal = Vec3::new(rise.x, -Self::CELL_M, rise.y).normalize();
        (radius - (centre.y - height) * normal.y, normal)
    }

    #[inline(never)]
    fn facet(&self, x: f32, z: f32) -> (f32, Vec2) {
        let grid = Vec2::new(x, z) * (1.0 / Self::CELL_M);
        let (east, south) = (floor(grid.x), floor(grid.y));
        let (next_east, next_south) = (east.saturating_add(1), south.saturating_add(1));
        let corners = [
            self.corner(east, south),
            self.corner(next_east, south),
            self.corner(east, next_south),
            self.corner(next_east, next_south),
        ];
        facet(corners, grid - Vec2::new(east as f32, south as f32))
    }
}
