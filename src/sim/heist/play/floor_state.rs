//! The floor that the player is on, by day or by night, and all that moves on it.

use std::f32::consts::PI;

use glam::Vec2;

use super::guard::GuardContext;
use super::input::HeistEvents;
use super::patrols::PatrolSchedule;
use super::{
    Alert, CodeTapper, DoorStates, Guard, GuardParams, HeistEvent, HeistInput, MemoryMeter,
    RoomMark, Salvager,
};
use crate::base::maths::{Rng, StateHasher, TICK_S};
use crate::sim::heist::dimensions::MAX_ROOMS;
use crate::sim::heist::{Floor, NavMap, Night, PropLayout};

#[derive(Clone, Debug)]
pub struct FloorState {
    /// [`Floor::day_layout`] is what the memory shows.
    pub floor: Floor,
    pub player: Salvager,
    /// The guards, or by day the crew, who carry no lamps and ignore the player.
    pub guards: Vec<Guard>,
    pub senses: GuardParams,
    pub doors: DoorStates,
    pub memory: MemoryMeter,
    pub tapper: CodeTapper,
    /// The player's mark on each room of the deck plan.
    pub marks: [RoomMark; MAX_ROOMS],
    /// Whether its hatch or its strongbox will open.
    pub is_unlocked: bool,
    pub(super) night: Option<Night>,
    pub(super) nav: NavMap,
    pub(super) schedule: PatrolSchedule,
    /// The current time in the patrol schedule.
    pub(super) patrol_tick: u32,
    pub(super) doze_ticks: u32,
    /// Whether the sleep button has been released since it last did anything.
    pub(super) may_doze: bool,
}

/// A result of a tick on a floor that the [`Heist`] must act on.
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
        let senses = GuardParams::for_difficulty(difficulty);
        let seed = floor.plan.seed.wrapping_add(attempt.into());
        let mut rng = Rng::new(seed, if night.is_some() { "rounds" } else { "chores" });
        let schedule = PatrolSchedule::new(
            &floor,
            &nav,
            floor.plan.pace_m_per_s * senses.pace_scale,
            &mut rng,
        );
        Self {
            player: Salvager::new(floor.ladder, 0.0),
            guards: schedule
                .patrols
                .iter()
                .map(|patrol| Guard::on_patrol(patrol, 0))
                .collect(),
            senses,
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
            schedule,
            patrol_tick: 0,
            doze_ticks: 0,
            may_doze: false,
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
    pub fn room(&self) -> Option<usize> {
        self.floor.room_at(self.player.at)
    }

    /// The guards that the deck plan shows.
    pub fn guards_on_plan(&self) -> impl Iterator<Item = &Guard> {
        self.guards
            .iter()
            .filter(|guard| guard.at.distance(self.player.at) < self.senses.shown_on_plan_m)
    }

    /// How alert the most alert guard is.
    pub fn alert(&self) -> Alert {
        self.guards
            .iter()
            .map(|guard| guard.alert)
            .max()
            .unwrap_or(Alert::Calm)
    }

    /// Seconds until the guards start to change rooms, or `None` while they do.
    pub fn lull_s(&self) -> Option<f32> {
        let left_ticks = self
            .schedule
            .lull_ticks
            .checked_sub(self.patrol_tick % self.schedule.watch_ticks)?;
        Some(left_ticks as f32 * TICK_S)
    }

    /// Whether nothing stands between two points: no wall, nothing tall and no shut door.
    pub fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.blocks_sight(from, to) && self.nav.has_line_of_sight(from, to)
    }

    /// A tick with the player up and about.
    pub(super) fn update(
        &mut self,
        input: &HeistInput,
        may_climb: bool,
        events: &mut HeistEvents,
    ) -> Option<FloorOutcome> {
        if let Some(room) = input.mark.filter(|&room| room < self.floor.rooms.len()) {
            self.marks[room] = self.marks[room].next();
        }
        let outcome = self
            .interact(input, may_climb, events)
            .or_else(|| self.update_doze(input.sleep));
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
        let is_caught = self.update_guards(made_a_noise, events);
        self.doors.update(events);
        is_caught.then_some(FloorOutcome::Caught)
    }

    /// Moves the guards, and returns whether one has caught the player.
    fn update_guards(&mut self, made_a_noise: bool, events: &mut HeistEvents) -> bool {
        let is_night = self.is_night();
        self.patrol_tick += 1;
        if is_night && self.schedule.bell_rings(self.patrol_tick) {
            events.push(HeistEvent::Bell);
        }
        let mut context = GuardContext {
            floor: &self.floor,
            nav: &self.nav,
            doors: &mut self.doors,
            senses: &self.senses,
            events,
            patrol_tick: self.patrol_tick,
        };
        let mut is_caught = false;
        for (guard, patrol) in self.guards.iter_mut().zip(&self.schedule.patrols) {
            guard.update_movement(patrol, &mut context);
            if is_night && !guard.is_friend {
                is_caught |= guard.update_senses(&self.player, made_a_noise, &mut context);
            }
            // He shoulders the player aside, gently enough that one can squeeze by in a doorway.
            let away = self.player.at - guard.at;
            if self.player.hiding.is_none() && away.length_squared() < 0.5 {
                let shove = away.normalize_or(Vec2::X) * (1.2 * TICK_S);
                self.player.move_by(shove, &self.nav, context.doors);
            }
        }
        is_caught
    }

    /// A tick in which nothing moves but the player's head, which turns to whoever has caught them.
    pub(super) fn update_paused(&mut self, events: &mut HeistEvents) {
        self.memory.update(false, events);
        self.doze_ticks = self.doze_ticks.saturating_sub(3);
        let at = self.player.at;
        let chasers = self
            .guards
            .iter()
            .filter(|guard| guard.alert == Alert::Chasing);
        if let Some(captor) = chasers.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
        {
            self.player.face(captor.at);
        }
        self.guards
            .iter_mut()
            .for_each(|guard| guard.is_walking = false);
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.player.hash_into(hasher);
        self.guards.iter().for_each(|guard| guard.hash_into(hasher));
        self.doors.hash_into(hasher);
        self.tapper.hash_into(hasher);
        hasher.write_bytes(&self.marks.map(|mark| mark as u8));
        let marked = self
            .night
            .as_ref()
            .map_or(u32::MAX, |night| night.marked_room as u32);
        for number in [
            marked,
            self.patrol_tick,
            self.doze_ticks,
            self.memory.used_ticks,
            self.is_unlocked.into(),
        ] {
            hasher.write_u32(number);
        }
    }
}
