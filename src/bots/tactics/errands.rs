//! What a captain leaves the fight for: repairs, ammunition and air.

use glam::Vec3;

use super::Bridge;
use crate::bots::pilot::Course;
use crate::bots::{Bot, Order};
use crate::combat::{Lookout, Supply, Target};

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
    pub(super) fn run_errand(&mut self, bridge: Bridge) -> Option<Course> {
        if self.order == Order::Hold && self.intent.fought_tick.is_none() {
            return None;
        }
        let is_there = |(point, _): &(Vec3, u32)| {
            bridge
                .lookout
                .crates()
                .any(|supply| supply.position == *point)
        };
        self.intent.errand = self.intent.errand.filter(is_there);
        self.fetch_crate(bridge).or_else(|| self.fetch_air(bridge))
    }

    fn fetch_crate(&mut self, bridge: Bridge) -> Option<Course> {
        let (lookout, own, knack) = (bridge.lookout, bridge.lookout.own, self.skill.knack());
        let (soundness, is_safe) = (own.soundness(), !is_boat_within(lookout, SAFE_M));
        let is_hurt = soundness < knack.mends_below;
        let worth_m = |supply| match supply {
            Supply::Repair if is_hurt && self.order == Order::Fight => REPAIR_M,
            Supply::Repair if is_hurt || is_safe && soundness < 0.7 => DETOUR_M[0],
            Supply::Ammo if own.homing < own.stats.homing => DETOUR_M[usize::from(!is_safe)],
            _ => 0.0,
        };
        let is_anothers = |point: Vec3, range_m: f32| {
            let mut friends = lookout.friends().map(|(_, friend)| friend);
            friends.any(|friend| {
                friend.soundness() < soundness
                    && friend.boat.position.distance(point) < range_m + 20.0
            })
        };
        let (supply, _) = (lookout.crates())
            .map(|supply| (supply, supply.position.distance(bridge.position())))
            .filter(|&(supply, range_m)| {
                range_m < worth_m(supply.supply) && !is_anothers(supply.position, range_m)
            })
            .min_by_key(|(_, range_m)| *range_m as u32)?;
        let errand = self
            .intent
            .errand
            .filter(|(point, _)| *point == supply.position);
        let (_, since) = *self
            .intent
            .errand
            .insert(errand.unwrap_or((supply.position, lookout.tick())));
        // A crate that it has not got in good time is left for as long again.
        if lookout.tick().saturating_sub(since) / FETCHING_TICKS % 2 == 1 {
            return None;
        }
        self.intent.masks = is_hurt && !is_safe && knack.is_wily && can_spare_air(bridge);
        self.intent.pings = false;
        Some(self.sail_to(supply.position, 1.0, bridge))
    }

    fn fetch_air(&mut self, bridge: Bridge) -> Option<Course> {
        let (lookout, own, at) = (bridge.lookout, bridge.lookout.own, bridge.position());
        let is_watched = lookout.contacts().iter().any(|contact| {
            matches!(contact.target, Target::Ship(_))
                && contact.position.distance(at) < SHIP_WATCH_M
        });
        let is_late = self
            .intent
            .sky
            .is_some_and(|(_, tick)| lookout.tick() > tick);
        if own.air_s >= own.stats.air_s * 0.95
            || is_watched
            || is_late
            || is_boat_within(lookout, SAFE_M * 0.6)
        {
            self.intent.sky = None;
        } else if self.intent.sky.is_none()
            && own.air_s < own.stats.air_s * 0.4
            && !is_boat_within(lookout, SAFE_M)
        {
            let near = at + own.boat.velocity * 4.0 + self.dice.in_ball() * 15.0;
            self.intent.sky = bridge
                .waters
                .sky_near(near)
                .map(|sky| (sky, lookout.tick().saturating_add(SURFACING_TICKS)));
        }
        Some(self.make_for(self.intent.sky?.0, 0.8, bridge))
    }
}

/// Whether a boat of the other team is known to be this near, or lately was.
fn is_boat_within(lookout: Lookout, range_m: f32) -> bool {
    let mut boats = lookout
        .contacts()
        .iter()
        .filter(|contact| matches!(contact.target, Target::Sub(_)));
    boats.any(|contact| contact.position.distance(lookout.own.boat.position) < range_m)
}

/// Whether there is air to hide with, besides what is kept back.
pub fn can_spare_air(bridge: Bridge) -> bool {
    let own = bridge.lookout.own;
    own.air_s > RESERVE_AIR_S + if own.is_masked { 0.0 } else { 4.0 }
}
