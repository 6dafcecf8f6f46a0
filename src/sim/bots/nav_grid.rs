//! The bots' navigation grid: the map cut into columns, with one bit for each level of clear water.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::{Capsule, FastMinMax, floor};
use crate::sim::sea::World;

/// The width of a column.
pub const CELL_M: f32 = 5.0;
/// A level's height, and the same on a map that is too deep for those. Level 0 is at the surface.
const LEVEL_M: [f32; 2] = [3.0, 4.0];
const LEVELS: i32 = u32::BITS as i32;
/// The middle of a clear cell is at least this far from anything solid.
const CLEARANCE_M: f32 = 2.9;
/// A boat that is thicker than this keeps to open water.
const NARROW_RADIUS_M: f32 = 2.2;

/// Which cells of a map are clear of rock and seabed, for boats of two sizes.
#[derive(Clone, Debug)]
pub struct NavGrid {
    side: i32,
    scale: LevelScale,
    /// One bit mask of levels for each column, row by row from the north-west.
    clear: Vec<u32>,
    /// The cells whose neighbours are all clear too.
    open: Vec<u32>,
}

/// The part of a [`NavGrid`] that a boat of one size can use.
#[derive(Clone, Copy, Debug)]
pub struct NavLayer<'a> {
    /// Columns along the map's side.
    pub side: i32,
    pub scale: LevelScale,
    usable: &'a [u32],
    open: &'a [u32],
}

/// The column that holds a point.
pub fn cell_of(point: Vec3) -> IVec2 {
    IVec2::new(
        floor(point.x * (1.0 / CELL_M)),
        floor(point.z * (1.0 / CELL_M)),
    )
}

/// How heights are cut into levels.
#[derive(Clone, Copy, Debug)]
pub struct LevelScale {
    pub level_m: f32,
    levels_per_m: f32,
}

impl LevelScale {
    /// The finest whose levels go down to a height.
    fn reaching(lowest_m: f32) -> Self {
        let level_m = LEVEL_M[usize::from(-lowest_m > LEVEL_M[0] * LEVELS as f32)];
        Self {
            level_m,
            levels_per_m: -1.0 / level_m,
        }
    }

    /// The level that holds a height, or the nearest.
    pub fn level_of(self, height_m: f32) -> i32 {
        ((height_m * self.levels_per_m) as i32).clamp(0, LEVELS - 1)
    }

    /// The height of a level's middle.
    pub fn height_of(self, level: i32) -> f32 {
        (level as f32 + 0.5) * -self.level_m
    }

    pub fn cell_centre(self, cell: IVec2, level: i32) -> Vec3 {
        let spot = (cell.as_vec2() + 0.5) * CELL_M;
        Vec3::new(spot.x, self.height_of(level), spot.y)
    }
}

/// The set bit of `levels` that is nearest to `level`, the shallower of two.
pub fn nearest_level(levels: u32, level: i32) -> Option<i32> {
    let up = (levels << (LEVELS - 1 - level)).leading_zeros() as i32;
    let down = (levels >> level).trailing_zeros() as i32;
    (levels != 0).then_some(if up <= down { level - up } else { level + down })
}

/// The shallowest and deepest levels of the run of set bits in `levels` that includes `level`.
pub fn clear_span(levels: u32, level: i32) -> (i32, i32) {
    let up = (levels << (LEVELS - 1 - level)).leading_ones() as i32;
    (
        level + 1 - up,
        level - 1 + (levels >> level).trailing_ones() as i32,
    )
}

impl NavGrid {
    /// Builds the grid from a world's seabed and solids.
    pub fn new(world: &World) -> Self {
        let size_m = world.map.size_m();
        let side = (size_m / CELL_M) as i32;
        let cells =
            || (0..side).flat_map(|south| (0..side).map(move |east| IVec2::new(east, south)));
        let scale = LevelScale::reaching(world.seabed.range_m().0);
        let soundings = |cell| {
            let spot = scale.cell_centre(cell, 0).xz();
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            (spot, around.map(|offset| spot + offset * CLEARANCE_M))
        };
        let levels_over = |height_m: f32| {
            let count = floor(0.5 - height_m / scale.level_m).clamp(0, LEVELS);
            ((1u64 << count) - 1) as u32
        };
        let under_roof = |cell| {
            let Some(roof) = &world.roof else {
                return u32::MAX;
            };
            let (spot, around) = soundings(cell);
            let slopes = around.map(|at| roof.nearest_corner(at) - 1.0);
            let overhead_m = roof.height(spot.x, spot.y) - CLEARANCE_M;
            !levels_over(slopes.into_iter().fold(overhead_m, f32::at_most))
        };
        let over_ground = |cell| {
            let (spot, around) = soundings(cell);
            let slopes = around.map(|at| world.seabed.height(at.x, at.y) + 1.0);
            let lowest_m = slopes.into_iter().fold(
                world.seabed.height(spot.x, spot.y) + CLEARANCE_M,
                f32::at_least,
            );
            levels_over(lowest_m)
        };
        let mut nav_grid = Self {
            side,
            scale,
            clear: (cells().map(|cell| over_ground(cell) & under_roof(cell))).collect(),
            open: Vec::new(),
        };
        let centre = Vec3::new(size_m, 0.0, size_m) / 2.0;
        world
            .solids_near(centre, size_m)
            .for_each(|solid| nav_grid.block_solid(solid));
        let nav = nav_grid.layer_for(0.0);
        let open = |cell| {
            let here = nav.levels(cell);
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .map(|offset| nav.levels(cell + offset));
            around
                .into_iter()
                .fold(here & here >> 1 & (here << 1 | 1), |all, one| all & one)
        };
        nav_grid.open = cells().map(open).collect();
        nav_grid
    }

