//! The game's own submarines.

use super::walking::blunder_and_return;
use super::*;
use crate::content::Checkout;
use crate::salvage::Night;
use crate::salvage::fairness::judge;
use crate::salvage::trial::{DECKS, showrooms, trials};

/// Fewer on the emulated ARM11, which is there to show that it computes the same.
const SEEDS: u64 = if cfg!(target_arch = "arm") { 10 } else { 1000 };

fn every_floor_is_fair(deck: &str) {
    let (boarding, mut stores) = (Boarding::load(&Checkout, deck).unwrap(), Stores::default());
    for seed in 0..SEEDS {
        // An endless boat also has a floor far below those that it lists.
        let depths = (0..boarding.floor_count()).chain([100 + seed as usize]);
        for plan in depths.filter_map(|depth| boarding.plan(depth, seed)) {
            stores.read_all(&Checkout, &plan).unwrap();
            let floor = Floor::lay_out(&stores, &plan).unwrap();
            let verdict = judge(&floor, &Night::draw(&floor));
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
fn every_kind_of_room_can_be_walked_and_each_difference_leaves_room_to_stand() {
    for floor in showrooms(&mut Stores::default()) {
        blunder_and_return(&floor, 100);
        for trial in trials(&floor, 0) {
            assert!(
                trial.spots.len() >= 10 && !trial.sights.is_empty(),
                "{}",
                trial.name
            );
            assert_ne!(&trial.dressing, floor.dressing(), "{}", trial.name);
        }
    }
}
