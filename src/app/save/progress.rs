//! What the player has won and bought. Items go by name, so one that this version does not know is
//! kept.
//!
//! The fields here, in their order, are the contents of a save: a change to them is a new version.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};

use super::{Logbook, SavedPatrols};
use crate::base::assets::paint::PaintJob;
use crate::base::rank::Rank;
use crate::base::unicode::composed;
use crate::sim::heist::play::Checkpoint;
use crate::sim::lessons::{Exercise, Grade, LessonSkill, SpeedRun, Syllabus};
use crate::sim::loadout::{CrewMember, Loadout};
use crate::sim::mission::{Debrief, Medal, Outcome, Scene, SceneParams};

/// The length of a table of high scores.
pub const HIGH_SCORES: usize = 5;
/// The unfinished heists that are kept of one scene.
pub const SAVED_HEISTS: usize = 4;

/// A kind of item on sale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Boats,
    Crew,
    Paints,
}

/// All that is saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What there is to spend.
    pub salvage: u32,
    /// What the player puts to sea in.
    pub outfit: Loadout,
    /// The ids that are paid for or rescued, for each [`ItemKind`].
    pub(super) bought: [BTreeSet<String>; 3],
    /// By the name of the scene or the morse exercise.
    #[serde(deserialize_with = "with_composed_names")]
    pub(super) records: BTreeMap<String, Record>,
    /// The heists that were left unfinished, each with its scene's name. The latest is last.
    pub(super) heists: Vec<(String, Checkpoint)>,
    pub logbook: Logbook,
    pub patrols: SavedPatrols,
    /// The choices of each [`PaintJob`] that the player has made, by its paint's id.
    pub(super) paint_choices: BTreeMap<String, Vec<u8>>,
}

/// Version 1 kept the accents of a file's name as the disk had them, and a scene's name composes them.
fn with_composed_names<'de, D: Deserializer<'de>>(
    source: D,
) -> Result<BTreeMap<String, Record>, D::Error> {
    let records = BTreeMap::<String, Record>::deserialize(source)?.into_iter();
    Ok(records
        .map(|(name, it)| (composed(&name).into(), it))
        .collect())
}

/// How the player has done in a scene or an exercise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// How often it was played to its end.
    pub played: u32,
    pub won: u32,
    /// The best at each difficulty, from 0 for none to 3 for gold. An exercise uses the first.
    pub(super) medals: [u8; 3],
    /// The best first, each with its difficulty. An exercise has one: the words a minute of its
    /// best grade, with the percentage of right answers. The speed trainer's are words a minute, each
    /// with the words that came right.
    pub scores: Vec<(u32, u8)>,
}

impl Record {
    /// The best medal at a difficulty from 1 to 3.
    pub fn medal(&self, difficulty: u8) -> Option<Medal> {
        let rank = self.medals.get(usize::from(difficulty).checked_sub(1)?)?;
        [Medal::Bronze, Medal::Silver, Medal::Gold]
            .get(usize::from(*rank).checked_sub(1)?)
            .copied()
    }

    /// One for each bronze, silver and gold that it has reached, at each difficulty.
    pub fn medal_steps(&self) -> u32 {
        self.medals.iter().map(|&it| u32::from(it.min(3))).sum()
    }

    /// The best medal in an exercise.
    pub fn lesson_medal(&self) -> Option<Medal> {
        self.medal(1)
    }

    /// The highest score, or 0.
    pub fn best_score(&self) -> u32 {
        self.scores.first().map_or(0, |&(score, _)| score)
    }

    /// Enters a score, and returns its place among the high scores, from 0, if it has one.
    fn offer_score(&mut self, score: u32, note: u8) -> Option<usize> {
        let place = self
            .scores
            .iter()
            .take_while(|(other, _)| *other >= score)
            .count();
        self.scores.insert(place, (score, note));
        self.scores.truncate(HIGH_SCORES);
        (place < HIGH_SCORES).then_some(place)
    }

    /// Of an exercise's grades the more accurate is the better, then the faster.
    pub(super) fn keep_best_grade(&mut self) {
        (self.scores).sort_by_key(|&(wpm, percent)| std::cmp::Reverse((percent, wpm)));
        self.scores.truncate(1);
    }

