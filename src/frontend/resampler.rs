//! Carries the game's sound over to a device that has a rate and a clock of its own.
//!
//! Sound comes a tick at a time and leaves a buffer at a time. The least that is ever left over is
//! pure delay, so the pitch is trimmed, too little to hear, until that is only a small cushion.

use std::collections::VecDeque;

use crate::app::platform::{SAMPLE_RATE, SAMPLES_PER_TICK};
use crate::base::maths::FastMinMax;

const fn samples_in(milliseconds: usize) -> usize {
    SAMPLE_RATE as usize * milliseconds / 1000
}

/// The cushion is how late a tick's sound may arrive with no gap heard. Each underrun raises it by
/// the minimum, up to the maximum.
const MIN_CUSHION: usize = samples_in(6);
const MAX_CUSHION: usize = samples_in(48);
/// Each adjustment takes this off the cushion, so that one underrun does not delay the morse key
/// for good.
const CUSHION_DECAY: usize = 4;
/// The delay is adjusted after this many samples.
const REVIEW_SAMPLES: usize = samples_in(250);
/// An error in the delay is trimmed away over about this many samples.
const SETTLING_SAMPLES: usize = samples_in(2000);
/// Under nine cents, and far more than two clocks drift.
const MAX_TRIM: f64 = 0.005;
/// More needless delay than this, as after a stall, is skipped.
const MAX_EXCESS: usize = samples_in(30);
/// The queue holds this much when no device is reading it.
const CAPACITY: usize = samples_in(1000);
/// A break in the sound is faded over this long.
const FADE_S: f32 = 0.004;
/// The samples that the curve runs through. It is read between the middle two.
const TAPS: usize = 4;

/// A queue of the game's samples, read at another rate.
pub struct Resampler {
    queue: VecDeque<[i16; 2]>,
    /// The game's samples for each of the device's. `trim` is the relative correction to it.
    step: f64,
    trim: f64,
    phase: f64,
    is_playing: bool,
    cushion: usize,
    /// The fewest samples that were left queued after a read, since the last adjustment.
    least_left: usize,
    played: usize,
    last: [f32; 2],
    /// The level at the last break in the sound. `fade` is how much of it is still heard.
    broken_at: [f32; 2],
    fade: f32,
    fade_step: f32,
}

impl Resampler {
    /// `rate` is the device's samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            queue: VecDeque::with_capacity(CAPACITY),
            step: f64::from(SAMPLE_RATE) / f64::from(rate),
            trim: 0.0,
            phase: 0.0,
            is_playing: false,
            cushion: MIN_CUSHION,
            least_left: usize::MAX,
            played: 0,
            last: [0.0; 2],
            broken_at: [0.0; 2],
            fade: 0.0,
            fade_step: 1.0 / (FADE_S * rate as f32),
        }
    }

    pub fn push(&mut self, samples: &[[i16; 2]; SAMPLES_PER_TICK]) {
        if self.queue.len() + SAMPLES_PER_TICK > CAPACITY {
            self.skip(SAMPLES_PER_TICK);
        }
        self.queue.extend(samples);
    }

    /// The device's next `count` samples, left and right, to ±1.
    pub fn pull(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        let needed = (count as f64 * self.step) as usize + TAPS;
        if self.is_playing {
            self.adjust_delay(needed);
        } else if let Some(excess) =
            (self.queue.len()).checked_sub(needed + self.cushion + SAMPLES_PER_TICK)
        {
            self.skip(excess);
            self.is_playing = true;
        }
        (0..count).map(|_| self.next())
    }

    fn adjust_delay(&mut self, needed: usize) {
        self.least_left = self.least_left.min(self.queue.len().saturating_sub(needed));
        self.played += needed;
        if self.played < REVIEW_SAMPLES {
            return;
        }
        let excess = self.least_left as f64 - self.cushion as f64;
        if excess > MAX_EXCESS as f64 {
            self.skip(excess as usize);
        } else {
            self.trim = (excess / SETTLING_SAMPLES as f64).clamp(-MAX_TRIM, MAX_TRIM);
        }
        self.cushion = (self.cushion - CUSHION_DECAY).max(MIN_CUSHION);
        self.least_left = usize::MAX;
        self.played = 0;
    }

    /// Drops samples, and fades from the present level into whatever follows.
    fn skip(&mut self, count: usize) {
        self.queue.drain(..count);
        self.broken_at = self.last;
        self.fade = 1.0;
        self.least_left = usize::MAX;
        self.played = 0;
    }

    fn next(&mut self) -> [f32; 2] {
        if self.is_playing && self.queue.len() < TAPS {
            self.is_playing = false;
            self.cushion = (self.cushion + MIN_CUSHION).min(MAX_CUSHION);
            self.skip(0);
        }
        let mut level = [0.0; 2];
        if self.is_playing {
            level = [0, 1].map(|side| {
                let taps = std::array::from_fn(|tap| f32::from(self.queue[tap][side]) / 32768.0);
                catmull_rom(taps, self.phase as f32)
            });
            self.phase += self.step * (1.0 + self.trim);
            while self.phase >= 1.0 {
                self.phase -= 1.0;
                self.queue.pop_front();
            }
        }
        self.fade = (self.fade - self.fade_step).at_least(0.0);
        self.last = [0, 1].map(|side| {
            (level[side] + (self.broken_at[side] - level[side]) * self.fade).clamp(-1.0, 1.0)
        });
        self.last
    }
}

