//! Attacking: which target to pick, how to approach it, and when and where to retreat.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::context::{BotContext, FACING, Intent, Steering};
use crate::base::maths::{
    FastMinMax, Rng, TICK_S, cycle_phase, direction, ramp, unit_vector, wrap_rad,
};
use crate::sim::bots::course::Course;
use crate::sim::bots::gunner::Gunner;
use crate::sim::bots::order::Order;
use crate::sim::combat::{Contact, Target, has_line_of_sight};
use crate::sim::sea::Family;

/// Within this range, and with a clear line, a boat turns its bow on its target.
const ENGAGE_M: f32 = 88.0;
/// A tactical boat comes up to this range behind the halocline, and stays behind it to shoot from
/// beyond the second while a friend holds the contact.
const HIDDEN_APPROACH_M: f32 = 70.0;
const HIDDEN_SHOT_M: f32 = 38.0;
/// A run ends this near to the target, besides the boat's own length, or after this long. A tactical
/// bot's run at a boat ends only at the last of these.
const BREAK_M: f32 = 12.0;
const RUN_TICKS: u32 = 960;
const CLOSE_BREAK_M: f32 = 2.0;
/// A boat on its way somewhere fights what is this near, and a guard what is this far beyond its
/// circle.
const IN_THE_WAY_M: f32 = 45.0;
const GUARD_MARGIN_M: f32 = 55.0;
/// An enemy that is this near, and heading straight for a boat, is on its tail.
const TAIL_M: f32 = 55.0;
/// An enemy that is this near to a friend is a threat to them.
const THREAT_M: f32 = 50.0;

/// The best contact to attack of those that the order allows. It favours the `previous` target.
pub fn pick_target<'a>(
    context: BotContext<'a>,
    previous: Option<Target>,
    has_fought: bool,
) -> Option<&'a Contact> {
    let perception = context.perception;
    let at = context.position();
    let ahead = direction(perception.own.boat.bearing_rad, 0.0);
    let is_fair_game = |contact: &&Contact| {
        let offset = contact.position - at;
        let is_boat = matches!(contact.target, Target::Sub(_));
        let is_in_the_way = contact.is_live && is_boat && offset.length() < IN_THE_WAY_M;
        match context.order {
            Order::GoTo { point, .. } => is_in_the_way && offset.dot(point - at) > 0.0,
            Order::Attack(target, _) => contact.target == target || is_in_the_way,
            Order::Guard { point, radius_m } => {
                contact.position.distance(point) < radius_m + GUARD_MARGIN_M
            }
            Order::Hold => has_fought || contact.is_live && offset.length() < ENGAGE_M,
            Order::Fight | Order::Race(_) | Order::Periscope => true,
        }
    };
    // The cost is in metres, so that each preference counts as so much range.
    let cost = |contact: &&Contact| {
        let offset = contact.position - at;
        let mut cost = offset.length() - offset.normalize_or_zero().dot(ahead) * 25.0;
        cost += if contact.is_live { 0.0 } else { 90.0 };
        cost -= if previous == Some(contact.target) {
            15.0
        } else {
            0.0
        };
        cost += match context.order {
            Order::Attack(target, _) if target == contact.target => -70.0,
            _ if matches!(contact.target, Target::Ship(_)) => 70.0,
            _ => 0.0,
        };
        if context.params.is_tactical {
            // The team closes on whoever is weakest, and on whoever is near a friend who is hurt.
            cost += contact.health * 30.0;
            // One hit stops a boat's mending.
            cost -= f32::from(contact.is_using(Family::Mend)) * 30.0;
            for (_, friend) in perception.friends().filter(|(_, friend)| {
                friend.boat.position.distance_squared(contact.position) < THREAT_M * THREAT_M
            }) {
                cost -= 4.0 + 18.0 * (1.0 - friend.health());
            }
        }
        cost as i32
    };
    perception
        .contacts()
        .iter()
        .filter(is_fair_game)
        .min_by_key(cost)
}

