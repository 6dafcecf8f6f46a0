//! The mean, 99th percentile and worst of any number of times, in a fixed amount of memory.

use serde::Serialize;

use crate::base::maths::FastMinMax;

/// A float's top 16 bits cut each doubling into 128 buckets. These run from 1/64 ms to 1 s.
const FIRST_BUCKET: u32 = (1.0f32 / 64.0).to_bits() >> 16;
const BUCKETS: usize = 16 * 128;

/// Times in logarithmic buckets.
#[derive(Clone, Debug)]
pub struct Histogram {
    /// How many times fell in each bucket, and the longest of them.
    buckets: Vec<(u32, f32)>,
    total_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimeSummary<T> {
    pub mean: T,
    /// At least 99 in 100 were no longer. It is one of them, and less than 1% too high.
    pub p99: T,
    pub worst: T,
}

impl<T> TimeSummary<T> {
    /// Converts to another unit.
    pub fn map<U>(self, change: impl Fn(T) -> U) -> TimeSummary<U> {
        TimeSummary {
            mean: change(self.mean),
            p99: change(self.p99),
            worst: change(self.worst),
        }
    }
}

impl Default for Histogram {
    fn default() -> Self {
        Self {
            buckets: vec![(0, 0.0); BUCKETS],
            total_ms: 0.0,
        }
    }
}

impl Histogram {
    pub fn add(&mut self, ms: f32) {
        let bucket = (ms.to_bits() >> 16).saturating_sub(FIRST_BUCKET) as usize;
        let (count, longest) = &mut self.buckets[bucket.min(BUCKETS - 1)];
        *count = count.saturating_add(1);
        *longest = longest.at_least(ms);
        self.total_ms += f64::from(ms);
    }

    /// None if it is empty.
    pub fn summary(&self) -> Option<TimeSummary<f32>> {
        let count: u64 = self.buckets.iter().map(|it| u64::from(it.0)).sum();
        let longest_beyond = |skipped: u64| {
            let mut passed = 0;
            let found = self.buckets.iter().rev().find(|bucket| {
                passed += u64::from(bucket.0);
                passed > skipped
            });
            found.map(|bucket| bucket.1)
        };
        Some(TimeSummary {
            worst: longest_beyond(0)?,
            p99: longest_beyond(count / 100)?,
            mean: (self.total_ms / count as f64) as f32,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_99th_percentile_leaves_out_one_time_in_a_hundred() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.summary(), None);
        (1..=1000u16).for_each(|step| histogram.add(f32::from(step) / 100.0));
        let summary = histogram.summary().unwrap();
        assert!((summary.mean - 5.005).abs() < 0.001);
        assert!((9.9..9.99).contains(&summary.p99), "{summary:?}");
        assert_eq!(summary.worst, 10.0);
    }

    #[test]
    fn times_of_nothing_and_of_minutes_are_both_counted() {
        let mut histogram = Histogram::default();
        [0.0, 120_000.0]
            .into_iter()
            .for_each(|ms| histogram.add(ms));
        let summary = histogram.summary().unwrap();
        assert_eq!([summary.mean, summary.worst], [60_000.0, 120_000.0]);
    }
}
