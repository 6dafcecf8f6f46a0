//! Sorts a tribe by the cells of a grid that lies somewhere else at every step.
//!
//! Shifting the grid lets fish on either side of a wall meet a step later, so nobody looks into a
//! neighbouring cell. The sort keeps or reverses the order within a cell, so fish that shared cells
//! in the last few steps stay side by side: the order is that of a k-d tree with random planes.

use glam::IVec3;

use super::fish::{BREAKAWAY, Fish};
use super::lanes::{Lanes, Pair};
use super::tribe::TRIBE_FISH;

/// A cell is 8 m wide.
const CELL_BITS: u32 = 13;
/// Cells along a side of the box.
pub(super) const SLABS: usize = 8;
pub(super) const CELLS: usize = SLABS * SLABS * SLABS;
/// Ends a list of fish.
const NOBODY: u8 = u8::MAX;
const _: () = assert!(TRIBE_FISH <= NOBODY as usize);

/// Where the grid lies during one step.
#[derive(Clone, Copy, Debug)]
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
    #[inline]
    pub fn slabs(&self, units: IVec3) -> IVec3 {
        (units - self.origin) >> CELL_BITS
    }
}

/// A cell as one party sees it. From the lowest: three bits of x, three of y, whether the party has
/// broken away, and three of z.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell(u16);

impl Cell {
    /// `xz` and `y` are a fish's, from the grid's origin.
    #[inline(always)]
    fn holding(xz: Pair, y: Pair) -> Self {
        let spread = (xz.0 & 0xe000_e000) >> 13 | (y.0 & (BREAKAWAY | 0xe000)) >> 10;
        Self((spread | spread >> 9) as u16)
    }

    #[inline(always)]
    fn bucket(self) -> usize {
        usize::from(self.0) % (2 * CELLS)
    }

    #[inline(always)]
    pub fn is_breakaway(self) -> bool {
        self.0 & 1 << 6 != 0
    }

    /// Its place along x, y and z.
    #[inline(always)]
    pub fn slabs(self) -> [usize; 3] {
        [0, 3, 7].map(|shift| usize::from(self.0 >> shift) % SLABS)
    }
}

/// The fish of one tribe and party in one cell: a run of the sorted tribe.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub cell: Cell,
    pub count: u16,
}

/// Sorts through a list for each occupied cell. Lists cost nothing for empty cells, which are most.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Sorter {
    first: [u8; 2 * CELLS],
    next: [u8; TRIBE_FISH],
    runs: [Run; TRIBE_FISH],
    unsorted: [Fish; TRIBE_FISH],
}

impl Sorter {
    pub fn new() -> Self {
        Self {
            first: [NOBODY; _],
            next: [NOBODY; _],
            runs: [Run::default(); _],
            unsorted: [Fish::default(); _],
        }
    }

    /// Moves each fish on by a tick, on the same pass over memory, and sorts them into runs.
    #[inline]
    pub fn swim_and_sort<L: Lanes>(&mut self, tribe: &mut [Fish], grid: Grid) -> &[Run] {
        let origin = [
            Pair::new(grid.origin.x, grid.origin.z),
            Pair::new(grid.origin.y, 0),
        ];
        let occupied = self.file::<L>(tribe, origin);
        self.collect(tribe, occupied)
    }

    #[inline(never)]
    fn file<L: Lanes>(&mut self, tribe: &[Fish], [origin_xz, origin_y]: [Pair; 2]) -> usize {
        let mut occupied = 0;
        let slots = self.unsorted.iter_mut().zip(&mut self.next);
        for (index, (&(mut fish), (copy, next))) in tribe.iter().zip(slots).enumerate() {
            fish.swim::<L>();
            *copy = fish;
            let cell = Cell::holding(L::sub(fish.xz, origin_xz), L::sub(fish.y, origin_y));
            *next = std::mem::replace(&mut self.first[cell.bucket()], index as u8);
            if *next == NOBODY {
                std::hint::cold_path();
                self.runs[occupied % TRIBE_FISH].cell = cell;
                occupied += 1;
            }
        }
        occupied
    }

    #[inline(never)]
    fn collect(&mut self, tribe: &mut [Fish], occupied: usize) -> &[Run] {
        let mut slots = tribe.iter_mut();
        for run in &mut self.runs[..occupied] {
            let room = slots.len();
            let mut index = std::mem::replace(&mut self.first[run.cell.bucket()], NOBODY);
            while let Some(fish) = self.unsorted.get(usize::from(index))
                && let Some(slot) = slots.next()
            {
                *slot = *fish;
                index = self.next[usize::from(index)];
            }
            run.count = (room - slots.len()) as u16;
        }
        &self.runs[..occupied]
    }
}
