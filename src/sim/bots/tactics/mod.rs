//! A bot's planning: the choice between `attack`, `resupply` and plain `movement`.

mod attack;
mod movement;
mod resupply;

use glam::{Vec2, Vec3};

use super::nav_grid::NavLayer;
use super::pilot::Course;
use super::{Bot, Order};
use crate::base::maths::FastMinMax;
use crate::sim::combat::{Perception, Sub, Target};
use crate::sim::sea::World;

/// For this long after it loses a target, a tactical bot may ping for it.
const LOST_TICKS: u32 = 900;
const PERISCOPE_HEIGHT_M: f32 = -5.5;

/// A bot's current plan.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    pub target: Option<Target>,
    /// Whether the target is near enough to aim at, with a clear line.
    pub is_aiming: bool,
    pub masks: bool,
    pub pings: bool,
    /// When the present run at the target began.
    run_tick: u32,
    /// The point that it is retreating to, until which tick, and whether masked.
    retreat: Option<(Vec3, u32, bool)>,
    /// Where it is surfacing for air, and the tick at which it gives up on that spot.
    surfacing: Option<(Vec3, u32)>,
    /// The crate that it is fetching, and since which tick.
    pickup: Option<(Vec3, u32)>,
    /// Where it is searching.
    search: Option<Vec3>,
    /// When it last had a target.
    fought_tick: Option<u32>,
    damage_at_last_retreat: f32,
}

impl Intent {
    /// A fresh plan, for a bot that may respawn.
    pub fn after_sinking(own: &Sub) -> Self {
        Self {
            damage_at_last_retreat: own.combat_stats.damage_taken,
            ..Self::default()
        }
    }
}

/// All that a bot reads while it plans.
#[derive(Clone, Copy)]
pub struct BotContext<'a> {
    pub perception: Perception<'a>,
    pub world: &'a World,
    pub nav: NavLayer<'a>,
}

impl BotContext<'_> {
    pub fn position(self) -> Vec3 {
        self.perception.own.boat.position
    }

    /// Open water over a spot, at a good depth for cruising.
    fn midwater(self, spot: Vec2) -> Vec3 {
        let point = self.world.midwater(spot);
        self.nav.nearest_clear_point(point).unwrap_or(point)
    }
}

impl Bot {
    /// Updates the plan, and returns the course that follows from it.
    pub(super) fn decide(&mut self, context: BotContext) -> Course {
        let (perception, own) = (context.perception, context.perception.own);
        (self.intent.is_aiming, self.intent.masks, self.intent.pings) = (false, false, false);
        match self.order {
            Order::Periscope => {
                self.intent.target = self.gunner.pick_ship(perception);
                return Course {
                    height_m: PERISCOPE_HEIGHT_M,
                    ..Course::stopped(own)
                };
            }
            Order::GoTo {
                point,
                quietly: true,
            } => return self.sneak_to(point, context),
            Order::Race(point) => {
                self.intent.target = perception.firing_solution().map(|(target, _)| target);
                return self.sail_to(point, 1.0, context);
            }
            _ => {}
        }
        let contact = self.pick_target(context);
        self.intent.target = contact.map(|contact| contact.target);
        if contact.is_some() {
            self.intent.fought_tick = Some(perception.tick());
        }
        let is_lost = self
            .intent
            .fought_tick
            .is_some_and(|tick| perception.tick().saturating_sub(tick) < LOST_TICKS);
        self.intent.pings = !perception
            .contacts()
            .iter()
            .any(|contact| contact.is_live && Some(contact.target) == self.intent.target)
            && perception
                .friends()
                .all(|(_, friend)| friend.ping_age_ticks().is_none())
            && (self.order == Order::Fight
                || is_lost
                    && self.skill.params().is_tactical
                    && !matches!(self.order, Order::GoTo { .. }))
            && self.rng.below(12) == 0;
        if let Some(course) = self.retreat(context).or_else(|| self.resupply(context)) {
            self.intent.run_tick = perception.tick();
            return course;
        }
        if let Some(contact) = contact {
            return self.engage(contact, context);
        }
        match self.order {
            Order::GoTo { point, .. } => self.arrive_at(point, 1.0, context),
            Order::Attack(_, point) => {
                self.arrive_at(point.with_y(point.y.at_most(-9.0)), 1.0, context)
            }
            Order::Guard { point, radius_m } => self.patrol(point, radius_m, context),
            Order::Hold if self.intent.fought_tick.is_none() => Course::stopped(own),
            _ => self.search(context),
        }
    }
}
