//! The player's career: turns play into experience, feats and records in their [`Logbook`].
//!
//! Feats and bests are entered as they happen, since entering one twice changes nothing. Experience
//! and totals are entered with a result, which the autosave takes only once.

mod announcer;
mod experience;
mod feats;
mod heist_watch;
pub mod morse_pay;
mod patrol;
mod sea_watch;
#[cfg(test)]
mod tests;

pub use announcer::Announcer;
pub use feats::{Feat, Feats};
pub use patrol::finish_patrol;
pub use sea_watch::SeaTick;

use crate::app::save::{Best, Logbook, Progress, Quickest, Record, Total};
use crate::base::maths::TICKS_PER_SECOND;
use crate::base::rank::Rank;
use crate::chat::ChatMessage;
use crate::sim::heist::play::Heist;
use crate::sim::lessons::{Exercise, Grade, LessonSkill, SpeedRun, Syllabus};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchMode, MatchResults, Seat};
use crate::sim::mission::{Castaway, Debrief, Medal, Outcome, Scene, SceneParams};
use crate::sim::sea::map::MAPS;
use experience::{Lines, Rates, Sortie};
use heist_watch::HeistWatch;
use sea_watch::{SeaWatch, Tally};

/// Accuracy means little with fewer shots than this.
const TELLING_SHOTS: u32 = 8;

/// What the scene in play, or the one just ended, has earned.
#[derive(Debug, Default)]
pub struct Earnings {
    pub lines: Lines,
    pub feats: Feats,
    /// What morse has paid. Any other scene has its pay in its debrief.
    pub salvage: u32,
    /// The names of the castaways who were taken aboard.
    pub rescued: Vec<String>,
}

impl Earnings {
    pub fn total(&self) -> u32 {
        let lines = self.lines.iter().map(|&(_, points)| points);
        lines.chain(self.feats.iter().map(Feat::experience)).sum()
    }
}

/// All of a career that is not saved.
#[derive(Debug, Default)]
pub struct Career {
    pub earnings: Earnings,
    pub announcer: Announcer,
    /// The last rank that the player has been told of.
    known_rank: Rank,
    /// Whether the scene is one of the game's own, or a host's. Only those have feats and bests.
    is_official: bool,
    /// Whether the logbook has changed since it was last saved.
    pub is_unsaved: bool,
    /// The ticks for which the player has played the scene.
    ticks: u32,
    /// The part of the scene's salvage that was paid at a rescue.
    prepaid: u32,
    sea: SeaWatch,
    /// In an online match, the tally as the host's results have it.
    hosts_tally: Option<Tally>,
    has_helm: bool,
    heist: HeistWatch,
}

impl Career {
    pub fn new(logbook: &Logbook) -> Self {
        Self {
            known_rank: logbook.rank(),
            ..Self::default()
        }
    }

    /// Starts on a scene, or on an exercise. The title and a patrol's chart keep the earnings, since
    /// they may yet have to show them, or the promotion that they brought.
    pub fn begin(&mut self, scene: Scene) {
        let earnings = std::mem::take(&mut self.earnings);
        *self = Self {
            earnings: if matches!(scene, Scene::Title | Scene::PATROL) {
                earnings
            } else {
                Earnings::default()
            },
            announcer: std::mem::take(&mut self.announcer),
            known_rank: self.known_rank,
            is_official: !matches!(scene, Scene::Own(_)),
            is_unsaved: self.is_unsaved,
            ..Self::default()
        };
    }

    /// If the player has a promotion to be told of, returns the rank that they rise from, just once.
    pub fn take_promotion(&mut self, logbook: &Logbook) -> Option<Rank> {
        let rank = logbook.rank();
        // The rank falls when another game deletes the progress.
        Some(std::mem::replace(&mut self.known_rank, rank)).filter(|&known| known < rank)
    }

    /// Takes a tick at sea in which the player had the helm, and any message that they sent in it.
    pub fn watch_sea(&mut self, tick: SeaTick, sent: Option<&ChatMessage>, logbook: &mut Logbook) {
        self.ticks = self.ticks.saturating_add(1);
        self.has_helm = true;
        let mut feats = self.sea.update(tick);
        if let Some(message) = sent {
            feats.extend(self.sea.take_message(message, tick));
        }
        if !tick.battle.events.is_empty() {
            self.offer(Best::BoatHitM, self.sea.tally.longest_boat_hit_m, logbook);
            self.offer(Best::ShipHitM, self.sea.tally.longest_ship_hit_m, logbook);
        }
        if !feats.is_empty() {
            self.award(feats, logbook);
        }
    }

