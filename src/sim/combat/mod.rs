//! A battle: boats, ships and weapons, and the one step that moves them all.

mod damage;
mod detection;
mod hazards;
mod perception;
mod prize;
mod ship;
mod sub;
#[cfg(test)]
mod tests;
mod torpedo;
mod weapons;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use detection::{Contact, has_line_of_sight};
pub use hazards::{Crate, DepthCharge, Mine, Supply};
pub use perception::Perception;
pub use prize::Prize;
pub use ship::{Ship, ShipKind};
pub use sub::{CombatStats, HomingLock, PERISCOPE_DEPTH_M, Sub};
pub use torpedo::Torpedo;
pub use weapons::{LOCK_TICKS, intercept_point};

use crate::base::maths::{Capsule, StateHasher};
use crate::sim::sea::{Controls, World};

/// The most boats that a battle holds, the sunk included.
pub const MAX_SUBS: usize = 24;
/// The most ships and seabed stations, likewise.
pub const MAX_SHIPS: usize = 24;
/// Beyond this share of the water's visibility, a hull is lost in the murk.
pub const SIGHT_SHARE: f32 = 0.8;
/// With this many running, tubes hold their fire.
const MAX_TORPEDOES: usize = 64;

/// A side. The player's is blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// The player's.
    Blue,
    /// The other.
    Red,
}

impl Team {
    /// In the order of any list by team.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// The side that it fights.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Something that can be detected, locked on and sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// One of [`Battle::subs`].
    Sub(usize),
    /// One of [`Battle::ships`].
    Ship(usize),
}

/// Something that happened in a tick, for scoring, effects and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BattleEvent {
    /// A torpedo left a boat's tube.
    Launch {
        by: usize,
        at: Vec3,
        homing: bool,
    },
    /// A torpedo, mine or depth charge blew up.
    Blast(Vec3),
    /// A hull struck something. `speed` is in metres a second.
    Bump {
        by: usize,
        at: Vec3,
        speed: f32,
    },
    /// A weapon did damage.
    Hit {
        target: Target,
        by: Option<usize>,
        from: Vec3,
    },
    Sunk {
        target: Target,
        by: Option<usize>,
        at: Vec3,
    },
    Ping(usize),
    /// A boat's masker came on or went off.
    Mask(usize, bool),
    /// A boat took a crate.
    Supplied(usize, Supply),
    /// Depth charges entered the water.
    Splash(Vec3),
}

/// All that moves in a fight. Boats and ships keep their places in their lists, sunk or not.
#[derive(Clone, Debug)]
pub struct Battle {
    /// The number of ticks played.
    pub tick: u32,
    /// The submarines, up to [`MAX_SUBS`].
    pub subs: Vec<Sub>,
    /// Surface ships and seabed stations, up to [`MAX_SHIPS`].
    pub ships: Vec<Ship>,
    pub torpedoes: Vec<Torpedo>,
    pub mines: Vec<Mine>,
    pub charges: Vec<DepthCharge>,
    /// The places where supplies appear.
    pub crates: Vec<Crate>,
    /// The prize, in a salvage race.
    pub prize: Option<Prize>,
    /// In a match, where each [`Team`] starts, comes back and brings the prize.
    pub homes: Option<[Vec3; 2]>,
    /// What happened in the last tick.
    pub events: Vec<BattleEvent>,
    /// How far anything can be seen under water.
    pub sight_m: f32,
    /// What each team knows of the other.
    contacts: [Vec<Contact>; 2],
}

impl Battle {
    pub fn new(world: &World) -> Self {
        Self {
            tick: 0,
            subs: Vec::with_capacity(MAX_SUBS),
            ships: Vec::with_capacity(MAX_SHIPS),
            torpedoes: Vec::with_capacity(MAX_TORPEDOES),
            mines: Vec::new(),
            charges: Vec::with_capacity(MAX_SHIPS * 3),
            crates: Vec::new(),
            prize: None,
            homes: None,
            events: Vec::with_capacity(MAX_TORPEDOES),
            sight_m: *world.map.water.visibility_m * SIGHT_SHARE,
            contacts: [(); 2].map(|()| Vec::with_capacity(MAX_SUBS + MAX_SHIPS)),
        }
    }

