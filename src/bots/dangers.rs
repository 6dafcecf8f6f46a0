//! What is not on the chart: mines, depth charges and other hulls, and the course that misses them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::chart::Waters;
use super::pilot::Course;
use crate::combat::{Lookout, Sub};
use crate::maths::{Limit, direction, wrap_rad};

/// Only the nearest so many are steered round.
const MAX_DANGERS: usize = 8;
/// A course is tried out for so many steps of this long.
const STEPS: u8 = 6;
const STEP_S: f32 = 0.65;
/// The water to keep between a boat's middle and a mine, a charge's blast and another's middle.
const MINE_BERTH_M: f32 = 9.0;
const CHARGE_BERTH_M: f32 = 14.0;
const HULL_BERTH_M: f32 = 6.0;
/// Less peril than this is not worth a change of course.
const SLIGHT_PERIL: f32 = 0.4;
/// The peril of each step that is spent off the chart's clear water.
const SHOAL_PERIL: f32 = 0.7;
const TURNS_RAD: [f32; 5] = [0.0, 0.45, -0.45, 1.2, -1.2];

#[derive(Clone, Copy, Debug)]
struct Danger {
    position: Vec3,
    velocity: Vec3,
    berth_m: f32,
    /// The peril of a step that is spent at its very middle.
    peril: f32,
}

/// The dangers that are near a boat.
#[derive(Clone, Debug)]
pub struct Dangers(Vec<Danger>);

/// Where a boat would be on the chart after each step of a course.
type Track = [Vec2; STEPS as usize];

impl Dangers {
    /// None yet, and room for all.
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_DANGERS + 1))
    }

    /// Looks round for them.
    pub fn note(&mut self, lookout: Lookout) {
        let own = lookout.own;
        // A larger boat than the usual keeps further off.
        let bulk_m = (own.stats.length_m / 2.0 - 5.0).at_least(0.0) * 0.6;
        let danger = |position, velocity, berth_m: f32, peril| Danger {
            position,
            velocity,
            berth_m: berth_m + bulk_m,
            peril,
        };
        let mines = lookout
            .mines()
            .map(|mine| danger(mine.position, Vec3::ZERO, MINE_BERTH_M, 14.0));
        let charges = lookout.charges().map(|charge| {
            danger(
                charge.position.with_y(charge.set_for_m),
                Vec3::ZERO,
                CHARGE_BERTH_M,
                8.0,
            )
        });
        let friends = lookout
            .friends()
            .map(|(_, sub)| (sub.boat.position, sub.boat.velocity));
        let foes = lookout
            .contacts()
            .iter()
            .filter(|contact| contact.is_live)
            .map(|contact| (contact.position, contact.velocity));
        let hulls = friends
            .chain(foes)
            .map(|(at, velocity)| danger(at, velocity, HULL_BERTH_M, 4.0));
        let ahead = own.boat.position + own.boat.velocity * 1.8;
        let range_squared =
            |danger: &Danger| (danger.position + danger.velocity * 1.8).distance_squared(ahead);
        self.0.clear();
        for danger in charges.chain(mines).chain(hulls) {
            let (range, reach_m) = (range_squared(&danger), danger.berth_m + 22.0);
            if range < reach_m * reach_m {
                self.0.insert(
                    self.0.partition_point(|other| range_squared(other) < range),
                    danger,
                );
                self.0.truncate(MAX_DANGERS);
            }
        }
    }

    /// A better course than the wish, if that leads into danger. Of two as good, it keeps to `held`.
    pub fn detour(&self, wish: Course, held: Course, own: &Sub, waters: Waters) -> Option<Course> {
        if self.0.is_empty() {
            return None;
        }
        let peril = self.peril(&track(wish, own), wish.height_m, own, None, f32::MAX);
        if peril < SLIGHT_PERIL {
            return None;
        }
        let mut best = (peril, None);
        let height_m = own.boat.position.y;
        for (throttle, delay) in [
            (wish.throttle, 0.0),
            (wish.throttle * 0.3, 0.8),
            (-1.0, 2.5),
        ] {
            for turn_rad in TURNS_RAD {
                let bearing_rad = wish.bearing_rad + turn_rad;
                let swerve = delay
                    + turn_rad.abs() * 0.4
                    + wrap_rad(bearing_rad - held.bearing_rad).abs() * 0.2;
                if swerve >= best.0 {
                    continue;
                }
                let track = track(
                    Course {
                        bearing_rad,
                        throttle,
                        ..wish
                    },
                    own,
                );
                for height_m in [
                    wish.height_m,
                    (height_m + 10.0).at_most(-2.0),
                    height_m - 10.0,
                ] {
                    let effort = swerve
                        + ((height_m - wish.height_m).abs() + (height_m - held.height_m).abs())
                            * 0.008;
                    let cost =
                        effort + self.peril(&track, height_m, own, Some(waters), best.0 - effort);
                    if cost < best.0 {
                        best = (
                            cost,
                            Some(Course {
                                bearing_rad,
                                height_m,
                                throttle,
                            }),
                        );
                    }
                }
            }
        }
        best.1
    }

    /// How deep into dangers a track leads while the boat makes for a height, counted up to `enough`.
    fn peril(
        &self,
        track: &Track,
        height_m: f32,
        own: &Sub,
        waters: Option<Waters>,
        enough: f32,
    ) -> f32 {
        let (mut y, mut climb, most) = (
            own.boat.position.y,
            own.boat.velocity.y,
            own.stats.climb_m_per_s,
        );
        let (mut peril, mut seconds) = (0.0, 0.0);
        for spot in track {
            if peril >= enough {
                break;
            }
            let change = (((height_m - y) * 0.9).clamp(-most, most) - climb) * 0.5;
            y += (climb + change / 2.0) * STEP_S;
            (climb, seconds) = (climb + change, seconds + STEP_S);
            let point = Vec3::new(spot.x, y, spot.y);
            for danger in &self.0 {
                let range_squared =
                    point.distance_squared(danger.position + danger.velocity * seconds);
                if range_squared < danger.berth_m * danger.berth_m {
                    let depth = 1.0 - range_squared / (danger.berth_m * danger.berth_m);
                    peril += depth * depth * danger.peril;
                }
            }
            peril += if waters.is_none_or(|waters| waters.is_clear(point)) {
                0.0
            } else {
                SHOAL_PERIL
            };
        }
        peril
    }
}

/// A rough model of the boat's handling.
fn track(course: Course, own: &Sub) -> Track {
    let (boat, stats) = (&own.boat, &own.stats);
    let (mut spot, mut ahead) = (boat.position.xz(), direction(boat.bearing_rad, 0.0).xz());
    let (mut speed, mut turn) = (boat.velocity.xz().dot(ahead), boat.turn_rad_per_s);
    let mut off_rad = wrap_rad(course.bearing_rad - boat.bearing_rad);
    let most = stats.turn_deg_per_s.to_radians() * 0.85;
    let thrust = course.throttle.clamp(-0.5, 1.0) * stats.speed_m_per_s;
    std::array::from_fn(|_| {
        let change = ((off_rad * 1.2).clamp(-most, most) - turn) * 0.6;
        let swing_rad = (turn + change / 2.0) * STEP_S;
        // The hull slides, so it moves along the bearing that it had before the step.
        spot += (ahead + ahead.perp() * swing_rad * 0.2) * speed * STEP_S;
        ahead = (ahead + ahead.perp() * swing_rad).normalize();
        (turn, off_rad) = (turn + change, off_rad - swing_rad);
        speed += (thrust - speed) * STEP_S / (stats.inertia_s + STEP_S / 2.0);
        spot
    })
}
