//! Fixed-point arithmetic for synthesis: gains, ramps, a sine table and a low-pass filter.

use super::SAMPLES_PER_TICK;
use crate::base::maths::TICKS_PER_SECOND;

/// Gains have 24 bits after the point.
pub const UNITY_GAIN: i32 = 1 << 24;

/// One cycle of a sine.
static SINE: [i16; 1024] = {
    let mut table = [0; 1024];
    let mut index = 0;
    while index < 512 {
        // Half a cycle is a cosine about its middle, where this series is exact to 16 bits.
        let angle = (index as f64 - 256.0) * (std::f64::consts::PI / 512.0);
        let x = angle * angle;
        let cosine = 1.0 - x / 2.0 * (1.0 - x / 12.0 * (1.0 - x / 30.0 * (1.0 - x / 56.0)));
        table[index] = (cosine * 32767.0) as i16;
        table[index + 512] = -table[index];
        index += 1;
    }
    table
};

/// The sine of `phase`, whose whole range is one cycle.
pub fn sine(phase: u32) -> i32 {
    SINE[(phase >> 22) as usize].into()
}

/// A clip's samples in a tick. A dull sound needs fewer, which saves time and memory alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipRate(pub u16);

impl ClipRate {
    /// Half the DSP's rate, which loses only what lies above 8 kHz.
    pub const FULL: Self = Self(SAMPLES_PER_TICK as u16 / 2);
    const LEAST: Self = Self(110);

    /// The nearest to so many samples a second.
    pub fn near(hertz: f32) -> Self {
        Self(((hertz / TICKS_PER_SECOND as f32) as u16).clamp(Self::LEAST.0, Self::FULL.0))
    }

    pub const fn hertz(self) -> f32 {
        (self.0 as u32 * TICKS_PER_SECOND) as f32
    }

    /// The clip's samples for each of the DSP's.
    pub fn ratio(self) -> f32 {
        f32::from(self.0) / SAMPLES_PER_TICK as f32
    }

    pub fn samples(self, seconds: f32) -> usize {
        (seconds * self.hertz()) as usize
    }
}

pub fn pitch_ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones * (1.0 / 12.0))
}

/// Converts a factor to a fixed-point gain.
pub fn gain(factor: f32) -> i32 {
    (factor * UNITY_GAIN as f32) as i32
}

/// A level of up to 24 bits, times a gain. The ARM11 has an instruction for a product's top half.
pub fn scale(level: i32, gain: i32) -> i32 {
    ((i64::from(level << 8) * i64::from(gain)) >> 32) as i32
}

/// A gain that moves in a straight line, since a sudden change would click.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    gain: i32,
    slope: i32,
}

impl Ramp {
    /// Ramps between two gains over `SAMPLES`, which is a constant so that no division is needed.
    pub fn over<const SAMPLES: usize>(from: i32, to: i32) -> Self {
        Self {
            gain: from,
            slope: (to - from) / SAMPLES as i32,
        }
    }

    /// Scales the next sample.
    pub fn apply(&mut self, level: i32) -> i32 {
        self.gain += self.slope;
        scale(level, self.gain)
    }
}

/// A two-pole low-pass filter.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowPass([i32; 2]);

impl LowPass {
    /// Filters a level of up to 22 bits. At a `pass` of [`UNITY_GAIN`], all of it comes through.
    pub fn filter(&mut self, level: i32, pass: i32) -> i32 {
        self.0[0] += scale(level - self.0[0], pass);
        self.0[1] += scale(self.0[0] - self.0[1], pass);
        self.0[1]
    }
}
