//! All the hazards in and around the box, and which of them are near a cell.

use glam::IVec3;

use super::fish::{to_metres, units};
use super::grid::{Cell, Grid, SLABS};
use super::hazard::{Hazard, Kind};
use super::{BOX_M, Habitat, MAX_HULLS, MAX_ROCKS, MAX_THREATS, Surroundings, UNITS_PER_M};
use crate::maths::Capsule;

/// Hazards matter this far from the box's centre, since a flock may hang over the edge.
const HEEDED: i32 = units(BOX_M / 2.0 + 2.0);
/// How far the box may travel before the habitat is asked for its rocks again.
const SURVEY_SLACK: i32 = units(3.0);
/// How far the wash of a boat reaches beyond each end of its hull.
const WASH_M: f32 = 4.0;
const CAPACITY: usize = MAX_ROCKS + 2 * MAX_HULLS + MAX_THREATS;
/// Hazards whose bits share a word.
const BANK: usize = u32::BITS as usize;

/// Each hazard has a bit in every slab of the grid that it reaches, along each axis. Those near a
/// cell are the bits that its three slabs have in common.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    /// The rocks first, then what moves.
    hazards: Vec<Hazard>,
    /// The corners of the space in which each matters.
    bounds: Vec<[IVec3; 2]>,
    banks: Vec<[[u32; SLABS]; 3]>,
    rock_count: usize,
    /// Where the box was when the rocks were listed.
    surveyed_from: Option<IVec3>,
}

impl Chart {
    pub fn new() -> Self {
        Self {
            hazards: Vec::with_capacity(CAPACITY),
            bounds: Vec::with_capacity(CAPACITY),
            banks: Vec::with_capacity(CAPACITY.div_ceil(BANK)),
            rock_count: 0,
            surveyed_from: None,
        }
    }

    /// Brings the chart up to date for a box at `centre`.
    pub fn update(&mut self, surroundings: &Surroundings, centre: IVec3, grid: Grid) {
        let is_near = |then: IVec3| (centre - then).abs().max_element() <= SURVEY_SLACK;
        if !self.surveyed_from.is_some_and(is_near) {
            self.survey(surroundings.habitat, centre);
        }
        self.truncate(self.rock_count);
        for hull in surroundings.hulls.iter().take(MAX_HULLS) {
            let axis = hull.b - hull.a;
            let beyond = axis * (WASH_M / (axis.length_squared() + 0.01).sqrt());
            let (a, b) = (hull.a - beyond, hull.b + beyond);
            self.add(&Capsule { a, b, ..*hull }, Kind::Wash, centre, HEEDED);
            self.add(hull, Kind::Solid, centre, HEEDED);
        }
        for threat in surroundings.threats.iter().take(MAX_THREATS) {
            self.add(threat, Kind::Threat, centre, HEEDED);
        }
        self.file(grid);
    }

    /// Visits the hazards that may matter to a fish in `cell`: threats, then hulls, then rocks.
    #[inline(always)]
    pub fn near(&self, cell: Cell, mut visit: impl FnMut(usize, &Hazard)) {
        let [x, y, z] = cell.slabs();
        let mut first = self.banks.len() * BANK;
        for bank in self.banks.iter().rev() {
            first -= BANK;
            let mut bits = bank[0][x] & bank[1][y] & bank[2][z];
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                let index = first + bit as usize;
                visit(index, self.hazard(index));
            }
        }
    }

    #[inline(always)]
    pub fn hazard(&self, index: usize) -> &Hazard {
        &self.hazards[index]
    }

    fn survey(&mut self, habitat: &dyn Habitat, centre: IVec3) {
        const HALF_EXTENT: i32 = HEEDED + SURVEY_SLACK;
        self.truncate(0);
        let half_extent_m = HALF_EXTENT as f32 / UNITS_PER_M;
        habitat.rocks_near(to_metres(centre), half_extent_m, &mut |rock| {
            if self.hazards.len() < MAX_ROCKS {
                self.add(rock, Kind::Solid, centre, HALF_EXTENT);
            }
        });
        self.rock_count = self.hazards.len();
        self.surveyed_from = Some(centre);
    }

    fn truncate(&mut self, count: usize) {
        self.hazards.truncate(count);
        self.bounds.truncate(count);
    }

    /// Adds a hazard, unless it is more than `half_extent` from `centre` along some axis.
    fn add(&mut self, capsule: &Capsule, kind: Kind, centre: IVec3, half_extent: i32) {
        let (hazard, [low, high]) = Hazard::new(capsule, kind);
        let (low, high) = (
            low.max(centre - half_extent),
            high.min(centre + half_extent),
        );
        if low.cmple(high).all() {
            self.hazards.push(hazard);
            self.bounds.push([low, high]);
        }
    }

    #[inline(never)]
    fn file(&mut self, grid: Grid) {
        self.banks.clear();
        for bounds in self.bounds.chunks(BANK) {
            let mut bank = [[0; SLABS]; 3];
            for (bit, &[low, high]) in bounds.iter().enumerate() {
                let (low, high) = (grid.slabs(low), grid.slabs(high));
                for (axis, slabs) in bank.iter_mut().enumerate() {
                    for slab in low[axis]..high[axis] + 1 {
                        slabs[slab as usize % SLABS] |= 1 << bit;
                    }
                }
            }
            self.banks.push(bank);
        }
    }
}
