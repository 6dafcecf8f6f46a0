//! Sorts a tribe by the cells of a grid that lies somewhere else at every regrouping.
//!
//! Shifting the grid lets fish on either side of a wall meet the next time, so nobody looks into a
//! neighbouring cell. Within a cell the fish are put in order by *nook*, a cube of 2 m, so near fish
//! lie side by side.

use glam::IVec3;

use super::fish::{BREAKAWAY, Fish};
use super::flock::Flock;
use super::lanes::{Lanes, Pair};
use super::tribe::TRIBE_FISH;

/// A cell is 8 m wide.
const CELL_BITS: u32 = 13;
/// Cells along a side of the box.
pub(super) const SLABS: usize = 8;
pub(super) const CELLS: usize = SLABS * SLABS * SLABS;
const NOOKS: usize = 64;
/// The nooks of a cell, each next to the one before: two bits each of x, y and z, from the lowest.
const TOUR: [u8; NOOKS] = {
    let mut tour = [0; _];
    let mut index = 0;
    while index < NOOKS {
        let (column, row) = (index / 4, index / 16);
        let y = if column % 2 == 0 {
            index % 4
        } else {
            3 - index % 4
        };
        let x = if row % 2 == 0 {
            column % 4
        } else {
            3 - column % 4
        };
        tour[index] = (x | y << 2 | row << 4) as u8;
        index += 1;
    }
    tour
};
/// Ends a list of fish.
const NOBODY: u8 = u8::MAX;
const _: () = assert!(TRIBE_FISH <= NOBODY as usize);

/// Where the grid lies while each tribe regroups once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    origin: IVec3,
}

impl Grid {
    pub fn for_round(round: u32) -> Self {
        // The R3 sequence: walls fall evenly everywhere, and never twice running in one place.
        let strides = [0xd1b5_4a33_u32, 0xabc9_8389, 0x8cb9_2ba7];
        let origin = strides.map(|stride| (stride.wrapping_mul(round) >> (32 - CELL_BITS)) as i32);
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
struct Cell(u16);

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
}

/// `xz` and `y` are a fish's, from the grid's origin.
#[inline(always)]
fn nook(xz: Pair, y: Pair) -> usize {
    let spread = xz.0 & 0x1800_1800 | (y.0 & 0x1800) << 2;
    ((spread | spread >> 12) >> 11) as usize % NOOKS
}

/// Sorts through a list for each nook, and then one for each occupied cell. Lists cost nothing for empty cells, which are most.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Sorter {
    first: [u8; 2 * CELLS],
    first_in_nook: [u8; NOOKS],
    next: [u8; TRIBE_FISH],
    occupied: [Cell; TRIBE_FISH],
    unsorted: [Fish; TRIBE_FISH],
}

impl Sorter {
    pub fn new() -> Self {
        Self {
            first: [NOBODY; _],
            first_in_nook: [NOBODY; _],
            next: [NOBODY; _],
            occupied: [Cell::default(); _],
            unsorted: [Fish::default(); _],
        }
    }

    /// Sorts a tribe into flocks, for which there must be as much room as for its fish, and gives
    /// their number.
    #[inline]
    pub fn sort<L: Lanes>(&mut self, tribe: &mut [Fish], flocks: &mut [Flock], grid: Grid) -> u8 {
        let origin = [
            Pair::new(grid.origin.x, grid.origin.z),
            Pair::new(grid.origin.y, 0),
        ];
        let occupied = self.file::<L>(tribe, origin);
        self.collect(tribe, &mut flocks[..occupied]);
        occupied as u8
    }

    #[inline(never)]
    fn file<L: Lanes>(&mut self, tribe: &[Fish], [origin_xz, origin_y]: [Pair; 2]) -> usize {
        self.unsorted[..tribe.len()].copy_from_slice(tribe);
        let from_origin = |fish: &Fish| (L::sub(fish.xz, origin_xz), L::sub(fish.y, origin_y));
        for (index, (fish, next)) in tribe.iter().zip(&mut self.next).enumerate() {
            let (xz, y) = from_origin(fish);
            *next = std::mem::replace(&mut self.first_in_nook[nook(xz, y)], index as u8);
        }
        let mut occupied = 0;
        for nook in TOUR {
            let mut index =
                std::mem::replace(&mut self.first_in_nook[usize::from(nook) % NOOKS], NOBODY);
            while let Some(fish) = self.unsorted.get(usize::from(index)) {
                let (xz, y) = from_origin(fish);
                let cell = Cell::holding(xz, y);
                let before = std::mem::replace(&mut self.first[cell.bucket()], index);
                index = std::mem::replace(&mut self.next[usize::from(index)], before);
                if before == NOBODY {
                    std::hint::cold_path();
                    self.occupied[occupied % TRIBE_FISH] = cell;
                    occupied += 1;
                }
            }
        }
        occupied
    }

    #[inline(never)]
    fn collect(&mut self, tribe: &mut [Fish], flocks: &mut [Flock]) {
        let mut slots = tribe.iter_mut();
        for (flock, cell) in flocks.iter_mut().zip(&self.occupied) {
            let room = slots.len();
            let mut index = std::mem::replace(&mut self.first[cell.bucket()], NOBODY);
            while let Some(fish) = self.unsorted.get(usize::from(index))
                && let Some(slot) = slots.next()
            {
                *slot = *fish;
                index = self.next[usize::from(index)];
            }
            *flock = Flock::of((room - slots.len()) as u8);
        }
    }
}
