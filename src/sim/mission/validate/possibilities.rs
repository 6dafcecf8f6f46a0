//! Everything that may have happened by some objective of a mission.

use glam::{Vec2, Vec3};

use super::variables::Variable;
use crate::base::assets::AssetId;
use crate::base::id_vec::IdVec;
use crate::sim::combat::{ShipKind, Team};
use crate::sim::mission::script::{
    Armour, Force, ForceId, ForceKind, MissionAction, MissionScript,
};
use crate::sim::sea::World;

/// No boat of the player's is faster, or has weaker torpedoes, with any crew.
pub const FASTEST_M_PER_S: f32 = 20.0;
pub const WEAKEST_DAMAGE: f32 = 9.0;
/// How far rock or another hull is taken to push a boat from where it starts.
pub const DRIFT_M: f32 = 10.0;

bitflags::bitflags! {
    /// What may be true of a force.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ForceFlags: u16 {
        const BE_ABSENT = 1;
        const BE_EXPOSED = 1 << 1;
        const BE_SHIELDED = 1 << 2;
        const HAVE_BEEN_EXPOSED = 1 << 3;
        const HAVE_BEEN_SHIELDED = 1 << 4;
        const BE_STRUCK = 1 << 5;
        const FIRE = 1 << 6;
        /// Mines, depth charges or special attacks that a script has set off. The player's flags
        /// hold the charges.
        const DROP_EXPLOSIVES = 1 << 7;
        const HAVE_BEEN_ARMOURED = 1 << 8;
        const BE_PRESENT = Self::BE_EXPOSED.bits() | Self::BE_SHIELDED.bits();
    }
}

/// One objective of a mission at one difficulty, over every way of playing it.
pub struct Possibilities<'a> {
    pub script: &'a MissionScript,
    pub world: &'a World,
    pub difficulty: u8,
    pub start: Vec3,
    /// The most ticks that earlier objectives can have taken.
    pub latest_start: f32,
    /// The hull of each kind of boat.
    pub hulls: &'a [(&'a AssetId, f32)],
    /// For each force and then the player: the flags now, and before the objective began.
    pub forces: IdVec<ForceId, ForceFlags>,
    pub before: IdVec<ForceId, ForceFlags>,
    /// The least that each running total can be after the earlier objectives.
    lower_bounds: Vec<(Variable, f32)>,
}

