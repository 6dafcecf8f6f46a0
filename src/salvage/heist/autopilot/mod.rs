//! A thief who has a player's controls, and knows only what a [`View`] shows.
//!
//! By day it goes over every room and notes what it sees. By night it goes over them again until
//! something differs from its notes, sleeps there, and reads the taps with the game's own decoder.

pub(super) mod legs;
mod lookout;
pub(super) mod notes;
mod study;

use glam::Vec2;

use super::view::View;
use super::{Code, Happening, Heist, Phase, Prompt, Rest, Steps, ticks};
use crate::maths::TICKS_PER_SECOND;
use crate::morse::Composer;
use crate::salvage::measures::MOST_ROOMS;
use legs::{Legs, face, inside};
use lookout::Lookout;
use notes::{Finding, Notes};
use study::Study;

/// It takes in the screen once in so many ticks.
const GLANCE_TICKS: u32 = 4;
/// How long it looks into its memory.
const RECALL_TICKS: u32 = ticks(0.3);
/// Having gone over every room so many times and found nothing, it takes its chance in one.
const MOST_PASSES: usize = 3;

/// The autopilot.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    /// The notes of each floor that has yet to be robbed, and its depth.
    notes: Vec<(usize, Notes)>,
    scene: Option<(usize, bool, u32)>,
    visit: Visit,
}

/// What it has in mind on one floor, by day or in one night.
#[derive(Clone, Debug, Default)]
struct Visit {
    tick: u32,
    legs: Legs,
    lookout: Lookout,
    studies: [Study; MOST_ROOMS],
    /// The room that it is studying, or on its way to.
    target: Option<usize>,
    /// What it is checking against its memory, and for how much longer.
    doubt: Option<(Finding, u32)>,
    /// The room that it means to sleep in.
    suspect: Option<usize>,
    /// Its ear for the pipes.
    ear: Composer,
}

impl Autopilot {
    /// Its steps for the next tick. It must be asked in every tick, so that it hears the taps.
    pub fn steps(&mut self, heist: &Heist) -> Steps {
        heist
            .view()
            .map_or_else(Steps::default, |view| self.steer(&view))
    }

    fn steer(&mut self, view: &View) -> Steps {
        let (depth, is_night, _) = view.scene();
        if self.scene.replace(view.scene()) != Some(view.scene()) {
            self.visit = Visit::default();
            self.notes.retain(|notes| notes.0 >= depth || !is_night);
        }
        let index = self
            .notes
            .iter()
            .position(|notes| notes.0 == depth)
            .unwrap_or_else(|| {
                self.notes.push((depth, Notes::default()));
                self.notes.len() - 1
            });
        let (visit, notes) = (&mut self.visit, &mut self.notes[index].1);
        visit.tick += 1;
        match view.phase() {
            Phase::Inspection => visit.inspect(view, notes),
            Phase::Night => visit.search(view, notes),
            Phase::Asleep => visit.listen(view),
            _ => Steps::default(),
        }
    }
}

impl Visit {
    fn inspect(&mut self, view: &View, notes: &mut Notes) -> Steps {
        if self.tick.is_multiple_of(GLANCE_TICKS) {
            notes.take(view);
        }
        match self.choose(view, 1) {
            Some(room) => self.study(view, room),
            None if view.is_hatch_open() => self.leave(view),
            None => Steps {
                sleep: true,
                ..Steps::default()
            },
        }
    }

    fn search(&mut self, view: &View, notes: &mut Notes) -> Steps {
        let (at, has_code) = (view.player().at, !self.ear.text().is_empty());
        let here = view.room_at(at);
        if self.suspect.is_none()
            && self.studies[..view.rooms().len()]
                .iter()
                .all(|study| study.passes() >= MOST_PASSES)
        {
            self.suspect = here;
        }
        let room = self
            .suspect
            .or_else(|| self.choose(view, MOST_PASSES))
            .filter(|_| !has_code);
        let goal = room.map_or(view.alcoves()[1], |room| inside(view, room));
        let steps = if let Some(steps) = self.lookout.steps(view, goal, &mut self.legs) {
            self.studies.iter_mut().for_each(Study::interrupt);
            self.doubt = None;
            steps
        } else if let Some(steps) = self.compare(view, notes) {
            steps
        } else {
            match room {
                None if has_code => self.leave(view),
                None => Steps::default(),
                Some(room) if self.lookout.is_held(room) => self.legs.wait(view),
                Some(room) if self.suspect.is_none() => self.study(view, room),
                Some(room) if view.rest() == Some(Rest::Sleep(room)) => Steps {
                    sleep: true,
                    ..Steps::default()
                },
                Some(_) => self.legs.go(view, goal).unwrap_or_default(),
            }
        };
        Steps {
            creep: Lookout::must_creep(view),
            ..steps
        }
    }

