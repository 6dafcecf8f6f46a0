//! The floor that the player is on, by day or by night, and all that moves on it.

use std::f32::consts::PI;

use glam::Vec2;

use super::guard::Scene;
use super::rounds::Rounds;
use super::steps::Happenings;
use super::{Alert, Doors, Guard, Happening, Mark, Memory, Pipes, Player, Senses, Steps};
use crate::maths::{Dice, Digest, TICK_S};
use crate::salvage::measures::MOST_ROOMS;
use crate::salvage::{Dressing, Floor, Ground, Night};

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
    pub(super) may_doze: bool,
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

    /// Whether nothing stands between two points: no wall, nothing tall and no shut door.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.block(from, to) && self.ground.sees(from, to)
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