impl<'a> Possibilities<'a> {
    /// The state before the first objective.
    pub fn new(
        script: &'a MissionScript,
        world: &'a World,
        hulls: &'a [(&'a AssetId, f32)],
        difficulty: u8,
    ) -> Self {
        let mut forces: IdVec<_, _> = script
            .forces
            .iter()
            .map(|_| ForceFlags::BE_ABSENT)
            .collect();
        forces.push(ForceFlags::BE_EXPOSED);
        Self {
            script,
            world,
            difficulty,
            start: script.start.get_ref().position(world),
            latest_start: 0.0,
            hulls,
            before: forces.clone(),
            forces,
            lower_bounds: Vec::new(),
        }
    }

    /// Applies the actions that an objective is sure to begin with.
    pub fn begin_objective(&mut self, actions: &[MissionAction]) {
        self.before = self.forces.clone();
        self.forces = self.after(actions);
    }

    /// Merges in a trigger's actions, which may or may not happen. Returns whether any flag
    /// changed.
    pub fn add_optional_actions(&mut self, actions: &[MissionAction]) -> bool {
        let mut either = self.after(actions);
        (either.iter_mut().zip(&self.forces)).for_each(|(new, old)| *new |= *old);
        std::mem::replace(&mut self.forces, either) != self.forces
    }

    /// Moves past an objective that leaves the running totals at `lower_bounds` or more.
    pub fn end_objective(&mut self, lower_bounds: Vec<(Variable, f32)>, max_ticks: f32) {
        (self.lower_bounds).retain(|(old, _)| lower_bounds.iter().all(|(new, _)| new != old));
        self.lower_bounds.extend(lower_bounds);
        self.latest_start += max_ticks;
    }

    fn after(&self, actions: &[MissionAction]) -> IdVec<ForceId, ForceFlags> {
        let mut forces = self.forces.clone();
        for action in actions {
            let (id, gained, lost) = match action {
                MissionAction::Spawn(name) => {
                    let id = self.script.force_id(name);
                    let may = &mut forces[id];
                    if may.contains(ForceFlags::BE_ABSENT) {
                        *may = (*may - ForceFlags::BE_ABSENT) | ForceFlags::BE_EXPOSED;
                        if self
                            .script
                            .force(id)
                            .is_some_and(|force| force.duty.is_armed())
                        {
                            *may |= ForceFlags::FIRE;
                        }
                    }
                    continue;
                }
                MissionAction::Shield(name, true) => (
                    self.script.force_id(name),
                    ForceFlags::BE_SHIELDED,
                    ForceFlags::BE_EXPOSED,
                ),
                MissionAction::Shield(name, false) => (
                    self.script.force_id(name),
                    ForceFlags::BE_EXPOSED,
                    ForceFlags::BE_SHIELDED,
                ),
                MissionAction::Strike(name) => (
                    self.script.force_id(name),
                    ForceFlags::BE_STRUCK,
                    ForceFlags::empty(),
                ),
                MissionAction::Order(_, duty) if !duty.is_armed() => continue,
                MissionAction::Order(name, _) => (
                    self.script.force_id(name),
                    ForceFlags::FIRE,
                    ForceFlags::empty(),
                ),
                MissionAction::Armour(name, armour) if *armour != Armour::None => (
                    self.script.force_id(name),
                    ForceFlags::HAVE_BEEN_ARMOURED,
                    ForceFlags::empty(),
                ),
                MissionAction::LayMine(name) | MissionAction::Unleash(name, _) => (
                    self.script.force_id(name),
                    ForceFlags::DROP_EXPLOSIVES,
                    ForceFlags::empty(),
                ),
                MissionAction::DropCharges => (
                    self.script.player_force(),
                    ForceFlags::DROP_EXPLOSIVES,
                    ForceFlags::empty(),
                ),
                _ => continue,
            };
            // An action on a force that has yet to appear does nothing.
            if forces[id].intersects(ForceFlags::BE_PRESENT) {
                forces[id] = (forces[id] - lost) | gained;
            }
        }
        for may in &mut forces {
            if may.contains(ForceFlags::BE_EXPOSED) {
                *may |= ForceFlags::HAVE_BEEN_EXPOSED;
            }
            if may.contains(ForceFlags::BE_SHIELDED) {
                *may |= ForceFlags::HAVE_BEEN_SHIELDED;
            }
        }
        forces
    }

    /// How many boats or ships a force has.
    pub fn size(&self, id: ForceId) -> f32 {
        let force = self.script.force(id);
        force.map_or(1, |it| it.start_points(self.difficulty).count()) as f32
    }

    /// The fewest ticks that earlier objectives can have taken.
    pub fn earliest_start(&self) -> f32 {
        self.lower_bound(Variable::MissionTicks).unwrap_or(0.0)
    }

    pub fn lower_bound(&self, variable: Variable) -> Option<f32> {
        let found = self
            .lower_bounds
            .iter()
            .find(|(known, _)| *known == variable);
        found.map(|(_, lower_bound)| *lower_bound)
    }

    /// The forces that may be in the water with a member or more.
    pub fn present(&self) -> impl Iterator<Item = (&'a Force, ForceFlags)> {
        let forces = self.script.forces.iter().zip(self.forces.iter().copied());
        forces.filter(|(force, may)| {
            may.intersects(ForceFlags::BE_PRESENT)
                && force.start_points(self.difficulty).next().is_some()
        })
    }

    /// Whether a team may have boats in the water that use their torpedoes.
    pub fn has_armed_boats(&self, team: Team) -> bool {
        self.present().any(|(force, may)| {
            matches!(force.of, ForceKind::Boats(_))
                && force.team() == team
                && may.contains(ForceFlags::FIRE)
        })
    }

    pub fn has_armour(&self) -> bool {
        (self.present()).any(|(_, may)| may.contains(ForceFlags::HAVE_BEEN_ARMOURED))
    }

    pub fn has_target(&self) -> bool {
        self.present().any(|(force, _)| is_target(force))
    }

    /// Whether a torpedo, a mine or a depth charge may hit the player.
    pub fn has_weapons(&self) -> bool {
        let is_explosive = |(force, _): (&Force, ForceFlags)| {
            matches!(force.of, ForceKind::Mines | ForceKind::Minefield { .. })
                || self.ships(force).any(|(kind, _)| kind.hunts())
        };
        self.has_armed_boats(Team::Red)
            || self.present().any(is_explosive)
            || self
                .forces
                .iter()
                .any(|it| it.contains(ForceFlags::DROP_EXPLOSIVES))
    }

    /// The kind of each ship of a force, and where it starts.
    pub fn ships(&self, force: &Force) -> impl Iterator<Item = (ShipKind, Vec2)> {
        let kinds = match &force.of {
            ForceKind::Ships(kinds) => kinds.as_slice(),
            _ => &[],
        };
        let spots = force.start_points(self.difficulty).map(|point| point.xz());
        kinds.iter().copied().cycle().zip(spots)
    }
}

pub fn is_target(force: &Force) -> bool {
    force.team() == Team::Red && matches!(force.of, ForceKind::Boats(_) | ForceKind::Ships(_))
}
