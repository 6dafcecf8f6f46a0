//! Tests of the scheduler, with ticks that come as unevenly as a console's.

use super::super::frame::Command;
use super::super::scheduler::QUEUE_COMMANDS;
use super::*;

/// The DSP's samples in a refresh of the console's screen.
const REFRESH_SAMPLES: usize = 547;

/// Notes the time at which each tick's mark reaches the DSP.
#[derive(Default)]
struct Marks {
    now: usize,
    heard: Vec<(usize, usize)>,
    master_volume: Option<f32>,
    has_freed: bool,
}

impl Dsp for Marks {
    fn upload(&mut self, _: &[i16]) -> Result<(), String> {
        Ok(())
    }
    fn retire_clips(&mut self, _: ClipId) {}
    fn free_retired_clips(&mut self) {
        self.has_freed = true;
    }
    fn frames_sent(&self) -> u32 {
        (self.now / DSP_FRAME_SAMPLES) as u32
    }
    fn play(&mut self, _: ChannelId, _: ClipId, _: &[WaveBuffer; 2]) {}
    fn set_rate(&mut self, _: ChannelId, tick: f32) {
        self.heard.push((tick as usize, self.now));
    }
    fn set_gains(&mut self, _: ChannelId, _: [f32; 2]) {}
    fn set_filter(&mut self, _: ChannelId, _: &Biquad) {}
    fn stop(&mut self, _: ChannelId) {}
    fn set_master_volume(&mut self, volume: f32) {
        self.master_volume = Some(volume);
    }
}

struct Console {
    scheduler: Scheduler<Marks>,
    now: usize,
    /// When each tick was played.
    played: Vec<usize>,
}

impl Console {
    fn new() -> Self {
        Self {
            scheduler: Scheduler::new(Marks::default()),
            now: 0,
            played: Vec::new(),
        }
    }

    /// Lets some refreshes pass, and then plays some ticks at once.
    fn frame(&mut self, refreshes: usize, ticks: usize) {
        self.now += refreshes * REFRESH_SAMPLES;
        while self.scheduler.dsp.now < self.now {
            self.scheduler.advance();
            self.scheduler.dsp.now += DSP_FRAME_SAMPLES;
        }
        for _ in 0..ticks {
            let mut frame = SoundFrame::default();
            frame.begin_tick();
            frame.push(0, Command::SetRate(ChannelId(0), self.played.len() as f32));
            self.scheduler.submit(&mut frame).unwrap();
            self.played.push(self.now);
        }
    }

    fn run(&mut self, frames: usize, refreshes: usize) {
        (0..frames).for_each(|_| self.frame(refreshes, refreshes));
    }

    /// How far the last so many ticks came from being a refresh apart, at worst.
    fn unevenness(&self, ticks: usize) -> usize {
        let pairs = self.scheduler.dsp.heard.windows(2).rev().take(ticks);
        let errors = pairs.map(|pair| (pair[1].1 - pair[0].1).abs_diff(REFRESH_SAMPLES));
        errors.max().unwrap()
    }

    fn delay(&self) -> usize {
        let &(tick, heard) = self.scheduler.dsp.heard.last().unwrap();
        heard - self.played[tick]
    }
}

#[test]
fn ticks_are_heard_evenly_and_soon_however_long_the_clocks_drift() {
    let mut console = Console::new();
    console.run(20_000, 1);
    assert!(console.unevenness(19_000) < DSP_FRAME_SAMPLES);
    assert!(console.delay() < 2 * REFRESH_SAMPLES);
}

#[test]
fn a_missed_refresh_does_not_upset_the_beat() {
    let mut console = Console::new();
    console.run(300, 1);
    for _ in 0..20 {
        console.frame(2, 2);
        console.run(37, 1);
    }
    assert!(console.unevenness(780) < DSP_FRAME_SAMPLES);
}

#[test]
fn a_missed_refresh_does_not_upset_the_beat_just_after_a_start_or_a_load() {
    let mut console = Console::new();
    for _ in 0..2 {
        console.frame(30, 0);
        console.run(3, 1);
        console.frame(2, 2);
        console.run(10, 1);
        assert!(console.unevenness(12) < DSP_FRAME_SAMPLES);
    }
}

#[test]
fn slow_frames_keep_the_beat_and_their_delay_ends_with_them() {
    let mut console = Console::new();
    console.run(100, 4);
    assert!(console.unevenness(350) < DSP_FRAME_SAMPLES);
    console.run(400, 1);
    assert!(console.unevenness(750) < DSP_FRAME_SAMPLES);
    assert!(console.delay() < 2 * REFRESH_SAMPLES);
}

#[test]
fn the_sound_fades_when_ticks_stop_and_returns_with_them() {
    let mut console = Console::new();
    console.run(50, 4);
    assert_eq!(console.scheduler.dsp.master_volume, None);
    console.frame(20, 0);
    assert_eq!(console.scheduler.dsp.master_volume, Some(0.0));
    console.run(8, 1);
    assert_eq!(console.scheduler.dsp.master_volume, Some(1.0));
}

#[test]
fn no_command_is_lost_when_the_game_outruns_the_dsp() {
    let mut console = Console::new();
    console.frame(0, 2 * QUEUE_COMMANDS);
    console.frame(3, 0);
    let ticks = console.scheduler.dsp.heard.iter().map(|mark| mark.0);
    assert!(ticks.eq(0..2 * QUEUE_COMMANDS));
}

#[test]
fn released_clips_outlive_every_waiting_command_and_are_not_freed_while_the_dsp_sleeps() {
    let mut console = Console::new();
    console.frame(0, 3);
    let mut frame = SoundFrame {
        released_from: Some(ClipId(0)),
        ..SoundFrame::default()
    };
    console.scheduler.submit(&mut frame).unwrap();
    assert_eq!(console.scheduler.dsp.heard.len(), 3);
    console.frame(0, 100);
    assert!(!console.scheduler.dsp.has_freed);
    console.frame(2, 1);
    assert!(console.scheduler.dsp.has_freed);
}
