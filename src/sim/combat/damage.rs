//! Damage: from hits, from blasts nearby, and from hulls that meet.

use glam::Vec3;

use super::{Battle, BattleEvent, Target, ticks};
use crate::base::maths::{Capsule, FastMinMax, ramp, snap_to_zero};
use crate::sim::sea::World;

/// A hit that leaves less than this share of the hull springs a leak.
const LEAKING_SHARE: f32 = 0.5;
const LEAK_TICKS: u16 = ticks(10.0);

impl Battle {
    /// Damages a target, and sinks it if no hull is left.
    pub fn damage(&mut self, target: Target, damage: f32, by: Option<usize>) {
        let (hull, sunk_at, at) = match target {
            Target::Sub(index) => {
                let sub = &mut self.subs[index];
                if sub.is_unsinkable || !sub.is_afloat() {
                    return;
                }
                sub.combat_stats.damage_taken += damage;
                if snap_to_zero((sub.hull - damage).at_least(0.0)) == 0.0 {
                    sub.combat_stats.losses = sub.combat_stats.losses.saturating_add(1);
                    (sub.is_masked, sub.lock, sub.periscope, sub.leak_ticks) =
                        (false, None, None, 0);
                }
                (&mut sub.hull, &mut sub.sunk_at, sub.boat.position)
            }
            Target::Ship(index) => {
                let ship = &mut self.ships[index];
                (&mut ship.hull, &mut ship.sunk_at, ship.position)
            }
        };
        *hull = snap_to_zero((*hull - damage).at_least(0.0));
        if *hull == 0.0 && sunk_at.is_none() {
            *sunk_at = Some(self.tick);
            self.events.push(BattleEvent::Sunk { target, by, at });
            if let Some(by) = by {
                let combat_stats = &mut self.subs[by].combat_stats;
                combat_stats.sinkings = combat_stats.sinkings.saturating_add(1);
            }
        }
    }

    /// Damages a target with a weapon, which also unmasks a boat and may spring a leak.
    pub(super) fn hit(&mut self, target: Target, damage: f32, by: Option<usize>, from: Vec3) {
        self.events.push(BattleEvent::Hit { target, by, from });
        self.damage(target, damage, by);
        if let Target::Sub(index) = target {
            self.set_mask(index, false);
            let sub = &mut self.subs[index];
            if sub.is_afloat() && sub.hull < LEAKING_SHARE * sub.stats.hull {
                sub.leak_ticks = LEAK_TICKS;
            }
        }
    }

    /// A blast that harms every boat within `radius_m`, the nearest most.
    pub(super) fn explode(&mut self, at: Vec3, radius_m: f32, damage: f32) {
        self.events.push(BattleEvent::Blast(at));
        for index in 0..self.subs.len() {
            let sub = &self.subs[index];
            let share = ramp(sub.capsule().distance(at), radius_m, radius_m * 0.3);
            if share > 0.0 && sub.is_afloat() {
                self.hit(Target::Sub(index), damage * share, None, at);
            }
        }
    }

    /// Pushes boats out of each other and out of ships.
    pub(super) fn resolve_collisions(&mut self, world: &World) {
        for index in 0..self.subs.len() {
            for other in self.targets().skip(index + 1) {
                let (centre, length_m) = self.extent(other);
                let sub = &self.subs[index];
                let apart_m = (length_m + sub.stats.length_m) / 2.0 + 2.0;
                if centre.distance_squared(sub.boat.position) > apart_m * apart_m
                    || !sub.is_afloat()
                {
                    continue;
                }
                let Some((_, hull, velocity)) = self.afloat(other) else {
                    continue;
                };
                let Some((at, push)) = overlap(&sub.capsule(), &hull) else {
                    continue;
                };
                let closing = (velocity - sub.boat.velocity)
                    .dot(push.normalize_or(Vec3::NEG_Y))
                    .at_least(0.0);
                match other {
                    Target::Sub(other) => {
                        self.shove(index, push / 2.0, closing * 0.6, at, world);
                        self.shove(other, -push / 2.0, closing * 0.6, at, world);
                    }
                    Target::Ship(_) => self.shove(index, push, closing, at, world),
                }
            }
        }
    }

    fn shove(&mut self, index: usize, push: Vec3, speed_m_per_s: f32, at: Vec3, world: &World) {
        let sub = &mut self.subs[index];
        let before = sub.boat.clone();
        sub.boat.position += push;
        sub.boat.velocity =
            (sub.boat.velocity + push.normalize_or_zero() * speed_m_per_s).map(snap_to_zero);
        // The push must not leave the boat inside rock.
        sub.boat.collide(&before, &sub.stats, world);
        self.bump(index, at, speed_m_per_s);
    }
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