    fn block_solid(&mut self, solid: &Capsule) {
        let reach_m = solid.radius + CLEARANCE_M;
        let (low, high) = (
            solid.a.min(solid.b) - reach_m,
            solid.a.max(solid.b) + reach_m,
        );
        // Only the cells whose middles lie in the box.
        let first = cell_of(low + CELL_M / 2.0).max(IVec2::ZERO);
        let last = cell_of(high - CELL_M / 2.0).min(IVec2::splat(self.side - 1));
        let (scale, half_m) = (self.scale, self.scale.level_m / 2.0);
        let levels = scale.level_of(high.y - half_m)..scale.level_of(low.y + half_m) + 1;
        let axis = solid.b - solid.a;
        let per_m = axis / axis.length_squared().at_least(1e-6);
        for south in first.y..last.y + 1 {
            for east in first.x..last.x + 1 {
                let column = &mut self.clear[(south * self.side + east) as usize];
                for level in levels.clone() {
                    if *column >> level & 1 == 1 {
                        let offset = scale.cell_centre(IVec2::new(east, south), level) - solid.a;
                        let away = offset - axis * offset.dot(per_m).clamp(0.0, 1.0);
                        *column ^= u32::from(away.length_squared() < reach_m * reach_m) << level;
                    }
                }
            }
        }
    }

    /// The part that a boat of this radius can use.
    pub fn layer_for(&self, radius_m: f32) -> NavLayer<'_> {
        let usable = if radius_m > NARROW_RADIUS_M {
            &self.open
        } else {
            &self.clear
        };
        NavLayer {
            side: self.side,
            scale: self.scale,
            usable,
            open: &self.open,
        }
    }
}

impl NavLayer<'_> {
    /// A column's index, if it is on the map.
    pub fn index(self, cell: IVec2) -> Option<usize> {
        let side = self.side as u32;
        ((cell.x as u32) < side && (cell.y as u32) < side)
            .then(|| (cell.y * self.side + cell.x) as usize)
    }

    /// A column's usable levels. Off the map there are none.
    pub fn levels(self, cell: IVec2) -> u32 {
        self.index(cell).map_or(0, |index| self.usable[index])
    }

    /// Whether a cell has room to spare on every side.
    pub fn is_open(self, cell: IVec2, level: i32) -> bool {
        self.index(cell)
            .is_some_and(|index| self.open[index] >> level & 1 == 1)
    }

    /// Whether the boat has room at a point.
    pub fn is_clear(self, point: Vec3) -> bool {
        self.levels(cell_of(point)) >> self.scale.level_of(point.y) & 1 == 1
    }

    /// The fraction of a line, from 0 to 1, along which the boat has room. The start itself is not
    /// tested, so a boat can leave a tight spot.
    pub fn clear_fraction(self, from: Vec3, to: Vec3) -> f32 {
        let steps = (from.distance(to) * (1.0 / 3.0)) as i32 + 1;
        let share = 1.0 / steps as f32;
        let stride = (to - from) * share;
        let blocked = (1..steps + 1).find(|&step| !self.is_clear(from + stride * step as f32));
        blocked.map_or(1.0, |step| (step - 1) as f32 * share)
    }

    /// Whether the boat has room all along a line.
    pub fn is_clear_between(self, from: Vec3, to: Vec3) -> bool {
        self.clear_fraction(from, to) == 1.0
    }

    /// The point itself if the boat has room there, or else the nearest clear cell within four
    /// columns.
    pub fn nearest_clear_point(self, point: Vec3) -> Option<Vec3> {
        if self.is_clear(point) {
            return Some(point);
        }
        let centre = cell_of(point).clamp(IVec2::ZERO, IVec2::splat(self.side - 1));
        [1, 4].into_iter().find_map(|reach| {
            let cells = (-reach..reach + 1).flat_map(|south| {
                (-reach..reach + 1).map(move |east| centre + IVec2::new(east, south))
            });
            let candidates = cells.filter_map(|cell| {
                Some(self.scale.cell_centre(
                    cell,
                    nearest_level(self.levels(cell), self.scale.level_of(point.y))?,
                ))
            });
            candidates.min_by_key(|candidate| candidate.distance_squared(point) as u32)
        })
    }

    /// A place nearby where the boat can surface, with no ice or pier overhead.
    pub fn nearest_open_surface(self, point: Vec3) -> Option<Vec3> {
        let directions = [
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
            (0, -1),
            (1, -1),
        ];
        let mut cells = (0..8).flat_map(|ring| {
            directions.map(|offset| cell_of(point) + IVec2::from(offset) * ring * 2)
        });
        cells
            .find(|&cell| self.is_open(cell, 0))
            .map(|cell| self.scale.cell_centre(cell, 0).with_y(0.0))
    }
}
