//! Saves for tests to start from.

use super::Progress;
use super::envelope::{VERSION, encode};
use crate::sim::combat::CombatStats;
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::{Debrief, Medal, Outcome, Scene, SceneParams};

/// A save with this much salvage.
pub fn save_with(salvage: u32) -> Vec<u8> {
    encode(VERSION, salvage.into(), &rich(salvage))
}

pub fn rich(salvage: u32) -> Progress {
    Progress {
        salvage,
        ..Progress::default()
    }
}

/// The bytes of a save.
pub fn save_of(progress: &Progress) -> Vec<u8> {
    encode(VERSION, 1, progress)
}

/// Adds a win, with the lowest medal, to a scene's record and to nothing else.
pub fn note_win(progress: &mut Progress, scene: Scene) {
    let params = SceneParams {
        scene,
        seed: 1,
        difficulty: 1,
        mode: MatchMode::default(),
        online_seat: None,
        loadout: progress.outfit.clone(),
    };
    let debrief = Debrief {
        outcome: Outcome::Won,
        reason: String::new(),
        ticks: 1,
        medal: Some(Medal::Bronze),
        goals_met: [false; 2],
        score: None,
        salvage: 0,
        combat_stats: CombatStats::default(),
    };
    progress.record_result(&params, &debrief);
}
