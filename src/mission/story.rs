//! A mission being played: its stages, its triggers and what they do.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::cutscene::Cutscene;
use super::forces::{Forces, MAX_MINES};
use super::logbook::Logbook;
use super::radio::Radio;
use super::script::{Action, Condition, Name, Script, Stage, Take, Trigger};
use super::{Orders, Outcome, PLAYER, Task};
use crate::audio::Tune;
use crate::combat::{Battle, Charge, Happening, Supply, Target};
use crate::content::{Mistake, Storage};
use crate::maths::{Digest, Limit, TICKS_PER_SECOND, unit};
use crate::sea::Place;

/// A beacon is reached from this near on the chart, and this near in depth.
const BEACON_M: [f32; 2] = [12.0, 8.0];

fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32) as u32
}

/// A mission's state.
#[derive(Clone, Debug)]
pub struct Story {
    pub script: Arc<Script>,
    pub forces: Forces,
    pub logbook: Logbook,
    pub radio: Radio,
    pub cutscene: Option<Cutscene>,
    pub music: Option<Tune>,
    /// How it ended, and why.
    pub verdict: Option<(Outcome, String)>,
    difficulty: u8,
    stage: usize,
    /// The ticks of play, without cutscenes: in all, and when this stage began.
    ticks: u32,
    stage_began: u32,
    /// How many of the stage's beacons have been reached, and where the next is.
    beacons_reached: usize,
    beacon: Option<Vec3>,
    /// For the mission's triggers and then the stage's, the tick from which each may fire.
    armed_from: Vec<u32>,
    /// The shots that this tick has called for.
    takes: VecDeque<(Take, Target)>,
}

impl Story {
    /// Begins the first stage, in a battle that holds the player's boat.
    pub fn new(
        script: Arc<Script>,
        orders: &Orders,
        storage: &dyn Storage,
        battle: &mut Battle,
        place: &Place,
    ) -> Result<Self, Mistake> {
        battle.mines.reserve(MAX_MINES);
        let mut story = Self {
            forces: Forces::new(&script, orders, storage)?,
            script,
            logbook: Logbook::default(),
            radio: Radio::new(),
            cutscene: None,
            music: None,
            verdict: None,
            difficulty: orders.difficulty,
            stage: 0,
            ticks: 0,
            stage_began: 0,
            beacons_reached: 0,
            beacon: None,
            armed_from: Vec::new(),
            takes: VecDeque::new(),
        };
        story.begin_stage(battle, place);
        story.roll_camera(battle, place);
        Ok(story)
    }

    /// The objective.
    pub fn stage(&self) -> &Stage {
        &self.script.stages.get_ref()[self.stage]
    }

    /// How long the stage has been played.
    pub fn stage_ticks(&self) -> u32 {
        self.ticks - self.stage_began
    }

    /// Follows a tick of play.
    pub fn step(&mut self, battle: &mut Battle, place: &Place) {
        self.radio.step();
        if self.verdict.is_some() {
            return;
        }
        self.ticks += 1;
        self.forces.shell(self.ticks, battle);
        self.logbook.write_up(battle);
        let own = &battle.subs[PLAYER];
        if !own.is_afloat() {
            self.radio.hush();
            self.verdict = Some((Outcome::Lost, "Your boat was sunk.".into()));
            return;
        }
        let is_at = |beacon: Vec3| {
            beacon.xz().distance(own.boat.position.xz()) < BEACON_M[0]
                && (beacon.y - own.boat.position.y).abs() < BEACON_M[1]
        };
        if self.beacon.is_some_and(is_at) {
            self.beacons_reached += 1;
            self.place_beacon(place);
        }

        let script = Arc::clone(&self.script);
        let stage = &script.stages.get_ref()[self.stage];
        let is_done = self.holds(&stage.until, battle);
        // A stage that is done has no more use for its hints.
        let hints = stage.triggers.iter().filter(|_| !is_done);
        for (index, trigger) in script.triggers.iter().chain(hints).enumerate() {
            self.try_trigger(index, trigger, battle, place);
        }
        if self.verdict.is_none() {
            match (is_done, self.ticks_left() == Some(0), &stage.too_late) {
                (false, true, Some(reason)) => {
                    self.verdict = Some((Outcome::Lost, reason.to_string()))
                }
                (true, ..) | (_, true, None) => self.end_stage(battle, place),
                (false, false, _) => {}
            }
        }
        self.roll_camera(battle, place);
    }

    fn try_trigger(&mut self, index: usize, trigger: &Trigger, battle: &mut Battle, place: &Place) {
        if self.ticks >= self.armed_from[index] && self.holds(&trigger.when, battle) {
            self.armed_from[index] = trigger.again_s.map_or(u32::MAX, |again| {
                self.ticks + ticks(*again.at(self.difficulty))
            });
            trigger
                .then
                .iter()
                .for_each(|action| self.act(action, battle, place));
        }
    }

