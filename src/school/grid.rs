//! Sorts a tribe into the cells of a grid that lies somewhere else at every step.
//!
//! Shifting the grid lets fish on either side of a wall meet a step later, so nobody looks into a
//! neighbouring cell. The sort is stable, so fish that shared cells in the last few steps stay next
//! to each other: the order is that of a k-d tree with random planes, and it comes for nothing.

use glam::IVec3;

use super::fish::Fish;
use super::lanes::{Lanes, Pair};
use super::tribe::TRIBE_FISH;

const CELL_BITS: u32 = 13;
/// The side of a cell, 8 m.
pub(super) const CELL_UNITS: i32 = 1 << CELL_BITS;
/// Cells along a side of the box.
pub(super) const SLABS: usize = 8;
pub(super) const CELLS: usize = SLABS * SLABS * SLABS;
/// Ends a list of fish.
pub(super) const NOBODY: u8 = u8::MAX;

/// Where the grid lies during one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    origin: IVec3,
}

impl Grid {
    pub fn for_step(step: u32) -> Self {
        // The R3 sequence: walls fall evenly everywhere, and never twice running in one place.
        let strides = [0xd1b5_4a33_u32, 0xabc9_8389, 0x8cb9_2ba7];
        let origin = strides.map(|stride| (stride.wrapping_mul(step) >> (32 - CELL_BITS)) as i32);
        Self {
            origin: IVec3::from_array(origin),
        }
    }

    /// The slabs along x, y and z that hold a point, counted without wrapping.
    pub fn slabs(&self, units: IVec3) -> IVec3 {
        (units - self.origin) >> CELL_BITS
    }

    /// The lowest corner of a cell, modulo the box.
    #[inline]
    pub fn corner(&self, cell: Cell) -> IVec3 {
        self.origin + (IVec3::from_array(cell.slabs().map(|slab| slab as i32)) << CELL_BITS)
    }
}

/// A cell of the grid as one party sees it: a bit for the party, then three each for z, y and x.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell(u16);

impl Cell {
    #[inline(always)]
    fn holding(xz: Pair, y: u16, party: u8) -> Self {
        let x = (xz.0 >> CELL_BITS) & 7;
        let (y, z) = (u32::from(y) >> CELL_BITS, xz.0 >> (16 + CELL_BITS));
        Self((x | y << 3 | z << 6 | u32::from(party) << 9) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    #[inline(always)]
    fn bucket(self) -> usize {
        usize::from(self.0) % (2 * CELLS)
    }

    #[inline(always)]
    pub fn is_breakaway(self) -> bool {
        self.bucket() >= CELLS
    }

    /// Its place along x, y and z.
    #[inline(always)]
    pub fn slabs(self) -> [usize; 3] {
        [0, 3, 6].map(|shift| (self.index() >> shift) % SLABS)
    }
}

/// A list of fish for each occupied cell. Lists cost nothing for the empty cells, which are most.
#[derive(Clone, Debug)]
pub(super) struct Buckets {
    first: [u8; 2 * CELLS],
    next: [u8; TRIBE_FISH],
    occupied: [Cell; TRIBE_FISH],
    occupied_count: usize,
}

impl Buckets {
    pub fn new() -> Self {
        Self {
            first: [NOBODY; _],
            next: [NOBODY; _],
            occupied: [Cell::default(); _],
            occupied_count: 0,
        }
    }

    /// Moves each fish on by a tick and files it under its cell, in one pass over memory.
    #[inline(never)]
    pub fn swim_and_file<L: Lanes>(&mut self, fish: &mut [Fish], order: &[u8], grid: Grid) {
        let origin_xz = Pair::new(grid.origin.x, grid.origin.z);
        let mut occupied_count = 0;
        for &index in order {
            let fish = &mut fish[usize::from(index)];
            fish.swim::<L>();
            let y = i32::from(fish.y) - grid.origin.y;
            let cell = Cell::holding(L::sub(fish.xz, origin_xz), y as u16, fish.party);
            let next = std::mem::replace(&mut self.first[cell.bucket()], index);
            self.next[usize::from(index) % TRIBE_FISH] = next;
            if next == NOBODY {
                std::hint::cold_path();
                self.occupied[occupied_count % TRIBE_FISH] = cell;
                occupied_count += 1;
            }
        }
        self.occupied_count = occupied_count;
    }

    /// Empties one occupied cell, and gives it with its first fish.
    #[inline]
    pub fn take(&mut self) -> Option<(Cell, u8)> {
        self.occupied_count = self.occupied_count.checked_sub(1)?;
        let cell = self.occupied[self.occupied_count % TRIBE_FISH];
        let first = std::mem::replace(&mut self.first[cell.bucket()], NOBODY);
        Some((cell, first))
    }

    /// The fish after `index` in its cell, or [`NOBODY`].
    #[inline(always)]
    pub fn after(&self, index: u8) -> u8 {
        self.next[usize::from(index) % TRIBE_FISH]
    }
}
