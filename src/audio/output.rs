//! The last stage of the mix: a limiter that prevents clipping, then upsampling to the output rate.

use super::SAMPLES_PER_TICK;
use super::dsp::{Bus, MIX_SAMPLES_PER_TICK, Ramp, UNITY_GAIN, gain};

/// The limiter looks this far ahead, which is 1.3 ms, so it has turned down before a peak comes.
const BLOCK_SAMPLES: usize = 21;
const _: () = assert!(MIX_SAMPLES_PER_TICK.is_multiple_of(BLOCK_SAMPLES));
/// The limiter's threshold. It leaves headroom, since an interpolated sample may exceed both its
/// neighbours.
const CEILING: u32 = 28_000;
/// The limiter's gain recovers from half to full in a third of a second.
const RECOVERY_PER_BLOCK: i32 = UNITY_GAIN / 512;
/// The length of the upsampling filter.
const TAPS: usize = 6;

/// The state that the limiter and the upsampler carry from one tick to the next.
#[derive(Clone, Debug)]
pub struct OutputStage {
    /// The look-ahead block, not yet played, and the highest gain at which it stays under
    /// [`CEILING`].
    delayed: [[i32; 2]; BLOCK_SAMPLES],
    delayed_max_gain: i32,
    gain: i32,
    recent: [[i32; 2]; TAPS - 1],
}

impl OutputStage {
    pub const SILENT: Self = Self {
        delayed: [[0; 2]; BLOCK_SAMPLES],
        delayed_max_gain: UNITY_GAIN,
        gain: UNITY_GAIN,
        recent: [[0; 2]; TAPS - 1],
    };

    /// Limits and upsamples a tick's mix into `out`.
    pub fn finish(&mut self, bus: &Bus, out: &mut [[i16; 2]; SAMPLES_PER_TICK]) {
        let mut history = [[0; 2]; TAPS - 1 + BLOCK_SAMPLES];
        let outs = out
            .as_chunks_mut::<2>()
            .0
            .as_chunks_mut::<BLOCK_SAMPLES>()
            .0;
        for (coming, out) in bus.as_chunks().0.iter().zip(outs) {
            history[..TAPS - 1].copy_from_slice(&self.recent);
            self.limit(coming, &mut history[TAPS - 1..].as_chunks_mut().0[0]);
            self.recent.copy_from_slice(&history[BLOCK_SAMPLES..]);
            for (pair, near) in out.iter_mut().zip(history.windows(TAPS)) {
                for side in 0..2 {
                    let both = |tap: usize| near[tap][side] + near[TAPS - 1 - tap][side];
                    let between = (150 * both(2) - 25 * both(1) + 3 * both(0)) >> 8;
                    pair[0][side] = near[2][side] as i16;
                    pair[1][side] = between.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                }
            }
        }
    }

    fn limit(
        &mut self,
        coming: &[[i32; 2]; BLOCK_SAMPLES],
        limited: &mut [[i32; 2]; BLOCK_SAMPLES],
    ) {
        let levels = coming.as_flattened().iter();
        let peak = levels.fold(CEILING, |peak, level| peak.max(level.unsigned_abs()));
        let max_gain = gain(CEILING as f32 / peak as f32);
        let next = (self.gain + RECOVERY_PER_BLOCK)
            .min(self.delayed_max_gain)
            .min(max_gain);
        *limited = self.delayed;
        if [self.gain, next] != [UNITY_GAIN; 2] {
            let [mut left, mut right] = [Ramp::over::<BLOCK_SAMPLES>(self.gain, next); 2];
            for levels in limited {
                *levels = [left.apply(levels[0]), right.apply(levels[1])];
            }
        }
        self.delayed = *coming;
        self.delayed_max_gain = max_gain;
        self.gain = next;
    }
}
