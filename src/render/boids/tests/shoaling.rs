//! Tests that the fish form shoals, fill the view and swim smoothly.

use super::*;

fn assert_teems_with_small_shoals(log: &CruiseLog) {
    let is_fine = log.teeming >= 0.9 && (15..=80).contains(&log.shoal_size);
    assert!(is_fine && log.schooling.is_a_school(), "{log:?}");
}

#[test]
fn a_new_school_is_already_in_shoals() {
    assert_teems_with_small_shoals(&sail(1, 1, |tick| CruiseTick::alone(tick, 0.0)));
}

#[test]
fn fish_school_and_fill_the_view_whether_the_box_rests_or_travels() {
    for (seed, speed_m_per_s) in [(1, 0.0), (2, 9.0)] {
        assert_teems_with_small_shoals(&sail(seed, 1800, |tick| {
            CruiseTick::alone(tick, speed_m_per_s)
        }));
    }
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "slow under emulation, and the same on every machine"
)]
fn sweep_shoals_never_coarsen_into_a_few_clumps() {
    assert_teems_with_small_shoals(&sail(3, 20_000, |tick| CruiseTick::alone(tick, 3.0)));
}

#[test]
fn a_random_scatter_is_no_school_but_becomes_one() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let surroundings = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(DEFAULT_FISH, 1, &surroundings);

    strew(&mut school);
    let before = schooling(&school, &seabed);
    assert!(
        before.local_alignment < 0.5 && before.clustering > 0.8,
        "{before:?}"
    );
    for _ in 0..3600 {
        school.tick(&surroundings);
    }
    let after = schooling(&school, &seabed);
    assert!(after.is_a_school(), "{after:?}");
}

#[test]
fn shoals_split_and_merge_in_open_water_and_keep_to_their_species() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let surroundings = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(2048, 1, &surroundings);
    let mut labels_after = |ticks| {
        (0..ticks).for_each(|_| school.tick(&surroundings));
        let fish = fish_in_stable_order(&school);

        let places: Vec<Vec3> = fish.iter().map(|fish| school.position_m(fish)).collect();
        (shoals(&places), places, fish)
    };
    let (first, places_then, fish) = labels_after(600);
    let (second, places_now, _) = labels_after(2400);
    let (mut splits, mut merges, mut together, mut alike) = (0, 0, 0, 0);
    for a in 0..fish.len() {
        for b in 0..a {
            // The short way round, so that a shoal that is wrapping doesn't seem to have split.
            let apart = |places: &[Vec3]| {
                let offset = (places[a] - places[b]).abs();
                offset.min(BOX_M - offset).length() > 10.0
            };
            let is_kin = a / chunk::CHUNK_FISH == b / chunk::CHUNK_FISH;
            splits += usize::from(is_kin && first[a] == first[b] && apart(&places_now));
            merges += usize::from(is_kin && second[a] == second[b] && apart(&places_then));
            together += usize::from(second[a] == second[b]);
            alike += usize::from(second[a] == second[b] && fish[a].species() == fish[b].species());
        }
    }
    assert!(
        splits * 10 > together && merges * 10 > together,
        "{splits} {merges} {together}"
    );
    assert!(alike * 10 > together * 7, "{alike} of {together}");
}

#[test]
fn fish_cruise_level_and_wheel_without_jitter() {
    let sea = TestSea::new(1);
    let cruise = CruiseTick::alone(0, 0.0);
    let mut school = School::new(DEFAULT_FISH, 1, &cruise.surroundings(&sea));
    let mut velocities_after = |ticks| -> Vec<Vec3> {
        (0..ticks).for_each(|_| school.tick(&cruise.surroundings(&sea)));
        fish_in_stable_order(&school)
            .iter()
            .map(School::velocity_m_per_s)
            .collect()
    };
    let [a, b, c, later] = [300, 2, 2, 300].map(&mut velocities_after);
    let mean =
        |measure: &dyn Fn(usize) -> f32| (0..a.len()).map(measure).sum::<f32>() / a.len() as f32;
    assert!((2.0..3.0).contains(&mean(&|i| a[i].length())));
    assert!(mean(&|i| a[i].y.abs()) < 0.4);
    let jitter_rad =
        mean(&|i| (a[i].normalize() + c[i].normalize() - 2.0 * b[i].normalize()).length());
    assert!(jitter_rad.to_degrees() < 1.0, "{jitter_rad}");
    let wheeled_rad =
        mean(&|i| libm::acosf(a[i].normalize().dot(later[i].normalize()).at_most(1.0)));
    assert!(wheeled_rad.to_degrees() > 20.0, "{wheeled_rad}");
}

#[test]
fn after_a_cut_to_another_place_the_shoals_are_there_at_once() {
    let sea = TestSea::new(1);
    let mut school = after_a_battle(DEFAULT_FISH, 1, 10, School::tick);
    let elsewhere = CruiseTick::alone(3000, 9.0);
    school.tick(&elsewhere.surroundings(&sea));
    assert!(schooling(&school, &sea).is_a_school());
    assert!(ViewStats::of(&snapshot(&school).0, elsewhere.camera, elsewhere.forward).teems());
}

#[test]
fn fish_crowded_into_the_shallows_still_school() {
    let shallows = FlatSeabed(-14.0, Vec::new());
    let surroundings = undisturbed(&shallows, Vec3::Y * -7.0);
    let mut school = School::new(DEFAULT_FISH, 1, &surroundings);
    (0..1800).for_each(|_| school.tick(&surroundings));
    let crowded = schooling(&school, &shallows);

    assert!(crowded.is_a_school(), "{crowded:?}");
}

#[test]
fn hundreds_of_fish_stay_in_view_during_a_dive_in_water_deeper_than_the_box() {
    let abyss = FlatSeabed(-400.0, Vec::new());
    let start = Vec3::Y * -50.0;
    let mut school = School::new(DEFAULT_FISH, 1, &undisturbed(&abyss, start));
    for tick in 0..2000 {
        let centre = start - Vec3::Y * (tick as f32 * TICK_S * 3.0);
        school.tick(&undisturbed(&abyss, centre));
        if tick % 20 == 0 {
            let view = ViewStats::of(&snapshot(&school).0, centre - Vec3::X * 24.0, Vec3::X);
            assert!(view.fish >= 200, "{view:?} at tick {tick}");
        }
    }
}
