//! Everything that may have happened by some objective of a mission, and the range of values that
//! this leaves for each quantity that conditions test.

mod bounds;

use glam::{Vec2, Vec3};

use super::constraints::{Bound, Interval, Variable};
use crate::base::assets::AssetId;
use crate::sim::combat::{ShipKind, Team};
use crate::sim::mission::script::{
    Duty, Force, ForceKind, ForceName, MissionAction, MissionScript,
};
use crate::sim::sea::World;
use bounds::NO_TARGET;

/// No boat of the player's is faster, or has weaker torpedoes, with any crew.
pub const FASTEST_M_PER_S: f32 = 20.0;
pub const WEAKEST_DAMAGE: f32 = 9.0;
/// How far rock or another hull is taken to push a boat from where it starts.
pub const DRIFT_M: f32 = 10.0;

bitflags::bitflags! {
    /// What may be true of a force.
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct ForceFlags: u8 {
        const BE_ABSENT = 1;
        const BE_EXPOSED = 1 << 1;
        const BE_SHIELDED = 1 << 2;
        const HAVE_BEEN_EXPOSED = 1 << 3;
        const HAVE_BEEN_SHIELDED = 1 << 4;
        const BE_STRUCK = 1 << 5;
        const FIRE = 1 << 6;
        /// Mines or depth charges that a script has dropped. The player's flags hold the charges.
        const DROP_EXPLOSIVES = 1 << 7;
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
    hulls: &'a [(&'a AssetId, f32)],
    /// For each force and then the player: the flags now, and before the objective began.
    forces: Vec<ForceFlags>,
    before: Vec<ForceFlags>,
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
        let mut forces = vec![ForceFlags::BE_ABSENT; script.forces.len()];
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
    pub fn end_objective(&mut self, lower_bounds: Vec<(Variable, f32)>, most_ticks: f32) {
        (self.lower_bounds).retain(|(old, _)| lower_bounds.iter().all(|(new, _)| new != old));
        self.lower_bounds.extend(lower_bounds);
        self.latest_start += most_ticks;
    }

    fn after(&self, actions: &[MissionAction]) -> Vec<ForceFlags> {
        let mut forces = self.forces.clone();
        for action in actions {
            let (index, gained, lost) = match action {
                MissionAction::Spawn(name) => {
                    let (index, may) = (self.index(name), &mut forces[self.index(name)]);
                    if may.contains(ForceFlags::BE_ABSENT) {
                        *may = (*may - ForceFlags::BE_ABSENT) | ForceFlags::BE_EXPOSED;
                        if !matches!(self.script.forces[index].duty, Duty::Hold) {
                            *may |= ForceFlags::FIRE;
                        }
                    }
                    continue;
                }
                MissionAction::Shield(name, true) => (
                    self.index(name),
                    ForceFlags::BE_SHIELDED,
                    ForceFlags::BE_EXPOSED,
                ),
                MissionAction::Shield(name, false) => (
                    self.index(name),
                    ForceFlags::BE_EXPOSED,
                    ForceFlags::BE_SHIELDED,
                ),
                MissionAction::Strike(name) => {
                    (self.index(name), ForceFlags::BE_STRUCK, ForceFlags::empty())
                }
                MissionAction::Order(_, Duty::Hold) => continue,
                MissionAction::Order(name, _) => {
                    (self.index(name), ForceFlags::FIRE, ForceFlags::empty())
                }
                MissionAction::LayMine(name) => (
                    self.index(name),
                    ForceFlags::DROP_EXPLOSIVES,
                    ForceFlags::empty(),
                ),
                MissionAction::DropCharges => (
                    self.player(),
                    ForceFlags::DROP_EXPLOSIVES,
                    ForceFlags::empty(),
                ),
                _ => continue,
            };
            // An action on a force that has yet to appear does nothing.
            if forces[index].intersects(ForceFlags::BE_PRESENT) {
                forces[index] = (forces[index] - lost) | gained;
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

    /// The index that stands for the player among the forces.
    pub fn player(&self) -> usize {
        self.script.forces.len()
    }

    pub fn index(&self, name: &ForceName) -> usize {
        let found = self.script.forces.iter().position(|it| it.name == *name);
        found.unwrap_or(self.player())
    }

    /// How many boats or ships a force has.
    pub fn size(&self, index: usize) -> f32 {
        let force = self.script.forces.get(index);
        force.map_or(1, |it| it.start_points(self.difficulty).count()) as f32
    }

    /// The fewest ticks that earlier objectives can have taken.
    pub fn earliest_start(&self) -> f32 {
        self.lower_bound(Variable::MissionTicks).unwrap_or(0.0)
    }

    fn lower_bound(&self, variable: Variable) -> Option<f32> {
        let found = self
            .lower_bounds
            .iter()
            .find(|(known, _)| *known == variable);
        found.map(|(_, lower_bound)| *lower_bound)
    }

    /// The forces that may be in the water with a member or more.
    fn present(&self) -> impl Iterator<Item = (&'a Force, ForceFlags)> {
        let forces = self.script.forces.iter().zip(self.forces.iter().copied());
        forces.filter(|(force, may)| {
            may.intersects(ForceFlags::BE_PRESENT)
                && force.start_points(self.difficulty).next().is_some()
        })
    }

    /// Whether a team may have boats in the water that use their torpedoes.
    fn has_armed_boats(&self, team: Team) -> bool {
        self.present().any(|(force, may)| {
            matches!(force.of, ForceKind::Boats(_))
                && force.team() == team
                && may.contains(ForceFlags::FIRE)
        })
    }

    fn has_target(&self) -> bool {
        self.present().any(|(force, _)| is_target(force))
    }

    /// Whether a torpedo, a mine or a depth charge may hit the player.
    fn has_weapons(&self) -> bool {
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
    fn ships(&self, force: &Force) -> impl Iterator<Item = (ShipKind, Vec2)> {
        let kinds = match &force.of {
            ForceKind::Ships(kinds) => kinds.as_slice(),
            _ => &[],
        };
        let spots = force.start_points(self.difficulty).map(|point| point.xz());
        kinds.iter().copied().cycle().zip(spots)
    }

    /// The values that a variable may have at any tick of the objective.
    pub fn interval(&self, variable: Variable) -> Interval {
        let zero = Bound::new(0.0, "it is never below 0");
        let one = Bound::new(1.0, "it is never above 1");
        let (mut low, high) = match variable {
            Variable::ObjectiveTicks => (Bound::new(1.0, ""), Bound::NONE),
            Variable::MissionTicks => {
                let why = "the stages before it take longer than that";
                let low = Bound::new(self.earliest_start() + 1.0, why);
                (low, Bound::NONE)
            }
            Variable::Damage => (zero, self.max_damage()),
            Variable::Score => (zero, self.max_score()),
            Variable::Accuracy if self.has_target() => (Bound::new(-1.0, ""), one),
            Variable::Accuracy => (Bound::new(-1.0, ""), Bound::new(-1.0, NO_TARGET)),
            Variable::Doing(stat) | Variable::Did(stat) | Variable::Count(stat) => {
                (zero, self.max_count(stat))
            }
            Variable::Sunk(force) if self.forces[force].contains(ForceFlags::BE_ABSENT) => {
                (Bound::new(-1.0, ""), self.max_sunk(force))
            }
            Variable::Sunk(force) => {
                let why = "that force has no members";
                (Bound::new(0.0, why), self.max_sunk(force))
            }
            Variable::Hull(force) => (self.min_hull(force), one),
            Variable::Distance(force) if force == self.player() => (
                zero,
                Bound::new(0.0, "the player is always near the player"),
            ),
            Variable::Distance(force) => (self.min_distance(force), Bound::NONE),
            Variable::Arrived(force) => (zero, self.max_arrived(force)),
            Variable::Gone(_) => (zero, one),
        };
        if let Some(lower_bound) = self
            .lower_bound(variable)
            .filter(|lower_bound| *lower_bound > low.value)
        {
            low = Bound::new(
                lower_bound,
                "what an earlier stage waits for has ruled it out",
            );
        }
        Interval { low, high }
    }
}

fn is_target(force: &Force) -> bool {
    force.team() == Team::Red && matches!(force.of, ForceKind::Boats(_) | ForceKind::Ships(_))
}
