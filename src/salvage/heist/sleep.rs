//! Sleep: waiting for night, lying down in a room, and who comes.

use glam::Vec2;

use super::deck::Turn;
use super::steps::Happenings;
use super::{Alert, Deck, Guard, Happening, Player, Rest, bearing, ticks};
use crate::salvage::measures::BODY_M;

/// How long the eyes take to close, so that nobody sleeps by a slip of the thumb.
const DOZE_TICKS: u32 = ticks(0.8);
/// How long a sleeper's eyes stay shut, and when the taps begin.
const DARK_TICKS: u32 = ticks(1.5);
const TAPS_TICKS: u32 = ticks(3.0);

impl Deck {
    /// How far shut the player's eyes are, from 0 to 1.
    pub fn eyelids(&self) -> f32 {
        self.doze_ticks as f32 / DOZE_TICKS as f32
    }

    /// What holding sleep would do now.
    pub(super) fn rest(&self) -> Option<Rest> {
        if !self.is_night() {
            return Some(Rest::WaitForNight);
        }
        if self.pipes.is_told() {
            return (!self.pipes.is_tapping() && !self.is_unlocked).then_some(Rest::Listen);
        }
        let is_clear_of_doors = |&room: &usize| {
            self.floor.rooms[room]
                .bounds
                .grown(0.01 - BODY_M)
                .holds(self.player.at)
        };
        let is_at_ease = self.player.hiding.is_none() && self.alert() == Alert::Calm;
        self.room()
            .filter(|room| is_at_ease && is_clear_of_doors(room))
            .map(Rest::Sleep)
    }

    /// A tick of holding sleep, or of not.
    pub(super) fn doze(&mut self, is_held: bool) -> Option<Turn> {
        self.may_doze |= !is_held;
        let rest = (is_held && self.may_doze).then(|| self.rest()).flatten();
        if rest == Some(Rest::Listen) {
            self.pipes.start();
            self.may_doze = false;
        }
        if matches!(rest, None | Some(Rest::Listen)) {
            self.doze_ticks = self.doze_ticks.saturating_sub(2);
            return None;
        }
        self.doze_ticks += 1;
        self.may_doze = self.doze_ticks < DOZE_TICKS;
        (!self.may_doze).then_some(if self.is_night() {
            Turn::Slept
        } else {
            Turn::Nightfall
        })
    }

    /// A tick with the player asleep since so long ago. The room's own guard comes, whoever he is.
    pub(super) fn sleep(&mut self, slept_ticks: u32, happenings: &mut Happenings) -> Option<Turn> {
        self.memory.tick(false, happenings);
        if slept_ticks == DARK_TICKS {
            let room = self.room()?;
            let visitor = self.await_visitor(room)?;
            if self.night.as_ref()?.marked_room != room {
                self.guards[visitor].suspicion = 1.0;
                self.guards[visitor].alert = Alert::Chasing;
                return Some(Turn::Caught);
            }
            self.guards[visitor].is_friend = true;
            happenings.add(Happening::PlantCame);
        } else if slept_ticks > DARK_TICKS {
            self.doze_ticks = self.doze_ticks.saturating_sub(1);
            if slept_ticks == TAPS_TICKS {
                self.pipes.start();
            }
            self.pipes.tick(happenings);
        }
        (self.pipes.is_told() && !self.pipes.is_tapping()).then_some(Turn::Woke)
    }

    /// Lets the night go on to the start of a watch.
    pub(super) fn skip_to(&mut self, clock: u32) {
        self.clock = clock;
        self.doors.settle();
        for (guard, beat) in self.guards.iter_mut().zip(&self.rounds.beats) {
            *guard = Guard::on(beat, clock);
        }
    }

    /// Lets the night go on until a room's guard is in it, and stands him before the player.
    fn await_visitor(&mut self, room: usize) -> Option<usize> {
        let (visitor, clock) = self.rounds.next_visit(room, self.clock)?;
        self.skip_to(clock);
        let at = self.player.at;
        let misfit =
            |spot: Vec2| (spot.distance(at) - 1.7).abs() + f32::from(!self.ground.sees(at, spot));
        let spots = self
            .ground
            .standing_spots(Some(room))
            .map(|spot| (misfit(spot), spot));
        let spot = spots
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.guards[visitor].at, |best| best.1);
        self.guards[visitor].stand(spot, at);
        self.player = Player::new(at, bearing(spot - at));
        Some(visitor)
    }
}
