//! Keeps a boat masked for as long as a mission says, whatever air it has.

use crate::base::maths::StateHasher;
use crate::sim::combat::Sub;
use crate::sim::time::ticks;

/// A boat whose mask has dropped shows for this long.
const SHOWN_TICKS: u32 = ticks(3.5);
/// The air that it is kept supplied with: enough to start the masker.
const AIR_S: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Masking {
    /// How long it has shown since it was last masked. `None` until it first is.
    shown_ticks: Option<u32>,
}

impl Masking {
    /// Whether the boat should be masked in the coming tick.
    pub fn update(&mut self, sub: &mut Sub, must_show: bool) -> bool {
        sub.air_s = AIR_S;
        self.shown_ticks = if sub.is_masked {
            Some(0)
        } else {
            self.shown_ticks.map(|ticks| ticks + 1)
        };
        !must_show && (sub.is_masked || self.shown_ticks.is_none_or(|it| it >= SHOWN_TICKS))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { shown_ticks } = *self;
        hasher.write_u32(shown_ticks.unwrap_or(u32::MAX));
    }
}
