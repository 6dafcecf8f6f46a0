//! Halocline on the Nintendo 3DS: the shell that joins the game to ctru-rs and citro3d.

#![feature(allocator_api)]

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
use halocline::shell::frame::Frame;
use halocline::shell::{Game, Options, Timing};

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
/// The system has had the screens if it kept the game waiting this long.
const AWAY_MS: u64 = 250;

/// Play goes on without sound.
const NO_SOUND: &str = "There is no sound without /3ds/dspfirm.cdc. To make it, press L, Down and \
    SELECT, and choose Miscellaneous options, then Dump DSP firmware.";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() {
    failure::record_panics();
    let apt = Apt::new().expect("the applet service should start");
    let gfx = Gfx::new().expect("the screens should start");
    let mut hid = Hid::new().expect("the input service should start");
    let mut is_attended = true;
    let outcome = Card::mount().and_then(|card| {
        let options = card::options(&card)?;
        is_attended = options.tick_limit().is_none();
        failure::surviving_panics(|| play(options, card, &apt, &gfx, &mut hid))
    });
    if let Err(error) = outcome {
        failure::record(&error);
        if is_attended {
            failure::show(&error, &apt, &gfx, &mut hid);
        }
    }
}

fn play(mut options: Options, card: Card, apt: &Apt, gfx: &Gfx, hid: &mut Hid) -> Outcome {
    let mut watch = Stopwatch::start();
    system::use_fast_clock();
    options.model = system::model();
    let mut game = Game::new(
        options,
        Box::new(card),
        Box::<Radio>::default(),
        system::time_ms(),
    )?;
    let mut gpu = Gpu::new(gfx)?;
    let ndsp = Ndsp::new().ok();
    if ndsp.is_none() && game.options().tick_limit().is_none() {
        game.mention(NO_SOUND);
    }
    let mut speaker = ndsp.as_ref().map(Speaker::new).transpose()?;
    let mut controls = Controls::new(hid, game.options().tick_limit().is_none())?;
    let mut frame = Frame::default();
    // Starting up counts towards the first load.
    let (mut start_ms, mut refreshes) = (watch.lap_ms(), 1);

    while !game.is_over() && controls.unwatched(|| keeps_running(apt, &mut game)) {
        let mut watch = Stopwatch::start();
        let mut timing = Timing {
            catch_up_ms: std::mem::take(&mut start_ms),
            ..Timing::default()
        };
        controls.begin_frame();
        for ticks_left in (0..ticks_due(&game, refreshes)).rev() {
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

    game.close();
    if let Some((path, script)) = game.options().record.as_ref().zip(game.recording()) {
        card::write(path, script)?;
    }
    if let Some(why) = game.failure() {
        return Err(why.into());
    }
    if let Some(mut report) = game
        .report(&frame.cost())
        .filter(|_| game.options().tick_limit().is_some())
    {
        report.frame.command_bytes = gpu.command_bytes();
        report.memory = Some(gpu.peaks());
        card::write(&card::path("report.json"), &(report.to_json() + "\n"))?;
    }
    if game.is_over() {
        gpu.let_last_frame_show();
    }
    Ok(())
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

/// Lets the system have its turn. A player who is back from HOME or a closed lid finds play paused.
fn keeps_running(apt: &Apt, game: &mut Game) -> bool {
    let before_ms = system::time_ms();
    let is_running = apt.main_loop();
    let away_ms = system::time_ms().saturating_sub(before_ms);
    game.wake(away_ms);
    if away_ms > AWAY_MS && game.options().tick_limit().is_none() {
        game.pause();
    }
    is_running
}
