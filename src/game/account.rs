//! Gathers the report on a run from whatever scene is loaded.

use super::Game;
use crate::gfx::frame::Cost;
use crate::report::{Play, Report};

impl Game {
    /// The report on the run so far, whose last frame cost this much. There is none while loading.
    pub fn report(&self, cost: &Cost) -> Option<Report> {
        let screen = match &self.menus {
            Some(menus) => menus.name(&self.shack),
            None if self.classroom.is_some() => "lesson",
            None if self.stage.aboard().is_some() => "aboard",
            None => "voyage",
        };
        let (profile, shack) = (&self.profile, &self.shack);
        if let Some(aboard) = self.stage.aboard() {
            let overlay = self.stage.overlay(&*self.storage, profile.folder());
            let play = Play::aboard(aboard, overlay.as_ref().map_or(&*self.storage, |it| it));
            let report = Report::new(self.tick, screen, play, profile, shack, cost);
            return Some(report.timed(self.figures(), None));
        }
        let voyage = self.voyage()?;
        let mut report = Report::new(
            self.tick,
            screen,
            Play::at_sea(voyage),
            profile,
            shack,
            cost,
        );
        if let Some(classroom) = &self.classroom {
            report.add_lesson(classroom, voyage, profile, &self.library.syllabus);
        }
        Some(report.timed(self.figures(), self.pace.findings.clone()))
    }
}
