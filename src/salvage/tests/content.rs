//! The game's own submarines.

use super::walking::blunder_and_return;
use super::*;
use crate::content::Checkout;
use crate::salvage::Night;
use crate::salvage::fairness::judge;

const DECKS: [&str; 4] = ["salvage-1", "salvage-2", "salvage-3", "endless"];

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
fn every_kind_of_room_can_be_walked_out_of_from_wherever_one_gets_to() {
    let (endless, mut stores) = (
        Boarding::load(&Checkout, DECKS[3]).unwrap(),
        Stores::default(),
    );
    for kind in &endless.pool {
        let plan = Plan {
            rooms: vec![kind.to_string(); 4],
            ..endless.plan(0, 0).unwrap()
        };
        stores.read_all(&Checkout, &plan).unwrap();
        blunder_and_return(&Floor::lay_out(&stores, &plan).unwrap(), 100);
    }
}
