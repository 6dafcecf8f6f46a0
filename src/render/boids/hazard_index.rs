//! A spatial index of the hazards in and around the box, which finds those near a cluster.

use glam::IVec3;

use super::constants::{BOX_M, UNITS_PER_M};
use super::fish::{to_metres, to_units, units};
use super::hazard::{Hazard, HazardKind, MAX_LENGTH};
use super::lanes::{Pair, SimdOps, Triple, saturate};
use super::surroundings::{Habitat, MAX_HULLS, MAX_ROCKS, MAX_THREATS, Surroundings};
use crate::base::maths::Capsule;

/// Hazards matter this far from the box's centre, since a cluster may hang over the edge.
const HAZARD_RANGE: i32 = units(BOX_M / 2.0 + 2.0);
/// How far the box may travel before the habitat is asked for its rocks again.
const ROCK_REFRESH_DISTANCE: i32 = units(3.0);
/// How far the wash of a boat reaches beyond each end of its hull.
const WASH_M: f32 = 4.0;
/// A bank is this many hazards, whose bits share a word.
const BANK: usize = u32::BITS as usize;
const MOVER_BANKS: usize = (2 * MAX_HULLS + MAX_THREATS + 1).div_ceil(BANK);
const ROCK_BANKS: usize = MAX_ROCKS.div_ceil(BANK);
/// A long capsule is cut into as many hazards as it takes, up to this.
const MAX_PIECES: i32 = 16;
/// The box is cut into slabs 2 m thick along each axis. The outermost go on for ever.
const SLAB_BITS: u32 = 11;
const SLABS: usize = 1 << (16 - SLAB_BITS);

/// Everything that fish avoid.
#[derive(Clone, Debug)]
pub(super) struct HazardIndex {
    pub rocks: HazardSet<ROCK_BANKS>,
    /// Hulls, their wash, threats and the lane, listed afresh at each tick.
    pub movers: HazardSet<MOVER_BANKS>,
    /// The offset of the box from the middle of the rocks' slabs.
    pub drift: Triple,
    has_rocks: bool,
}

/// Hazards, indexed so that six words for each bank say which of them overlap any box.
#[derive(Clone, Debug)]
pub(super) struct HazardSet<const BANKS: usize> {
    all: Box<[[Hazard; BANK]; BANKS]>,
    banks: Box<[Bank; BANKS]>,
    count: usize,
    /// The middle of the slabs.
    centre: IVec3,
}

/// Some of a set's hazards: a word of bits for each bank.
pub(super) struct Nearby<const BANKS: usize>([u32; BANKS]);

impl<const BANKS: usize> Nearby<BANKS> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, bits| all | bits) == 0
    }
}

/// By axis and slab, a bit for each hazard of a bank.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bank {
    /// The hazard starts in this slab or an earlier one.
    starts_by: [[u32; SLABS]; 3],
    /// The hazard ends in this slab or a later one.
    ends_from: [[u32; SLABS]; 3],
}

impl HazardIndex {
    pub fn new() -> Self {
        Self {
            rocks: HazardSet::new(),
            movers: HazardSet::new(),
            drift: Triple::default(),
            has_rocks: false,
        }
    }

    /// Brings the index up to date for a box at `centre`.
    pub fn update(&mut self, surroundings: &Surroundings, centre: IVec3) {
        if !self.has_rocks
            || (centre - self.rocks.centre).abs().max_element() > ROCK_REFRESH_DISTANCE
        {
            self.refresh_rocks(surroundings.habitat, centre);
        }
        self.drift = Triple::new(centre - self.rocks.centre);
        let movers = &mut self.movers;
        movers.clear(centre);
        for hull in surroundings.hulls.iter().take(MAX_HULLS) {
            let axis = hull.b - hull.a;
            let beyond = axis * (WASH_M / (axis.length_squared() + 0.01).sqrt());
            let (a, b) = (hull.a - beyond, hull.b + beyond);
            movers.add(&Capsule { a, b, ..*hull }, HazardKind::Wash, HAZARD_RANGE);
            movers.add(hull, HazardKind::Solid, HAZARD_RANGE);
        }
        for threat in surroundings.threats.iter().take(MAX_THREATS) {
            movers.add(threat, HazardKind::Threat, HAZARD_RANGE);
        }
        if let Some(lane) = &surroundings.lane {
            movers.add(lane, HazardKind::Wash, HAZARD_RANGE);
        }
        movers.finish();
    }

    fn refresh_rocks(&mut self, habitat: &dyn Habitat, centre: IVec3) {
        const HALF_EXTENT: i32 = HAZARD_RANGE + ROCK_REFRESH_DISTANCE;
        self.rocks.clear(centre);
        let half_extent_m = HALF_EXTENT as f32 / UNITS_PER_M;
        habitat.rocks_near(to_metres(centre), half_extent_m, &mut |rock| {
            self.rocks.add(rock, HazardKind::Solid, HALF_EXTENT);
        });
        self.rocks.finish();
        self.has_rocks = true;
    }
}

