//! All that the player has done in a patrol. Its fields, in their order, are part of a save.

use serde::{Deserialize, Serialize};

use crate::base::shared_seed::shared_seed;
use crate::sim::combat::CombatStats;
use crate::sim::heist::play::Checkpoint;
use crate::sim::loadout::Loadout;

/// What tells one unfinished patrol from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PatrolKey {
    pub seed: u32,
    pub difficulty: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatrolState {
    pub seed: u32,
    /// From 1 to 3.
    pub difficulty: u8,
    /// The boat and crew that set out.
    pub loadout: Loadout,
    /// Each node that has been chosen, the one in hand last.
    pub route: Vec<Visit>,
    pub phase: Phase,
    /// From 1 to 100. During a leg it is the least that the boat has had.
    pub hull_percent: u8,
    /// The ids of the refits and prizes aboard.
    pub refits: Vec<String>,
    pub tows_used: u8,
    /// The boardings that were tried, and those that were won.
    pub boardings: [u8; 2],
    /// What its legs and boardings have paid.
    pub salvage: u32,
    /// The time spent at sea and aboard.
    pub ticks: u32,
    pub combat_stats: CombatStats,
    /// The hash of how each leg and boarding ended.
    pub history: u64,
    /// Whether any leg has been sailed a second time.
    pub has_resumed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    pub lane: u8,
    pub is_lost: bool,
}

/// What the patrol waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The choice of the next node.
    Plotting,
    /// The end of the route's last leg.
    AtSea,
    /// The choice whether to board.
    Alongside,
    /// The end of a boarding, which resumes from its checkpoint if it has one.
    Aboard(Option<Checkpoint>),
    /// The choice between a refit and mending.
    Refitting,
    Won,
    Lost,
}

impl PatrolState {
    pub fn new(seed: u64, difficulty: u8, loadout: Loadout) -> Self {
        Self {
            seed: shared_seed(seed),
            difficulty,
            loadout,
            route: Vec::new(),
            phase: Phase::Plotting,
            hull_percent: 100,
            refits: Vec::new(),
            tows_used: 0,
            boardings: [0; 2],
            salvage: 0,
            ticks: 0,
            combat_stats: CombatStats::default(),
            history: 0,
            has_resumed: false,
        }
    }

    pub fn key(&self) -> PatrolKey {
        PatrolKey {
            seed: self.seed,
            difficulty: self.difficulty,
        }
    }

    /// How far on it is. Every change to a patrol makes this greater.
    pub fn advancement(&self) -> (usize, u8, u8, bool, u32) {
        let step = match self.phase {
            Phase::AtSea => 0,
            Phase::Alongside => 1,
            Phase::Aboard(_) => 2,
            Phase::Refitting => 3,
            Phase::Plotting => 4,
            Phase::Lost => 5,
            Phase::Won => 6,
        };
        let legs = self.route.len();
        (legs, step, self.tows_used, self.has_resumed, self.ticks)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    pub fn legs_lost(&self) -> usize {
        self.route.iter().filter(|visit| visit.is_lost).count()
    }

    /// The number of the leg that is in hand or comes next, from 1.
    pub fn leg_number(&self) -> usize {
        self.route.len() + usize::from(self.phase == Phase::Plotting)
    }

    pub(super) fn add_stats(&mut self, leg: CombatStats) {
        let all = &mut self.combat_stats;
        all.shots = all.shots.saturating_add(leg.shots);
        all.hits = all.hits.saturating_add(leg.hits);
        all.sinkings = all.sinkings.saturating_add(leg.sinkings);
        all.losses = all.losses.saturating_add(leg.losses);
        all.damage_taken += leg.damage_taken;
    }

    /// Mends the hull, or harms it short of sinking the boat.
    pub(super) fn change_hull(&mut self, percent: i32) {
        self.hull_percent = (i32::from(self.hull_percent) + percent).clamp(1, 100) as u8;
    }
}
