//! What is kept of a cluster of fish from one step to the next: where it is, and where it is going.

use glam::IVec3;

use super::fish::Fish;
use super::lanes::{Pair, SimdOps, Triple, saturate, sqrt};

/// Radii are kept in eighths of a metre.
const RADIUS_BITS: u32 = 7;
/// A course's climb is kept in a byte, which holds 1.9 m/s.
pub(super) const CLIMB_BITS: u32 = 6;
/// The octant of a cluster that has no course yet.
const NO_OCTANT: u8 = u8::MAX;

/// A run of a chunk's fish that were in one grid cell, and of one party (see `BREAKAWAY`), when the
/// chunk last regrouped.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Cluster {
    pub xz: Pair,
    pub y: i16,
    pub count: u8,
    /// No fish is farther from its centre.
    pub radius: Radius,
    pub course_xz: Pair,
    pub climb: i8,
    /// The eighth of the box in which it set its course. A cluster that wraps lands in another.
    octant: u8,
    /// While its radius is smaller than this it is clear of rock, until it next sets a course.
    pub rock_clearance: Radius,
    /// The same for the seabed and the surface.
    pub water_clearance: Radius,
}

/// A radius of up to 32 m, in a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Radius(u8);

impl Radius {
    #[inline(always)]
    pub fn at_most(units: i32) -> Self {
        Self((units >> RADIUS_BITS).clamp(0, 255) as u8)
    }

    #[inline(always)]
    pub fn over(units: i32) -> Self {
        Self::at_most(units + (1 << RADIUS_BITS))
    }

    #[inline(always)]
    pub fn units(self) -> i32 {
        i32::from(self.0) << RADIUS_BITS
    }
}

#[inline(always)]
fn octant(offset: Triple) -> u8 {
    let signs = offset.xz.0 & 0x8000_8000 | (offset.y as u32 & 0x8000) << 1;
    (signs >> 15 | signs >> 29) as u8
}

impl Cluster {
    /// A cluster of `count` fish that has yet to find its centre and set a course.
    #[inline(always)]
    pub fn new(count: u8) -> Self {
        Self {
            count,
            octant: NO_OCTANT,
            ..Self::default()
        }
    }

    /// Modulo the box.
    #[inline(always)]
    pub fn centre(&self) -> Triple {
        let Self { xz, y, .. } = *self;
        Triple { xz, y }
    }

    /// The velocity that its fish align with.
    #[inline(always)]
    pub fn course(&self) -> Triple {
        Triple {
            xz: self.course_xz,
            y: i16::from(self.climb) << CLIMB_BITS,
        }
    }

    /// Whether it has yet to set its first course.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.octant == NO_OCTANT
    }

    /// Whether it has set a course, and can't have wrapped since, in a box about `middle`.
    #[inline(always)]
    pub fn has_course<L: SimdOps>(&self, middle: Triple) -> bool {
        self.octant == octant(self.centre().minus::<L>(middle))
    }

    /// Moves its centre to a new position in a box about `middle`, and forgets its clearance from
    /// rock.
    #[inline(always)]
    pub fn start_from<L: SimdOps>(&mut self, place: Triple, middle: Triple) {
        (self.xz, self.y) = (place.xz, place.y);
        self.octant = octant(place.minus::<L>(middle));
        self.rock_clearance = Radius::default();
    }

    #[inline(always)]
    pub fn set_course(&mut self, course: IVec3) {
        self.course_xz = Pair::new(saturate(course.x), saturate(course.z));
        self.climb = (course.y >> CLIMB_BITS).clamp(-128, 127) as i8;
    }

    /// Call after moving some of its fish.
    #[inline(never)]
    pub fn update_radius<L: SimdOps>(&mut self, fish: &[Fish]) {
        let squared = |fish: &Fish| {
            self.centre()
                .minus::<L>(fish.position())
                .length_squared::<L>()
        };
        self.radius = Radius::over(sqrt(fish.iter().map(squared).fold(0, u32::max)));
    }

    /// Moves its centre along its course by a step, level: it climbs too little to matter.
    #[inline(always)]
    pub fn advance<L: SimdOps>(&mut self) {
        self.xz = L::add_high_bytes(L::add_high_bytes(self.xz, self.course_xz), self.course_xz);
    }
}
