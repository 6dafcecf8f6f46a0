//! The water that fish may swim in: above the seabed, below the waves or the roof, and inside the box.

use glam::IVec3;

use super::chunk::WAVE_BITS;
use super::cluster::Cluster;
use super::constants::HALF_BOX;
use super::fish::{Fish, to_metres, units};
use super::lanes::{SimdOps, Triple, saturate};
use super::surroundings::Habitat;

/// No fish is left above this, from the water's top. The troughs of the waves reach -1 m.
const CEILING: i32 = units(-1.6);
/// No fish's middle is left closer than this to the seabed.
const FLOOR_SKIN: i32 = units(0.4);
/// Within this of either limit a fish is pushed back, so that it seldom has to be stopped.
const CUSHION: i32 = units(0.6);
/// How far the middle of a cluster likes to be from either limit.
const CLEARANCE: i32 = units(2.4);
/// How far above or below the box's centre a cluster likes to be, at most.
const HALF_COLUMN: i32 = units(22.0);

/// The box and what bounds the water in it.
#[derive(Clone, Copy)]
pub(super) struct SwimVolume<'a> {
    pub habitat: &'a dyn Habitat,
    pub centre: IVec3,
}

/// The water above one spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct WaterColumn {
    floor: i32,
    ceiling: i32,
    /// The heights between which a cluster likes to be.
    pub low: i32,
    high: i32,
}

impl WaterColumn {
    /// The height at `share`, which runs from 0 at the bottom to `1 << WAVE_BITS` at the top.
    #[inline(always)]
    pub fn at(&self, share: i32) -> i32 {
        (self.low + (((self.high - self.low).clamp(0, 0xffff) * share) >> WAVE_BITS)).min(self.high)
    }

    /// The radius of the largest cluster at `height` that need not be
    /// [confined](SwimVolume::confine).
    #[inline(always)]
    pub fn clearance_at(&self, height: i32) -> i32 {
        let below = (height - self.floor - FLOOR_SKIN - CUSHION).min(HALF_BOX);
        (below - (below >> 2) - (below >> 3)).min(self.ceiling - CUSHION - height)
    }
}

impl SwimVolume<'_> {
    /// The place in the world, inside the box, of a position that is known modulo the box.
    #[inline(always)]
    pub fn unwrap(&self, position: IVec3) -> IVec3 {
        self.centre + (position - self.centre).map(|units| i32::from(units as i16))
    }

    #[inline(always)]
    fn floor_under(&self, place: IVec3) -> i32 {
        let place_m = to_metres(place);
        units(self.habitat.floor_height(place_m.x, place_m.z))
    }

    #[inline(always)]
    fn ceiling_over(&self, place: IVec3) -> i32 {
        let place_m = to_metres(place);
        units(self.habitat.ceiling_height(place_m.x, place_m.z)) + CEILING
    }

    #[inline(always)]
    pub fn column(&self, place: IVec3) -> WaterColumn {
        let floor = self.floor_under(place);
        let ceiling = self.ceiling_over(place);
        WaterColumn {
            floor,
            ceiling,
            low: (floor + CLEARANCE).max(self.centre.y - HALF_COLUMN),
            high: (ceiling - CLEARANCE).min(self.centre.y + HALF_COLUMN),
        }
    }

    /// The height to move a cluster to, if wrapping has left it in the air or under the seabed.
    #[inline(always)]
    pub fn rescue_height(&self, height: i32, column: &WaterColumn) -> Option<i32> {
        let air = column.ceiling - CEILING;
        if height < air && height > column.floor - units(1.0) {
            return None;
        }
        // One that left by the top or the bottom goes back there, since the middle is in view.
        let (bottom, top) = (self.centre.y - HALF_BOX, self.centre.y + HALF_BOX);
        let left_by_the_top = height < self.centre.y - HALF_COLUMN && top < air;
        let rescued = if left_by_the_top {
            top - CLEARANCE
        } else {
            bottom.max(column.floor) + CLEARANCE
        };
        Some(rescued.min(column.ceiling - CLEARANCE))
    }

    /// Keeps each fish of a cluster between seabed and surface, and says whether any was pushed.
    #[inline(never)]
    pub fn confine<L: SimdOps>(&self, fish: &mut [Fish], cluster: &mut Cluster) -> bool {
        let centre = self.unwrap(cluster.centre().widen());
        let radius = cluster.bounds.radius.units();
        // A ball clears any slope up to 45 degrees if it is 1.5 radii above the spot beneath it.
        let clear_height = self.floor_under(centre) + FLOOR_SKIN + CUSHION;
        let is_low = centre.y - radius - radius / 2 < clear_height;
        let ceiling = self.ceiling_over(centre);
        let is_high = centre.y + radius > ceiling - CUSHION;
        let mut gap = CUSHION;
        if is_low {
            gap = self.keep_off_seabed::<L>(fish, &centre, clear_height);
        }
        if is_high {
            gap = gap.min(keep_under_surface(fish, centre.y, ceiling));
        }
        if gap < 0 {
            cluster.update_radius::<L>(fish);
        }
        gap < CUSHION
    }

    /// Returns how near the limit the nearest fish was, up to [`CUSHION`].
    #[inline(never)]
    fn keep_off_seabed<L: SimdOps>(
        &self,
        cluster: &mut [Fish],
        centre: &IVec3,
        clear_height: i32,
    ) -> i32 {
        let middle = Triple::new(*centre);
        let clearance = saturate(centre.y - clear_height);
        let mut least = CUSHION;
        for fish in cluster {
            let offset = fish.position().minus::<L>(middle);
            let above = clearance + i32::from(offset.y);
            // Looking up the seabed is slow, and needless above the highest that it can be.
            if above < 0 || (above as u32).pow(2) < L::add_dot(0, offset.xz, offset.xz) as u32 {
                let place = *centre + offset.widen();
                let gap = place.y - self.floor_under(place) - FLOOR_SKIN;
                least = least.min(gap);
                fend_off(fish, gap, 1);
            }
        }
        least
    }
}

/// Returns how near the limit the nearest fish was, up to [`CUSHION`].
#[inline(never)]
fn keep_under_surface(cluster: &mut [Fish], middle: i32, ceiling: i32) -> i32 {
    let mut least = CUSHION;
    for fish in cluster {
        let height = middle + fish.offset_from(IVec3::Y * middle).y;
        least = least.min(ceiling - height);
        fend_off(fish, ceiling - height, -1);
    }
    least
}

/// Turns a fish that is `gap` from a level limit back towards `sign`, and puts one that is beyond
/// it back at the limit.
#[inline(always)]
fn fend_off(fish: &mut Fish, gap: i32, sign: i32) {
    if gap >= CUSHION {
        return;
    }
    let depth = CUSHION - gap.max(0);
    let leaving = sign * fish.velocity_y.low();
    let braking = ((-leaving).max(0) * depth) >> 10;
    fish.set_climb(sign * (leaving + braking + depth / 2));
    fish.displace(IVec3::Y * (sign * (-gap).max(0)));
}
