//! The Nintendo 3DS front end, which joins the game to ctru-rs and citro3d.

#![feature(alloc_error_hook, allocator_api)]

#[allow(unsafe_code)]
mod applet;
mod card;
mod controls;
mod failure;
#[allow(unsafe_code)]
mod gpu;
mod network;
mod speaker;
#[allow(unsafe_code)]
mod system;

use std::error::Error;

use ctru::prelude::{Apt, Gfx, Hid};
use ctru::services::ndsp::Ndsp;
use halocline::platform::frame::Frame;
use halocline::platform::{Game, Keycaps, Model, NO_DSP_FIRMWARE, Options, Timing};

use applet::Turn;
use card::Card;
use controls::Controls;
use gpu::Gpu;
use network::Radio;
use speaker::Speaker;
use system::Stopwatch;

/// After a slow frame play catches up by this many ticks at most, so a long stall is only a pause.
const MAX_TICKS_PER_FRAME: u32 = 4;
/// Under `run`, a frame is still drawn this often, so that HOME answers.
const RUN_TICKS_PER_FRAME: u32 = 60;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() {
    failure::record_panics();
    let apt = Apt::new().expect("the applet service should start");
    let gfx = Gfx::new().expect("the screens should start");
    let mut hid = Hid::new().expect("the input service should start");
    let mut is_attended = true;
    let outcome = failure::surviving_panics(|| {
        let card = Card::mount()?;
        let options = card::options(&card)?;
        is_attended = options.tick_limit().is_none();
        run(options, card, &apt, &gfx, &mut hid)
    });
    if let Err(error) = outcome {
        let is_recorded = failure::record(&error);
        if is_attended && !applet::is_closing() {
            failure::show(&error, is_recorded, &apt, &gfx, &mut hid);
        }
    }
}

/// Starts the game, plays it, and writes its files.
fn run(mut options: Options, card: Card, apt: &Apt, gfx: &Gfx, hid: &mut Hid) -> Outcome {
    let mut watch = Stopwatch::start();
    system::use_fast_clock();
    options.model = system::model();
    let is_attended = options.tick_limit().is_none();
    let radio = Box::<Radio>::default();
    let mut game = Game::new(options, Box::new(card), radio, system::time_ms())?;
    if game.options().model == Model::New3ds {
        game.set_keycaps(Keycaps::NEW_3DS);
    }
    let mut gpu = Gpu::new(gfx)?;
    let ndsp = Ndsp::new().ok();
    let wants_sound = game.settings().sound > 0 || game.settings().music > 0;
    if ndsp.is_none() && is_attended && wants_sound {
        game.mention(NO_DSP_FIRMWARE);
    }
    let speaker = ndsp.as_ref().map(Speaker::new).transpose()?;
    let controls = Controls::new(hid, is_attended)?;
    let start_ms = watch.lap_ms();

    let played =
        failure::surviving_panics(|| play(&mut game, &mut gpu, speaker, controls, apt, start_ms));
    // Even after a failure, the player's files are saved and the recording is written: it shows how
    // the failure came about.
    game.close();
    let recording = game.options().record.as_ref().zip(game.recording());
    let recorded = recording.map_or(Ok(()), |(path, script)| card::write(path, script));
    let frame = played?;
    recorded?;
    if let Some(why) = game.failure() {
        return Err(why.into());
    }
    if !is_attended && let Some(mut report) = game.report(&frame.cost()) {
        report.frame.command_bytes = gpu.command_bytes();
        report.memory = Some(gpu.peaks());
        card::write(&card::path("report.json"), &(report.to_json() + "\n"))?;
    }
    if !applet::is_closing() {
        gpu.let_last_frame_show();
    }
    Ok(())
}

/// The main loop, which returns its last frame. Starting up counts towards the first load.
fn play(
    game: &mut Game,
    gpu: &mut Gpu,
    mut speaker: Option<Speaker>,
    mut controls: Controls,
    apt: &Apt,
    mut start_ms: f32,
) -> Outcome<Frame> {
    let (mut frame, mut refreshes, mut last_ms) = (Frame::default(), 1, system::time_ms());
    while !game.is_over() {
        let pause = || match game.options().tick_limit() {
            None => game.pause(),
            // A pause would change the report.
            Some(_) => game.close(),
        };
        if controls.unwatched(|| applet::give_turn(apt, pause)) == Turn::Closing {
            break;
        }
        let now_ms = system::time_ms();
        game.wake(now_ms.saturating_sub(std::mem::replace(&mut last_ms, now_ms)));
        failure::of_other_threads()?;

        let mut watch = Stopwatch::start();
        let mut timing = Timing {
            catch_up_ms: std::mem::take(&mut start_ms),
            ..Timing::default()
        };
        controls.begin_frame(game.is_aiming());
        for ticks_left in (0..ticks_due(game, refreshes)).rev() {
            if ticks_left > 0 {
                game.hurry();
            }
            game.tick(controls.tick(ticks_left))?;
            speaker
                .iter_mut()
                .for_each(|speaker| speaker.play(game.samples()));
            timing.catch_up_ms += std::mem::replace(&mut timing.tick_ms, watch.lap_ms());
            if game.is_over() || game.is_loading() {
                break;
            }
        }
        game.draw(&mut frame, gpu.stream());
        timing.build_ms = watch.lap_ms();
        gpu.submit(&frame, &mut timing)?;
        game.measure(&timing);
        refreshes = timing.refreshes;
    }
    Ok(frame)
}

/// How many ticks to play before the next frame, when the last took so many refreshes.
fn ticks_due(game: &Game, refreshes: u32) -> u32 {
    let (options, is_alone) = (game.options(), !game.is_online());
    match options.tick_limit() {
        // A load gets a frame for each of its ticks, so that HOME answers.
        _ if game.is_loading() || game.is_benched() => 1,
        Some(_) if is_alone && options.run && !options.draw_all => RUN_TICKS_PER_FRAME,
        Some(_) if is_alone => 1,
        _ => refreshes.clamp(1, MAX_TICKS_PER_FRAME),
    }
}
