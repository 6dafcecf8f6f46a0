//! An instrument's clip for a few neighbouring keys, as a sampler has.
//!
//! The clip holds the longest of those notes, and then a release from full level. A note plays as
//! much of the first part as it is held for, and then the release from the point that has its level.
//! Both cuts fall between cycles, where the wave is at zero. So the DSP plays a whole note by itself.

use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;
use super::channel_pool::{Role, VoiceRequest};
use super::fixed_point::{ClipRate, UNITY_GAIN, gain, pitch_ratio, scale};
use super::frame::{BUFFER_ALIGNMENT_SAMPLES, Biquad, ClipId, Playback, WaveBuffer};
use super::instrument::{Instrument, SILENCE_LEVEL};
use crate::base::maths::{FastMinMax, TICK_S};

/// The keys of a zone. A note's envelope goes faster with its pitch, by up to 19% either way.
pub const ZONE_KEYS: usize = 7;
/// The MIDI key number of the A at 440 Hz.
const CONCERT_A: f32 = 69.0;
/// A cycle has this many samples for each harmonic, and a few more. The images of linear
/// interpolation are then only higher harmonics, which the filter leaves about 40 dB down.
const SAMPLES_PER_HARMONIC: u32 = 3;
const SPARE_SAMPLES: u32 = 4;
const MIN_CYCLE_SAMPLES: u32 = 10;
const SEMITONE_RATIOS: [f32; ZONE_KEYS] = {
    let mut ratios = [1.0; ZONE_KEYS];
    let mut key = 1;
    while key < ZONE_KEYS {
        ratios[key] = ratios[key - 1] * 1.059_463_1;
        key += 1;
    }
    ratios
};

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// An index into the score's instruments.
    pub instrument: u8,
    /// A MIDI key number: middle C is 60.
    pub key: u8,
    pub held_ticks: u32,
}

fn key_hertz(key: f32) -> f32 {
    440.0 * pitch_ratio(key - CONCERT_A)
}

/// The layout of a zone's clip. Lengths count cycles of the wave.
#[derive(Clone, Debug)]
pub struct KeyZone {
    pub instrument: u8,
    lowest_key: u8,
    lowest_hertz: f32,
    /// The pitch at which the envelope has the instrument's own times.
    root_hertz: f32,
    harmonics: u8,
    cycle_samples: u32,
    held_cycles: u32,
    /// The release falls to [`SILENCE_LEVEL`], and then fades to nothing.
    release_cycles: u32,
    fade_cycles: u32,
    filter: Biquad,
}

impl KeyZone {
    /// Lays out a zone for some notes of one instrument, which are in order of pitch.
    pub fn new(instrument: &Instrument, notes: &[Note]) -> Self {
        let [lowest, highest] = [notes[0], notes[notes.len() - 1]];
        let root_hertz = key_hertz((f32::from(lowest.key) + f32::from(highest.key)) / 2.0);
        let audible = (ClipRate::FULL.hertz() / 2.0 / root_hertz) as usize;
        let harmonics = instrument.harmonics().min(audible).max(1);
        let cycles = |seconds: f32| (seconds * root_hertz) as u32 + 1;
        let held = |note: &Note| note.held_ticks as f32 * TICK_S * key_hertz(note.key.into());
        let longest = notes.iter().map(|note| held(note) as u32 + 1).max();
        // An octave above the top harmonic, but no lower than 1 kHz nor higher than 7.6.
        let cut_off_hertz = 2.0 * harmonics as f32 * root_hertz;
        let cut_off_hertz = cut_off_hertz.at_least(1000.0).at_most(7600.0);
        Self {
            instrument: lowest.instrument,
            lowest_key: lowest.key,
            lowest_hertz: key_hertz(lowest.key.into()),
            root_hertz,
            harmonics: harmonics as u8,
            cycle_samples: (SAMPLES_PER_HARMONIC * harmonics as u32 + SPARE_SAMPLES)
                .max(MIN_CYCLE_SAMPLES)
                .next_multiple_of(BUFFER_ALIGNMENT_SAMPLES),
            held_cycles: (longest.unwrap_or(1)).min(instrument.decay_s.map_or(u32::MAX, cycles)),
            release_cycles: cycles(instrument.release_s),
            fade_cycles: cycles(TICK_S),
            filter: Biquad::low_pass(libm::tanf(PI * cut_off_hertz / SAMPLE_RATE as f32), 0.707),
        }
    }

    /// The length of the clip.
    pub fn samples(&self) -> u32 {
        (self.held_cycles + self.release_cycles + self.fade_cycles) * self.cycle_samples
    }

