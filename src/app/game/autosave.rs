//! Saves each result once, as soon as it is settled and before any ending, and a heist at each
//! floor.

use super::services::Services;
use crate::app::career::finish_patrol;
use crate::app::save::Progress;
use crate::sim::heist::play::Checkpoint;
use crate::sim::lessons::{Exercise, Grade, SpeedRun};
use crate::sim::match_rules::MatchResults;
use crate::sim::mission::{Debrief, PlaySession, Scene, SceneParams};
use crate::sim::patrol::Patrol;

/// Something that the player has achieved, and must not lose.
pub enum Milestone<'a> {
    Floor(Scene, Checkpoint),
    SceneResult(&'a SceneParams, &'a Debrief),
    /// The result of a leg or a boarding, and the patrol that has taken it, with its attempt.
    PatrolLeg(&'a SceneParams, &'a Debrief, &'a Patrol, u32),
    Grade(Exercise, &'a Grade),
    SpeedRun(&'a SpeedRun),
}

/// What has been saved of the scene or exercise in play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SaveState {
    #[default]
    Nothing,
    /// The start of a heist's floor.
    Floor(Scene, Checkpoint),
    /// The result, with its place among the high scores.
    Result(Option<usize>),
}

#[derive(Default)]
pub struct Autosave {
    pub state: SaveState,
    /// The last online match that was saved, so that rejoining during its kill cam pays nothing twice.
    last_match: Option<MatchResults>,
}

impl Autosave {
    /// Writes a milestone to the card, unless it or the final result is there already.
    pub fn save(&mut self, milestone: Milestone, services: &mut Services) {
        let is_saved = match milestone {
            Milestone::Floor(scene, next) if self.state == SaveState::Floor(scene, next) => true,
            _ => self.has_result(),
        };
        if is_saved {
            return;
        }
        let profile = &mut services.profile;
        let (career, progress) = (&mut profile.career, &mut profile.progress);
        self.drop_floor(progress);
        self.state = match milestone {
            Milestone::Floor(scene, checkpoint) => {
                progress.keep_heist(scene, checkpoint);
                SaveState::Floor(scene, checkpoint)
            }
            Milestone::SceneResult(params, debrief) => {
                SaveState::Result(career.finish(params, debrief, progress))
            }
            Milestone::PatrolLeg(params, debrief, patrol, attempt) => {
                career.finish(params, debrief, progress);
                if patrol.state().is_over() {
                    // A save takes in whether another game has ended it already, or got further.
                    profile.save(&*services.storage);
                }
                let (career, progress) = (&mut profile.career, &mut profile.progress);
                let counts = progress.patrols.offer(attempt, patrol.state());
                SaveState::Result(
                    counts
                        .then(|| finish_patrol(career, patrol, progress))
                        .flatten(),
                )
            }
            Milestone::SpeedRun(run) => {
                career.finish_speed_run(run, progress);
                SaveState::Result(None)
            }
            Milestone::Grade(exercise, grade) => {
                career.finish_exercise(&services.content.syllabus, exercise, grade, progress);
                SaveState::Result(None)
            }
        };
        services.profile.save(&*services.storage);
    }

    /// Saves an online match, whose host sends the results before the kill cam.
    pub fn save_match(
        &mut self,
        results: MatchResults,
        params: &SceneParams,
        session: &PlaySession,
        services: &mut Services,
    ) {
        if self.last_match == Some(results) {
            self.state = SaveState::Result(None);
        } else if let Some((debrief, seat)) =
            session.debrief_for(results).zip(session.online_seat())
        {
            self.last_match = Some(results);
            let profile = &mut services.profile;
            (profile.career).take_results(&results, seat, &mut profile.progress.logbook);
            self.save(Milestone::SceneResult(params, &debrief), services);
        }
    }

    /// Deletes the saved floor of the heist in play, if it has one.
    pub fn give_up_heist(&mut self, services: &mut Services) {
        if self.drop_floor(&mut services.profile.progress) {
            services.profile.save(&*services.storage);
        }
    }

    pub fn has_result(&self) -> bool {
        matches!(self.state, SaveState::Result(_))
    }

    pub fn high_score_rank(&self) -> Option<usize> {
        match self.state {
            SaveState::Result(rank) => rank,
            SaveState::Nothing | SaveState::Floor(..) => None,
        }
    }

    /// Takes the saved floor out of the progress, and says whether there was one.
    fn drop_floor(&mut self, progress: &mut Progress) -> bool {
        let SaveState::Floor(scene, checkpoint) = self.state else {
            return false;
        };
        self.state = SaveState::Nothing;
        progress.drop_heist(scene, checkpoint);
        true
    }
}
