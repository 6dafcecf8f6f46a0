//! A rock, a hull or a threat, and how flocks and single fish turn away from it.

use glam::IVec3;

use super::fish::{Fish, speed, units};
use super::flock::Flock;
use super::lanes::{Lanes, Pair, Triple, root};
use super::push::{Push, Screen};

/// A flock starts to turn this far from something solid.
const LOOKOUT: i32 = units(3.5);
/// A fish is pushed from this far.
const SOLID_REACH: i32 = units(1.3);
/// How much sooner than its fish a flock heeds something solid.
pub(super) const LOOKOUT_BEYOND_REACH: i32 = LOOKOUT - SOLID_REACH;
/// No fish's middle comes closer than this to something solid: half a body, and more than a hull
/// closes between two steps.
const SKIN: i32 = units(0.45);
/// A larger radius would overflow the 16-bit offsets of the fish around it.
const MAX_RADIUS: i32 = units(16.0);
/// Directions are out of 2 to this power.
const UNIT_BITS: u32 = 12;
/// The longest axis. What is within reach of it is within 32 m of its middle, and so fits 16 bits.
pub(super) const MAX_LENGTH: i32 = units(28.0);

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
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Hazard {
    radius: u16,
    /// How far from the axis a fish is pushed.
    reach: u16,
    kind: Kind,
    push: Push,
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
        let skin = if kind == Kind::Solid {
            radius + SKIN
        } else {
            0
        };
        let hazard = Self {
            radius: radius as u16,
            reach: reach as u16,
            kind,
            push: Push::new([a, b], [skin, reach], strength, kind == Kind::Threat),
        };
        (hazard, [a.min(b) - reach, a.max(b) + reach])
    }

    /// Where a flock is from the axis.
    #[inline(always)]
    pub fn bearing<L: Lanes>(&self, flock: &Flock) -> Bearing {
        let away = self.way_to::<L>(flock.centre());
        Bearing {
            away,
            distance: root(away.length_squared::<L>()),
        }
    }

    #[inline(always)]
    fn way_to<L: Lanes>(&self, place: Triple) -> Triple {
        self.push.way_to::<L>(place.minus::<L>(self.push.middle))
    }

    /// How far the point of a bearing is from where fish are pushed.
    #[inline(always)]
    pub fn gap(&self, bearing: &Bearing) -> i32 {
        bearing.distance - i32::from(self.reach)
    }

    /// Bends a flock's course along the skin of something solid, the more the closer it is.
    #[inline(always)]
    pub fn deflect(&self, bearing: Bearing, flock: &mut Flock) {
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

    /// Pushes away each fish of a flock that is within reach, and moves out any that is inside.
    #[inline(always)]
    pub fn repel<L: Lanes>(&self, fish: &mut [Fish], flock: &mut Flock, bearing: &Bearing) {
        // The plane that touches its reach nearest the flock.
        let offset = flock.centre().minus::<L>(self.push.middle);
        let beyond = self.gap(bearing).wrapping_mul(bearing.distance);
        let screen = Screen {
            normal: bearing.away,
            limit: offset.dot::<L>(bearing.away).wrapping_sub(beyond),
        };
        if L::push(fish, &self.push, &screen) {
            self.eject_all::<L>(fish, flock);
        }
    }

    #[inline(never)]
    fn eject_all<L: Lanes>(&self, fish: &mut [Fish], flock: &mut Flock) {
        for fish in fish.iter_mut() {
            let away = self.way_to::<L>(fish.place());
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
            let IVec3 { x, z, .. } = self.push.half().widen();
            way_out.xz = Pair::new(z >> 1 | 1, -x >> 1);
        }
        let way_out = way_out.widen();
        let length = root(way_out.length_squared() as u32);
        let skin = way_out.as_vec3() * ((radius + SKIN) as f32 / length as f32);
        fish.displace(skin.as_ivec3() - away.widen());
    }
}
