//! A model of one sender's timing: a Kalman filter over the lengths of their marks and gaps.
//!
//! Lengths are held as logarithms, because people err in proportion. A cost is the negative
//! logarithm of a likelihood.

use std::array::from_fn;

use crate::base::maths::FastMinMax;

/// A pad that is read 60 times a second is out by about this much.
const CLOCK_ERROR_MS: f32 = 7.0;
/// A sender's speed wanders by this share from one element to the next.
const DRIFT: f32 = 0.012;
/// Between messages, the share by which the whole speed may change, and then each length alone.
const RESTED_DRIFT: [f32; 2] = [0.15, 0.06];
/// How many samples the starting jitter counts as, and the most that the measured jitter counts as.
const JITTER_SAMPLES: [f32; 2] = [14.0, 60.0];
/// No sender is trusted to jitter less, so that one slip after many exact marks is still read.
const MIN_JITTER: f32 = 0.07;
/// A length further out than this many deviations is learnt as if it were only that far out.
const OUTLIER: f32 = 2.5;

/// The five kinds of mark and gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Dot,
    Dash,
    /// The gap between the marks of a letter.
    MarkGap,
    LetterGap,
    WordGap,
}

const ELEMENTS: usize = 5;
/// See [`TimingModel::priors`].
pub const PRIORS: usize = 6;

/// The measured length of a mark or a gap.
#[derive(Clone, Copy, Debug)]
pub struct LogDuration {
    ln_ms: f32,
    clock_variance: f32,
}

impl LogDuration {
    pub fn new(milliseconds: f32) -> Self {
        let milliseconds = milliseconds.at_least(10.0);
        Self {
            ln_ms: libm::logf(milliseconds),
            clock_variance: square(CLOCK_ERROR_MS / milliseconds),
        }
    }
}

/// The estimate of one sender's timing.
#[derive(Clone, Copy, Debug)]
pub struct TimingModel {
    /// Indexed by [`Element`].
    mean_ln_ms: [f32; ELEMENTS],
    covariance: [[f32; ELEMENTS]; ELEMENTS],
    /// The variance of one element about its mean, and how many samples that rests on.
    jitter: f32,
    jitter_samples: f32,
}

fn square(x: f32) -> f32 {
    x * x
}

impl TimingModel {
    /// The kinds of sender that an unknown one may be, each with its cost.
    pub fn priors() -> [(f32, Self); PRIORS] {
        const ALL: [u8; ELEMENTS] = [1; ELEMENTS];
        const IN_LETTERS: [u8; ELEMENTS] = [1, 1, 1, 0, 0];
        const PAUSES: [u8; ELEMENTS] = [0, 0, 0, 1, 1];
        // One who keeps to the standard, at any speed.
        let exact = |dot_ms: f32, deviation| {
            let usual_ms = [1.0, 3.0, 1.0, 3.0, 7.0].map(|dots| dots * dot_ms);
            Self::new(usual_ms, 0.08, [0.03; ELEMENTS]).with_shared_variance(deviation, ALL)
        };
        // One who does so within letters, and leaves about a second between them.
        let spaced = Self::new(
            [100.0, 300.0, 100.0, 1000.0, 2350.0],
            0.08,
            [0.03, 0.03, 0.03, 0.03, 0.2],
        )
        .with_shared_variance(0.5, IN_LETTERS)
        .with_shared_variance(0.25, PAUSES);
        // One with uneven proportions.
        let swung = Self::new(
            [90.0, 285.0, 90.0, 330.0, 760.0],
            0.17,
            [0.06, 0.11, 0.12, 0.11, 0.11],
        )
        .with_shared_variance(0.45, ALL)
        .with_shared_variance(0.08, PAUSES);
        // A beginner, who stops to find each letter, however fast they key it.
        let halting = Self::new(
            [108.0, 380.0, 160.0, 980.0, 2330.0],
            0.22,
            [0.08, 0.13, 0.27, 0.08, 0.1],
        )
        .with_shared_variance(0.25, IN_LETTERS)
        .with_shared_variance(0.25, PAUSES);
        // Anybody else.
        let odd = Self::new(
            [110.0, 330.0, 115.0, 650.0, 1500.0],
            0.16,
            [0.15, 0.15, 0.35, 0.1, 0.15],
        )
        .with_shared_variance(0.5, IN_LETTERS)
        .with_shared_variance(0.55, PAUSES);
        [
            (0.0, halting),
            (0.5, swung),
            (0.9, exact(65.0, 0.3)),
            (1.0, exact(145.0, 0.3)),
            (1.7, spaced),
            (2.0, odd),
        ]
    }

