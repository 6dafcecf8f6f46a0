//! The game's own submarines.

use super::walking::wander_and_return;
use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::heist::Night;
use crate::sim::heist::fairness::validate_night;

const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

/// Fewer on the emulated ARM11, which is there to show that it computes the same.
const SEEDS: u64 = if cfg!(target_arch = "arm") { 10 } else { 1000 };

fn every_floor_is_fair(deck: &str) {
    let (def, mut assets) = (
        HeistDef::load(&RepoStorage, deck).unwrap(),
        AssetCache::default(),
    );
    for seed in 0..SEEDS {
        // An endless boat also has a floor far below those that it lists.
        let depths = (0..def.floor_count()).chain([100 + seed as usize]);
        for plan in depths.filter_map(|depth| def.floor_plan(depth, seed)) {
            assets.load_all(&RepoStorage, &plan).unwrap();
            let floor = Floor::generate(&assets, &plan).unwrap();
            let verdict = validate_night(&floor, &Night::first(&floor));
            assert_eq!(verdict, Ok(()), "{}, seed {seed}", plan.name);
        }
    }
}

#[test]
fn a_thousand_seeds_of_every_floor_of_the_three_submarines_are_fair() {
    DECKS[..3].iter().copied().for_each(every_floor_is_fair);
}

#[test]
fn a_thousand_seeds_of_every_endless_floor_are_fair() {
    every_floor_is_fair(DECKS[3]);
}

#[test]
fn every_kind_of_room_can_be_walked_out_of_from_wherever_one_gets_to() {
    let (endless, mut assets) = (
        HeistDef::load(&RepoStorage, DECKS[3]).unwrap(),
        AssetCache::default(),
    );
    for kind in &endless.pool {
        let plan = FloorPlan {
            rooms: vec![kind.to_string(); 4],
            ..endless.floor_plan(0, 0).unwrap()
        };
        assets.load_all(&RepoStorage, &plan).unwrap();
        wander_and_return(&Floor::generate(&assets, &plan).unwrap(), 100);
    }
}
