//! Quantizes axes, fractions, positions, velocities, angles and seats to small integers. Every bit
//! pattern is valid.
//!
//! A snapshot calls these a hundred times, so the commonest are not inlined: code costs the console
//! more in cache misses than a call does.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::maths::{floor, to_u8, wrap_rad};
use crate::sim::match_rules::Seat;

const STEPS_PER_M: f32 = 32.0;

pub fn round(value: f32) -> i32 {
    floor(value + 0.5)
}

/// From -1 to 1, in a byte.
#[inline(never)]
pub fn quantize_axis(position: f32) -> i8 {
    round(position.clamp(-1.0, 1.0) * 127.0) as i8
}

pub fn dequantize_axis(steps: i8) -> f32 {
    f32::from(steps.max(-127)) / 127.0
}

/// From 0 to 1, in a byte that is 0 only for 0.
pub fn quantize_fraction(fraction: f32) -> u8 {
    to_u8(fraction * 254.0 + 0.999)
}

pub fn dequantize_fraction(steps: u8) -> f32 {
    f32::from(steps.min(254)) / 254.0
}

/// A point, to 3 cm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct QuantizedPos([[u8; 2]; 3]);

impl QuantizedPos {
    #[inline(never)]
    pub fn of(point: Vec3) -> Self {
        let steps = |metres| round(metres * STEPS_PER_M).clamp(-32_767, 32_767) as i16;
        Self(point.to_array().map(|metres| steps(metres).to_le_bytes()))
    }

    pub fn point(self) -> Vec3 {
        Vec3::from_array(self.0.map(|bytes| f32::from(i16::from_le_bytes(bytes)))) / STEPS_PER_M
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct QuantizedAngle([u8; 2]);

impl QuantizedAngle {
    pub fn of(radians: f32) -> Self {
        Self((round(wrap_rad(radians) / TAU * 65_536.0) as i16).to_le_bytes())
    }

    pub fn radians(self) -> f32 {
        f32::from(i16::from_le_bytes(self.0)) / 65_536.0 * TAU
    }
}

/// A velocity of up to 21 m/s on each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct QuantizedVelocity([i8; 3]);

impl QuantizedVelocity {
    const STEPS_PER_M_PER_S: f32 = 6.0;

    pub fn of(velocity: Vec3) -> Self {
        let steps = |speed| quantize_axis(speed * Self::STEPS_PER_M_PER_S / 127.0);
        Self(velocity.to_array().map(steps))
    }

    pub fn vector(self) -> Vec3 {
        Vec3::from_array(self.0.map(f32::from)) / Self::STEPS_PER_M_PER_S
    }
}

/// A direction, to within about 12 degrees: enough to tell a side by, and too little to aim by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoughDirection([i8; 3]);

impl RoughDirection {
    const STEPS: f32 = 4.0;

    /// `way` is a unit vector.
    #[inline(never)]
    pub fn of(way: Vec3) -> Self {
        Self(way.to_array().map(|part| round(part * Self::STEPS) as i8))
    }

    pub fn unit_vector(self) -> Vec3 {
        Vec3::from_array(self.0.map(f32::from)).normalize_or(Vec3::Y)
    }
}

/// A seat's number plus one. Any other byte is no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct SeatByte(u8);

impl SeatByte {
    pub fn of(seat: Option<Seat>) -> Self {
        Self(seat.map_or(0, |seat| seat.index() as u8 + 1))
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::try_from(self.0.wrapping_sub(1)).ok()
    }
}
