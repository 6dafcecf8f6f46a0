//! The seabed: a grid of heights from seamless noise, ridges and channels, which repeats beyond the map.

use glam::{Vec2, Vec3};

use super::map::{BLOCK_M, Landform, Map};
use super::relief;
use crate::base::maths::{Capsule, Noise, floor, to_i16};

/// Heights are fixed-point with this many steps to a metre, as in the mesh, so that a boat meets
/// exactly what is drawn.
const STEPS_PER_M: f32 = 256.0;
/// No hill comes nearer to the surface, so a boat always has water to float in.
const SHALLOWEST_M: f32 = 10.0;
/// No ground is deeper. Those steps reach 128 m, and rock is rooted a little under the ground.
pub(super) const DEEPEST_M: f32 = 126.0;
/// Cells along the side of a [`Tile`].
const TILE_CELLS: usize = Seabed::CELLS_PER_BLOCK / 2;
/// More than any rounding error in a position.
const SLACK_M: f32 = 0.01;

/// The bounds of a few cells, by which a hull in open water skips the tests against each.
#[derive(Clone, Copy, Debug)]
struct Tile {
    top_m: f32,
    /// The most that a ball which touches the ground is above it, in radii. It is 1 on the flat.
    steepness: f32,
}

/// The ground. Each cell is two triangles, split from its north-east corner to its south-west.
#[derive(Clone, Debug)]
pub struct Seabed {
    cells: usize,
    heights: Vec<i16>,
    /// For each corner, which ridge or channel colours it, and how much, out of 255.
    stains: Vec<(u8, u8)>,
    lowest_m: f32,
    highest_m: f32,
    tiles: Vec<Tile>,
}

impl Seabed {
    /// Cells along a block's side.
    pub const CELLS_PER_BLOCK: usize = 10;
    /// A cell's side.
    pub const CELL_M: f32 = BLOCK_M / Self::CELLS_PER_BLOCK as f32;

    /// Raises a map's hills and ridges, and cuts its channels.
    pub fn new(map: &Map) -> Self {
        let cells = *map.blocks * Self::CELLS_PER_BLOCK;
        let mut stains = vec![(0, 0); cells * cells];
        let ground = Self::build_heights(map, cells, |index, number, share| {
            let stain = (share * share * 255.0) as u8;
            if stain >= stains[index].1 {
                stains[index] = (number, stain);
            }
        });
        let steps = |metres: &f32| to_i16(metres.clamp(-DEEPEST_M, -SHALLOWEST_M) * STEPS_PER_M);
        let heights: Vec<i16> = ground.iter().map(steps).collect();
        let metres = |steps: Option<&i16>| f32::from(*steps.unwrap_or(&0)) / STEPS_PER_M;
        let (lowest_m, highest_m) = (metres(heights.iter().min()), metres(heights.iter().max()));
        Self {
            cells,
            tiles: Self::build_tiles(&heights, cells),
            heights,
            stains,
            lowest_m,
            highest_m,
        }
    }

    fn build_tiles(heights: &[i16], cells: usize) -> Vec<Tile> {
        let side = cells / TILE_CELLS;
        let next = |index: usize| if index + 1 == cells { 0 } else { index + 1 };
        let row = |south: usize| &heights[south * cells..][..cells];
        // The highest corner of each tile, and the most that an edge of a cell rises.
        let mut bounds = vec![(i32::MIN, 0); side * side];
        for south in 0..cells {
            let (near, far) = (row(south), row(next(south)));
            for east in 0..cells {
                let corners = [near[east], near[next(east)], far[east], far[next(east)]];
                let [a, b, c, d] = corners.map(i32::from);
                let highest = a.max(b).max(c).max(d);
                let (top, rise) = &mut bounds[south / TILE_CELLS * side + east / TILE_CELLS];
                *top = highest.max(*top);
                *rise = (highest - a.min(b).min(c).min(d)).max(*rise);
            }
        }
        let tile = |(top, rise): (i32, i32)| {
            let slope = Vec2::splat(rise as f32 / STEPS_PER_M / Self::CELL_M);
            Tile {
                top_m: top as f32 / STEPS_PER_M,
                steepness: slope.extend(1.0).length(),
            }
        };
        bounds.into_iter().map(tile).collect()
    }

    /// Whether a hull is surely too high to touch the ground. Off the map it never is.
    pub fn is_far_below(&self, hull: &Capsule) -> bool {
        let low = hull.a.min(hull.b) - SLACK_M;
        let high = hull.a.max(hull.b) + SLACK_M;
        let side = self.cells / TILE_CELLS;
        let tile =
            |metres: f32| (metres * (1.0 / Self::CELL_M / TILE_CELLS as f32)) as u32 as usize;
        let [west, east, north, south] = [low.x, high.x, low.z, high.z].map(tile);
        let is_on_map = low.x > 0.0 && low.z > 0.0 && east < side && south < side;
        let is_below = |tile: &Tile| tile.top_m + hull.radius * tile.steepness < low.y;
        is_on_map
            && (north..south + 1).all(|row| {
                self.tiles[row * side..][west..east + 1]
                    .iter()
                    .all(is_below)
            })
    }

