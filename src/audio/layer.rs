//! Synthesizes one layer of a sound: a tone, noise, bubbles or crackle, with a glide, a tremolo and an
//! envelope.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::fixed_point::{ClipRate, LowPass, Ramp, gain, pitch_ratio, scale, sine};
use crate::base::assets::BoundedF32;
use crate::base::maths::{FastMinMax, Rng};

/// Pitch and loudness are updated once in this many samples, which is 2 to 5 ms.
const BLOCK_SAMPLES: usize = 32;
/// So much of the end of a decay is 49 dB down, and is not made.
const UNHEARD_PERCENT: usize = 15;
/// A layer that is shorter than this keeps the full rate, whose short blocks give it a sharp attack.
const CLICK_S: f32 = 0.15;

/// A layer, as `docs/making/art-and-sound.md` describes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundLayer {
    wave: Wave,
    /// At the start and the end: a tone's pitch, or where noise is filtered.
    hertz: [BoundedF32<1, 8000>; 2],
    seconds: BoundedF32<0, 5>,
    #[serde(default = "full_gain")]
    gain: BoundedF32<0, 1>,
    #[serde(default)]
    delay_s: BoundedF32<0, 5>,
    #[serde(default)]
    attack_s: BoundedF32<0, 5>,
    /// How long it stays at its loudest before it dies away.
    #[serde(default)]
    hold_s: BoundedF32<0, 5>,
    /// The rate of the tremolo.
    #[serde(default)]
    throb_hertz: BoundedF32<0, 100>,
    #[serde(default)]
    semitones: Repeats,
    #[serde(default)]
    every_s: BoundedF32<0, 1>,
    /// The share of its level that each repeat loses.
    #[serde(default)]
    fade: BoundedF32<0, 1>,
}

fn full_gain() -> BoundedF32<0, 1> {
    BoundedF32(1.0)
}

/// The pitch of each repeat of the layer, in semitones above `hertz`.
#[derive(Deserialize)]
#[serde(try_from = "Vec<BoundedF32<-36, 36>>")]
struct Repeats(Vec<BoundedF32<-36, 36>>);

impl Default for Repeats {
    fn default() -> Self {
        Self(vec![BoundedF32(0.0)])
    }
}

impl TryFrom<Vec<BoundedF32<-36, 36>>> for Repeats {
    type Error = &'static str;