    fn end_stage(&mut self, battle: &mut Battle, place: &Place) {
        if self.stage + 1 < self.script.stages.get_ref().len() {
            self.stage += 1;
            return self.begin_stage(battle, place);
        }
        self.verdict = Some(
            match self
                .score_to_win()
                .filter(|&needed| self.logbook.score < needed)
            {
                Some(needed) => (Outcome::Lost, format!("You needed a score of {needed}.")),
                None => (Outcome::Won, self.script.victory.to_string()),
            },
        );
    }

    fn begin_stage(&mut self, battle: &mut Battle, place: &Place) {
        let script = Arc::clone(&self.script);
        let stage = &script.stages.get_ref()[self.stage];
        (self.stage_began, self.beacons_reached) = (self.ticks, 0);
        self.place_beacon(place);
        self.logbook.turn_page();
        self.armed_from.resize(script.triggers.len(), 0);
        self.armed_from
            .resize(script.triggers.len() + stage.triggers.len(), 0);
        self.music = stage.music.or(self.music);
        if stage
            .begin
            .iter()
            .any(|action| matches!(action, Action::Say(_) | Action::Shot(_)))
        {
            self.radio.hush();
        }
        stage
            .begin
            .iter()
            .for_each(|action| self.act(action, battle, place));
    }

    fn place_beacon(&mut self, place: &Place) {
        self.beacon = match &self.stage().until {
            Condition::Reach(points) => points
                .get_ref()
                .get(self.beacons_reached)
                .map(|point| point.get_ref().within(place)),
            _ => None,
        };
    }

    fn act(&mut self, action: &Action, battle: &mut Battle, place: &Place) {
        match action {
            Action::Say(speech) => self.radio.say(speech),
            Action::Spawn(name) => self.forces.spawn(name, &self.script, battle, place),
            Action::Shot(take) => self.call_for(take, battle),
            Action::Order(name, duty) => self.forces.order(name, duty),
            Action::Shield(name, is_up) => self
                .forces
                .subs(name)
                .for_each(|index| battle.subs[index].is_unsinkable = *is_up),
            Action::Rouse(name, by) => {
                for sub in &mut battle.subs[self.forces.subs(name)] {
                    // The limits are those of a boat's file.
                    sub.stats.speed_m_per_s = (sub.stats.speed_m_per_s * **by).at_most(20.0);
                    sub.stats.turn_deg_per_s = (sub.stats.turn_deg_per_s * **by).at_most(90.0);
                    sub.stats.reload_s = (sub.stats.reload_s / **by).at_least(1.0);
                }
            }
            Action::LayMine(name) => self.forces.lay_mines(name, battle, place),
            Action::DropCharges => {
                // A ring over where the boat is heading: a turn, or a stop, gets clear of it.
                let boat = &battle.subs[PLAYER].boat;
                let centre = (boat.position + boat.velocity * 3.0).with_y(-0.5);
                for spoke in [0.0, 2.1, 4.2].map(|angle_rad| unit(angle_rad) * 9.0) {
                    let position = centre + Vec3::new(spoke.x, 0.0, spoke.y);
                    battle.charges.push(Charge {
                        position,
                        set_for_m: boat.position.y.at_most(-10.0),
                    });
                }
                battle.happenings.push(Happening::Splash(centre));
            }
            Action::Strike(name) => self.forces.strike(name),
            Action::Resupply => {
                let own = &mut battle.subs[PLAYER];
                (own.hull, own.leak_ticks, own.air_s) = (own.stats.hull, 0, own.stats.air_s);
                own.homing = own.homing.max(own.stats.homing).max(1);
                battle
                    .happenings
                    .push(Happening::Supplied(PLAYER, Supply::Repair));
            }
            Action::Music(tune) => self.music = Some(*tune),
            Action::Lose(reason) => self.verdict = Some((Outcome::Lost, reason.to_string())),
        }
    }

    fn call_for(&mut self, take: &Take, battle: &Battle) {
        let afloat = self
            .forces
            .members(&take.on)
            .find(|&target| battle.afloat(target).is_some());
        let subject = afloat.or(self.forces.members(&take.on).last());
        self.takes
            .push_back((take.clone(), subject.unwrap_or(Target::Sub(PLAYER))));
    }

    /// A cutscene waits for the tick's other actions, which would otherwise fall on its copy.
    fn roll_camera(&mut self, battle: &mut Battle, place: &Place) {
        if !self.takes.is_empty() {
            self.cutscene = Some(Cutscene::start(
                std::mem::take(&mut self.takes),
                battle,
                place,
            ));
        }
    }

    /// Starts the closing cutscene, if there is one.
    pub fn play_ending(&mut self, battle: &mut Battle, place: &Place) {
        self.radio.hush();
        Arc::clone(&self.script)
            .ending
            .iter()
            .for_each(|take| self.call_for(take, battle));
        self.roll_camera(battle, place);
    }

    fn sunk(&self, name: &Name, battle: &Battle) -> usize {
        self.forces
            .members(name)
            .filter(|&target| battle.afloat(target).is_none())
            .count()
    }

