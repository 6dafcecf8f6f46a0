//! Tests of the school as a whole: its bookkeeping here, and shoaling, avoidance, population,
//! culling and deferring in the files beside this.

mod avoidance;
mod culling;
mod deferred;
mod population;
mod shoaling;

use glam::Vec3;

use super::fish::{FADED, Fish, to_metres};
use super::testing::*;
use super::*;
use crate::base::maths::{Capsule, FastMinMax, Rng, TICK_S};
use crate::sim::sea::map::SPECIES;

/// A level seabed at this height, with these rocks.
struct FlatSeabed(f32, Vec<Capsule>);

impl Habitat for FlatSeabed {
    fn floor_height(&self, _: f32, _: f32) -> f32 {
        self.0
    }

    fn rocks_near(&self, _: Vec3, _: f32, visit: &mut dyn FnMut(&Capsule)) {
        self.1.iter().for_each(visit);
    }
}

fn undisturbed(habitat: &dyn Habitat, centre: Vec3) -> Surroundings<'_> {
    Surroundings {
        centre,
        habitat,
        hulls: &[],
        threats: &[],
        lane: None,
    }
}

const MIDWATER: Vec3 = Vec3::new(0.0, -12.0, 0.0);

/// The fish in an order that lasts, so that each can be followed from tick to tick.
fn fish_in_stable_order(school: &School) -> Vec<Fish> {
    let mut fish = school.fish().to_vec();
    for chunk in &school.chunks[..school.active_chunks] {
        fish[chunk.fish.clone()].sort_by_key(Fish::id);
    }
    fish
}

fn after_a_battle(
    count: usize,
    seed: u64,
    ticks: u32,
    tick: fn(&mut School, &Surroundings),
) -> School {
    let sea = TestSea::new(1);
    let mut school = School::new(
        count,
        seed,
        &CruiseTick::in_battle(0, 9.0).surroundings(&sea),
    );
    for now in 0..ticks {
        tick(
            &mut school,
            &CruiseTick::in_battle(now, 9.0).surroundings(&sea),
        );
    }
    school
}

#[test]
fn the_same_seed_gives_the_same_school_and_another_seed_another() {
    let hash = |seed, ticks| after_a_battle(1000, seed, ticks, School::tick).hash();
    assert_eq!(hash(1, 200), hash(1, 200));
    assert_ne!(hash(1, 200), hash(2, 200));
    assert_ne!(hash(1, 200), hash(1, 201));
}

#[cfg(target_arch = "arm")]
#[test]
fn simd_with_the_consoles_floats_swims_bit_for_bit_as_portable_code_does() {
    let portable = after_a_battle(2001, 3, 600, School::tick_portably);
    let simd = std::thread::spawn(|| {
        flush_to_zero();
        after_a_battle(2001, 3, 600, School::tick)
    });
    assert!(simd.join().unwrap().fish() == portable.fish());
}

#[test]
fn a_school_of_any_size_keeps_every_fish_and_moves_each_in_every_tick() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let surroundings = undisturbed(&seabed, MIDWATER);
    for count in [0, 1, 2, 3, 129, 513, 4095, MAX_FISH] {
        let mut school = School::new(count, 1, &surroundings);
        for _ in 0..6 {
            let before = fish_in_stable_order(&school);
            let places: Vec<Vec3> = before.iter().map(|it| school.position_m(it)).collect();
            school.tick(&surroundings);
            assert_eq!(school.fish().len(), count);
            for ((then, place), now) in before.iter().zip(places).zip(fish_in_stable_order(&school))
            {
                assert_eq!((then.id(), then.species()), (now.id(), now.species()));
                let moved_m = school.position_m(&now) - place;
                let moved_m = moved_m - (moved_m / BOX_M).round() * BOX_M;
                let swum_m = School::velocity_m_per_s(then) * TICK_S;
                assert!(moved_m.length() > 0.01, "{count} fish");
                assert!(moved_m.distance(swum_m) < 0.002, "{count} fish");
            }
        }
    }
}

