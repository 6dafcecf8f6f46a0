//! Stops the torpedoes that a boss's armour is proof against, just before they would strike.

use glam::Vec3;

use crate::sim::combat::{Battle, BattleEvent, Sub, SubId, Torpedo};
use crate::sim::mission::script::Armour;
use crate::sim::sea::World;

/// A torpedo glances off this far from the plates: its fuse's reach, and a tick's closing.
const GLANCE_M: f32 = 2.0;
/// Guns shoot a torpedo down this far from the hull, where the player can see it fall short.
const GUN_RANGE_M: f32 = 11.0;
/// The stern or the maw begins this far from the middle, as a share of the way to the end.
const OPENING_SHARE: f32 = 0.45;
/// A glance sounds like a bump at this speed.
const CLANG_M_PER_S: f32 = 6.0;

/// A torpedo that armour has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parry {
    pub at: Vec3,
    /// The boat that fired it.
    pub by: SubId,
    /// The battle's tick.
    pub tick: u32,
}

/// Returns one of the torpedoes that it stops in this tick.
pub(super) fn stop_torpedoes(
    armour: Armour,
    is_maw_open: bool,
    id: SubId,
    battle: &mut Battle,
    world: &World,
) -> Option<Parry> {
    let boss = &battle.subs[id];
    let mut parry = None;
    for torpedo in battle.torpedoes.iter_mut() {
        if torpedo.team == boss.team {
            continue;
        }
        let along = (torpedo.position - boss.boat.position).dot(boss.boat.forward())
            / (boss.stats.length_m / 2.0);
        let is_stopped = match armour {
            Armour::None => false,
            Armour::AllButStern if along < -OPENING_SHARE => false,
            Armour::AllButMaw if is_maw_open && along > OPENING_SHARE => false,
            Armour::All | Armour::AllButStern | Armour::AllButMaw => {
                glance(torpedo, id, boss, &mut battle.events)
            }
            Armour::Guns => {
                let from = battle.subs[torpedo.by].boat.position;
                !boss.is_masked
                    && !world.crosses_halocline(from, boss.boat.position)
                    && shoot_down(torpedo, boss)
            }
        };
        if is_stopped {
            parry = Some(Parry {
                at: torpedo.position,
                by: torpedo.by,
                tick: battle.tick,
            });
        }
    }
    parry
}

/// Turns a torpedo away if it has reached the plates, and returns whether it did.
fn glance(torpedo: &mut Torpedo, id: SubId, boss: &Sub, events: &mut Vec<BattleEvent>) -> bool {
    let hull = boss.capsule();
    if hull.distance(torpedo.position) >= GLANCE_M {
        return false;
    }
    let on_axis = hull.nearest_on_axis(torpedo.position);
    let normal = (torpedo.position - on_axis).normalize_or(Vec3::Y);
    // The hull may be overtaking one that has already glanced off.
    torpedo.position = on_axis + normal * (hull.radius + GLANCE_M);
    if torpedo.heading.dot(normal) >= 0.0 {
        return false;
    }
    // Upwards, so that it is seen to leave, and does not come straight back down the line of fire.
    torpedo.heading = (torpedo.heading.reflect(normal) + Vec3::Y * 0.6).normalize_or(normal);
    torpedo.target = None;
    events.push(BattleEvent::Bump {
        by: id,
        at: torpedo.position,
        speed: CLANG_M_PER_S,
    });
    true
}

/// Ends a torpedo's run if it is in range of the guns, and returns whether it did.
fn shoot_down(torpedo: &mut Torpedo, boss: &Sub) -> bool {
    let is_in_range = boss.capsule().distance(torpedo.position) < GUN_RANGE_M;
    if is_in_range {
        torpedo.run_ticks = torpedo.age_ticks;
    }
    is_in_range
}
