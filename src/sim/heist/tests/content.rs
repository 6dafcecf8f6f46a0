//! The game's own submarines.

use std::ops::Range;

use super::walking::wander_and_return;
use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::heist::Night;
use crate::sim::heist::fairness::validate_night;

const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

/// The sweeps take the seeds from here to 1,000. The emulated ARM11 is only there to show that it
/// computes the same.
const QUICK_SEEDS: u64 = if cfg!(target_arch = "arm") { 10 } else { 60 };

fn assert_fair(deck: &str, seeds: Range<u64>) {
    let def = HeistDef::load(&RepoStorage, deck).unwrap();
    let mut assets = AssetCache::default();
    for seed in seeds {
        // An endless boat also has a floor far below those that it lists.
        let depths = (0..def.floor_count()).chain([100 + seed as usize]);
        for plan in depths.filter_map(|depth| def.floor_plan(depth, seed)) {
            assets.load_all(&RepoStorage, &plan).unwrap();
            let floor = Floor::generate(&assets, &plan).unwrap();
            let result = validate_night(&floor, &Night::first(&floor));
            assert_eq!(result, Ok(()), "{}, seed {seed}", plan.name);
        }
    }
}

#[test]
fn every_floor_is_fair() {
    for deck in DECKS {
        assert_fair(deck, 0..QUICK_SEEDS);
    }
}

#[test]
fn sweep_every_floor_of_the_three_submarines_is_fair_on_a_thousand_seeds() {
    for deck in &DECKS[..3] {
        assert_fair(deck, QUICK_SEEDS..1000);
    }
}

#[test]
fn sweep_every_endless_floor_is_fair_on_a_thousand_seeds() {
    assert_fair(DECKS[3], QUICK_SEEDS..1000);
}

#[test]
fn every_kind_of_room_can_be_walked_out_of_from_wherever_one_gets_to() {
    let endless = HeistDef::load(&RepoStorage, DECKS[3]).unwrap();
    let mut assets = AssetCache::default();
    for kind in &endless.pool {
        let plan = FloorPlan {
            rooms: vec![kind.to_string(); 4],
            ..endless.floor_plan(0, 0).unwrap()
        };
        assets.load_all(&RepoStorage, &plan).unwrap();
        wander_and_return(&Floor::generate(&assets, &plan).unwrap(), 100);
    }
}

#[test]
fn no_deck_room_or_prop_gives_away_the_campaigns_story() {
    // Who is behind Amalgam and how he profits, who changes sides, and what he builds.
    let secrets = [
        "sorrel",
        "quill",
        "insur",
        "claims",
        "chairman",
        "leviathan",
    ];
    for deck in DECKS {
        let def = HeistDef::load(&RepoStorage, deck).unwrap();
        let mut told = vec![def.name.clone(), def.summary.clone()];
        for line in [&def.opening, &def.dusk, &def.ending, &def.epilogue]
            .into_iter()
            .flatten()
        {
            told.push(format!("{}: {}", line.speaker, line.text));
        }
        let mut assets = AssetCache::default();
        for plan in (0..def.floor_count()).filter_map(|depth| def.floor_plan(depth, 1)) {
            assets.load_all(&RepoStorage, &plan).unwrap();
            told.extend((plan.rooms.iter()).map(|id| assets.room(id).unwrap().name.clone()));
            told.push(plan.name);
        }
        told.extend(assets.props().iter().map(|prop| prop.name.clone()));
        for words in told.iter().map(|it| it.to_lowercase()) {
            assert!(
                !secrets.iter().any(|it| words.contains(it)),
                "{deck}: {words}"
            );
        }
    }
}

#[test]
fn decor_changes_nothing_that_one_can_walk_into_hide_in_or_tell_apart() {
    for deck in DECKS {
        let def = HeistDef::load(&RepoStorage, deck).unwrap();
        let mut assets = AssetCache::default();
        for plan in (0..def.floor_count()).filter_map(|depth| def.floor_plan(depth, 1)) {
            let plain = FloorPlan {
                decor: Default::default(),
                ..plan.clone()
            };
            assert_ne!(plan, plain);
            let [plan, plain] = [plan, plain].map(|plan| {
                assets.load_all(&RepoStorage, &plan).unwrap();
                let floor = Floor::generate(&assets, &plan).unwrap();
                let night = Night::first(&floor);
                let objects = floor.objects.iter().zip(&night.layout.objects);
                let felt = objects.filter(|(it, _)| it.room.is_some() || it.prop.solid.is_some());
                let felt =
                    felt.map(|(it, placed)| (it.prop.id.clone(), placed.to_world, placed.enabled));
                (Vec::from_iter(felt), floor.walls, night.marked_room)
            });
            assert!(plan == plain, "{deck}");
        }
    }
}