#[test]
fn a_school_holds_no_more_than_its_limit_and_as_many_of_each_species() {
    let school = after_a_battle(MAX_FISH + 1, 1, 2, School::tick);
    let mut counts = [0; SPECIES];
    for fish in school.fish() {
        counts[usize::from(fish.species())] += 1;
    }
    assert_eq!(counts, [MAX_FISH / SPECIES; SPECIES]);
}

#[test]
fn half_of_the_fish_steer_in_each_tick_and_all_in_two() {
    let mut school = after_a_battle(DEFAULT_FISH, 1, 20, School::tick);
    let sea = TestSea::new(1);
    let cruise = CruiseTick::in_battle(20, 9.0);
    let [first, second] = [(); 2].map(|()| {
        let before = fish_in_stable_order(&school);
        school.tick(&cruise.surroundings(&sea));
        let steered = |(then, now): (&Fish, Fish)| then.velocity() != now.velocity();
        before
            .iter()
            .zip(fish_in_stable_order(&school))
            .map(steered)
            .collect::<Vec<_>>()
    });
    assert!(first.iter().zip(&second).all(|(a, b)| !(a & b)));
    for steered in [first, second] {
        // A fish that has just wrapped into the seabed spends its step on getting out.
        assert!(steered.iter().filter(|&&steered| steered).count() > DEFAULT_FISH * 49 / 100);
    }
}

#[test]
fn fish_stay_put_when_the_box_moves_save_those_left_behind_which_wrap() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let start = Vec3::new(-990.0, -12.0, 990.0);
    let mut school = School::new(DEFAULT_FISH, 1, &undisturbed(&seabed, start));
    let places = |school: &School| -> Vec<Vec3> {
        fish_in_stable_order(school)
            .iter()
            .map(|fish| school.position_m(fish))
            .collect()
    };
    let before = places(&school);
    school.tick(&undisturbed(&seabed, start + Vec3::X * 8.0));
    assert_eq!(school.centre(), start + Vec3::X * 8.0);
    let mut wrapped = 0;
    for (then, now) in before.into_iter().zip(places(&school)) {
        let behind_m = school.centre().x - then.x - BOX_M / 2.0;
        if behind_m.abs() > 0.1 && (then.z - start.z).abs() < 31.9 {
            let wrap = Vec3::X * if behind_m > 0.0 { BOX_M } else { 0.0 };
            assert!(now.distance(then + wrap) < 0.1, "{then} to {now}");
            wrapped += usize::from(behind_m > 0.0);
        }
    }
    assert!(wrapped > 100);
    for fish in school.fish() {
        let offset_m = Vec3::from_array(school.offset(fish).map(f32::from)) / UNITS_PER_M;
        assert_eq!(school.centre() + offset_m, school.position_m(fish));
    }
}

#[test]
fn absurd_surroundings_and_a_crush_of_fish_do_no_lasting_harm() {
    let mut rng = Rng::new(1, "absurd");
    let mut number = || match rng.below(12) {
        0 => [f32::NAN, f32::INFINITY, -3e38, 1e-40, 0.0, -70_000.0][rng.below(6)],
        _ => rng.between(-30.0, 30.0),
    };
    let mut capsules = |count| -> Vec<Capsule> {
        let capsule = |_| Capsule {
            a: Vec3::new(number(), number(), number()),
            b: Vec3::new(number(), number(), number()),
            radius: number(),
        };
        (0..count).map(capsule).collect()
    };
    let rocky = FlatSeabed(-30.0, capsules(2 * MAX_ROCKS));
    let calm = FlatSeabed(-30.0, Vec::new());
    let mut school = School::new(1000, 1, &undisturbed(&rocky, MIDWATER));
    for tick in 0..60 {
        if tick % 20 == 0 {
            pack_into_a_ball(&mut school, 0.0);
        }
        school.tick(&Surroundings {
            hulls: &capsules(2 * MAX_HULLS),
            threats: &capsules(2 * MAX_THREATS),
            ..undisturbed(&rocky, MIDWATER)
        });
    }
    for centre in [Vec3::NAN, Vec3::INFINITY, Vec3::MIN, MIDWATER] {
        school.tick(&undisturbed(&calm, centre));
    }
    let (positions, _) = snapshot(&school);
    assert!(
        positions
            .iter()
            .all(|place| (-30.0..-1.5).contains(&place.y))
    );
}
