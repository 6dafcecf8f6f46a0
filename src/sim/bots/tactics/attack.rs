//! Attacking: which target to pick, how to approach it, and when and where to retreat.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::BotContext;
use super::resupply::can_spare_air;
use crate::base::maths::{FastMinMax, TICK_S, cycle_phase, direction, ramp, unit_vector, wrap_rad};
use crate::sim::bots::pilot::Course;
use crate::sim::bots::{Bot, Order};
use crate::sim::combat::{Contact, Target, has_line_of_sight};

/// Within this range, and with a clear line, a boat turns its bow on its target.
const ENGAGE_M: f32 = 88.0;
/// A run ends this near to the target, besides the boat's own length, or after this long.
const BREAK_M: f32 = 12.0;
const RUN_TICKS: u32 = 960;
/// A boat on its way somewhere fights what is this near, and a guard what is this far beyond its
/// circle.
const IN_THE_WAY_M: f32 = 45.0;
const GUARD_MARGIN_M: f32 = 55.0;
/// An enemy that is this near, and heading straight for a boat, is on its tail.
const TAIL_M: f32 = 55.0;
/// An enemy that is this near to a friend is a threat to them.
const THREAT_M: f32 = 50.0;

impl Bot {
    pub(super) fn pick_target<'a>(&self, context: BotContext<'a>) -> Option<&'a Contact> {
        let (perception, at) = (context.perception, context.position());
        let ahead = direction(perception.own.boat.bearing_rad, 0.0);
        let is_fair_game = |contact: &&Contact| {
            let (offset, is_boat) = (
                contact.position - at,
                matches!(contact.target, Target::Sub(_)),
            );
            let is_in_the_way = contact.is_live && is_boat && offset.length() < IN_THE_WAY_M;
            match self.order {
                Order::GoTo { point, .. } => is_in_the_way && offset.dot(point - at) > 0.0,
                Order::Attack(target, _) => contact.target == target || is_in_the_way,
                Order::Guard { point, radius_m } => {
                    contact.position.distance(point) < radius_m + GUARD_MARGIN_M
                }
                Order::Hold => {
                    self.intent.fought_tick.is_some()
                        || contact.is_live && offset.length() < ENGAGE_M
                }
                Order::Fight | Order::Race(_) | Order::Periscope => true,
            }
        };
        // The cost is in metres, so that each preference counts as so much range.
        let cost = |contact: &&Contact| {
            let offset = contact.position - at;
            let mut cost = offset.length() - offset.normalize_or_zero().dot(ahead) * 25.0;
            cost += if contact.is_live { 0.0 } else { 90.0 };
            cost -= if self.intent.target == Some(contact.target) {
                15.0
            } else {
                0.0
            };
            cost += match self.order {
                Order::Attack(target, _) if target == contact.target => -70.0,
                _ if matches!(contact.target, Target::Ship(_)) => 70.0,
                _ => 0.0,
            };
            if self.skill.params().is_tactical {
                // The team closes on whoever is weakest, and on whoever is near a friend who is hurt.
                cost += contact.health * 30.0;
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

    pub(super) fn engage(&mut self, contact: &Contact, context: BotContext) -> Course {
        let (perception, own, at) = (
            context.perception,
            context.perception.own,
            context.position(),
        );
        let (tick, offset) = (perception.tick(), contact.position - at);
        let is_ship = matches!(contact.target, Target::Ship(_));
        let height_m = contact
            .position
            .y
            .at_most(if is_ship { -10.0 } else { -5.0 });
        let range_m = offset.length();
        if !contact.is_live
            || range_m > ENGAGE_M
            || !has_line_of_sight(context.world, at, contact.position)
        {
            self.intent.run_tick = tick;
            let age_s = (tick.saturating_sub(contact.tick) as f32 * TICK_S).at_most(5.0);
            // Each boat of a team comes in on a line of its own.
            let flank_m = ((perception.id.0 % 4) as f32 - 1.5)
                * 22.0
                * ramp(range_m, ENGAGE_M * 0.7, ENGAGE_M * 1.5);
            let point = contact.position
                + contact.velocity * age_s
                + offset.cross(Vec3::Y).normalize_or_zero() * flank_m;
            if point.distance(at) < 15.0 && !contact.is_live {
                self.plan_retreat(contact.position, false, context);
            }
            return self.sail_to(point.with_y(height_m), 1.0, context);
        }
        let break_m = BREAK_M + own.stats.length_m + if is_ship { 8.0 } else { 0.0 };
        let is_mauled = self.skill.params().is_tactical
            && own.combat_stats.damage_taken - self.intent.damage_at_last_retreat
                > own.stats.hull * 0.2
            && can_spare_air(context);
        if offset.xz().length() < break_m
            || tick.saturating_sub(self.intent.run_tick) > RUN_TICKS
            || is_mauled
        {
            self.plan_retreat(contact.position, is_mauled, context);
        }
        self.intent.is_aiming = true;
        let bearing_rad = self.gunner.aim_bearing_rad(at, contact);
        // It keeps pace with a target that runs, and takes its time over one that comes on.
        let opening =
            contact.velocity.dot(offset) / (range_m.at_least(1.0) * own.stats.speed_m_per_s);
        let keeps_range = self.skill.params().keeps_range
            && !is_ship
            && context
                .nav
                .is_clear_between(at, at - offset * (14.0 / range_m.at_least(1.0)));
        let keeping_off = if keeps_range {
            opening.at_most(0.0) * 3.5 * ramp(range_m, 60.0, 45.0)
        } else {
            0.0
        };
        let throttle =
            0.35 + 0.65 * ramp(range_m, 45.0, ENGAGE_M) + opening.at_least(0.0) * 0.7 + keeping_off;
        let is_turning = wrap_rad(bearing_rad - own.boat.bearing_rad).abs() > 1.0;
        // A boat that holds one depth is easy to hit.
        let weave_m =
            unit_vector(cycle_phase(tick.wrapping_add(perception.id.0 as u32 * 97), 420) * TAU).x
                * if self.skill.params().is_tactical {
                    5.0
                } else {
                    0.0
                };
        Course {
            bearing_rad,
            height_m: (height_m + weave_m).at_most(-4.0),
            throttle: if is_turning {
                0.6
            } else {
                throttle.at_most(1.0)
            },
        }
    }

    /// Picks clear water to retreat to, away from an enemy and with little turning.
    fn plan_retreat(&mut self, enemy: Vec3, is_mauled: bool, context: BotContext) {
        let (own, at) = (context.perception.own, context.position());
        let choices = [-1.5f32, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5].map(|turn_rad| {
            let level = at + direction(own.boat.bearing_rad + turn_rad, 0.0) * 75.0;
            let end = level.with_y((at.y + self.rng.between(-12.0, 12.0)).at_most(-5.0));
            let end = at.lerp(end, context.nav.clear_fraction(at, end));
            (
                end,
                end.distance(at) + end.distance(enemy) * 0.5 - turn_rad.abs() * 12.0
                    + self.rng.between(0.0, 10.0),
            )
        });
        let point = choices
            .into_iter()
            .max_by_key(|(_, merit)| *merit as i32)
            .map_or(at, |(end, _)| end);
        let ticks = self.rng.between(240.0, 400.0) as u32 + if is_mauled { 180 } else { 0 };
        self.intent.retreat = Some((
            point,
            context.perception.tick().saturating_add(ticks),
            is_mauled,
        ));
        if is_mauled {
            self.intent.damage_at_last_retreat = own.combat_stats.damage_taken;
        }
    }

    pub(super) fn retreat(&mut self, context: BotContext) -> Option<Course> {
        let is_on = |&(point, until, _): &(Vec3, u32, bool)| {
            context.perception.tick() < until && point.distance(context.position()) > 10.0
        };
        self.intent.retreat = self
            .intent
            .retreat
            .filter(is_on)
            .filter(|_| self.intent.target.is_some());
        let (point, _, masks) = self.intent.retreat?;
        let is_on_its_tail = |contact: &Contact| {
            let offset = context.position() - contact.position;
            contact.is_live
                && offset.length() < TAIL_M
                && contact.velocity.normalize_or_zero().dot(offset) > offset.length() * 0.9
        };
        let is_chased = self.skill.params().is_tactical
            && context.perception.contacts().iter().any(is_on_its_tail);
        self.intent.masks = (masks || is_chased) && can_spare_air(context);
        if is_chased {
            // Running straight from an enemy gives it the easiest shot, so mask or else turn to
            // fight.
            self.intent.retreat = self
                .intent
                .retreat
                .filter(|_| self.intent.masks)
                .map(|(point, until, _)| (point, until, true));
        }
        self.intent.pings = false;
        Some(self.sail_to(point, 1.0, context))
    }
}
