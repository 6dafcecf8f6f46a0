//! Collisions between hulls. A boat's own step handles rock and the seabed.

use glam::Vec3;

use super::cause::Cause;
use super::damage::{HARMLESS_M_PER_S, VesselsMut};
use super::id::{SubId, Target};
use super::sub::Sub;
use crate::base::maths::{Capsule, FastMinMax, snap_to_zero};
use crate::sim::sea::{Family, World};

/// Pushes boats out of each other and out of ships.
pub(super) fn resolve_collisions(vessels: &mut VesselsMut, world: &World) {
    let are_near = |sub: &Sub, centre: Vec3, length_m: f32| {
        let apart_m = (length_m + sub.stats.length_m) / 2.0 + 2.0;
        centre.distance_squared(sub.boat.position) <= apart_m * apart_m
    };
    for id in vessels.subs.ids() {
        if !vessels.subs[id].is_afloat() {
            continue;
        }
        for other in (id.0 + 1..vessels.subs.len()).map(SubId) {
            let Sub { boat, stats, .. } = &vessels.subs[other];
            if are_near(&vessels.subs[id], boat.position, stats.length_m) {
                separate(vessels, id, Target::Sub(other), world);
            }
        }
        for other in vessels.ships.ids() {
            let ship = &vessels.ships[other];
            if are_near(&vessels.subs[id], ship.position, ship.kind.length_m()) {
                separate(vessels, id, Target::Ship(other), world);
            }
        }
    }
}

/// Pushes a boat out of another vessel, if they overlap and both are afloat.
#[inline(never)]
fn separate(vessels: &mut VesselsMut, id: SubId, other: Target, world: &World) {
    let sub = &vessels.subs[id];
    let Some((_, hull, velocity)) = vessels.view().afloat(other).filter(|_| sub.is_afloat()) else {
        return;
    };
    let Some((at, push)) = overlap(&sub.capsule(), &hull) else {
        return;
    };
    let closing = (velocity - sub.boat.velocity)
        .dot(push.normalize_or(Vec3::NEG_Y))
        .at_least(0.0);
    match other {
        Target::Sub(other) => {
            let (one, two) = (&vessels.subs[id], &vessels.subs[other]);
            let mut speed_m_per_s = closing * 0.6;
            // Like every weapon, a ram spares friends.
            if one.team == two.team && (one.is_using(Family::Ram) || two.is_using(Family::Ram)) {
                speed_m_per_s = speed_m_per_s.at_most(HARMLESS_M_PER_S);
            }
            shove(vessels, id, push / 2.0, speed_m_per_s, at, world);
            shove(vessels, other, -push / 2.0, speed_m_per_s, at, world);
        }
        Target::Ship(_) => shove(vessels, id, push, closing, at, world),
    }
}

fn shove(
    vessels: &mut VesselsMut,
    id: SubId,
    push: Vec3,
    speed_m_per_s: f32,
    at: Vec3,
    world: &World,
) {
    let sub = &mut vessels.subs[id];
    let before = sub.boat.clone();
    sub.boat.position += push;
    sub.boat.velocity =
        (sub.boat.velocity + push.normalize_or_zero() * speed_m_per_s).map(snap_to_zero);
    // The push must not leave the boat inside rock.
    sub.boat.collide(&before, &sub.stats, world);
    vessels.bump(id, at, speed_m_per_s, Cause::Ram);
}

/// Where two hulls meet, and the move that takes the first out of the second.
fn overlap(one: &Capsule, other: &Capsule) -> Option<(Vec3, Vec3)> {
    let (here, there) = one.nearest_points(other);
    let depth = one.radius + other.radius - here.distance(there);
    (depth > 0.0).then(|| {
        (
            here.midpoint(there),
            (here - there).normalize_or(Vec3::NEG_Y) * depth,
        )
    })
}
