//! A rock, a hull or a threat, and how flocks and single fish turn away from it.

use glam::IVec3;

use super::fish::{Fish, speed, to_units, units};
use super::lanes::{Lanes, Pair, Triple, root, saturate};
use crate::maths::Capsule;

/// A flock starts to turn this far from something solid.
const LOOKOUT: i32 = units(3.5);
/// No fish's middle comes closer than this to something solid: half a body, and more than a hull
/// closes between two steps.
const SKIN: i32 = units(0.45);
/// A push grows to its full strength over a metre.
const RAMP_BITS: u32 = 10;
/// A larger radius would overflow the 16-bit offsets of the fish around it.
const MAX_RADIUS: i32 = units(16.0);
/// Directions are out of 2 to this power, which leaves room for a capsule 400 m long.
const UNIT_BITS: u32 = 12;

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
            Self::Solid => (units(1.3), speed(0.3)),
            Self::Wash => (units(1.0), speed(0.35)),
            Self::Threat => (units(0.7), speed(1.5)),
        }
    }
}

/// A capsule in whole units, made ready for many questions. It fills one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Hazard {
    start: IVec3,
    length: i32,
    /// Nothing for a sphere.
    direction: [i16; 3],
    radius: u16,
    /// How far from the axis a fish is pushed.
    reach: u16,
    strength: u16,
    kind: Kind,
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
    /// The hazard, and the corners of the space in which it matters.
    pub fn new(capsule: &Capsule, kind: Kind) -> (Self, [IVec3; 2]) {
        let (a, b) = (to_units(capsule.a), to_units(capsule.b));
        let radius = units(capsule.radius).clamp(0, MAX_RADIUS);
        let (beyond, strength) = kind.push();
        let margin = radius + if kind == Kind::Solid { LOOKOUT } else { beyond };
        let axis = (b - a).as_vec3();
        let length = axis.length_squared().sqrt();
        let direction = (axis * ((1 << UNIT_BITS) as f32 / (length + 0.5))).as_ivec3();
        let hazard = Self {
            start: a,
            length: length as i32,
            direction: direction.as_i16vec3().to_array(),
            radius: radius as u16,
            reach: (radius + beyond) as u16,
            strength: strength as u16,
            kind,
        };
        (hazard, [a.min(b) - margin, a.max(b) + margin])
    }

    /// Good within 32 m of the axis; beyond that the distance is 32 m or more.
    #[inline(always)]
    pub fn bearing<L: Lanes>(&self, point: IVec3) -> Bearing {
        let from_start = point - self.start;
        let direction = IVec3::from_array(self.direction.map(i32::from));
        let IVec3 { x, y, z } = from_start.wrapping_mul(direction);
        let along = (x.wrapping_add(y).wrapping_add(z) >> UNIT_BITS)
            .max(0)
            .min(self.length);
        let nearest = direction.wrapping_mul(IVec3::splat(along)) >> UNIT_BITS;
        let away = Triple::new((from_start - nearest).map(saturate));
        Bearing {
            away,
            distance: root(away.length_squared::<L>()),
        }
    }

    /// Whether a fish within `radius` of where the bearing was taken may be pushed.
    #[inline(always)]
    pub fn touches(&self, bearing: &Bearing, radius: i32) -> bool {
        bearing.distance < i32::from(self.reach) + radius
    }

    /// Bends a flock's course along the skin of something solid, the more the closer it is.
    #[inline(always)]
    pub fn deflect(&self, bearing: &Bearing, course: &mut IVec3) {
        let urgency = i32::from(self.radius) + LOOKOUT - bearing.distance;
        if urgency > 0 && self.kind == Kind::Solid {
            let outward = (bearing.away.widen() * inverse(bearing.distance)) >> UNIT_BITS;
            let closing = (-course.dot(outward) >> UNIT_BITS).max(0);
            *course += (outward * ((closing * urgency.min(2048)) >> 11)) >> UNIT_BITS;
        }
    }

    /// Pushes away each fish of a flock that is within reach. `bearing` is that of its `centre`.
    #[inline(never)]
    pub fn repel<L: Lanes>(&self, flock: &mut [Fish], bearing: &Bearing, centre: &IVec3) {
        // The capsule lies behind the plane that touches it nearest the flock, so one dot product
        // clears most fish.
        let middle = Triple::new(*centre);
        let limit = (i32::from(self.reach) - bearing.distance) * bearing.distance;
        for fish in flock {
            let offset = fish.place().minus::<L>(middle);
            if offset.dot::<L>(bearing.away) <= limit {
                self.push::<L>(fish, *centre + offset.widen());
            }
        }
    }

    #[inline(always)]
    fn push<L: Lanes>(&self, fish: &mut Fish, place: IVec3) {
        let Bearing { away, distance } = self.bearing::<L>(place);
        let urgency = (i32::from(self.reach) - distance).min(1 << RAMP_BITS);
        if urgency <= 0 {
            return;
        }
        let force = (i32::from(self.strength) * urgency) >> RAMP_BITS;
        let factor = (force as f32 * 65536.0 / (distance + 1) as f32) as i32;
        let climb = (i32::from(away.y) * factor) >> 16;
        fish.velocity_xz = L::saturating_add(fish.velocity_xz, L::scale(away.xz, factor));
        let mut turning = fish.turning();
        match self.kind {
            Kind::Threat => turning = turning.max(((urgency - 1) >> (RAMP_BITS - 8)) as u8),
            Kind::Solid if distance < i32::from(self.radius) + SKIN => {
                self.eject(fish, away, distance);
            }
            Kind::Solid | Kind::Wash => {}
        }
        fish.set_climb(fish.velocity_y.low() + climb, turning);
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
            let [x, _, z] = self.direction.map(i32::from);
            way_out.xz = Pair::new(z >> 2 | 1, -x >> 2);
        }
        let way_out = way_out.widen();
        let length = root(way_out.length_squared() as u32);
        let skin = way_out.as_vec3() * ((radius + SKIN) as f32 / length as f32);
        fish.displace(skin.as_ivec3() - away.widen());
    }
}