    fn try_from(semitones: Vec<BoundedF32<-36, 36>>) -> Result<Self, Self::Error> {
        match semitones.len() {
            1..=16 => Ok(Self(semitones)),
            _ => Err("`semitones` holds from 1 to 16 numbers"),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Brass,
    Reed,
    Bell,
    Metal,
    Bubbles,
    Noise,
    Hiss,
    Crackle,
}

impl SoundLayer {
    /// The samples a second that it needs: enough for its overtones, and to keep the images of its
    /// pitch far from it.
    pub fn least_rate(&self) -> f32 {
        if *self.seconds < CLICK_S {
            return ClipRate::FULL.hertz();
        }
        let samples_per_cycle = match self.wave {
            Wave::Noise | Wave::Hiss | Wave::Crackle => 4.2,
            Wave::Sine => 6.0,
            Wave::Bubbles | Wave::Bell | Wave::Reed => 8.5,
            Wave::Brass => 10.0,
            Wave::Metal => 14.0,
        };
        let highest = (self.semitones.0.iter()).fold(-36.0, |highest, it| it.at_least(highest));
        samples_per_cycle * self.hertz[0].at_least(*self.hertz[1]) * pitch_ratio(highest)
    }

    /// The index just past the layer's last sample.
    pub fn end_sample(&self, rate: ClipRate, loops: bool) -> usize {
        self.start_sample(self.semitones.0.len() - 1, rate) + self.repeat_samples(rate, loops)
    }

    /// The number of samples that synthesizing the layer computes.
    pub fn cost_samples(&self, rate: ClipRate, loops: bool) -> usize {
        self.semitones.0.len() * self.repeat_samples(rate, loops)
    }

    fn start_sample(&self, repeat: usize, rate: ClipRate) -> usize {
        rate.samples(*self.delay_s) + repeat * rate.samples(*self.every_s)
    }

    fn repeat_samples(&self, rate: ClipRate, loops: bool) -> usize {
        if loops {
            return rate.samples(*self.seconds);
        }
        let (count, decay) = self.blocks(rate);
        (count - decay * UNHEARD_PERCENT / 100) * BLOCK_SAMPLES
    }

    /// The blocks of its whole length, and of its decay.
    fn blocks(&self, rate: ClipRate) -> (usize, usize) {
        let count = rate.samples(*self.seconds) / BLOCK_SAMPLES;
        let held = rate.samples(*self.hold_s) / BLOCK_SAMPLES;
        (count, count.saturating_sub(held).max(1))
    }

    /// Adds the layer to a sound. In a loop it does not decay, and runs on for `join` samples.
    pub fn add_to(&self, mix: &mut [i32], rate: ClipRate, join: usize, rng: &mut Rng) {
        let loops = join > 0;
        let length = self.repeat_samples(rate, loops) + join;
        let mut level = *self.gain;
        for (repeat, semitones) in self.semitones.0.iter().enumerate() {
            let span = &mut mix[self.start_sample(repeat, rate)..][..length];
            self.render_repeat(span, rate, pitch_ratio(**semitones), level, loops, rng);
            level *= 1.0 - *self.fade;
        }
    }

    fn render_repeat(
        &self,
        mix: &mut [i32],
        rate: ClipRate,
        ratio: f32,
        level: f32,
        loops: bool,
        rng: &mut Rng,
    ) {
        let blocks = mix.as_chunks_mut::<BLOCK_SAMPLES>().0;
        let last = blocks.len();
        let (count, decay) = self.blocks(rate);
        let glide = libm::powf(
            *self.hertz[1] / *self.hertz[0],
            1.0 / count.max(last).max(1) as f32,
        );
        let attack = (rate.samples(*self.attack_s) / BLOCK_SAMPLES).max(1);
        let per_attack = 1.0 / attack as f32;
        let per_decay = 1.0 / decay as f32;
        let throb_step =
            phase_step(*self.throb_hertz / rate.hertz()).wrapping_mul(BLOCK_SAMPLES as u32);
        let mut pitch = *self.hertz[0] * ratio / rate.hertz();
        let mut throb = 1_u32 << 30;
        let mut oscillator = Oscillator {
            noise: rng.next_u32(),
            block_length: ClipRate::FULL.hertz() / rate.hertz(),
            ..Oscillator::default()
        };
        for (done, block) in (1..).zip(blocks) {
            let (swell, left) = if loops {
                (1.0, 1.0)
            } else if done == last {
                (0.0, 0.0)
            } else {
                (
                    done.min(attack) as f32 * per_attack,
                    (count - done).min(decay) as f32 * per_decay,
                )
            };
            throb = throb.wrapping_add(throb_step);
            let throbbing = 0.6 + 0.4 / 32767.0 * sine(throb) as f32;
            let level = level * swell * left * left * left * throbbing;
            // Like a struck or blown thing, a tone grows duller as it dies.
            let bright = 0.25 + 0.75 * left;
            match self.wave {
                Wave::Sine => oscillator.tone(block, pitch, level),
                Wave::Brass => oscillator.fm_tone(block, pitch, level, 1.0, 2.4 * bright),
                Wave::Reed => oscillator.fm_tone(block, pitch, level, 2.0, 0.9 * bright),
                Wave::Bell => oscillator.fm_tone(block, pitch, level, 3.0, 0.5 * left * left),
                Wave::Metal => oscillator.fm_tone(block, pitch, level, 1.41, 3.0 * bright),
                Wave::Bubbles => oscillator.bubbles(block, pitch, level, rng),
                Wave::Noise => oscillator.noise(block, pitch, level),
                Wave::Hiss => oscillator.hiss(block, pitch, level),
                Wave::Crackle => oscillator.crackle(block, pitch, level, rng),
            }
            pitch *= glide;
        }
    }
}

/// How far a phase advances in each sample, at a pitch in cycles a sample.
fn phase_step(pitch: f32) -> u32 {
    (pitch * 4_294_967_296.0) as u32
}

/// The state that a waveform carries from one block to the next. Pitches are in cycles a sample.
#[derive(Default)]
struct Oscillator {
    /// How many times as long a block lasts as one at the full rate.
    block_length: f32,
    gain: i32,
    phases: [u32; 2],
    noise: u32,
    low_pass: LowPass,
    resonance: [i32; 2],
    bubble_pitch: f32,
    /// The level of the bubble or the crack that is sounding.
    burst_level: f32,
}

type Block = [i32; BLOCK_SAMPLES];

/// Adds a waveform to a block, while its gain ramps from `was` to `level`.
fn add_wave(block: &mut Block, was: &mut i32, level: f32, mut wave: impl FnMut() -> i32) {
    let mut ramp = Ramp::over::<BLOCK_SAMPLES>(*was, gain(level));
    *was = gain(level);
    for sum in block {
        *sum = sum.wrapping_add(ramp.apply(wave()));
    }
}

/// White noise of 16 bits, at a tenth of the cost of [`Rng`].
fn white_noise(state: &mut u32) -> i32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 >> 16
}

impl Oscillator {
    fn tone(&mut self, block: &mut Block, pitch: f32, level: f32) {
        let phase = &mut self.phases[0];
        let step = phase_step(pitch);
        add_wave(block, &mut self.gain, level, || {
            *phase = phase.wrapping_add(step);
            sine(*phase)
        });
    }

