//! Records matches of bots, for tests and benchmarks.

use super::{Recorder, Replay, ReplayInfo};
use crate::base::assets::{RepoStorage, Storage};
use crate::sim::bots::Skill;
use crate::sim::combat::Battle;
use crate::sim::loadout::BoatClass;
use crate::sim::match_rules::{Arena, MatchMode, MatchState, SEATS, Scoreboard};
use crate::sim::sea::MapBundle;

/// The sample of version 1.
pub const SAMPLE: &[u8] = include_bytes!("../../../tests/samples/battle-v1.replay");

/// Among them are all six families.
const CLASSES: [&str; SEATS] = [
    "dabchick", "sprat", "lamprey", "garfish", "grebe", "nautilus", "angler", "dogfish",
];

/// Eight bots on the reef, each in a boat of its own, and their recorder.
pub struct RecordedMatch {
    pub arena: Arena,

    pub battle: Battle,
    pub state: MatchState,
    pub recorder: Recorder,
}

impl RecordedMatch {
    pub fn new(mode: MatchMode, seed: u64) -> Self {
        Self::on(&RepoStorage, mode, seed)
    }

    pub fn on(storage: &dyn Storage, mode: MatchMode, seed: u64) -> Self {
        let arena = Arena::load(storage, "reef").unwrap();
        let stats = |id| BoatClass::load(storage, id).unwrap().stats();
        let seats = CLASSES.map(|id| (stats(id), Skill::Ace));
        let (battle, state) = MatchState::spawn(&arena.world, mode, seats, seed);
        let info = ReplayInfo::new(&arena.world.map.name, CLASSES, &battle, &state.scoreboard);
        let map = MapBundle::collect(storage, None, "reef").unwrap();
        Self {
            recorder: Recorder::new(info, map.to_bytes()),
            arena,
            battle,
            state,
        }
    }

    pub fn step_unrecorded(&mut self) {
        let Arena { world, nav_grid } = &self.arena;
        (self.state).step(&mut self.battle, [None; SEATS], world, nav_grid);
    }

    pub fn step(&mut self) {
        self.step_unrecorded();
        self.recorder
            .record(&self.battle, &self.state.scoreboard, &self.arena.world);
    }

    /// Plays some ticks, and returns the battle and the score after each.
    pub fn play(&mut self, ticks: u32) -> Vec<(Battle, Scoreboard)> {
        let step = |_| {
            self.step();
            (self.battle.clone(), self.state.scoreboard)
        };
        (0..ticks).map(step).collect()
    }

    pub fn finish(&mut self) -> Replay {
        self.recorder.finish(&self.state.scoreboard);
        self.recorder.replay().clone()
    }
}
