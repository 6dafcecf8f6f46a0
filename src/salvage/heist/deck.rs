//! The floor that the player is on, by day or by night, and all that moves on it.

use std::f32::consts::PI;

use glam::Vec2;

use super::guard::Scene;
use super::rounds::Rounds;
use super::steps::Happenings;
use super::{
    Alert, Doors, Guard, Happening, Mark, Memory, Pipes, Player, Prompt, Rest, Senses, Steps,
};
use super::{bearing, heading, ticks};
use crate::maths::{Dice, Digest, TICK_S};
use crate::salvage::measures::{BODY_M, MOST_ROOMS};
use crate::salvage::{Dressing, Floor, Ground, Night};

/// How near a door, and the way into a hiding place, must be to be used.
const DOOR_REACH_M: f32 = 1.6;
const HIDE_REACH_M: f32 = 0.9;
/// How long the eyes take to close, so that nobody sleeps by a slip of the thumb.
const DOZE_TICKS: u32 = ticks(0.8);
/// How long a sleeper's eyes stay shut, and when the taps begin.
const DARK_TICKS: u32 = ticks(1.5);
const TAPS_TICKS: u32 = ticks(3.0);

/// One floor in play.
#[derive(Clone, Debug)]
pub struct Deck {
    /// Its layout. [`Floor::dressing`] is what the memory shows.
    pub floor: Floor,
    /// The player.
    pub player: Player,
    /// The guards, or by day the crew, who carry no lamps and mind nobody.
    pub guards: Vec<Guard>,
    /// What the guards can see and hear.
    pub senses: Senses,
    /// Its doors.
    pub doors: Doors,
    /// The player's memory of it.
    pub memory: Memory,
    /// Its code.
    pub pipes: Pipes,
    /// What the player has made of each room.
    pub marks: [Mark; MOST_ROOMS],
    /// Whether its hatch or its strongbox will open.
    pub is_unlocked: bool,
    pub(super) night: Option<Night>,
    pub(super) ground: Ground,
    pub(super) rounds: Rounds,
    /// The time on the rounds.
    pub(super) clock: u32,
    pub(super) doze_ticks: u32,
    /// Whether sleep has been let go since it last did anything.
    may_doze: bool,
}

/// What a tick on a floor leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Up,
    Down,
    Nightfall,
    Slept,
    Woke,
    Caught,
    Prize,
}

impl Deck {
    /// A floor with the player at its ladder, by day unless there is a night.
    pub(super) fn new(floor: Floor, night: Option<Night>, difficulty: u8, attempt: u32) -> Self {
        let ground = Ground::new(
            &floor,
            night
                .as_ref()
                .map_or(floor.dressing(), |night| &night.dressing),
        );
        let senses = Senses::at(difficulty);
        let seed = floor.plan.seed.wrapping_add(attempt.into());
        let mut dice = Dice::new(seed, if night.is_some() { "rounds" } else { "chores" });
        let rounds = Rounds::new(
            &floor,
            &ground,
            floor.plan.pace_m_per_s * senses.pace,
            &mut dice,
        );
        Self {
            player: Player::new(floor.ladder, 0.0),
            guards: rounds.beats.iter().map(|beat| Guard::on(beat, 0)).collect(),
            senses,
            doors: Doors::new(&floor),
            memory: Memory::default(),
            pipes: Pipes::new(
                &mut Dice::new(seed, "code"),
                if difficulty < 3 { 3 } else { 4 },
            ),
            marks: Default::default(),
            is_unlocked: night.is_none() && floor.plan.prize.is_none(),
            night,
            ground,
            rounds,
            clock: 0,
            doze_ticks: 0,
            may_doze: false,
            floor,
        }
    }

    pub(super) fn arrive_from_below(&mut self) {
        self.player = Player::new(self.floor.hatch, PI);
    }

    /// Whether it is night.
    pub fn is_night(&self) -> bool {
        self.night.is_some()
    }

    /// Its objects as they stand now.
    pub fn dressing(&self) -> &Dressing {
        self.night
            .as_ref()
            .map_or(self.floor.dressing(), |night| &night.dressing)
    }

