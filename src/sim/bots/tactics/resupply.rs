//! Leaving the fight for repairs, ammunition and air.

use glam::Vec3;

use super::BotContext;
use crate::sim::bots::pilot::Course;
use crate::sim::bots::{Bot, Order};
use crate::sim::combat::{Perception, Supply, Target};

/// With no boat of the other team this near, there is time for air and ammunition.
const SAFE_M: f32 = 75.0;
/// Nobody surfaces this near to one of the other team's ships.
const SHIP_WATCH_M: f32 = 120.0;
/// A hurt boat goes this far for repairs, if it has no other order than to fight.
const REPAIR_M: f32 = 220.0;
/// Any other crate is fetched from this far, or in a fight from this.
const DETOUR_M: [f32; 2] = [60.0, 20.0];
/// The air that is kept back for homing torpedoes.
const RESERVE_AIR_S: f32 = 5.0;
/// A boat that has not filled its tanks in this long tries somewhere else.
const SURFACING_TICKS: u32 = 1200;
const FETCHING_TICKS: u32 = 2400;

impl Bot {
    /// Makes for a crate or for air, if it needs one and can be spared.
    pub(super) fn resupply(&mut self, context: BotContext) -> Option<Course> {
        if self.order == Order::Hold && self.intent.fought_tick.is_none() {
            return None;
        }
        let is_there = |(point, _): &(Vec3, u32)| {
            context
                .perception
                .crates()
                .any(|supply| supply.position == *point)
        };
        self.intent.pickup = self.intent.pickup.filter(is_there);
        self.fetch_crate(context)
            .or_else(|| self.fetch_air(context))
    }

    fn fetch_crate(&mut self, context: BotContext) -> Option<Course> {
        let (perception, own, params) = (
            context.perception,
            context.perception.own,
            self.skill.params(),
        );
        let (health, is_safe) = (own.health(), !is_boat_within(perception, SAFE_M));
        let is_hurt = health < params.repairs_below;
        let worth_m = |supply| match supply {
            Supply::Repair if is_hurt && self.order == Order::Fight => REPAIR_M,
            Supply::Repair if is_hurt || is_safe && health < 0.7 => DETOUR_M[0],
            Supply::Ammo if own.homing < own.stats.homing => DETOUR_M[usize::from(!is_safe)],
            _ => 0.0,
        };
        let is_anothers = |point: Vec3, range_m: f32| {
            let mut friends = perception.friends().map(|(_, friend)| friend);
            friends.any(|friend| {
                friend.health() < health && friend.boat.position.distance(point) < range_m + 20.0
            })
        };
        let (supply, _) = (perception.crates())
            .map(|supply| (supply, supply.position.distance(context.position())))
            .filter(|&(supply, range_m)| {
                range_m < worth_m(supply.supply) && !is_anothers(supply.position, range_m)
            })
            .min_by_key(|(_, range_m)| *range_m as u32)?;
        let pickup = self
            .intent
            .pickup
            .filter(|(point, _)| *point == supply.position);
        let (_, since) = *self
            .intent
            .pickup
            .insert(pickup.unwrap_or((supply.position, perception.tick())));
        // A crate that it has failed to reach in time is ignored for as long again.
        if perception.tick().saturating_sub(since) / FETCHING_TICKS % 2 == 1 {
            return None;
        }
        self.intent.masks = is_hurt && !is_safe && params.is_tactical && can_spare_air(context);
        self.intent.pings = false;
        Some(self.sail_to(supply.position, 1.0, context))
    }

    fn fetch_air(&mut self, context: BotContext) -> Option<Course> {
        let (perception, own, at) = (
            context.perception,
            context.perception.own,
            context.position(),
        );
        let is_watched = perception.contacts().iter().any(|contact| {
            matches!(contact.target, Target::Ship(_))
                && contact.position.distance(at) < SHIP_WATCH_M
        });
        let is_late = self
            .intent
            .surfacing
            .is_some_and(|(_, tick)| perception.tick() > tick);
        if own.air_s >= own.stats.air_s * 0.95
            || is_watched
            || is_late
            || is_boat_within(perception, SAFE_M * 0.6)
        {
            self.intent.surfacing = None;
        } else if self.intent.surfacing.is_none()
            && own.air_s < own.stats.air_s * 0.4
            && !is_boat_within(perception, SAFE_M)
        {
            let near = at + own.boat.velocity * 4.0 + self.rng.in_ball() * 15.0;
            self.intent.surfacing = context
                .nav
                .nearest_open_surface(near)
                .map(|sky| (sky, perception.tick().saturating_add(SURFACING_TICKS)));
        }
        Some(self.arrive_at(self.intent.surfacing?.0, 0.8, context))
    }
}

/// Whether a boat of the other team is known to be this near, or lately was.
fn is_boat_within(perception: Perception, range_m: f32) -> bool {
    let mut boats = perception
        .contacts()
        .iter()
        .filter(|contact| matches!(contact.target, Target::Sub(_)));
    boats.any(|contact| contact.position.distance(perception.own.boat.position) < range_m)
}

/// Whether there is air to hide with, besides what is kept back.
pub fn can_spare_air(context: BotContext) -> bool {
    let own = context.perception.own;
    own.air_s > RESERVE_AIR_S + if own.is_masked { 0.0 } else { 4.0 }
}
