//! Leaving the fight for repairs, ammunition and air.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, Vec3Swizzles};

use super::context::{BotContext, Intent, Steering};
use super::movement::arrive_at;
use crate::base::maths::{FastMinMax, Rng, direction};
use crate::sim::bots::order::Order;
use crate::sim::combat::{Perception, Supply, Target};
use crate::sim::sea::map::RoofDef;
use crate::sim::time::ticks;

/// With no boat of the other team this near, there is time for air and ammunition.
const SAFE_M: f32 = 75.0;
/// Nobody surfaces this near to one of the other team's ships.
const SHIP_WATCH_M: f32 = 120.0;
/// A hurt boat goes this far for repairs, if it has no other order than to fight.
const REPAIR_M: f32 = 220.0;
/// Any other crate is fetched from this far, or in a fight from this.
const DETOUR_M: [f32; 2] = [60.0, 20.0];
/// A boat that has not filled its tanks in this long tries somewhere else. From deeper than this,
/// it allows for the climb.
const SURFACING_TICKS: u32 = 1200;
const SURFACING_M: f32 = 52.0;
/// Under a roof, a boat makes for a pocket with this share of its air left.
const BREATHLESS: f32 = 0.45;
/// It comes in this much lower than it would sail in the pocket itself, and rises from this near.
const UNDER_POCKET_M: f32 = 5.0;
const RISING_M: f32 = 26.0;
/// It does not turn its back on an enemy that is this near: free shots cost more than empty tanks.
const AT_BAY_M: f32 = 100.0;
const FETCHING_TICKS: u32 = 2400;

#[derive(Clone, Debug, Default)]
pub struct Resupply {
    /// The crate that the bot is fetching, and since which tick.
    pickup: Option<(Vec3, u32)>,
    /// Where it is surfacing for air, and the tick at which it gives up on that spot.
    surfacing: Option<(Vec3, u32)>,
}

impl Resupply {
    /// Makes for a crate or for air, if the boat needs one and can be spared.
    pub fn update(
        &mut self,
        context: BotContext,
        intent: &mut Intent,
        rng: &mut Rng,
    ) -> Option<Steering> {
        let mut crates = context.perception.crates();
        self.pickup =
            (self.pickup).filter(|(point, _)| crates.any(|supply| supply.position == *point));
        if let Some(roof) = &context.world.map.roof {
            return (self.fetch_pocket(roof, context))
                .or_else(|| self.fetch_crate(context, intent));
        }
        self.fetch_crate(context, intent)
            .or_else(|| self.fetch_air(context, rng))
    }

    fn fetch_crate(&mut self, context: BotContext, intent: &mut Intent) -> Option<Steering> {
        let perception = context.perception;
        let own = context.perception.own;
        let params = context.params;
        let health = own.health();
        let is_safe = !is_boat_within(perception, SAFE_M);
        // A tactical bot knows that running in plain sight costs more than the crate would mend.
        let can_leave = !params.is_tactical || is_safe || context.can_spare_air();
        let is_hurt = health < params.repairs_below && can_leave;
        let worth_m = |supply| match supply {
            Supply::Repair if is_hurt && context.order == Order::Fight => REPAIR_M,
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
        let pickup = self.pickup.filter(|(point, _)| *point == supply.position);
        let (_, since) = *self
            .pickup
            .insert(pickup.unwrap_or((supply.position, perception.tick())));
        // A crate that it has failed to reach in time is ignored for as long again.
        if perception.tick().saturating_sub(since) / FETCHING_TICKS % 2 == 1 {
            return None;
        }
        intent.masks = is_hurt && !is_safe && params.is_tactical && context.can_spare_air();
        intent.pings = false;
        Some(Steering::sail_to(supply.position, 1.0))
    }

    /// Under a roof the air runs out by itself, so any bot goes for more between fights.
    fn fetch_pocket(&mut self, roof: &RoofDef, context: BotContext) -> Option<Steering> {
        let perception = context.perception;
        let air = perception.own.air_s / perception.own.stats.air_s;
        if air >= 0.95 || is_boat_within(perception, AT_BAY_M) {
            self.surfacing = None;
        } else if self.surfacing.is_none() && air < BREATHLESS {
            // Each boat of a team has a berth of its own.
            let berth = direction((perception.id.0 % 4) as f32 * FRAC_PI_2, 0.0) * 5.0;
            let pocket = roof.nearest_pocket(context.position().xz())?;
            self.surfacing = Some((Vec3::new(pocket.x, 0.0, pocket.y) + berth, u32::MAX));
        }
        let (mut berth, _) = self.surfacing?;
        if berth.xz().distance(context.position().xz()) > RISING_M {
            berth.y = berth
                .y
                .at_most(context.highest_m(berth.xz()) - UNDER_POCKET_M);
        }
        Some(arrive_at(berth, 0.9, context))
    }

    fn fetch_air(&mut self, context: BotContext, rng: &mut Rng) -> Option<Steering> {
        let perception = context.perception;
        let own = context.perception.own;
        let at = context.position();
        let is_watched = perception.contacts().iter().any(|contact| {
            matches!(contact.target, Target::Ship(_))
                && contact.position.distance(at) < SHIP_WATCH_M
        });
        let is_late = self
            .surfacing
            .is_some_and(|(_, tick)| perception.tick() > tick);
        if own.air_s >= own.stats.air_s * 0.95
            || is_watched
            || is_late
            || is_boat_within(perception, SAFE_M * 0.6)
        {
            self.surfacing = None;
        } else if self.surfacing.is_none()
            && own.air_s < own.stats.air_s * 0.4
            && context.uses_stealth
            && !is_boat_within(perception, SAFE_M)
        {
            let climb_m = (-at.y - SURFACING_M).at_least(0.0);
            let climb_ticks = ticks(climb_m / own.stats.climb_m_per_s * 1.5);
            let near = at + own.boat.velocity * 4.0 + rng.in_ball() * 15.0;
            self.surfacing = context.nav.nearest_open_surface(near).map(|point| {
                (
                    point,
                    perception
                        .tick()
                        .saturating_add(SURFACING_TICKS + climb_ticks),
                )
            });
        }
        Some(arrive_at(self.surfacing?.0, 0.8, context))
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
