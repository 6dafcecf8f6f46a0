//! The governor, the overlay and the bench in a real game, with times that are made up.

use serde_json::Value;

use super::*;
use crate::app::bench::ROUTE_TICKS;
use crate::app::timing::{FrameTiming, HardwareModel};
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::render::Detail;
use crate::sim::combat::BattleEvent;

const BATTLE: &str = "--scene battle-reef --autopilot";

const fn taking(cpu_ms: f32, gpu_ms: f32) -> FrameTiming {
    FrameTiming {
        tick_ms: cpu_ms - 1.0,
        catch_up_ms: 0.0,
        build_ms: 0.5,
        submit_ms: 0.5,
        gpu_ms,
        school_ms: 0.0,
        school_share: 0.0,
        refreshes: 1 + (cpu_ms > 16.7 || gpu_ms > 16.7) as u32,
        shares_thread: false,
    }
}

const QUICK: FrameTiming = taking(4.0, 6.0);
const SLOW_CPU: FrameTiming = taking(25.0, 6.0);
const SLOW_GPU: FrameTiming = taking(4.0, 25.0);

/// A game on this hardware, loaded in frames that were all slow.
fn start_on_model(card: &FakeSdCard, model: HardwareModel, words: &str) -> Game {
    let words = format!("--seed 1 --set slider=1 {words}");
    let options = Options {
        model,
        ..Options::parse(words.split_whitespace()).unwrap()
    };
    let network = Box::new(crate::app::platform::Sockets::loopback_only());
    let mut game = Game::new(options, Box::new(card.clone()), network, 0).unwrap();
    while game.is_loading() {
        play(&mut game, 1, taking(100.0, 100.0));
    }
    game
}

fn played(model: HardwareModel, words: &str, frames: u32, timing: FrameTiming) -> Game {
    let mut game = start_on_model(&FakeSdCard::default(), model, words);
    play(&mut game, frames, timing);
    game
}

fn play(game: &mut Game, frames: u32, timing: FrameTiming) {
    for _ in 0..frames {
        game.tick(&[]).unwrap();
        game.record_timing(&timing);
    }
}

/// Draws a frame, and returns its report and the bytes of the vertices that it streamed anew.
fn drawn(game: &mut Game) -> (Value, usize) {
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    // The first fills the quad cache.
    game.draw(&mut frame, &mut stream);
    game.draw(&mut frame, &mut stream);
    let report = serde_json::to_value(game.report(&frame.cost())).unwrap();
    (report, frame.stream_bytes - frame.stream_kept_bytes)
}

fn detail(game: &Game) -> Detail {
    game.flow
        .perf
        .detail(game.flow.loader.scene, &game.services)
}

fn fish(game: &Game) -> usize {
    game.school().unwrap().fish().len()
}

#[test]
fn shedding_lowers_what_a_frame_costs_and_never_changes_play() {
    let words = format!("{BATTLE} --set fish=4096");
    let [(full, full_bytes), (cpu, cpu_bytes), (gpu, _)] = [QUICK, SLOW_CPU, SLOW_GPU]
        .map(|timing| drawn(&mut played(HardwareModel::Old3ds, &words, 400, timing)));
    let number = |report: &Value, key| report.pointer(key).unwrap().as_u64().unwrap();
    let reports = [&full, &cpu, &gpu];
    assert_eq!(reports.map(|it| &it["hash"]), [&full["hash"]; 3]);
    let fish = reports.map(|it| number(it, "/school/count"));
    assert_eq!(fish, [4096, 512, 4096]);
    let [all, fewer] = [&full, &cpu].map(|it| number(it, "/school/drawn"));
    assert!(fewer < all / 3, "{fewer} of {all}");
    assert!(
        cpu_bytes < full_bytes * 2 / 3,
        "{cpu_bytes} of {full_bytes}"
    );
    // A slow GPU loses scenery, and draws no fewer fish for it.
    let [all, fewer] = [&full, &gpu].map(|it| number(it, "/frame/triangles"));
    assert!(fewer < all * 19 / 20, "{fewer} of {all}");
    assert!(number(&gpu, "/school/drawn") >= number(&full, "/school/drawn"));
    assert!(number(&gpu, "/frame/draws") < number(&full, "/frame/draws"));
}

#[test]
fn aboard_a_slow_cpu_thins_the_fish_outside_and_the_heist_is_the_same() {
    let [mut quick, mut slow] = [QUICK, SLOW_CPU].map(|timing| {
        played(
            HardwareModel::Old3ds,
            "--scene salvage-1 --autopilot",
            300,
            timing,
        )
    });
    assert_eq!(drawn(&mut quick).0["hash"], drawn(&mut slow).0["hash"]);
    assert!(fish(&quick) == 2048 && fish(&slow) <= 512);
}

