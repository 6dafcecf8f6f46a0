//! Captains who use a player's controls, and know only what a player could.
//!
//! Five times a second a [`Bot`] makes up its mind (`tactics`) and has a safe course laid (`pilot`,
//! `route`). In every tick it steers that course, aims (`gunner`) and dodges (`evasion`).

mod avoidance;
mod evasion;
mod gunner;
mod nav_grid;
mod pilot;
mod route;
mod skill;
mod tactics;
#[cfg(test)]
mod tests;
mod tour;

use glam::Vec3;

pub use nav_grid::NavGrid;
pub use skill::Skill;
pub use tour::TourPilot;

use crate::base::maths::{Rng, StateHasher};
use crate::sim::combat::{Perception, Target};
use crate::sim::sea::{Controls, World};
use evasion::Evasion;
use gunner::Gunner;
use pilot::Pilot;
use tactics::{BotContext, Intent};

/// Each bot plans once in this many ticks, staggered so that no frame pays for them all.
const THINK_EVERY_TICKS: u32 = 12;
const EVADE_EVERY_TICKS: u32 = 4;

/// A bot's goal. It may be changed in any tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Seek and destroy, as a team.
    Fight,
    /// Reach a point, and fight only what is in the way.
    GoTo {
        point: Vec3,
        /// Go slowly, mask past watchers, and neither ping nor shoot.
        quietly: bool,
    },
    /// Pass through a point at full speed, and shoot only at what crosses the bow.
    Race(Vec3),
    /// Circle a point, and fight what comes near it.
    Guard { point: Vec3, radius_m: f32 },
    /// Sink one thing, which is said to be at a point until it is a contact.
    Attack(Target, Vec3),
    /// Lie still until something is found nearby, then fight.
    Hold,
    /// Stay put with the periscope up, and sink ships.
    Periscope,
}

/// A computer captain. It allocates only when it is made.
#[derive(Clone, Debug)]
pub struct Bot {
    /// [`Order::Fight`] at first.
    pub order: Order,
    skill: Skill,
    rng: Rng,
    intent: Intent,
    pilot: Pilot,
    gunner: Gunner,
    evasion: Evasion,
    /// The tick for which it last gave controls.
    last_tick: Option<u32>,
}

impl Bot {
    /// The seed decides all of the bot's random choices.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let mut rng = Rng::new(seed, "captain");
        Self {
            order: Order::Fight,
            skill,
            intent: Intent::default(),
            pilot: Pilot::new(),
            gunner: Gunner::default(),
            evasion: Evasion::new(&mut rng),
            last_tick: None,
            rng,
        }
    }

    /// The boat's controls for the coming tick.
    pub fn think(&mut self, perception: Perception, world: &World, nav_grid: &NavGrid) -> Controls {
        let (own, tick, params) = (perception.own, perception.tick(), self.skill.params());
        if !own.is_afloat() {
            self.intent = Intent::after_sinking(own);
            self.pilot.route.clear();
            return Controls::default();
        }
        let nav = nav_grid.layer_for(own.stats.radius_m);
        let staggered_tick = tick.wrapping_add(perception.id.0 as u32 * 5);
        let was_away = self
            .last_tick
            .replace(tick)
            .is_none_or(|last| tick.wrapping_sub(last) > 1);
        let thinks = staggered_tick.is_multiple_of(THINK_EVERY_TICKS) || was_away;
        self.gunner.update_aim(perception, params, &mut self.rng);
        if thinks {
            let desired = self.decide(BotContext {
                perception,
                world,
                nav,
            });
            self.pilot
                .set_course(desired, perception, nav, &mut self.rng);
            if self.order == Order::Periscope {
                self.pilot.course = desired;
            }
        } else {
            self.pilot.route.continue_search(nav);
        }
        let mut course = self.pilot.course;
        let contact = perception
            .contacts()
            .iter()
            .find(|contact| contact.is_live && Some(contact.target) == self.intent.target);
        if self.order == Order::Periscope {
            let mut controls = course.controls(own);
            self.gunner
                .use_periscope(contact, perception, params, &mut controls);
            return controls;
        }

        if staggered_tick.is_multiple_of(EVADE_EVERY_TICKS) {
            self.evasion
                .update(perception, params, self.pilot.height_limits_m);
        }
        self.evasion
            .dodge(&mut course, tick, self.pilot.height_limits_m);
        let aim = contact.filter(|_| self.intent.is_aiming).map(|contact| {
            (
                contact,
                self.gunner.aim_bearing_rad(own.boat.position, contact),
            )
        });
        if let Some((_, bearing_rad)) = aim.filter(|_| !self.pilot.is_giving_way) {
            course.bearing_rad = bearing_rad;
        }
        let mut controls = course.controls(own);
        if was_away && own.is_masked {
            self.evasion.keep_masked(tick);
        }
        let is_tug = perception
            .tug()
            .is_some_and(|(tug, _)| tug == perception.id);
        let masks = !is_tug && (self.intent.masks || self.evasion.needs_mask(tick));
        controls.toggle_mask = masks != own.is_masked;
        if !masks && !matches!(self.order, Order::GoTo { quietly: true, .. }) {
            controls.ping = thinks && self.intent.pings;
            match aim {
                Some((contact, bearing_rad)) => {
                    self.gunner
                        .attack(contact, bearing_rad, perception, params, &mut controls)
                }
                None if matches!(self.order, Order::Race(_)) => {
                    controls.fire = contact
                        .is_some_and(|contact| self.gunner.has_shot(contact, perception, params))
                }
                None => {
                    controls.fire =
                        thinks && course.throttle > 0.0 && self.gunner.has_mine_ahead(perception)
                }
            }
        }
        controls
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_u32(self.rng.clone().next_u32());
        self.pilot.hash_into(hasher);
        self.gunner.hash_into(hasher);
        self.evasion.hash_into(hasher);
    }
}
