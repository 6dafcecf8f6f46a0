//! What the quality governor's lower levels of detail save the GPU, and what they must leave in the
//! picture.

use glam::Vec3;

use super::*;
use crate::app::game::testing::probe;
use crate::app::input::FULL;
use crate::app::quality_governor::costs::{DetailKind, Processor};
use crate::app::timing::FrameTiming;
use crate::base::assets::palette::PaletteKind;
use crate::desktop::testing::interior_rig::{DECKS, InteriorRig, InteriorShot, kinds_of_room};
use crate::gpu::frame::{Command, Eye, FrameStep, GeometryStage, STREAM_BYTES};
use crate::render::Detail;
use crate::sim::heist::{NavMap, RoomId};
use crate::sim::mission::Scene;

const MIN_DETAIL: Detail = Detail {
    fish: 0,
    particles: 0.0,
    fill: 0.0,
    scenery: 0.0,
    depth_of_field: 0.0,
};

#[test]
fn a_slow_gpu_is_spared_fill_before_depth_of_field_goes_and_more_after() {
    let fill = |slow_frames: u32| {
        let mut runner = played("--autopilot", 0);
        for frames_left in (0..200).rev() {
            wait(&mut runner, 1);
            runner.game.record_timing(&FrameTiming {
                gpu_ms: if frames_left < slow_frames { 30.0 } else { 5.0 },
                refreshes: 1,
                ..FrameTiming::default()
            });
        }
        runner.draw().unwrap();
        runner.fill_screens()
    };
    let [whole, thinned, sharp] = [0, 45, 110].map(fill);
    assert!(thinned < whole - 0.2, "{thinned} of {whole}");
    assert!(sharp < thinned - 0.99, "{sharp} of {thinned}");
}

#[test]
fn each_kind_of_detail_saves_the_gpu_about_what_the_governors_table_says() {
    const MOMENTS: u32 = 4;
    let mut stream = vec![0; STREAM_BYTES / 4];
    let mut mean_ms = |fish: usize, details: &[Detail]| {
        let mut means = vec![0.0; details.len()];
        let mut runner = played(&format!("--scene bench --set fish={fish}"), 0);
        for _ in 0..MOMENTS {
            wait(&mut runner, 450);
            for (mean, &detail) in means.iter_mut().zip(details) {
                let console = &mut *runner;
                probe::draw_sea(&mut console.game, detail, &mut console.frame, &mut stream);
                (console
                    .pica
                    .count(&console.frame, bytemuck::cast_slice(&stream)))
                .unwrap();
                let [low, high] = runner.pica.work().ms();
                *mean += low.midpoint(high) / MOMENTS as f32;
            }
        }
        means
    };
    let mut details = [Detail::FULL; 4];
    details[1].fill = 0.0;
    details[2].scenery = 0.0;
    details[3].depth_of_field = 0.0;
    let without_fish = mean_ms(0, &details);
    let whole = mean_ms(4096, &details[..1])[0];
    for (kind, saved) in [
        (DetailKind::Fill, without_fish[0] - without_fish[1]),
        (DetailKind::Scenery, without_fish[0] - without_fish[2]),
        (DetailKind::Blur, without_fish[0] - without_fish[3]),
        (DetailKind::School, whole - without_fish[0]),
    ] {
        let listed = kind.saving_ms(Processor::Gpu);
        assert!(
            (0.5..2.0).contains(&(saved / listed)),
            "{kind:?} saves {saved} ms"
        );
    }
}

#[test]
fn depth_of_field_fades_evenly_from_the_blurred_picture_to_the_sharp_one() {
    let mut runner = played("--autopilot --set fish=0", 200);
    let mut stream = vec![0; STREAM_BYTES / 4];
    let [sharp, half, blurred] = [0.0, 0.5, 1.0].map(|depth_of_field| {
        let detail = Detail {
            depth_of_field,
            ..Detail::FULL
        };
        let console = &mut *runner;
        probe::draw_sea(&mut console.game, detail, &mut console.frame, &mut stream);
        (console
            .pica
            .run(&console.frame, bytemuck::cast_slice(&stream)))
        .unwrap();
        runner.pica.screenshot(Eye::Left.target()).rgb
    });
    let from_sharp = |picture: &[u8]| {
        // A smaller difference is mostly rounding.
        let changed = (0..sharp.len()).filter(|&at| sharp[at].abs_diff(blurred[at]) > 8);
        changed
            .map(|at| f32::from(sharp[at].abs_diff(picture[at])))
            .sum::<f32>()
    };
    let share = from_sharp(&half) / from_sharp(&blurred);
    assert!((0.45..0.55).contains(&share), "{share}");
}