    /// Whether a condition is met now.
    pub fn holds(&self, condition: &Condition, battle: &Battle) -> bool {
        let (own, forces) = (&battle.subs[PLAYER], &self.forces);
        match condition {
            Condition::Reach(_) => self.beacon.is_none(),
            Condition::Sunk(name) => {
                forces.is_spawned(name) && self.sunk(name, battle) == forces.members(name).count()
            }
            Condition::SunkOf(name, count) => self.sunk(name, battle) >= **count,
            Condition::Arrived(name) => forces
                .members(name)
                .any(|target| forces.has_arrived(name, target, battle)),
            Condition::Gone(name) => {
                let is_gone = |target| {
                    battle.afloat(target).is_none() || forces.has_arrived(name, target, battle)
                };
                forces.is_spawned(name) && forces.members(name).all(is_gone)
            }
            Condition::Near(name, range_m) => {
                let nearest = forces.nearest(name, own.boat.position, battle);
                nearest.is_some_and(|(_, at)| at.distance(own.boat.position) < **range_m)
            }
            Condition::HullBelow(name, share) => forces.soundness(name, battle) < **share,
            Condition::Did(deed) => self.logbook.has_done(*deed),
            Condition::Doing(deed) => self.logbook.is_doing(*deed),
            Condition::AtMost(deed, count) => self.logbook.count(*deed) <= **count,
            Condition::Morse(word) => self.logbook.has_sent(word.get_ref()),
            Condition::AfterS(seconds) => self.stage_ticks() >= ticks(**seconds),
            Condition::WithinS(seconds) => self.ticks <= ticks(**seconds),
            Condition::DamageUnder(damage) => own.tally.damage_taken < **damage,
            Condition::Accuracy(share) => {
                own.tally.hits > 0 && own.tally.hits as f32 >= own.tally.shots as f32 * **share
            }
            Condition::Score(score) => self.logbook.score as usize >= **score,
            Condition::Not(inner) => !self.holds(inner, battle),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, battle)),
        }
    }

    /// The score that a win needs, in a mission that keeps one.
    pub fn score_to_win(&self) -> Option<u32> {
        self.script
            .score_to_win
            .map(|score| *score.at(self.difficulty) as u32)
    }

    fn ticks_left(&self) -> Option<u32> {
        self.stage()
            .limit_s
            .map(|limit| ticks(*limit.at(self.difficulty)).saturating_sub(self.stage_ticks()))
    }

    /// The boat or ship that the objective's marker is on, and where it is.
    pub fn marked(&self, battle: &Battle) -> Option<(Target, Vec3)> {
        let nearest = self.subject(&self.stage().until, battle);
        // A marker would undo a masker.
        nearest.filter(|(target, _)| {
            !self.stage().unmarked
                && !matches!(*target, Target::Sub(index) if battle.subs[index].is_masked)
        })
    }

    /// The nearest boat or ship afloat that a condition is about.
    fn subject(&self, condition: &Condition, battle: &Battle) -> Option<(Target, Vec3)> {
        match condition {
            Condition::Sunk(name)
            | Condition::SunkOf(name, _)
            | Condition::Arrived(name)
            | Condition::Near(name, _)
            | Condition::HullBelow(name, _) => {
                self.forces
                    .nearest(name, battle.subs[PLAYER].boat.position, battle)
            }
            Condition::All(parts) => parts.iter().find_map(|part| self.subject(part, battle)),
            _ => None,
        }
    }

    /// What the player should be doing.
    pub fn task(&self, battle: &Battle) -> Task<'_> {
        let stage = self.stage();
        let progress = match (&stage.until, self.score_to_win()) {
            (_, Some(needed)) => (self.logbook.score.min(needed) as usize, needed as usize),
            (Condition::Reach(points), _) => (self.beacons_reached, points.get_ref().len()),
            (Condition::Sunk(name), _) => {
                (self.sunk(name, battle), self.forces.members(name).count())
            }
            (Condition::SunkOf(name, count), _) => (self.sunk(name, battle), **count),
            _ => (0, 0),
        };
        Task {
            text: &stage.task,
            progress: (progress.1 > 1).then_some((progress.0 as u16, progress.1 as u16)),
            marker: self.beacon.or(self.marked(battle).map(|(_, at)| at)),
            has_beacon: self.beacon.is_some(),
            ticks_left: self.ticks_left(),
            gauge: stage
                .gauge
                .as_ref()
                .map(|(label, name)| (&**label, self.forces.soundness(name, battle))),
        }
    }

    /// Adds all of its state to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        let counts = [
            self.stage as u32,
            self.ticks,
            self.stage_began,
            self.beacons_reached as u32,
        ];
        counts
            .iter()
            .chain(&self.armed_from)
            .for_each(|&count| digest.number(count));
        self.forces.digest(digest);
        self.logbook.digest(digest);
        self.cutscene
            .iter()
            .for_each(|cutscene| cutscene.digest(digest));
    }
}
