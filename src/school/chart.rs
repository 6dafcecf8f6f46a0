//! All the hazards in and around the box, and which of them are near a flock.

use glam::IVec3;

use super::fish::{to_metres, to_units, units};
use super::hazard::{Hazard, Kind};
use super::lanes::{Lanes, Pair, Triple, saturate};
use super::{BOX_M, Habitat, MAX_HULLS, MAX_ROCKS, MAX_THREATS, Surroundings, UNITS_PER_M};
use crate::maths::Capsule;

/// Hazards matter this far from the box's centre, since a flock may hang over the edge.
const HEEDED: i32 = units(BOX_M / 2.0 + 2.0);
/// How far the box may travel before the habitat is asked for its rocks again.
const SURVEY_SLACK: i32 = units(3.0);
/// How far the wash of a boat reaches beyond each end of its hull.
const WASH_M: f32 = 4.0;
/// Hazards whose bits share a word.
const BANK: usize = u32::BITS as usize;
pub(super) const MOVER_BANKS: usize = (2 * MAX_HULLS + MAX_THREATS).div_ceil(BANK);
const ROCK_BANKS: usize = MAX_ROCKS.div_ceil(BANK);
/// The box is cut into slabs 2 m thick along each axis. The outermost go on for ever.
const SLAB_BITS: u32 = 11;
const SLABS: usize = 1 << (16 - SLAB_BITS);

/// What fish avoid.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    pub rocks: Hazards<ROCK_BANKS>,
    /// Hulls, their wash, and threats, listed afresh at each tick.
    pub movers: Hazards<MOVER_BANKS>,
    /// Where the box is from the middle of the rocks' slabs.
    pub drift: Triple,
    is_surveyed: bool,
}

/// Some hazards, filed so that six words say which of them reach into any box.
#[derive(Clone, Debug)]
pub(super) struct Hazards<const BANKS: usize> {
    all: Box<[[Hazard; BANK]; BANKS]>,
    /// The ends of those that are long.
    ends: Box<[[[IVec3; 2]; BANK]; BANKS]>,
    banks: Box<[Bank; BANKS]>,
    count: usize,
    /// The middle of the slabs.
    centre: IVec3,
}

/// By axis and slab, a bit for each hazard.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bank {
    /// It starts in this slab or an earlier one.
    begun: [[u32; SLABS]; 3],
    /// It ends in this slab or a later one.
    lasting: [[u32; SLABS]; 3],
}

impl Chart {
    pub fn new() -> Self {
        Self {
            rocks: Hazards::new(),
            movers: Hazards::new(),
            drift: Triple::default(),
            is_surveyed: false,
        }
    }

    /// Brings the chart up to date for a box at `centre`.
    pub fn update(&mut self, surroundings: &Surroundings, centre: IVec3) {
        if !self.is_surveyed || (centre - self.rocks.centre).abs().max_element() > SURVEY_SLACK {
            self.survey(surroundings.habitat, centre);
        }
        self.drift = Triple::new(centre - self.rocks.centre);
        let movers = &mut self.movers;
        movers.clear(centre);
        for hull in surroundings.hulls.iter().take(MAX_HULLS) {
            let axis = hull.b - hull.a;
            let beyond = axis * (WASH_M / (axis.length_squared() + 0.01).sqrt());
            let (a, b) = (hull.a - beyond, hull.b + beyond);
            movers.add(&Capsule { a, b, ..*hull }, Kind::Wash, HEEDED);
            movers.add(hull, Kind::Solid, HEEDED);
        }
        for threat in surroundings.threats.iter().take(MAX_THREATS) {
            movers.add(threat, Kind::Threat, HEEDED);
        }
        movers.close();
    }

    fn survey(&mut self, habitat: &dyn Habitat, centre: IVec3) {
        const HALF_EXTENT: i32 = HEEDED + SURVEY_SLACK;
        self.rocks.clear(centre);
        let half_extent_m = HALF_EXTENT as f32 / UNITS_PER_M;
        habitat.rocks_near(to_metres(centre), half_extent_m, &mut |rock| {
            if self.rocks.count < MAX_ROCKS {
                self.rocks.add(rock, Kind::Solid, HALF_EXTENT);
            }
        });
        self.rocks.close();
        self.is_surveyed = true;
    }
}

