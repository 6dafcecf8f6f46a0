//! How a seed changes a stage's ships, so that no two rounds at the periscope are alike.

use std::ops::Range;

use glam::Vec2;

use crate::base::maths::{Rng, unit_vector};

/// The share of its own speed at which a convoy may sail.
const PACE: Range<f32> = 0.85..1.15;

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
    pub fn roll(centre: Vec2, max_turn_rad: f32, rng: &mut Rng) -> Self {
        Self {
            centre,
            turn: unit_vector(rng.between(-max_turn_rad, max_turn_rad)),
            east_sign: [1.0, -1.0][rng.below(2)],
            pace: rng.between(PACE.start, PACE.end),
        }
    }

    pub fn apply(&self, spot: Vec2) -> Vec2 {
        let offset = (spot - self.centre) * Vec2::new(self.east_sign, 1.0);
        self.centre + self.turn.rotate(offset)
    }
}
