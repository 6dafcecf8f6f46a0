//! The floor that the player is on, by day or by night, and all that moves on it.

use std::f32::consts::PI;

use glam::Vec2;

use super::input::HeistEvents;
use super::interaction::prompt_in_reach;
use super::{
    Alert, CodeTapper, DoorStates, Eyelids, Guard, GuardSquad, HeistEvent, HeistInput, MemoryMeter,
    Prompt, RoomMark, Salvager, SleepAction, bearing, heading,
};
use crate::base::maths::{Rng, StateHasher};
use crate::sim::heist::dimensions::{ALCOVE_M, BODY_M};
use crate::sim::heist::{Floor, HidingPlace, NavMap, Night, PerRoom, PropLayout, RoomId};
use crate::sim::time::nearest_ticks;

/// How long a sleeper's eyes stay shut, when the accomplice winks, and when his taps begin.
const DARK_TICKS: u32 = nearest_ticks(1.2);
pub const WINK_TICKS: u32 = nearest_ticks(2.3);
const TAPS_TICKS: u32 = nearest_ticks(4.4);
/// How far inside the door to the passage he stands. Every room is clear there, with pipes overhead.
const ACCOMPLICE_M: f32 = 0.55;
/// Where the player wakes, if there is room: so far in from that door, and to one side of his way.
const AUDIENCE_M: Vec2 = Vec2::new(2.1, 0.9);
/// The hatch or the strongbox is in reach from so far short of its alcove, where it is still in a
/// level view, for a player who faces it to within the angle that has this cosine.
const APPROACH_M: f32 = 1.8;
const APPROACH_AIM: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct FloorState {
    /// [`Floor::day_layout`] is what the memory shows.
    pub floor: Floor,
    pub player: Salvager,
    pub eyelids: Eyelids,
    pub guards: GuardSquad,
    pub doors: DoorStates,
    pub memory: MemoryMeter,
    pub tapper: CodeTapper,
    /// The player's mark on each room of the deck plan.
    pub marks: PerRoom<RoomMark>,
    /// Whether its hatch or its strongbox will open.
    pub is_unlocked: bool,
    pub(super) night: Option<Night>,
    pub(super) nav: NavMap,
}

/// A result of a tick on a floor that the heist must act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FloorOutcome {
    ClimbedUp,
    ClimbedDown,
    Nightfall,
    Slept,
    Woke,
    Caught,
    TookPrize,
}

impl FloorState {
    /// Starts with the player at the ladder, by day unless there is a night.
    pub(super) fn new(floor: Floor, night: Option<Night>, difficulty: u8, attempt: u32) -> Self {
        let nav = NavMap::new(
            &floor,
            night
                .as_ref()
                .map_or(floor.day_layout(), |night| &night.layout),
        );
        let seed = floor.plan.seed.wrapping_add(attempt.into());
        Self {
            player: Salvager::new(floor.ladder, 0.0),
            eyelids: Eyelids::default(),
            guards: GuardSquad::new(&floor, &nav, night.is_some(), difficulty, seed),
            doors: DoorStates::new(&floor),
            memory: MemoryMeter::default(),
            tapper: CodeTapper::new(
                &mut Rng::new(seed, "code"),
                if difficulty < 3 { 3 } else { 4 },
            ),
            marks: Default::default(),
            is_unlocked: night.is_none() && floor.plan.prize.is_none(),
            night,
            nav,
            floor,
        }
    }

    pub(super) fn arrive_from_below(&mut self) {
        self.player = Salvager::new(self.floor.hatch, PI);
    }

    pub fn is_night(&self) -> bool {
        self.night.is_some()
    }

    /// Where the objects stand now, by day or by night.
    pub fn layout(&self) -> &PropLayout {
        self.night
            .as_ref()
            .map_or(self.floor.day_layout(), |night| &night.layout)
    }

    /// The room that the player is in.
    pub fn room(&self) -> Option<RoomId> {
        self.floor.room_at(self.player.at)
    }

    /// Every hiding place on the floor that can be reached.
    pub fn hiding_places(&self) -> &[HidingPlace] {
        &self.nav.hiding_places
    }

    /// The guard who has shown himself to be on the player's side.
    pub fn accomplice(&self) -> Option<&Guard> {
        self.guards.members.iter().find(|guard| guard.is_friend)
    }

    /// The guards that the deck plan shows.
    pub fn guards_on_plan(&self) -> impl Iterator<Item = &Guard> {
        self.guards
            .members
            .iter()
            .filter(|guard| guard.at.distance(self.player.at) < self.guards.params.shown_on_plan_m)
    }

