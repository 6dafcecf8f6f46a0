//! Estimates the offset from a client's clock to the host's. It drifts: a console's clock runs 0.3%
//! slow, and an emulator's at any speed.

use crate::base::maths::FastMinMax;

/// The least weight of a sample that shows more delay, and of one that shows less.
const RISE_WEIGHT: f32 = 0.5;
const FALL_WEIGHT: f32 = 0.02;
/// A sample that differs by this many ticks replaces the estimate.
const SNAP_TICKS: f32 = 120.0;

/// Tracks a delay that jitters, and stays near its high end.
#[derive(Clone, Copy, Debug, Default)]
pub struct DelayEstimator(Option<f32>);

impl DelayEstimator {
    pub fn add_sample(&mut self, ticks: f32) {
        let estimate = self.0.get_or_insert(ticks);
        let error = ticks - *estimate;
        let weight = if error > 0.0 {
            RISE_WEIGHT
        } else {
            FALL_WEIGHT
        };
        *estimate += error * (weight + error.abs() / SNAP_TICKS).at_most(1.0);
    }

    /// The estimate, once there has been a sample.
    pub fn ticks(self) -> Option<f32> {
        self.0
    }
}
