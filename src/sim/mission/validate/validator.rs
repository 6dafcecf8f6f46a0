//! Checks each name, count and place of a mission against the rest of its file, and against its map.

use std::fmt::Display;

use toml::Spanned;

use crate::base::assets::{Diagnostic, TextFile};
use crate::chat::ParsedCommand;
use crate::sim::Tune;
use crate::sim::combat::{MAX_SHIPS, MAX_SUBS, ShipKind, Team};
use crate::sim::mission::forces::MAX_MINES;
use crate::sim::mission::script::{
    Armour, Condition, Duty, Force, ForceKind, ForceName, MapPoint, MissionAction, MissionScript,
    PLAYER_NAME, SpecialAttack,
};
use crate::sim::sea::World;

/// Every spawn point and waypoint needs this much clear water round it.
const CLEARANCE_M: f32 = 2.5;
const MAX_CRATES: usize = 16;
const MAX_OBJECTIVES: usize = 32;

pub struct MissionValidator<'a> {
    pub file: &'a TextFile,
    pub script: &'a MissionScript,
    /// Without one, places are not checked.
    pub world: Option<&'a World>,
}

type Validated = Result<(), Diagnostic>;

impl MissionValidator<'_> {
    fn require<T>(&self, holds: bool, at: &Spanned<T>, cause: impl Display) -> Validated {
        if holds {
            Ok(())
        } else {
            Err(self.file.diagnostic_at(at.span().start, cause))
        }
    }

    pub fn check_all(&self) -> Validated {
        let script = self.script;
        self.require(
            (1..=MAX_OBJECTIVES).contains(&script.objectives.get_ref().len()),
            &script.objectives,
            format_args!("a mission has from 1 to {MAX_OBJECTIVES} stages"),
        )?;
        self.require(
            script.tunes().len() <= Tune::MAX_IN_SCENE,
            &script.objectives,
            format_args!(
                "a mission has at most {} different tunes",
                Tune::MAX_IN_SCENE
            ),
        )?;
        self.check_in_water("start", &script.start)?;
        for castaway in &script.castaways {
            let is_named = !castaway.name.get_ref().trim().is_empty();
            self.require(is_named, &castaway.name, "a castaway needs a `name`")?;
            self.check_in_water("at", &castaway.at)?;
        }
        // A lamp hangs from something solid, so it needs no clearance.
        (script.searchlights.iter()).try_for_each(|it| self.check_on_map("at", &it.at))?;
        for objective in script.objectives.get_ref() {
            self.check_condition(&objective.until, true)?;
            objective
                .gauge
                .iter()
                .try_for_each(|(_, name)| self.check_sinkable(name))?;
        }
        let goals = script.medals.iter().map(|goal| &goal.when);
        let mut conditions = goals.chain(script.all_triggers().map(|trigger| &trigger.when));
        conditions.try_for_each(|condition| self.check_condition(condition, false))?;
        script
            .actions()
            .try_for_each(|action| self.check_action(action))?;
        script
            .ending
            .iter()
            .try_for_each(|shot| self.check_sinkable(&shot.on))?;
        script
            .forces
            .iter()
            .try_for_each(|force| self.check_force(force))?;
        self.check_capacity()
    }

    fn check_force(&self, force: &Force) -> Validated {
        let name = &force.name;
        let namesakes = self
            .script
            .forces
            .iter()
            .filter(|other| other.name == *name && other.name.span().start < name.span().start);
        self.require(
            namesakes.count() == 0 && name.get_ref() != PLAYER_NAME,
            name,
            format_args!("the name `{name}` is taken"),
        )?;
        let is_spawned = self
            .script
            .actions()
            .any(|action| matches!(action, MissionAction::Spawn(other) if other == name));
        self.require(is_spawned, name, format_args!("nothing spawns `{name}`"))?;
        let most = force
            .count
            .iter()
            .flat_map(|count| count.0)
            .map(|count| *count)
            .max()
            .unwrap_or(1);
        self.require(
            most <= force.at.len(),
            name,
            format_args!("`{name}` has too few places `at` for a count of {most}"),
        )?;
        let kinds = match &force.of {
            ForceKind::Boats(ids) => ids.len(),
            ForceKind::Ships(kinds) => kinds.len(),
            ForceKind::Crates(supplies) => supplies.len(),
            ForceKind::Mines | ForceKind::Minefield { .. } => 1,
        };
        self.require(
            kinds > 0,
            name,
            format_args!("`{name}` is of an empty list"),
        )?;
        self.require(
            force.hull.is_none_or(|hull| *hull >= 0.05),
            name,
            format_args!("`{name}` needs a `hull` of at least 0.05"),
        )?;
        self.check_duty(name, &force.duty)?;
        for (index, point) in force.at.iter().enumerate() {
            match &force.of {
                ForceKind::Ships(kinds) if kinds[index % kinds.len()] == ShipKind::Relay => {
                    self.check_footing(point)?
                }
                ForceKind::Ships(_) => self.check_clearance("at", point)?,
                _ => self.check_in_water("at", point)?,
            }
        }
        force
            .route
            .iter()
            .try_for_each(|point| self.check_clearance("route", point))
    }

    /// Sunk things keep their slots in a battle, so all that may ever appear must fit at once.
    fn check_capacity(&self) -> Validated {
        for difficulty in 1..=3 {
            let mut capacities = [
                ("boats", MAX_SUBS - 1, 0),
                ("ships", MAX_SHIPS, 0),
                ("crates", MAX_CRATES, 0),
                ("mines", MAX_MINES, 0),
            ];
            for force in &self.script.forces {
                let (list, each) = match &force.of {
                    ForceKind::Boats(_) => (0, 1),
                    ForceKind::Ships(_) => (1, 1),
                    ForceKind::Crates(_) => (2, 1),
                    ForceKind::Mines => (3, 1),
                    ForceKind::Minefield { each, .. } => (3, *each.at(difficulty)),
                };
                let (what, most, used) = &mut capacities[list];
                *used += each * force.start_points(difficulty).count();
                self.require(
                    used <= most,
                    &force.name,
                    format_args!(
                        "`{}` makes {used} {what}, and there is room for {most}",
                        force.name
                    ),
                )?;
            }
        }
        Ok(())
    }

    fn check_condition(&self, condition: &Condition, is_objective: bool) -> Validated {
        match condition {
            Condition::Reach(points) => {
                self.require(
                    is_objective,
                    points,
                    "`reach` can only be the whole of a stage's `until`",
                )?;
                self.require(
                    !points.get_ref().is_empty(),
                    points,
                    "`reach` needs a place",
                )?;
                points
                    .get_ref()
                    .iter()
                    .try_for_each(|point| self.check_in_water("reach", point))
            }
            Condition::Morse(word) => {
                let letters: &str = word.get_ref();
                let is_keyable = letters.chars().all(|letter| letter.is_ascii_alphabetic());
                self.require(
                    is_keyable && letters.len() > 2,
                    word,
                    "a `morse` word is three to eight letters, from A to Z",
                )
            }
            Condition::SunkOf(name, count) => {
                self.check_sinkable(name)?;
                let has_enough = |force: &Force| {
                    force
                        .start_points(1)
                        .count()
                        .min(force.start_points(2).count())
                        .min(force.start_points(3).count())
                        >= **count
                };
                self.require(
                    self.find_force(name).is_some_and(has_enough),
                    name,
                    format_args!("`{name}` has fewer than {} to sink", **count),
                )
            }
            Condition::Sunk(name)
            | Condition::Arrived(name)
            | Condition::Gone(name)
            | Condition::Near(name, _)
            | Condition::HullBelow(name, _) => self.check_sinkable(name),
            Condition::Across(name) => self
                .check_sinkable(name)
                .and_then(|()| self.check_halocline("across", name)),
            Condition::Not(inner) => self.check_condition(inner, false),
            Condition::All(parts) => parts
                .iter()
                .try_for_each(|part| self.check_condition(part, false)),
            _ => Ok(()),
        }
    }

    fn check_action(&self, action: &MissionAction) -> Validated {
        match action {
            MissionAction::Spawn(name) => self.require(
                self.find_force(name).is_some(),
                name,
                format_args!("there is no force `{name}`"),
            ),
            MissionAction::Shot(shot) => self.check_sinkable(&shot.on),
            MissionAction::Strike(name) | MissionAction::Blast(name) => self.check_sinkable(name),
            MissionAction::Order(name, duty) => self
                .check_boats(name)
                .and_then(|()| self.check_duty(name, duty)),
            MissionAction::Key(text) => {
                let command = ParsedCommand::parse(text.get_ref());
                self.require(
                    command.verb.is_some() || command.square.is_some(),
                    text,
                    format_args!("`{}` is no order that friends know", &**text.get_ref()),
                )
            }
            MissionAction::Armour(name, armour) => {
                self.check_enemy_boats(name)?;
                match armour {
                    Armour::Guns => self.check_halocline("guns", name),
                    _ => Ok(()),
                }
            }
            MissionAction::Unleash(name, attack) => {
                self.check_enemy_boats(name)?;
                match attack {
                    SpecialAttack::Barrage => self.check_halocline("barrage", name),
                    _ => Ok(()),
                }
            }
            MissionAction::Shield(name, _)
            | MissionAction::Mask(name, _)
            | MissionAction::Rouse(name, _)
            | MissionAction::LayMine(name) => self.check_boats(name),
            _ => Ok(()),
        }
    }

    fn check_duty(&self, name: &ForceName, duty: &Duty) -> Validated {
        match duty {
            Duty::Attack(target_force) => self.check_sinkable(target_force),
            Duty::Patrol | Duty::Cruise => {
                let has_route = self
                    .find_force(name)
                    .is_some_and(|force| !force.route.is_empty());
                self.require(
                    has_route,
                    name,
                    format_args!("`{name}` has no `route` to follow"),
                )
            }
            _ => Ok(()),
        }
    }

    fn find_force(&self, name: &ForceName) -> Option<&Force> {
        self.script.forces.iter().find(|force| force.name == *name)
    }

    /// Checks that a name is the player's, or that of a force of boats or ships.
    fn check_sinkable(&self, name: &ForceName) -> Validated {
        match self.find_force(name).map(|force| &force.of) {
            Some(kind) => self.require(
                matches!(kind, ForceKind::Boats(_) | ForceKind::Ships(_)),
                name,
                format_args!("`{name}` is neither boats nor ships"),
            ),
            None => self.require(
                name.get_ref() == PLAYER_NAME,
                name,
                format_args!("there is no force `{name}`"),
            ),
        }
    }

    fn check_boats(&self, name: &ForceName) -> Validated {
        self.check_sinkable(name)?;
        let are_boats = self
            .find_force(name)
            .is_some_and(|force| matches!(force.of, ForceKind::Boats(_)));
        self.require(
            are_boats,
            name,
            format_args!("`{name}` is not a force of boats"),
        )
    }

    fn check_enemy_boats(&self, name: &ForceName) -> Validated {
        self.check_boats(name)?;
        let is_red = (self.find_force(name)).is_some_and(|force| force.team() == Team::Red);
        self.require(
            is_red,
            name,
            format_args!("`{name}` is not of the red team"),
        )
    }

    fn check_halocline(&self, key: &str, name: &ForceName) -> Validated {
        self.require(
            self.world.is_none_or(|world| world.halocline_y().is_some()),
            name,
            format_args!("`{key}` needs a map that has a layer"),
        )
    }

    fn check_clearance(&self, key: &str, point: &Spanned<MapPoint>) -> Validated {
        let is_solid = self.world.is_some_and(|world| {
            world
                .sphere_push_out(point.get_ref().position(world), CLEARANCE_M)
                .is_some()
        });
        self.require(
            !is_solid,
            point,
            format_args!(
                "{} is inside rock or the seabed, or too near (in `{key}`)",
                point.get_ref().xz()
            ),
        )
    }

    fn check_in_water(&self, key: &str, point: &Spanned<MapPoint>) -> Validated {
        self.check_on_map(key, point)?;
        self.check_clearance(key, point)
    }

    fn check_on_map(&self, key: &str, point: &Spanned<MapPoint>) -> Validated {
        let is_off = self.world.is_some_and(|world| {
            world.offset_to_bounds(point.get_ref().position(world)) != glam::Vec3::ZERO
        });
        self.require(
            !is_off,
            point,
            format_args!("{} is off the map (in `{key}`)", point.get_ref().xz()),
        )
    }

    /// A relay stands on the seabed, whatever level it is given.
    fn check_footing(&self, point: &Spanned<MapPoint>) -> Validated {
        let spot = point.get_ref().xz();
        let is_solid = self.world.is_some_and(|world| {
            let middle = glam::Vec3::new(spot.x, world.seabed.height(spot.x, spot.y) + 4.0, spot.y);
            world.sphere_push_out(middle, CLEARANCE_M).is_some()
        });
        self.require(
            !is_solid,
            point,
            format_args!("{spot} is inside rock, or too steep for a relay (in `at`)"),
        )
    }
}