/// Runs at a target, and the retreats between them.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    /// When the present run at the target began.
    run_tick: u32,
    retreat: Option<Retreat>,
}

#[derive(Clone, Copy, Debug)]
struct Retreat {
    point: Vec3,
    until_tick: u32,
    masks: bool,
}

impl Attack {
    pub fn restart_run(&mut self, tick: u32) {
        self.run_tick = tick;
    }

    /// Closes on a contact and, once it is in range, turns the bow on it.
    pub fn engage(
        &mut self,
        contact: &Contact,
        context: BotContext,
        gunner: &Gunner,
        intent: &mut Intent,
        rng: &mut Rng,
    ) -> Steering {
        let perception = context.perception;
        let own = context.perception.own;
        let at = context.position();
        let tick = perception.tick();
        let offset = contact.position - at;
        let is_ship = matches!(contact.target, Target::Ship(_));
        let height_m = contact
            .position
            .y
            .at_most(if is_ship { -10.0 } else { -5.0 })
            .at_most(context.highest_m(contact.position.xz()));
        let range_m = offset.length();
        if !contact.is_live
            || range_m > ENGAGE_M
            || !has_line_of_sight(context.world, at, contact.position)
        {
            self.run_tick = tick;
            let age_s = (tick.saturating_sub(contact.tick) as f32 * TICK_S).at_most(5.0);
            // Each boat of a team comes in on a line of its own.
            let flank_m = ((perception.id.0 % 4) as f32 - 1.5)
                * 22.0
                * ramp(range_m, ENGAGE_M * 0.7, ENGAGE_M * 1.5);
            let point = contact.position
                + contact.velocity * age_s
                + offset.cross(Vec3::Y).normalize_or_zero() * flank_m;
            if point.distance(at) < 15.0 && !contact.is_live {
                self.plan_retreat(contact.position, context, rng);
            }
            let hidden = (context.height_hidden_from(contact.position))
                .filter(|_| !is_ship && range_m > HIDDEN_APPROACH_M)
                .map(|height_m| point.with_y(height_m))
                .filter(|&point| context.nav.is_clear(point));
            intent.pings &= hidden.is_none();
            return Steering::sail_to(hidden.unwrap_or(point.with_y(height_m)), 1.0);
        }
        // Turning away gives a boat free shots, so a tactical bot does it only to avoid a collision.
        let holds_on = context.params.is_tactical && !is_ship;
        let break_m = own.stats.length_m
            + match (is_ship, holds_on) {
                (true, _) => BREAK_M + 8.0,
                (_, true) => CLOSE_BREAK_M,
                _ => BREAK_M,
            };
        let is_stale = !holds_on && tick.saturating_sub(self.run_tick) > RUN_TICKS;
        if offset.xz().length() < break_m || is_stale {
            self.plan_retreat(contact.position, context, rng);
        }
        intent.is_aiming = true;
        let bearing_rad = gunner.aim_bearing_rad(at, contact);
        // It keeps pace with a target that runs, and takes its time over one that comes on.
        let opening =
            contact.velocity.dot(offset) / (range_m.at_least(1.0) * own.stats.speed_m_per_s);
        let is_faced = direction(contact.bearing_rad, 0.0).dot(-offset) > range_m * FACING;
        let has_room_astern = || {
            let astern = at - offset * (14.0 / range_m.at_least(1.0));
            context.nav.is_clear_between(at, astern)
        };
        let backs = context.params.keeps_range && !is_ship && is_faced && has_room_astern();
        let mut throttle =
            0.35 + 0.65 * ramp(range_m, 45.0, ENGAGE_M) + opening.at_least(0.0) * 0.7;
        let closes_in = matches!(own.family(), Some(Family::Ram | Family::Mine));
        if backs {
            throttle = throttle.at_most(1.0 - 2.0 * ramp(range_m, 70.0, 55.0));
        } else if closes_in && context.has_ability_ready && !is_ship {
            throttle = 1.0;
        }
        let is_turning = wrap_rad(bearing_rad - own.boat.bearing_rad).abs() > 1.0;
        // A boat that holds one depth is easy to hit.
        let weave_m =
            unit_vector(cycle_phase(tick.wrapping_add(perception.id.0 as u32 * 97), 420) * TAU).x
                * if context.params.is_tactical { 5.0 } else { 0.0 };
        let is_hidden = !is_ship
            && range_m > HIDDEN_SHOT_M
            && context.world.crosses_halocline(at, contact.position);
        let hidden_m = (context.height_hidden_from(contact.position)).filter(|_| is_hidden);
        Steering::Course(Course {
            bearing_rad,
            height_m: hidden_m
                .unwrap_or(height_m + weave_m)
                .at_most(context.highest_m(at.xz()).at_most(-4.0)),
            throttle: if is_turning {
                0.6
            } else {
                throttle.at_most(1.0)
            },
        })
    }

