//! The Salvager's picture keeps to its palettes and to the budget, and shows what it should.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::assets::RepoStorage;
use crate::base::assets::palette::{PaletteKind, Palettes};
use crate::base::maths::{Rng, direction};
use crate::desktop::testing::interior_rig::{DECKS, InteriorRig, InteriorShot};
use crate::gpu::frame::limits::*;
use crate::gpu::frame::{Program, RenderTarget};
use crate::gpu::pica::Screenshot;
use crate::render::interior::{
    BoatPose, Expression, Gesture, GuardFigure, GuardPose, PlayerStance,
};
use crate::sim::heist::{DoorId, Floor, LightRole, NavMap, Night, ObjectId, PropLayout, RoomId};

fn colours(picture: &Screenshot) -> BTreeSet<[u8; 3]> {
    picture.rgb.as_chunks().0.iter().copied().collect()
}

fn altered(a: &Screenshot, b: &Screenshot) -> usize {
    let pairs = a.rgb.as_chunks::<3>().0.iter().zip(b.rgb.as_chunks().0);
    pairs.filter(|(a, b)| a != b).count()
}

/// The floor with all its objects of a role taken away.
fn without(floor: &Floor, role: LightRole) -> PropLayout {
    let mut layout = floor.day_layout().clone();
    for (placed, object) in layout.objects.iter_mut().zip(&floor.objects) {
        placed.enabled &= object.prop.role != Some(role);
    }
    layout
}

/// In stereo from the first room's door, across it to the hull, with a suspicious guard in the way.
fn across_a_room(floor: &Floor) -> InteriorShot {
    let place = |x, y, z| {
        floor.rooms[RoomId(0)]
            .to_world
            .transform_point3(Vec3::new(x, y, z))
    };
    InteriorShot {
        slider: 1.0,
        guards: vec![GuardFigure {
            position: place(0.0, 0.0, 0.9).xz(),
            bearing_rad: 0.3,
            suspicion: 0.6,
            ..GuardFigure::default()
        }],
        ..InteriorShot::new(place(2.0, 0.0, 0.0).xz(), place(-2.4, 1.3, 0.0))
    }
}

fn first_floor(rig: &mut InteriorRig) -> Floor {
    rig.lay_out(&rig.def.floor_plan(0, 1).unwrap())
}

fn assert_keeps_to(rig: &InteriorRig, kind: PaletteKind, fewest: usize) {
    let [left, right] =
        [RenderTarget::Left, RenderTarget::Right].map(|eye| rig.pica.screenshot(eye));
    assert!(altered(&left, &right) > 1000, "{kind:?} is flat");
    for used in [colours(&left), colours(&right)] {
        let palette = rig.palettes.get(kind).colours();
        let strays: Vec<_> = used.iter().filter(|it| !palette.contains(it)).collect();
        assert!(strays.is_empty(), "{kind:?} has {strays:?}");
        assert!(used.len() >= fewest, "{kind:?} has {} colours", used.len());
    }
}

#[test]
fn every_pixel_of_both_eyes_is_a_colour_of_its_palette_with_steps_or_without() {
    for (steps, fewest) in [(3, 33), (0, 8)] {
        let palettes = Palettes::load(&RepoStorage, None, steps).unwrap();
        let mut rig = InteriorRig::with(&RepoStorage, DECKS[0], palettes);
        let floor = first_floor(&mut rig);
        for (kind, memory) in [
            (PaletteKind::Day, 0.0),
            (PaletteKind::Night, 0.0),
            (PaletteKind::Memory, 1.0),
        ] {
            if kind != PaletteKind::Memory {
                rig.build(&floor, kind);
            }
            for stance in [
                PlayerStance::Upright,
                PlayerStance::Hiding(ObjectId(0)),
                PlayerStance::Lying,
            ] {
                let shot = InteriorShot {
                    memory,
                    stance,
                    ..across_a_room(&floor)
                };
                rig.render(&floor, floor.day_layout(), &shot);
                assert_keeps_to(&rig, kind, fewest);
            }
        }
        rig.render_boat(Vec3::new(-10.0, 2.0, -9.0), Default::default());
        assert_keeps_to(&rig, PaletteKind::Cutscene, fewest);
        assert!(
            rig.frame
                .draws
                .iter()
                .any(|it| it.program == Program::FarFish)
        );
    }
}

