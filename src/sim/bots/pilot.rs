//! Steering: turns a destination into a course, clear of rock, mines and other hulls.

use glam::{Vec3, Vec3Swizzles};

use super::avoidance::Avoidance;
use super::course::Course;
use super::nav_grid::{NavLayer, cell_of, clear_span, nearest_level};
use super::route::Route;
use crate::base::maths::{FastMinMax, Rng, StateHasher, bearing_of, direction, wrap_rad};
use crate::sim::combat::{Perception, Sub, Target};

/// Within this range of a ship, a boat stays under its keel.
const SHIP_NEAR_M: f32 = 50.0;
const UNDER_KEEL_M: f32 = 7.0;
/// A boat that means to move, and has not made `PROGRESS_M` in `PROGRESS_TICKS`, is stuck and backs
/// off.
const PROGRESS_M: f32 = 5.0;
const PROGRESS_TICKS: u32 = 240;
const BACKING_TICKS: u32 = 220;
/// If it moves less than this from one plan to the next after backing for this long, that way is shut
/// too. Its velocity is no guide, since a wedged hull keeps that.
const BACKING_M: f32 = 0.15;
const BACKING_TRIAL_TICKS: u32 = 110;
/// Having backed off, it must cover the same water again before it makes progress. For this long, it
/// is not stuck while it moves this far from one plan to the next.
const RETURNING_TICKS: u32 = 360;
const UNDER_WAY_M: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Pilot {
    pub route: Route,
    /// The course to hold until the bot next plans.
    pub course: Course,
    /// Whether `course` is a detour from the one that was asked for.
    pub is_giving_way: bool,
    /// The highest and lowest that the boat can safely go from here.
    pub height_limits_m: [f32; 2],
    avoidance: Avoidance,
    heeds_mines_m: f32,
    /// Where and when the boat last made progress.
    progress: (Vec3, u32),
    /// Where it made progress the time before, which is the way back out.
    previous_progress: Vec3,
    /// Where it was at the last plan.
    last_position: Vec3,
    /// And how fast it was going ahead.
    last_m_per_s: f32,
    /// Whether it has had to back off since it last made progress.
    is_stuck: bool,
    /// Until when it backs off, and on what course.
    backing: (u32, Course),
}

impl Pilot {
    /// It steers round a laid mine from `heeds_mines_m`.
    pub fn new(heeds_mines_m: f32) -> Self {
        Self {
            route: Route::new(),
            course: Course::default(),
            is_giving_way: false,
            height_limits_m: [0.0; 2],
            avoidance: Avoidance::new(),
            heeds_mines_m,
            progress: (Vec3::ZERO, 0),
            previous_progress: Vec3::ZERO,
            last_position: Vec3::ZERO,
            last_m_per_s: 0.0,
            is_stuck: false,
            backing: (0, Course::default()),
        }
    }

    /// The course that leads to a point, round whatever is in the way.
    pub fn course_for(&mut self, goal: Vec3, throttle: f32, own: &Sub, nav: NavLayer) -> Course {
        let from = own.boat.position;
        let clear_goal = nav.nearest_clear_point(goal).unwrap_or(goal);
        let waypoint = self.route.next_waypoint(from, clear_goal, nav);
        // A crate or a goal may lie closer to rock than the grid allows, so the last few metres are
        // steered directly.
        let is_by_eye = from.distance(clear_goal) < 8.0 && clear_goal.distance(goal) < 6.0;
        let to = if is_by_eye {
            goal
        } else {
            waypoint.unwrap_or(clear_goal)
        };
        let offset = to - from;
        let stats = &own.stats;
        let bearing_rad = bearing_of(offset);
        let run_m = offset.xz().length();
        let off_rad = wrap_rad(bearing_rad - own.boat.bearing_rad).abs();
        // Slow enough to make the depth, and for the turn to fit, before it gets there.
        let climb_s = (offset.y.abs() - 1.5) / stats.climb_m_per_s;
        let turn_s = (off_rad - 0.2) / stats.turn_deg_per_s.to_radians() * 1.3;
        let limit = run_m / (climb_s.at_least(turn_s).at_least(0.1) * stats.speed_m_per_s);
        // Reverse if the boat is going faster than that.
        let excess = own.boat.speed_m_per_s() / stats.speed_m_per_s - limit;
        Course {
            bearing_rad,
            height_m: to.y,
            throttle: throttle.at_most(limit - excess.at_least(0.0) * 2.0),
        }
    }

