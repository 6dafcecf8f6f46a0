//! What the autopilot does on one floor: inspects it, searches it, listens for the code and leaves.

use glam::Vec2;

use super::evasion::GuardEvasion;
use super::path_follower::{PathFollower, face, just_inside};
use super::room_scan::RoomScan;
use super::seen_objects::{Discrepancy, SeenObjects};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::morse::MessageComposer;
use crate::sim::heist::play::perception::HeistPerception;
use crate::sim::heist::play::{
    AccessCode, HeistEvent, HeistInput, HeistPhase, Prompt, SleepAction,
};
use crate::sim::heist::{PerRoom, RoomId};
use crate::sim::time::nearest_ticks;

/// It looks at the screen once in this many ticks.
const GLANCE_TICKS: u32 = 4;
/// How long it holds the memory button to check a discrepancy.
const RECALL_TICKS: u32 = nearest_ticks(0.3);
/// After this many fruitless scans of every room, it gambles on the room that it is in.
const MAX_PASSES: usize = 3;

/// The autopilot's state for one floor, by day or in one night.
#[derive(Clone, Debug, Default)]
pub struct FloorVisit {
    tick: u32,
    follower: PathFollower,
    evasion: GuardEvasion,
    scans: PerRoom<RoomScan>,
    /// The room that it is scanning, or on its way to.
    target: Option<RoomId>,
    /// What it is checking against its memory, and for how much longer.
    doubt: Option<(Discrepancy, u32)>,
    /// The room that it means to sleep in.
    suspect: Option<RoomId>,
    /// Decodes the taps on the pipes.
    decoder: MessageComposer,
}

impl FloorVisit {
    /// The input for the next tick. `seen_objects` is the record of this floor by day.
    pub fn input(&mut self, view: &HeistPerception, seen_objects: &mut SeenObjects) -> HeistInput {
        self.tick += 1;
        match view.phase() {
            HeistPhase::Inspection => self.inspect(view, seen_objects),
            HeistPhase::Night => self.search(view, seen_objects),
            HeistPhase::Asleep => self.listen(view),
            _ => HeistInput::default(),
        }
    }

    fn inspect(&mut self, view: &HeistPerception, seen_objects: &mut SeenObjects) -> HeistInput {
        if self.tick.is_multiple_of(GLANCE_TICKS) {
            seen_objects.record(view);
        }
        match self.choose_room(view, 1) {
            Some(room) => self.scan_room(view, room),
            None if view.is_hatch_open() => self.leave(view),
            None => HeistInput {
                sleep: true,
                ..HeistInput::default()
            },
        }
    }

    fn search(&mut self, view: &HeistPerception, seen_objects: &mut SeenObjects) -> HeistInput {
        let at = view.player().at;
        let has_code = !self.decoder.text().is_empty();
        let here = view.room_at(at);
        if self.suspect.is_none()
            && view
                .rooms()
                .all(|room| self.scans[room].passes() >= MAX_PASSES)
        {
            self.suspect = here;
        }
        let room = self
            .suspect
            .or_else(|| self.choose_room(view, MAX_PASSES))
            .filter(|_| !has_code);
        let goal = room.map_or(view.alcoves()[1], |room| just_inside(view, room));
        let input = if let Some(input) = self.evasion.input(view, goal, &mut self.follower) {
            self.scans.iter_mut().for_each(RoomScan::interrupt);
            self.doubt = None;
            input
        } else if let Some(input) = self.compare(view, seen_objects) {
            input
        } else {
            match room {
                None if has_code => self.leave(view),
                None => HeistInput::default(),
                Some(room) if self.evasion.is_guarded(room) => self.follower.wait(view),
                Some(room) if self.suspect.is_none() => self.scan_room(view, room),
                Some(room) if view.sleep_action() == Some(SleepAction::Sleep(room)) => HeistInput {
                    sleep: true,
                    ..HeistInput::default()
                },
                Some(_) => self.follower.go_to(view, goal).unwrap_or_default(),
            }
        };
        HeistInput {
            creep: GuardEvasion::must_creep(view),
            ..input
        }
    }