    /// Compares the screen with the notes. It gives steps while it stands and remembers.
    fn compare(&mut self, view: &View, notes: &mut Notes) -> Option<Steps> {
        let (here, (left, fade)) = (view.room_at(view.player().at), view.memory());
        let Some((finding, ticks_left)) = &mut self.doubt else {
            if self.suspect.is_some() || fade > 0.0 || !self.tick.is_multiple_of(GLANCE_TICKS) {
                return None;
            }
            let finding = notes.compare(view)?;
            if left > 0.1 {
                self.doubt = Some((finding, RECALL_TICKS));
            } else if finding == Finding::Gone {
                self.suspect = here;
            }
            return self.doubt.map(|_| Steps::default());
        };
        *ticks_left -= 1;
        if *ticks_left > 0 && left > 0.02 {
            return Some(Steps {
                remember: true,
                ..Steps::default()
            });
        }
        match *finding {
            Finding::Gone => self.suspect = here,
            Finding::Unnoted(it) if fade == 1.0 => {
                if view.screen()(&it) && !view.sightings().any(|remembered| remembered == it) {
                    self.suspect = here;
                }
                notes.take(view);
            }
            Finding::Unnoted(_) => {}
        }
        self.doubt = None;
        Some(Steps::default())
    }

    /// The room to study: one of those least gone over, as near as may be, and without a guard if it can.
    fn choose(&mut self, view: &View, most_passes: usize) -> Option<usize> {
        let passes = |room: usize| self.studies[room].passes();
        let fewest = (0..view.rooms().len()).map(passes).min()?;
        let is_due = |room: &usize| passes(*room) == fewest && fewest < most_passes;
        let cost = |room: &usize| {
            let far_m = inside(view, *room).distance(view.player().at);
            if self.lookout.is_held(*room) {
                far_m + 100.0
            } else {
                far_m
            }
        };
        let kept = self
            .target
            .filter(|room| is_due(room) && !self.lookout.is_held(*room));
        self.target = kept.or_else(|| {
            (0..view.rooms().len())
                .filter(is_due)
                .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        });
        self.target
    }

    fn study(&mut self, view: &View, room: usize) -> Steps {
        match view.rooms().nth(room) {
            Some(bounds) if view.room_at(view.player().at) == Some(room) => {
                self.studies[room].steps(view, bounds.centre(), &mut self.legs)
            }
            _ => self.legs.go(view, inside(view, room)).unwrap_or_default(),
        }
    }

    fn listen(&mut self, view: &View) -> Steps {
        // The night has gone on while it slept.
        self.lookout = Lookout::default();
        let now_ms = f64::from(self.tick) * (1000.0 / f64::from(TICKS_PER_SECOND));
        for happening in view.happenings() {
            match happening {
                Happening::Tap { is_down: true } => self.ear.key_down(now_ms),
                Happening::Tap { is_down: false } => self.ear.key_up(now_ms),
                _ => {}
            }
        }
        self.ear.wait_until(now_ms);
        Steps::default()
    }

    /// Goes to the hatch or the strongbox, and opens it.
    fn leave(&mut self, view: &View) -> Steps {
        match view.prompt() {
            Some(Prompt::ClimbDown | Prompt::TakePrize) => Steps {
                act: true,
                ..Steps::default()
            },
            Some(Prompt::KeyCode) => Steps {
                keyed: Some(Code::keyed(self.ear.text())),
                ..Steps::default()
            },
            _ => self
                .legs
                .go(view, view.alcoves()[1])
                .unwrap_or_else(|| face(view, Vec2::NEG_Y, 0.0)),
        }
    }
}
