//! Captains who use a player's controls, and know only what a player could.
//!
//! Five times a second a [`Bot`] decides where to go (`tactics`) and finds a safe course there (`pilot`,
//! `route`), and whether to use its `ability`. In every tick it steers that course, aims (`gunner`) and dodges (`evasion`).

mod ability;
mod avoidance;
mod course;
mod evasion;
mod gunner;
mod nav_grid;
mod order;
mod pilot;
mod route;
mod skill;
mod tactics;
#[cfg(test)]
mod tests;
mod tour;

pub use nav_grid::{CELL_M, NavGrid, NavLayer, cell_of, clear_span, nearest_level};
pub use order::Order;
pub use skill::Skill;
pub use tour::TourPilot;

use crate::base::maths::{FastMinMax, Rng, StateHasher, bearing_of};
use crate::sim::combat::Perception;
use crate::sim::sea::{Controls, Family, World};
use evasion::Evasion;
use gunner::Gunner;
use pilot::Pilot;
use tactics::{BotContext, Steering, Tactics};

/// Each bot plans once in this many ticks, staggered so that no frame pays for them all.
const THINK_EVERY_TICKS: u32 = 12;
const EVADE_EVERY_TICKS: u32 = 4;

/// A computer captain. It allocates only when it is made.
#[derive(Clone, Debug)]
pub struct Bot {
    /// [`Order::Fight`] at first.
    pub order: Order,
    /// Whether it pings, masks and hides behind the halocline. The trials turn this off, to measure
    /// what those are worth.
    pub uses_stealth: bool,
    /// Whether it uses its boat's ability. In a mission the autopilot does not.
    pub uses_ability: bool,
    skill: Skill,
    rng: Rng,
    tactics: Tactics,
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
            uses_stealth: true,
            uses_ability: true,
            skill,
            tactics: Tactics::default(),
            pilot: Pilot::new(skill.params().heeds_mines_m),
            gunner: Gunner::default(),
            evasion: Evasion::new(&mut rng),
            last_tick: None,
            rng,
        }
    }

    /// Whether it has stopped on purpose, in an ambush.
    pub fn is_lying_in_wait(&self) -> bool {
        self.tactics.is_lying_in_wait()
    }

    /// The boat's controls for the coming tick.
    pub fn think(&mut self, perception: Perception, world: &World, nav_grid: &NavGrid) -> Controls {
        let own = perception.own;
        let tick = perception.tick();
        let params = self.skill.params();
        if !own.is_afloat() {
            self.tactics = Tactics::default();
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
            self.plan(BotContext {
                order: self.order,
                params,
                uses_stealth: self.uses_stealth,
                has_ability_ready: self.uses_ability && ability::is_ready(perception),
                perception,
                world,
                nav,
            });
        } else {
            self.pilot.route.continue_search(nav);
        }
        let intent = self.tactics.intent;
        let mut course = self.pilot.course;
        let contact = perception
            .contacts()
            .iter()
            .find(|contact| contact.is_live && Some(contact.target) == intent.target);
        if self.order == Order::Periscope {
            let mut controls = course.controls(own);
            self.gunner
                .use_periscope(contact, perception, params, &mut controls);
            return controls;
        }

        if staggered_tick.is_multiple_of(EVADE_EVERY_TICKS) {
            let halocline_y =
                (world.halocline_y()).filter(|_| self.uses_stealth && params.is_tactical);
            self.evasion
                .update(perception, params, self.pilot.height_limits_m, halocline_y);
        }
        self.evasion
            .dodge(&mut course, tick, self.pilot.height_limits_m);
        let aim = contact.filter(|_| intent.is_aiming).map(|contact| {
            (
                contact,
                self.gunner.aim_bearing_rad(own.boat.position, contact),
            )
        });
        if let Some((_, bearing_rad)) = aim.filter(|_| !self.pilot.is_giving_way) {
            course.bearing_rad = bearing_rad;
        }
        let ram = own.active_ability().filter(|it| it.family() == Family::Ram);
        if let Some((contact, ram)) = contact.zip(ram) {
            let point = ability::ram_point(contact, own, ram);
            let [roof_m, floor_m] = self.pilot.height_limits_m;
            course.bearing_rad = bearing_of(point - own.boat.position);
            course.height_m = point.y.at_most(roof_m).at_least(floor_m);
        }
        let mut controls = course.controls(own);
        controls.ability = thinks && intent.uses_ability;
        controls.periscope = intent.periscope;
        if was_away && own.is_masked {
            self.evasion.keep_masked(tick);
        }
        let may_mask = self.uses_stealth && !perception.is_tug() && ram.is_none();
        // It stays behind its decoy until it has something to shoot at.
        let is_behind_decoy = own.is_using(Family::Decoy) && !(thinks && intent.is_aiming);
        let masks = may_mask && (intent.masks || self.evasion.needs_mask(tick) || is_behind_decoy);
        controls.toggle_mask = masks != own.is_masked;
        if !masks && !matches!(self.order, Order::GoTo { quietly: true, .. }) {
            controls.ping = thinks && intent.pings;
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

    /// Decides where to go, and sets the course to hold until the next plan.
    fn plan(&mut self, context: BotContext) {
        let BotContext {
            perception, nav, ..
        } = context;
        let desired = match self.tactics.decide(context, &self.gunner, &mut self.rng) {
            Steering::Course(course) => course,
            Steering::SailTo { point, throttle } => {
                let course = self.pilot.course_for(point, throttle, perception.own, nav);
                let current = context.world.current_at(context.position());
                avoidance::allow_for_current(course, current, perception.own)
            }
        };
        let intent = &mut self.tactics.intent;
        let is_sneaking = matches!(self.order, Order::GoTo { quietly: true, .. });
        intent.uses_ability = context.has_ability_ready
            && !is_sneaking
            && ability::is_wanted(context, *intent, &mut self.rng);
        intent.pings |= ability::suspects_decoy(context, *intent, &mut self.rng);
        // A ping would give a silent boat away.
        intent.pings &= !perception.own.is_silent();
        self.pilot
            .set_course(desired, perception, nav, &mut self.rng);
        if self.order == Order::Periscope {
            self.pilot.course = desired;
        }
    }

    /// A bot's state reaches play only through its boat's controls, so a sample of it is enough to
    /// show a difference early.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            rng,
            pilot,
            gunner,
            evasion,
            // Set from outside.
            order: _,
            uses_stealth: _,
            uses_ability: _,
            skill: _,
            // These show in the pilot's course.
            tactics: _,
            last_tick: _,
        } = self;
        hasher.write_u32(rng.clone().next_u32());
        pilot.hash_into(hasher);
        gunner.hash_into(hasher);
        evasion.hash_into(hasher);
    }
}
