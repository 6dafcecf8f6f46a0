//! How a guest follows the host's clock. A console's own runs 0.3% slow, and an emulator's anyhow.

use crate::maths::Limit;

/// How far a reading pulls the estimate when it shows more delay, and at least when it shows less.
const WORSE_PULL: f32 = 0.5;
const BETTER_PULL: f32 = 0.02;
/// A reading that is this many ticks better is believed at once.
const BELIEVED_TICKS: f32 = 120.0;

/// Follows a delay that jitters, and keeps near the worst of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delay(Option<f32>);

impl Delay {
    /// Takes a reading, in ticks.
    pub fn read(&mut self, ticks: f32) {
        let estimate = self.0.get_or_insert(ticks);
        let error = ticks - *estimate;
        let pull = if error > 0.0 { WORSE_PULL } else { BETTER_PULL };
        *estimate += error * (pull + error.abs() / BELIEVED_TICKS).at_most(1.0);
    }

    /// The estimate, once there has been a reading.
    pub fn ticks(self) -> Option<f32> {
        self.0
    }
}
