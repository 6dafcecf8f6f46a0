//! The instruments that are kept from frame to frame are never out of date.

use super::*;
use crate::app::input::keymap::Device;
use crate::base::maths::Rng;
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::{Program, STREAM_BYTES};

/// A console's two vertex streams, each with what its GPU would read: only what has been flushed.
struct Console {
    streams: [[Vec<u32>; 2]; 2],
    frame: Frame,
    /// Over all frames: the vertices that were drawn, and those of them that needed no flush.
    drawn: usize,
    kept: usize,
}

/// The words of each draw in a screen's plane.
fn flat_vertices<'a>(frame: &Frame, stream: &'a [u32]) -> Vec<&'a [u32]> {
    let flat = frame
        .draws
        .iter()
        .filter(|it| it.program == Program::Flat2d);
    flat.map(|it| &stream[it.geometry.offset / 4..][..it.geometry.vertex_count * 3])
        .collect()
}

impl Console {
    fn new() -> Self {
        let stream = || vec![0; STREAM_BYTES / 4];
        Self {
            streams: [(); 2].map(|()| [stream(), stream()]),
            frame: Frame::default(),
            drawn: 0,
            kept: 0,
        }
    }

    /// Draws a frame, and checks it against one that is drawn into a zeroed stream.
    fn draw(&mut self, game: &mut Game) {
        self.streams.swap(0, 1);
        let [cpu, gpu] = &mut self.streams[0];
        game.draw(&mut self.frame, cpu);
        let flushed = self.frame.stream_kept_bytes / 4..self.frame.stream_bytes / 4;
        gpu[flushed.clone()].copy_from_slice(&cpu[flushed]);
        let shown = flat_vertices(&self.frame, gpu);
        for draw in (self.frame.draws.iter()).filter(|it| it.program == Program::Flat2d) {
            let is_kept = draw.geometry.offset < self.frame.stream_kept_bytes;
            self.drawn += draw.geometry.vertex_count;
            self.kept += usize::from(is_kept) * draw.geometry.vertex_count;
        }

        let mut fresh = vec![0; STREAM_BYTES / 4];
        game.draw(&mut self.frame, &mut fresh);
        let expected = flat_vertices(&self.frame, &fresh);
        assert!(shown == expected, "a layer is stale at tick {}", game.tick);
    }

    /// Plays and draws until the scene's result is shown or for `ticks`, with a player who holds
    /// `buttons` at random. Frames are dropped at random too.
    fn play(&mut self, game: &mut Game, ticks: u32, buttons: &[Buttons]) {
        let mut rng = Rng::new(1, "player");
        let mut held = Buttons::empty();
        for _ in 0..ticks {
            let button = buttons[rng.between(0.0, buttons.len() as f32) as usize % buttons.len()];
            let kind = match rng.between(0.0, 1.0) {
                ..0.12 if !held.is_empty() => Some(EventKind::Release(std::mem::take(&mut held))),
                ..0.03 => {
                    held = button;
                    Some(EventKind::Press(button))
                }
                _ => None,
            };
            step(game, kind.as_slice());
            if rng.between(0.0, 1.0) < 0.5 {
                self.draw(game);
            }
            if game.flow.menus.is_some() {
                return;
            }
        }
    }

    fn assert_kept_a_third(&self) {
        assert!(
            3 * self.kept > self.drawn,
            "{} of {}",
            self.kept,
            self.drawn
        );
    }
}

#[test]
fn no_instrument_is_stale_in_a_whole_battle_and_over_a_third_of_them_are_kept() {
    let options = "--scene battle-ice --autopilot --set captions=on";
    let mut game = start(&FakeSdCard::default(), options);
    let mut console = Console::new();
    let buttons = Vec::from_iter((Buttons::all() - Buttons::START).iter());
    console.play(&mut game, 3000, &buttons);
    step(&mut game, &[EventKind::Device(Device::Keyboard)]);
    console.play(&mut game, 300, &buttons);
    (game.services.profile.settings.set("button_fire", "X")).unwrap();
    console.play(&mut game, 100_000, &buttons);
    assert_eq!(report(&game)["screen"], "results");
    console.assert_kept_a_third();
}

#[test]
fn no_instrument_is_stale_in_a_mission_or_at_the_periscope() {
    for scene in ["mission-1", "periscope-1"] {
        let mut game = start(
            &FakeSdCard::default(),
            &format!("--scene {scene} --autopilot"),
        );
        let mut console = Console::new();
        console.play(&mut game, 3000, &[Buttons::Y, Buttons::DOWN, Buttons::UP]);
        console.assert_kept_a_third();
    }
}

#[test]
fn the_deck_plan_follows_a_heist_from_floor_to_floor() {
    let mut game = start(&FakeSdCard::default(), "--scene salvage-1 --autopilot");
    let mut console = Console::new();
    console.play(&mut game, 100_000, &[Buttons::L, Buttons::Y]);
    assert_eq!(report(&game)["screen"], "results");
    console.assert_kept_a_third();
}
