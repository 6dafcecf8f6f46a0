//! A strike: distant shellfire that sinks a force, one hull after another.

use super::{Forces, SpawnedGroup};
use crate::sim::combat::{Battle, BattleEvent};
use crate::sim::mission::script::ForceName;

/// A strike sinks one hull in this many ticks.
pub const STRIKE_TICKS: u32 = 50;
/// Shells land along a hull this many ticks apart, and the last one sinks it.
const SHELL_TICKS: u32 = 20;
const LAST_SHELL_TICK: u32 = 2 * SHELL_TICKS;

impl Forces {
    /// Marks a force, whose hulls then blow up one after another.
    pub fn start_strike(&mut self, name: &ForceName) {
        if let Some(group) = self
            .index(name)
            .and_then(|index| self.groups[index].1.as_mut())
        {
            group.is_struck = true;
        }
    }

    /// Lands the shell that is due at mission time `ticks`, if any.
    pub fn update_strikes(&self, ticks: u32, battle: &mut Battle) {
        let struck = self
            .groups
            .iter()
            .filter_map(|(_, group)| group.as_ref().filter(|group| group.is_struck));
        let mut doomed = struck.flat_map(SpawnedGroup::members);
        let Some((target, hull)) =
            doomed.find_map(|target| Some((target, battle.afloat(target)?.1)))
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
}
