//! What a camera keeps out of: the seabed, a roof, rock, landmarks, ice and large hulls.

use glam::Vec3;

use crate::base::maths::{Capsule, FastMinMax};
use crate::sim::sea::World;

/// The seabed and the roof are sounded at this many points along a sweep.
const SOUNDINGS: u8 = 4;

#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub world: &'a World,
    pub hulls: &'a [Capsule],
}

impl Obstacles<'_> {
    /// The share of `way` that is free from a point, for a ball that grows from nothing to
    /// `radius_m`. It starts small since a boat may be touching rock.
    #[inline(never)]
    pub fn sweep(&self, from: Vec3, way: Vec3, radius_m: f32) -> f32 {
        let cone = Capsule {
            a: from,
            b: from + way,
            radius: radius_m,
        };
        let mut free = self.sweep_seabed_and_roof(&cone);
        for solid in self.world.solids_along(&cone).chain(self.hulls) {
            free = free.at_most(sweep_solid(&cone, solid));
        }
        free
    }

    fn sweep_seabed_and_roof(&self, cone: &Capsule) -> f32 {
        let seabed = &self.world.seabed;
        let roof = self.world.roof.as_ref();
        if roof.is_none() && seabed.is_far_below(cone) {
            return 1.0;
        }
        let room_m = |share: f32| {
            let at = cone.a.lerp(cone.b, share);
            let headroom_m = roof.map_or(f32::MAX, |roof| roof.height(at.x, at.z) - at.y);
            headroom_m.at_most(at.y - seabed.height(at.x, at.z)) - cone.radius * share
        };
        let step = 1.0 / f32::from(SOUNDINGS);
        let mut shares = (1..=SOUNDINGS).map(|sounding| f32::from(sounding) * step);
        (shares.find(|&share| room_m(share) < 0.0))
            .map_or(1.0, |blocked| last_free(blocked - step, blocked, &room_m))
    }

    /// The nearest place to `eye` that is `clearance_m` from everything.
    #[inline(never)]
    pub fn push_out(&self, mut eye: Vec3, clearance_m: f32) -> Vec3 {
        for hull in self.hulls {
            let away = eye - hull.nearest_on_axis(eye);
            let overlap_m = hull.radius + clearance_m - away.length();
            eye += away.normalize_or(Vec3::NEG_Y) * overlap_m.at_least(0.0);
        }
        // A push out of one rock may lead into the next.
        for _ in 0..4 {
            let Some(push) = self.world.sphere_push_out(eye, clearance_m) else {
                break;
            };
            eye += push;
        }
        eye
    }
}

#[inline(never)]
fn sweep_solid(cone: &Capsule, solid: &Capsule) -> f32 {
    let room_m = |share: f32| solid.distance(cone.a.lerp(cone.b, share)) - cone.radius * share;
    let (nearest, _) = cone.nearest_points(solid);
    let way = cone.b - cone.a;
    let share = (nearest - cone.a).dot(way) / way.length_squared().at_least(1e-6);
    if room_m(share) < 0.0 {
        last_free(0.0, share, &room_m)
    } else {
        1.0
    }
}

/// Bisects between a share that is free and one that is blocked.
#[cold]
fn last_free(mut free: f32, mut blocked: f32, room_m: &dyn Fn(f32) -> f32) -> f32 {
    for _ in 0..6 {
        let middle = (free + blocked) / 2.0;
        if room_m(middle) < 0.0 {
            blocked = middle;
        } else {
            free = middle;
        }
    }
    free
}
