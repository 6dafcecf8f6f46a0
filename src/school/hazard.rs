//! A rock, a hull or a threat, and how flocks and single fish turn away from it.

use glam::IVec3;

use super::fish::{Fish, speed, units};
use super::flock::Flock;
use super::lanes::{Lanes, Pair, Triple, root, scale};

/// A flock starts to turn this far from something solid.
const LOOKOUT: i32 = units(3.5);
/// A fish is pushed from this far.
const SOLID_REACH: i32 = units(1.3);
/// How much sooner than its fish a flock heeds something solid.
pub(super) const LOOKOUT_BEYOND_REACH: i32 = LOOKOUT - SOLID_REACH;
/// No fish's middle comes closer than this to something solid: half a body, and more than a hull
/// closes between two steps.
const SKIN: i32 = units(0.45);
/// A push grows to its full strength over a metre.
const RAMP: i32 = units(1.0);
/// A larger radius would overflow the 16-bit offsets of the fish around it.
const MAX_RADIUS: i32 = units(16.0);
/// Directions are out of 2 to this power.
const UNIT_BITS: u32 = 12;
/// The most that an axis runs each way from its middle, so that what is in reach is within 32 m.
const MAX_HALF_LENGTH: i32 = units(14.0);
/// A shorter half axis counts as none.
const MIN_HALF_LENGTH: f32 = 260.0;
/// A dot product with [`Hazard::gauge`] is out of 2 to this power, at the axis's end.
const GAUGE_BITS: u32 = 23;

/// Squared distances from a hazard's axis are counted in rings, of which this many are in reach.
const RINGS: usize = 256;
/// For each ring, 256 over the root of its number and a half.
static INVERSE_ROOTS: [u8; RINGS] = {
    let mut table = [u8::MAX; _];
    let mut ring = 1;
    while ring < RINGS {
        table[ring] = ((1 << 17) / (2 * ring + 1)).isqrt() as u8;
        ring += 1;
    }
    table
};

/// What a hazard does to fish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Rock or a hull: flowed round, and never entered.
    #[default]
    Solid,
    /// The water before and behind a boat, which fish leave sideways so as not to be run down.
    Wash,
    /// A torpedo's path or a blast, which fish flee.
    Threat,
}

impl Kind {
    /// How far beyond its radius a fish is pushed, and the most speed that a step's push adds.
    fn push(self) -> (i32, i32) {
        match self {
            Self::Solid => (SOLID_REACH, speed(0.3)),
            Self::Wash => (units(1.0), speed(0.35)),
            Self::Threat => (units(0.7), speed(1.5)),
        }
    }
}

/// A capsule in 16 bits, made ready for many questions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Hazard {
    /// Modulo the box.
    middle: Triple,
    /// From there to one end.
    half: Triple,
    /// Along the axis, and the shorter the longer that is.
    gauge: Triple,
    radius: u16,
    /// How far from the axis a fish is pushed.
    reach: u16,
    kind: Kind,
    /// Too long for 16 bits, so that a flock meets only a [`section`](Self::section).
    pub is_long: bool,
    /// A fish within this many rings may have to be moved out.
    skin_rings: u16,
    /// Rings in a square unit, out of 2^32.
    rings: u32,
    /// How fast the push grows with each ring inwards, out of 65,536.
    ramp: i32,
    /// Turns the share of a push, times an inverse root, into a factor.
    gain: u32,
}

/// Where a point is from a hazard's axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    away: Triple,
    distance: i32,
}

/// What turns a vector of this length into a direction, out of 2^12.
#[inline(always)]
fn inverse(length: i32) -> i32 {
    ((1 << (2 * UNIT_BITS)) as f32 / (length + 1) as f32) as i32
}

impl Hazard {
    /// The hazard with an axis from `a` to `b`, and the corners of the space in which it pushes fish.
    #[inline(always)]
    pub fn new([a, b]: [IVec3; 2], radius_m: f32, kind: Kind) -> (Self, [IVec3; 2]) {
        let radius = units(radius_m).clamp(0, MAX_RADIUS);
        let (beyond, strength) = kind.push();
        let reach = radius + beyond;
        let [skin, span] = [radius + SKIN, reach].map(|units| units as f32);
        let rings = RINGS as f32 / (span * span);
        let mut hazard = Self {
            radius: radius as u16,
            reach: reach as u16,
            kind,
            rings: (rings * (1_u64 << u32::BITS) as f32) as u32,
            ramp: (64.0 / (rings * (2 * reach - RAMP).max(RAMP) as f32)) as i32,
            gain: ((strength << 12) as f32 / span) as u32,
            skin_rings: match kind {
                Kind::Solid => (skin * skin * rings) as u16 + 1,
                Kind::Wash | Kind::Threat => 0,
            },
            ..Self::default()
        };
        hazard.lay(a, b);
        (hazard, [a.min(b) - reach, a.max(b) + reach])
    }

    /// The part of a long hazard that is nearest to a place, given its `ends`.
    #[inline(never)]
    pub fn section(&self, ends: [IVec3; 2], place: IVec3) -> Self {
        let [start, axis] = [ends[0] - place, ends[1] - ends[0]].map(|it| it.as_vec3());
        let length = axis.length();
        let half = (MAX_HALF_LENGTH - 16) as f32;
        let along = (-start.dot(axis) / length).max(half).min(length - half);
        let end = |along: f32| ends[0] + (axis * (along / length)).as_ivec3();
        let mut section = *self;
        section.lay(end(along - half), end(along + half));
        section
    }