    fn new(usual_ms: [f32; ELEMENTS], jitter: f32, deviations: [f32; ELEMENTS]) -> Self {
        let mut covariance = [[0.0; ELEMENTS]; ELEMENTS];
        (0..ELEMENTS)
            .for_each(|element| covariance[element][element] = square(deviations[element]));
        Self {
            mean_ln_ms: usual_ms.map(libm::logf),
            covariance,
            jitter: square(jitter),
            jitter_samples: JITTER_SAMPLES[0],
        }
    }

    /// Adds uncertainty of a kind that moves the marked lengths together.
    fn with_shared_variance(mut self, deviation: f32, together: [u8; ELEMENTS]) -> Self {
        for (row, of_row) in self.covariance.iter_mut().zip(together) {
            for (covariance, of_column) in row.iter_mut().zip(together) {
                *covariance += square(deviation) * f32::from(of_row * of_column);
            }
        }
        self
    }

    /// The same sender, some time later.
    pub fn after_rest(mut self) -> Self {
        let [speed, each] = RESTED_DRIFT;
        (0..ELEMENTS).for_each(|element| self.covariance[element][element] += square(each));
        self.jitter_samples = JITTER_SAMPLES[0];
        self.with_shared_variance(speed, [1; ELEMENTS])
    }

    /// How far a length is from the usual one, and the variance to expect of that.
    fn error(&self, element: Element, length: LogDuration) -> (f32, f32) {
        let element = element as usize;
        (
            length.ln_ms - self.mean_ln_ms[element],
            self.covariance[element][element] + self.jitter + length.clock_variance,
        )
    }

    /// The cost of this sender giving an element this length.
    pub fn cost(&self, element: Element, length: LogDuration) -> f32 {
        let (error, variance) = self.error(element, length);
        // People lean on a dash, stop to think, and clip a dot, by any amount. So a length that is
        // too far out to be anything else must not cost much.
        let is_outward = match element {
            Element::Dot | Element::MarkGap => error < 0.0,
            Element::Dash | Element::WordGap => error > 0.0,
            Element::LetterGap => false,
        };
        let mut misfit = square(error) / variance;
        if is_outward && misfit > square(OUTLIER) {
            misfit = square(OUTLIER) * (1.0 + libm::logf(misfit / square(OUTLIER)));
        }
        0.5 * (misfit + libm::logf(variance))
    }

    /// The Kalman update for one measured element.
    pub fn learn(&mut self, element: Element, length: LogDuration) {
        let (error, variance) = self.error(element, length);
        let limit = OUTLIER * variance.sqrt();
        let weight = 1.0 / variance;
        let error = error.clamp(-limit, limit);
        let shared = self.covariance[element as usize];
        for row in 0..ELEMENTS {
            let gain = shared[row] * weight;
            self.mean_ln_ms[row] += gain * error;
            self.covariance[row] = from_fn(|column| {
                self.covariance[row][column] - gain * shared[column] + square(DRIFT)
            });
        }
        // The update is weighted by the share of the error's variance that is jitter.
        let share = self.jitter * weight;
        self.jitter_samples = (self.jitter_samples + share).at_most(JITTER_SAMPLES[1]);
        self.jitter *= 1.0 + share * (square(error) * weight - 1.0) / self.jitter_samples;
        self.jitter = self.jitter.at_least(square(MIN_JITTER));
    }

    /// Whether the two would read what follows in much the same way.
    pub fn is_similar(&self, other: &Self) -> bool {
        (0..ELEMENTS)
            .all(|element| (self.mean_ln_ms[element] - other.mean_ln_ms[element]).abs() < 0.08)
            && (self.jitter - other.jitter).abs() < 0.4 * self.jitter
    }

    /// How often this sender would key PARIS in a minute.
    pub fn words_per_minute(&self) -> f32 {
        const IN_PARIS: [f32; ELEMENTS] = [10.0, 4.0, 9.0, 4.0, 1.0];
        let lengths_ms =
            (0..ELEMENTS).map(|element| IN_PARIS[element] * libm::expf(self.mean_ln_ms[element]));
        60_000.0 / lengths_ms.sum::<f32>()
    }
}