    /// A map's heights on a coarser grid, row by row from the north-west.
    pub fn coarse_heights(map: &Map, cells: usize) -> Vec<f32> {
        Self::build_heights(map, cells, |_, _, _| ())
    }

    /// The heights at a grid's corners. `stain` is called for each corner that a coloured landform
    /// reaches, with the landform's number and its weight.
    fn build_heights(map: &Map, cells: usize, mut stain: impl FnMut(usize, u8, f32)) -> Vec<f32> {
        let noise = Noise {
            seed: map.seed,
            frequency: *map.seabed.hills as u32,
            octaves: 4,
        };
        let mut ground = noise.grid(cells, |corner| corner as f32 / cells as f32);
        (ground.iter_mut())
            .for_each(|hill| *hill = *hill * *map.seabed.relief_m - *map.seabed.depth_m);
        let roughness = std::cell::LazyCell::new(|| relief::roughness(map, cells));
        for (number, form) in (0..=u8::MAX).zip(map.ridges.iter().chain(&map.channels)) {
            let is_ridge = usize::from(number) < map.ridges.len();
            relief::for_each_corner(form, map, cells, &roughness, |index, share, level_m| {
                if (level_m > ground[index]) == is_ridge {
                    ground[index] += (level_m - ground[index]) * share;
                }
                if form.colour.is_some() {
                    stain(index, number, share);
                }
            });
        }
        ground
    }

    /// The heights of the lowest ground and the highest.
    pub fn range_m(&self) -> (f32, f32) {
        (self.lowest_m, self.highest_m)
    }

    /// The height of a corner of the grid.
    #[inline]
    pub fn corner(&self, east: i32, south: i32) -> f32 {
        f32::from(self.heights[self.wrap(south) * self.cells + self.wrap(east)]) / STEPS_PER_M
    }

    /// The ridge or channel that colours a corner of the grid, and how much, from 0 to 1.
    #[inline]
    pub fn stain<'a>(&self, map: &'a Map, east: i32, south: i32) -> Option<(&'a Landform, f32)> {
        let (number, share) = self.stains[self.wrap(south) * self.cells + self.wrap(east)];
        let number = usize::from(number);
        let channel = || map.channels.get(number - map.ridges.len());
        let form = map.ridges.get(number).or_else(channel)?;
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
    #[inline]
    pub fn facet(&self, x: f32, z: f32) -> (f32, Vec2) {
        let grid = Vec2::new(x, z) * (1.0 / Self::CELL_M);
        let (east, south) = (floor(grid.x), floor(grid.y));
        let within = grid - Vec2::new(east as f32, south as f32);
        facet(self.cell(east, south), within)
    }

    /// The heights of a cell's corners, row by row.
    #[inline(always)]
    fn cell(&self, east: i32, south: i32) -> [f32; 4] {
        let last = self.cells - 1;
        if east as usize >= last || south as usize >= last {
            return self.cell_at_rim(east, south);
        }
        let rest = &self.heights[south as usize * self.cells + east as usize..];
        let far = &rest[self.cells..][..2];
        let metres = |steps| f32::from(steps) / STEPS_PER_M;
        [
            metres(rest[0]),
            metres(rest[1]),
            metres(far[0]),
            metres(far[1]),
        ]
    }

    #[cold]
    fn cell_at_rim(&self, east: i32, south: i32) -> [f32; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dz)| self.corner(east + dx, south + dz))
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

/// The height at a spot within a cell, whose corners are given row by row, and how much its triangle
/// rises over the cell east and south.
#[inline(always)]
pub(super) fn facet(corners: [f32; 4], within: Vec2) -> (f32, Vec2) {
    let [north_west, north_east, south_west, south_east] = corners;
    if within.x + within.y <= 1.0 {
        let rise = Vec2::new(north_east - north_west, south_west - north_west);
        (north_west + rise.dot(within), rise)
    } else {
        let rise = Vec2::new(south_east - south_west, south_east - north_east);
        (south_east + rise.dot(within - 1.0), rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, load_toml};
    use crate::base::maths::Rng;
    use crate::sim::sea::map::MAPS;

    #[test]
    fn a_hull_that_is_far_above_the_ground_touches_it_nowhere() {
        let mut rng = Rng::new(1, "hulls");
        for name in MAPS {
            let map: Map = load_toml(&RepoStorage, "maps", name).unwrap();
            let seabed = Seabed::new(&map);
            let mut far = 0;
            for _ in 0..4000 {
                let [x, z] = [(); 2].map(|()| rng.between(-10.0, map.size_m() + 10.0));
                let a = Vec3::new(x, seabed.height(x, z) + rng.between(0.0, 12.0), z);
                let hull = Capsule {
                    a,
                    b: a + rng.in_ball() * Vec3::new(14.0, 2.0, 14.0),
                    radius: rng.between(0.3, 3.0),
                };
                if seabed.is_far_below(&hull) {
                    far += 1;
                    for at in (0..=8).map(|step| hull.a.lerp(hull.b, step as f32 / 8.0)) {
                        let (ground, normal) = seabed.height_and_normal(at.x, at.z);
                        assert!((at.y - ground) * normal.y > hull.radius, "{name}: {hull:?}");
                    }
                }
            }
            assert!(far > 400, "{name}: {far}");
        }
    }
}
