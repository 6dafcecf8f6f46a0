//! Plays one clip into the mix: once and perhaps muffled, or looped at any speed.

use std::f32::consts::TAU;

use super::Sound;
use super::dsp::{Bus, LowPass, MIX_RATE, MIX_SAMPLES_PER_TICK, Ramp, UNITY_GAIN, approach, gain};

/// A sound from this far off has half its level.
const HALF_LEVEL_M: f32 = 90.0;
/// A loop takes this many ticks to go from silence to its loudest.
const LOOP_RAMP_TICKS: i32 = 8;
/// The bits after the point in a loop's position, which counts samples.
const FRACTION_BITS: u32 = 12;

/// The left and right levels of a volume from 0 to 1, placed from the left (-1) to the right (1).
pub fn stereo_levels(volume: f32, pan: f32) -> [f32; 2] {
    let pan = if pan.is_nan() { 0.0 } else { pan };
    [-pan, pan].map(|side| volume.clamp(0.0, 1.0) * (1.0 + side * 0.8).clamp(0.2, 1.0))
}

/// The fraction of a sound's level that is left after this distance through water.
pub fn distance_attenuation(distance_m: f32) -> f32 {
    HALF_LEVEL_M / (HALF_LEVEL_M + distance_m)
}

fn ramps(from: [i32; 2], to: [i32; 2]) -> [Ramp; 2] {
    [0, 1].map(|side| Ramp::over::<MIX_SAMPLES_PER_TICK>(from[side], to[side]))
}

/// A sound that plays once.
#[derive(Clone, Debug)]
pub struct OneShot {
    pub sound: Sound,
    /// Whether the coming tick fades it out and is its last.
    pub stopped: bool,
    position: usize,
    levels: [f32; 2],
    /// The gains at the end of the last tick.
    gains: Option<[i32; 2]>,
    pass: i32,
    low_pass: LowPass,
}

impl OneShot {
    /// Distance makes the sound quieter, and duller, as water does.
    pub fn new(sound: Sound, levels: [f32; 2], distance_m: f32) -> Self {
        let (near, pass) = if distance_m > 0.0 {
            let cut_off_hertz = 350.0 + 9000.0 / (1.0 + distance_m / 15.0);
            let pass = 1.0 - libm::expf(cut_off_hertz * (-TAU / MIX_RATE));
            (distance_attenuation(distance_m), gain(pass))
        } else {
            (1.0, UNITY_GAIN)
        };
        Self {
            sound,
            stopped: false,
            position: 0,
            levels: levels.map(|level| level * near),
            gains: None,
            pass,
            low_pass: LowPass::default(),
        }
    }

    /// Whether none of it has been mixed yet.
    pub fn is_new(&self) -> bool {
        self.gains.is_none()
    }

    /// Its level times its remaining length.
    pub fn remaining_energy(&self, clip: &[i16]) -> u32 {
        ((self.levels[0] + self.levels[1]) * (clip.len() - self.position) as f32) as u32
    }

    /// Mixes a tick of the sound, and returns whether it goes on.
    pub fn mix(&mut self, clip: &[i16], volume: f32, bus: &mut Bus) -> bool {
        let volume = if self.stopped { 0.0 } else { volume };
        let gains = self.levels.map(|level| gain(level * volume));
        let [mut left, mut right] = ramps(self.gains.replace(gains).unwrap_or(gains), gains);
        let mut put = |sum: &mut [i32; 2], level| {
            sum[0] += left.apply(level);
            sum[1] += right.apply(level);
        };
        let pairs = bus.iter_mut().zip(&clip[self.position..]);
        self.position += pairs.len();
        if self.pass == UNITY_GAIN {
            pairs.for_each(|(sum, &level)| put(sum, level.into()));
        } else {
            let mut low_pass = self.low_pass;
            let pass = self.pass;
            pairs.for_each(|(sum, &level)| put(sum, low_pass.filter(level.into(), pass)));
            self.low_pass = low_pass;
        }
        !self.stopped && self.position < clip.len()
    }
}

/// A sound that loops.
#[derive(Clone, Debug, Default)]
pub struct LoopVoice {
    /// The left and right levels that its gains ramp towards.
    pub levels: [f32; 2],
    gains: [i32; 2],
    position: u32,
    step: u32,
}

impl LoopVoice {
    /// Sets the speed, where 1 is unchanged. It is never 0, which would hold one sample as a
    /// constant offset.
    pub fn set_speed(&mut self, speed: f32) {
        self.step =
            ((speed * (1 << FRACTION_BITS) as f32) as u32).clamp(1 << 9, 4 << FRACTION_BITS);
    }

    pub fn mix(&mut self, clip: &[i16], volume: f32, bus: &mut Bus) {
        let was = self.gains;
        self.gains = [0, 1].map(|side| {
            let wanted = gain(self.levels[side] * volume);
            approach(was[side], wanted, UNITY_GAIN / LOOP_RAMP_TICKS)
        });
        if clip.is_empty() || [was, self.gains] == [[0; 2]; 2] {
            return;
        }
        let [mut left, mut right] = ramps(was, self.gains);
        let mut position = self.position;
        let step = self.step;
        let end = (clip.len() as u32) << FRACTION_BITS;
        let mut sums = bus.iter_mut();
        while sums.len() > 0 {
            // The inner loop runs up to the last sample, the only one that is interpolated with the
            // first.
            let wrapped = [clip[clip.len() - 1], clip[0]];
            let first = (position >> FRACTION_BITS) as usize;
            let (stretch, origin) = if first + 1 < clip.len() {
                (clip, 0)
            } else {
                (&wrapped[..], end - (1 << FRACTION_BITS))
            };
            let mut offset = position - origin;
            while let Some(&[here, next]) = stretch
                .get((offset >> FRACTION_BITS) as usize..)
                .and_then(<[_]>::first_chunk)
                && let Some(sum) = sums.next()
            {
                let share = (offset & ((1 << FRACTION_BITS) - 1)) as i32;
                let level = i32::from(here)
                    + (((i32::from(next) - i32::from(here)) * share) >> FRACTION_BITS);
                sum[0] += left.apply(level);
                sum[1] += right.apply(level);
                offset += step;
            }
            position = offset + origin;
            while position >= end {
                position -= end;
            }
        }
        self.position = position;
    }
}
