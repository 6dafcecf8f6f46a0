//! The Salvager's picture keeps to its palettes and to the budget, and shows what it should.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::studio::{DECKS, Shot, Studio};
use crate::content::Checkout;
use crate::content::palette::{Mood, Palettes};
use crate::desktop::pica::Picture;
use crate::gfx::aboard::{Figure, Stance};
use crate::gfx::frame::limits::*;
use crate::gfx::frame::{Program, Target};
use crate::maths::{Dice, direction};
use crate::salvage::{Dressing, Floor, Ground, Night, Role};

fn colours(picture: &Picture) -> BTreeSet<[u8; 3]> {
    picture.rgb.as_chunks().0.iter().copied().collect()
}

fn altered(a: &Picture, b: &Picture) -> usize {
    let pairs = a.rgb.as_chunks::<3>().0.iter().zip(b.rgb.as_chunks().0);
    pairs.filter(|(a, b)| a != b).count()
}

/// The floor with all its objects of a role taken away.
fn without(floor: &Floor, role: Role) -> Dressing {
    let mut dressing = floor.dressing().clone();
    for (placed, object) in dressing.objects.iter_mut().zip(&floor.objects) {
        placed.enabled &= object.prop.role != Some(role);
    }
    dressing
}

/// In stereo from the first room's door, across it to the hull, with a suspicious guard in the way.
fn across_a_room(floor: &Floor) -> Shot {
    let place = |x, y, z| floor.rooms[0].to_world.transform_point3(Vec3::new(x, y, z));
    Shot {
        slider: 1.0,
        guards: vec![Figure {
            at: place(0.0, 0.0, 0.9).xz(),
            bearing_rad: 0.3,
            walked_m: 0.2,
            suspicion: 0.6,
        }],
        ..Shot::new(place(2.0, 0.0, 0.0).xz(), place(-2.4, 1.3, 0.0))
    }
}

fn first_floor(studio: &mut Studio) -> Floor {
    studio.lay_out(&studio.boarding.plan(0, 1).unwrap())
}

fn assert_keeps_to(studio: &Studio, mood: Mood, fewest: usize) {
    let [left, right] = [Target::Left, Target::Right].map(|eye| studio.pica.picture(eye));
    assert!(altered(&left, &right) > 1000, "{mood:?} is flat");
    for used in [colours(&left), colours(&right)] {
        let palette = studio.palettes.of(mood).colours();
        let strays: Vec<_> = used.iter().filter(|it| !palette.contains(it)).collect();
        assert!(strays.is_empty(), "{mood:?} has {strays:?}");
        assert!(used.len() >= fewest, "{mood:?} has {} colours", used.len());
    }
}

#[test]
fn every_pixel_of_both_eyes_is_a_colour_of_the_moods_palette_with_steps_or_without() {
    for (steps, fewest) in [(3, 33), (0, 8)] {
        let palettes = Palettes::load(&Checkout, None, steps).unwrap();
        let mut studio = Studio::with(&Checkout, DECKS[0], palettes);
        let floor = first_floor(&mut studio);
        for (mood, memory) in [(Mood::Day, 0.0), (Mood::Night, 0.0), (Mood::Memory, 1.0)] {
            if mood != Mood::Memory {
                studio.build(&floor, mood);
            }
            for stance in [Stance::Upright, Stance::Hiding(0), Stance::Lying] {
                let shot = Shot {
                    memory,
                    stance,
                    ..across_a_room(&floor)
                };
                studio.shoot(&floor, floor.dressing(), &shot);
                assert_keeps_to(&studio, mood, fewest);
            }
        }
        studio.shoot_boat(Vec3::new(-10.0, 2.0, -9.0), Mood::Cutscene);
        assert_keeps_to(&studio, Mood::Cutscene, fewest);
        assert!(
            studio
                .frame
                .draws
                .iter()
                .any(|it| it.program == Program::FarFish)
        );
    }
}

#[test]
fn that_view_has_portholes_beams_lamps_and_a_guard_in_it() {
    let mut studio = Studio::new(DECKS[0]);
    let floor = first_floor(&mut studio);
    studio.build(&floor, Mood::Night);
    let shot = across_a_room(&floor);
    let whole = studio.shoot(&floor, floor.dressing(), &shot);
    let alone = Shot {
        guards: Vec::new(),
        ..shot.clone()
    };
    assert!(altered(&whole, &studio.shoot(&floor, floor.dressing(), &alone)) > 2000);
    for (role, fewest) in [
        (Role::Window, 200),
        (Role::Shaft, 500),
        (Role::Lamp, 20_000),
    ] {
        let lacking = studio.shoot(&floor, &without(&floor, role), &shot);
        assert!(altered(&whole, &lacking) > fewest, "{role:?}");
    }
}

#[test]
fn the_sea_moves_in_the_portholes_and_nowhere_else() {
    let mut studio = Studio::new(DECKS[0]);
    let floor = first_floor(&mut studio);
    studio.build(&floor, Mood::Day);
    let is_window = |&it: &usize| floor.objects[it].prop.role == Some(Role::Window);
    let window = (0..floor.objects.len()).find(is_window).unwrap();
    let glass = Vec3::from(floor.dressing().objects[window].to_world.translation);
    let shot = Shot::new(glass.xz() - Vec2::X * glass.x.signum() * 0.6, glass);
    let before = studio.shoot(&floor, floor.dressing(), &shot);
    let wall = studio.shoot(&floor, &without(&floor, Role::Window), &shot);
    (0..90).for_each(|_| studio.berth.tick());
    let after = studio.shoot(&floor, floor.dressing(), &shot);
    assert!(altered(&before, &after) > 20);
    let [before, after, wall] = [&before, &after, &wall].map(|it| it.rgb.as_chunks::<3>().0);
    let walled = (0..wall.len()).filter(|&it| before[it] == wall[it]);
    assert!(walled.clone().count() > 50_000 && walled.into_iter().all(|it| after[it] == wall[it]));
}