    /// The room that the player is in.
    pub fn room(&self) -> Option<usize> {
        self.floor.room_at(self.player.at)
    }

    /// The guards that the deck plan shows.
    pub fn guards_near(&self) -> impl Iterator<Item = &Guard> {
        self.guards
            .iter()
            .filter(|guard| guard.at.distance(self.player.at) < self.senses.plan_m)
    }

    /// How alert the most alert guard is.
    pub fn alert(&self) -> Alert {
        self.guards
            .iter()
            .map(|guard| guard.alert)
            .max()
            .unwrap_or(Alert::Calm)
    }

    /// How long it is until the guards start to change rooms, or nothing while they do.
    pub fn lull_s(&self) -> Option<f32> {
        let left_ticks = self
            .rounds
            .lull_ticks
            .checked_sub(self.clock % self.rounds.watch_ticks)?;
        Some(left_ticks as f32 * TICK_S)
    }

    /// How far shut the player's eyes are, from 0 to 1.
    pub fn eyelids(&self) -> f32 {
        self.doze_ticks as f32 / DOZE_TICKS as f32
    }

    /// Whether nothing stands between two points: no wall, nothing tall and no shut door.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.block(from, to) && self.ground.sees(from, to)
    }

    /// What acting would do now. `may_climb` is whether the floors are open to wander.
    pub(super) fn prompt(&self, may_climb: bool) -> Option<Prompt> {
        let (at, ahead) = (self.player.at, heading(self.player.bearing_rad));
        if self.player.hiding.is_some() {
            return Some(Prompt::ComeOut);
        }
        if self.floor.in_alcove(at) {
            let is_last = self.floor.plan.prize.is_some();
            return match (at.y > 0.0, ahead.y > 0.0) {
                (true, true) => (may_climb && self.floor.plan.depth > 0).then_some(Prompt::ClimbUp),
                (false, false) if self.is_unlocked && is_last => Some(Prompt::TakePrize),
                (false, false) if self.is_unlocked => Some(Prompt::ClimbDown),
                (false, false) if self.pipes.is_told() => Some(Prompt::KeyCode),
                (false, false) => Some(Prompt::Locked),
                _ => None,
            };
        }
        // Of the things in reach, it is the one that is most nearly straight ahead.
        let aim = |thing: Vec2| (thing - at).normalize_or_zero().dot(ahead);
        let room = self.room();
        let doors = self
            .floor
            .doors
            .iter()
            .enumerate()
            .filter(|&(index, door)| {
                door.at.distance(at) < DOOR_REACH_M
                    && door.rooms.contains(&room)
                    && !(self.doors.is_open(index) && self.doors.is_in_the_way(index, at))
            });
        let doors = doors.map(|(index, door)| match self.doors.is_open(index) {
            true => (aim(door.at), Prompt::Shut(index)),
            false => (aim(door.at), Prompt::Open(index)),
        });
        let hides = self.ground.hides.iter().filter(|hide| {
            hide.entry.distance(at) < HIDE_REACH_M && self.floor.objects[hide.object].room == room
        });
        let things = doors.chain(hides.map(|hide| (aim(hide.at), Prompt::Hide(hide.object))));
        things
            .filter(|thing| thing.0 > 0.4)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|thing| thing.1)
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

    /// A tick with the player up and about.
    pub(super) fn tick(
        &mut self,
        steps: &Steps,
        may_climb: bool,
        happenings: &mut Happenings,
    ) -> Option<Turn> {
        if let Some(room) = steps.mark.filter(|&room| room < self.floor.rooms.len()) {
            self.marks[room] = self.marks[room].next();
        }
        let turn = self
            .act(steps, may_climb, happenings)
            .or_else(|| self.doze(steps.sleep));
        if turn.is_some() {
            self.player.stop();
            return turn;
        }
        let made_a_noise = self
            .player
            .tick(steps, &self.ground, &mut self.doors, happenings);
        self.memory
            .tick(steps.remember && self.is_night(), happenings);
        self.pipes.tick(happenings);
        let is_caught = self.patrol(made_a_noise, happenings);
        self.doors.tick(happenings);
        is_caught.then_some(Turn::Caught)
    }

    fn act(&mut self, steps: &Steps, may_climb: bool, happenings: &mut Happenings) -> Option<Turn> {
        if !steps.act && steps.keyed.is_none() {
            return None;
        }
        match (self.prompt(may_climb)?, steps.keyed) {
            (Prompt::KeyCode, Some(keyed)) => {
                self.is_unlocked = self.pipes.is_code(keyed);
                happenings.add(if self.is_unlocked {
                    Happening::Unlocked
                } else {
                    Happening::Refused
                });
            }
            (Prompt::KeyCode, None) => {}
            _ if !steps.act => {}
            (Prompt::Open(door), _) => self.doors.open(door),
            (Prompt::Shut(door), _) => self.doors.shut(door),
            (Prompt::Hide(object), _) => {
                let hide = *self
                    .ground
                    .hides
                    .iter()
                    .find(|hide| hide.object == object)?;
                let extent = self.floor.objects[object]
                    .prop
                    .extent
                    .moved(&self.dressing().objects[object].to_world);
                self.player.hide(hide, extent.max.y);
                self.guards
                    .iter_mut()
                    .for_each(|guard| guard.see_them_hide(hide.entry));
                happenings.add(Happening::Hid);
            }
            (Prompt::ComeOut, _) => {
                self.player.come_out();
                happenings.add(Happening::CameOut);
            }
            (Prompt::Locked, _) => happenings.add(Happening::Refused),
            (Prompt::ClimbUp, _) => return Some(Turn::Up),
            (Prompt::ClimbDown, _) => return Some(Turn::Down),
            (Prompt::TakePrize, _) => return Some(Turn::Prize),
        }
        None
    }

    fn doze(&mut self, is_held: bool) -> Option<Turn> {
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

    /// Moves the guards, and says whether one has caught the player.
    fn patrol(&mut self, made_a_noise: bool, happenings: &mut Happenings) -> bool {
        let is_night = self.is_night();
        self.clock += 1;
        if is_night && self.rounds.rings(self.clock) {
            happenings.add(Happening::Bell);
        }
        let mut scene = Scene {
            floor: &self.floor,
            ground: &self.ground,
            doors: &mut self.doors,
            senses: &self.senses,
            happenings,
            clock: self.clock,
        };
        let mut is_caught = false;
        for (guard, beat) in self.guards.iter_mut().zip(&self.rounds.beats) {
            guard.walk(beat, &mut scene);
            if is_night && !guard.is_friend {
                is_caught |= guard.watch(&self.player, made_a_noise, &mut scene);
            }
            // He shoulders the player aside, gently enough that one can squeeze by in a doorway.
            let away = self.player.at - guard.at;
            if self.player.hiding.is_none() && away.length_squared() < 0.5 {
                let shove = away.normalize_or(Vec2::X) * (1.2 * TICK_S);
                self.player.shift(shove, &self.ground, scene.doors);
            }
        }
        is_caught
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

    /// Lets the night go on until a room's guard is in it, and stands him before the player.
    fn await_visitor(&mut self, room: usize) -> Option<usize> {
        let (visitor, clock) = self.rounds.next_visit(room, self.clock)?;
        self.clock = clock;
        self.doors.settle();
        for (guard, beat) in self.guards.iter_mut().zip(&self.rounds.beats) {
            *guard = Guard::on(beat, clock);
        }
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

    /// A tick in which nothing moves but the player's head, which turns to whoever has caught them.
    pub(super) fn pause(&mut self, happenings: &mut Happenings) {
        self.memory.tick(false, happenings);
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

    pub(super) fn digest(&self, digest: &mut Digest) {
        self.player.digest(digest);
        self.guards.iter().for_each(|guard| guard.digest(digest));
        self.doors.digest(digest);
        self.pipes.digest(digest);
        digest.bytes(&self.marks.map(|mark| mark as u8));
        let marked = self
            .night
            .as_ref()
            .map_or(u32::MAX, |night| night.marked_room as u32);
        for number in [
            marked,
            self.clock,
            self.doze_ticks,
            self.memory.used_ticks,
            self.is_unlocked.into(),
        ] {
            digest.number(number);
        }
    }
}
