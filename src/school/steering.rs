//! One tribe's steering step: its fish keep apart, follow their flocks, and avoid what is near.

use super::chart::Chart;
use super::fish::{BREAKAWAY, Fish, units};
use super::flock::{Flock, Radius};
use super::grid::{Grid, Sorter};
use super::hazard::{Bearing, Hazard, LOOKOUT_BEYOND_REACH};
use super::lanes::{Lanes, Pair, Triple, root};
use super::pilot::Pilot;
use super::rules::WHIMS;
use super::tribe::Tribe;
use super::water::Water;

/// In a round of this many steps, each tribe regroups once.
pub(super) const STEPS_PER_ROUND: u32 = 8;
/// A flock keeps a course for this many steps.
pub(super) const STEPS_PER_COURSE: u32 = 4;
/// How far a flock's centre goes, at 4 m/s, before it sets another course. A faster one may enter
/// the margin in which fish are pushed, but that is wider than it can cross.
pub(super) const LEEWAY: i32 = units(0.4);
/// The most rocks that push the fish of one flock, and the most hulls and washes.
const NEAR_HAZARDS: u32 = 6;

/// What all tribes share during one tick.
pub(super) struct Moment<'a> {
    pub step: u32,
    pub grid: Grid,
    /// The middle of the box, modulo the box.
    pub middle: Triple,
    pub water: Water<'a>,
    pub chart: &'a Chart,
    pub whims: [Pair; WHIMS],
}

/// The working memory of steering, which every tribe reuses so that it stays in the cache.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    pub sorter: Sorter,
    pilot: Pilot,
}

impl Steering {
    pub fn new() -> Self {
        Self {
            sorter: Sorter::new(),
            pilot: Pilot::new(),
        }
    }

    /// Moves a tribe's fish on by a step and steers them.
    #[inline(never)]
    pub fn step<L: Lanes>(
        &mut self,
        tribe: &mut Tribe,
        mut fish: &mut [Fish],
        flocks: &mut [Flock],
        moment: &Moment,
    ) {
        if tribe.reunites(moment.step) {
            fish.iter_mut().for_each(|fish| fish.y.0 &= !BREAKAWAY);
        }
        // The order lasts for a round, so a fish looks at different places in it by turns.
        match moment.step % 2 {
            0 => L::swim_and_separate::<2>(fish),
            _ => L::swim_and_separate::<3>(fish),
        }
        if tribe.regroups(moment.step) {
            tribe.flocks = self.sorter.sort::<L>(fish, flocks, moment.grid);
        }
        let (mood, is_due) = (tribe.mood(moment.step), tribe.sets_courses(moment.step));
        for flock in &mut flocks[..tribe.flocks.into()] {
            let own;
            (own, fish) = fish.split_at_mut(flock.count.into());
            flock.sail::<L>();
            let is_fresh = is_due || !flock.has_course::<L>(moment.middle);
            if is_fresh {
                self.pilot.set_course::<L>(flock, own, &mood, moment);
            }
            flock.radius = Radius::over(root(L::steer(own, flock, &moment.whims)));

            let (movers, offset) = (
                &moment.chart.movers,
                flock.centre().minus::<L>(moment.middle),
            );
            let near = movers.near::<L>(0, offset, flock.radius.units());
            if near != 0 || movers.banks() > 1 {
                avoid_movers::<L>(own, flock, moment, near, is_fresh);
            }
            if flock.radius >= flock.rock_room {
                avoid_rocks::<L>(own, flock, moment, is_fresh);
            }
            if flock.radius >= flock.water_room {
                moment.water.confine::<L>(own, flock);
            }
        }
    }
}

/// Keeps a flock from hulls and their wash, and has it flee the threat that it is deepest in. `near`
/// are those of the first bank. A course that `is_fresh` has yet to be bent round anything.
#[inline(never)]
fn avoid_movers<L: Lanes>(
    fish: &mut [Fish],
    flock: &mut Flock,
    moment: &Moment,
    mut near: u32,
    is_fresh: bool,
) {
    let (movers, mut bank) = (&moment.chart.movers, 0);
    let (mut worst, mut worst_gap) = (None, flock.radius.units());
    let mut left = NEAR_HAZARDS;
    loop {
        while let Some(hazard) = movers.take(bank, &mut near) {
            let bearing = hazard.bearing::<L>(flock);
            if !hazard.is_threat() {
                meet::<L>(fish, flock, (hazard, bearing), is_fresh, &mut left);
            } else if hazard.gap(&bearing) < worst_gap {
                (worst, worst_gap) = (Some((hazard, bearing)), hazard.gap(&bearing));
            }
        }
        bank += 1;
        if bank >= movers.banks() {
            break;
        }
        near = movers.near::<L>(
            bank,
            flock.centre().minus::<L>(moment.middle),
            flock.radius.units(),
        );
    }
    if let Some((threat, bearing)) = worst {
        threat.repel::<L>(fish, flock, &bearing);
    }
}

#[inline(never)]
fn avoid_rocks<L: Lanes>(fish: &mut [Fish], flock: &mut Flock, moment: &Moment, is_fresh: bool) {
    let Chart { rocks, drift, .. } = moment.chart;
    let offset = flock
        .centre()
        .minus::<L>(moment.middle)
        .saturating_plus::<L>(*drift);
    // Far enough that the flock can swell a little before it has to look again.
    let range = (flock.radius.units() + 2 * LEEWAY).clamp(LOOKOUT_BEYOND_REACH, 0x7fff);
    let (mut room, mut left) = (range, NEAR_HAZARDS);
    for bank in 0..rocks.banks() {
        let mut near = rocks.near::<L>(bank, offset, range);
        while let Some(rock) = rocks.take(bank, &mut near) {
            let bearing = rock.bearing::<L>(flock);
            room = room.min(rock.gap(&bearing));
            meet::<L>(fish, flock, (rock, bearing), is_fresh, &mut left);
        }
    }
    flock.rock_room = Radius::at_most(room - LEEWAY);
}

#[inline(always)]
fn meet<L: Lanes>(
    fish: &mut [Fish],
    flock: &mut Flock,
    (hazard, bearing): (&Hazard, Bearing),
    is_fresh: bool,
    left: &mut u32,
) {
    if is_fresh && hazard.gap(&bearing) < LOOKOUT_BEYOND_REACH {
        hazard.deflect(bearing, flock);
    }
    if hazard.gap(&bearing) < flock.radius.units() && *left > 0 {
        *left -= 1;
        hazard.repel::<L>(fish, flock, &bearing);
    }
}