    #[inline(always)]
    fn lay(&mut self, a: IVec3, b: IVec3) {
        let half = (b - a) >> 1_u32;
        let squared = half.as_vec3().length_squared();
        let gauge = match squared < MIN_HALF_LENGTH * MIN_HALF_LENGTH {
            true => IVec3::ZERO,
            false => (half.as_vec3() * ((1 << GAUGE_BITS) as f32 / squared)).as_ivec3(),
        };
        (self.middle, self.half, self.gauge) =
            (Triple::new(a + half), Triple::new(half), Triple::new(gauge));
        self.is_long = squared > MAX_HALF_LENGTH.pow(2) as f32;
    }

    /// Where a point is from the axis, given where it is from the middle.
    #[inline(always)]
    fn way_to<L: Lanes>(&self, offset: Triple) -> Triple {
        let along = (offset.dot::<L>(self.gauge) >> (GAUGE_BITS - 16)).clamp(-0x10000, 0xffff);
        offset.minus::<L>(self.half.scaled::<L>(along))
    }

    /// Where a flock is from the axis.
    #[inline(always)]
    pub fn bearing<L: Lanes>(&self, flock: &Flock) -> Bearing {
        let away = self.way_to::<L>(flock.centre().minus::<L>(self.middle));
        Bearing {
            away,
            distance: root(away.length_squared::<L>()),
        }
    }

    /// How far the point of a bearing is from where fish are pushed.
    #[inline(always)]
    pub fn gap(&self, bearing: &Bearing) -> i32 {
        bearing.distance - i32::from(self.reach)
    }

    /// Bends a flock's course along the skin of something solid, the more the closer it is.
    #[inline(never)]
    pub fn deflect(&self, bearing: &Bearing, flock: &mut Flock) {
        let urgency = i32::from(self.radius) + LOOKOUT - bearing.distance;
        if urgency > 0 && self.kind == Kind::Solid {
            let course = flock.course().widen();
            let outward = (bearing.away.widen() * inverse(bearing.distance)) >> UNIT_BITS;
            let closing = (-course.dot(outward) >> UNIT_BITS).max(0);
            let turn = (outward * ((closing * urgency.min(2048)) >> 11)) >> UNIT_BITS;
            flock.set_course(course + turn);
        }
    }

    #[inline(always)]
    pub fn is_threat(&self) -> bool {
        self.kind == Kind::Threat
    }

    /// Pushes each fish of a flock that is within reach away from rock, a hull or its wash.
    #[inline(never)]
    pub fn repel<L: Lanes>(&self, fish: &mut [Fish], flock: &mut Flock, bearing: &Bearing) {
        let (centre, away) = (flock.centre(), bearing.away);
        let limit = -self.gap(bearing).wrapping_mul(bearing.distance);
        let mut is_touching = false;
        for fish in fish.iter_mut() {
            // The capsule lies behind the plane that touches it nearest the flock, so one dot
            // product clears most fish.
            if fish.place().minus::<L>(centre).dot::<L>(away) <= limit {
                std::hint::cold_path();
                is_touching |= self.push::<L>(fish, 0) < self.skin_rings.into();
            }
        }
        if is_touching {
            self.eject_all::<L>(fish, flock);
        }
    }

    /// Sends each fish of a flock that is within reach of a threat flying.
    #[inline(never)]
    pub fn frighten<L: Lanes>(&self, fish: &mut [Fish]) {
        for fish in fish {
            self.push::<L>(fish, u8::MAX);
        }
    }

    /// Pushes a fish if it is within reach, and gives its ring. `fright` is how much that shows.
    #[inline(always)]
    fn push<L: Lanes>(&self, fish: &mut Fish, fright: u8) -> u32 {
        let away = self.way_to::<L>(fish.place().minus::<L>(self.middle));
        let ring = ((u64::from(away.length_squared::<L>()) * u64::from(self.rings)) >> 32) as u32;
        if let Some(&inverse) = INVERSE_ROOTS.get(ring as usize) {
            let share = (((RINGS as u32 - ring) as i32 * self.ramp) >> 8).clamp(0, 255) as u32;
            let factor = ((share * u32::from(inverse) * self.gain) >> 8) as i32;
            fish.velocity_xz = L::saturating_add(fish.velocity_xz, L::scale(away.xz, factor));
            let climb = fish.velocity_y.low() + scale(away.y, factor);
            fish.velocity_y.0 |= (share & u32::from(fright)) << 16;
            fish.set_climb(climb);
        }
        ring
    }

    #[inline(never)]
    fn eject_all<L: Lanes>(&self, fish: &mut [Fish], flock: &mut Flock) {
        for fish in fish.iter_mut() {
            let away = self.way_to::<L>(fish.place().minus::<L>(self.middle));
            if away.length_squared::<L>() < (u32::from(self.radius) + SKIN as u32).pow(2) {
                self.eject(fish, away, root(away.length_squared::<L>()));
            }
        }
        flock.enclose::<L>(fish);
    }

    #[cold]
    fn eject(&self, fish: &mut Fish, away: Triple, distance: i32) {
        let radius = i32::from(self.radius);
        let mut way_out = away;
        // Only a fish that has just wrapped is deep inside, and the seabed may lie below.
        if distance < radius - SKIN {
            way_out.y = way_out.y.abs();
        }
        if distance < SKIN / 4 {
            // On the axis, any way is as good as another, save along it.
            let IVec3 { x, z, .. } = self.half.widen();
            way_out.xz = Pair::new(z >> 1 | 1, -x >> 1);
        }
        let way_out = way_out.widen();
        let length = root(way_out.length_squared() as u32);
        let skin = way_out.as_vec3() * ((radius + SKIN) as f32 / length as f32);
        fish.displace(skin.as_ivec3() - away.widen());
    }
}
