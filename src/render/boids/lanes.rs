//! Arithmetic on two 16-bit numbers at once: what the inner loops need, and its portable form.

use bytemuck::{Pod, Zeroable};
use glam::IVec3;

/// Two signed 16-bit lanes in one word. Positions and velocities keep x low and z high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pair(pub u32);

impl Pair {
    /// Keeps the low 16 bits of each number.
    #[inline(always)]
    pub const fn new(low: i32, high: i32) -> Self {
        Self((low as u32 & 0xffff) | (high as u32) << 16)
    }

    #[inline(always)]
    pub const fn low(self) -> i32 {
        self.0 as i16 as i32
    }

    #[inline(always)]
    pub const fn high(self) -> i32 {
        self.0 as i32 >> 16
    }
}

/// A vector of 16-bit numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Triple {
    pub xz: Pair,
    pub y: i16,
}

impl Triple {
    /// Keeps the low 16 bits of each number.
    #[inline(always)]
    pub fn new(vector: IVec3) -> Self {
        Self {
            xz: Pair::new(vector.x, vector.z),
            y: vector.y as i16,
        }
    }

    #[inline(always)]
    pub fn widen(self) -> IVec3 {
        IVec3::new(self.xz.low(), self.y.into(), self.xz.high())
    }

    /// Wrapping: the short way round the box.
    #[inline(always)]
    pub fn minus<L: SimdOps>(self, other: Self) -> Self {
        Self {
            xz: L::sub(self.xz, other.xz),
            y: self.y.wrapping_sub(other.y),
        }
    }

    /// Held within 16 bits.
    #[inline(always)]
    pub fn saturating_plus<L: SimdOps>(self, other: Self) -> Self {
        Self {
            xz: L::saturating_add(self.xz, other.xz),
            y: self.y.saturating_add(other.y),
        }
    }

    /// Times `factor`, out of 65,536.
    #[inline(always)]
    pub fn scaled<L: SimdOps>(self, factor: i32) -> Self {
        Self {
            xz: L::scale(self.xz, factor),
            y: scale(self.y, factor) as i16,
        }
    }

    #[inline(always)]
    pub fn dot<L: SimdOps>(self, other: Self) -> i32 {
        L::add_dot(i32::from(self.y) * i32::from(other.y), self.xz, other.xz)
    }

    #[inline(always)]
    pub fn length_squared<L: SimdOps>(self) -> u32 {
        self.dot::<L>(self) as u32
    }
}

/// `lane * factor / 65536`, rounded down, in the form that the ARM11 has one instruction for.
#[inline(always)]
pub(super) fn scale(lane: i16, factor: i32) -> i32 {
    ((i64::from(factor) * i64::from(lane)) >> 16) as i32
}

/// The nearest number that fits in a lane.
#[inline(always)]
pub(super) fn saturate(number: i32) -> i32 {
    number.clamp(-0x8000, 0x7fff)
}

/// A square root, by way of the floating-point unit, whose roots are the same on every machine.
#[inline(always)]
pub(super) fn sqrt(number: u32) -> i32 {
    (number as f32).sqrt() as i32
}

/// The operations of the inner loops. Every implementation gives the same bits.
pub(super) trait SimdOps: Sized {
    /// `a - b`, wrapping: the short way round the box.
    fn sub(a: Pair, b: Pair) -> Pair;
    /// `a + b`, held within 16 bits.
    fn saturating_add(a: Pair, b: Pair) -> Pair;
    /// `a - b`, held within 16 bits.
    fn saturating_sub(a: Pair, b: Pair) -> Pair;
    /// `(a + b) / 2`, rounded down.
    fn half_sum(a: Pair, b: Pair) -> Pair;
    /// `(a - b) / 2`, rounded down.
    fn half_difference(a: Pair, b: Pair) -> Pair;
    /// `a + b / 256`, rounded down and wrapping.
    fn add_high_bytes(a: Pair, b: Pair) -> Pair;
    /// `a * factor / 65536`, rounded down and wrapping.
    fn scale(a: Pair, factor: i32) -> Pair;
    /// `sum` plus the dot product of `a` and `b`, wrapping.
    fn add_dot(sum: i32, a: Pair, b: Pair) -> i32;
}

/// Plain Rust, a lane at a time.
pub(super) struct Portable;

#[inline(always)]
fn each(a: Pair, b: Pair, operation: impl Fn(i32, i32) -> i32) -> Pair {
    Pair::new(operation(a.low(), b.low()), operation(a.high(), b.high()))
}

impl SimdOps for Portable {
    #[inline(always)]
    fn sub(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| a - b)
    }

    #[inline(always)]
    fn saturating_add(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| saturate(a + b))
    }

    #[inline(always)]
    fn saturating_sub(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| saturate(a - b))
    }

    #[inline(always)]
    fn half_sum(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| (a + b) >> 1)
    }

    #[inline(always)]
    fn half_difference(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| (a - b) >> 1)
    }

    #[inline(always)]
    fn add_high_bytes(a: Pair, b: Pair) -> Pair {
        each(a, b, |a, b| a + (b >> 8))
    }

    #[inline(always)]
    fn scale(a: Pair, factor: i32) -> Pair {
        // Only bits 16 to 31 of each product are kept, so 32 bits are enough.
        each(a, a, |a, _| a.wrapping_mul(factor) >> 16)
    }

    #[inline(always)]
    fn add_dot(sum: i32, a: Pair, b: Pair) -> i32 {
        sum.wrapping_add(a.low() * b.low())
            .wrapping_add(a.high() * b.high())
    }
}
