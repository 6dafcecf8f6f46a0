//! How a guest follows the host's clock. A console's own runs 0.3% slow, and an emulator's anyhow.

use crate::base::maths::FastMinMax;

/// How far a reading pulls the estimate when it shows more delay, and at least when it shows less.
const RISE_WEIGHT: f32 = 0.5;
const FALL_WEIGHT: f32 = 0.02;
/// A reading that is this many ticks better is believed at once.
const SNAP_TICKS: f32 = 120.0;

/// Follows a delay that jitters, and keeps near the worst of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct DelayEstimator(Option<f32>);

impl DelayEstimator {
    /// Takes a reading, in ticks.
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

    /// The estimate, once there has been a reading.
    pub fn ticks(self) -> Option<f32> {
        self.0
    }
}
