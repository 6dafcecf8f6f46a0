//! Tests of battles in which the test sets every boat's controls.

mod fighting;
mod finding;
mod handling;

use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::loadout::BoatClass;
use crate::sim::sea::BoatStats;

fn dabchick() -> BoatStats {
    BoatClass::load(&RepoStorage, "dabchick").unwrap().stats()
}