    fn count(&mut self, is_won: bool, medal: Option<Medal>, difficulty: u8) {
        self.played = self.played.saturating_add(1);
        self.won = self.won.saturating_add(is_won.into());
        let best = &mut self.medals[usize::from(difficulty.clamp(1, 3)) - 1];
        *best = medal.map_or(0, |medal| medal as u8 + 1).max(*best);
    }
}

impl Progress {
    pub fn record(&self, scene: Scene) -> Record {
        self.records
            .get(&scene.to_string())
            .cloned()
            .unwrap_or_default()
    }

    /// Every record, by the name of its scene or exercise.
    pub fn records(&self) -> impl Iterator<Item = (&String, &Record)> {
        self.records.iter()
    }

    pub fn has_won(&self, scene: Scene) -> bool {
        (self.records.get(&scene.to_string())).is_some_and(|record| record.won > 0)
    }

    /// How many of the campaign's missions are won.
    pub fn missions_won(&self) -> usize {
        (1..=Scene::MISSIONS)
            .filter(|&mission| self.has_won(Scene::Mission(mission)))
            .count()
    }

    /// The first mission that is not won.
    pub fn next_mission(&self) -> Option<u8> {
        (1..=Scene::MISSIONS).find(|&mission| !self.has_won(Scene::Mission(mission)))
    }

    /// The first mission or boarding that is not won.
    pub fn next_in_story(&self) -> Option<Scene> {
        Scene::story().find(|&scene| !self.has_won(scene))
    }

    /// Whether the story has got as far as a scene. The Salvager's own list is open all the same, so a
    /// boarding that is won there is reached only once the missions are.
    pub fn has_reached(&self, scene: Scene) -> bool {
        let before = Scene::story().take_while(|&other| other != scene).last();
        (!scene.is_heist() || self.has_won(Scene::LAST_MISSION))
            && (self.has_won(scene) || before.is_none_or(|before| self.has_won(before)))
    }

