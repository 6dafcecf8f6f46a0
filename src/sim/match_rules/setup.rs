//! What a match of several players starts from, and what it ends with.

use serde::{Deserialize, Serialize};

use super::{MatchMode, MatchState, SEATS, Scoreboard, Seat};
use crate::chat::PlayerName;
use crate::sim::bots::Skill;
use crate::sim::combat::{Battle, CombatStats};
use crate::sim::loadout::{Catalogue, LoadoutIds};
use crate::sim::sea::{MapId, World};

/// Tells a room's matches apart, so that a late message from one is not taken for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round(pub u8);

impl Round {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// All that is needed to load a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSetup {
    pub round: Round,
    pub map: MapId,
    pub mode: MatchMode,
    /// The boat in each seat.
    pub loadouts: [LoadoutIds; SEATS],
}

impl MatchSetup {
    /// Spawns the match's boats, with a bot of some skill for each.
    pub fn spawn(
        &self,
        world: &World,
        catalogue: &Catalogue,
        skills: [Skill; SEATS],
        seed: u64,
    ) -> (Battle, MatchState) {
        let stats = |seat: Seat| catalogue.stats(&self.loadouts[seat].to_loadout(catalogue));
        let seats = Seat::ALL.map(|seat| (stats(seat), skills[seat]));
        MatchState::spawn(world, self.mode, seats, seed)
    }

    /// The battle at its start, mirrored so that `seat` has the first boat and is blue.
    pub fn spawn_seen_from(&self, seat: Seat, world: &World, catalogue: &Catalogue) -> Battle {
        let (mut battle, _) = self.spawn(world, catalogue, [Skill::Able; SEATS], 0);
        battle.mirror(seat.sub());
        battle
    }
}

/// One seat's row in the results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultRow {
    /// The player who had the seat at the end, or `None` for a bot.
    pub player: Option<PlayerName>,
    /// The statistics of the seat's boat.
    pub combat_stats: CombatStats,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResults {
    pub round: Round,
    pub scoreboard: Scoreboard,
    /// How long the match took.
    pub ticks: u32,
    /// One for each seat.
    pub rows: [ResultRow; SEATS],
}