#[test]
fn the_memory_is_the_inspection_with_no_guards_and_is_drawn_only_while_it_shows() {
    let mut studio = Studio::new(DECKS[0]);
    let floor = first_floor(&mut studio);
    studio.build(&floor, Mood::Night);
    let (shot, dark) = (across_a_room(&floor), without(&floor, Role::Lamp));
    let [night, half, memory] = [0.0, 0.5, 1.0].map(|memory| {
        let picture = studio.shoot(
            &floor,
            &dark,
            &Shot {
                memory,
                ..shot.clone()
            },
        );
        (picture.rgb, studio.frame.cost().triangles[0])
    });
    let empty = Shot {
        guards: Vec::new(),
        memory: 1.0,
        ..shot
    };
    assert!(studio.shoot(&floor, floor.dressing(), &empty).rgb == memory.0);
    // The sea, the beams and the guard are only near to the mean of the two.
    let blends = night.0.iter().zip(&memory.0).map(|(a, b)| a.midpoint(*b));
    let mixed = blends
        .zip(&half.0)
        .filter(|(blend, drawn)| blend.abs_diff(**drawn) <= 1);
    assert!(mixed.count() > half.0.len() * 85 / 100);
    assert!(memory.1 != night.1 && half.1 > night.1);
}

#[test]
fn a_room_is_drawn_only_through_an_open_door_by_night_and_in_the_memory() {
    let mut studio = Studio::new(DECKS[0]);
    let floor = first_floor(&mut studio);
    studio.build(&floor, Mood::Night);
    let door = floor.doors[0];
    for memory in [0.0, 1.0] {
        let [shut, open] = [0.0, 1.0].map(|open| {
            let shot = Shot {
                memory,
                doors: vec![open],
                ..Shot::new(
                    door.at - door.across * 1.6,
                    Vec3::new(door.at.x, 1.3, door.at.y),
                )
            };
            let picture = studio.shoot(&floor, floor.dressing(), &shot);
            (picture, studio.frame.cost().triangles[0])
        });
        assert!(altered(&shut.0, &open.0) > 20_000 && open.1 > shut.1 + 1000);
    }
}

/// What the HUD and the bottom screen are left.
const SPARE_DRAWS: usize = 8;
const SPARE_TRIANGLES: usize = 600;
const SPARE_COMMAND_BYTES: usize = 12 * 1024;

fn assert_fits(studio: &Studio, when: &str) {
    let (cost, fill) = (studio.frame.cost(), studio.pica.fill());

    assert!(
        cost.draws[0] + SPARE_DRAWS <= BUDGET_DRAWS
            && cost.triangles[0] + SPARE_TRIANGLES <= BUDGET_TRIANGLES
            && cost.command_bytes + SPARE_COMMAND_BYTES <= BUDGET_COMMAND_BYTES
            && fill.iter().all(|&fragments| fragments <= BUDGET_FILL),
        "{when}: {cost:?}, fill {fill:?}"
    );
}

#[test]
fn the_deepest_floors_fit_the_budget_while_the_memory_fades_in_with_every_door_open() {
    let mut dice = Dice::new(1, "views");
    for deck in &DECKS[..3] {
        let mut studio = Studio::new(deck);
        let depth = studio.boarding.floor_count() - 1;
        let floor = studio.lay_out(&studio.boarding.plan(depth, 1).unwrap());
        let night = Night::draw(&floor);
        let ground = Ground::new(&floor, &night.dressing);
        studio.build(&floor, Mood::Night);
        let spaces = (0..floor.rooms.len()).map(Some).chain([None]);
        let spots: Vec<_> = spaces
            .flat_map(|room| ground.standing_spots(room))
            .collect();
        let level = |spot: Vec2| Vec3::new(spot.x, 1.4, spot.y);
        // The length of the passage each way, through some doors each way, and at random.
        let mut views = vec![
            (floor.ladder, level(floor.hatch)),
            (floor.hatch, level(floor.ladder)),
        ];
        for door in floor.doors.iter().rev().step_by(3) {
            views.extend([-0.7, 0.7].map(|back| (door.at + door.across * back, level(door.at))));
        }
        for _ in 0..8 {
            let spot = spots[dice.below(spots.len())];
            views.push((
                spot,
                level(spot) + direction(dice.between(0.0, TAU), dice.between(-0.4, 0.3)),
            ));
        }
        for (spot, target) in views {
            let guard = |index: usize| Figure {
                at: spot.lerp(target.xz(), 0.2)
                    + (target.xz() - spot).normalize() * (1.5 + 2.0 * index as f32),
                bearing_rad: index as f32,
                walked_m: 0.0,
                suspicion: 1.0,
            };
            let shot = Shot {
                slider: 1.0,
                memory: 0.4,
                doors: vec![1.0; floor.doors.len()],
                guards: (0..floor.plan.guards).map(guard).collect(),
                ..Shot::new(spot, target)
            };
            studio.shoot(&floor, &night.dressing, &shot);
            assert_fits(&studio, &format!("{deck}, from {spot} to {target}"));
        }
        for side in [0, 2, 4] {
            studio.shoot_boat(direction(side as f32, 0.2) * 18.0, Mood::Cutscene);
            assert_fits(&studio, &format!("{deck}, outside"));
        }
    }
}
