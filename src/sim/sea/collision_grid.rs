//! The broad phase of collision: a map's capsules in a grid, so that finding those nearby is cheap.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::{Capsule, FastMinMax, to_i16};

/// A power of two, so that finding a cell takes no division.
const CELL_M: f32 = 16.0;

/// Also a power of two, so that rounding to it is exact.
const STEPS_PER_M: f32 = 8.0;
const STEPS_PER_CELL: i32 = (CELL_M * STEPS_PER_M) as i32;

/// A solid, as each cell that it reaches holds it: its box, roughly, so that a search reads little
/// memory for the many that it passes over.
#[derive(Clone, Debug)]
struct Entry {
    low: [i16; 3],
    high: [i16; 3],
    index: u32,
}

/// Rounding keeps the order of any two numbers or makes them equal, so boxes that meet still do.
fn to_steps(point: Vec3) -> [i16; 3] {
    (point * STEPS_PER_M).to_array().map(to_i16)
}

#[derive(Clone, Debug)]
struct Cell {
    entries: Vec<Entry>,
    /// The heights between which all its solids lie. Most boats pass over them or under.
    bottom_m: f32,
    top_m: f32,
}

impl Cell {
    const EMPTY: Self = Self {
        entries: Vec::new(),
        bottom_m: f32::MAX,
        top_m: f32::MIN,
    };

    fn push(&mut self, index: usize, low: Vec3, high: Vec3) {
        self.bottom_m = self.bottom_m.at_most(low.y);
        self.top_m = self.top_m.at_least(high.y);
        self.entries.push(Entry {
            low: to_steps(low),
            high: to_steps(high),
            index: index as u32,
        });
    }

    /// Its entries, unless none can reach between two heights.
    fn entries_between(&self, bottom_m: f32, top_m: f32) -> &[Entry] {
        if self.bottom_m <= top_m && self.top_m >= bottom_m {
            &self.entries
        } else {
            &[]
        }
    }
}

/// A grid over the map. The cells at its edge take in all that lies beyond.
#[derive(Clone, Debug)]
pub struct CollisionGrid {
    side: usize,
    cells: Vec<Cell>,
    solids: Vec<Capsule>,
}

impl CollisionGrid {
    pub fn new(size_m: f32) -> Self {
        let side = (size_m / CELL_M) as usize + 1;
        Self {
            side,
            cells: vec![Cell::EMPTY; side * side],
            solids: Vec::new(),
        }
    }

    pub fn extend(&mut self, solids: impl Iterator<Item = Capsule>) {
        for solid in solids {
            let (low, high) = bounds(&solid);
            let ([west, north], [east, south]) = (self.cell(low.xz()), self.cell(high.xz()));
            for row in north..=south {
                for column in west..=east {
                    self.cells[row * self.side + column].push(self.solids.len(), low, high);
                }
            }
            self.solids.push(solid);
        }
    }

    /// How many cells a solid would be stored in.
    pub fn cells_under(&self, solid: &Capsule) -> usize {
        let (low, high) = bounds(solid);
        let ([west, north], [east, south]) = (self.cell(low.xz()), self.cell(high.xz()));
        (east + 1 - west) * (south + 1 - north)
    }

    /// Each solid whose box comes within `range_m` of a spot, at any depth.
    pub fn near(&self, spot: Vec2, range_m: f32) -> impl Iterator<Item = &Capsule> {
        let centre = Vec3::new(spot.x, 0.0, spot.y);
        self.within(centre, Vec3::new(range_m, f32::MAX, range_m))
    }

    /// Each solid whose box meets a ball's.
    pub fn touching(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Capsule> {
        self.within(centre, Vec3::splat(radius))
    }

    /// Each solid whose box meets a capsule's.
    pub fn along(&self, path: &Capsule) -> impl Iterator<Item = &Capsule> + use<'_> {
        let (low, high) = bounds(path);
        Search::new(self, low, high)
    }

    fn within(&self, centre: Vec3, half: Vec3) -> Search<'_> {
        Search::new(self, centre - half, centre + half)
    }

    fn cell(&self, spot: Vec2) -> [usize; 2] {
        [spot.x, spot.y].map(|metres| ((metres / CELL_M) as usize).min(self.side - 1))
    }
}

