//! Steering round what the navigation grid does not hold: mines, depth charges, other hulls and
//! currents.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::course::Course;
use super::nav_grid::NavLayer;
use crate::base::maths::{FastMinMax, bearing_of, direction, wrap_rad};
use crate::sim::combat::{Perception, Sub};

/// Only this many of the nearest obstacles are avoided.
const MAX_OBSTACLES: usize = 8;
/// A candidate course is simulated for `STEPS` steps of `STEP_S` each.
const STEPS: u8 = 6;
const STEP_S: f32 = 0.65;
/// The distance to keep from a mine, from a depth charge's blast and from another boat's centre.
const MINE_CLEARANCE_M: f32 = 9.0;
const CHARGE_CLEARANCE_M: f32 = 14.0;
const HULL_CLEARANCE_M: f32 = 6.0;
/// A laid mine has a longer reach than a moored one.
const LAID_CLEARANCE_M: f32 = 17.0;
/// A lower risk than this is not worth a change of course.
const NEGLIGIBLE_RISK: f32 = 0.4;
/// The risk added for each step that is spent in a blocked cell of the navigation grid.
const TERRAIN_RISK: f32 = 0.7;
const TURNS_RAD: [f32; 5] = [0.0, 0.45, -0.45, 1.2, -1.2];

#[derive(Clone, Copy, Debug)]
struct Obstacle {
    position: Vec3,
    velocity: Vec3,
    clearance_m: f32,
    /// The risk added for a step that is spent at the obstacle's centre.
    risk: f32,
}

/// The obstacles near a boat, nearest first.
#[derive(Clone, Debug)]
pub struct Avoidance(Vec<Obstacle>);

/// A boat's predicted position, seen from above, after each step of a course.
type Track = [Vec2; STEPS as usize];

