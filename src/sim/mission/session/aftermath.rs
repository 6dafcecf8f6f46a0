//! The seconds after the deciding hit, while it stays on screen and the result waits.

use crate::sim::combat::{Battle, BattleEvent, Target};
use crate::sim::mission::Debrief;

const USUAL_TICKS: u32 = 150;
/// A giant takes this long to go down.
const GIANT_TICKS: u32 = 450;

#[derive(Clone, Debug)]
pub(super) struct Aftermath {
    pub debrief: Debrief,
    length_ticks: u32,
}

impl Aftermath {
    /// Starts at the battle's last tick.
    pub fn new(debrief: Debrief, battle: &Battle) -> Self {
        let sinks_a_giant = battle.events.iter().any(|event| {
            matches!(*event, BattleEvent::Sunk { target: Target::Sub(id), .. } if battle.subs[id].stats.is_giant())
        });
        let length_ticks = if sinks_a_giant {
            GIANT_TICKS
        } else {
            USUAL_TICKS
        };
        Self {
            debrief,
            length_ticks,
        }
    }

    /// The tick of play at which it is over.
    pub fn end_tick(&self) -> u32 {
        self.debrief.ticks.saturating_add(self.length_ticks)
    }
}