    /// Frequency modulation: a sine whose phase is bent by another at `ratio` times its pitch.
    fn fm_tone(&mut self, block: &mut Block, pitch: f32, level: f32, ratio: f32, bend_rad: f32) {
        let steps = [phase_step(pitch), phase_step(pitch * ratio)];
        let bend = (bend_rad * (131_072.0 / TAU)) as i32;
        let [phase, bender] = &mut self.phases;
        add_wave(block, &mut self.gain, level, || {
            *phase = phase.wrapping_add(steps[0]);
            *bender = bender.wrapping_add(steps[1]);
            sine(phase.wrapping_add_signed(sine(*bender).wrapping_mul(bend)))
        });
    }

    /// One bubble after another, each a blip that rises as it dies.
    fn bubbles(&mut self, block: &mut Block, pitch: f32, level: f32, rng: &mut Rng) {
        self.bubble_pitch *= 1.0 + 0.014 * self.block_length;
        self.burst_level *= 1.0 - 0.12 * self.block_length;
        if self.burst_level < 0.03 {
            self.bubble_pitch = rng.between(0.6, 1.5);
            self.burst_level = 0.1 + rng.between(0.0, 0.9) * rng.between(0.4, 1.0);
        }
        self.tone(block, pitch * self.bubble_pitch, level * self.burst_level);
    }

    /// About 40 cracks a second, of which most are faint.
    fn crackle(&mut self, block: &mut Block, pitch: f32, level: f32, rng: &mut Rng) {
        self.burst_level *= 0.4;
        if rng.between(0.0, 1.0) < 0.08 * self.block_length {
            let size = rng.between(0.3, 1.0);
            self.burst_level = 3.0 * size * size * size;
        } else if self.burst_level < 0.01 {
            self.burst_level = 0.0;
            if self.gain == 0 {
                return;
            }
        }
        self.hiss(block, pitch, level * self.burst_level);
    }

    /// Low-pass noise. This and `hiss` are normalized, so that `gain` means the same at any pitch.
    fn noise(&mut self, block: &mut Block, pitch: f32, level: f32) {
        let turn = pitch * TAU;
        let pass = turn / (1.0 + 0.5 * turn);
        let pass = pass.clamp(0.001, 1.0);
        let level = level * (1.2 - 0.6 * pass) / pass.sqrt();
        let pass = gain(pass);
        add_wave(block, &mut self.gain, level, || {
            self.low_pass.filter(white_noise(&mut self.noise), pass)
        });
    }

    /// Band-pass noise.
    fn hiss(&mut self, block: &mut Block, pitch: f32, level: f32) {
        // Much above 1.5 this filter is unstable.
        let turn = (pitch * TAU).clamp(0.001, 1.5);
        let level = level * 0.42 * (1.0 - 0.25 * turn) / turn.sqrt();
        let turn = gain(turn);
        let [low, band] = &mut self.resonance;
        add_wave(block, &mut self.gain, level, || {
            *low += scale(*band, turn);
            *band += scale(white_noise(&mut self.noise) - *low - (*band >> 2), turn);
            *band
        });
    }
}
