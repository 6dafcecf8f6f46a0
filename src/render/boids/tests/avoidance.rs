//! Tests that the fish keep out of rock, seabed, air and hulls, and flee torpedoes and blasts.

use super::*;

/// How far the camera sees fish.
const SIGHT_M: f32 = 42.0;

/// Sails for 15 seconds, and checks that no fish that the camera could see is ever out of the water.
fn assert_seen_fish_are_in_water(seed: u64, script: impl Fn(u32) -> CruiseTick) {
    let sea = TestSea::new(seed);
    let mut school = School::new(DEFAULT_FISH, seed, &script(0).surroundings(&sea));
    let mut close_to_rock = 0;
    for tick in 0..900 {
        let cruise = script(tick);
        school.tick(&cruise.surroundings(&sea));
        if tick % 15 != 14 {
            continue;
        }
        let mut rocks = Vec::new();
        sea.rocks_near(school.centre(), BOX_M / 2.0, &mut |rock| rocks.push(*rock));
        for place in snapshot(&school).0 {
            let seen = place - cruise.camera;
            if seen.length() < SIGHT_M && seen.dot(cruise.forward) > 0.7 * seen.length() {
                let gap_m = rocks
                    .iter()
                    .map(|rock| rock.distance(place))
                    .fold(f32::MAX, f32::at_most);
                assert!(gap_m > 0.0, "{gap_m} m from rock at tick {tick}");
                assert!(
                    place.y > sea.floor_height(place.x, place.z),
                    "{place} at tick {tick}"
                );
                assert!(place.y < -1.5, "{place} at tick {tick}");
                close_to_rock += usize::from(gap_m < 2.0);
            }
        }
    }
    assert!(
        close_to_rock > 200,
        "only {close_to_rock} fish came near a rock"
    );
}

#[test]
fn fish_in_sight_are_never_in_rock_seabed_or_air() {
    assert_seen_fish_are_in_water(1, |tick| CruiseTick::alone(tick, 9.0));
}

#[test]
fn fish_that_wrap_as_the_camera_swings_are_in_the_water_before_they_are_seen() {
    assert_seen_fish_are_in_water(2, |tick| {
        let (sine, cosine) = libm::sincosf(tick as f32 * TICK_S * 25.0 / 24.0);
        CruiseTick {
            forward: Vec3::new(cosine, 0.0, sine),
            ..CruiseTick::alone(tick, 3.0)
        }
    });
}

#[test]
fn fish_flow_round_a_pillar_without_stalling_or_needing_to_be_stopped() {
    let pillar = Capsule {
        a: Vec3::Y * -30.0,
        b: Vec3::ZERO,
        radius: 8.0,
    };
    let seabed = FlatSeabed(-30.0, vec![pillar]);
    let surroundings = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(2048, 1, &surroundings);
    let mut near = 0;
    let mut scraping = 0;
    let mut total_m_per_s = 0.0;
    for tick in 0..1200 {
        school.tick(&surroundings);
        for fish in school
            .fish()
            .iter()
            .filter(|_| tick >= 300 && tick % 10 == 0)
        {
            let gap_m = pillar.distance(school.position_m(fish));
            if gap_m < 3.5 {
                near += 1;
                scraping += usize::from(gap_m < 0.5);
                total_m_per_s += School::velocity_m_per_s(fish).length();
            }
        }
    }
    assert!(near > 2000 && scraping * 50 < near, "{scraping} of {near}");
    assert!(total_m_per_s / near as f32 > 2.0);
}

/// A school in open water, the same school a second later, and where a shoal will be by then.
fn ambush(seabed: &FlatSeabed) -> (School, School, Vec3) {
    let school = School::new(DEFAULT_FISH, 1, &undisturbed(seabed, MIDWATER));
    let mut later = school.clone();
    (0..60).for_each(|_| later.tick(&undisturbed(seabed, MIDWATER)));
    let (places, _) = snapshot(&later);
    let crowding = |&own: &Vec3| {
        places
            .iter()
            .filter(|place| place.distance(own) < 1.5)
            .count()
    };
    let central = places
        .iter()
        .copied()
        .filter(|place| place.distance(MIDWATER) < 10.0);
    let target = central.max_by_key(crowding).unwrap();
    (school, later, target)
}

fn count_inside(school: &School, capsule: &Capsule) -> usize {
    let is_inside = |fish: &&Fish| capsule.distance(school.position_m(fish)) < 0.0;
    school.fish().iter().filter(is_inside).count()
}

/// The place at `tick` of something that passes `target` after a second, going along x.
fn passing(target: Vec3, speed_m_per_s: f32, tick: u32) -> Vec3 {
    target + Vec3::X * (speed_m_per_s * (tick as f32 * TICK_S - 1.0))
}

