//! Rock, hulls and threats: finding those near a cell, and turning flocks and fish away from them.

use glam::{IVec3, Vec3};

use super::UNITS_PER_M;
use super::fish::{Fish, saturate, to_metres, to_units, to_velocity};
use super::flock::{Flock, Triple};
use super::grid::{Cell, Grid, SLABS};
use super::lanes::Lanes;
use crate::maths::Capsule;

/// A flock starts to turn this far from something solid.
pub(super) const LOOKOUT_M: f32 = 3.5;
/// No fish's middle comes closer than this to something solid: half a body, and more than a hull
/// closes between two steps.
const SKIN_M: f32 = 0.45;
/// A larger radius would overflow the 16-bit offsets of the fish around it.
const MAX_RADIUS_M: f32 = 16.0;

/// What a hazard does to fish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Rock or a hull: flowed round, and never entered.
    Solid,
    /// The water before and behind a boat, which fish leave sideways so as not to be run down.
    Wash,
    /// A torpedo's path or a blast, which fish flee.
    Threat,
}

impl Kind {
    /// How far beyond the skin a fish is pushed, over what depth the push grows to its full
    /// strength, and that strength in metres a second each step.
    fn push(self) -> (f32, f32, f32) {
        match self {
            Self::Solid => (1.4, 1.0, 0.4),
            Self::Wash => (1.5, 2.0, 0.6),
            Self::Threat => (0.7, 1.0, 1.5),
        }
    }
}

/// A capsule made ready for many questions, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Hazard {
    start_m: Vec3,
    /// Of length 1, or nothing for a sphere.
    direction: Vec3,
    length_m: f32,
    radius_units: u16,
    pub kind: Kind,
}

/// Where a hazard is from the middle of a flock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    /// From the nearest point of its axis.
    away_m: Vec3,
    /// How far along the axis that point is.
    along_m: f32,
    /// From its skin.
    pub gap_m: f32,
}

impl Hazard {
    fn radius_m(&self) -> f32 {
        f32::from(self.radius_units) * (1.0 / UNITS_PER_M)
    }

    #[inline]
    pub fn bearing(&self, point_m: Vec3) -> Bearing {
        let from_start = point_m - self.start_m;
        let along_m = from_start.dot(self.direction).clamp(0.0, self.length_m);
        let away_m = from_start - self.direction * along_m;
        Bearing {
            away_m,
            along_m,
            gap_m: away_m.length_squared().sqrt() - self.radius_m(),
        }
    }

    /// Bends a flock's velocity along the skin, the more the closer it is.
    #[inline]
    pub fn deflect(&self, bearing: &Bearing, velocity: Vec3) -> Vec3 {
        let closing = velocity.dot(bearing.away_m);
        if self.kind != Kind::Solid || closing >= 0.0 || bearing.gap_m >= LOOKOUT_M {
            return velocity;
        }
        let urgency = ((LOOKOUT_M - bearing.gap_m) * 0.5).min(1.0);
        velocity - bearing.away_m * (urgency * closing / (bearing.away_m.length_squared() + 0.01))
    }

    /// Whether any fish of a flock of this radius can feel it.
    #[inline]
    pub fn touches(&self, bearing: &Bearing, flock_radius_m: f32) -> bool {
        bearing.gap_m < flock_radius_m + self.kind.push().0
    }

    /// Pushes away each fish of the flock that is within reach. `centre` is where `bearing` was
    /// taken, from the cell's corner.
    #[inline(never)]
    pub fn repel<L: Lanes>(
        &self,
        bearing: &Bearing,
        flock: &Flock,
        centre: IVec3,
        fish: &mut [Fish],
    ) {
        const AXIS_BITS: u32 = 14;
        let reach = i32::from(self.radius_units) + (self.kind.push().0 * UNITS_PER_M) as i32;
        let origin = Triple::new(centre - (bearing.away_m * UNITS_PER_M).as_ivec3());
        let direction = (self.direction * (1 << AXIS_BITS) as f32).as_ivec3();
        let axis = Triple::new(direction);
        let first = saturate((-bearing.along_m * UNITS_PER_M) as i32);
        let last = saturate(((self.length_m - bearing.along_m) * UNITS_PER_M) as i32);
        for (member, &index) in flock.members().iter().zip(flock.indices()) {
            let offset = member.place.minus::<L>(origin);
            let projected = offset.dot::<L>(axis) >> AXIS_BITS;
            let along = projected.max(first).min(last);
            if offset.dot::<L>(offset) - along * (2 * projected - along) < reach * reach {
                let offset = IVec3::new(offset.xz.low(), offset.y, offset.xz.high());
                let away = offset - ((direction * along) >> AXIS_BITS);
                self.push::<L>(&mut fish[usize::from(index)], away);
            }
        }
    }