#[test]
fn a_console_starts_with_the_usual_fish_and_earns_the_rest_up_to_the_players_own_count() {
    for (model, words, first, last) in [
        (HardwareModel::New3ds, "", 4096, 16_384),
        (HardwareModel::New3ds, "--set fish=6144", 4096, 6144),
        (HardwareModel::New3ds, "--set fish=1024", 1024, 1024),
        (HardwareModel::New3ds, "--set governor=off", 4096, 4096),
        (HardwareModel::New3ds, "--ticks 9999", 4096, 4096),
        (HardwareModel::Old3ds, "", 4096, 8192),
        (HardwareModel::Old3ds, "--ticks 9999", 4096, 4096),
    ] {
        let mut game = played(model, &format!("--scene reef {words}"), 0, QUICK);
        assert_eq!(fish(&game), first, "{model:?} {words}");
        play(&mut game, 560, QUICK);
        assert_eq!(fish(&game), last, "{model:?} {words}");
        assert!(
            drawn(&mut game).1 < STREAM_BYTES * 3 / 4,
            "{model:?} {words}"
        );
    }
}

#[test]
fn nothing_is_shed_for_a_report_on_the_bench_or_against_the_players_wish() {
    for words in [
        "--ticks 999",
        "run --scene battle-ice",
        "--scene bench",
        "--set governor=off",
    ] {
        let words = format!("--scene reef {words}");
        let mut game = played(HardwareModel::Old3ds, &words, 120, taking(30.0, 30.0));
        let before = game.school().unwrap().hash();
        game.mark_catch_up_tick();
        game.tick(&[]).unwrap();
        assert_ne!(game.school().unwrap().hash(), before, "{words}");
        let detail = detail(&game);
        let whole = Detail {
            fish: detail.fish,
            ..Detail::FULL
        };
        assert_eq!((detail, fish(&game)), (whole, 4096), "{words}");
    }
}

#[test]
fn a_load_and_its_transition_shed_nothing_and_a_pause_restores_nothing() {
    let mut game = played(
        HardwareModel::Old3ds,
        "--scene reef",
        36,
        taking(30.0, 30.0),
    );
    let whole = Detail {
        fish: 4096,
        ..Detail::FULL
    };
    assert_eq!(detail(&game), whole);
    play(&mut game, 30, SLOW_CPU);
    game.pause();
    play(&mut game, 1, QUICK);
    let paused = detail(&game);
    play(&mut game, 600, QUICK);
    assert!(paused.fish < 4096 && detail(&game) == paused);
}

#[test]
fn the_fish_rest_in_a_tick_that_makes_up_for_a_slow_cpu_but_not_for_a_slow_gpu() {
    let [cpu, gpu] = [SLOW_CPU, SLOW_GPU].map(|timing| {
        let mut game = played(HardwareModel::Old3ds, BATTLE, 5, timing);
        let before = game.school().unwrap().hash();
        game.mark_catch_up_tick();
        game.tick(&[]).unwrap();
        let has_rested = game.school().unwrap().hash() == before;
        game.tick(&[]).unwrap();
        assert_ne!(game.school().unwrap().hash(), before);
        (has_rested, game.sea_screen().unwrap().session.hash())
    });
    assert_eq!((cpu.0, gpu.0, cpu.1), (true, false, gpu.1));
}