    /// The paint that the player wears, in their colours.
    pub fn paint_job(&self) -> PaintJob<'_> {
        let id = &self.outfit.paint;
        let choices = self.paint_choices.get(id).cloned().unwrap_or_default();
        PaintJob { id, choices }
    }

    /// Sets one of the choices of [`Self::paint_job`].
    pub fn set_paint_colour(&mut self, slot: usize, choice: u8) {
        let choices = (self.paint_choices.entry(self.outfit.paint.clone())).or_default();
        choices.resize(choices.len().max(slot + 1), 0);
        choices[slot] = choice;
    }

    /// Gives the paint that the player wears its own colours back.
    pub fn reset_paint_colours(&mut self) {
        self.paint_choices.remove(&self.outfit.paint);
    }

    /// A loadout as it is to be drawn: with its paint in any colours that the player has given that.
    pub fn in_own_colours(&self, mut loadout: Loadout) -> Loadout {
        if let Some(choices) = self.paint_choices.get(&loadout.paint).cloned() {
            loadout.paint = PaintJob {
                id: &loadout.paint,
                choices,
            }
            .to_string();
        }
        loadout
    }

    /// Whether a thing is the player's. What is free is theirs from its rank on, and what they have
    /// bought is theirs at any rank.
    pub fn owns(&self, kind: ItemKind, id: &str, price: u32, rank: Rank) -> bool {
        price == 0 && rank <= self.logbook.rank() || self.has_bought(kind, id)
    }

    pub fn has_bought(&self, kind: ItemKind, id: &str) -> bool {
        self.bought[kind as usize].contains(id)
    }

    /// Whether a crew member is one who must be rescued, and has not been.
    pub fn is_missing(&self, member: &CrewMember) -> bool {
        member.found_in().is_some() && !self.has_bought(ItemKind::Crew, &member.id)
    }

    pub fn rescue(&mut self, member: &CrewMember) {
        self.bought[ItemKind::Crew as usize].insert(member.id.clone());
    }

    /// Buys a thing, unless it is owned, too dear or above the player's rank, and says whether it did.
    pub fn buy(&mut self, kind: ItemKind, id: &str, price: u32, rank: Rank) -> bool {
        let is_open = rank <= self.logbook.rank();
        let is_sold = is_open && price <= self.salvage && !self.owns(kind, id, price, rank);
        if is_sold {
            self.salvage -= price;
            self.bought[kind as usize].insert(id.into());
        }
        is_sold
    }

    pub fn lesson_record(&self, syllabus: &Syllabus, exercise: Exercise) -> Record {
        let record = self.records.get(&syllabus.record_name(exercise));
        record.cloned().unwrap_or_default()
    }

    /// How many morse exercises are passed.
    pub fn exercises_passed(&self, syllabus: &Syllabus) -> usize {
        let is_passed = |&exercise: &Exercise| self.lesson_record(syllabus, exercise).won > 0;
        syllabus.exercises().filter(is_passed).count()
    }

    /// The first exercise that is not passed.
    pub fn next_exercise(&self, syllabus: &Syllabus) -> Option<Exercise> {
        syllabus
            .exercises()
            .find(|&exercise| self.lesson_record(syllabus, exercise).won == 0)
    }

    pub fn record_exercise(&mut self, syllabus: &Syllabus, exercise: Exercise, grade: &Grade) {
        let record = self
            .records
            .entry(syllabus.record_name(exercise))
            .or_default();
        record.count(grade.medal().is_some(), grade.medal(), 1);
        record
            .scores
            .push((grade.wpm().unwrap_or(0), grade.percent().unwrap_or(0) as u8));
        record.keep_best_grade();
    }

    /// How many lessons are passed in a skill, before the first that is not.
    pub fn lessons_learnt(&self, syllabus: &Syllabus, skill: LessonSkill) -> usize {
        let is_passed =
            |&lesson: &usize| self.lesson_record(syllabus, Exercise { lesson, skill }).won > 0;
        (0..syllabus.lessons.len()).take_while(is_passed).count()
    }

    pub fn speed_record(&self, skill: LessonSkill) -> Record {
        (self.records.get(&speed_record_name(skill)).cloned()).unwrap_or_default()
    }

    pub fn record_speed_run(&mut self, run: &SpeedRun) {
        let record = (self.records.entry(speed_record_name(run.skill))).or_default();
        record.count(run.medal().is_some(), run.medal(), 1);
        if run.top_wpm > 0 {
            record.offer_score(run.top_wpm, run.right.min(u8::MAX.into()) as u8);
        }
    }

    /// A scene's unfinished heists, the latest first.
    pub fn saved_heists(&self, scene: Scene) -> Vec<Checkpoint> {
        let name = scene.to_string();
        let of_scene = self.heists.iter().rev().filter(|it| it.0 == name);
        of_scene.map(|it| it.1).collect()
    }

    /// Keeps a heist. If its scene has too many, the other that has cleared fewest floors goes.
    pub fn keep_heist(&mut self, scene: Scene, checkpoint: Checkpoint) {
        self.drop_heist(scene, checkpoint);
        let others = self.saved_heists(scene);
        let least = others.iter().rev().min_by_key(|it| it.rating.floors);
        if let Some(&least) = least.filter(|_| others.len() >= SAVED_HEISTS) {
            self.drop_heist(scene, least);
        }
        self.heists.push((scene.to_string(), checkpoint));
    }

    pub fn drop_heist(&mut self, scene: Scene, checkpoint: Checkpoint) {
        let heist = (scene.to_string(), checkpoint);
        self.heists.retain(|it| *it != heist);
    }

    /// Records a finished scene, and returns its place among the high scores, from 0, if it has
    /// one.
    pub fn record_result(&mut self, params: &SceneParams, debrief: &Debrief) -> Option<usize> {
        self.salvage = self.salvage.saturating_add(debrief.salvage);
        let record = self.records.entry(params.scene.to_string()).or_default();
        record.count(
            debrief.outcome == Outcome::Won,
            debrief.medal,
            params.difficulty,
        );

        let score = debrief.score.filter(|&score| score > 0)?;
        record.offer_score(score, params.difficulty)
    }
}

fn speed_record_name(skill: LessonSkill) -> String {
    format!("morse-speed/{}", skill.key())
}