#[test]
fn that_view_has_portholes_beams_lamps_and_a_guard_in_it() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Night);
    let shot = across_a_room(&floor);
    let whole = rig.render(&floor, floor.day_layout(), &shot);
    let alone = InteriorShot {
        guards: Vec::new(),
        ..shot.clone()
    };
    assert!(altered(&whole, &rig.render(&floor, floor.day_layout(), &alone)) > 2000);
    for (role, fewest) in [
        (LightRole::Window, 200),
        (LightRole::Shaft, 500),
        (LightRole::Lamp, 20_000),
    ] {
        let lacking = rig.render(&floor, &without(&floor, role), &shot);
        assert!(altered(&whole, &lacking) > fewest, "{role:?}");
    }
}

#[test]
fn the_sea_moves_in_the_portholes_and_nowhere_else() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Day);
    let is_window = |&it: &ObjectId| floor.objects[it].prop.role == Some(LightRole::Window);
    let window = floor.objects.ids().find(is_window).unwrap();
    let glass = Vec3::from(floor.day_layout().objects[window].to_world.translation);
    let shot = InteriorShot::new(glass.xz() - Vec2::X * glass.x.signum() * 0.6, glass);
    let before = rig.render(&floor, floor.day_layout(), &shot);
    let wall = rig.render(&floor, &without(&floor, LightRole::Window), &shot);
    for _ in 0..90 {
        rig.anchorage.tick();
        rig.anchorage.school.end_tick();
    }
    let after = rig.render(&floor, floor.day_layout(), &shot);
    assert!(altered(&before, &after) > 20);
    let [before, after, wall] = [&before, &after, &wall].map(|it| it.rgb.as_chunks::<3>().0);
    let walled = (0..wall.len()).filter(|&it| before[it] == wall[it]);
    assert!(walled.clone().count() > 50_000 && walled.into_iter().all(|it| after[it] == wall[it]));
}

#[test]
fn the_memory_is_the_inspection_with_no_guards_and_is_drawn_only_while_it_shows() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Night);
    let shot = across_a_room(&floor);
    let dark = without(&floor, LightRole::Lamp);
    let [night, half, memory] = [0.0, 0.5, 1.0].map(|memory| {
        let picture = rig.render(
            &floor,
            &dark,
            &InteriorShot {
                memory,
                ..shot.clone()
            },
        );
        (picture.rgb, rig.frame.cost().triangles[0])
    });
    let empty = InteriorShot {
        guards: Vec::new(),
        memory: 1.0,
        ..shot
    };
    assert!(rig.render(&floor, floor.day_layout(), &empty).rgb == memory.0);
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
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Night);
    let door = floor.doors[DoorId(0)];
    for memory in [0.0, 1.0] {
        let [shut, open] = [0.0, 1.0].map(|open| {
            let shot = InteriorShot {
                memory,
                doors: vec![open],
                ..InteriorShot::new(
                    door.at - door.across * 1.6,
                    Vec3::new(door.at.x, 1.3, door.at.y),
                )
            };
            let picture = rig.render(&floor, floor.day_layout(), &shot);
            (picture, rig.frame.cost().triangles[0])
        });
        assert!(altered(&shut.0, &open.0) > 20_000 && open.1 > shut.1 + 1000);
    }
}

/// The share of the budget that is reserved for the HUD and the bottom screen.
const SPARE_DRAWS: usize = 8;
const SPARE_TRIANGLES: usize = 600;
const SPARE_COMMAND_BYTES: usize = 12 * 1024;

fn assert_fits(rig: &InteriorRig, when: &str) {
    let cost = rig.frame.cost();
    let fill = rig.pica.fill();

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
    let mut rng = Rng::new(1, "views");
    for deck in DECKS {
        let mut rig = InteriorRig::new(deck);
        let depth = rig.def.floor_count() - 1;
        let floor = rig.lay_out(&rig.def.floor_plan(depth, 1).unwrap());
        let night = Night::first(&floor);
        let nav = NavMap::new(&floor, &night.layout);
        rig.build(&floor, PaletteKind::Night);
        let spaces = floor.rooms.ids().map(Some).chain([None]);
        let spots: Vec<_> = spaces.flat_map(|room| nav.standing_spots(room)).collect();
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
            let spot = spots[rng.below(spots.len())];
            views.push((
                spot,
                level(spot) + direction(rng.between(0.0, TAU), rng.between(-0.4, 0.3)),
            ));
        }
        for (spot, target) in views {
            let guard = |index: usize| GuardFigure {
                position: spot.lerp(target.xz(), 0.2)
                    + (target.xz() - spot).normalize() * (1.5 + 2.0 * index as f32),
                bearing_rad: index as f32,
                index,
                suspicion: 1.0,
                ..GuardFigure::default()
            };
            let shot = InteriorShot {
                slider: 1.0,
                memory: 0.4,
                doors: vec![1.0; floor.doors.len()],
                guards: (0..floor.plan.guards).map(guard).collect(),
                ..InteriorShot::new(spot, target)
            };
            rig.render(&floor, &night.layout, &shot);
            assert_fits(&rig, &format!("{deck}, from {spot} to {target}"));
        }
        for side in [0, 2, 4] {
            rig.render_boat(direction(side as f32, 0.2) * 18.0, Default::default());
            assert_fits(&rig, &format!("{deck}, outside"));
        }
    }
}