    /// Picks clear water to retreat to, away from an enemy, behind the halocline and with little
    /// turning.
    fn plan_retreat(&mut self, enemy: Vec3, context: BotContext, rng: &mut Rng) {
        let own = context.perception.own;
        let at = context.position();
        let hidden_m = context.height_hidden_from(enemy);
        let choices = [-1.5f32, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5].map(|turn_rad| {
            let level = at + direction(own.boat.bearing_rad + turn_rad, 0.0) * 75.0;
            let hidden = hidden_m.map(|height_m| level.with_y(height_m));
            let end = (hidden.filter(|&end| context.nav.is_clear(end)))
                .unwrap_or(level.with_y((at.y + rng.between(-12.0, 12.0)).at_most(-5.0)));
            let end = at.lerp(end, context.nav.clear_fraction(at, end));
            (
                end,
                end.distance(at) + end.distance(enemy) * 0.5 - turn_rad.abs() * 12.0
                    + rng.between(0.0, 10.0),
            )
        });
        let point = choices
            .into_iter()
            .max_by_key(|(_, merit)| *merit as i32)
            .map_or(at, |(end, _)| end);
        let ticks = rng.between(240.0, 400.0) as u32;
        self.retreat = Some(Retreat {
            point,
            until_tick: context.perception.tick().saturating_add(ticks),
            masks: false,
        });
    }

    /// Carries on with a retreat, if one is under way.
    pub fn retreat(&mut self, context: BotContext, intent: &mut Intent) -> Option<Steering> {
        let is_on = |retreat: &Retreat| {
            context.perception.tick() < retreat.until_tick
                && retreat.point.distance(context.position()) > 10.0
        };
        self.retreat = self
            .retreat
            .filter(is_on)
            .filter(|_| intent.target.is_some());
        let Retreat { point, masks, .. } = self.retreat?;
        let is_on_its_tail = |contact: &Contact| {
            let offset = context.position() - contact.position;
            contact.is_live
                && offset.length() < TAIL_M
                && contact.velocity.normalize_or_zero().dot(offset) > offset.length() * 0.9
        };
        let is_chased =
            context.params.is_tactical && context.perception.contacts().iter().any(is_on_its_tail);
        // Behind the halocline it can save its air.
        let is_in_reach = |contact: &Contact| {
            !(context.world).crosses_halocline(context.position(), contact.position)
                || contact.position.distance(context.position()) < HIDDEN_SHOT_M
        };
        intent.masks = (masks || is_chased)
            && context.can_spare_air()
            && context.perception.contacts().iter().any(is_in_reach);
        if is_chased {
            // Running straight from an enemy gives it the easiest shot, so mask or else turn to
            // fight.
            self.retreat = self
                .retreat
                .filter(|_| intent.masks)
                .map(|retreat| Retreat {
                    masks: true,
                    ..retreat
                });
        }
        intent.pings = false;
        Some(Steering::sail_to(point, 1.0))
    }
}
