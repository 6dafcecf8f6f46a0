//! Finds the errors in a mission that parsing alone does not: in its names, numbers and positions.

mod bounds;
mod constraints;
mod pathfinding;
mod possibilities;
#[cfg(test)]
mod tests;
mod validator;
mod variables;
mod winnable;

use std::ops::RangeInclusive;

use super::script::MissionScript;
use crate::base::assets::{Diagnostic, Storage, TextFile, parse_toml, read_referenced};
use crate::sim::loadout::BoatClass;
use crate::sim::sea::World;
use pathfinding::Pathfinder;
use possibilities::Possibilities;
use validator::MissionValidator;
use winnable::Unwinnable;

/// Parses a mission, and runs every check that needs no other file.
pub fn parse_script(file: &TextFile) -> Result<MissionScript, Diagnostic> {
    let script = parse_toml(file)?;
    MissionValidator {
        file,
        script: &script,
        world: None,
    }
    .check_all()?;
    Ok(script)
}

/// Validates a mission against its map and its boats, and checks that it can be won at each of
/// `difficulties`. Returns the model names of its boats and castaways.
pub fn validate_mission(
    file: &TextFile,
    storage: &dyn Storage,
    difficulties: RangeInclusive<u8>,
) -> Result<Vec<String>, Diagnostic> {
    let script = parse_script(file)?;
    let world = crate::sim::sea::validate::map(
        &read_referenced(storage, "map", &script.map, file)?,
        storage,
    )?;
    validate_script(file, &script, &world, storage, difficulties)
}

/// The same, for a script that is already parsed, in a world that is already built.
pub fn validate_script(
    file: &TextFile,
    script: &MissionScript,
    world: &World,
    storage: &dyn Storage,
    difficulties: RangeInclusive<u8>,
) -> Result<Vec<String>, Diagnostic> {
    let validator = MissionValidator {
        file,
        script,
        world: Some(world),
    };
    let mut hulls = Vec::new();
    let mut models = Vec::new();
    for id in script.boats() {
        if hulls.iter().all(|(known, _)| *known != id.get_ref()) {
            let class: BoatClass = parse_toml(&read_referenced(storage, "boat", id, file)?)?;
            hulls.push((id.get_ref(), class.stats().hull));
            models.push(class.model);
        }
    }
    validator.check_all()?;
    models.extend((script.castaways.iter()).map(|it| it.shelter.model().into()));
    let mut pathfinder = Pathfinder::new(world);
    let failures = [1, 2, 3].map(|difficulty| {
        let possible = Possibilities::new(script, world, &hulls, difficulty);
        winnable::validate(possible, &mut pathfinder).err()
    });
    for (difficulty, failure) in (1..).zip(&failures) {
        if let Some(Unwinnable { site, cause }) = failure
            && difficulties.contains(&difficulty)
        {
            let when = if failures.iter().all(Option::is_some) {
                String::new()
            } else {
                format!(" at difficulty {difficulty}")
            };
            let cause = format!("the mission can't be won{when}, as {cause}");
            return Err(file.diagnostic_at(site.locate(file)?, cause));
        }
    }
    Ok(models)
}
