//! Tests that fish leave and return smoothly when fewer or more are wanted.

use super::*;
use crate::sim::sea::map::SPECIES;

fn fades(school: &School) -> Vec<u8> {
    let mut fades: Vec<u8> = school.fish().iter().map(Fish::fade).collect();
    fades.resize(school.fish.len(), FADED);
    fades
}

#[test]
fn a_large_school_that_starts_small_swims_as_a_small_one_does() {
    let sea = TestSea::new(1);
    let start = CruiseTick::in_battle(0, 9.0);
    let mut school =
        School::with_target_count(MAX_FISH, DEFAULT_FISH, 1, &start.surroundings(&sea));
    for tick in 0..40 {
        school.set_target_count(DEFAULT_FISH);
        school.tick(&CruiseTick::in_battle(tick, 9.0).surroundings(&sea));
    }
    let small = after_a_battle(DEFAULT_FISH, 1, 40, School::tick);
    assert_eq!(school.hash(), small.hash());
}

#[test]
fn a_school_settles_at_whole_chunks_of_every_species_within_its_size() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let surroundings = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(2048, 1, &surroundings);
    for (asked, given) in [(1000, 1024), (1, 512), (0, 0), (1100, 1152), (9999, 2048)] {
        school.set_target_count(asked);
        (0..60).for_each(|_| school.tick(&surroundings));
        assert_eq!(
            (school.target_count(), school.fish().len()),
            (asked.min(2048), given)
        );
        assert!(school.fish().iter().all(|fish| fish.fade() == 0));
        for species in 0..SPECIES as u8 {
            let kin = school.fish().iter().filter(|it| it.species() == species);
            assert!(kin.count().abs_diff(given / SPECIES) < chunk::CHUNK_FISH);
        }
    }
}

#[test]
fn no_fish_pops_in_or_out_however_the_count_is_thrown_about() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let surroundings = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(2000, 1, &surroundings);
    let mut rng = Rng::new(1, "counts");
    let mut changes = 0;
    for _ in 0..900 {
        if rng.below(20) == 0 {
            school.set_target_count(rng.below(2400));
        }
        let before = fades(&school);
        school.tick(&surroundings);
        for (then, now) in before.into_iter().zip(fades(&school)) {
            assert!(then.abs_diff(now) <= 1, "{then} to {now}");
            changes += usize::from(then != now);
        }
    }
    assert!(changes > 100_000, "{changes}");
}

#[test]
fn returning_fish_are_in_the_water_before_they_show() {
    for seed in 1..=3 {
        let sea = TestSea::new(seed);
        let cruise = CruiseTick::alone(0, 0.0);
        let mut school =
            School::with_target_count(DEFAULT_FISH, 0, seed, &cruise.surroundings(&sea));
        let mut rocks = Vec::new();
        sea.rocks_near(school.centre(), BOX_M / 2.0, &mut |rock| rocks.push(*rock));
        school.set_target_count(DEFAULT_FISH);
        let mut checked = 0;
        for _ in 0..50 {
            school.tick(&cruise.surroundings(&sea));
            for fish in school.fish().iter().filter(|fish| fish.fade() == FADED - 1) {
                let place = school.position_m(fish);
                if (place - school.centre()).abs().max_element() < 27.0 {
                    assert!((sea.floor_height(place.x, place.z)..-1.5).contains(&place.y));
                    assert!(rocks.iter().all(|rock| rock.distance(place) > 0.0));
                    checked += 1;
                }
            }
        }
        assert!(checked > 2000, "{checked}");
    }
}

#[test]
fn a_quarter_of_a_school_fills_the_view_and_shares_its_steering_between_the_ticks() {
    let sea = TestSea::new(1);
    let cruise = CruiseTick::alone(0, 0.0);
    let mut school = School::new(MAX_FISH, 1, &cruise.surroundings(&sea));
    school.set_target_count(DEFAULT_FISH);
    (0..40).for_each(|_| school.tick(&cruise.surroundings(&sea)));
    assert!(ViewStats::of(&snapshot(&school).0, cruise.camera, cruise.forward).teems());
    for _ in 0..TICKS_PER_STEP {
        let before = fish_in_stable_order(&school);
        school.tick(&cruise.surroundings(&sea));
        let pairs = before.iter().zip(fish_in_stable_order(&school));
        let steered = pairs.filter(|(then, now)| then.velocity() != now.velocity());
        assert!((2000..=2048).contains(&steered.count()));
    }
}
