//! Which of a battle's boats and ships belong to each force, and their condition.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::base::id_vec::IdVec;
use crate::base::maths::StateHasher;
use crate::sim::combat::{Battle, PLAYER, ShipId, SubId, Target};
use crate::sim::mission::script::{ForceId, ForceName, MissionScript, PLAYER_NAME};

/// The position and bearing of a boat or ship, sunk or not.
pub fn pose(battle: &Battle, target: Target) -> (Vec3, f32) {
    match target {
        Target::Sub(id) => (
            battle.subs[id].boat.position,
            battle.subs[id].boat.bearing_rad,
        ),
        Target::Ship(id) => (battle.ships[id].position, battle.ships[id].bearing_rad),
    }
}

/// Where a spawned force's members are in the battle's lists.
#[derive(Clone, Debug, Default)]
pub(super) struct SpawnedGroup {
    pub subs: Range<usize>,
    pub ships: Range<usize>,
    /// For ships that leave the map, the leg of the route at which they have escaped.
    pub escaped_at_leg: Option<usize>,
    pub is_struck: bool,
}

impl SpawnedGroup {
    fn members(&self) -> impl Iterator<Item = Target> + use<> {
        let subs = self.subs.clone().map(SubId).map(Target::Sub);
        subs.chain(self.ships.clone().map(ShipId).map(Target::Ship))
    }
}

/// Each force's name, and its group once it has spawned. The player is a group of one.
#[derive(Clone, Debug)]
pub struct Groups(IdVec<ForceId, (String, Option<SpawnedGroup>)>);

impl Groups {
    pub(super) fn new(script: &MissionScript) -> Self {
        let forces = script
            .forces
            .iter()
            .map(|force| (force.name.to_string(), None));
        let player = SpawnedGroup {
            subs: PLAYER.0..PLAYER.0 + 1,
            ..SpawnedGroup::default()
        };
        Self(forces.chain([(PLAYER_NAME.into(), Some(player))]).collect())
    }

    fn id(&self, name: &ForceName) -> Option<ForceId> {
        self.0.find_id(|(known, _)| name.get_ref() == known)
    }

    fn group(&self, name: &ForceName) -> Option<&SpawnedGroup> {
        self.0[self.id(name)?].1.as_ref()
    }

    pub(super) fn insert(&mut self, id: ForceId, group: SpawnedGroup) {
        self.0[id].1 = Some(group);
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
        let Target::Ship(id) = target else {
            return false;
        };
        let ship = &battle.ships[id];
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
            Target::Sub(id) => Vec2::new(battle.subs[id].hull, battle.subs[id].stats.hull),
            Target::Ship(id) => Vec2::new(battle.ships[id].hull, battle.ships[id].kind.hull()),
        });
        let Vec2 { x: left, y: whole } = hulls.sum();
        if whole > 0.0 { left / whole } else { 1.0 }
    }

    pub fn sunk_count(&self, name: &ForceName, battle: &Battle) -> usize {
        self.members(name)
            .filter(|&target| battle.afloat(target).is_none())
            .count()
    }

    /// Marks a force, whose hulls then blow up one after another.
    pub fn start_strike(&mut self, name: &ForceName) {
        if let Some(group) = self.id(name).and_then(|id| self.0[id].1.as_mut()) {
            group.is_struck = true;
        }
    }

    /// Every boat and ship that a strike has marked, sunk or not.
    pub fn struck(&self) -> impl Iterator<Item = Target> {
        let groups = self.0.iter().filter_map(|(_, group)| group.as_ref());
        groups
            .filter(|group| group.is_struck)
            .flat_map(SpawnedGroup::members)
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        for (_, group) in &self.0 {
            hasher.write_u32(match group {
                None => 0,
                // The other fields are fixed when it spawns.
                Some(SpawnedGroup {
                    subs: _,
                    ships: _,
                    escaped_at_leg: _,
                    is_struck,
                }) => 1 + u32::from(*is_struck),
            });
        }
    }
}
