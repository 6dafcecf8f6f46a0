//! A battle: boats, ships and weapons, and the one step that moves them all.

mod ability;
mod bearing;
mod cause;
mod collision;
mod contact;
mod damage;
mod darkness;
mod detection;
mod event;
mod hazards;
mod id;
mod perception;
mod periscope;
mod prize;
mod senses;
mod ship;
mod sub;
mod supply;
#[cfg(test)]
mod tests;
mod torpedo;
mod vessels;
mod weapons;

use glam::Vec3;

#[cfg(test)]
pub use ability::LaidMines;
pub use ability::{AbilityRefusal, AbilityState, Decoy, LaidMine, RAM_WIND_UP_TICKS};
pub use bearing::{Bearing, BearingKind};
pub use cause::{Cause, Loss};
pub use contact::Contact;
pub use darkness::{BEAM_M, lamplight, sight_range_m};
pub use detection::{Bearings, MAX_BEARINGS};
pub use event::BattleEvent;
pub use hazards::{Hazards, Mine};
pub use id::{PLAYER, ShipId, SubId, Target, Team};
pub use perception::Perception;
pub use prize::Prize;
pub use senses::{SIGHT_ACROSS_M, SIGHT_SHARE, SILENT_SEEN_M, has_line_of_sight};
pub use ship::{DepthCharge, Ship, ShipKind, Ships};
pub use sub::{CombatStats, HomingLock, PERISCOPE_DEPTH_M, Sub, Subs};
pub use supply::{Crate, Supply};
pub use torpedo::Torpedo;
pub use weapons::{LOCK_TICKS, intercept_point};

use crate::base::maths::{Capsule, StateHasher};
use crate::sim::sea::{Controls, World};
use ability::AbilityContext;
use collision::resolve_collisions;
use damage::VesselsMut;
use detection::Detection;
use torpedo::{MAX_TORPEDOES, Torpedoes};
use vessels::Vessels;
use weapons::use_weapons;

/// The most boats that a battle holds, the sunk included.
pub const MAX_SUBS: usize = 24;
/// The most ships and seabed stations, likewise.
pub const MAX_SHIPS: usize = 24;

/// All that moves in a fight.
#[derive(Clone, Debug)]
pub struct Battle {
    /// The number of ticks played.
    pub tick: u32,
    pub subs: Subs,
    pub ships: Ships,
    pub torpedoes: Torpedoes,
    pub hazards: Hazards,
    /// The prize, in a salvage race.
    pub prize: Option<Prize>,
    pub detection: Detection,
    /// In a match, where each [`Team`] starts, respawns and brings the prize.
    pub homes: Option<[Vec3; 2]>,
    /// What happened in the last tick.
    pub events: Vec<BattleEvent>,
}

impl Battle {
    pub fn new(world: &World) -> Self {
        Self {
            tick: 0,
            subs: Subs::with_capacity(MAX_SUBS),
            ships: Ships::with_capacity(MAX_SHIPS),
            torpedoes: Torpedoes::new(),
            hazards: Hazards::new(),
            prize: None,
            detection: Detection::new(world),
            homes: None,
            events: Vec::with_capacity(MAX_TORPEDOES),
        }
    }

    /// Plays a tick, in which each boat does as its [`Sub::controls`] say.
    pub fn step(&mut self, world: &World) {
        self.events.clear();
        let tick = self.tick;
        let vessels = &mut VesselsMut {
            subs: &mut self.subs,
            ships: &mut self.ships,
            events: &mut self.events,
            tick,
        };

        let tug = self.prize.and_then(|prize| prize.tug);
        for id in vessels.subs.ids() {
            let bump = vessels.subs[id].step(id, tug == Some(id), world, tick, vessels.events);
            if let Some((at, speed)) = bump {
                vessels.bump(id, at, speed, Cause::Rock);
            }
        }
        resolve_collisions(vessels, world);
        // Every boat aims before any torpedo moves, so that no side gains by its place in the list.
        for id in vessels.subs.ids() {
            if vessels.subs[id].periscope.is_some()
                && periscope::is_covered(id, vessels.view(), world)
            {
                vessels.subs[id].periscope = None;
            }
            let sub = &vessels.subs[id];
            if sub.controls.ability || sub.ability.is_active() {
                let mut context = AbilityContext {
                    vessels,
                    detection: &self.detection,
                    torpedoes: &mut self.torpedoes,
                    mines: &mut self.hazards.laid,
                    world,
                };
                context.step(id, tug == Some(id));
            }
            use_weapons(id, vessels, &self.detection, &mut self.torpedoes, world);
        }
        for ship in vessels.ships.iter_mut() {
            let contacts = self.detection.contacts(ship.team);
            ship.step(
                contacts,
                &mut self.hazards.charges,
                world,
                tick,
                vessels.events,
            );
        }
        self.torpedoes.step(vessels, &mut self.hazards, world);
        self.hazards.step(vessels, world);
        if let Some(prize) = &mut self.prize {
            prize.step(vessels, world);
        }
        let tug = self.prize.and_then(|prize| prize.tug);
        self.detection.step(vessels.view(), tug, world, tick);

        self.tick = tick.wrapping_add(1);
    }