    #[inline(never)]
    fn push<L: Lanes>(&self, fish: &mut Fish, away: IVec3) {
        let (reach_m, ramp_m, strength) = self.kind.push();
        // An odd number is never zero, so even a fish on the axis has a way out.
        let away_m = to_metres(away | IVec3::X);
        let distance_m = away_m.length_squared().sqrt();
        let mut outward = away_m * (1.0 / distance_m);
        let gap_m = distance_m - self.radius_m();
        if self.kind == Kind::Solid && gap_m < SKIN_M {
            // Only a fish that has just wrapped is deep inside, and the seabed may lie below.
            if gap_m < -SKIN_M {
                outward.y = outward.y.abs();
            }
            fish.displace(to_units(outward * (self.radius_m() + SKIN_M) - away_m));
        }
        let urgency = ((reach_m - gap_m) / ramp_m).clamp(0.0, 1.0);
        let (xz, y) = to_velocity(outward * (urgency * strength));
        fish.velocity_xz = L::saturating_add(fish.velocity_xz, xz);
        fish.velocity_y = saturate(i32::from(fish.velocity_y) + y) as i16;
        if self.kind == Kind::Threat {
            fish.turning = fish.turning.max((urgency * 255.0) as u8);
        }
    }
}

/// Hazards whose bits share a word.
const BANK: usize = u32::BITS as usize;

/// A set of hazards, with a bit for each in every slab of the grid that it reaches. Those near a
/// cell are the bits that its three slabs have in common.
#[derive(Clone, Debug)]
pub(super) struct Hazards {
    hazards: Vec<Hazard>,
    /// The corners of the space in which each matters.
    bounds: Vec<[IVec3; 2]>,
    banks: Vec<[[u32; SLABS]; 3]>,
}

impl Hazards {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            hazards: Vec::with_capacity(capacity),
            bounds: Vec::with_capacity(capacity),
            banks: Vec::with_capacity(capacity.div_ceil(BANK)),
        }
    }

    pub fn len(&self) -> usize {
        self.hazards.len()
    }

    /// Forgets all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.hazards.truncate(count);
        self.bounds.truncate(count);
    }

    /// Adds a hazard, unless it is more than `half_extent` from `centre` along some axis.
    pub fn add(&mut self, capsule: &Capsule, kind: Kind, centre: IVec3, half_extent: i32) {
        // Whole units leave no denormal for the console to treat differently.
        let (a, b) = (to_units(capsule.a), to_units(capsule.b));
        let radius_units = (capsule.radius.clamp(0.0, MAX_RADIUS_M) * UNITS_PER_M) as u16;
        let margin_m = match kind {
            Kind::Solid => LOOKOUT_M,
            Kind::Wash | Kind::Threat => kind.push().0,
        };
        let reach = i32::from(radius_units) + (margin_m * UNITS_PER_M) as i32;
        let low = (a.min(b) - reach).max(centre - half_extent);
        let high = (a.max(b) + reach).min(centre + half_extent);
        if low.cmpgt(high).any() {
            return;
        }
        let axis = to_metres(b - a);
        let length_m = axis.length_squared().sqrt();
        self.bounds.push([low, high]);
        self.hazards.push(Hazard {
            start_m: to_metres(a),
            direction: axis * (1.0 / length_m.max(1.0 / UNITS_PER_M)),
            length_m,
            radius_units,
            kind,
        });
    }

    /// Marks the slabs for a new grid or new hazards.
    pub fn file(&mut self, grid: Grid) {
        self.banks.clear();
        for bounds in self.bounds.chunks(BANK) {
            let mut bank = [[0; SLABS]; 3];
            for (bit, &[low, high]) in bounds.iter().enumerate() {
                let (low, high) = (grid.slabs(low), grid.slabs(high));
                for (axis, slabs) in bank.iter_mut().enumerate() {
                    for slab in low[axis]..high[axis] + 1 {
                        slabs[slab as usize % SLABS] |= 1 << bit;
                    }
                }
            }
            self.banks.push(bank);
        }
    }

    /// Visits those that may matter to a fish in `cell`, the last added first.
    #[inline(always)]
    pub fn near<'a>(&'a self, cell: Cell, mut visit: impl FnMut(&'a Hazard)) {
        let [x, y, z] = cell.slabs();
        for (index, bank) in self.banks.iter().enumerate().rev() {
            let mut bits = bank[0][x] & bank[1][y] & bank[2][z];
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                visit(&self.hazards[index * BANK + bit as usize]);
            }
        }
    }
}