#[test]
fn at_the_lowest_detail_the_players_own_room_is_drawn_whole() {
    let mut rig = InteriorRig::new(DECKS[0]);
    for kind in kinds_of_room() {
        let floor = rig.lay_out_all(&kind);
        rig.build(&floor, PaletteKind::Night);
        let nav = NavMap::new(&floor, floor.day_layout());
        let spots: Vec<_> = nav.standing_spots(Some(RoomId(0))).collect();
        let ends = [spots[0], spots[spots.len() - 1]];
        for [from, to] in [ends, [ends[1], ends[0]]] {
            let shot = InteriorShot::new(from, Vec3::new(to.x, 1.0, to.y));
            let [whole, reduced] = [Detail::FULL, MIN_DETAIL].map(|detail| {
                rig.detail = detail;
                rig.build_frame(&floor, floor.day_layout(), &shot);
                let draws = rig.frame.draws.iter().rev().map(|draw| draw.geometry);
                draws.collect::<Vec<_>>()
            });
            // The doors are shut, so after the sea there is only the room's mesh.
            let own = whole.iter().find_map(|it| it.buffer);
            let [whole, reduced] = [whole, reduced].map(|mut draws| {
                draws.retain(|it| it.buffer == own);
                draws
            });
            assert!(!whole.is_empty() && whole == reduced, "{kind}");
        }
    }
}

#[test]
fn rooms_that_are_seen_down_the_passage_lose_their_small_things() {
    let mut rig = InteriorRig::new(DECKS[0]);
    let floor = rig.lay_out_all("stores");
    rig.build(&floor, PaletteKind::Day);
    let door = floor.doors.last().unwrap().at;
    let shot = InteriorShot {
        doors: vec![1.0; floor.doors.len()],
        ..InteriorShot::new(floor.ladder, Vec3::new(door.x, 1.2, door.y))
    };
    let [whole, reduced] = [Detail::FULL, MIN_DETAIL].map(|detail| {
        rig.detail = detail;
        rig.build_frame(&floor, floor.day_layout(), &shot);
        rig.frame.cost().triangles[0]
    });
    assert!(reduced < whole, "{reduced} of {whole}");
}

#[test]
fn the_gpu_accepts_every_scene_at_every_level_of_detail_with_one_eye_or_two() {
    let mut stream = vec![0; STREAM_BYTES / 4];
    // Whether frames with fish or sprites were seen: in the Salvager, at sea unblurred, and at sea
    // blurred.
    let mut seen = [false; 3];
    for scene in Scene::all() {
        let mut runner = played(&format!("--scene {scene} --autopilot"), 0);
        wait(&mut runner, if scene.is_heist() { 2400 } else { 60 });
        // A GPU this slow takes the governor through all its levels.
        for frame in 0..160 {
            act(&mut runner, EventKind::Slider(FULL * (frame % 2)));
            let console = &mut *runner;
            console.game.draw(&mut console.frame, &mut stream);
            (console
                .pica
                .validate(&console.frame, bytemuck::cast_slice(&stream)))
            .unwrap_or_else(|fault| panic!("{scene}, frame {frame}: {fault}"));
            runner.game.record_timing(&FrameTiming {
                gpu_ms: 30.0,
                refreshes: 1,
                ..FrameTiming::default()
            });
            let is_blurred = runner
                .frame
                .steps
                .contains(&FrameStep::Downscale(Eye::Left));
            runner.frame.commands(|command| {
                seen[usize::from(!scene.is_heist()) + usize::from(is_blurred)] |=
                    matches!(command, Command::Program(_, GeometryStage::Points));
            });
        }
    }
    assert_eq!(seen, [true; 3]);
}