#[test]
fn the_overlay_and_the_governor_allocate_nothing() {
    let words = "--scene reef --set timings=on";
    let mut game = played(HardwareModel::Old3ds, words, 40, QUICK);
    let without = drawn(&mut played(
        HardwareModel::Old3ds,
        "--scene reef",
        40,
        QUICK,
    ))
    .1;
    assert!(drawn(&mut game).1 > without);
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    game.draw(&mut frame, &mut stream);
    let counted = allocation_counter::measure(|| {
        for _ in 0..120 {
            play(&mut game, 1, taking(30.0, 30.0));
            game.draw(&mut frame, &mut stream);
        }
    });
    assert_eq!(detail(&game).depth_of_field, 0.0);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_overlay_keeps_the_scenes_late_frames_and_fewest_fish_after_it_has_recovered() {
    let mut game = played(
        HardwareModel::Old3ds,
        "--scene reef --set fish=1024",
        60,
        QUICK,
    );
    play(&mut game, 90, SLOW_CPU);
    play(&mut game, 400, QUICK);
    let tally = game.flow.perf.tally;
    assert_eq!((tally.late_frames, fish(&game)), (90, 1024));
    assert_eq!(tally.fewest_fish, Some(512));
}

#[test]
fn a_report_has_the_frames_of_play_and_the_last_load_in_the_consoles_ticks() {
    let mut game = played(
        HardwareModel::Old3ds,
        "--scene reef --ticks 200",
        199,
        QUICK,
    );
    play(&mut game, 1, SLOW_CPU);
    let timing = &drawn(&mut game).0["timing"];
    assert_eq!([&timing["frames"], &timing["late_frames"]], [200, 1]);
    let cpu = &timing["cpu_ms"];
    assert_eq!([&cpu["p99"], &cpu["worst"]], [4.0, 25.0]);
    assert_eq!(timing["system_ticks"]["submit"]["p99"], 134_056);
    assert!(timing["load_ms"].as_f64().unwrap() > 1000.0);
}

#[test]
fn the_bench_is_flown_from_the_settings_and_shows_and_saves_what_was_measured() {
    let card = FakeSdCard::default();
    let mut game = start_on_model(&card, HardwareModel::New3ds, "--data d --set fish=64");
    assert_eq!(
        press(&mut game, "[Settings] [Speed] [Run the bench]")["scene"],
        "bench"
    );
    play(&mut game, 1000, QUICK);
    press(&mut game, "START");
    play(&mut game, 50, taking(99.0, 99.0));
    press(&mut game, "START");
    play(&mut game, 3, SLOW_GPU);
    play(&mut game, ROUTE_TICKS, QUICK);
    let words = menu_text(&game);
    for shown in ["New 3DS", "25.00", "3 of 2340", "64 fish", "d/bench.json"] {
        assert!(words.contains(shown), "{shown}: {words}");
    }
    let saved: Value = serde_json::from_slice(&card.bytes("d/bench.json").unwrap()).unwrap();
    assert_eq!([&saved["version"], &saved["fish"]], [1, 64]);
    let keys = "dof fish game hud model rates slider stereo_frames timing version";
    assert!(saved.as_object().unwrap().keys().eq(keys.split(' ')));
    assert!(saved["rates"]["gpu"].is_object() && words.contains("Data miss"));
    assert_eq!(saved["model"], "new-3ds");
    assert_eq!(saved["timing"]["gpu_ms"]["p99"], 6.0);
    assert_eq!(press(&mut game, "B")["screen"], "settings");
}

#[test]
fn the_bench_never_ends_a_dive() {
    let mut game = played(HardwareModel::Old3ds, "--scene reef --set fish=0", 1, QUICK);
    let report = press(&mut game, "START [Settings] [Speed] [Run the bench]");
    assert_eq!([&report["scene"], &report["screen"]], ["reef", "settings"]);
}

#[test]
fn a_bench_that_measured_nothing_or_could_not_be_saved_says_so() {
    let card = FakeSdCard::with_files(&[("d/bench.json", b"earlier")]);
    let words = "--scene bench --data d --set fish=0";
    let mut unmeasured = start_on_model(&card, HardwareModel::Desktop, words);
    (0..ROUTE_TICKS).for_each(|_| unmeasured.tick(&[]).unwrap());
    let page = menu_text(&unmeasured);
    assert!(page.contains("Nothing was measured") && !page.contains("0.00"));
    assert_eq!(card.bytes("d/bench.json").unwrap(), b"earlier");
    assert_eq!(drawn(&mut unmeasured).0["bench"]["timing"], Value::Null);

    card.steps_left.set(Some(0));
    let mut full = start_on_model(&card, HardwareModel::Old3ds, words);
    play(&mut full, ROUTE_TICKS, QUICK);
    let page = menu_text(&full);
    assert!(page.contains("Not saved: d/bench.json") && page.contains("4.00"));
}

#[test]
fn the_benchs_route_is_one_busy_battle_whatever_is_chosen_or_pressed() {
    let flown = |words: &str, pressed: &[EventKind]| {
        let words = format!("--scene bench --set fish=0 {words}");
        let mut game = start_on_model(&FakeSdCard::default(), HardwareModel::Desktop, &words);
        let events = pressed.iter().map(|&kind| Event { moment: 0, kind });
        let events = events.collect::<Vec<_>>();
        let mut blasts = 0;
        for _ in 0..ROUTE_TICKS {
            game.tick(&events).unwrap();
            let sea_screen = game.sea_screen().unwrap();
            let eye = sea_screen.camera(0.0).position;
            let is_near =
                |it: &&BattleEvent| matches!(it, BattleEvent::Blast(at) if at.distance(eye) < 70.0);
            blasts += sea_screen
                .session
                .battle
                .events
                .iter()
                .filter(is_near)
                .count();
            assert!(!sea_screen.is_above_water() && sea_screen.session.battle.subs.len() == 8);
        }
        (game.sea_screen().unwrap().session.hash(), blasts)
    };
    let (hash, blasts) = flown("", &[]);
    assert!(blasts >= 5, "{blasts}");
    let hands = [EventKind::Press(Buttons::A), EventKind::Pad([1000, 0])];
    let chosen = "--seed 9 --set difficulty=1 --set mode=salvage";
    assert_eq!(flown(chosen, &hands).0, hash);
}