impl Avoidance {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_OBSTACLES + 1))
    }

    /// Collects the nearest obstacles that the boat knows of. A laid mine counts only within
    /// `heeds_mines_m`.
    pub fn update(&mut self, perception: Perception, heeds_mines_m: f32) {
        let own = perception.own;
        // A larger boat than the usual keeps further off.
        let bulk_m = (own.stats.length_m / 2.0 - 5.0).at_least(0.0) * 0.6;
        let obstacle = |position, velocity, clearance_m: f32, risk| Obstacle {
            position,
            velocity,
            clearance_m: clearance_m + bulk_m,
            risk,
        };
        let mines = perception
            .mines()
            .map(|mine| obstacle(mine.position, Vec3::ZERO, MINE_CLEARANCE_M, 14.0));
        let laid = (perception.laid_mines())
            .filter(|mine| mine.team != own.team && own.is_near(mine.position, heeds_mines_m))
            .map(|mine| obstacle(mine.position, Vec3::ZERO, LAID_CLEARANCE_M, 14.0));
        let charges = perception.charges().map(|charge| {
            obstacle(
                charge.position.with_y(charge.fuse_height_m),
                Vec3::ZERO,
                CHARGE_CLEARANCE_M,
                8.0,
            )
        });
        let friends = perception
            .friends()
            .map(|(_, sub)| (sub.boat.position, sub.boat.velocity));
        let enemies = perception
            .contacts()
            .iter()
            .filter(|contact| contact.is_live)
            .map(|contact| (contact.position, contact.velocity));
        let hulls = friends
            .chain(enemies)
            .map(|(at, velocity)| obstacle(at, velocity, HULL_CLEARANCE_M, 4.0));
        let ahead = own.boat.position + own.boat.velocity * 1.8;
        let range_squared = |obstacle: &Obstacle| {
            (obstacle.position + obstacle.velocity * 1.8).distance_squared(ahead)
        };
        self.0.clear();
        for obstacle in charges.chain(mines).chain(laid).chain(hulls) {
            let range = range_squared(&obstacle);
            let reach_m = obstacle.clearance_m + 22.0;
            if range < reach_m * reach_m {
                self.0.insert(
                    self.0.partition_point(|other| range_squared(other) < range),
                    obstacle,
                );
                self.0.truncate(MAX_OBSTACLES);
            }
        }
    }

    /// A safer course than `desired`, if that one is risky. Of two equally good ones, it prefers
    /// the one nearer to `current`.
    pub fn detour(
        &self,
        desired: Course,
        current: Course,
        own: &Sub,
        nav: NavLayer,
    ) -> Option<Course> {
        if self.0.is_empty() {
            return None;
        }
        let risk = self.risk(
            &predict_track(desired, own),
            desired.height_m,
            own,
            None,
            f32::MAX,
        );
        if risk < NEGLIGIBLE_RISK {
            return None;
        }
        let mut best = (risk, None);
        let height_m = own.boat.position.y;
        for (throttle, delay) in [
            (desired.throttle, 0.0),
            (desired.throttle * 0.3, 0.8),
            (-1.0, 2.5),
        ] {
            for turn_rad in TURNS_RAD {
                let bearing_rad = desired.bearing_rad + turn_rad;
                let swerve = delay
                    + turn_rad.abs() * 0.4
                    + wrap_rad(bearing_rad - current.bearing_rad).abs() * 0.2;
                if swerve >= best.0 {
                    continue;
                }
                let track = predict_track(
                    Course {
                        bearing_rad,
                        throttle,
                        ..desired
                    },
                    own,
                );
                for height_m in [
                    desired.height_m,
                    (height_m + 10.0).at_most(-2.0),
                    height_m - 10.0,
                ] {
                    let effort = swerve
                        + ((height_m - desired.height_m).abs()
                            + (height_m - current.height_m).abs())
                            * 0.008;
                    let cost =
                        effort + self.risk(&track, height_m, own, Some(nav), best.0 - effort);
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

    /// The risk of following a track while climbing or diving to `height_m`. Counting stops at
    /// `enough`.
    fn risk(
        &self,
        track: &Track,
        height_m: f32,
        own: &Sub,
        nav: Option<NavLayer>,
        enough: f32,
    ) -> f32 {
        let mut y = own.boat.position.y;
        let mut climb = own.boat.velocity.y;
        let most = own.stats.climb_m_per_s;
        let mut risk = 0.0;
        let mut seconds = 0.0;
        for spot in track {
            if risk >= enough {
                break;
            }
            let change = (((height_m - y) * 0.9).clamp(-most, most) - climb) * 0.5;
            y += (climb + change / 2.0) * STEP_S;
            climb += change;
            seconds += STEP_S;
            let point = Vec3::new(spot.x, y, spot.y);
            for obstacle in &self.0 {
                let range_squared =
                    point.distance_squared(obstacle.position + obstacle.velocity * seconds);
                if range_squared < obstacle.clearance_m * obstacle.clearance_m {
                    let depth = 1.0 - range_squared / (obstacle.clearance_m * obstacle.clearance_m);
                    risk += depth * depth * obstacle.risk;
                }
            }
            risk += if nav.is_none_or(|nav| nav.is_clear(point)) {
                0.0
            } else {
                TERRAIN_RISK
            };
        }
        risk
    }
}

/// Predicts where a course leads, with a rough model of the boat's handling.
fn predict_track(course: Course, own: &Sub) -> Track {
    let boat = &own.boat;
    let stats = &own.stats;
    let mut position = boat.position.xz();
    let mut ahead = direction(boat.bearing_rad, 0.0).xz();
    let mut speed = boat.velocity.xz().dot(ahead);
    let mut turn = boat.turn_rad_per_s;
    let mut off_rad = wrap_rad(course.bearing_rad - boat.bearing_rad);
    let most = stats.turn_deg_per_s.to_radians() * 0.85;
    let thrust = course.throttle.clamp(-0.5, 1.0) * stats.speed_m_per_s;
    std::array::from_fn(|_| {
        let change = ((off_rad * 1.2).clamp(-most, most) - turn) * 0.6;
        let swing_rad = (turn + change / 2.0) * STEP_S;
        // The hull slides, so it moves along the bearing that it had before the step.
        position += (ahead + ahead.perp() * swing_rad * 0.2) * speed * STEP_S;
        ahead = (ahead + ahead.perp() * swing_rad).normalize();
        turn += change;
        off_rad -= swing_rad;
        speed += (thrust - speed) * STEP_S / (stats.inertia_s + STEP_S / 2.0);
        position
    })
}

/// The course through a current that makes good a course over the ground. A fair current is ridden,
/// a foul one is stemmed, and one from the side is steered up into.
pub fn allow_for_current(course: Course, current: Vec3, own: &Sub) -> Course {
    if current == Vec3::ZERO || course.throttle <= 0.0 {
        return course;
    }
    let top_m_per_s = own.stats.speed_m_per_s;
    let ahead = direction(course.bearing_rad, 0.0);
    let fair_m_per_s = current.dot(ahead).at_least(0.0);
    let through_water = ahead * (course.throttle * top_m_per_s + fair_m_per_s) - current;
    Course {
        bearing_rad: bearing_of(through_water),
        throttle: (through_water.length() / top_m_per_s).at_most(1.0),
        ..course
    }
}
