//! The part of a map that the largest boat can reach from one of its bases.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::Rng;
use crate::sim::bots::{CELL_M, NavGrid, NavLayer, cell_of, clear_span, nearest_level};
use crate::sim::sea::World;

/// Water with no room under this height is too shallow to fight in.
const SHALLOW_M: f32 = -10.0;
/// Columns this near to the map's edge are left out.
const MARGIN_CELLS: i32 = 4;
const UNREACHED: u16 = u16::MAX;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The result of a breadth-first search of a [`NavGrid`]'s columns.
pub struct OpenWater<'a> {
    nav: NavLayer<'a>,
    /// A column counts only if it has room at one of these levels: in the dark, on a map that has any.
    deep_levels: u32,
    /// For each column, the levels that are reached, and how many steps it is from the first.
    levels: Vec<u32>,
    steps: Vec<u16>,
    /// The columns that are reached, the nearest to the base first.
    reached: Vec<[u8; 2]>,
}

fn column_of(spot: Vec2) -> IVec2 {
    cell_of(Vec3::new(spot.x, 0.0, spot.y))
}

fn centre_of(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL_M
}

fn unpack(cell: [u8; 2]) -> IVec2 {
    IVec2::from(cell.map(i32::from))
}

impl<'a> OpenWater<'a> {
    /// With `has_ships`, only water that is clear all the way up to the surface counts.
    pub fn flood(world: &World, nav_grid: &'a NavGrid, has_ships: bool, rng: &mut Rng) -> Self {
        let nav = nav_grid.layer_for(f32::MAX);
        let columns = (nav.side * nav.side) as usize;
        let top_m = (world.map.water.dark).map_or(SHALLOW_M, |dark| -*dark.below_m);
        let mut water = Self {
            deep_levels: u32::MAX << nav.scale.level_of(top_m),
            nav,
            levels: vec![0; columns],
            steps: vec![UNREACHED; columns],
            reached: Vec::new(),
        };
        let base = world.midwater(world.map.bases[rng.below(2)].0);
        let first = column_of(base.xz());
        let level = nav.scale.level_of(base.y);
        let is_at_base = |ring: i32| {
            SIDES.into_iter().any(|side| {
                let cell = first + side * ring;
                nearest_level(nav.levels(cell), level)
                    .is_some_and(|level| water.enter(cell, 1 << level, 0, has_ships))
            })
        };
        if !(0..nav.side).any(is_at_base) {
            return water;
        }
        let mut next = 0;
        while let Some(cell) = water.reached.get(next).copied().map(unpack) {
            let index = (cell.y * nav.side + cell.x) as usize;
            let (levels, steps) = (water.levels[index], water.steps[index]);
            for side in SIDES {
                water.enter(cell + side, levels, steps + 1, has_ships);
            }
            next += 1;
        }
        water
    }

    /// Reaches a column at one of some levels, and returns whether it could.
    fn enter(&mut self, cell: IVec2, from: u32, steps: u16, has_ships: bool) -> bool {
        let is_inside =
            cell.min_element() >= MARGIN_CELLS && cell.max_element() < self.nav.side - MARGIN_CELLS;
        let index = self.nav.index(cell);
        let Some(index) = index.filter(|&index| is_inside && self.steps[index] == UNREACHED) else {
            return false;
        };
        let open = self.nav.levels(cell);
        let shared = open & from & self.deep_levels;
        if shared == 0 {
            return false;
        }
        // Of two stretches of water, one over the other, it takes the upper.
        let (top, bottom) = clear_span(open, shared.trailing_zeros() as i32);
        if has_ships && top > 0 {
            return false;
        }
        self.levels[index] = (u32::MAX >> (31 - bottom)) & (u32::MAX << top);
        self.steps[index] = steps;
        self.reached.push([cell.x as u8, cell.y as u8]);
        true
    }

    fn steps_to(&self, cell: IVec2) -> u16 {
        (self.nav.index(cell)).map_or(UNREACHED, |index| self.steps[index])
    }

    /// The middle of the column that holds a spot, if that is reached.
    pub fn snap(&self, spot: Vec2) -> Option<Vec2> {
        let cell = column_of(spot);
        (self.steps_to(cell) != UNREACHED).then(|| centre_of(cell))
    }

    /// A reached spot, from among the further `share` of them.
    pub fn random_spot(&self, share: f32, rng: &mut Rng) -> Option<Vec2> {
        let back = rng.below((self.reached.len() as f32 * share) as usize);
        let cell = self.reached.iter().nth_back(back)?;
        Some(centre_of(unpack(*cell)))
    }

    /// The next spot on a shortest way from a reached spot to the base, unless it is there.
    pub fn step_to_base(&self, spot: Vec2) -> Option<Vec2> {
        let base = unpack(*self.reached.first()?);
        let here = column_of(spot);
        let around = (-1..=1).flat_map(|south| (-1..=1).map(move |east| IVec2::new(east, south)));
        (around.map(|offset| here + offset))
            .filter(|&cell| self.steps_to(cell) < self.steps_to(here))
            .min_by_key(|&cell| (self.steps_to(cell), cell.distance_squared(base)))
            .map(centre_of)
    }

    /// The reached point over a reached spot that is nearest to a height.
    pub fn nearest_point(&self, spot: Vec2, height_m: f32) -> Vec3 {
        let (cell, scale) = (column_of(spot), self.nav.scale);
        let levels = self.nav.index(cell).map_or(0, |index| self.levels[index]);
        let wanted = scale.level_of(height_m);
        scale.cell_centre(cell, nearest_level(levels, wanted).unwrap_or(wanted))
    }
}
