//! Mending: hull for the boat and for the friends near it, at the price of being heard.

use super::{friends_within, stays_unmasked};
use crate::base::maths::FastMinMax;
use crate::sim::combat::SubId;
use crate::sim::combat::damage::VesselsMut;
use crate::sim::sea::{Ability, MendStats};

pub(super) fn step(
    id: SubId,
    stats: MendStats,
    ability: &Ability,
    is_new: bool,
    vessels: &mut VesselsMut,
) {
    if !stays_unmasked(id, is_new, vessels) {
        return;
    }
    let share = 1.0 / f32::from(ability.lasts_ticks());
    let own_hull = vessels.subs[id].hull;
    for sub in friends_within(id, *stats.range_m, vessels) {
        sub.hull = (sub.hull + *stats.friends * share).at_most(sub.stats.hull);
        sub.leak_ticks = 0;
        if stats.supplies {
            sub.air_s = (sub.air_s + sub.stats.air_s * share).at_most(sub.stats.air_s);
            sub.homing += u8::from(is_new && sub.homing < sub.stats.homing);
        }
    }
    let own = &mut vessels.subs[id];
    own.hull = (own_hull + *stats.own * share).at_most(own.stats.hull);
}
