//! Adds a sound's layers together into samples.

use super::fixed_point::{ClipRate, Ramp, UNITY_GAIN, gain, scale};
use super::layer::SoundLayer;
use crate::base::maths::{FastMinMax, Rng};

/// A loop's end fades into its start over this many samples.
const LOOP_CROSSFADE_SAMPLES: usize = 512;

/// A sound's samples, and the peak of each tick of them.
pub struct RenderedSound {
    pub samples: Vec<i16>,
    pub peaks: Box<[u8]>,
    pub rate: ClipRate,
}

/// The least rate that serves every layer.
fn rate_for(layers: &[SoundLayer]) -> ClipRate {
    ClipRate::near(
        layers
            .iter()
            .map(SoundLayer::least_rate)
            .fold(0.0, FastMinMax::at_least),
    )
}

/// The number of samples that rendering a sound computes.
pub fn cost_samples(layers: &[SoundLayer], loops: bool) -> usize {
    let rate = rate_for(layers);
    layers.iter().map(|it| it.cost_samples(rate, loops)).sum()
}

pub fn render(layers: &[SoundLayer], loops: bool, mut rng: Rng) -> RenderedSound {
    let rate = rate_for(layers);
    // A layer ramps up at its start and may stop a little early, so a loop's crossfade keeps a
    // margin from both ends.
    let (join, margin) = if loops {
        (LOOP_CROSSFADE_SAMPLES, 64)
    } else {
        (0, 0)
    };
    let length = layers
        .iter()
        .map(|layer| layer.end_sample(rate, loops))
        .max()
        .unwrap_or(0)
        .max(join);
    let mut mix = vec![0; length + join + 2 * margin];
    for layer in layers {
        layer.add_to(&mut mix, rate, join + 2 * margin, &mut rng);
    }
    let (mix, overrun) = mix[margin..].split_at_mut(length);
    let mut fade = Ramp::over::<LOOP_CROSSFADE_SAMPLES>(UNITY_GAIN, 0);
    for (start, end) in mix.iter_mut().zip(&overrun[..join]) {
        *start = start.wrapping_add(fade.apply(end.wrapping_sub(*start)));
    }
    to_i16_samples(mix, rate)
}

/// Scales the whole clip down if its peak does not fit, since clipping would crackle.
fn to_i16_samples(mix: &[i32], rate: ClipRate) -> RenderedSound {
    let peak = |tick: &[i32]| tick.iter().fold(0, |peak, it| it.unsigned_abs().max(peak));
    let peaks: Vec<u32> = mix.chunks(rate.0.into()).map(peak).collect();
    let fit = 32766.0 / peaks.iter().copied().fold(32766, u32::max) as f32;
    let samples = if fit == 1.0 {
        mix.iter().map(|&level| level as i16).collect()
    } else {
        let fit = gain(fit);
        mix.iter().map(|&level| scale(level, fit) as i16).collect()
    };
    let in_128ths = |&peak: &u32| ((peak as f32 * fit) as u32).div_ceil(256) as u8;
    RenderedSound {
        samples,
        rate,
        peaks: peaks.iter().map(in_128ths).collect(),
    }
}
