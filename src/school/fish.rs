//! One fish: 16 bytes of fixed point, two to a cache line.

use glam::{IVec3, Vec3};

use super::UNITS_PER_M;
use super::lanes::{Lanes, Pair};
use crate::maths::{Digest, TICKS_PER_SECOND};

/// Units of velocity in a metre a second. A velocity's high byte is the distance swum in a tick,
/// so one instruction moves two axes, and 16 bits hold 7.5 m/s along each.
pub const VELOCITY_UNITS_PER_M_PER_S: f32 = UNITS_PER_M * 256.0 / TICKS_PER_SECOND as f32;

/// A fish. Its position is its place in the world modulo the box, so wrapping is overflow and
/// moving the box costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Fish {
    pub(super) xz: Pair,
    pub(super) velocity_xz: Pair,
    pub(super) y: i16,
    pub(super) velocity_y: i16,
    pub(super) turning: u8,
    pub(super) quirk: u8,
    pub(super) species: u8,
    /// 1 for a while after it has broken away from a crowd, otherwise 0.
    pub(super) party: u8,
}

impl Fish {
    /// Velocity along x, y and z, in [`VELOCITY_UNITS_PER_M_PER_S`].
    #[inline]
    pub fn velocity(&self) -> [i16; 3] {
        let xz = self.velocity_xz;
        [xz.low() as i16, self.velocity_y, xz.high() as i16]
    }

    /// Its kind, below [`SPECIES`](super::SPECIES).
    #[inline]
    pub fn species(&self) -> u8 {
        self.species
    }

    /// A random byte that it keeps for life.
    #[inline]
    pub fn quirk(&self) -> u8 {
        self.quirk
    }

    /// How hard it is turning or bursting: near 0 on a straight course, 255 in flight.
    #[inline]
    pub fn turning(&self) -> u8 {
        self.turning
    }

    /// Moves on by one tick.
    #[inline(always)]
    pub(super) fn swim<L: Lanes>(&mut self) {
        self.xz = L::add_high_bytes(self.xz, self.velocity_xz);
        self.y = self.y.wrapping_add(self.velocity_y >> 8);
    }

    /// Where it is from `origin`, the short way round the box.
    #[inline(always)]
    pub(super) fn offset_from(&self, origin: IVec3) -> [i16; 3] {
        [
            (self.xz.low() - origin.x) as i16,
            (i32::from(self.y) - origin.y) as i16,
            (self.xz.high() - origin.z) as i16,
        ]
    }

    /// Moves it by `units` at once, which is how it is kept out of anything solid.
    #[inline]
    pub(super) fn displace(&mut self, units: IVec3) {
        self.xz = Pair::new(self.xz.low() + units.x, self.xz.high() + units.z);
        self.y = self.y.wrapping_add(units.y as i16);
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.number(self.xz.0);
        digest.number(self.velocity_xz.0);
        digest.number(Pair::new(self.y.into(), self.velocity_y.into()).0);
        digest.bytes(&[self.turning, self.quirk, self.species, self.party]);
    }
}

/// Metres to whole units of position. Nothing sane is clamped; the rest must not overflow.
#[inline]
pub(super) fn to_units(metres: Vec3) -> IVec3 {
    let limit = IVec3::splat(1 << 28);
    (metres * UNITS_PER_M).as_ivec3().clamp(-limit, limit)
}

/// Units of position to metres.
#[inline]
pub(super) fn to_metres(units: IVec3) -> Vec3 {
    units.as_vec3() * (1.0 / UNITS_PER_M)
}

/// Metres a second to a fish's velocity: x and z, then y.
#[inline]
pub(super) fn to_velocity(m_per_s: Vec3) -> (Pair, i32) {
    let units = (m_per_s * VELOCITY_UNITS_PER_M_PER_S).as_ivec3();
    (
        Pair::new(saturate(units.x), saturate(units.z)),
        saturate(units.y),
    )
}

/// The nearest number that fits in 16 bits.
#[inline(always)]
pub(super) fn saturate(number: i32) -> i32 {
    number.clamp(-0x8000, 0x7fff)
}
