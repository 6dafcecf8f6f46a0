//! Starts a morse exercise, plays it and saves its grade.

use super::autosave::{Autosave, Milestone};
use super::services::Services;
use crate::app::screens::LessonScreen;
use crate::sim::lessons::{CardState, Exercise};

#[derive(Default)]
pub struct Lessons {
    /// The lesson, while that is the scene.
    pub screen: Option<LessonScreen>,
    /// The exercise to start once the scene has loaded, if the player chose one.
    pub chosen: Option<Exercise>,
}

/// The first exercise that is not passed, or else the very first.
pub fn next_exercise(services: &Services) -> Exercise {
    let next = (services.profile.progress).next_exercise(&services.content.syllabus);
    next.unwrap_or_default()
}

impl Lessons {
    /// Starts the lesson, once the sea behind it is loaded.
    pub fn open(&mut self, seed: u64, services: &mut Services) {
        let exercise = self
            .chosen
            .take()
            .unwrap_or_else(|| next_exercise(services));
        services.mixer.set_music(None);
        self.screen = Some(LessonScreen::new(
            &services.content.syllabus,
            exercise,
            seed,
            services.options.autopilot,
            &mut services.resources,
        ));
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
        (self.screen.as_ref()).is_some_and(|it| it.run.grade.right + it.run.grade.wrong > 0)
    }
}