    /// Compares the screen with what was seen by day. Returns input while it stands still to use
    /// the memory.
    fn compare(
        &mut self,
        view: &HeistPerception,
        seen_objects: &mut SeenObjects,
    ) -> Option<HeistInput> {
        let here = view.room_at(view.player().at);
        let (left, fade) = view.memory();
        let Some((discrepancy, ticks_left)) = &mut self.doubt else {
            if self.suspect.is_some() || fade > 0.0 || !self.tick.is_multiple_of(GLANCE_TICKS) {
                return None;
            }
            let discrepancy = seen_objects.compare(view)?;
            if left > 0.1 {
                self.doubt = Some((discrepancy, RECALL_TICKS));
            } else if discrepancy == Discrepancy::Gone {
                self.suspect = here;
            }
            return self.doubt.map(|_| HeistInput::default());
        };
        *ticks_left -= 1;
        if *ticks_left > 0 && left > 0.02 {
            return Some(HeistInput {
                remember: true,
                ..HeistInput::default()
            });
        }
        match *discrepancy {
            Discrepancy::Gone => self.suspect = here,
            Discrepancy::New(it) if fade == 1.0 => {
                if view.on_screen_test()(&it)
                    && !view.visible_objects().any(|remembered| remembered == it)
                {
                    self.suspect = here;
                }
                seen_objects.record(view);
            }
            Discrepancy::New(_) => {}
        }
        self.doubt = None;
        Some(HeistInput::default())
    }

    /// The next room to scan: the nearest of those scanned least, preferring one without a guard.
    fn choose_room(&mut self, view: &HeistPerception, max_passes: usize) -> Option<RoomId> {
        let passes = |room: RoomId| self.scans[room].passes();
        let fewest = view.rooms().map(passes).min()?;
        let is_due = |room: &RoomId| passes(*room) == fewest && fewest < max_passes;
        let cost = |room: &RoomId| {
            let far_m = just_inside(view, *room).distance(view.player().at);
            if self.evasion.is_guarded(*room) {
                far_m + 100.0
            } else {
                far_m
            }
        };
        let kept = self
            .target
            .filter(|room| is_due(room) && !self.evasion.is_guarded(*room));
        self.target = kept.or_else(|| {
            view.rooms()
                .filter(is_due)
                .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        });
        self.target
    }

    fn scan_room(&mut self, view: &HeistPerception, room: RoomId) -> HeistInput {
        if view.room_at(view.player().at) == Some(room) {
            self.scans[room].input(view, view.room_bounds(room).centre(), &mut self.follower)
        } else {
            self.follower
                .go_to(view, just_inside(view, room))
                .unwrap_or_default()
        }
    }

    fn listen(&mut self, view: &HeistPerception) -> HeistInput {
        // Time skipped ahead during sleep, so what it knew of the guards is stale.
        self.evasion = GuardEvasion::default();
        let now_ms = f64::from(self.tick) * (1000.0 / f64::from(TICKS_PER_SECOND));
        for event in view.events() {
            match event {
                HeistEvent::Tap { is_down: true } => self.decoder.key_down(now_ms),
                HeistEvent::Tap { is_down: false } => self.decoder.key_up(now_ms),
                _ => {}
            }
        }
        self.decoder.update(now_ms);
        HeistInput::default()
    }

    /// Goes to the hatch or the strongbox, and opens it.
    fn leave(&mut self, view: &HeistPerception) -> HeistInput {
        match view.prompt() {
            Some(Prompt::ClimbDown | Prompt::TakePrize) => HeistInput {
                interact: true,
                ..HeistInput::default()
            },
            Some(Prompt::KeyCode) => HeistInput {
                keyed: Some(AccessCode::from_keyed(self.decoder.text())),
                ..HeistInput::default()
            },
            _ => self
                .follower
                .go_to(view, view.alcoves()[1])
                .unwrap_or_else(|| face(view, Vec2::NEG_Y, 0.0)),
        }
    }
}
