//! What each rescued crew member changes in a fight.

use super::*;
use crate::sim::loadout::{Catalogue, Loadout};

/// What a trial comes to without a crew member aboard the blue boat, and then with them.
fn without_and_with<T>(id: &str, red_from_blue: Vec3, trial: impl Fn(&mut Duel) -> T) -> [T; 2] {
    let catalogue = Catalogue::load(&RepoStorage).unwrap();
    [vec![], vec![id.into()]].map(|crew| {
        let mut duel = Duel::new(red_from_blue);
        let stats = catalogue.stats(&Loadout {
            crew,
            ..Loadout::default()
        });
        duel.battle.subs[BLUE] = Sub::new(Team::Blue, stats, START, 0.0);
        trial(&mut duel)
    })
}

const FAR: Vec3 = Vec3::new(250.0, 0.0, 0.0);

#[test]
fn oakum_mends_a_slow_boat_and_not_a_fast_one() {
    let mended = |throttle| {
        without_and_with("oakum", FAR, |duel| {
            duel.hold(BLUE, 8.0, |controls| controls.throttle = throttle);
            duel.battle.subs[BLUE].hull = 20.0;
            duel.hold(BLUE, 10.0, |controls| controls.throttle = throttle);
            (duel.battle.subs[BLUE].hull - 20.0).round() / duel.battle.subs[BLUE].stats.hull
        })
    };
    assert_eq!(mended(1.0), [0.0; 2]);
    let [without, with] = mended(0.5);
    assert!(without == 0.0 && (with - 0.05).abs() < 0.01, "{with}");
}

#[test]
fn the_widow_gets_more_from_either_crate() {
    let [without, with] = without_and_with("widow", FAR, |duel| {
        duel.battle.subs[BLUE].hull = 1.0;
        (duel.battle.hazards.crates).extend([Supply::Repair, Supply::Ammo].map(|supply| Crate {
            position: START,
            supply,
            respawn_ticks: 0,
        }));
        duel.wait(0.0);
        (duel.battle.subs[BLUE].hull, duel.battle.subs[BLUE].homing)
    });
    assert!(with.0 > without.0 * 1.5 && with.1 == without.1 + 1);
}

#[test]
fn tarn_makes_a_near_miss_count() {
    let wide_m = dabchick().radius_m + 1.3 - 0.9;
    let hits = without_and_with("tarn", Vec3::new(wide_m, 0.0, -45.0), |duel| {
        duel.hold(BLUE, 0.0, |controls| controls.fire = true);
        duel.wait(4.0);
        duel.damage(RED) > 0.0
    });
    assert_eq!(hits, [false, true]);
}

#[test]
fn mumm_passes_unfound_at_full_speed() {
    let is_found = without_and_with("mumm", Vec3::new(95.0, 0.0, -70.0), |duel| {
        duel.hold(BLUE, 12.0, |controls| controls.throttle = 1.0);
        duel.finds_the_other(RED)
    });
    assert_eq!(is_found, [true, false]);
}

#[test]
fn bolster_softens_a_mine_and_not_a_torpedo() {
    let [without, with] = without_and_with("bolster", FAR, |duel| {
        duel.battle.hazards.mines.push(Mine { position: START });
        duel.wait(0.0);
        duel.damage(BLUE)
    });
    assert!(with > 0.0 && with < without / 2.0);
    let [without, with] = without_and_with("bolster", Vec3::Z * 40.0, |duel| {
        duel.hold(RED, 0.0, |controls| controls.fire = true);
        duel.wait(3.0);
        duel.damage(BLUE)
    });
    assert!(with > 0.0 && with == without);
}

#[test]
fn wick_locks_within_a_second() {
    let is_launched = without_and_with("wick", Vec3::NEG_Z * 55.0, |duel| {
        duel.hold(BLUE, 1.0, |controls| controls.lock = true);
        !duel.battle.torpedoes.is_empty()
    });
    assert_eq!(is_launched, [false, true]);
}
