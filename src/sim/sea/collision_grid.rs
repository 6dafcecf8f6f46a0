//! The broad phase of collision: a map's capsules in a grid, so that finding those nearby is cheap.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::{Capsule, FastMinMax};

/// A power of two, so that finding a cell takes no division.
const CELL_M: f32 = 16.0;

/// A solid, as each cell that it reaches holds it.
#[derive(Clone, Debug)]
struct Entry {
    low: Vec3,
    high: Vec3,
    /// Whether the cell is the most westerly, and the most northerly, that it reaches.
    is_first: [bool; 2],
    solid: Capsule,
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

    fn push(&mut self, entry: Entry) {
        self.bottom_m = self.bottom_m.at_most(entry.low.y);
        self.top_m = self.top_m.at_least(entry.high.y);
        self.entries.push(entry);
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
}

impl CollisionGrid {
    pub fn new(size_m: f32) -> Self {
        let side = (size_m / CELL_M) as usize + 1;
        Self {
            side,
            cells: vec![Cell::EMPTY; side * side],
        }
    }

    pub fn extend(&mut self, solids: impl Iterator<Item = Capsule>) {
        for solid in solids {
            let (low, high) = bounds(&solid);
            let ([west, north], [east, south]) = (self.cell(low.xz()), self.cell(high.xz()));
            for row in north..=south {
                for column in west..=east {
                    self.cells[row * self.side + column].push(Entry {
                        low,
                        high,
                        is_first: [column == west, row == north],
                        solid,
                    });
                }
            }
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

    fn within(&self, centre: Vec3, half: Vec3) -> impl Iterator<Item = &Capsule> {
        let (low, high) = (centre - half, centre + half);
        let ([west, north], [east, south]) = (self.cell(low.xz()), self.cell(high.xz()));
        (north..south + 1).flat_map(move |row| {
            (west..east + 1).flat_map(move |column| {
                // Only the first searched cell that holds a solid yields it, so that none is
                // yielded twice.
                let is_new = move |entry: &Entry| {
                    (entry.is_first[0] || column == west) && (entry.is_first[1] || row == north)
                };
                let meets =
                    move |entry: &Entry| entry.low.cmple(high).all() && entry.high.cmpge(low).all();
                let cell = &self.cells[row * self.side + column];
                (cell.entries_between(low.y, high.y).iter())
                    .filter(move |entry| is_new(entry) && meets(entry))
                    .map(|entry| &entry.solid)
            })
        })
    }

    fn cell(&self, spot: Vec2) -> [usize; 2] {
        [spot.x, spot.y].map(|metres| ((metres / CELL_M) as usize).min(self.side - 1))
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
                let least = usize::from(solid.distance(centre) < radius);
                assert!((least..=1).contains(&found.count()));
            }
        }
    }
}