    /// Whether nothing stands between two points: no wall, nothing tall and no shut door.
    pub fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.blocks_sight(from, to) && self.nav.has_line_of_sight(from, to)
    }

    /// What interacting would do now. `may_climb` is whether the player may go back up the ladder.
    pub(super) fn prompt(&self, may_climb: bool) -> Option<Prompt> {
        if self.player.hiding.is_some() {
            return Some(Prompt::ComeOut);
        }
        let at = self.player.at;
        let aftward = heading(self.player.bearing_rad).y;
        let is_in_alcove = self.floor.in_alcove(at);
        let is_approaching = at.y < self.floor.passage.min.y + ALCOVE_M + APPROACH_M
            && aftward < -APPROACH_AIM
            && self.room().is_none();
        if !is_in_alcove && !is_approaching {
            return prompt_in_reach(&self.player, &self.floor, &self.nav, &self.doors);
        }
        let is_at_ladder = at.y > 0.0;
        if is_at_ladder != (aftward > 0.0) {
            None
        } else if is_at_ladder {
            (may_climb && self.floor.plan.depth > 0).then_some(Prompt::ClimbUp)
        } else if self.is_unlocked && self.floor.plan.prize.is_some() {
            Some(Prompt::TakePrize)
        } else if self.is_unlocked {
            Some(Prompt::ClimbDown)
        } else if self.tapper.is_revealed() && is_in_alcove {
            Some(Prompt::KeyCode)
        } else if self.tapper.is_revealed() {
            Some(Prompt::StepUp)
        } else {
            Some(Prompt::Locked)
        }
    }

    /// What holding sleep would do now.
    pub(super) fn sleep_action(&self) -> Option<SleepAction> {
        if !self.is_night() {
            return Some(SleepAction::WaitForNight);
        }
        if self.tapper.is_revealed() {
            return (!self.tapper.is_tapping() && !self.is_unlocked).then_some(SleepAction::Listen);
        }
        let is_clear_of_doors = |&room: &RoomId| {
            self.floor.rooms[room]
                .bounds
                .grown(0.01 - BODY_M)
                .contains(self.player.at)
        };
        let is_at_ease = self.player.hiding.is_none() && self.guards.alert() == Alert::Calm;
        self.room()
            .filter(|room| is_at_ease && is_clear_of_doors(room))
            .map(SleepAction::Sleep)
    }

    /// A tick with the player up and about.
    pub(super) fn update(
        &mut self,
        input: &HeistInput,
        may_climb: bool,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        if let Some(room) = input
            .mark
            .filter(|&room| self.floor.rooms.get(room).is_some())
        {
            self.marks[room] = self.marks[room].next();
        }
        let outcome = self
            .interact(input, may_climb, events)
            .or_else(|| self.update_sleep_button(input.sleep));
        if outcome.is_some() {
            self.player.stop();
            return outcome;
        }
        let made_a_noise = self
            .player
            .update(input, &self.nav, &mut self.doors, events);
        self.memory
            .update(input.remember && self.is_night(), events);
        self.tapper.update(events);
        if self.guards.alert() == Alert::Chasing {
            self.doors.slam_behind(self.player.at);
        }
        self.guards.update_clock(self.is_waiting(input), events);
        let is_caught = self.guards.update(
            &self.floor,
            &self.nav,
            &mut self.doors,
            &mut self.player,
            made_a_noise,
            events,
        );
        self.doors.update(events);
        is_caught.then_some(FloorOutcome::Caught)
    }

    /// Whether the player seems to be waiting for the guards to move on. One who stands in a room
    /// may be studying it, so that must never bring a guard in sooner.
    fn is_waiting(&self, input: &HeistInput) -> bool {
        match self.room() {
            _ if self.player.hiding.is_some() => true,
            Some(room) => input.is_idle() && !self.guards.is_due_in(room),
            None => self.player.speed_fraction() < 0.05,
        }
    }

    /// Does what the prompt says, if the input asks for it.
    fn interact(
        &mut self,
        input: &HeistInput,
        may_climb: bool,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        if !input.interact && input.keyed.is_none() {
            return None;
        }
        match (self.prompt(may_climb)?, input.keyed) {
            (Prompt::KeyCode, Some(keyed)) => {
                self.is_unlocked = self.tapper.is_code(keyed);
                events.push(if self.is_unlocked {
                    HeistEvent::Unlocked
                } else {
                    HeistEvent::LockRefused
                });
            }
            (Prompt::KeyCode, None) | (Prompt::StepUp, _) => {}
            _ if !input.interact => {}
            (Prompt::Open(door), _) => self.doors.open(door),
            (Prompt::Shut(door), _) => self.doors.shut(door),
            (Prompt::Hide(object), _) => {
                let hide = *self
                    .nav
                    .hiding_places
                    .iter()
                    .find(|hide| hide.object == object)?;
                let bounds = self.floor.objects[object]
                    .prop
                    .bounds
                    .transformed(&self.layout().objects[object].to_world);
                self.player.hide(hide, bounds.max.y);
                events.push(HeistEvent::Hid);
                for guard in &mut self.guards.members {
                    if guard.notice_hiding(hide.entry) {
                        events.push(HeistEvent::SeenHiding);
                    }
                }
            }
            (Prompt::ComeOut, _) => {
                self.player.come_out();
                events.push(HeistEvent::CameOut);
            }
            (Prompt::Locked, _) => events.push(HeistEvent::LockRefused),
            (Prompt::ClimbUp, _) => return Some(FloorOutcome::ClimbedUp),
            (Prompt::ClimbDown, _) => return Some(FloorOutcome::ClimbedDown),
            (Prompt::TakePrize, _) => return Some(FloorOutcome::TookPrize),
        }
        None
    }

    /// Closes the eyes while sleep is held, and opens them otherwise.
    fn update_sleep_button(&mut self, is_held: bool) -> Option<FloorOutcome> {
        let is_held = self.eyelids.read_button(is_held);
        match is_held.then(|| self.sleep_action()).flatten() {
            Some(SleepAction::WaitForNight) => {
                return self.eyelids.close().then_some(FloorOutcome::Nightfall);
            }
            Some(SleepAction::Sleep(_)) => {
                return self.eyelids.close().then_some(FloorOutcome::Slept);
            }
            Some(SleepAction::Listen) => {
                self.tapper.start();
                self.eyelids.disarm();
            }
            None => {}
        }
        self.eyelids.open(2);
        None
    }

    /// A tick with the player asleep for `slept_ticks`. The room's own guard comes, accomplice or not.
    pub(super) fn update_asleep(
        &mut self,
        slept_ticks: u32,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        self.memory.update(false, events);
        if slept_ticks == DARK_TICKS {
            let room = self.room()?;
            let at = self.player.at;
            let visitor = self.guards.bring_to_sleeper(room, at, &self.nav)?;
            self.doors.shut_all();
            self.player = Salvager::new(at, bearing(visitor.at - at));
            if self.night.as_ref()?.marked_room != room {
                visitor.suspicion = 1.0;
                visitor.alert = Alert::Chasing;
                return Some(FloorOutcome::Caught);
            }
            visitor.is_friend = true;
            let door = self.floor.passage_door(room);
            let post = door.at + door.across * ACCOMPLICE_M;
            visitor.place_at(post, post + door.across);
            let misfit = |spot: Vec2| {
                let offset = (spot - door.at).abs();
                offset.distance(AUDIENCE_M)
                    + 5.0 * f32::from(!self.nav.has_line_of_sight(spot, post))
            };
            let spots = self.nav.standing_spots(Some(room));
            let best = spots.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
            let at = best.unwrap_or(at);
            self.player = Salvager::new(at, bearing(post - at));
        } else if slept_ticks > DARK_TICKS {
            self.eyelids.open(1);
            if slept_ticks == WINK_TICKS {
                events.push(HeistEvent::AccompliceWinked);
            } else if slept_ticks == TAPS_TICKS {
                self.tapper.start();
            }
            self.tapper.update(events);
        }
        (self.tapper.is_revealed() && !self.tapper.is_tapping()).then_some(FloorOutcome::Woke)
    }

    /// A tick in which nothing moves but the player's head, which turns to whoever has caught them.
    pub(super) fn update_paused(&mut self, events: &mut HeistEvents) {
        self.memory.update(false, events);
        self.eyelids.open(3);
        if let Some(captor) = self.guards.nearest_chaser(self.player.at) {
            self.player.face(captor.at);
        }
        for guard in &mut self.guards.members {
            guard.is_walking = false;
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            // Fixed once the floor is generated.
            floor: _,
            nav: _,
            player,
            eyelids,
            guards,
            doors,
            memory,
            tapper,
            marks,
            is_unlocked,
            night,
        } = self;
        player.hash_into(hasher);
        for guard in &guards.members {
            guard.hash_into(hasher);
        }
        doors.hash_into(hasher);
        tapper.hash_into(hasher);
        hasher.write_bytes(&marks.map(|mark| mark as u8));
        let marked_room = night.as_ref().map(|night| night.marked_room.0 as u32);
        hasher.write_u32(marked_room.unwrap_or(u32::MAX));
        hasher.write_u32(guards.patrol_tick);
        hasher.write_u32(eyelids.closed_ticks);
        hasher.write_u32(memory.used_ticks);
        hasher.write_u32((*is_unlocked).into());
    }
}