    /// Takes a tick at sea in which a cutscene or a bot had the helm.
    pub fn look_away(&mut self) {
        if std::mem::take(&mut self.has_helm) {
            self.sea.look_away();
        }
    }

    /// Takes a scene's castaways after a tick. One who is of the crew joins the player at once, however
    /// the scene ends, and is paid for then, since they will not be there again. Only the game's own
    /// mission can be where a crew member is found.
    pub fn watch_castaways(
        &mut self,
        scene: Scene,
        castaways: &[Castaway],
        catalogue: &Catalogue,
        progress: &mut Progress,
    ) {
        let aboard = || castaways.iter().filter(|it| it.is_aboard());
        if aboard().count() == self.earnings.rescued.len() {
            return;
        }
        self.earnings.rescued = aboard().map(|it| it.name().into()).collect();
        for castaway in aboard() {
            let member = castaway.crew_member(scene, catalogue);
            if let Some(member) = member.filter(|it| progress.is_missing(it)) {
                progress.rescue(member);
                progress.salvage = progress.salvage.saturating_add(castaway.salvage());
                self.prepaid += castaway.salvage();
                self.is_unsaved = true;
            }
        }
    }

    pub fn watch_heist(&mut self, heist: &Heist, logbook: &mut Logbook) {
        self.ticks = self.ticks.saturating_add(1);
        let feats = self.heist.update(heist);
        if heist.def().is_endless() {
            self.offer(Best::EndlessFloors, heist.rating().floors, logbook);
        }
        if !feats.is_empty() {
            self.award(feats, logbook);
        }
    }

    /// Takes what only the host's results tell of an online match. Call it before [`Self::finish`].
    pub fn take_results(&mut self, results: &MatchResults, seat: Seat, logbook: &mut Logbook) {
        let tally = self.sea.tally.with_results(results.rows[seat].combat_stats);
        self.hosts_tally = Some(tally);
        let players = results.rows.iter().filter(|row| row.player.is_some());
        let is_won = results.scoreboard.verdict == Some(Some(seat.team()));
        let mut feats = Feats::default();
        feats.add_if(
            Feat::WellMet,
            is_won && players.count() > 1 && tally.hits_and_blows() > 0,
        );
        self.award(feats, logbook);
    }

    /// Records a scene's result with all that it earns, and returns its place among the high scores.
    pub fn finish(
        &mut self,
        params: &SceneParams,
        debrief: &Debrief,
        progress: &mut Progress,
    ) -> Option<usize> {
        let scene = params.scene;
        let before = progress.record(scene);
        let place = progress.record_result(params, debrief);
        progress.salvage = (progress.salvage).saturating_sub(std::mem::take(&mut self.prepaid));
        let tally = self.hosts_tally.unwrap_or(self.sea.tally);
        let is_online = params.online_seat.is_some();
        let is_won = debrief.outcome == Outcome::Won;
        // A heist may have begun on another day, and a match before the player joined it.
        let earlier_ticks = if scene.is_heist() { debrief.ticks } else { 0 };
        let ticks = self.ticks.max(earlier_ticks);
        let floors = self.heist.rating.floors;
        let sortie = Sortie {
            outcome: debrief.outcome,
            difficulty: (!is_online).then_some(params.difficulty),
            tally,
            floors,
            has_tried: tally.shots + floors > 0,
            ticks: Some(ticks),
        };
        let records = [&before, &progress.record(scene)];
        let mut feats = feats_of_record(progress);
        let logbook = &mut progress.logbook;
        self.pay(Rates::of(scene), sortie, records, logbook);
        for (total, count) in [
            (Total::Seconds, ticks / TICKS_PER_SECOND),
            (Total::Shots, tally.shots),
            (Total::Hits, tally.hits),
            (Total::Sinkings, tally.sinkings),
            (Total::Losses, tally.losses),
            (Total::Prizes, tally.prizes),
            (Total::Messages, tally.messages),
            (Total::Floors, floors),
            (Total::OnlineBattles, is_online.into()),
            (Total::OnlineWins, (is_online && is_won).into()),
        ] {
            logbook.add(total, count);
        }
        if tally.shots >= TELLING_SHOTS {
            let percent = 100 * tally.hits.min(tally.shots) / tally.shots;
            self.offer(Best::AccuracyPercent, percent, logbook);
            feats.add_if(Feat::Marksman, percent >= 75);
        }
        if scene.is_battle() {
            self.offer(Best::BattleSinkings, tally.sinkings, logbook);
            self.offer(Best::BattleHits, tally.hits, logbook);
            feats.add_if(
                Feat::AllEars,
                is_won && tally.sinkings >= 2 && tally.pings == 0,
            );
        }
        // A server may set so short a limit that the time would say nothing.
        let is_to_the_last = !is_online && params.mode == MatchMode::LastAfloat;
        match scene {
            Scene::Battle(_) if is_won && is_to_the_last && tally.sinkings > 0 => {
                logbook.offer_time(Quickest::Battle, debrief.ticks);
            }
            Scene::Salvage(number) if is_won => {
                logbook.offer_time(Quickest::Heist(number), debrief.ticks);
            }
            _ => {}
        }
        self.award(feats, logbook);
        place
    }

