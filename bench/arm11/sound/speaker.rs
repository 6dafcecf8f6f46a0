//! What the console does with a tick's sound, for the meter to count.
//!
//! The scheduler is the real one. libctru can't run here, so each of its `ndsp` calls is a function
//! that takes a lock and writes as much, in a record of the same size. The pass that `ndsp`'s thread
//! makes over all 24 records for each of the DSP's frames is not counted.

use std::hint::black_box;
use std::sync::{Mutex, MutexGuard};

use crate::audio::{
    Biquad, CHANNELS, ChannelId, ClipId, DSP_FRAME_SAMPLES, Dsp, SAMPLES_PER_TICK, Scheduler,
    SoundFrame, WaveBuffer,
};
use crate::gpu::frame::limits::ALIGNMENT_BYTES;

const DSP_HERTZ: f64 = 32_728.498;

pub struct HeadlessSpeaker {
    scheduler: Mutex<Scheduler<Box<Channels>>>,
    /// The time that has passed, and that the DSP's frames have not yet covered.
    owed_samples: usize,
}

impl HeadlessSpeaker {
    pub fn new() -> Self {
        Self {
            scheduler: Mutex::new(Scheduler::new(Box::default())),
            owed_samples: 0,
        }
    }

    /// Takes a tick's sound, and advances through the DSP's frames of that tick.
    #[inline(never)]
    pub fn play(&mut self, frame: &mut SoundFrame) {
        self.scheduler().submit(frame).expect("there is room");
        self.owed_samples += SAMPLES_PER_TICK;
        while self.owed_samples >= DSP_FRAME_SAMPLES {
            self.owed_samples -= DSP_FRAME_SAMPLES;
            let mut scheduler = self.scheduler();
            scheduler.advance();
            scheduler.dsp.frames += 1;
        }
    }

    /// The most that the clips have taken of the linear heap.
    pub fn linear_bytes(&self) -> usize {
        self.scheduler().dsp.peak_bytes
    }

    #[inline(never)]
    fn scheduler(&self) -> MutexGuard<'_, Scheduler<Box<Channels>>> {
        self.scheduler.lock().expect("nothing panics")
    }
}

#[derive(Default)]
struct Channels {
    clip_samples: Vec<usize>,
    retired_samples: Vec<usize>,
    peak_bytes: usize,
    frames: u32,
    waves: [[Wave; 2]; CHANNELS],
    records: [Mutex<Record>; CHANNELS],
    master: Mutex<(u32, f32)>,
}

/// As large as `ndspWaveBuf`.
type Wave = [usize; 6];

/// With its lock, as large as libctru's record of a channel.
#[derive(Default)]
#[repr(C)]
struct Record {
    flags: u32,
    queue: [usize; 3],
    interpolation: u32,
    mono_filter: [i16; 2],
    biquad: [i16; 5],
    format: u16,
    rate: f32,
    mix: [f32; 12],
    adpcm: [u16; 16],
}

impl Channels {
    #[inline(never)]
    fn lock(&self, channel: ChannelId, flag: u32) -> MutexGuard<'_, Record> {
        let mut record = (self.records[usize::from(channel.0)].lock()).expect("nothing panics");
        record.flags |= flag;
        record
    }

    #[inline(never)]
    fn reset(&self, channel: ChannelId) {
        let mut record = self.lock(channel, !0);
        record.queue = [0; 3];
        record.interpolation = 0;
        record.format = 5;
        record.rate = 1.0;
        record.mix = [0.0; 12];
        record.adpcm[..8].fill(0);
    }

    #[inline(never)]
    fn set_interpolation(&self, channel: ChannelId) {
        self.lock(channel, 1 << 3).interpolation = 1;
    }

    #[inline(never)]
    fn add_wave(&self, channel: ChannelId, wave: &Wave) {
        if wave[1] > 0 {
            let mut record = self.lock(channel, 0);
            record.queue = [wave.as_ptr().addr(), record.queue[0], record.queue[2] + 1];
        }
    }
}

impl Dsp for Box<Channels> {
    /// The copy is counted, and is freed because the meter's heap stands for the ordinary one.
    fn upload(&mut self, samples: &[i16]) -> Result<(), String> {
        self.clip_samples.push(black_box(samples.to_vec()).len());
        let aligned =
            |samples: &usize| (samples * size_of::<i16>()).next_multiple_of(ALIGNMENT_BYTES);
        let held = self.clip_samples.iter().chain(&self.retired_samples);
        self.peak_bytes = self.peak_bytes.max(held.map(aligned).sum());
        Ok(())
    }

    fn retire_clips(&mut self, first: ClipId) {
        let first = usize::from(first.0).min(self.clip_samples.len());
        let retired = self.clip_samples.split_off(first);
        self.retired_samples.extend(retired);
    }

    fn free_retired_clips(&mut self) {
        self.retired_samples.clear();
    }

    fn frames_sent(&self) -> u32 {
        self.frames
    }

    fn play(&mut self, channel: ChannelId, clip: ClipId, buffers: &[WaveBuffer; 2]) {
        self.reset(channel);
        self.set_interpolation(channel);
        for (slot, buffer) in buffers.iter().enumerate() {
            let range = buffer.range();
            assert!(range.end <= self.clip_samples[usize::from(clip.0)]);
            let index = usize::from(channel.0);
            self.waves[index][slot] = [range.start, range.len(), 0, 0, buffer.loops.into(), 0];
            self.add_wave(channel, black_box(&self.waves[index][slot]));
        }
    }

    #[inline(never)]
    fn set_rate(&mut self, channel: ChannelId, rate: f32) {
        self.lock(channel, 1 << 5).rate = (f64::from(rate * DSP_HERTZ as f32) / DSP_HERTZ) as f32;
    }

    #[inline(never)]
    fn set_gains(&mut self, channel: ChannelId, gains: [f32; 2]) {
        let mut mix = [0.0; 12];
        mix[..2].copy_from_slice(&gains);
        self.lock(channel, 1 << 6).mix = black_box(mix);
    }

    #[inline(never)]
    fn set_filter(&mut self, channel: ChannelId, filter: &Biquad) {
        let [b0, b1, b2] = filter.feedforward.map(f32::from);
        let [a1, a2] = filter.feedback.map(f32::from);
        let one = black_box(f32::from(Biquad::ONE));
        let fixed = |factor: f32| (factor / one * f32::from(Biquad::ONE)) as i16;
        self.lock(channel, 1 << 9).biquad = [a2, a1, b2, b1, b0].map(fixed);
    }

    #[inline(never)]
    fn stop(&mut self, channel: ChannelId) {
        self.lock(channel, 1 << 2).queue = [0; 3];
    }

    #[inline(never)]
    fn set_master_volume(&mut self, volume: f32) {
        *self.master.lock().expect("nothing panics") = (1, volume);
    }
}
