//! Tests that fish leave and return smoothly when fewer or more are wanted.

use super::*;
use crate::school::measures::View;

fn fades(school: &School) -> Vec<u8> {
    let mut fades: Vec<u8> = school.fish().iter().map(Fish::fade).collect();
    fades.resize(school.fish.len(), FADED);
    fades
}

#[test]
fn a_large_school_that_starts_small_swims_as_a_small_one_does() {
    let tank = Tank::new(1);
    let start = Cruise::in_battle(0, 9.0);
    let mut school = School::with_live(MAX_FISH, DEFAULT_FISH, 1, &start.surroundings(&tank));
    for tick in 0..40 {
        school.set_live(DEFAULT_FISH);
        school.tick(&Cruise::in_battle(tick, 9.0).surroundings(&tank));
    }
    let small = after_a_battle(DEFAULT_FISH, 1, 40, School::tick);
    assert_eq!(school.hash(), small.hash());
}

#[test]
fn a_school_settles_at_whole_tribes_of_every_species_within_its_size() {
    let plain = Plain(-30.0, Vec::new());
    let surroundings = undisturbed(&plain, MIDWATER);
    let mut school = School::new(2048, 1, &surroundings);
    for (asked, given) in [(1000, 1024), (1, 512), (0, 0), (1100, 1152), (9999, 2048)] {
        school.set_live(asked);
        (0..60).for_each(|_| school.tick(&surroundings));
        assert_eq!(
            (school.live(), school.fish().len()),
            (asked.min(2048), given)
        );
        assert!(school.fish().iter().all(|fish| fish.fade() == 0));
        for species in 0..SPECIES as u8 {
            let kin = school.fish().iter().filter(|it| it.species() == species);
            assert!(kin.count().abs_diff(given / SPECIES) < tribe::TRIBE_FISH);
        }
    }
}

#[test]
fn no_fish_pops_in_or_out_however_the_count_is_thrown_about() {
    let plain = Plain(-30.0, Vec::new());
    let surroundings = undisturbed(&plain, MIDWATER);
    let mut school = School::new(2000, 1, &surroundings);
    let (mut dice, mut changes) = (Dice::new(1, "counts"), 0);
    for _ in 0..900 {
        if dice.below(20) == 0 {
            school.set_live(dice.below(2400));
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
        let (tank, cruise) = (Tank::new(seed), Cruise::alone(0, 0.0));
        let mut school = School::with_live(DEFAULT_FISH, 0, seed, &cruise.surroundings(&tank));
        let mut rocks = Vec::new();
        tank.rocks_near(school.centre(), BOX_M / 2.0, &mut |rock| rocks.push(*rock));
        school.set_live(DEFAULT_FISH);
        let mut checked = 0;
        for _ in 0..50 {
            school.tick(&cruise.surroundings(&tank));
            for fish in school.fish().iter().filter(|fish| fish.fade() == FADED - 1) {
                let place = school.position_m(fish);
                if (place - school.centre()).abs().max_element() < 27.0 {
                    assert!((tank.floor_height(place.x, place.z)..-1.5).contains(&place.y));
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
    let (tank, cruise) = (Tank::new(1), Cruise::alone(0, 0.0));
    let mut school = School::new(MAX_FISH, 1, &cruise.surroundings(&tank));
    school.set_live(DEFAULT_FISH);
    (0..40).for_each(|_| school.tick(&cruise.surroundings(&tank)));
    assert!(View::of(&snapshot(&school).0, cruise.camera, cruise.forward).teems());
    for _ in 0..TICKS_PER_STEP {
        let before = roll_call(&school);
        school.tick(&cruise.surroundings(&tank));
        let pairs = before.iter().zip(roll_call(&school));
        let steered = pairs.filter(|(then, now)| then.velocity() != now.velocity());
        assert!((2000..=2048).contains(&steered.count()));
    }
}
