//! A rock, a hull or a threat, and how clusters and single fish turn away from it.

use glam::IVec3;

use super::cluster::Cluster;
use super::fish::{Fish, speed, units};
use super::inner_loops::InnerLoops;
use super::lanes::{Pair, SimdOps, Triple, sqrt};
use super::repulsion::{RINGS, RejectPlane, Repulsion};

/// A cluster starts to turn this far from something solid.
const TURN_DISTANCE: i32 = units(3.5);
/// A fish is pushed from this far.
const SOLID_REACH: i32 = units(1.3);
/// How much sooner a cluster turns than its fish are pushed.
pub(super) const TURN_MARGIN: i32 = TURN_DISTANCE - SOLID_REACH;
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
pub(super) enum HazardKind {
    /// Rock or a hull: flowed round, and never entered.
    #[default]
    Solid,
    /// The water before and behind a boat, or its line of fire, which fish leave sideways.
    Wash,
    /// A torpedo's path or a blast, which fish flee.
    Threat,
}

impl HazardKind {
    /// How far beyond its radius a fish is pushed, and the most speed that a step's push adds.
    fn reach_and_strength(self) -> (i32, i32) {
        match self {
            Self::Solid => (SOLID_REACH, speed(0.3)),
            Self::Wash => (units(1.0), speed(0.35)),
            Self::Threat => (units(0.7), speed(1.5)),
        }
    }
}

/// A capsule in 16-bit fixed point, with what its queries need precomputed.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Hazard {
    repulsion: Repulsion,
    /// How far from the axis a fish is pushed.
    reach: u16,
    kind: HazardKind,
}

const _: () = assert!(size_of::<Hazard>() == 32, "a hazard is one cache line");

/// A point's offset and distance from a hazard's axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AxisOffset {
    away: Triple,
    distance: i32,
}

/// The factor that turns a vector of this length into a direction, out of 2^12.
#[inline(always)]
fn inverse(length: i32) -> i32 {
    ((1 << (2 * UNIT_BITS)) as f32 / (length + 1) as f32) as i32
}

impl Hazard {
    /// The hazard with an axis from `a` to `b`, and the corners of the space in which it pushes fish.
    #[inline(always)]
    pub fn new([a, b]: [IVec3; 2], radius_m: f32, kind: HazardKind) -> (Self, [IVec3; 2]) {
        let radius = units(radius_m).clamp(0, MAX_RADIUS);
        let (beyond, strength) = kind.reach_and_strength();
        let reach = radius + beyond;
        let skin = if kind == HazardKind::Solid {
            radius + SKIN
        } else {
            0
        };
        let hazard = Self {
            reach: reach as u16,
            kind,
            repulsion: Repulsion::new([a, b], [skin, reach], strength, kind == HazardKind::Threat),
        };
        (hazard, [a.min(b) - reach, a.max(b) + reach])
    }

    #[inline(always)]
    pub fn axis_offset<L: SimdOps>(&self, cluster: &Cluster) -> AxisOffset {
        let away = self.offset_from_axis::<L>(cluster.centre());
        AxisOffset {
            away,
            distance: sqrt(away.length_squared::<L>()),
        }
    }

    #[inline(always)]
    fn offset_from_axis<L: SimdOps>(&self, place: Triple) -> Triple {
        self.repulsion
            .offset_from_axis::<L>(place.minus::<L>(self.repulsion.middle()))
    }

    /// The radius of one that is [solid](HazardKind::Solid).
    #[inline(always)]
    fn radius(&self) -> i32 {
        i32::from(self.reach) - SOLID_REACH
    }

    /// How far a point is outside the space in which fish are pushed.
    #[inline(always)]
    pub fn gap(&self, axis_offset: &AxisOffset) -> i32 {
        axis_offset.distance - i32::from(self.reach)
    }

    /// Bends a cluster's course along the surface of something solid, the more the closer it is.
    #[inline(never)]
    pub fn deflect(&self, axis_offset: AxisOffset, cluster: &mut Cluster) {
        let urgency = self.radius() + TURN_DISTANCE - axis_offset.distance;
        if urgency > 0 && self.kind == HazardKind::Solid {
            let course = cluster.course().widen();
            let outward = (axis_offset.away.widen() * inverse(axis_offset.distance)) >> UNIT_BITS;
            let closing = (-course.dot(outward) >> UNIT_BITS).max(0);
            let turn = (outward * ((closing * urgency.min(2048)) >> 11)) >> UNIT_BITS;
            cluster.set_course(course + turn);
        }
    }

    #[inline(always)]
    pub fn is_threat(&self) -> bool {
        self.kind == HazardKind::Threat
    }

    /// Pushes away each fish of a cluster that is within reach, and moves out any that is inside.
    /// Says whether there was any.
    #[inline(always)]
    pub fn repel<L: InnerLoops>(
        &self,
        fish: &mut [Fish],
        cluster: &mut Cluster,
        axis_offset: &AxisOffset,
    ) -> bool {
        // The plane that touches the hazard's reach on the cluster's side.
        let offset = cluster.centre().minus::<L>(self.repulsion.middle());
        let beyond = self.gap(axis_offset).wrapping_mul(axis_offset.distance);
        let plane = RejectPlane {
            normal: axis_offset.away,
            limit: offset.dot::<L>(axis_offset.away).wrapping_sub(beyond),
        };
        let ring = L::repel(fish, &self.repulsion, &plane);
        if ring < self.repulsion.skin_rings.into() {
            self.eject_all::<L>(fish, cluster);
        }
        ring < RINGS as u32
    }

    #[inline(never)]
    fn eject_all<L: SimdOps>(&self, fish: &mut [Fish], cluster: &mut Cluster) {
        for fish in fish.iter_mut() {
            let away = self.offset_from_axis::<L>(fish.position());
            if away.length_squared::<L>() < ((self.radius() + SKIN) as u32).pow(2) {
                self.eject(fish, away, sqrt(away.length_squared::<L>()));
            }
        }
        cluster.update_radius::<L>(fish);
    }

    #[cold]
    fn eject(&self, fish: &mut Fish, away: Triple, distance: i32) {
        let radius = self.radius();
        let mut way_out = away;
        // Only a fish that has just wrapped is deep inside, and the seabed may lie below.
        if distance < radius - SKIN {
            way_out.y = way_out.y.abs();
        }
        if distance < SKIN / 4 {
            // On the axis itself, any direction at right angles to it will do.
            let IVec3 { x, z, .. } = self.repulsion.half().widen();
            way_out.xz = Pair::new(z >> 1 | 1, -x >> 1);
        }
        let way_out = way_out.widen();
        let length = sqrt(way_out.length_squared() as u32);
        let skin = way_out.as_vec3() * ((radius + SKIN) as f32 / length as f32);
        fish.displace(skin.as_ivec3() - away.widen());
    }
}
