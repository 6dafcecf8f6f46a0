//! Runs a mission's script: its objectives in turn, and the triggers that fire in them.

mod actions;
mod castaways;
mod conditions;
mod progress;
mod searchlights;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::cutscene::Cutscene;
use super::forces::{Forces, MAX_MINES, land_shell, lay_in_wakes};
use super::radio::Radio;
use super::script::{CameraShot, MissionAction, MissionScript, Objective, ObjectiveId, Trigger};
use super::stats::MissionStats;
use super::{ObjectiveView, Outcome, SceneParams};
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::StateHasher;
use crate::chat::{Audience, ChatMessage};
use crate::sim::Tune;
use crate::sim::bots::NavGrid;
use crate::sim::combat::{Battle, Loss, PLAYER, Sub, Target};
use crate::sim::sea::{Controls, World};
use crate::sim::time::ticks;
pub use castaways::Castaway;
use conditions::ConditionContext;
pub use progress::BEACON_M;
use progress::ObjectiveProgress;
pub use searchlights::Searchlight;

/// A mission in progress.
#[derive(Clone, Debug)]
pub struct MissionRunner {
    pub script: Arc<MissionScript>,
    pub forces: Forces,
    pub castaways: Vec<Castaway>,
    pub searchlights: Vec<Searchlight>,
    pub stats: MissionStats,
    pub radio: Radio,
    pub cutscene: Option<Cutscene>,
    pub music: Option<Tune>,
    /// How it ended, and why.
    pub outcome: Option<(Outcome, String)>,
    difficulty: u8,
    halocline_y: Option<f32>,
    /// Ticks of play, without cutscenes.
    ticks: u32,
    progress: ObjectiveProgress,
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
            progress: ObjectiveProgress::new(ObjectiveId::FIRST, 0, &script, world),
            stats: MissionStats::new(*script.miss_costs as u32),
            castaways: Vec::from_iter(script.castaways.iter().map(|it| Castaway::new(it, world))),
            searchlights: Vec::from_iter(
                script
                    .searchlights
                    .iter()
                    .map(|it| Searchlight::new(it, world)),
            ),
            script,
            radio: Radio::new(),
            cutscene: None,
            music: None,
            outcome: None,
            difficulty: params.difficulty,
            halocline_y: world.halocline_y(),
            ticks: 0,
            trigger_ready_ticks: Vec::new(),
            pending_shots: VecDeque::new(),
        };
        runner.begin_objective(battle, world);
        runner.start_cutscene(battle, world);
        Ok(runner)
    }

    pub fn objective(&self) -> &Objective {
        self.script.objective(self.progress.id)
    }

    #[cold]
    fn loss_reason(&self, battle: &Battle) -> String {
        let Some(Loss { by, cause }) = Loss::among(&battle.events, PLAYER) else {
            return "You were sunk.".into();
        };
        let owner = by.and_then(|by| self.forces.names.of(Target::Sub(by)));
        format!("You were sunk by {}.", cause.phrase(owner.as_deref()))
    }

    pub fn objective_ticks(&self) -> u32 {
        self.ticks - self.progress.start_tick
    }

    /// Plays a tick: the controls, the battle, and then the script.
    pub fn step(
        &mut self,
        player: Controls,
        is_over: bool,
        battle: &mut Battle,
        world: &World,
        nav_grid: &NavGrid,
    ) {
        let controls = if self.script.periscope_only {
            let height_m = self.script.start.get_ref().position(world).y;
            periscope_only_controls(&battle.subs[PLAYER], height_m, player)
        } else {
            player
        };
        battle.set_controls(PLAYER, controls);
        self.forces
            .update_bots(&self.script, is_over, battle, world, nav_grid);
        battle.step(world);
        self.forces.update_bosses(battle, world);
        self.update(battle, world);
    }

    fn update(&mut self, battle: &mut Battle, world: &World) {
        self.radio.update();
        if self.outcome.is_some() {
            return;
        }
        self.ticks += 1;
        let earlier_lines = self.radio.backlog();
        land_shell(self.forces.groups.struck(), self.ticks, battle);
        self.stats.is_lit = !self.searchlights.is_empty()
            && searchlights::reveal_lit_boats(&self.searchlights, battle, world);
        self.stats.update(battle, &self.forces, world);
        let own = &battle.subs[PLAYER];
        if !own.is_afloat() {
            self.radio.clear();
            self.outcome = Some((Outcome::Lost, self.loss_reason(battle)));
            return;
        }
        self.progress.update(own.boat.position, &self.script, world);
        for castaway in &mut self.castaways {
            castaway.update(own, world, &mut self.radio);
        }

        let script = Arc::clone(&self.script);
        let objective = script.objective(self.progress.id);
        let is_done = self.conditions(battle).is_met(&objective.until);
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
        if self.outcome.is_some() {
            // Only what was said of the deciding moment still holds.
            self.radio.drop_oldest(earlier_lines);
        }
        self.start_cutscene(battle, world);
    }

    fn try_trigger(&mut self, index: usize, trigger: &Trigger, battle: &mut Battle, world: &World) {
        if self.ticks >= self.trigger_ready_ticks[index]
            && self.conditions(battle).is_met(&trigger.when)
        {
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
        if let Some(next) = self.script.next_objective(self.progress.id) {
            self.progress = ObjectiveProgress::new(next, self.ticks, &self.script, world);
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
        let objective = script.objective(self.progress.id);

        if script.vary_ships {
            self.forces.vary_ships(&script);
        }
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

    fn run_action(&mut self, action: &MissionAction, battle: &mut Battle, world: &World) {
        let groups = &mut self.forces.groups;
        match action {
            MissionAction::Say(line) => self.radio.say(line),
            MissionAction::Spawn(name) => self.forces.spawn(name, &self.script, battle, world),
            MissionAction::Shot(shot) => self.queue_shot(shot, battle),
            MissionAction::Order(name, duty) => {
                self.forces.set_duty(self.script.force_id(name), duty)
            }
            MissionAction::Shield(name, is_up) => {
                for id in groups.subs(name) {
                    battle.subs[id].is_unsinkable = *is_up;
                }
            }
            MissionAction::Rouse(name, factor) => {
                for id in groups.subs(name) {
                    actions::rouse(&mut battle.subs[id], **factor);
                }
            }
            MissionAction::Mask(name, is_masked) => {
                (self.forces).set_masked(self.script.force_id(name), *is_masked)
            }
            MissionAction::Armour(name, armour) => {
                self.forces.set_armour(self.script.force_id(name), *armour)
            }
            MissionAction::Unleash(name, attack) => {
                self.forces.unleash(self.script.force_id(name), *attack)
            }
            MissionAction::Key(text) => {
                let message = ChatMessage::new(Audience::Team, text.get_ref());
                self.forces.receive_message(&message, battle, world)
            }
            MissionAction::Blast(name) => actions::blast(groups.members(name), battle),
            MissionAction::LayMine(name) => lay_in_wakes(groups.subs(name), battle, world),
            MissionAction::DropCharges => actions::drop_charges(battle),
            MissionAction::Strike(name) => groups.start_strike(name),
            MissionAction::Resupply => actions::resupply(battle),
            MissionAction::Music(tune) => self.music = Some(*tune),
            MissionAction::Lose(reason) => self.outcome = Some((Outcome::Lost, reason.to_string())),
        }
    }

    fn queue_shot(&mut self, shot: &CameraShot, battle: &Battle) {
        let afloat = self
            .forces
            .groups
            .members(&shot.on)
            .find(|&target| battle.afloat(target).is_some());
        let subject = afloat.or(self.forces.groups.members(&shot.on).last());
        self.pending_shots
            .push_back((shot.clone(), subject.unwrap_or(Target::Sub(PLAYER))));
    }

    /// Call after the tick's other actions, which would otherwise change the cutscene's copy of the
    /// battle.
    fn start_cutscene(&mut self, battle: &mut Battle, world: &World) {
        if !self.pending_shots.is_empty() {
            // Nobody could heed a warning that a cutscene hid.
            self.forces.cancel_attacks();
            self.cutscene = Some(Cutscene::start(
                std::mem::take(&mut self.pending_shots),
                battle,
                world,
            ));
        }
    }

    /// Starts the closing cutscene, if there is one.
    pub fn play_ending(&mut self, battle: &mut Battle, world: &World) {
        self.radio.clear();
        Arc::clone(&self.script)
            .ending
            .iter()
            .for_each(|shot| self.queue_shot(shot, battle));
        self.start_cutscene(battle, world);
    }

    pub fn conditions<'a>(&'a self, battle: &'a Battle) -> ConditionContext<'a> {
        ConditionContext {
            battle,
            groups: &self.forces.groups,
            castaways: &self.castaways,
            stats: &self.stats,
            progress: &self.progress,
            mission_ticks: self.ticks,
            halocline_y: self.halocline_y,
        }
    }

    pub fn objective_view(&self, battle: &Battle) -> ObjectiveView<'_> {
        let objective = self.objective();
        let count = match self.score_to_win() {
            Some(needed) => Some((self.stats.score.min(needed) as usize, needed as usize)),
            None => self.conditions(battle).count(&objective.until),
        };
        let beacon = self.progress.beacon;
        ObjectiveView {
            text: &objective.task,
            progress: count
                .filter(|&(_, total)| total > 1)
                .map(|(done, total)| (done as u16, total as u16)),
            marker: beacon
                .or((self.marked_target(battle))
                    .map(|(target, at)| self.forces.bait_for(target, battle).unwrap_or(at)))
                .or_else(|| self.wanted_castaway(battle).filter(|_| !objective.unmarked)),
            has_beacon: beacon.is_some(),
            ticks_left: self.ticks_left(),
            gauge: objective
                .gauge
                .as_ref()
                .map(|(label, name)| (&**label, self.forces.groups.hull_fraction(name, battle))),
        }
    }

    /// The boat or ship that the objective's marker is on, and where it is.
    pub fn marked_target(&self, battle: &Battle) -> Option<(Target, Vec3)> {
        let nearest = self
            .conditions(battle)
            .nearest_subject(&self.objective().until);
        // A marker would give a masked boat away.
        nearest.filter(|(target, _)| {
            !self.objective().unmarked
                && !matches!(*target, Target::Sub(id) if battle.subs[id].is_masked)
        })
    }

    /// Where the nearest castaway waits, if the objective is to rescue more.
    pub fn wanted_castaway(&self, battle: &Battle) -> Option<Vec3> {
        (self.conditions(battle)).nearest_castaway(&self.objective().until)
    }

    /// The score so far, in a mission that keeps one.
    pub fn score(&self) -> Option<u32> {
        self.script.score_to_win.map(|_| self.stats.score)
    }

    /// The score that a win needs, in a mission that keeps one.
    fn score_to_win(&self) -> Option<u32> {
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
        let Self {
            forces,
            castaways,
            stats,
            cutscene,
            ticks,
            progress,
            trigger_ready_ticks,
            // Fixed for the whole mission.
            script: _,
            searchlights: _,
            difficulty: _,
            halocline_y: _,
            // Output.
            radio: _,
            music: _,
            outcome: _,
            // Empty between ticks.
            pending_shots: _,
        } = self;
        let ObjectiveProgress {
            id,
            start_tick,
            beacons_reached,
            beacon: _,
        } = *progress;
        hasher.write_u32(id.0 as u32);
        hasher.write_u32(*ticks);
        hasher.write_u32(start_tick);
        hasher.write_u32(beacons_reached as u32);
        for &ready_tick in trigger_ready_ticks {
            hasher.write_u32(ready_tick);
        }
        forces.hash_into(hasher);
        castaways.iter().for_each(|it| it.hash_into(hasher));
        stats.hash_into(hasher);
        if let Some(cutscene) = cutscene {
            cutscene.hash_into(hasher);
        }
    }
}

/// Holds the boat at `height_m` with its periscope up, and passes on only the player's aim and
/// fire.
fn periscope_only_controls(own: &Sub, height_m: f32, player: Controls) -> Controls {
    let bearing_rad = player
        .periscope
        .filter(|bearing| bearing.is_finite())
        .or(own.periscope);
    Controls {
        ballast: height_m - own.boat.position.y - own.boat.velocity.y,
        fire: player.fire,
        ability: player.ability,
        periscope: bearing_rad.or(Some(own.boat.bearing_rad)),
        ..Controls::default()
    }
}
