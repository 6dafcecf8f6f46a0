//! Works out what sank a boat. A replay does not store that, but it follows from what is stored.

use glam::Vec3;

use crate::sim::combat::{Battle, BattleEvent, Cause, SubId, Target};

/// Gives each sinking among a battle's new events its cause. The torpedoes must still be those of
/// the moment before.
#[cold]
pub fn fill_in(battle: &mut Battle) {
    for index in 0..battle.events.len() {
        let found = cause_at(battle, index);
        if let (BattleEvent::Sunk { cause, .. }, Some(found)) = (&mut battle.events[index], found) {
            *cause = found;
        }
    }
}

/// A sinking comes straight after the hit or the bump that did it.
fn cause_at(battle: &Battle, index: usize) -> Option<Cause> {
    let BattleEvent::Sunk { target, .. } = battle.events[index] else {
        return None;
    };
    match battle.events[index.checked_sub(1)?] {
        BattleEvent::Hit { by, from, .. } => torpedo_at(battle, by?, from),
        BattleEvent::Bump { at: place, .. } => {
            // Two hulls that meet both report a bump in the same place.
            let is_other_hull = |event: &BattleEvent| {
                matches!(*event, BattleEvent::Bump { by, at, .. }
                    if at == place && Target::Sub(by) != target)
            };
            (battle.events.iter().any(is_other_hull)).then_some(Cause::Ram)
        }
        _ => None,
    }
}

/// The kind of a boat's torpedo that was nearest to a hit.
fn torpedo_at(battle: &Battle, by: SubId, hit: Vec3) -> Option<Cause> {
    let fired = battle.torpedoes.iter().filter(|torpedo| torpedo.by == by);
    let ranged = fired.map(|torpedo| (torpedo.position.distance_squared(hit), torpedo.cause()));
    Some(ranged.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
