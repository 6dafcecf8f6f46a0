//! The spread: a fan of straight torpedoes, which needs no loaded tube.

use glam::Vec3;

use super::AbilityContext;
use crate::base::maths::rotation;
use crate::sim::combat::torpedo::STRAIGHT_M_PER_S;
use crate::sim::combat::weapons::{FireControl, SALVO_GAP_TICKS};
use crate::sim::combat::{SubId, Torpedo};
use crate::sim::sea::{Ability, SpreadStats};
use crate::sim::time::ticks;

/// Launches the next torpedo, if it is due. No two leave in one tick, since a replay tells them apart
/// by that.
pub(super) fn step(id: SubId, stats: SpreadStats, ability: &Ability, context: &mut AbilityContext) {
    let sub = &mut context.vessels.subs[id];
    let count = *stats.count as u16;
    let gap_ticks = (ability.lasts_ticks() / count).max(1);
    let age_ticks = sub.ability.age_ticks(ability);
    let number = age_ticks / gap_ticks;
    if !age_ticks.is_multiple_of(gap_ticks) || number >= count || context.torpedoes.is_full() {
        return;
    }
    // From -1 for the first to 1 for the last.
    let side = 2.0 * f32::from(number) / f32::from(count - 1) - 1.0;
    let (at, heading) = FireControl::new(sub, context.detection).launch_line(side);
    let axis = if stats.upright {
        heading.cross(Vec3::Y).normalize_or(Vec3::X)
    } else {
        Vec3::NEG_Y
    };
    let heading = rotation(axis, side * stats.fan_deg.to_radians() / 2.0) * heading;
    let mut torpedo = Torpedo::launch(id, sub, at, heading, None);
    torpedo.damage *= *stats.power;
    if sub.periscope.is_none() {
        torpedo.run_ticks = ticks(*stats.range_m / STRAIGHT_M_PER_S) as u16;
    }
    context.torpedoes.push(torpedo);
    sub.combat_stats.shots = sub.combat_stats.shots.saturating_add(1);
    sub.reload_ticks = (sub.reload_ticks).map(|left| left.max(gap_ticks + SALVO_GAP_TICKS));
    sub.set_mask(id, false, context.vessels.events);
}