    /// Records an exercise's grade with all that it earns.
    pub fn finish_exercise(
        &mut self,
        syllabus: &Syllabus,
        exercise: Exercise,
        grade: &Grade,
        progress: &mut Progress,
    ) {
        let before = progress.lesson_record(syllabus, exercise);
        progress.record_exercise(syllabus, exercise, grade);
        let sortie = Sortie::of_morse(grade.medal(), grade.right);
        let records = [&before, &progress.lesson_record(syllabus, exercise)];
        self.pay_salvage(records.map(morse_pay::for_exercise), progress);
        let mut feats = Feats::default();
        feats.add_if(Feat::Graduate, progress.next_exercise(syllabus).is_none());
        let logbook = &mut progress.logbook;
        self.pay(Rates::EXERCISE, sortie, records, logbook);
        if exercise.skill == LessonSkill::Send && grade.medal().is_some() {
            let wpm = grade.wpm().unwrap_or(0);
            self.offer(Best::SendingWpm, wpm, logbook);
            feats.add_if(
                Feat::QuickFist,
                grade.medal() == Some(Medal::Gold) && wpm >= 12,
            );
        }
        self.award(feats, logbook);
    }

    /// Records a round of the speed trainer with all that it earns.
    pub fn finish_speed_run(&mut self, run: &SpeedRun, progress: &mut Progress) {
        let before = progress.speed_record(run.skill);
        progress.record_speed_run(run);
        let records = [&before, &progress.speed_record(run.skill)];
        self.pay_salvage(records.map(morse_pay::for_speed), progress);
        let sortie = Sortie::of_morse(run.medal(), run.right);
        self.pay(Rates::SPEED_RUN, sortie, records, &mut progress.logbook);
    }

    /// Pays what a record has gained in worth.
    fn pay_salvage(&mut self, [before, after]: [u32; 2], progress: &mut Progress) {
        self.earnings.salvage = after.saturating_sub(before);
        progress.salvage = progress.salvage.saturating_add(self.earnings.salvage);
    }

    fn pay(&mut self, rates: Rates, sortie: Sortie, records: [&Record; 2], logbook: &mut Logbook) {
        self.earnings.lines = experience::earned(rates, sortie, records);
        logbook.gain(self.earnings.lines.iter().map(|&(_, points)| points).sum());
    }

    #[inline(never)]
    fn offer(&mut self, best: Best, figure: u32, logbook: &mut Logbook) {
        if self.is_official && figure > logbook.best(best).unwrap_or(0) {
            logbook.offer(best, figure);
            self.is_unsaved = true;
        }
    }

    #[cold]
    fn award(&mut self, feats: Feats, logbook: &mut Logbook) {
        if self.is_official {
            let new = logbook.award(feats);
            self.earnings.feats.extend(new);
            self.announcer.push(new);
            self.is_unsaved |= !new.is_empty();
        }
    }
}

/// The feats that the records of scenes prove by themselves.
fn feats_of_record(progress: &Progress) -> Feats {
    let is_won = |map: &&&'static str| progress.record(Scene::Battle(map)).won > 0;
    let mut feats = Feats::default();
    feats.add_if(Feat::SevenSeas, MAPS.iter().filter(is_won).count() >= 7);
    feats.add_if(Feat::HomeFromTheSea, progress.next_mission().is_none());
    feats
}

/// The logbook that a save from before there were ranks deserves.
pub fn logbook_for(progress: &Progress) -> Logbook {
    let mut logbook = Logbook::default();
    for (name, record) in progress.records() {
        logbook.gain(experience::deserved(name, record));
    }
    let scores = progress.record(Scene::ENDLESS).scores;
    let unfinished = progress.saved_heists(Scene::ENDLESS);
    let floors = (scores.iter().map(|&(floors, _)| floors))
        .chain(unfinished.iter().map(|it| it.rating.floors));
    let deepest = floors.max().unwrap_or(0);
    logbook.offer(Best::EndlessFloors, deepest);
    let mut feats = feats_of_record(progress);
    feats.add_if(Feat::FullFathomFive, deepest >= 5);
    logbook.award(feats);
    logbook
}
