//! How a seed changes a stage's ships, so that no two rounds at the periscope are alike.

use std::ops::Range;

use glam::Vec2;

use crate::base::maths::{Rng, unit_vector};

/// The share of its own speed at which a convoy may sail.
const PACE: Range<f32> = 0.85..1.15;
/// Play opens with the first ships in view.
const FIRST_TURN_RAD: Range<f32> = -0.3..0.3;
/// Each later stage is turned far from the last, so that no one bearing serves for them all.
const LATER_TURN_RAD: Range<f32> = 2.0..4.3;

/// A turn and perhaps a mirroring about the player's start, which keep every range as it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShipVariation {
    centre: Vec2,
    turn: Vec2,
    /// -1 swaps east and west.
    east_sign: f32,
    pub pace: f32,
}

impl ShipVariation {
    /// `last` is the last stage's, if there was one.
    pub fn roll(centre: Vec2, last: Option<Self>, rng: &mut Rng) -> Self {
        let (from, Range { start, end }) = match last {
            Some(last) => (last.turn, LATER_TURN_RAD),
            None => (Vec2::X, FIRST_TURN_RAD),
        };
        Self {
            centre,
            turn: from.rotate(unit_vector(rng.between(start, end))),
            east_sign: [1.0, -1.0][rng.below(2)],
            pace: rng.between(PACE.start, PACE.end),
        }
    }

    pub fn apply(&self, spot: Vec2) -> Vec2 {
        let offset = (spot - self.centre) * Vec2::new(self.east_sign, 1.0);
        self.centre + self.turn.rotate(offset)
    }
}
