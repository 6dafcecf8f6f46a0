//! The quantized forms of what abilities leave in the water: a decoy and a laid mine.
//!
//! Every struct here is taken apart with no `..`, so a new field does not compile until it is either
//! sent or left out with a reason.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::quantize::{QuantizedAngle, QuantizedPos, QuantizedVelocity, SeatByte};
use crate::sim::combat::{Decoy, LaidMine, Subs};
use crate::sim::match_rules::Seat;
use crate::sim::sea::Boat;

const TICKS_PER_AGE_STEP: u16 = 12;
/// A mine is thrown this many times as fast as a velocity can tell.
const MINE_SPEED_SCALE: f32 = 2.0;

/// A decoy, for those who know that it is one. The other team is sent it as its boat.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct NetDecoy {
    by: SeatByte,
    position: QuantizedPos,
    bearing: QuantizedAngle,
    velocity: QuantizedVelocity,
    hits: u8,
}

impl NetDecoy {
    pub fn of(by: Seat, decoy: &Decoy) -> Self {
        let Decoy {
            boat:
                Boat {
                    position,
                    velocity,
                    bearing_rad,
                    // Too slight to matter in a decoy.
                    turn_rad_per_s: _,
                    pitch_rad: _,
                },
            hits,
        } = *decoy;
        Self {
            by: SeatByte::of(Some(by)),
            position: QuantizedPos::of(position),
            bearing: QuantizedAngle::of(bearing_rad),
            velocity: QuantizedVelocity::of(velocity),
            hits,
        }
    }

    /// Whose it is.
    pub fn seat(&self) -> Option<Seat> {
        self.by.seat()
    }

    pub fn decoy(&self) -> Decoy {
        Decoy {
            boat: Boat {
                position: self.position.point(),
                velocity: self.velocity.vector(),
                bearing_rad: self.bearing.radians(),
                ..Boat::default()
            },
            hits: self.hits,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct NetMine {
    by: SeatByte,
    position: QuantizedPos,
    age: u8,
    velocity: QuantizedVelocity,
}

impl NetMine {
    pub fn of(mine: &LaidMine) -> Self {
        let LaidMine {
            position,
            velocity,
            by,
            age_ticks,
            team: _, // Follows from the boat that laid it.
        } = *mine;
        Self {
            by: SeatByte::of(Some(Seat::of(by))),
            position: QuantizedPos::of(position),
            age: (age_ticks / TICKS_PER_AGE_STEP) as u8,
            velocity: QuantizedVelocity::of(velocity / MINE_SPEED_SCALE),
        }
    }

    /// The same mine at rest, which takes fewer bytes.
    pub fn at_rest(self) -> Self {
        Self {
            velocity: QuantizedVelocity::of(Vec3::ZERO),
            ..self
        }
    }

    /// The mine in a battle that is seen from seat `own`.
    pub fn mine(&self, subs: &Subs, own: Seat) -> Option<LaidMine> {
        let by = self.by.seat()?.sub_seen_from(own);
        Some(LaidMine {
            position: self.position.point(),
            velocity: self.velocity.vector() * MINE_SPEED_SCALE,
            by,
            team: subs[by].team,
            age_ticks: u16::from(self.age) * TICKS_PER_AGE_STEP,
        })
    }
}
