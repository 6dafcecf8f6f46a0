//! Stalking: rather than trade shots bow to bow, mask, slip past, and come up astern.

use glam::{Vec3, Vec3Swizzles};

use super::context::{BotContext, FACING, Intent, Steering};
use crate::base::maths::{FastMinMax, bearing_of, direction, ramp, wrap_rad};
use crate::sim::bots::course::Course;
use crate::sim::combat::{Contact, Target};
use crate::sim::sea::Family;
use crate::sim::time::ticks;

/// A boat that turns more slowly than this would run out of air before it got round.
const NIMBLE_DEG_PER_S: f32 = 23.0;
const LONGEST_TICKS: u32 = ticks(12.0);
/// It passes this far to one side of its enemy, and this far over or under.
const PASS_M: [f32; 2] = [9.0, 5.0];
/// It passes over an enemy that is deeper than this, and under any other.
const OVER_M: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub struct Stalk {
    until_tick: u32,
}

impl Stalk {
    /// Starts a stalk if a contact has the boat in its sights or is fooled by its decoy, and carries
    /// on with one that is under way.
    pub fn update(
        &mut self,
        contact: &Contact,
        context: BotContext,
        intent: &mut Intent,
    ) -> Option<Steering> {
        let own = context.perception.own;
        let tick = context.perception.tick();
        let at = context.position();
        let offset = (at - contact.position).with_y(0.0);
        let range_m = offset.length().at_least(1.0);
        let its_ahead = direction(contact.bearing_rad, 0.0);
        // From 1 when the enemy points at this boat, to -1 when it points away.
        let facing = its_ahead.dot(offset) / range_m;
        let bearing_rad = bearing_of(-offset);
        let off_rad = wrap_rad(bearing_rad - own.boat.bearing_rad).abs();
        let has_shot = own.reload_ticks.contains(&0) && off_rad < 0.3;
        let is_followed = contact.is_live && matches!(contact.target, Target::Sub(_));
        let is_behind_decoy = own.is_using(Family::Decoy);
        if tick >= self.until_tick {
            let starts = is_followed
                && range_m < context.params.stalks_within_m
                && facing > FACING
                && !has_shot
                && !own.is_silent()
                && own.stats.turn_deg_per_s > NIMBLE_DEG_PER_S
                && context.can_spare_air();
            if !(starts || is_followed && is_behind_decoy) {
                return None;
            }
            self.until_tick = tick.saturating_add(LONGEST_TICKS);
        }
        let is_astern = facing < 0.3;
        if !is_followed || own.air_s < 1.0 && !is_behind_decoy || is_astern && off_rad < 0.3 {
            self.until_tick = 0;
            return None;
        }
        intent.masks = true;
        intent.pings = false;
        let height_m = contact.position.y + PASS_M[1].copysign(-OVER_M - contact.position.y);
        let height_m = height_m.at_most(-4.0);
        Some(Steering::Course(if is_astern {
            Course {
                bearing_rad,
                height_m,
                throttle: 0.7 + 0.3 * ramp(range_m, 25.0, 45.0),
            }
        } else {
            let abeam = its_ahead.cross(Vec3::Y);
            let side = abeam * PASS_M[0].copysign(abeam.xz().dot(offset.xz()));
            Course {
                bearing_rad: bearing_of(contact.position + side - at),
                height_m,
                throttle: 1.0,
            }
        }))
    }
}
