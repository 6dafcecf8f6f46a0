//! A bearing: the direction of an enemy that is heard, but is not yet a contact.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::base::maths::{bearing_of, floor, wrap_rad};

/// An ear tells only this many directions apart, and this many strengths of screws. That is too
/// coarse to work out a range from, and with a ping as one more strength it fits a byte.
const POINTS: u8 = 64;
const STRENGTHS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BearingKind {
    Screws,
    Ping,
}

/// A direction with no range, from one boat. It does not say which enemy it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    /// Clockwise from north.
    pub rad: f32,
    /// From a third, which is faint, to 1.
    pub strength: f32,
    pub kind: BearingKind,
}

impl Bearing {
    /// `loudness` runs from 0 to 1.
    pub(super) fn of_screws(way: Vec3, loudness: f32) -> Self {
        let level = (loudness * f32::from(STRENGTHS)) as u8;
        Self::from_byte(level.min(STRENGTHS - 1) * POINTS + point_of(bearing_of(way)))
    }

    pub(super) fn of_ping(way: Vec3) -> Self {
        Self::from_byte(STRENGTHS * POINTS + point_of(bearing_of(way)))
    }

    /// Every byte is a bearing.
    pub fn from_byte(byte: u8) -> Self {
        let level = byte / POINTS;
        Self {
            rad: wrap_rad(f32::from(byte % POINTS) * (TAU / f32::from(POINTS))),
            strength: f32::from((level + 1).min(STRENGTHS)) / f32::from(STRENGTHS),
            kind: if level == STRENGTHS {
                BearingKind::Ping
            } else {
                BearingKind::Screws
            },
        }
    }

    /// All that there is to it, for a snapshot.
    pub fn to_byte(self) -> u8 {
        let level = match self.kind {
            BearingKind::Screws => (self.strength * f32::from(STRENGTHS) - 0.5) as u8,
            BearingKind::Ping => STRENGTHS,
        };
        level * POINTS + point_of(self.rad)
    }
}

/// The nearest point of the compass.
fn point_of(bearing_rad: f32) -> u8 {
    floor(bearing_rad * (f32::from(POINTS) / TAU) + 0.5).rem_euclid(POINTS.into()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_a_bearing_that_gives_that_byte_back() {
        for byte in 0..=u8::MAX {
            assert_eq!(Bearing::from_byte(byte).to_byte(), byte);
        }
    }
}