impl<const BANKS: usize> Hazards<BANKS> {
    fn new() -> Self {
        Self {
            all: Box::new([[Hazard::default(); _]; _]),
            ends: Box::new([[[IVec3::ZERO; 2]; _]; _]),
            banks: Box::new([Bank::default(); _]),
            count: 0,
            centre: IVec3::ZERO,
        }
    }

    /// A bit for each hazard that may reach within `radius` of a place, given from the centre.
    #[inline(always)]
    pub fn near<L: Lanes>(&self, offset: Triple, radius: i32) -> [u32; BANKS] {
        let (both, y) = (Pair(radius as u32 * 0x1_0001), Pair(offset.y as u32));
        let low = slabs(
            L::saturating_sub(offset.xz, both),
            L::saturating_sub(y, both),
        );
        let high = slabs(
            L::saturating_add(offset.xz, both),
            L::saturating_add(y, both),
        );
        let mut bits = [0; _];
        for (index, (bits, bank)) in bits.iter_mut().zip(&*self.banks).enumerate() {
            let along = |axis: usize| bank.begun[axis][high[axis]] & bank.lasting[axis][low[axis]];
            if index > 0 && index * BANK >= self.count {
                break;
            }
            *bits = along(0) & along(1) & along(2);
        }
        bits
    }

    /// Visits the hazards whose bits are set: of a long one, the part nearest to `place`.
    #[inline(always)]
    pub fn visit(
        &self,
        bits: [u32; BANKS],
        place: impl Fn() -> IVec3,
        mut visit: impl FnMut(&Hazard),
    ) {
        for (bank, mut bits) in bits.into_iter().enumerate().take(self.count.div_ceil(BANK)) {
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                let (mut hazard, section) = (&self.all[bank][bit as usize], &mut None);
                if hazard.is_long {
                    std::hint::cold_path();
                    hazard = section.insert(hazard.section(self.ends[bank][bit as usize], place()));
                }
                visit(hazard);
            }
        }
    }

    fn clear(&mut self, centre: IVec3) {
        self.banks[..self.count.div_ceil(BANK)].fill(Bank::default());
        (self.count, self.centre) = (0, centre);
    }

    /// Adds a hazard, unless it is more than `half_extent` from the centre along some axis.
    fn add(&mut self, capsule: &Capsule, kind: Kind, half_extent: i32) {
        let ends = [capsule.a, capsule.b].map(to_units);
        let (hazard, corners) = Hazard::new(ends, capsule.radius, kind);
        let [low, high] = corners.map(|corner| corner - self.centre);
        if low.max_element() > half_extent || high.min_element() < -half_extent {
            return;
        }
        let index = self.count;
        self.count += 1;
        self.all[index / BANK][index % BANK] = hazard;
        if hazard.is_long {
            self.ends[index / BANK][index % BANK] = ends;
        }
        let [low, high] = [low, high].map(|corner| {
            let Triple { xz, y } = Triple::new(corner.map(saturate));
            slabs(xz, Pair(y as u32))
        });
        let bank = &mut self.banks[index / BANK];
        for axis in 0..3 {
            bank.begun[axis][low[axis]] |= 1 << (index % BANK);
            bank.lasting[axis][high[axis]] |= 1 << (index % BANK);
        }
    }

    /// Carries each bit from the slab that it was set in to the edge of the box.
    fn close(&mut self) {
        let carry = |bits: u32, slab: &mut u32| {
            *slab |= bits;
            *slab
        };
        for bank in &mut self.banks[..self.count.div_ceil(BANK)] {
            for (begun, lasting) in bank.begun.iter_mut().zip(&mut bank.lasting) {
                let ((after, before), (later, earlier)) = (
                    begun.split_at_mut(SLABS / 2),
                    lasting.split_at_mut(SLABS / 2),
                );
                before.iter_mut().chain(after).fold(0, carry);
                earlier.iter_mut().chain(later).rfold(0, carry);
            }
        }
    }
}

/// The slabs along x, y and z that hold a point, given from their middle. As in two's complement,
/// those before the middle come last.
#[inline(always)]
fn slabs(xz: Pair, y: Pair) -> [usize; 3] {
    [xz.0, y.0, xz.0 >> 16].map(|lane| usize::from(lane as u16 >> SLAB_BITS))
}
