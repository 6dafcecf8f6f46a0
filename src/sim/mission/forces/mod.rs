//! A mission's forces: which boats and ships belong to each, and their condition.

mod duties;
mod spawn;
mod strike;

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::SceneParams;
use super::script::{Duty, ForceName, MissionScript, PLAYER_NAME};
use crate::base::assets::{AssetId, Diagnostic, Storage};
use crate::base::maths::{Rng, StateHasher};
use crate::sim::bots::Bot;
use crate::sim::combat::{Battle, PLAYER, ShipId, SubId, Target};
use crate::sim::loadout::BoatClass;
pub use strike::STRIKE_TICKS;

/// The most mines in the water at once.
pub const MAX_MINES: usize = 64;

/// The position and bearing of a boat or ship, sunk or not.
pub fn pose(battle: &Battle, target: Target) -> (Vec3, f32) {
    match target {
        Target::Sub(index) => (
            battle.subs[index].boat.position,
            battle.subs[index].boat.bearing_rad,
        ),
        Target::Ship(index) => (
            battle.ships[index].position,
            battle.ships[index].bearing_rad,
        ),
    }
}

/// Where a spawned force's members are in the battle's lists.
#[derive(Clone, Debug, Default)]
struct SpawnedGroup {
    subs: Range<usize>,
    ships: Range<usize>,
    /// For ships that leave the map, the leg of the route at which they have escaped.
    escaped_at_leg: Option<usize>,
    is_struck: bool,
}

impl SpawnedGroup {
    fn members(&self) -> impl Iterator<Item = Target> + use<> {
        let subs = self.subs.clone().map(SubId).map(Target::Sub);
        subs.chain(self.ships.clone().map(ShipId).map(Target::Ship))
    }
}

#[derive(Clone, Debug)]
struct Captain {
    bot: Bot,
    force: usize,
    duty: Duty,
    post: Vec3,
    leg: usize,
}

/// Every force of a mission, spawned or not.
#[derive(Clone, Debug)]
pub struct Forces {
    /// Each class of boat that may appear, with its id.
    pub boat_classes: Vec<(AssetId, BoatClass)>,
    /// For each boat but the player's, an index into `boat_classes`.
    pub class_indices: Vec<usize>,
    groups: Vec<(String, Option<SpawnedGroup>)>,
    /// For each boat but the player's.
    captains: Vec<Captain>,
    difficulty: u8,
    rng: Rng,
}

impl Forces {
    /// Loads the boat classes that the script names. Nothing is spawned yet.
    pub fn new(
        script: &MissionScript,
        params: &SceneParams,
        storage: &dyn Storage,
    ) -> Result<Self, Diagnostic> {
        let mut designs: Vec<(AssetId, BoatClass)> = Vec::new();
        for id in script.boats().map(ForceName::get_ref) {
            if designs.iter().all(|(known, _)| known != id) {
                designs.push((id.clone(), BoatClass::load(storage, id)?));
            }
        }
        let forces = script
            .forces
            .iter()
            .map(|force| (force.name.to_string(), None));
        let player = SpawnedGroup {
            subs: PLAYER.0..PLAYER.0 + 1,
            ..SpawnedGroup::default()
        };
        Ok(Self {
            boat_classes: designs,
            class_indices: Vec::new(),
            groups: forces.chain([(PLAYER_NAME.into(), Some(player))]).collect(),
            captains: Vec::new(),
            difficulty: params.difficulty,
            rng: Rng::new(params.seed, "forces"),
        })
    }

    fn index(&self, name: &ForceName) -> Option<usize> {
        self.groups
            .iter()
            .position(|(known, _)| name.get_ref() == known)
    }

    fn group(&self, name: &ForceName) -> Option<&SpawnedGroup> {
        self.groups[self.index(name)?].1.as_ref()
    }

    pub fn is_spawned(&self, name: &ForceName) -> bool {
        self.group(name).is_some()
    }

    /// A force's boats, sunk or not.
    pub fn subs(&self, name: &ForceName) -> impl Iterator<Item = SubId> + use<> {
        self.group(name)
            .map_or(0..0, |group| group.subs.clone())
            .map(SubId)
    }

    /// A force's boats and ships, sunk or not.
    pub fn members(&self, name: &ForceName) -> impl Iterator<Item = Target> + use<> {
        self.group(name).cloned().unwrap_or_default().members()
    }

    /// Whether `target` is a ship of the force that has reached the end of its route.
    pub fn has_arrived(&self, name: &ForceName, target: Target, battle: &Battle) -> bool {
        let Target::Ship(index) = target else {
            return false;
        };
        let ship = &battle.ships[index];
        match self.group(name).and_then(|group| group.escaped_at_leg) {
            Some(leg) => ship.is_afloat() && ship.next_waypoint >= leg,
            None => ship.route.len() > 1 && ship.has_arrived(),
        }
    }

    /// The force's nearest member that is afloat, and its position.
    pub fn nearest(&self, name: &ForceName, to: Vec3, battle: &Battle) -> Option<(Target, Vec3)> {
        let afloat = self
            .members(name)
            .filter(|&target| battle.afloat(target).is_some());
        let placed = afloat.map(|target| (target, pose(battle, target).0));
        placed.min_by(|a, b| {
            a.1.distance_squared(to)
                .total_cmp(&b.1.distance_squared(to))
        })
    }

    /// The force's remaining hull as a fraction of its full hull.
    pub fn hull_fraction(&self, name: &ForceName, battle: &Battle) -> f32 {
        let hulls = self.members(name).map(|target| match target {
            Target::Sub(index) => Vec2::new(battle.subs[index].hull, battle.subs[index].stats.hull),
            Target::Ship(index) => {
                Vec2::new(battle.ships[index].hull, battle.ships[index].kind.hull())
            }
        });
        let Vec2 { x: left, y: whole } = hulls.sum();
        if whole > 0.0 { left / whole } else { 1.0 }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_u32(self.rng.clone().next_u32());
        for (_, group) in &self.groups {
            hasher.write_u32(
                group
                    .as_ref()
                    .map_or(0, |group| 1 + u32::from(group.is_struck)),
            );
        }
        for captain in &self.captains {
            captain.bot.hash_into(hasher);
            hasher.write_u32(captain.leg as u32);
        }
    }
}
