//! Finds a beacon that rock and landmarks wall off from the player, by a best-first search of the
//! water in cubes.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::{IVec3, Vec3, Vec3Swizzles};

use crate::sim::mission::runner::BEACON_M;
use crate::sim::sea::World;

const CELL_M: f32 = 2.0;
/// A cube is solid if its middle is this deep in something: no part of it then has room for the
/// slimmest boat, whose radius is 1 m. So a way that is found may be too tight, but none is missed.
const SOLID_M: f32 = 1.0;
/// No boat rides higher than this over the waves, or over what lies awash.
const CEILING_M: f32 = 4.0;
/// Budgets of cubes for one search and for a whole mission, sized to fit a tick of loading. A
/// search that runs out counts the way as open.
const CELLS_PER_SEARCH: usize = 6000;
const CELLS_PER_MISSION: usize = 18_000;

/// Searches a world, and caches the answers.
pub struct Pathfinder<'a> {
    world: &'a World,
    cells_left: usize,
    cache: Vec<(Vec3, bool)>,
}

/// An upright cylinder of water.
#[derive(Clone, Copy)]
struct Zone {
    centre: Vec3,
    radius_m: f32,
    half_height_m: f32,
}

impl Zone {
    fn contains(&self, cell: IVec3) -> bool {
        let way = cell_centre(cell) - self.centre;
        way.xz().length() <= self.radius_m && way.y.abs() <= self.half_height_m
    }

    fn cells(&self) -> impl Iterator<Item = IVec3> {
        let centre = cell_at(self.centre);
        let reach = (self.radius_m / CELL_M) as i32 + 1;
        let span = move || -reach..=reach;
        let rows = span().flat_map(move |x| span().map(move |y| (x, y)));
        let cube = rows.flat_map(move |(x, y)| span().map(move |z| centre + IVec3::new(x, y, z)));
        cube.filter(|&cell| self.contains(cell))
    }
}

fn cell_at(point: Vec3) -> IVec3 {
    (point / CELL_M).round().as_ivec3()
}

fn cell_centre(cell: IVec3) -> Vec3 {
    cell.as_vec3() * CELL_M
}

impl<'a> Pathfinder<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            world,
            cells_left: CELLS_PER_MISSION,
            cache: Vec::new(),
        }
    }

    /// Whether no boat can get from the mission's start to a beacon.
    pub fn is_walled_off(&mut self, start: Vec3, beacon: Vec3) -> bool {
        if let Some(&(_, answer)) = self.cache.iter().find(|(at, _)| *at == beacon) {
            return answer;
        }
        if self.cells_left == 0 {
            return false;
        }
        let zone = |centre, [radius_m, half_height_m]: [f32; 2]| Zone {
            centre,
            radius_m: radius_m + CELL_M,
            half_height_m: half_height_m + CELL_M,
        };
        let home = zone(start, [0.0; 2]);
        let goal = zone(beacon, BEACON_M);
        // Search both ways: only the side that is shut in runs out of water.
        let is_joined = self.search(home, goal).or_else(|| self.search(goal, home));
        let answer = is_joined == Some(false);
        self.cache.push((beacon, answer));
        answer
    }

    /// Whether water joins two zones, or `None` if the budget runs out.
    fn search(&mut self, from: Zone, to: Zone) -> Option<bool> {
        let goal = cell_at(to.centre);
        let entry = |cell: IVec3| Reverse((cell.distance_squared(goal), cell.to_array()));
        let mut open: BinaryHeap<_> = from.cells().map(entry).collect();
        let mut seen: BTreeSet<_> = open.iter().map(|Reverse((_, cell))| *cell).collect();
        for _ in 0..CELLS_PER_SEARCH {
            let Some(Reverse((_, cell))) = open.pop() else {
                return Some(false);
            };
            self.cells_left = self.cells_left.checked_sub(1)?;
            let cell = IVec3::from_array(cell);
            let overlap = self.world.sphere_push_out(cell_centre(cell), 0.0);
            if cell_centre(cell).y > CEILING_M || overlap.is_some_and(|it| it.length() > SOLID_M) {
                continue;
            }
            if to.contains(cell) {
                return Some(true);
            }
            for next in IVec3::AXES
                .into_iter()
                .flat_map(|it| [cell + it, cell - it])
            {
                if seen.insert(next.to_array()) {
                    open.push(entry(next));
                }
            }
        }
        None
    }
}
