//! Moving with no target: to a point, by stealth, or round a guarded point.

use glam::Vec3;

use super::context::{BotContext, Intent, Steering};
use crate::base::maths::{FastMinMax, bearing_of, direction, ramp};
use crate::sim::bots::course::Course;
use crate::sim::combat::{Contact, Target};

/// At this throttle a boat is heard from no further than a ship would find it anyway.
const QUIET_THROTTLE: f32 = 0.5;
/// A quiet boat masks this near to a boat, and to a ship or a station.
const WATCHER_M: [f32; 2] = [78.0, 52.0];
const ARRIVED_M: f32 = 4.0;

/// Sails to a point, and stops there.
pub fn arrive_at(point: Vec3, throttle: f32, context: BotContext) -> Steering {
    let own = context.perception.own;
    if point.distance(context.position()) < ARRIVED_M {
        return Steering::Course(Course {
            height_m: point.y,
            ..Course::stopped(own)
        });
    }
    let coast_m = own.stats.speed_m_per_s * own.stats.inertia_s;
    Steering::sail_to(
        point,
        throttle.at_most(0.15 + point.distance(context.position()) / coast_m * 0.6),
    )
}

pub fn sneak_to(point: Vec3, context: BotContext, intent: &mut Intent) -> Steering {
    let is_watching = |contact: &Contact| {
        let range_m = WATCHER_M[usize::from(matches!(contact.target, Target::Ship(_)))];
        contact.position.distance(context.position())
            < range_m
                + if context.perception.own.is_masked {
                    6.0
                } else {
                    0.0
                }
    };

    let own = context.perception.own;
    let is_watched = context.perception.contacts().iter().any(is_watching);
    let is_loud = own.boat.velocity.length() > own.stats.speed_m_per_s * (QUIET_THROTTLE + 0.12);
    intent.masks = is_watched || own.is_masked && is_loud;
    // Nobody hears a masked boat, so it hurries while its air lasts.
    let hurries = own.is_masked && is_watched && own.air_s > 3.5;
    arrive_at(point, if hurries { 1.0 } else { QUIET_THROTTLE }, context)
}

pub fn patrol(centre: Vec3, radius_m: f32, context: BotContext) -> Steering {
    let centre = centre.with_y(centre.y.at_most(-10.0));
    let offset = context.position() - centre;
    let point = centre + direction(bearing_of(offset) + 0.9, 0.0) * (radius_m * 0.7).at_least(12.0);
    Steering::sail_to(
        point,
        0.45 + 0.55 * ramp(offset.length(), radius_m * 0.8, radius_m + 15.0),
    )
}
