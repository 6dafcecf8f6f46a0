//! The ram: a wind-up that warns, a dash, and a blow to whatever the bow meets.

use super::{AbilityState, Blow, stays_unmasked};
use crate::base::maths::{FastMinMax, snap_to_zero};
use crate::sim::combat::damage::VesselsMut;
use crate::sim::combat::{Cause, SubId};
use crate::sim::sea::{Ability, BoatStats, Controls, RamStats};
use crate::sim::time::ticks;

/// The ram is harmless, and the boat no faster, for this long after it starts.
pub const RAM_WIND_UP_TICKS: u16 = ticks(0.7) as u16;
/// A ram that meets nothing spends this last part of its time slowing down.
const BRAKING_TICKS: u16 = ticks(0.5) as u16;
const DASH_INERTIA_S: f32 = 0.35;
/// The planes bite this much harder in a dash.
const DASH_CLIMB: f32 = 1.6;
/// A boat that is struck is thrown on at this speed, and the rammer keeps this share of its own.
const SHOVE_M_PER_S: f32 = 5.0;
const RECOIL_SHARE: f32 = 0.15;

/// The captain still steers, but the ram has the throttle.
pub(super) fn take_helm(
    state: AbilityState,
    ability: &Ability,
    dash_m_per_s: f32,
    stats: &mut BoatStats,
    controls: &mut Controls,
) {
    controls.throttle = 1.0;
    if state.age_ticks(ability) >= RAM_WIND_UP_TICKS {
        stats.inertia_s = DASH_INERTIA_S;
        stats.climb_m_per_s *= DASH_CLIMB;
        if state.active_ticks > BRAKING_TICKS {
            stats.speed_m_per_s = dash_m_per_s.at_least(stats.speed_m_per_s);
        }
    }
}

pub(super) fn step(
    id: SubId,
    stats: RamStats,
    ability: &Ability,
    is_new: bool,
    vessels: &mut VesselsMut,
) {
    if !stays_unmasked(id, is_new, vessels) {
        return;
    }
    let sub = &vessels.subs[id];
    let ahead = sub.boat.forward();
    let blow = Blow {
        by: id,
        at: sub.boat.position + ahead * (sub.stats.length_m / 2.0),
        reach_m: *stats.reach_m,
        damage: *stats.damage,
        cause: Cause::Ram,
    };
    if sub.ability.age_ticks(ability) < RAM_WIND_UP_TICKS || !blow.reaches_any(vessels) {
        return;
    }
    let jam_ticks = ticks(*stats.jams_s) as u16;
    blow.land(vessels, &|struck| {
        struck.boat.velocity += ahead * SHOVE_M_PER_S;
        struck.reload_ticks = struck.reload_ticks.map(|left| left.max(jam_ticks));
        struck.lock = None;
    });
    let sub = &mut vessels.subs[id];
    sub.boat.velocity = (sub.boat.velocity * RECOIL_SHARE).map(snap_to_zero);
    sub.ability.end();
}