impl<const BANKS: usize> HazardSet<BANKS> {
    fn new() -> Self {
        Self {
            all: Box::new([[Hazard::new([IVec3::ZERO; 2], 0.0, HazardKind::Solid).0; _]; _]),
            banks: Box::new([Bank::default(); _]),
            count: 0,
            centre: IVec3::ZERO,
        }
    }

    /// For each bank, a bit for each hazard that may reach within `radius` of a place, which is
    /// given from the centre.
    #[inline(always)]
    pub fn near<L: SimdOps>(&self, offset: Triple, radius: i32) -> Nearby<BANKS> {
        let both = Pair(radius as u32 * 0x1_0001);
        let y = Pair(offset.y as u32);
        let low = slabs(
            L::saturating_sub(offset.xz, both),
            L::saturating_sub(y, both),
        );
        let high = slabs(
            L::saturating_add(offset.xz, both),
            L::saturating_add(y, both),
        );
        let mut nearby = [0; BANKS];
        for (index, (bits, bank)) in nearby.iter_mut().zip(&*self.banks).enumerate() {
            if index > 0 && self.count <= index * BANK {
                break;
            }
            let along =
                |axis: usize| bank.starts_by[axis][high[axis]] & bank.ends_from[axis][low[axis]];
            *bits = along(0) & along(1) & along(2);
        }
        Nearby(nearby)
    }

    /// Visits the hazards that [`near`](Self::near) found.
    #[inline(always)]
    pub fn for_each<'a>(&'a self, nearby: &Nearby<BANKS>, mut visit: impl FnMut(&'a Hazard)) {
        for (mut bits, hazards) in nearby.0.iter().copied().zip(&*self.all) {
            while bits != 0 {
                let index = bits.leading_zeros() as usize;
                bits ^= bit(index);
                visit(&hazards[index]);
            }
        }
    }

    fn clear(&mut self, centre: IVec3) {
        self.banks[..self.count.div_ceil(BANK)].fill(Bank::default());
        self.count = 0;
        self.centre = centre;
    }

    /// Adds a capsule, in pieces if it is long. Pieces beyond `half_extent` of the centre, or
    /// beyond the capacity, are dropped.
    fn add(&mut self, capsule: &Capsule, kind: HazardKind, half_extent: i32) {
        let [a, b] = [capsule.a, capsule.b].map(to_units);
        let axis = (b - a).as_vec3();
        let lengths = axis.length() * (1.0 / MAX_LENGTH as f32);
        if lengths < 1.0 {
            return self.add_piece([a, b], capsule.radius, kind, half_extent);
        }
        let pieces = lengths as i32 + 1;
        let stride = axis / (lengths as i32 + 1) as f32;
        for piece in 0..pieces.min(MAX_PIECES) {
            let ends = [piece, piece + 1].map(|joint| a + (stride * joint as f32).as_ivec3());
            self.add_piece(ends, capsule.radius, kind, half_extent);
        }
    }

    fn add_piece(&mut self, ends: [IVec3; 2], radius_m: f32, kind: HazardKind, half_extent: i32) {
        let (hazard, corners) = Hazard::new(ends, radius_m, kind);
        let [low, high] = corners.map(|corner| corner - self.centre);
        let is_outside = low.max_element() > half_extent || high.min_element() < -half_extent;
        if is_outside || self.count >= BANKS * BANK {
            return;
        }
        let index = self.count;
        self.count += 1;
        self.all[index / BANK][index % BANK] = hazard;
        let [low, high] = [low, high].map(|corner| {
            let Triple { xz, y } = Triple::new(corner.map(saturate));
            slabs(xz, Pair(y as u32))
        });
        let bank = &mut self.banks[index / BANK];
        for axis in 0..3 {
            bank.starts_by[axis][low[axis]] |= bit(index);
            bank.ends_from[axis][high[axis]] |= bit(index);
        }
    }

    /// Call after the last `add`. Spreads each bit from the slab that it was set in to the edge of
    /// the box.
    fn finish(&mut self) {
        let carry = |bits: u32, slab: &mut u32| {
            *slab |= bits;
            *slab
        };
        for bank in &mut self.banks[..self.count.div_ceil(BANK)] {
            for (starts_by, ends_from) in bank.starts_by.iter_mut().zip(&mut bank.ends_from) {
                let (after, before) = starts_by.split_at_mut(SLABS / 2);
                let (later, earlier) = ends_from.split_at_mut(SLABS / 2);
                before.iter_mut().chain(after).fold(0, carry);
                earlier.iter_mut().chain(later).rfold(0, carry);
            }
        }
    }
}

/// A hazard's bit in its bank. The first has the highest, which the ARM11 finds in one instruction.
#[inline(always)]
fn bit(index: usize) -> u32 {
    (1 << (BANK - 1)) >> (index % BANK)
}

/// The slabs along x, y and z that hold a point, given from their middle. As in two's complement,
/// those before the middle come last.
#[inline(always)]
fn slabs(xz: Pair, y: Pair) -> [usize; 3] {
    [xz.0, y.0, xz.0 >> 16].map(|lane| usize::from(lane as u16 >> SLAB_BITS))
}
