//! Starts a morse exercise, plays it and opens its grade.

use super::Game;
use super::autosave::SaveState;
use crate::app::screens::{LessonScreen, Menus, Page};
use crate::sim::lessons::{CardState, Exercise};
use crate::sim::mission::Scene;

impl Game {
    /// Starts an exercise, after loading the lessons' scene if need be.
    pub(super) fn start_exercise(&mut self, exercise: Exercise) {
        match &mut self.lesson {
            Some(lesson_screen) => {
                lesson_screen.start_exercise(&self.content.syllabus, exercise);
                self.loader.saved = SaveState::Nothing;
                self.comms.reset(&mut self.mixer);
                self.close_menus();
            }
            None => {
                self.change_scene(Scene::MorseSchool, Vec::new());
                self.loader.exercise = Some(exercise);
            }
        }
    }

    /// The first exercise that is not passed, or else the very first.
    pub(super) fn next_exercise(&self) -> Exercise {
        let next = self.profile.progress.next_exercise(&self.content.syllabus);
        next.unwrap_or_default()
    }

    /// Starts the lesson once the sea behind it is loaded.
    pub(super) fn open_lesson(&mut self) {
        let exercise = self
            .loader
            .exercise
            .take()
            .unwrap_or_else(|| self.next_exercise());
        self.mixer.set_music(None);
        self.lesson = Some(LessonScreen::new(
            &self.content.syllabus,
            exercise,
            self.seed.wrapping_add(self.scenes_started),
            self.options.autopilot,
            &mut self.resources,
        ));
    }

    /// Lets the autopilot press its buttons, in an exercise or at its grade.
    pub(super) fn run_lesson_autopilot(&mut self) {
        let page = self.menus.as_ref().map(Menus::page);
        if let (Some(lesson_screen), None | Some(Page::Grade)) = (&mut self.lesson, page) {
            lesson_screen.add_autopilot_events(&mut self.events);
        }
    }

    /// Plays a tick of the exercise, if there is one, and grades it at its end.
    pub(super) fn update_lesson(&mut self) {
        let Some(lesson_screen) = &mut self.lesson else {
            return;
        };
        let (profile, syllabus) = (&mut self.profile, &self.content.syllabus);
        lesson_screen.tick(
            &self.input,
            &self.events,
            &profile.settings,
            &mut self.comms,
            &mut self.mixer,
        );
        let run = &lesson_screen.run;
        if run.is_grade_final() && self.loader.saved == SaveState::Nothing {
            (profile.progress).record_exercise(syllabus, run.exercise, &run.grade);
            profile.save(&*self.storage);
            self.loader.saved = SaveState::Result(None);
        }
        if run.state != CardState::Done {
            return;
        }
        self.comms.reset(&mut self.mixer);
        lesson_screen.has_graduated |=
            run.grade.medal().is_some() && profile.progress.next_exercise(syllabus).is_none();
        let is_over = lesson_screen.has_graduated && self.options.stops_at_outcome();
        self.open_menus(&[Page::Grade], None);
        if is_over {
            self.has_ended = true;
            self.menus.iter_mut().for_each(Menus::finish_animations);
        }
    }
}
