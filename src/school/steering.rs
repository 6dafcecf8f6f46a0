//! One tribe's steering step: each flock picks a course, and its fish follow it.

use glam::IVec3;

use super::chart::Chart;
use super::fish::{BREAKAWAY, Fish, speed, units};
use super::flock::{self, Mean, WHIMS};
use super::grid::{CELLS, Cell, Grid, SLABS, Sorter};
use super::hazard::Bearing;
use super::lanes::{Lanes, Pair, Triple, root, saturate};
use super::tribe::{Mood, Tribe, WAVE_BITS};
use super::water::{Column, Water};

/// A flock of more fish than this splits in two, which is what stops shoals from growing for ever.
const CROWD: usize = 44;
/// How far to the side a wheeling flock aims, in sixteenths of the way ahead.
const WHEEL: i32 = 5;
/// The most hazards that push the fish of one flock.
const NEAR_HAZARDS: usize = 8;
/// Hardly any fish is farther than this from the middle of its flock.
const FLOCK_RADIUS: i32 = units(6.0);
/// A flock makes way for another whose middle is nearer than this, in quarters of a metre.
const STRANGER_QUARTERS: i32 = 20;

/// What all tribes share during one tick.
pub(super) struct Moment<'a> {
    pub step: u32,
    pub grid: Grid,
    pub water: Water<'a>,
    pub chart: &'a Chart,
    pub whims: [Pair; WHIMS],
}

/// The working memory of steering, which every tribe reuses so that it stays in the cache.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    sorter: Sorter,
    pilot: Pilot,
}

/// Steers one flock at a time.
#[derive(Clone, Debug)]
struct Pilot {
    /// The hazards that the flock may touch, by their index in the chart.
    near: [(usize, Bearing); NEAR_HAZARDS],
    /// The last flock that steered in each cell: the high bytes of its middle, then its step.
    /// Cells half a box apart in height share an entry, since the water is seldom that deep.
    sightings: [u32; CELLS / 2],
}

impl Steering {
    pub fn new() -> Self {
        Self {
            sorter: Sorter::new(),
            pilot: Pilot {
                near: Default::default(),
                sightings: [u32::MAX; _],
            },
        }
    }

    /// Moves a tribe's fish on by a tick, sorts them and steers them.
    pub fn step<L: Lanes>(&mut self, tribe: &Tribe, mut fish: &mut [Fish], moment: &Moment) {
        if tribe.reunites(moment.step) {
            fish.iter_mut().for_each(|fish| fish.y.0 &= !BREAKAWAY);
        }
        let runs = self.sorter.swim_and_sort::<L>(fish, moment.grid);
        flock::separate::<L>(fish);
        let mood = tribe.mood(moment.step);
        for run in runs {
            let flock;
            (flock, fish) = fish.split_at_mut(run.count.into());
            self.pilot.steer::<L>(flock, run.cell, &mood, moment);
        }
    }
}

impl Pilot {
    #[inline(always)]
    fn steer<L: Lanes>(&mut self, flock: &mut [Fish], cell: Cell, mood: &Mood, moment: &Moment) {
        let Moment { water, chart, .. } = moment;
        let mean = flock::mean::<L>(flock);
        let centre = water.unwrap(mean.place);
        let column = water.column(centre);
        if let Some(height) = water.rescue(centre.y, &column) {
            let lift = IVec3::Y * (height - centre.y);
            return flock.iter_mut().for_each(|fish| fish.displace(lift));
        }
        if flock.len() > CROWD {
            flock::split(flock, &mean);
        }

        let mut course = wander::<L>(&mean, centre, cell, &column, mood);
        self.make_way(cell, centre, moment.step, &mut course);
        let mut near_count = 0;
        chart.near(cell, |index, hazard| {
            let bearing = hazard.bearing::<L>(centre);
            if hazard.touches(&bearing, FLOCK_RADIUS) && near_count < NEAR_HAZARDS {
                hazard.deflect(&bearing, &mut course);
                self.near[near_count] = (index, bearing);
                near_count += 1;
            }
        });

        course.y = course.y.clamp(-0x2000, 0x1fff);
        let course = Triple::new(course.map(saturate));
        let radius = root(flock::steer::<L>(
            flock,
            &moment.whims,
            Triple::new(centre),
            course,
        ));
        for (index, bearing) in &self.near[..near_count] {
            let hazard = chart.hazard(*index);
            if hazard.touches(bearing, radius) {
                hazard.repel::<L>(flock, bearing, &centre);
            }
        }
        water.confine(flock, &centre, radius, &column);
    }

    /// Takes a flock clear of the one that steered in its cell before it in this step, which is of
    /// another tribe or party.
    #[inline(always)]
    fn make_way(&mut self, cell: Cell, centre: IVec3, step: u32, course: &mut IVec3) {
        let [x, y, z] = cell.slabs();
        let quarters = (centre >> 8_u32).as_u8vec3();
        let own = u32::from_le_bytes([quarters.x, quarters.y, quarters.z, step as u8]);
        let entry = ((y * SLABS + z) * SLABS + x) % self.sightings.len();
        let other = std::mem::replace(&mut self.sightings[entry], own);
        if (own ^ other) >> 24 == 0 {
            let apart = |shift: u32| i32::from((own >> shift).wrapping_sub(other >> shift) as i8);
            let away = IVec3::new(apart(0), apart(8), apart(16));
            // Strongest, at 1.4 m/s, a little over half way in.
            *course += away * (2 * (STRANGER_QUARTERS.pow(2) - away.length_squared()).max(0));
        }
    }
}

/// The velocity that a flock would like in open water.
#[inline(always)]
fn wander<L: Lanes>(mean: &Mean, centre: IVec3, cell: Cell, column: &Column, mood: &Mood) -> IVec3 {
    // An odd number is never zero, so even a flock at a standstill has a heading.
    let velocity = Pair(mean.velocity.0 | 1);
    let pace = (L::add_dot(0, velocity, velocity) as u32 as f32).sqrt();
    // It wants to keep half of a burst's extra speed, so a fright spreads and then dies away.
    let wanted_pace = ((pace as i32).max(mood.cruise) + mood.cruise) << 11;
    let stretch = (wanted_pace as f32 / pace) as i32;
    let (x, z) = (
        (velocity.low() * stretch) >> 12,
        (velocity.high() * stretch) >> 12,
    );
    let wheel = if cell.is_breakaway() { -WHEEL } else { WHEEL };
    let aside = (mood.wanted_turn(centre) * wheel) >> 4;

    let gentle = speed(0.47);
    let drift = ((column.at(mood.wanted_height(centre)) - centre.y) >> 1).clamp(-gentle, gentle);
    // A rising seabed needs a steeper climb than a whim does.
    let too_low = (column.low - centre.y).clamp(0, 2047);
    IVec3::new(
        x - ((z * aside) >> WAVE_BITS),
        drift + 4 * too_low,
        z + ((x * aside) >> WAVE_BITS),
    )
}
