//! The seabed: a grid of heights from seamless noise, ridges and channels, which repeats beyond the map.

use glam::{Vec2, Vec3};

use super::map::{BLOCK_M, Form, Map};
use super::relief;
use crate::maths::{Limit, Noise, floor};

/// Heights are whole numbers of these, as in the mesh, so that the boat meets what is drawn.
const STEPS_PER_M: f32 = 256.0;
/// No hill comes nearer to the surface, so a boat always has water to float in.
const SHALLOWEST_M: f32 = 10.0;

/// The ground. Each cell is two triangles, split from its north-east corner to its south-west.
#[derive(Clone, Debug)]
pub struct Seabed {
    cells: usize,
    heights: Vec<i16>,
    /// For each corner, which ridge or channel colours it, and how much, out of 255.
    stains: Vec<(u8, u8)>,
    lowest_m: f32,
    highest_m: f32,
}

impl Seabed {
    /// Cells along a block's side.
    pub const CELLS_PER_BLOCK: usize = 10;
    /// A cell's side.
    pub const CELL_M: f32 = BLOCK_M / Self::CELLS_PER_BLOCK as f32;

    /// Raises a map's hills and ridges, and cuts its channels.
    pub fn new(map: &Map) -> Self {
        let cells = *map.blocks * Self::CELLS_PER_BLOCK;
        let noise = Noise {
            seed: map.seed,
            bumps: *map.seabed.hills as u32,
            octaves: 4,
        };
        let hill = |index: usize| {
            let spot = Vec2::new((index % cells) as f32, (index / cells) as f32) / cells as f32;
            noise.at(spot) * *map.seabed.relief_m - *map.seabed.depth_m
        };
        let mut ground: Vec<f32> = (0..cells * cells).map(hill).collect();
        let mut stains = vec![(0, 0); ground.len()];
        for (number, form) in (0..=u8::MAX).zip(map.ridges.iter().chain(&map.channels)) {
            let is_ridge = usize::from(number) < map.ridges.len();
            relief::cover(form, map, |index, share, level_m| {
                if (level_m > ground[index]) == is_ridge {
                    ground[index] += (level_m - ground[index]) * share;
                }
                let stain = (share * share * 255.0) as u8;
                if form.colour.is_some() && stain >= stains[index].1 {
                    stains[index] = (number, stain);
                }
            });
        }
        let steps = |metres: &f32| (metres.at_most(-SHALLOWEST_M) * STEPS_PER_M) as i16;
        let heights: Vec<i16> = ground.iter().map(steps).collect();
        let metres = |steps: Option<&i16>| f32::from(*steps.unwrap_or(&0)) / STEPS_PER_M;
        let (lowest_m, highest_m) = (metres(heights.iter().min()), metres(heights.iter().max()));
        Self {
            cells,
            heights,
            stains,
            lowest_m,
            highest_m,
        }
    }

    /// The heights of the lowest ground and the highest.
    pub fn range_m(&self) -> (f32, f32) {
        (self.lowest_m, self.highest_m)
    }

    /// The height of a corner of the grid.
    pub fn corner(&self, east: i32, south: i32) -> f32 {
        f32::from(self.heights[self.wrap(south) * self.cells + self.wrap(east)]) / STEPS_PER_M
    }

    /// The ridge or channel that colours a corner of the grid, and how much, from 0 to 1.
    pub fn stain<'a>(&self, map: &'a Map, east: i32, south: i32) -> Option<(&'a Form, f32)> {
        let (number, share) = self.stains[self.wrap(south) * self.cells + self.wrap(east)];
        let form = map.ridges.iter().chain(&map.channels).nth(number.into())?;
        Some((form, f32::from(share) / 255.0))
    }

    /// The height of the ground under a point.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        self.facet(x, z).0
    }

    /// The height under a point, and the normal of the triangle there.
    pub fn height_and_normal(&self, x: f32, z: f32) -> (f32, Vec3) {
        let (height, rise) = self.facet(x, z);
        (
            height,
            Vec3::new(-rise.x, Self::CELL_M, -rise.y).normalize(),
        )
    }

    /// The height under a point, and how much its triangle rises over a cell east and south.
    fn facet(&self, x: f32, z: f32) -> (f32, Vec2) {
        let grid = Vec2::new(x, z) * (1.0 / Self::CELL_M);
        let (east, south) = (floor(grid.x), floor(grid.y));
        let within = grid - Vec2::new(east as f32, south as f32);
        let (north_east, south_west) = (self.corner(east + 1, south), self.corner(east, south + 1));
        if within.x + within.y <= 1.0 {
            let corner = self.corner(east, south);
            let rise = Vec2::new(north_east - corner, south_west - corner);
            (corner + rise.dot(within), rise)
        } else {
            let corner = self.corner(east + 1, south + 1);
            let rise = Vec2::new(corner - south_west, corner - north_east);
            (corner + rise.dot(within - 1.0), rise)
        }
    }

    fn wrap(&self, index: i32) -> usize {
        // The ARM11 has no divide, and nearly every index is on the map.
        if (index as usize) < self.cells {
            index as usize
        } else {
            index.rem_euclid(self.cells as i32) as usize
        }
    }
}
