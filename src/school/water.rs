//! The water that fish may swim in: above the seabed, below the waves, and inside the box.

use glam::{IVec3, Vec3};

use super::fish::{Fish, saturate, to_metres};
use super::flock::Flock;
use super::{BOX_M, Habitat, UNITS_PER_M};

/// No fish rises above this. The troughs of the waves reach -1 m.
pub(super) const CEILING_M: f32 = -1.6;
/// No fish's middle comes closer than this to the seabed.
const FLOOR_SKIN_M: f32 = 0.4;
/// Within this of either limit a fish is pushed back, so that it seldom has to be stopped.
const CUSHION_M: f32 = 0.8;
/// How far the middle of a flock likes to be from either limit.
const CLEARANCE_M: f32 = 2.2;
/// How far above or below the box's centre a flock likes to be, at most.
const HALF_COLUMN_M: f32 = 25.0;
/// The steepest seabed that fish are sure to be kept out of.
const STEEPEST_SLOPE: f32 = 1.2;

/// The box and what bounds the water in it.
#[derive(Clone, Copy)]
pub(super) struct Water<'a> {
    pub habitat: &'a dyn Habitat,
    pub centre: IVec3,
}

/// The water above one spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub floor_m: f32,
    /// The heights between which a flock likes to be.
    pub low_m: f32,
    pub high_m: f32,
}

impl Column {
    /// The height that lies `share` of the way up.
    #[inline]
    pub fn at(&self, share: f32) -> f32 {
        self.low_m + (self.high_m - self.low_m) * share
    }
}

/// The larger and the smaller of two floats. Unlike `f32::max`, which must mind NaN, these are
/// not calls on the ARM11.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl Water<'_> {
    /// The place in the world, inside the box, of a position that is known modulo the box.
    #[inline]
    pub fn unwrap(&self, position: IVec3) -> IVec3 {
        self.centre + (position - self.centre).map(|units| i32::from(units as i16))
    }

    #[inline]
    pub fn column(&self, x_m: f32, z_m: f32) -> Column {
        let middle_m = to_metres(self.centre).y;
        let floor_m = self.habitat.floor_height(x_m, z_m);
        Column {
            floor_m,
            low_m: larger(floor_m + CLEARANCE_M, middle_m - HALF_COLUMN_M),
            high_m: smaller(CEILING_M - CLEARANCE_M, middle_m + HALF_COLUMN_M),
        }
    }

    /// The height to move a flock to, if wrapping has left it in the air or under the seabed.
    #[inline]
    pub fn rescue(&self, height_m: f32, column: &Column) -> Option<f32> {
        if height_m < 0.0 && height_m > column.floor_m - 1.0 {
            return None;
        }
        let middle_m = to_metres(self.centre).y;
        let rim_m = BOX_M / 2.0 - CLEARANCE_M;
        // One that left by the top or the bottom goes back there, since the middle is in view.
        let left_by_the_top = height_m < middle_m - HALF_COLUMN_M && middle_m + BOX_M / 2.0 < 0.0;
        let rescued_m = if left_by_the_top {
            middle_m + rim_m
        } else {
            larger(middle_m - rim_m, column.floor_m + CLEARANCE_M)
        };
        Some(smaller(rescued_m, CEILING_M - CLEARANCE_M))
    }

    /// Keeps each fish of a flock between seabed and surface. Most flocks are far from both.
    #[inline]
    pub fn confine(
        &self,
        flock: &Flock,
        fish: &mut [Fish],
        centre: IVec3,
        radius_m: f32,
        column: &Column,
    ) {
        let height_m = to_metres(centre).y;
        let highest_floor_m = column.floor_m + STEEPEST_SLOPE * radius_m;
        if height_m - 0.4 * radius_m < highest_floor_m + FLOOR_SKIN_M + CUSHION_M {
            self.keep_off_seabed(flock, fish, centre, column.floor_m);
        }
        if height_m + radius_m > CEILING_M - CUSHION_M {
            keep_under_surface(flock, fish, centre);
        }
    }

    #[inline(never)]
    fn keep_off_seabed(&self, flock: &Flock, fish: &mut [Fish], centre: IVec3, floor_m: f32) {
        const SLOPE_256THS: i32 = (STEEPEST_SLOPE * 256.0) as i32;
        let safe_y = units(floor_m + FLOOR_SKIN_M + CUSHION_M) - centre.y;
        for &index in flock.indices() {
            let fish = &mut fish[usize::from(index)];
            let offset = IVec3::from_array(fish.offset_from(centre).map(i32::from));
            let (x, z) = (offset.x.abs(), offset.z.abs());
            // Asking for the seabed is dear, and needless above the highest that it can be.
            if offset.y < safe_y + (((x.max(z) + x.min(z) / 2) * SLOPE_256THS) >> 8) {
                let Vec3 { x, z, .. } = to_metres(centre + offset);
                let lowest_y = units(self.habitat.floor_height(x, z) + FLOOR_SKIN_M);
                fend_off(fish, centre.y + offset.y - lowest_y, 1);
            }
        }
    }
}

#[inline(never)]
fn keep_under_surface(flock: &Flock, fish: &mut [Fish], centre: IVec3) {
    for &index in flock.indices() {
        let fish = &mut fish[usize::from(index)];
        let y = centre.y + i32::from(fish.offset_from(centre)[1]);
        fend_off(fish, units(CEILING_M) - y, -1);
    }
}

#[inline(always)]
fn units(metres: f32) -> i32 {
    ((metres * UNITS_PER_M) as i32).clamp(-(1 << 28), (1 << 28) - 1)
}

/// Turns a fish that is `gap` from a level limit back towards `sign`, and stops it at the limit.
#[inline(always)]
fn fend_off(fish: &mut Fish, gap: i32, sign: i32) {
    let depth = units(CUSHION_M) - gap.max(0);
    if depth > 0 {
        let leaving = sign * i32::from(fish.velocity_y);
        let braking = (-leaving).max(0) * depth / 2048;
        fish.velocity_y = saturate(sign * (leaving + braking + depth / 2)) as i16;
        fish.displace(IVec3::Y * (sign * (-gap).max(0)));
    }
}
