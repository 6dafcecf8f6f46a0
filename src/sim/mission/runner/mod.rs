//! Runs a mission's script: its objectives in turn, and the triggers that fire in them.

mod actions;
mod conditions;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::cutscene::Cutscene;
use super::forces::{Forces, MAX_MINES};
use super::radio::Radio;
use super::script::{CameraShot, Condition, MissionAction, MissionScript, Objective, Trigger};
use super::stats::MissionStats;
use super::{Outcome, SceneParams};
use crate::audio::Tune;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{StateHasher, TICKS_PER_SECOND};
use crate::sim::combat::{Battle, PLAYER, Target};
use crate::sim::sea::World;

/// A beacon counts as reached within this horizontal distance, and this vertical distance.
pub const BEACON_M: [f32; 2] = [12.0, 8.0];

/// So many seconds, in ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32) as u32
}

/// A mission in progress.
#[derive(Clone, Debug)]
pub struct MissionRunner {
    pub script: Arc<MissionScript>,
    pub forces: Forces,
    pub stats: MissionStats,
    pub radio: Radio,
    pub cutscene: Option<Cutscene>,
    pub music: Option<Tune>,
    /// How it ended, and why.
    pub outcome: Option<(Outcome, String)>,
    difficulty: u8,
    objective: usize,
    /// Ticks of play, without cutscenes: in all, and when this objective began.
    ticks: u32,
    objective_start_tick: u32,
    /// How many of the objective's beacons have been reached, and where the next is.
    beacons_reached: usize,
    beacon: Option<Vec3>,
    /// For the mission's triggers and then the objective's, the tick from which each may fire.
    trigger_ready_ticks: Vec<u32>,
    /// The cutscene shots that this tick's actions have queued.
    pending_shots: VecDeque<(CameraShot, Target)>,
}

impl MissionRunner {
    /// Begins the first objective. The battle must already hold the player's boat.
    pub fn new(
        script: Arc<MissionScript>,
        params: &SceneParams,
        storage: &dyn Storage,
        battle: &mut Battle,
        world: &World,
    ) -> Result<Self, Diagnostic> {
        battle.hazards.mines.reserve(MAX_MINES);
        let mut runner = Self {
            forces: Forces::new(&script, params, storage)?,
            script,
            stats: MissionStats::default(),
            radio: Radio::new(),
            cutscene: None,
            music: None,
            outcome: None,
            difficulty: params.difficulty,
            objective: 0,
            ticks: 0,
            objective_start_tick: 0,
            beacons_reached: 0,
            beacon: None,
            trigger_ready_ticks: Vec::new(),
            pending_shots: VecDeque::new(),
        };
        runner.begin_objective(battle, world);
        runner.start_cutscene(battle, world);
        Ok(runner)
    }

    pub fn objective(&self) -> &Objective {
        &self.script.objectives.get_ref()[self.objective]
    }

    pub fn objective_ticks(&self) -> u32 {
        self.ticks - self.objective_start_tick
    }

    /// Call after each step of the battle.
    pub fn update(&mut self, battle: &mut Battle, world: &World) {
        self.radio.update();
        if self.outcome.is_some() {
            return;
        }
        self.ticks += 1;
        self.forces.update_strikes(self.ticks, battle);
        self.stats.update(battle);
        let own = &battle.subs[PLAYER];
        if !own.is_afloat() {
            self.radio.clear();
            self.outcome = Some((Outcome::Lost, "Your boat was sunk.".into()));
            return;
        }
        let is_at = |beacon: Vec3| {
            beacon.xz().distance(own.boat.position.xz()) < BEACON_M[0]
                && (beacon.y - own.boat.position.y).abs() < BEACON_M[1]
        };
        if self.beacon.is_some_and(is_at) {
            self.beacons_reached += 1;
            self.place_beacon(world);
        }

        let script = Arc::clone(&self.script);
        let objective = &script.objectives.get_ref()[self.objective];
        let is_done = self.is_met(&objective.until, battle);
        // An objective that is done has no more use for its hints.
        let hints = objective.triggers.iter().filter(|_| !is_done);
        for (index, trigger) in script.triggers.iter().chain(hints).enumerate() {
            self.try_trigger(index, trigger, battle, world);
        }
        if self.outcome.is_none() {
            match (is_done, self.ticks_left() == Some(0), &objective.too_late) {
                (false, true, Some(reason)) => {
                    self.outcome = Some((Outcome::Lost, reason.to_string()))
                }
                (true, ..) | (_, true, None) => self.end_objective(battle, world),
                (false, false, _) => {}
            }
        }
        self.start_cutscene(battle, world);
    }

    fn try_trigger(&mut self, index: usize, trigger: &Trigger, battle: &mut Battle, world: &World) {
        if self.ticks >= self.trigger_ready_ticks[index] && self.is_met(&trigger.when, battle) {
            self.trigger_ready_ticks[index] = trigger.again_s.map_or(u32::MAX, |again| {
                self.ticks + ticks(*again.at(self.difficulty))
            });
            trigger
                .then
                .iter()
                .for_each(|action| self.run_action(action, battle, world));
        }
    }

    fn end_objective(&mut self, battle: &mut Battle, world: &World) {
        if self.objective + 1 < self.script.objectives.get_ref().len() {
            self.objective += 1;
            return self.begin_objective(battle, world);
        }
        self.outcome = Some(
            match self
                .score_to_win()
                .filter(|&needed| self.stats.score < needed)
            {
                Some(needed) => (Outcome::Lost, format!("You needed a score of {needed}.")),
                None => (Outcome::Won, self.script.victory.to_string()),
            },
        );
    }

    fn begin_objective(&mut self, battle: &mut Battle, world: &World) {
        let script = Arc::clone(&self.script);
        let objective = &script.objectives.get_ref()[self.objective];
        (self.objective_start_tick, self.beacons_reached) = (self.ticks, 0);
        self.place_beacon(world);
        self.stats.reset_objective();
        self.trigger_ready_ticks.resize(script.triggers.len(), 0);
        self.trigger_ready_ticks
            .resize(script.triggers.len() + objective.triggers.len(), 0);
        self.music = objective.music.or(self.music);
        if objective
            .begin
            .iter()
            .any(|action| matches!(action, MissionAction::Say(_) | MissionAction::Shot(_)))
        {
            self.radio.clear();
        }
        objective
            .begin
            .iter()
            .for_each(|action| self.run_action(action, battle, world));
    }

    fn place_beacon(&mut self, world: &World) {
        self.beacon = match &self.objective().until {
            Condition::Reach(points) => points
                .get_ref()
                .get(self.beacons_reached)
                .map(|point| point.get_ref().position(world)),
            _ => None,
        };
    }

    /// The score that a win needs, in a mission that keeps one.
    pub fn score_to_win(&self) -> Option<u32> {
        self.script
            .score_to_win
            .map(|score| *score.at(self.difficulty) as u32)
    }

    fn ticks_left(&self) -> Option<u32> {
        self.objective()
            .limit_s
            .map(|limit| ticks(*limit.at(self.difficulty)).saturating_sub(self.objective_ticks()))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let counts = [
            self.objective as u32,
            self.ticks,
            self.objective_start_tick,
            self.beacons_reached as u32,
        ];
        counts
            .iter()
            .chain(&self.trigger_ready_ticks)
            .for_each(|&count| hasher.write_u32(count));
        self.forces.hash_into(hasher);
        self.stats.hash_into(hasher);
        self.cutscene
            .iter()
            .for_each(|cutscene| cutscene.hash_into(hasher));
    }
}
