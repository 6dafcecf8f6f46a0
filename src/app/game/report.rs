//! Gathers the report on a run from whatever scene is loaded.

use super::Game;
use crate::app::report::{Report, SceneReport};
use crate::gpu::frame::FrameCost;

impl Game {
    /// The report on the run so far, whose last frame cost this much. There is none while loading.
    pub fn report(&self, cost: &FrameCost) -> Option<Report> {
        let screen = match &self.menus {
            Some(menus) => menus.name(&self.comms),
            None if self.lesson.is_some() => "lesson",
            None if self.loader.heist_screen().is_some() => "aboard",
            None => "voyage",
        };
        let (profile, comms) = (&self.profile, &self.comms);
        if let Some(aboard) = self.loader.heist_screen() {
            let overlay = self.loader.overlay(&*self.storage, profile.folder());
            let play =
                SceneReport::in_heist(aboard, overlay.as_ref().map_or(&*self.storage, |it| it));
            let report = Report::new(self.tick, screen, play, profile, comms, cost);
            return Some(report.with_timing(self.timing_report(), None));
        }
        let sea_screen = self.sea_screen()?;
        let mut report = Report::new(
            self.tick,
            screen,
            SceneReport::at_sea(sea_screen),
            profile,
            comms,
            cost,
        );
        if let Some(lesson_screen) = &self.lesson {
            report.add_lesson(lesson_screen, sea_screen, profile, &self.content.syllabus);
        }
        Some(report.with_timing(self.timing_report(), self.perf.bench_result.clone()))
    }
}