#[test]
fn the_shader_for_few_lamps_is_used_and_draws_just_what_the_whole_one_would() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Night);
    for memory in [0.0, 0.4] {
        let shot = InteriorShot {
            memory,
            slider: 0.0,
            ..across_a_room(&floor)
        };
        let cheap = rig.render(&floor, floor.day_layout(), &shot);
        let draws = rig.frame.draws.iter_mut();
        let swapped = draws.filter(|it| it.program == Program::PosterFewLamps);
        assert!(swapped.map(|it| it.program = Program::Poster).count() > 5);
        assert_eq!(altered(&cheap, &rig.rasterise()), 0);
    }
}

#[test]
fn each_guard_of_a_floor_and_each_of_his_expressions_looks_different_at_arms_length() {
    let mut rig = InteriorRig::new(DECKS[2]);
    let floor = rig.lay_out(&rig.def.floor_plan(4, 1).unwrap());
    rig.build(&floor, PaletteKind::Night);
    let guards = (1..4).map(|index| (index, Expression::Calm));
    let pictures = guards
        .chain(Expression::ALL.map(|it| (0, it)))
        .map(|(index, expression)| {
            let guard = GuardFigure {
                index,
                position: floor.hatch,
                pose: GuardPose {
                    expression,
                    ..GuardPose::default()
                },
                ..GuardFigure::default()
            };
            let eye = floor.hatch - Vec2::Y;
            let shot = InteriorShot {
                guards: vec![guard],
                ..InteriorShot::new(eye, Vec3::new(0.0, 1.55, floor.hatch.y))
            };
            rig.render(&floor, floor.day_layout(), &shot)
        });
    assert_all_differ(&Vec::from_iter(pictures), 40);
}

#[test]
fn the_accomplices_wink_his_raised_spanner_and_its_blow_each_show_from_across_the_room() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = first_floor(&mut rig);
    rig.build(&floor, PaletteKind::Night);
    let gestures = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 1.0]];
    let pictures = gestures.map(|[wink, raise, strike]| {
        let guard = GuardFigure {
            position: Vec2::Y * -3.0,
            gesture: Some(Gesture {
                wink,
                raise,
                strike,
            }),
            ..GuardFigure::default()
        };
        let shot = InteriorShot {
            guards: vec![guard],
            ..InteriorShot::new(Vec2::Y * -4.8, Vec3::new(0.0, 1.7, -3.0))
        };
        rig.render(&floor, floor.day_layout(), &shot)
    });
    assert_all_differ(&pictures, 40);
}

#[test]
fn each_boat_fills_its_cutscene_within_the_budget_and_shows_its_lights_going_out_and_its_damage() {
    for deck in DECKS {
        let mut rig = InteriorRig::new(deck);
        let poses = [(0.0, false), (0.5, false), (1.0, false), (0.0, true)];
        let pictures = poses.map(|(darkness, is_crippled)| {
            let pose = BoatPose {
                darkness,
                is_crippled,
            };
            let picture = rig.render_boat(Vec3::new(-14.5, 3.0, -2.0), pose);
            assert_fits(&rig, deck);
            picture
        });
        assert_all_differ(&pictures, 30);
        assert!(altered(&pictures[0], &pictures[3]) > 5000, "{deck}");
    }
}

fn assert_all_differ(pictures: &[Screenshot], fewest: usize) {
    for (index, picture) in pictures.iter().enumerate() {
        for (other, earlier) in pictures[..index].iter().enumerate() {
            assert!(altered(picture, earlier) > fewest, "{other} and {index}");
        }
    }
}

#[test]
fn no_two_decks_have_the_same_passage() {
    let mut pictures = Vec::new();
    for deck in DECKS {
        let mut rig = InteriorRig::new(deck);
        for depth in 0..rig.def.floor_count() {
            let mut plan = rig.def.floor_plan(depth, 1).unwrap();
            // The rooms behind the shut doors are quicker to build if they are alike.
            plan.rooms = vec!["mess".into(); 4];
            let floor = rig.lay_out(&plan);
            rig.build(&floor, PaletteKind::Day);
            let shot = InteriorShot::new(floor.ladder, Vec3::new(0.0, 1.5, -9.0));
            pictures.push(rig.render(&floor, floor.day_layout(), &shot));
        }
    }
    assert_all_differ(&pictures, 400 * 240 / 3);
}
