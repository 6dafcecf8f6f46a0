//! One tribe's steering step: each flock picks a course, and its fish follow it.
//!
//! What is done once for a flock is done in floats, and what is done for every fish in fixed point.

use glam::{IVec3, Vec3};

use super::UNITS_PER_M;
use super::fish::{Fish, VELOCITY_UNITS_PER_M_PER_S, to_metres, to_units, to_velocity};
use super::flock::{Flock, Mean, Triple, WHIMS};
use super::grid::{Buckets, CELLS, Cell, Grid, NOBODY};
use super::hazard::{Hazard, Hazards, LOOKOUT_M};
use super::lanes::{Lanes, Pair};
use super::tribe::Tribe;
use super::water::{Column, Water, larger, smaller};

/// A flock of more fish than this parts in two, which is what stops shoals from growing for ever.
const CROWD: usize = 48;
/// How far to the side a wheeling flock aims, for each metre ahead.
const WHEEL: f32 = 0.3;
/// The share of a burst's extra speed that a flock still wants a step later.
const EXCITEMENT: f32 = 0.5;
/// The most hazards that act on one flock.
const NEAR_HAZARDS: usize = 8;
/// A flock makes way for one of another tribe whose middle is nearer than this.
const STRANGER_M: f32 = 5.0;

/// What all tribes share during one tick.
pub(super) struct Moment<'a> {
    pub step: u32,
    pub grid: Grid,
    pub water: Water<'a>,
    pub hazards: &'a Hazards,
    pub whims: [Pair; WHIMS],
}

/// The last flock that steered in a cell: its middle, in 32nds of a metre from the corner, and when.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
struct Sighting {
    place: [u8; 3],
    step: u8,
}

/// The working memory of steering, which every tribe reuses so that it stays in the cache.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    buckets: Buckets,
    flock: Flock,
    sightings: [Sighting; CELLS],
}

impl Steering {
    pub fn new() -> Self {
        Self {
            buckets: Buckets::new(),
            flock: Flock::new(),
            sightings: [Sighting::default(); _],
        }
    }

    /// Moves a tribe's fish on by a tick and steers them. `order` is their order from the last step.
    pub fn step<L: Lanes>(
        &mut self,
        tribe: &Tribe,
        fish: &mut [Fish],
        order: &mut [u8],
        moment: &Moment,
    ) {
        if tribe.reunites(moment.step) {
            fish.iter_mut().for_each(|fish| fish.party = 0);
        }
        self.buckets.swim_and_file::<L>(fish, order, moment.grid);
        let mut sorted = 0;
        while let Some((cell, mut next)) = self.buckets.take() {
            let corner = moment.grid.corner(cell);
            while next != NOBODY {
                next = self.flock.gather::<L>(fish, &self.buckets, next, corner);
                let indices = self.flock.indices();
                order[sorted..][..indices.len()].copy_from_slice(indices);
                sorted += indices.len();
                self.steer_flock::<L>(tribe, fish, cell, corner, moment);
            }
        }
    }

    #[inline(always)]
    fn steer_flock<L: Lanes>(
        &mut self,
        tribe: &Tribe,
        fish: &mut [Fish],
        cell: Cell,
        corner: IVec3,
        moment: &Moment,
    ) {
        let water = &moment.water;
        let mean = self.flock.mean(fish);
        let centre = water.unwrap(corner + mean.place);
        let centre_m = to_metres(centre);
        let column = water.column(centre_m.x, centre_m.z);
        if let Some(height_m) = water.rescue(centre_m.y, &column) {
            let lift = to_units(Vec3::Y * (height_m - centre_m.y));
            for &index in self.flock.indices() {
                fish[usize::from(index)].displace(lift);
            }
            return;
        }

        let mut course = wander(tribe, cell, &mean, centre, &column, moment.step);
        course += self.make_way(cell, &mean, moment.step);
        let mut near: [Option<&Hazard>; NEAR_HAZARDS] = [None; _];
        let mut near_count = 0;
        moment.hazards.near(cell, |hazard| {
            let bearing = hazard.bearing(centre_m);
            if bearing.gap_m < 2.0 * LOOKOUT_M && near_count < NEAR_HAZARDS {
                course = hazard.deflect(&bearing, course);
                near[near_count] = Some(hazard);
                near_count += 1;
            }
        });

        let flock = &mut self.flock;
        flock.separate::<L>();
        if flock.indices().len() > CROWD {
            flock.split(fish, &mean);
        }
        let (xz, y) = to_velocity(course);
        let farthest = flock.steer::<L>(
            fish,
            Triple::new(mean.place),
            Triple { xz, y },
            &moment.whims,
        );

        let radius_m = (farthest as f32).sqrt() * (1.0 / UNITS_PER_M);
        for hazard in near.into_iter().map_while(|hazard| hazard) {
            let bearing = hazard.bearing(centre_m);
            if hazard.touches(&bearing, radius_m) {
                hazard.repel::<L>(&bearing, flock, mean.place, fish);
            }
        }
        water.confine(flock, fish, centre, radius_m, &column);
    }

    /// The velocity that takes a flock clear of the one that steered here before it in this step.
    #[inline(always)]
    fn make_way(&mut self, cell: Cell, mean: &Mean, step: u32) -> Vec3 {
        let own = Sighting {
            place: mean.place.to_array().map(|units| (units >> 5) as u8),
            step: step as u8,
        };
        let other = std::mem::replace(&mut self.sightings[cell.index()], own);
        if other.step != own.step {
            return Vec3::ZERO;
        }
        let other_place = IVec3::from_array(other.place.map(i32::from)) << 5;
        let away_m = to_metres(mean.place - other_place);
        let distance_m = away_m.length_squared().sqrt();
        away_m * (larger(STRANGER_M - distance_m, 0.0) * 0.5 / (distance_m + 0.5))
    }
}

/// The velocity that a flock would like in open water, in metres a second.
#[inline(always)]
fn wander(
    tribe: &Tribe,
    cell: Cell,
    mean: &Mean,
    centre: IVec3,
    column: &Column,
    step: u32,
) -> Vec3 {
    // An odd number is never zero, so even a flock at a standstill has a heading.
    let velocity = (mean.velocity | IVec3::X).as_vec3() * (1.0 / VELOCITY_UNITS_PER_M_PER_S);
    let speed = (velocity.x * velocity.x + velocity.z * velocity.z).sqrt();
    let excess = larger(speed - tribe.cruise_m_per_s, 0.0);
    let ahead = (tribe.cruise_m_per_s + EXCITEMENT * excess) / speed;
    let wheel = if cell.is_breakaway() { -WHEEL } else { WHEEL };
    let aside = ahead * wheel * tribe.wanted_turn(centre, step);

    let height_m = to_metres(centre).y;
    let wanted_m = column.at(tribe.wanted_height(centre, step));
    let drift = ((wanted_m - height_m) * 0.15).clamp(-0.5, 0.5);
    // A rising seabed needs a steeper climb than a whim does.
    let too_low_m = larger(smaller(column.low_m - height_m, 2.0), 0.0);
    Vec3::new(
        velocity.x * ahead - velocity.z * aside,
        drift + too_low_m,
        velocity.z * ahead + velocity.x * aside,
    )
}