    /// Adopts the desired course, or the nearest to it that is safe.
    pub fn set_course(
        &mut self,
        desired: Course,
        perception: Perception,
        nav: NavLayer,
        rng: &mut Rng,
    ) {
        let own = perception.own;
        let tick = perception.tick();
        let from = own.boat.position;
        let moved = from - std::mem::replace(&mut self.last_position, from);
        let way_out = self.backing.1.throttle.signum();
        let is_coming_free = moved.dot(own.boat.forward()) * way_out > BACKING_M;
        let speed_m_per_s = own.boat.speed_m_per_s();
        let gained = speed_m_per_s - std::mem::replace(&mut self.last_m_per_s, speed_m_per_s);
        // A hull that is wedged under a slope may never lose its way in the wrong direction.
        let is_reversing = speed_m_per_s * way_out < -0.3 && gained * way_out > 0.01;
        if desired.throttle == 0.0 && (desired.height_m - from.y).abs() < PROGRESS_M
            || from.distance(self.progress.0) > PROGRESS_M
        {
            self.previous_progress = self.progress.0;
            self.is_stuck = false;
            self.progress = (from, tick);
        } else if tick < self.backing.0 && self.is_stuck && (is_coming_free || is_reversing) {
            // This way out works, or has yet to be tried, so keep to it.
            self.progress.1 = tick;
            self.backing.0 = self.backing.0.max(tick.saturating_add(60));
        } else if self.is_due_to_back_off(tick, moved) {
            self.progress.1 = tick;
            self.back_off(perception, nav, rng);
        }
        self.avoidance.update(perception, self.heeds_mines_m);
        let detour = if tick < self.backing.0 {
            Some(self.backing.1)
        } else {
            self.avoidance.detour(desired, self.course, own, nav)
        };
        self.course = detour.unwrap_or(desired);
        self.is_giving_way = detour.is_some();
        if tick >= self.backing.0 {
            self.limit_to_terrain(perception, nav);
        }
    }

    /// Whether a boat that is making no progress has waited, or tried one way out, for long enough.
    fn is_due_to_back_off(&self, tick: u32, moved: Vec3) -> bool {
        let ticks = tick.wrapping_sub(self.progress.1);
        if tick < self.backing.0 {
            self.is_stuck && ticks > BACKING_TRIAL_TICKS
        } else {
            let is_returning = self.backing.0 > 0 && tick - self.backing.0 < RETURNING_TICKS;
            ticks > PROGRESS_TICKS && !(is_returning && moved.length() > UNDER_WAY_M)
        }
    }

    /// Backs out the way that the boat came or, if that has been tried, the other way, at a random
    /// angle and height.
    fn back_off(&mut self, perception: Perception, nav: NavLayer, rng: &mut Rng) {
        let boat = &perception.own.boat;
        let ahead = direction(boat.bearing_rad, 0.0);
        let is_first_try = !std::mem::replace(&mut self.is_stuck, true);
        let room = |heading: Vec3| {
            nav.clear_fraction(
                boat.position,
                boat.position + heading * (perception.own.stats.length_m + 6.0),
            )
        };
        let is_astern = if is_first_try {
            let came_from = (self.previous_progress - boat.position).dot(ahead).signum();
            room(-ahead) > room(ahead) + came_from * 0.5
        } else {
            self.backing.1.throttle > 0.0
        };
        let course = Course {
            bearing_rad: boat.bearing_rad
                + if is_first_try {
                    0.0
                } else {
                    rng.between(-0.7, 0.7)
                },
            height_m: if is_first_try {
                self.previous_progress.y
            } else {
                boat.position.y + rng.between(-6.0, 10.0)
            },
            throttle: if is_astern { -1.0 } else { 0.8 },
        };
        self.backing = (perception.tick().saturating_add(BACKING_TICKS), course);
        self.route.clear();
    }