    /// Gives a boat its controls for the coming ticks.
    pub fn set_controls(&mut self, id: SubId, controls: Controls) {
        self.subs[id].controls = controls;
    }

    /// Damages a target between steps, as a shell does, and sinks it if no hull is left.
    pub fn damage(&mut self, target: Target, damage: f32, by: Option<SubId>) {
        self.vessels_mut().damage(target, damage, by, Cause::Shell);
    }

    /// Strikes a target between steps, as a weapon does.
    pub fn hit(
        &mut self,
        target: Target,
        damage: f32,
        by: Option<SubId>,
        cause: Cause,
        from: Vec3,
    ) {
        self.vessels_mut().hit(target, damage, by, cause, from);
    }

    /// Moves a boat that is afloat as its controls say, and runs the clocks of its ability, which may
    /// change how it moves. Clients predict their own boat with this.
    pub fn predict_movement(&mut self, id: SubId, world: &World) {
        let is_tug = self.is_tug(id);
        let sub = &mut self.subs[id];
        if sub.is_afloat() {
            sub.drive(is_tug, world, self.tick);
            ability::start_if_asked(sub, is_tug);
        }
    }

    /// Sets a client's contacts from a snapshot: each enemy boat for which `live` holds is detected
    /// now, and the rest are remembered for a while.
    pub fn set_contacts(&mut self, team: Team, live: impl Fn(SubId) -> bool) {
        self.detection
            .set_contacts(team, &self.subs, self.tick, live);
    }

    /// Makes a boat a live contact of the other team's, wherever it is, until they next look for it.
    pub fn reveal(&mut self, id: SubId) {
        self.detection.reveal(id, &self.subs[id], self.tick);
    }

    /// Reorders a match that has just been spawned, so that the boat `own` is the first and is blue.
    /// The boat at any index `i` moves to `i ^ own`.
    pub fn mirror(&mut self, SubId(own): SubId) {
        let count = self.subs.len();
        for index in (0..count).filter(|index| (index + 1..count).contains(&(index ^ own))) {
            self.subs.swap(index, index ^ own);
        }
        if self.subs.first().is_some_and(|sub| sub.team == Team::Red) {
            (self.subs.iter_mut()).for_each(|sub| sub.team = sub.team.other());
            self.homes = self.homes.map(|[blue, red]| [red, blue]);
        }
    }

    /// What a boat's captain can know.
    pub fn perception(&self, id: SubId) -> Perception<'_> {
        Perception::new(self, id)
    }

    /// What a team knows of the other.
    pub fn contacts(&self, team: Team) -> &[Contact] {
        self.detection.contacts(team)
    }

    /// A team's boats, sunk or not.
    pub fn boats_of(&self, team: Team) -> impl Iterator<Item = &Sub> {
        self.subs.iter().filter(move |sub| sub.team == team)
    }

    /// Every boat and then every ship, sunk or not.
    pub fn targets(&self) -> impl Iterator<Item = Target> + use<> {
        self.vessels().targets()
    }

    /// A target's team, hull and velocity, unless it is sunk.
    pub fn afloat(&self, target: Target) -> Option<(Team, Capsule, Vec3)> {
        self.vessels().afloat(target)
    }

    /// The same as the other side senses it, which is where its decoy is while it has one.
    pub fn apparent(&self, target: Target) -> Option<(Team, Capsule, Vec3)> {
        self.vessels().apparent(target)
    }

    /// Whether a hull, ice or a pier keeps a boat's periscope down.
    pub fn is_periscope_covered(&self, id: SubId, world: &World) -> bool {
        periscope::is_covered(id, self.vessels(), world)
    }

    /// The boat that has the prize in tow.
    pub fn tug(&self) -> Option<(SubId, &Sub)> {
        self.prize.as_ref()?.tug_among(&self.subs)
    }

    pub fn is_tug(&self, id: SubId) -> bool {
        self.prize.is_some_and(|prize| prize.tug == Some(id))
    }

    fn vessels(&self) -> Vessels<'_> {
        Vessels {
            subs: &self.subs,
            ships: &self.ships,
        }
    }

    fn vessels_mut(&mut self) -> VesselsMut<'_> {
        VesselsMut {
            subs: &mut self.subs,
            ships: &mut self.ships,
            events: &mut self.events,
            tick: self.tick,
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            tick,
            subs,
            ships,
            torpedoes,
            hazards,
            prize,
            detection,
            // Fixed when a match is spawned.
            homes: _,
            // Output, which the next step clears.
            events: _,
        } = self;
        hasher.write_u32(*tick);
        subs.iter().for_each(|sub| sub.hash_into(hasher));
        ships.iter().for_each(|ship| ship.hash_into(hasher));
        torpedoes.hash_into(hasher);
        hazards.hash_into(hasher);
        prize.iter().for_each(|prize| prize.hash_into(hasher));
        detection.hash_into(hasher);
    }
}