/// The solids whose boxes meet one box, row by row. It is not inlined, so that boats, torpedoes, bots
/// and the camera share one copy in the console's cache.
struct Search<'a> {
    grid: &'a CollisionGrid,
    low: Vec3,
    high: Vec3,
    low_steps: [i16; 3],
    high_steps: [i16; 3],
    /// The columns and rows of the first cell, of the last, and of the next to be opened.
    first: [usize; 2],
    last: [usize; 2],
    next: [usize; 2],
    /// What is left of the open cell.
    entries: std::slice::Iter<'a, Entry>,
    /// A solid that starts west or north of these was met in an earlier cell.
    new_from_steps: [i32; 2],
}

impl<'a> Search<'a> {
    #[inline(never)]
    fn new(grid: &'a CollisionGrid, low: Vec3, high: Vec3) -> Self {
        let first = grid.cell(low.xz());
        Self {
            grid,
            low,
            high,
            low_steps: to_steps(low),
            high_steps: to_steps(high),
            first,
            last: grid.cell(high.xz()),
            next: first,
            entries: [].iter(),
            new_from_steps: [0; 2],
        }
    }

    fn open_next_cell(&mut self) -> Option<()> {
        let [column, row] = self.next;
        if column > self.last[0] || row > self.last[1] {
            return None;
        }
        let cell = &self.grid.cells[row * self.grid.side + column];
        self.entries = cell.entries_between(self.low.y, self.high.y).iter();
        self.new_from_steps = [0, 1].map(|axis| match self.next[axis] {
            index if index == self.first[axis] => i32::MIN,
            index => index as i32 * STEPS_PER_CELL,
        });
        self.next = if column == self.last[0] {
            [self.first[0], row + 1]
        } else {
            [column + 1, row]
        };
        Some(())
    }

    fn may_yield(&self, entry: &Entry) -> bool {
        let meets = |axis: usize| {
            entry.low[axis] <= self.high_steps[axis] && entry.high[axis] >= self.low_steps[axis]
        };
        meets(0)
            && meets(2)
            && meets(1)
            && i32::from(entry.low[0]) >= self.new_from_steps[0]
            && i32::from(entry.low[2]) >= self.new_from_steps[1]
    }
}

impl<'a> Iterator for Search<'a> {
    type Item = &'a Capsule;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a Capsule> {
        loop {
            while let Some(entry) = self.entries.next() {
                if self.may_yield(entry) {
                    let solid = &self.grid.solids[entry.index as usize];
                    let (low, high) = bounds(solid);
                    if low.cmple(self.high).all() && high.cmpge(self.low).all() {
                        return Some(solid);
                    }
                }
            }
            self.open_next_cell()?;
        }
    }
}

/// The lowest and highest corners of a solid's bounding box.
fn bounds(solid: &Capsule) -> (Vec3, Vec3) {
    (
        solid.a.min(solid.b) - solid.radius,
        solid.a.max(solid.b) + solid.radius,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::Rng;

    #[test]
    fn each_solid_in_range_is_found_once_even_off_the_map() {
        let mut rng = Rng::new(1, "solids");
        let solid = |_| {
            let a = rng.in_ball() * 90.0 + 50.0;
            Capsule {
                a,
                b: a + rng.in_ball() * 30.0,
                radius: rng.between(0.2, 8.0),
            }
        };
        let all: Vec<_> = (0..80).map(solid).collect();
        let mut solids = CollisionGrid::new(100.0);
        solids.extend(all.iter().copied());
        for _ in 0..300 {
            let centre = rng.in_ball() * 90.0 + 50.0;
            let radius = rng.between(0.0, 40.0);
            for solid in &all {
                let found = solids.touching(centre, radius).filter(|it| *it == solid);
                let (low, high) = bounds(solid);
                let meets = low.cmple(centre + radius).all() && high.cmpge(centre - radius).all();
                assert!(meets || solid.distance(centre) >= radius);
                assert_eq!(found.count(), usize::from(meets));
            }
        }
    }
}
