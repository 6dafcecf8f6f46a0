//! Sleep: waiting for night, lying down in a room, and who comes.

use glam::Vec2;

use super::floor_state::FloorOutcome;
use super::input::HeistEvents;
use super::{Alert, FloorState, Guard, HeistEvent, Salvager, SleepAction, bearing, ticks};
use crate::sim::heist::dimensions::BODY_M;

/// How long the eyes take to close, so that nobody sleeps by a slip of the thumb.
const DOZE_TICKS: u32 = ticks(0.8);
/// How long a sleeper's eyes stay shut, and when the taps begin.
const DARK_TICKS: u32 = ticks(1.5);
const TAPS_TICKS: u32 = ticks(3.0);

impl FloorState {
    /// How far shut the player's eyes are, from 0 to 1.
    pub fn eyelids(&self) -> f32 {
        self.doze_ticks as f32 / DOZE_TICKS as f32
    }

    /// What holding sleep would do now.
    pub(super) fn sleep_action(&self) -> Option<SleepAction> {
        if !self.is_night() {
            return Some(SleepAction::WaitForNight);
        }
        if self.tapper.is_revealed() {
            return (!self.tapper.is_tapping() && !self.is_unlocked).then_some(SleepAction::Listen);
        }
        let is_clear_of_doors = |&room: &usize| {
            self.floor.rooms[room]
                .bounds
                .grown(0.01 - BODY_M)
                .contains(self.player.at)
        };
        let is_at_ease = self.player.hiding.is_none() && self.alert() == Alert::Calm;
        self.room()
            .filter(|room| is_at_ease && is_clear_of_doors(room))
            .map(SleepAction::Sleep)
    }

    /// Closes the eyes while sleep is held, and opens them otherwise.
    pub(super) fn update_doze(&mut self, is_held: bool) -> Option<FloorOutcome> {
        self.may_doze |= !is_held;
        let action = (is_held && self.may_doze)
            .then(|| self.sleep_action())
            .flatten();
        if action == Some(SleepAction::Listen) {
            self.tapper.start();
            self.may_doze = false;
        }
        if matches!(action, None | Some(SleepAction::Listen)) {
            self.doze_ticks = self.doze_ticks.saturating_sub(2);
            return None;
        }
        self.doze_ticks += 1;
        self.may_doze = self.doze_ticks < DOZE_TICKS;
        (!self.may_doze).then_some(if self.is_night() {
            FloorOutcome::Slept
        } else {
            FloorOutcome::Nightfall
        })
    }

    /// A tick with the player asleep for `slept_ticks`. The room's own guard comes, plant or not.
    pub(super) fn update_asleep(
        &mut self,
        slept_ticks: u32,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        self.memory.update(false, events);
        if slept_ticks == DARK_TICKS {
            let room = self.room()?;
            let visitor = self.await_visitor(room)?;
            if self.night.as_ref()?.marked_room != room {
                self.guards[visitor].suspicion = 1.0;
                self.guards[visitor].alert = Alert::Chasing;
                return Some(FloorOutcome::Caught);
            }
            self.guards[visitor].is_friend = true;
            events.push(HeistEvent::PlantCame);
        } else if slept_ticks > DARK_TICKS {
            self.doze_ticks = self.doze_ticks.saturating_sub(1);
            if slept_ticks == TAPS_TICKS {
                self.tapper.start();
            }
            self.tapper.update(events);
        }
        (self.tapper.is_revealed() && !self.tapper.is_tapping()).then_some(FloorOutcome::Woke)
    }

    /// Skips the night ahead to the start of a watch.
    pub(super) fn skip_patrols_to(&mut self, patrol_tick: u32) {
        self.patrol_tick = patrol_tick;
        self.doors.shut_all();
        for (guard, patrol) in self.guards.iter_mut().zip(&self.schedule.patrols) {
            *guard = Guard::on_patrol(patrol, patrol_tick);
        }
    }

    /// Skips ahead until the room's guard is in it, and stands him before the player.
    fn await_visitor(&mut self, room: usize) -> Option<usize> {
        let (visitor, patrol_tick) = self.schedule.next_visit(room, self.patrol_tick)?;
        self.skip_patrols_to(patrol_tick);
        let at = self.player.at;
        let misfit = |spot: Vec2| {
            (spot.distance(at) - 1.7).abs() + f32::from(!self.nav.has_line_of_sight(at, spot))
        };
        let spots = self
            .nav
            .standing_spots(Some(room))
            .map(|spot| (misfit(spot), spot));
        let spot = spots
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.guards[visitor].at, |best| best.1);
        self.guards[visitor].place_at(spot, at);
        self.player = Salvager::new(at, bearing(spot - at));
        Some(visitor)
    }
}