fn catmull_rom([a, b, c, d]: [f32; TAPS], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five cycles to a tick.
    const HERTZ: f64 = 300.0;

    /// Plays a tone on the left to a device that claims `rate` and runs `drift` times as fast.
    /// Returns what it heard, and the samples that waited as each tick came.
    fn listen(
        rate: u32,
        drift: f64,
        seconds: f64,
        arrival_s: impl Fn(f64) -> f64,
    ) -> (Vec<f32>, Vec<usize>) {
        let tone = std::array::from_fn(|index| {
            let turns = index as f64 * HERTZ / f64::from(SAMPLE_RATE);
            [
                (16384.0 * libm::cos(turns * std::f64::consts::TAU)) as i16,
                0,
            ]
        });
        let mut resampler = Resampler::new(rate);
        let mut heard = vec![];
        let mut waiting = vec![];
        loop {
            let now_s = heard.len() as f64 / (f64::from(rate) * drift);
            if now_s >= seconds {
                return (heard, waiting);
            }
            while arrival_s(waiting.len() as f64 / 60.0) <= now_s {
                waiting.push(resampler.queue.len());
                resampler.push(&tone);
            }
            heard.extend(resampler.pull(rate as usize / 125).map(|[left, right]| {
                assert_eq!(right, 0.0);
                left
            }));
        }
    }

    fn cycles(sound: &[f32]) -> f64 {
        let rises = |pair: &&[f32]| pair[0] < 0.0 && pair[1] >= 0.0;
        sound.windows(2).filter(rises).count() as f64
    }

    #[test]
    fn a_tone_keeps_its_pitch_at_any_rate() {
        for rate in [8000, 44_100, 48_000, 192_000] {
            let (heard, _) = listen(rate, 1.0, 3.0, |due_s| due_s);
            let hertz = cycles(&heard[2 * rate as usize..][..rate as usize]);
            assert!((hertz - HERTZ).abs() <= 2.0, "{hertz} at {rate}");
        }
    }

    #[test]
    fn a_device_whose_clock_drifts_neither_runs_dry_nor_falls_behind() {
        for drift in [0.999, 1.001] {
            let (heard, waiting) = listen(48_000, drift, 60.0, |due_s| due_s);
            assert!(!heard[48_000..].windows(2).any(|pair| pair == [0.0; 2]));
            assert!(waiting[600..].iter().all(|&count| count < samples_in(20)));
        }
    }

    #[test]
    fn a_stall_makes_no_click_and_leaves_no_delay() {
        let stalled = |due_s: f64| if due_s < 1.0 { due_s } else { due_s.max(1.4) };
        let (heard, waiting) = listen(48_000, 1.0, 12.0, stalled);
        assert_eq!(heard[60_000], 0.0);
        // The tone itself moves by up to 0.02 a sample.
        assert!(
            heard
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < 0.03)
        );
        assert!(waiting[120..].iter().all(|&count| count < samples_in(45)));
        assert!(waiting[660..].iter().all(|&count| count < samples_in(20)));
    }
}
