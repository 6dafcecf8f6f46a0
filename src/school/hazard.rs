//! A rock, a hull or a threat, and how flocks and single fish turn away from it.

use glam::IVec3;

use super::fish::{Fish, speed, to_units, units};
use super::flock::Flock;
use super::lanes::{Lanes, Pair, Triple, root, saturate, scale};
use crate::maths::Capsule;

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
/// Directions are out of 2 to this power, which leaves room for a capsule 400 m long.
const UNIT_BITS: u32 = 12;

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

/// A capsule in whole units, made ready for many questions. Its first cache line says how near it
/// is, and the second how it pushes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Hazard {
    start: IVec3,
    length: i32,
    /// Nothing for a sphere.
    direction: Triple,
    radius: u16,
    /// How far from the axis a fish is pushed.
    reach: u16,
    kind: Kind,
    /// Rings in a square unit, out of 2^32.
    rings: u32,
    /// How fast the push grows with each ring inwards, out of 65,536.
    ramp: i32,
    /// Turns the share of a push, times an inverse root, into a factor.
    gain: u32,
    /// A fish within this many rings may have to be moved out.
    skin_rings: u32,
}

/// Where a point is from a hazard's axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    away: Triple,
    distance: i32,
    /// How far along the axis the nearest point is.
    along: i32,
}

/// A hazard's axis in 16 bits, as one flock meets it.
struct Axis {
    /// The point that is nearest the flock, modulo the box.
    foot: Triple,
    direction: Triple,
    /// What to scale the direction by, to get from there to each end.
    ends: [i32; 2],
}

impl Axis {
    /// Where a fish is from the nearest point.
    #[inline(always)]
    fn way_to<L: Lanes>(&self, fish: &Fish) -> Triple {
        let offset = fish.place().minus::<L>(self.foot);
        let along = offset.dot::<L>(self.direction) >> (2 * UNIT_BITS - 16);
        let along = along.max(self.ends[0]).min(self.ends[1]);
        offset.minus::<L>(self.direction.scaled::<L>(along))
    }
}

/// What turns a vector of this length into a direction, out of 2^12.
#[inline(always)]
fn inverse(length: i32) -> i32 {
    ((1 << (2 * UNIT_BITS)) as f32 / (length + 1) as f32) as i32
}

impl Hazard {
    /// The hazard, and the corners of the space in which it pushes fish.
    pub fn new(capsule: &Capsule, kind: Kind) -> (Self, [IVec3; 2]) {
        let (a, b) = (to_units(capsule.a), to_units(capsule.b));
        let radius = units(capsule.radius).clamp(0, MAX_RADIUS);
        let (beyond, strength) = kind.push();
        let reach = radius + beyond;
        let [skin, span] = [radius + SKIN, reach].map(|units| units as f32);
        let rings = RINGS as f32 / (span * span);
        let axis = (b - a).as_vec3();
        let length = axis.length_squared().sqrt();
        let direction = (axis * ((1 << UNIT_BITS) as f32 / (length + 0.5))).as_ivec3();
        let hazard = Self {
            start: a,
            length: length as i32,
            direction: Triple::new(direction),
            radius: radius as u16,
            reach: reach as u16,
            kind,
            rings: (rings * (1_u64 << u32::BITS) as f32) as u32,
            ramp: (64.0 / (rings * (2 * reach - RAMP).max(RAMP) as f32)) as i32,
            gain: ((strength << 12) as f32 / span) as u32,
            skin_rings: match kind {
                Kind::Solid => (skin * skin * rings) as u32 + 1,
                Kind::Wash | Kind::Threat => 0,
            },
        };
        (hazard, [a.min(b) - reach, a.max(b) + reach])
    }

    /// Good within 32 m of the axis; beyond that the distance is 32 m or more.
    #[inline(always)]
    pub fn bearing<L: Lanes>(&self, point: IVec3) -> Bearing {
        let from_start = point - self.start;
        let direction = self.direction.widen();
        let IVec3 { x, y, z } = from_start.wrapping_mul(direction);
        let along = (x.wrapping_add(y).wrapping_add(z) >> UNIT_BITS)
            .max(0)
            .min(self.length);
        let nearest = direction.wrapping_mul(IVec3::splat(along)) >> UNIT_BITS;
        let away = Triple::new((from_start - nearest).map(saturate));
        Bearing {
            away,
            distance: root(away.length_squared::<L>()),
            along,
        }
    }

    /// How far the point of a bearing is from where fish are pushed.
    #[inline(always)]
    pub fn gap(&self, bearing: &Bearing) -> i32 {
        bearing.distance - i32::from(self.reach)
    }

    /// Bends a flock's course along the skin of something solid, the more the closer it is.
    #[inline(always)]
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
        let axis = self.axis::<L>(flock, bearing);
        let limit = i32::from(self.reach) * bearing.distance;
        let mut is_touching = false;
        for fish in fish.iter_mut() {
            // The capsule lies behind the plane that touches it nearest the flock, so one dot
            // product clears most fish.
            if fish.place().minus::<L>(axis.foot).dot::<L>(bearing.away) <= limit {
                is_touching |= self.push::<L>(fish, &axis, 0) < self.skin_rings;
            }
        }
        if is_touching {
            self.eject_all::<L>(fish, flock, bearing);
        }
    }

    /// Sends each fish of a flock that is within reach of a threat flying.
    #[inline(never)]
    pub fn frighten<L: Lanes>(&self, fish: &mut [Fish], flock: &Flock, bearing: &Bearing) {
        let axis = self.axis::<L>(flock, bearing);
        for fish in fish {
            self.push::<L>(fish, &axis, u8::MAX);
        }
    }

    #[inline(always)]
    fn axis<L: Lanes>(&self, flock: &Flock, bearing: &Bearing) -> Axis {
        let ends = [-bearing.along, self.length - bearing.along];
        Axis {
            foot: flock.centre().minus::<L>(bearing.away),
            direction: self.direction,
            ends: ends.map(|end| saturate(end) << (16 - UNIT_BITS)),
        }
    }

    /// Pushes a fish if it is within reach, and gives its ring. `fright` is how much that shows.
    #[inline(always)]
    fn push<L: Lanes>(&self, fish: &mut Fish, axis: &Axis, fright: u8) -> u32 {
        let away = axis.way_to::<L>(fish);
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
    fn eject_all<L: Lanes>(&self, fish: &mut [Fish], flock: &mut Flock, bearing: &Bearing) {
        let axis = self.axis::<L>(flock, bearing);
        for fish in fish.iter_mut() {
            let away = axis.way_to::<L>(fish);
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
            let IVec3 { x, z, .. } = self.direction.widen();
            way_out.xz = Pair::new(z >> 2 | 1, -x >> 2);
        }
        let way_out = way_out.widen();
        let length = root(way_out.length_squared() as u32);
        let skin = way_out.as_vec3() * ((radius + SKIN) as f32 / length as f32);
        fish.displace(skin.as_ivec3() - away.widen());
    }
}
