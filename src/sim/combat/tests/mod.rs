//! Battles with nobody in command but the test.

mod fighting;
mod handling;

use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::loadout::BoatClass;
use crate::sim::sea::BoatStats;

fn dabchick() -> BoatStats {
    BoatClass::load(&RepoStorage, "dabchick").unwrap().stats()
}
