//! One fish: 16 bytes of fixed point, two to a cache line.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

use super::constants::UNITS_PER_M;
use super::lanes::{Pair, SimdOps, Triple};
use crate::base::maths::{StateHasher, TICKS_PER_SECOND};
use crate::sim::sea::map::SPECIES;

/// Units of velocity in a metre a second. A velocity's high byte is the distance swum in a tick,
/// so one instruction moves two axes, and 16 bits hold 7.5 m/s along each.
pub const VELOCITY_UNITS_PER_M_PER_S: f32 = UNITS_PER_M * 256.0 / TICKS_PER_SECOND as f32;

/// Set in `Fish::y` for a while after the fish has broken away from a crowd. It is next to the top
/// bits of the height, so that the grid takes both at once.
pub(super) const BREAKAWAY: u32 = 1 << 16;
const SPECIES_SHIFT: u32 = 17;
const FADE_SHIFT: u32 = 19;
/// The fade of a fish that does not show at all, and the ticks that it takes to get there.
pub(super) const FADED: u8 = 31;
const ID_SHIFT: u32 = 24;

/// A fish, as it was when it last steered. Its position is its place in the world modulo the box, so
/// wrapping is overflow and moving the box costs nothing. These bytes are a vertex of `fish.v.pica`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Fish {
    pub(super) xz: Pair,
    /// The high lane holds [`BREAKAWAY`], the species, the fade and the id.
    pub(super) y: Pair,
    pub(super) velocity_xz: Pair,
    /// The high lane holds how hard it is turning, which is too small to move `y`'s high lane.
    pub(super) velocity_y: Pair,
}

impl Fish {
    /// A fish at the origin, swimming level.
    pub(super) fn new(species: u8, id: u8, velocity_xz: Pair) -> Self {
        Self {
            y: Pair(u32::from(species) << SPECIES_SHIFT | u32::from(id) << ID_SHIFT),
            velocity_xz,
            ..Self::default()
        }
    }

    /// Velocity along x, y and z, in [`VELOCITY_UNITS_PER_M_PER_S`].
    #[inline]
    pub fn velocity(&self) -> [i16; 3] {
        let (xz, y) = (self.velocity_xz, self.velocity_y);
        [xz.low() as i16, y.low() as i16, xz.high() as i16]
    }

    /// Its kind, below [`SPECIES`].
    #[inline]
    pub fn species(&self) -> u8 {
        (self.y.0 >> SPECIES_SHIFT) as u8 % SPECIES as u8
    }

    /// How far it has faded as it leaves or returns: 0 in full view, and 31 when it does not show.
    #[inline]
    pub fn fade(&self) -> u8 {
        (self.y.0 >> FADE_SHIFT) as u8 & FADED
    }

    pub(super) fn set_fade(&mut self, fade: u8) {
        self.y.0 ^= u32::from(self.fade() ^ fade.min(FADED)) << FADE_SHIFT;
    }

    /// A byte that it keeps for life, and that no other fish of its chunk has.
    #[inline]
    pub fn id(&self) -> u8 {
        (self.y.0 >> ID_SHIFT) as u8
    }

    /// How hard it is turning or bursting: near 0 on a straight course, 255 in flight.
    #[inline]
    pub fn turning(&self) -> u8 {
        self.velocity_y.high() as u8
    }

    /// Moves on by one tick.
    #[inline(always)]
    pub(super) fn swim<L: SimdOps>(&mut self) {
        self.xz = L::add_high_bytes(self.xz, self.velocity_xz);
        self.y = L::add_high_bytes(self.y, self.velocity_y);
    }

    #[inline(always)]
    pub(super) fn position(&self) -> Triple {
        Triple {
            xz: self.xz,
            y: self.y.0 as i16,
        }
    }

    /// Where it is from `origin`, the short way round the box.
    #[inline(always)]
    pub(super) fn offset_from(&self, origin: IVec3) -> IVec3 {
        (self.position().widen() - origin).map(|units| i32::from(units as i16))
    }

    /// Moves it by `units` at once, which is how it is kept out of anything solid.
    #[inline(always)]
    pub(super) fn displace(&mut self, units: IVec3) {
        self.xz = Pair::new(self.xz.low() + units.x, self.xz.high() + units.z);
        self.y = Pair::new(self.y.low() + units.y, self.y.high());
    }

    /// Sets its vertical speed, held to 3.75 m/s so that even a bursting fish stays fairly level.
    #[inline(always)]
    pub(super) fn set_climb(&mut self, climb: i32) {
        self.velocity_y = Pair::new(climb.clamp(-0x4000, 0x3fff), self.velocity_y.high());
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        for pair in [self.xz, self.y, self.velocity_xz, self.velocity_y] {
            hasher.write_u32(pair.0);
        }
    }
}

/// Metres to whole units of position, held within 65 km so that sums of them can't overflow.
#[inline(always)]
pub(super) const fn units(metres: f32) -> i32 {
    const LIMIT: i32 = 1 << 26;
    match (metres * UNITS_PER_M) as i32 {
        LIMIT.. => LIMIT - 1,
        units if units < -LIMIT => -LIMIT,
        units => units,
    }
}

/// Metres a second to units of velocity.
pub(super) const fn speed(m_per_s: f32) -> i32 {
    (m_per_s * VELOCITY_UNITS_PER_M_PER_S) as i32
}

#[inline(always)]
pub(super) fn to_units(metres: Vec3) -> IVec3 {
    IVec3::from_array(metres.to_array().map(units))
}

#[inline(always)]
pub(super) fn to_metres(units: IVec3) -> Vec3 {
    units.as_vec3() * (1.0 / UNITS_PER_M)
}
