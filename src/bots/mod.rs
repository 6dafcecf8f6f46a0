//! Captains who use a player's controls, and know only what a player could.
//!
//! Five times a second a [`Bot`] makes up its mind (`tactics`) and has a safe course laid (`pilot`,
//! `route`). In every tick it steers that course, aims (`gunner`) and dodges (`evasion`).

mod chart;
mod dangers;
mod evasion;
mod gunner;
mod pilot;
mod route;
mod skill;
mod tactics;
#[cfg(test)]
mod tests;
mod tour;

use glam::Vec3;

pub use chart::Chart;
pub use skill::Skill;
pub use tour::Tourist;

use crate::combat::{Lookout, Target};
use crate::maths::{Dice, Digest};
use crate::sea::{Controls, Place};
use evasion::Evasion;
use gunner::Gunner;
use pilot::Pilot;
use tactics::{Bridge, Intent};

/// Each boat has its own tick in this many to think in, so that no frame pays for them all.
const THINK_EVERY_TICKS: u32 = 12;
const WATCH_EVERY_TICKS: u32 = 4;

/// What a captain is told to do. It may be changed in any tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Seek and destroy, as a team.
    Fight,
    /// Reach a point, and fight only what is in the way.
    GoTo {
        /// Where.
        point: Vec3,
        /// Go slowly, mask past watchers, and neither ping nor shoot.
        quietly: bool,
    },
    /// Pass through a point at full speed, and shoot only at what crosses the bow.
    Race(Vec3),
    /// Circle a point, and fight what comes near it.
    Guard {
        /// Where.
        point: Vec3,
        /// The size of the beat.
        radius_m: f32,
    },
    /// Sink one thing, which is said to be at a point until it is a contact.
    Attack(Target, Vec3),
    /// Lie still until something is found nearby, then fight.
    Hold,
    /// Stay put with the periscope up, and sink ships.
    Periscope,
}

/// A captain. All the memory that it will use is taken when it is made.
#[derive(Clone, Debug)]
pub struct Bot {
    /// What it is to do: [`Order::Fight`] at first.
    pub order: Order,
    skill: Skill,
    dice: Dice,
    intent: Intent,
    pilot: Pilot,
    gunner: Gunner,
    evasion: Evasion,
    /// The tick for which it last gave controls.
    last_tick: Option<u32>,
}

impl Bot {
    /// A captain whose whims follow from the seed.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let mut dice = Dice::new(seed, "captain");
        Self {
            order: Order::Fight,
            skill,
            intent: Intent::default(),
            pilot: Pilot::new(),
            gunner: Gunner::default(),
            evasion: Evasion::new(&mut dice),
            last_tick: None,
            dice,
        }
    }

    /// What to do in the coming tick.
    pub fn think(&mut self, lookout: Lookout, place: &Place, chart: &Chart) -> Controls {
        let (own, tick, knack) = (lookout.own, lookout.tick(), self.skill.knack());
        if !own.is_afloat() {
            self.intent = Intent::after_sinking(own);
            self.pilot.route.forget();
            return Controls::default();
        }
        let waters = chart.waters(own.stats.radius_m);
        let turn = tick.wrapping_add(lookout.index as u32 * 5);
        let was_away = self
            .last_tick
            .replace(tick)
            .is_none_or(|last| tick.wrapping_sub(last) > 1);
        let thinks = turn.is_multiple_of(THINK_EVERY_TICKS) || was_away;
        self.gunner.reload(lookout, knack, &mut self.dice);
        if thinks {
            let wish = self.decide(Bridge {
                lookout,
                place,
                waters,
            });
            self.pilot.set(wish, lookout, waters, &mut self.dice);
            if self.order == Order::Periscope {
                self.pilot.course = wish;
            }
        } else {
            self.pilot.route.search(waters);
        }
        let mut course = self.pilot.course;
        let contact = lookout
            .contacts()
            .iter()
            .find(|contact| contact.is_live && Some(contact.target) == self.intent.target);
        if self.order == Order::Periscope {
            let mut controls = course.levers(own);
            self.gunner
                .work_periscope(contact, lookout, knack, &mut controls);
            return controls;
        }

        if turn.is_multiple_of(WATCH_EVERY_TICKS) {
            self.evasion.watch(lookout, knack, self.pilot.room_m);
        }
        self.evasion.dodge(&mut course, tick, self.pilot.room_m);
        let aim = contact
            .filter(|_| self.intent.is_aiming)
            .map(|contact| (contact, self.gunner.bearing(own.boat.position, contact)));
        if let Some((_, bearing_rad)) = aim.filter(|_| !self.pilot.is_giving_way) {
            course.bearing_rad = bearing_rad;
        }
        let mut controls = course.levers(own);
        if was_away && own.is_masked {
            self.evasion.lie_low(tick);
        }
        let is_tug = lookout.tug().is_some_and(|(tug, _)| tug == lookout.index);
        let masks = !is_tug && (self.intent.masks || self.evasion.needs_mask(tick));
        controls.toggle_mask = masks != own.is_masked;
        if !masks && !matches!(self.order, Order::GoTo { quietly: true, .. }) {
            controls.ping = thinks && self.intent.pings;
            match aim {
                Some((contact, bearing_rad)) => {
                    self.gunner
                        .attack(contact, bearing_rad, lookout, knack, &mut controls)
                }
                None if matches!(self.order, Order::Race(_)) => {
                    controls.fire =
                        contact.is_some_and(|contact| self.gunner.has_shot(contact, lookout, knack))
                }
                None => {
                    controls.fire =
                        thinks && course.throttle > 0.0 && self.gunner.has_mine_ahead(lookout)
                }
            }
        }
        controls
    }

    /// Adds its plans to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.dice.clone().bits());
        self.pilot.digest(digest);
        self.gunner.digest(digest);
        self.evasion.digest(digest);
    }
}
