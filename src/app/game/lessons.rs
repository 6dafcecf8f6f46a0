//! Starts a morse exercise or a round of the speed trainer, plays it and saves its result.

use super::autosave::{Autosave, Milestone};
use super::services::Services;
use crate::app::screens::LessonScreen;
use crate::sim::lessons::{CardState, Exercise, LessonSkill, SpeedPhase};

/// Something to do in the morse school.
#[derive(Clone, Copy)]
pub enum Practice {
    Exercise(Exercise),
    Speed(LessonSkill),
}

#[derive(Default)]
pub struct Lessons {
    /// The lesson, while that is the scene.
    pub screen: Option<LessonScreen>,
    /// What to start once the scene has loaded, if the player has chosen.
    pub chosen: Option<Practice>,
}

/// The first exercise that is not passed, or else the very first.
pub fn next_exercise(services: &Services) -> Exercise {
    let next = (services.profile.progress).next_exercise(&services.content.syllabus);
    next.unwrap_or_default()
}

impl Lessons {
    /// Starts the lesson, once the sea behind it is loaded.
    pub fn open(&mut self, seed: u64, services: &mut Services) {
        let chosen = self.chosen.take();
        let exercise = match chosen {
            Some(Practice::Exercise(exercise)) => exercise,
            _ => next_exercise(services),
        };
        services.mixer.set_music(None);
        self.screen = Some(LessonScreen::new(
            &services.content.syllabus,
            exercise,
            seed,
            services.options.autopilot,
            &mut services.resources,
        ));
        if let Some(speed @ Practice::Speed(_)) = chosen {
            self.start(speed, services);
        }
    }

    /// Starts on something, or keeps it for when the school has loaded.
    pub fn start(&mut self, practice: Practice, services: &Services) {
        let (syllabus, progress) = (&services.content.syllabus, &services.profile.progress);
        match (&mut self.screen, practice) {
            (None, _) => self.chosen = Some(practice),
            (Some(screen), Practice::Exercise(exercise)) => {
                screen.start_exercise(syllabus, exercise)
            }
            (Some(screen), Practice::Speed(skill)) => {
                let best_wpm = progress.speed_record(skill).best_score();
                screen.start_speed_run(
                    syllabus,
                    skill,
                    progress.lessons_learnt(syllabus, skill),
                    best_wpm,
                );
            }
        }
    }

    /// Plays a tick of the exercise, if there is one, and says whether that has ended it.
    pub fn update(&mut self, autosave: &mut Autosave, services: &mut Services) -> bool {
        let Some(screen) = &mut self.screen else {
            return false;
        };
        screen.tick(
            &services.input.state,
            &services.input.events,
            &services.profile.settings,
            &mut services.comms,
            &mut services.mixer,
        );
        if let Some(run) = screen.speed_run() {
            if run.is_final() {
                autosave.save(Milestone::SpeedRun(run), services);
            }
            if run.phase == SpeedPhase::Over {
                services.comms.reset(&mut services.mixer);
            }
            return run.phase == SpeedPhase::Over;
        }
        let run = &screen.run;
        if run.is_grade_final() {
            autosave.save(Milestone::Grade(run.exercise, &run.grade), services);
        }
        if run.state != CardState::Done {
            return false;
        }
        services.comms.reset(&mut services.mixer);
        let next = (services.profile.progress).next_exercise(&services.content.syllabus);
        screen.has_graduated |= run.grade.medal().is_some() && next.is_none();
        true
    }

    pub fn has_graduated(&self) -> bool {
        self.screen.as_ref().is_some_and(|it| it.has_graduated)
    }

    /// Whether the player has answered anything in the exercise in hand.
    pub fn has_answers(&self) -> bool {
        (self.screen.as_ref()).is_some_and(|it| match it.speed_run() {
            Some(run) => run.right > 0,
            None => it.run.grade.right + it.run.grade.wrong > 0,
        })
    }
}