    /// Asks for a note of this zone to be played.
    pub fn request(&self, instrument: &Instrument, clip: ClipId, note: Note) -> VoiceRequest {
        let hertz = self.lowest_hertz * SEMITONE_RATIOS[usize::from(note.key - self.lowest_key)];
        let cycles_per_tick = hertz * TICK_S;
        let held = ((note.held_ticks as f32 * cycles_per_tick) as u32 + 1).min(self.held_cycles);
        let fallen = instrument.fall_after(held as f32 / self.root_hertz);
        let skipped = (fallen * self.release_cycles as f32 + 0.5) as u32;
        let cycles = held + self.release_cycles - skipped + self.fade_cycles;
        let release_start = (self.held_cycles + skipped) * self.cycle_samples;
        VoiceRequest {
            role: Role::Note,
            playback: Playback {
                clip,
                buffers: [
                    WaveBuffer::once(0, held * self.cycle_samples),
                    WaveBuffer::once(release_start, self.samples()),
                ],
                rate: hertz * self.cycle_samples as f32 * (1.0 / SAMPLE_RATE as f32),
                gains: instrument.gains,
                filter: self.filter,
            },
            ticks: (cycles as f32 / cycles_per_tick) as u32 + 1,
            vibrato_cents: instrument.vibrato_cents,
        }
    }

    pub fn synthesize(&self, instrument: &Instrument) -> Vec<i16> {
        let wave = self.cycle(instrument);
        let mut clip = Vec::with_capacity(self.samples() as usize);
        let per_cycle = |cycles: f32| libm::powf(SILENCE_LEVEL, 1.0 / cycles);
        let decay = (instrument.decay_s).map_or(1.0, |it| per_cycle(it * self.root_hertz));
        let strike_decay = decay * per_cycle(instrument.strike_s * self.root_hertz);
        let mut levels = [1.0, f32::from(!instrument.strike.is_empty())];
        let mut is_steady = false;
        for _ in 0..self.held_cycles {
            if is_steady {
                clip.extend_from_within(clip.len() - wave.len()..);
                continue;
            }
            let is_struck = levels[1] > SILENCE_LEVEL * levels[0];
            let strike = if is_struck { levels[1] } else { 0.0 };
            let next = [levels[0] * decay, strike * strike_decay];
            add_cycle(&mut clip, &wave, levels, next);
            is_steady = levels == next;
            levels = next;
        }
        let attack_samples = instrument.attack_s * self.root_hertz * self.cycle_samples as f32;
        let slope = gain(1.0 / attack_samples.at_least(1.0)).max(1);
        for (level, sample) in (0..UNITY_GAIN).step_by(slope as usize).zip(&mut clip) {
            *sample = scale((*sample).into(), level) as i16;
        }
        let release = per_cycle(self.release_cycles as f32);
        let mut level = 1.0;
        for left in (0..self.release_cycles + self.fade_cycles).rev() {
            let next = if left < self.fade_cycles {
                level * left as f32 / (left + 1) as f32
            } else {
                level * release
            };
            add_cycle(&mut clip, &wave, [level, 0.0], [next, 0.0]);
            level = next;
        }
        clip
    }

    /// One cycle of the sustained tone, and of the strike that brightens a note's start.
    fn cycle(&self, instrument: &Instrument) -> Vec<[i32; 2]> {
        let length = self.cycle_samples as usize;
        let sine = |index| libm::sinf(TAU * index as f32 / length as f32);
        let sines: Vec<f32> = (0..length).map(sine).collect();
        let sample = |index: usize, levels: &[f32]| {
            let harmonics = (1..=usize::from(self.harmonics)).zip(levels);
            let parts = harmonics.map(|(harmonic, level)| level * sines[index * harmonic % length]);
            (parts.sum::<f32>() * 32760.0) as i32
        };
        let both = |index| [&instrument.tone, &instrument.strike].map(|it| sample(index, it));
        (0..length).map(both).collect()
    }
}

/// Adds a cycle in which the levels of the tone and the strike move in a straight line.
fn add_cycle(clip: &mut Vec<i16>, wave: &[[i32; 2]], from: [f32; 2], to: [f32; 2]) {
    let [mut tone, mut strike] = from.map(gain);
    let slopes = [0, 1].map(|part| gain((to[part] - from[part]) / wave.len() as f32));
    if strike == 0 {
        clip.extend(wave.iter().map(|levels| {
            tone += slopes[0];
            scale(levels[0], tone) as i16
        }));
    } else {
        clip.extend(wave.iter().map(|levels| {
            tone += slopes[0];
            strike += slopes[1];
            (scale(levels[0], tone) + scale(levels[1], strike)) as i16
        }));
    }
}
