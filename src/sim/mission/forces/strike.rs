//! A strike: distant shellfire that sinks a force, one hull after another.

use crate::sim::combat::{Battle, BattleEvent, Target};

/// A strike sinks one hull in this many ticks.
pub const STRIKE_TICKS: u32 = 50;
/// Shells land along a hull this many ticks apart, and the last one sinks it.
const SHELL_TICKS: u32 = 20;
const LAST_SHELL_TICK: u32 = 2 * SHELL_TICKS;

/// Lands the shell that is due at mission time `ticks`, on the first of `struck` that is afloat.
pub fn land_shell(mut struck: impl Iterator<Item = Target>, ticks: u32, battle: &mut Battle) {
    let Some((target, hull)) = struck.find_map(|target| Some((target, battle.afloat(target)?.1)))
    else {
        return;
    };
    let strike_tick = ticks % STRIKE_TICKS;
    if strike_tick.is_multiple_of(SHELL_TICKS) {
        let along = strike_tick as f32 / LAST_SHELL_TICK as f32;
        battle
            .events
            .push(BattleEvent::Blast(hull.a.lerp(hull.b, along)));
    }
    if strike_tick == LAST_SHELL_TICK {
        battle.damage(target, 10_000.0, None);
    }
}
