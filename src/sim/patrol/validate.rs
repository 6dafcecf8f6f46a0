//! Proves that the rules make legs that can be won. `halocline check` and the tests do this, so that
//! a console need not.

use super::leg::Leg;
use super::{Node, PatrolRules, Role};
use crate::base::assets::{Diagnostic, Storage, TextFile, read_romfs_text};
use crate::sim::bots::NavGrid;
use crate::sim::heist::Prop;
use crate::sim::loadout::BoatClass;
use crate::sim::mission::{transplant, validate_script};
use crate::sim::sea::{Weather, World};

/// Validates the rules, and each kind of leg on each map that it suits: with every refit aboard, and
/// every modifier that it may have there.
pub fn validate_patrol(file: &TextFile, storage: &dyn Storage) -> Result<(), Diagnostic> {
    let rules = &PatrolRules::parse(file)?;
    for id in rules.fleets.iter().flat_map(|fleet| fleet.iter()) {
        BoatClass::load(storage, id)?;
    }
    for id in rules.prizes.iter().flat_map(|prize| &prize.prop) {
        let file = read_romfs_text(storage, &format!("props/{id}.toml"))?;
        Prop::parse(&file, id, 0)?;
    }
    for sea in rules.seas.iter() {
        let world = World::load(storage, sea.map.0)?;
        let nav_grid = NavGrid::new(&world);
        for (index, kind) in rules.kinds.iter().enumerate() {
            if kind.role == Role::Dock || rules.seas_for(kind).all(|it| it.map != sea.map) {
                continue;
            }
            let modifiers = rules.modifiers_for(kind, sea.map.0);
            let lasting = rules.refits.iter().chain(rules.prizes.iter());
            let leg = Leg {
                rules,
                node: &Node {
                    kind: index,
                    map: sea.map.0,
                    weather: Weather::Day,
                    risk: 3,
                    modifier: None,
                    seed: 1,
                    leads_to: 0..0,
                },
                modifiers: Vec::from_iter(modifiers.map(|it| &rules.modifiers[it]).chain(lasting)),
                enemy_hull_percent: 0,
            };
            validate_leg(&leg, &world, &nav_grid, storage)?;
            if kind.role == Role::Prize {
                leg.boarding(0, &rules.prizes[0], 1, storage)?;
            }
        }
    }
    Ok(())
}

/// Validates a leg as a mission, where its seed puts it.
pub(super) fn validate_leg(
    leg: &Leg,
    world: &World,
    nav_grid: &NavGrid,
    storage: &dyn Storage,
) -> Result<(), Diagnostic> {
    let file = leg.file(storage)?;
    let mut script = leg.script(&file)?;
    let placed = transplant(&mut script, world, nav_grid, leg.node.seed.into());
    (placed.map_err(|cause| Diagnostic::in_file(&file.name, cause)))
        .and_then(|()| validate_script(&file, &script, world, storage, 1..=3))
        .map(drop)
        .map_err(|error| Diagnostic::new(format_args!("{error}, on the map `{}`", leg.node.map)))
}