    /// Limits the course's height to the clear water ahead, and its speed to what can be stopped in
    /// that water.
    fn limit_to_terrain(&mut self, perception: Perception, nav: NavLayer) {
        let boat = &perception.own.boat;
        let stats = &perception.own.stats;
        let speed = boat.velocity.xz().length();
        let turn_rad = wrap_rad(self.course.bearing_rad - boat.bearing_rad);
        let ahead = direction(
            boat.bearing_rad + (boat.turn_rad_per_s * 0.6).clamp(-turn_rad.abs(), turn_rad.abs()),
            0.0,
        );
        let reach_m = stats.length_m / 2.0 + speed * stats.inertia_s * 0.75;
        let [level, desired] =
            [boat.position.y, self.course.height_m].map(|y| nav.scale.level_of(y));
        let mut room = (0, nav.scale.level_of(f32::MIN));
        for step in 0..(reach_m / 3.5) as i32 + 2 {
            let run_m = step as f32 * 3.5;
            let levels = nav.levels(cell_of(boat.position + ahead * run_m));
            let climb_m = nav.scale.level_m + stats.climb_m_per_s * run_m / (speed + 2.0) * 0.7;
            let joins = |next: &(i32, i32)| next.0 <= room.1 && next.1 >= room.0;
            // Given the choice of over and under, take the level that the course was making for.
            let preferred = (step > 0 && levels >> desired & 1 == 1)
                .then(|| clear_span(levels, desired))
                .filter(joins);
            let next = preferred.or_else(|| {
                nearest_level(levels, level)
                    .map(|near| clear_span(levels, near))
                    .filter(joins)
            });
            match next.filter(|next| {
                (level.clamp(next.0, next.1) - level).abs() as f32 * nav.scale.level_m <= climb_m
            }) {
                Some((top, bottom)) => room = (room.0.max(top), room.1.min(bottom)),
                None if step == 0 => {}
                None => {
                    let safe_m_per_s = 2.2 + (run_m - stats.length_m / 2.0).at_least(0.0) * 0.45;
                    let limit = (safe_m_per_s + (safe_m_per_s - speed) * 3.0) / stats.speed_m_per_s;
                    self.course.throttle = self
                        .course
                        .throttle
                        .at_most(limit)
                        .at_most(safe_m_per_s / stats.speed_m_per_s);
                    break;
                }
            }
        }
        let ships = perception
            .contacts()
            .iter()
            .filter(|contact| matches!(contact.target, Target::Ship(_)))
            .map(|contact| contact.position);
        let mut ships = ships.chain(perception.friendly_ships().map(|(_, ship)| ship.position));
        let is_ship_near = ships.any(|at| {
            at.y > -3.0 && at.distance_squared(boat.position) < SHIP_NEAR_M * SHIP_NEAR_M
        });
        let roof_m = if room.0 == 0 {
            0.0
        } else {
            nav.scale.height_of(room.0)
        };
        let keel_m = if is_ship_near {
            -UNDER_KEEL_M - stats.radius_m
        } else {
            0.0
        };
        let floor_m = nav.scale.height_of(room.1);
        self.height_limits_m = [roof_m.at_most(keel_m).at_least(floor_m), floor_m];
        self.course.height_m = self
            .course
            .height_m
            .at_most(self.height_limits_m[0])
            .at_least(floor_m);
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write_f32s(&[
            self.course.bearing_rad,
            self.course.height_m,
            self.course.throttle,
        ]);
        hasher.write_u32(self.progress.1);
        hasher.write_u32(self.backing.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boat_that_is_under_way_after_backing_off_is_given_time_to_make_progress() {
        let mut pilot = Pilot::new(0.0);
        let backed_until = PROGRESS_TICKS + BACKING_TICKS;
        pilot.backing.0 = backed_until;
        let under_way = Vec3::X * UNDER_WAY_M * 1.5;
        assert!(pilot.is_due_to_back_off(backed_until + 60, Vec3::ZERO));
        assert!(!pilot.is_due_to_back_off(backed_until + 60, under_way));
        assert!(pilot.is_due_to_back_off(backed_until + RETURNING_TICKS, under_way));
    }
}