#[test]
fn a_boat_at_full_speed_runs_through_a_shoal_and_over_no_fish() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let (mut school, _, target) = ambush(&seabed);
    let mut unwarned = school.clone();
    let (mut hit, mut hit_unwarned) = (0, 0);
    for tick in 0..150 {
        let boat = hull(passing(target, 9.0, tick), Vec3::X);
        school.tick(&Surroundings {
            hulls: &[boat],
            ..undisturbed(&seabed, MIDWATER)
        });
        unwarned.tick(&undisturbed(&seabed, MIDWATER));
        if tick >= TICKS_PER_STEP {
            hit += count_inside(&school, &boat);
            hit_unwarned += count_inside(&unwarned, &boat);
        }
    }
    assert!(
        hit == 0 && hit_unwarned > 100,
        "{hit}, and {hit_unwarned} unwarned"
    );
}

#[test]
fn fish_burst_out_of_a_torpedos_path_before_it_arrives() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let (mut school, unwarned, target) = ambush(&seabed);
    let mut flashing = 0;
    for tick in 1..=60 {
        let a = passing(target, 25.0, tick);
        let b = a + Vec3::X * 12.0;
        let radius = 3.5;
        school.tick(&Surroundings {
            threats: &[Capsule { a, b, radius }],
            ..undisturbed(&seabed, MIDWATER)
        });
        flashing = flashing.max(
            school
                .fish()
                .iter()
                .filter(|fish| fish.turning() > 240)
                .count(),
        );
    }
    let torpedo = Capsule::sphere(target, 1.5);
    assert!(count_inside(&unwarned, &torpedo) >= 15);
    assert_eq!(count_inside(&school, &torpedo), 0);
    assert!(flashing >= 20, "{flashing}");
}

#[test]
fn a_blast_sends_fish_flying_outward_and_then_they_calm_down() {
    let seabed = FlatSeabed(-30.0, Vec::new());
    let calm = undisturbed(&seabed, MIDWATER);
    let mut school = School::new(DEFAULT_FISH, 1, &calm);
    let threats = &[Capsule::sphere(MIDWATER, 14.0)];
    (0..20).for_each(|_| school.tick(&Surroundings { threats, ..calm }));
    let (places, velocities) = snapshot(&school);
    let caught: Vec<usize> = (0..places.len())
        .filter(|&i| places[i].distance(MIDWATER) < 12.0)
        .collect();
    assert!(caught.len() > 50);
    for index in caught {
        let outward = (places[index] - MIDWATER).normalize();
        assert!(velocities[index].dot(outward) > 3.0);
        assert!(school.fish()[index].turning() > 240);
    }
    (0..300).for_each(|_| school.tick(&calm));
    assert!(
        snapshot(&school)
            .1
            .iter()
            .all(|velocity| velocity.length() < 5.0)
    );
}

#[test]
fn a_beam_far_longer_than_the_box_is_heeded_all_along() {
    let beam = Capsule {
        a: MIDWATER - Vec3::new(190.0, 0.0, 40.0),
        b: MIDWATER + Vec3::new(190.0, 0.0, 40.0),
        radius: 4.0,
    };
    let [heeding, free] = [vec![beam], Vec::new()].map(|rocks| {
        let seabed = FlatSeabed(-30.0, rocks);
        let mut school = School::new(DEFAULT_FISH, 1, &undisturbed(&seabed, MIDWATER));
        (0..150).for_each(|_| school.tick(&undisturbed(&seabed, MIDWATER)));
        let is_inside = |place: &&Vec3| beam.distance(**place) < 0.0 && place.x.abs() < 28.0;
        snapshot(&school).0.iter().filter(is_inside).count()
    });
    assert!(heeding == 0 && free > 30, "{heeding} {free}");
}

#[test]
fn the_last_rock_hull_and_threat_that_fit_are_heeded() {
    let elsewhere = Capsule::sphere(MIDWATER + Vec3::Y * 25.0, 1.0);
    let [rock, boat, blast] =
        [-20.0, 0.0, 20.0].map(|x| Capsule::sphere(MIDWATER + Vec3::X * x, 8.0));
    let ending_with = |last, count| [vec![elsewhere; count - 1], vec![last]].concat();
    let seabed = FlatSeabed(-30.0, ending_with(rock, MAX_ROCKS));
    let empty = FlatSeabed(-30.0, Vec::new());
    let full = Surroundings {
        hulls: &ending_with(boat, MAX_HULLS),
        threats: &ending_with(blast, MAX_THREATS),
        ..undisturbed(&seabed, MIDWATER)
    };
    let [heeding, free] = [full, undisturbed(&empty, MIDWATER)].map(|surroundings| {
        let mut school = School::new(MAX_FISH, 1, &surroundings);
        (0..150).for_each(|_| school.tick(&surroundings));
        [rock, boat, blast].map(|capsule| count_inside(&school, &capsule))
    });
    assert!(
        heeding == [0; 3] && free.iter().all(|&count| count > 50),
        "{heeding:?} {free:?}"
    );
}
