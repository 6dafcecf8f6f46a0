//! Sorts a tribe by the cells of a grid that lies somewhere else at every regrouping.
//!
//! Shifting the grid lets fish on either side of a wall meet the next time, so nobody looks into a
//! neighbouring cell. Within a cell the fish are put in order by *nook*, a cube of 2 m, so near fish
//! lie side by side.

use glam::IVec3;

use super::fish::{BREAKAWAY, Fish};
use super::flock::Flock;
use super::lanes::{Lanes, Pair, Triple};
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
/// Ends a list of fish, and marks a cell that has no flock.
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

/// Counts the fish of each occupied cell, and deals them out from a list for each nook. Empty
/// cells, which are most, cost nothing.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Sorter {
    /// By cell: its flock.
    flocks: [u8; 2 * CELLS],
    /// By fish: its flock, and the next in its nook.
    tags: [[u8; 2]; TRIBE_FISH],
    /// By flock: first its size, and then where its next fish goes.
    places: [u8; 256],
    /// By nook: its first fish.
    first: [u8; NOOKS],
    /// By flock.
    cells: [Cell; TRIBE_FISH],
    unsorted: [Fish; TRIBE_FISH],
}

impl Sorter {
    pub fn new() -> Self {
        Self {
            flocks: [NOBODY; _],
            tags: [[NOBODY; 2]; _],
            places: [0; _],
            first: [NOBODY; _],
            cells: [Cell::default(); _],
            unsorted: [Fish::default(); _],
        }
    }

    /// Sorts a tribe into flocks, for which there must be as much room as for its fish, and gives
    /// their number.
    #[inline(never)]
    pub fn sort<L: Lanes>(&mut self, tribe: &mut [Fish], flocks: &mut [Flock], grid: Grid) -> u8 {
        let origin = Triple::new(grid.origin);
        let count = self.file::<L>(tribe, origin.xz, Pair::new(origin.y.into(), 0));
        let mut start = 0;
        for ((flock, place), cell) in flocks[..count]
            .iter_mut()
            .zip(&mut self.places)
            .zip(&self.cells)
        {
            self.flocks[cell.bucket()] = NOBODY;
            *flock = Flock::of(std::mem::replace(place, start));
            start += flock.count;
        }
        self.unsorted[..tribe.len()].copy_from_slice(tribe);
        self.deal(tribe);
        count as u8
    }

    #[inline(never)]
    fn file<L: Lanes>(&mut self, tribe: &[Fish], origin_xz: Pair, origin_y: Pair) -> usize {
        let mut count = 0;
        for (index, (fish, tag)) in tribe.iter().zip(&mut self.tags).enumerate() {
            let (xz, y) = (L::sub(fish.xz, origin_xz), L::sub(fish.y, origin_y));
            let cell = Cell::holding(xz, y);
            let flock = &mut self.flocks[cell.bucket()];
            if *flock == NOBODY {
                std::hint::cold_path();
                *flock = count as u8;
                (
                    self.cells[count % TRIBE_FISH],
                    self.places[count % TRIBE_FISH],
                ) = (cell, 0);
                count += 1;
            }
            self.places[usize::from(*flock)] += 1;
            *tag = [
                *flock,
                std::mem::replace(&mut self.first[nook(xz, y)], index as u8),
            ];
        }
        count
    }

    #[inline(never)]
    fn deal(&mut self, tribe: &mut [Fish]) {
        for &nook in &TOUR {
            let mut index = usize::from(self.first[usize::from(nook)]);
            while let Some(&[flock, next]) = self.tags.get(index) {
                let place = &mut self.places[usize::from(flock)];
                tribe[usize::from(*place)] = self.unsorted[index];
                *place += 1;
                index = next.into();
            }
        }
        self.first = [NOBODY; _];
    }
}