    /// Plays a tick, in which each boat does as its [`Sub::controls`] say.
    pub fn step(&mut self, world: &World) {
        self.events.clear();
        for index in 0..self.subs.len() {
            self.step_sub(index, world);
        }
        self.resolve_collisions(world);
        // Every boat aims before any torpedo moves, so that no side gains by its place in the list.
        for index in 0..self.subs.len() {
            self.use_weapons(index, world);
        }
        self.step_ships(world);
        self.step_torpedoes(world);
        self.update_hazards(world);
        self.update_prize(world);
        self.update_contacts(world);
        self.tick = self.tick.wrapping_add(1);
    }

    /// Reorders a match that has just been spawned, so that the boat in seat `own` is the first and
    /// is blue. The boat in any seat `s` moves to `s ^ own`.
    pub fn mirror(&mut self, own: usize) {
        let seats = self.subs.len();
        for seat in (0..seats).filter(|seat| (seat + 1..seats).contains(&(seat ^ own))) {
            self.subs.swap(seat, seat ^ own);
        }
        if self.subs.first().is_some_and(|sub| sub.team == Team::Red) {
            (self.subs.iter_mut()).for_each(|sub| sub.team = sub.team.other());
            self.homes = self.homes.map(|[blue, red]| [red, blue]);
        }
    }

    /// A team's boats, sunk or not.
    pub fn boats_of(&self, team: Team) -> impl Iterator<Item = &Sub> {
        self.subs.iter().filter(move |sub| sub.team == team)
    }

    /// A target's team, hull and velocity, unless it is sunk.
    pub fn afloat(&self, target: Target) -> Option<(Team, Capsule, Vec3)> {
        match target {
            Target::Sub(index) => self
                .subs
                .get(index)
                .filter(|sub| sub.is_afloat())
                .map(|sub| (sub.team, sub.capsule(), sub.boat.velocity)),
            Target::Ship(index) => self
                .ships
                .get(index)
                .filter(|ship| ship.is_afloat())
                .map(|ship| (ship.team, ship.capsule(), ship.velocity())),
        }
    }

    /// A target's centre and its length in metres, for a cheap test before its capsule is worked
    /// out.
    #[inline(always)]
    fn extent(&self, target: Target) -> (Vec3, f32) {
        match target {
            Target::Sub(index) => {
                let sub = &self.subs[index];
                (sub.boat.position, sub.stats.length_m)
            }
            Target::Ship(index) => {
                let ship = &self.ships[index];
                (ship.position, ship.kind.length_m())
            }
        }
    }

    /// Every boat and ship, sunk or not.
    pub fn targets(&self) -> impl Iterator<Item = Target> + use<> {
        (0..self.subs.len())
            .map(Target::Sub)
            .chain((0..self.ships.len()).map(Target::Ship))
    }

    /// Gives a boat its controls for the coming ticks.
    pub fn set_controls(&mut self, index: usize, controls: Controls) {
        self.subs[index].controls = controls;
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_u32(self.tick);
        self.subs.iter().for_each(|sub| sub.hash_into(hasher));
        self.ships.iter().for_each(|ship| ship.hash_into(hasher));
        self.torpedoes
            .iter()
            .for_each(|torpedo| torpedo.hash_into(hasher));
        let mines = self.mines.iter().map(|mine| mine.position);
        mines
            .chain(self.charges.iter().map(|charge| charge.position))
            .for_each(|at| hasher.write_f32s(&at.to_array()));
        self.crates
            .iter()
            .for_each(|supply| hasher.write_u32(supply.respawn_ticks.into()));
        self.prize.iter().for_each(|prize| prize.hash_into(hasher));
        self.contacts
            .iter()
            .flatten()
            .for_each(|contact| hasher.write_u32(contact.tick));
    }
}

/// So many seconds, in ticks.
const fn ticks(seconds: f32) -> u16 {
    (seconds * crate::base::maths::TICKS_PER_SECOND as f32) as u16
}
