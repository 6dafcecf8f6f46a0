//! The helm: turns a wish to be somewhere into levers, clear of rock, mines and other hulls.

use glam::{Vec3, Vec3Swizzles};

use super::chart::{LEVEL_M, Waters, cell_of, height_of, level_of, nearest_level, stretch};
use super::route::Route;
use crate::combat::{Lookout, Sub, Target};
use crate::maths::{Capsule, Dice, Digest, bearing_of, direction, ramp, wrap_rad};
use crate::sea::Controls;

/// Only the first so many things in the way are steered round.
const MAX_DANGERS: usize = 16;
/// They are looked for this far ahead.
const AHEAD_M: f32 = 28.0;
/// The water to keep between the hull and a mine, a depth charge's path and another hull's middle.
const MINE_BERTH_M: f32 = 6.0;
const CHARGE_BERTH_M: f32 = 10.0;
const HULL_BERTH_M: f32 = 4.0;
/// Within this range of a ship, a boat stays under its keel.
const SHIP_NEAR_M: f32 = 50.0;
const UNDER_KEEL_M: f32 = 7.0;
/// A boat that means to move, and has not made this far in this long, backs off.
const HEADWAY_M: f32 = 5.0;
const HEADWAY_TICKS: u32 = 300;
const BACKING_TICKS: u32 = 190;

/// A way to sail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    /// Clockwise from north.
    pub bearing_rad: f32,
    /// The height to make for.
    pub height_m: f32,
    /// The lever's position.
    pub throttle: f32,
}

/// A boat's pilot.
#[derive(Clone, Debug)]
pub struct Pilot {
    /// The way round what lies between the boat and its goal.
    pub route: Route,
    /// The course to hold until the next thought.
    pub course: Course,
    /// Whether that is not the course that was asked for, because something is in the way.
    pub is_giving_way: bool,
    /// The highest and lowest that the boat can safely go from here.
    pub room_m: [f32; 2],
    dangers: Vec<Capsule>,
    /// Where it last was when it had made headway, and when.
    headway: (Vec3, u32),
    /// Until when it backs off, and on what course.
    backing: (u32, Course),
}

impl Pilot {
    /// One with nowhere to go.
    pub fn new() -> Self {
        Self {
            route: Route::new(),
            course: Course::default(),
            is_giving_way: false,
            room_m: [0.0; 2],
            dangers: Vec::with_capacity(MAX_DANGERS),
            headway: (Vec3::ZERO, 0),
            backing: (0, Course::default()),
        }
    }

    /// The course that leads to a point, round whatever is in the way.
    pub fn course_for(&mut self, goal: Vec3, throttle: f32, own: &Sub, waters: Waters) -> Course {
        let from = own.boat.position;
        let berth = waters.berth_near(goal).unwrap_or(goal);
        let mark = self.route.next_mark(from, berth, waters);
        // A crate or a mark may lie closer to rock than the chart allows, so the last of the way is by eye.
        let is_by_eye = from.distance(berth) < 8.0 && berth.distance(goal) < 6.0;
        let to = if is_by_eye {
            goal
        } else {
            mark.unwrap_or(berth)
        };
        let (way, stats) = (to - from, &own.stats);
        let (bearing_rad, run_m) = (bearing_of(way), way.xz().length());
        let off_rad = wrap_rad(bearing_rad - own.boat.bearing_rad).abs();
        // Slow enough to make the depth, and for the turn to fit, before it gets there.
        let climb_s = (way.y.abs() - 1.5) / stats.climb_m_per_s;
        let turn_s = (off_rad - 0.2) / stats.turn_deg_per_s.to_radians() * 1.3;
        let limit = run_m / (climb_s.max(turn_s).max(0.1) * stats.speed_m_per_s);
        Course {
            bearing_rad,
            height_m: to.y,
            throttle: throttle.min(limit),
        }
    }

    /// Takes up a course, or the nearest to it that is safe.
    pub fn set(&mut self, wish: Course, lookout: Lookout, waters: Waters, dice: &mut Dice) {
        let (own, tick) = (lookout.own, lookout.tick());
        let from = own.boat.position;
        if wish.throttle == 0.0 || from.distance(self.headway.0) > HEADWAY_M {
            self.headway = (from, tick);
        } else if tick.wrapping_sub(self.headway.1) > HEADWAY_TICKS {
            self.headway = (from, tick);
            self.back_off(wish, lookout, waters, dice);
        }
        self.note_dangers(lookout);
        let detour = if tick < self.backing.0 {
            Some(self.backing.1)
        } else {
            self.detour(wish, own, waters)
        };
        (self.course, self.is_giving_way) = (detour.unwrap_or(wish), detour.is_some());
        if tick >= self.backing.0 {
            self.feel_ahead(lookout, waters);
        }
    }

    fn back_off(&mut self, wish: Course, lookout: Lookout, waters: Waters, dice: &mut Dice) {
        let boat = &lookout.own.boat;
        let ahead = direction(boat.bearing_rad, 0.0) * (lookout.own.stats.length_m / 2.0 + 8.0);
        let room = |way: Vec3| waters.clear_share(boat.position, boat.position + way);
        let throttle = if room(ahead) + dice.between(-0.4, 0.3) > room(-ahead) {
            0.7
        } else {
            -1.0
        };
        let height_m = waters
            .berth_near(boat.position + dice.in_ball() * 9.0)
            .map_or(0.0, |berth| berth.y);
        self.backing = (
            lookout.tick() + BACKING_TICKS,
            Course {
                height_m,
                throttle,
                ..wish
            },
        );
        self.route.forget();
    }

    fn note_dangers(&mut self, lookout: Lookout) {
        let own = lookout.own;
        let mines = lookout
            .mines()
            .map(|mine| Capsule::sphere(mine.position, MINE_BERTH_M));
        let charges = lookout.charges().map(|charge| {
            Capsule::sphere(charge.position.with_y(charge.set_for_m), CHARGE_BERTH_M)
        });
        let friends = lookout
            .friends()
            .map(|(_, sub)| (sub.boat.position, sub.boat.velocity));
        let foes = lookout
            .contacts()
            .iter()
            .filter(|contact| contact.is_live)
            .map(|contact| (contact.position, contact.velocity));
        let hulls = friends.chain(foes).map(|(at, velocity)| {
            let meeting_s =
                at.distance(own.boat.position) / (own.boat.velocity.distance(velocity) + 4.0);
            Capsule::sphere(at + velocity * meeting_s, HULL_BERTH_M)
        });
        let near = charges
            .chain(mines)
            .chain(hulls)
            .filter(|danger| danger.a.distance_squared(own.boat.position) < AHEAD_M * AHEAD_M);
        self.dangers.clear();
        self.dangers.extend(near.take(MAX_DANGERS));
    }

    /// How far into the berths of dangers a line leads, summed.
    fn peril(&self, from: Vec3, to: Vec3, own: &Sub) -> f32 {
        // It starts at the bow, so that a line away from a danger alongside counts as better.
        let track = Capsule {
            a: from.lerp(to, 0.15),
            b: to,
            radius: own.stats.radius_m,
        };
        self.dangers
            .iter()
            .map(|danger| ramp(track.distance(danger.a), danger.radius, -2.0) * danger.radius)
            .sum()
    }

    /// A better course than the wish, if that leads into danger.
    fn detour(&self, wish: Course, own: &Sub, waters: Waters) -> Option<Course> {
        if self.dangers.is_empty() {
            return None;
        }
        let from = own.boat.position;
        let reach_m = AHEAD_M * (0.3 + 0.6 * wish.throttle.abs());
        let end = |bearing_rad: f32, rise_m: f32| {
            from + direction(bearing_rad, 0.0) * reach_m + Vec3::Y * rise_m
        };
        let rise_m = (wish.height_m - from.y).clamp(-6.0, 6.0);
        let mut best = (self.peril(from, end(wish.bearing_rad, rise_m), own), None);
        if best.0 < 0.3 {
            return None;
        }
        for turn_rad in [0.0f32, 0.35, -0.35, 0.75, -0.75, 1.3, -1.3] {
            let bearing_rad = wish.bearing_rad + turn_rad;
            let level = end(bearing_rad, 0.0);
            let effort =
                turn_rad.abs() * 0.5 + wrap_rad(bearing_rad - own.boat.bearing_rad).abs() * 0.4;
            for step_m in [rise_m, 8.0, -8.0] {
                let to = level + Vec3::Y * step_m;
                let mut cost = effort + (step_m - rise_m).abs() * 0.03;
                if cost < best.0 && to.y < 0.0 {
                    cost += self.peril(from, to, own) + (1.0 - waters.clear_share(from, to)) * 6.0;
                    if cost < best.0 {
                        best = (
                            cost,
                            Some(Course {
                                bearing_rad,
                                height_m: to.y,
                                ..wish
                            }),
                        );
                    }
                }
            }
        }
        let drift = self.peril(from, from + own.boat.velocity * 2.0, own);
        let mut course = best.1?;
        let is_under_charges = self.dangers[0].radius == CHARGE_BERTH_M;
        course.throttle = if is_under_charges {
            1.0
        } else {
            course.throttle.min(1.0 - 0.9 * ramp(drift, 1.0, 3.0))
        };
        Some(course)
    }

    /// Keeps the course's depth in the water that lies ahead, and its speed to what can be stopped in it.
    fn feel_ahead(&mut self, lookout: Lookout, waters: Waters) {
        let (boat, stats) = (&lookout.own.boat, &lookout.own.stats);
        let speed = boat.velocity.xz().length();
        let turn_rad = wrap_rad(self.course.bearing_rad - boat.bearing_rad);
        let ahead = direction(
            boat.bearing_rad + (boat.turn_rad_per_s * 0.6).clamp(-turn_rad.abs(), turn_rad.abs()),
            0.0,
        );
        let reach_m = stats.length_m / 2.0 + speed * stats.inertia_s * 0.75;
        let (level, mut room) = (level_of(boat.position.y), (0, 31));
        for step in 0..(reach_m / 3.5) as i32 + 2 {
            let run_m = step as f32 * 3.5;
            let levels = waters.levels(cell_of(boat.position + ahead * run_m));
            let climb_m = LEVEL_M + stats.climb_m_per_s * run_m / (speed + 2.0) * 0.7;
            let within_reach = nearest_level(levels, level)
                .filter(|near| (near - level).abs() as f32 * LEVEL_M <= climb_m);
            match within_reach
                .map(|near| stretch(levels, near))
                .filter(|next| next.0 <= room.1 && next.1 >= room.0)
            {
                Some((top, bottom)) => room = (room.0.max(top), room.1.min(bottom)),
                None if step == 0 => {}
                None => {
                    let safe_m_per_s = 2.2 + (run_m - stats.length_m / 2.0).max(0.0) * 0.45;
                    let limit = (safe_m_per_s + (safe_m_per_s - speed) * 3.0) / stats.speed_m_per_s;
                    self.course.throttle = self
                        .course
                        .throttle
                        .min(limit)
                        .min(safe_m_per_s / stats.speed_m_per_s);
                    break;
                }
            }
        }
        let ships = lookout
            .contacts()
            .iter()
            .filter(|contact| matches!(contact.target, Target::Ship(_)))
            .map(|contact| contact.position);
        let mut ships = ships.chain(lookout.friendly_ships().map(|(_, ship)| ship.position));
        let is_ship_near = ships.any(|at| {
            at.y > -3.0 && at.distance_squared(boat.position) < SHIP_NEAR_M * SHIP_NEAR_M
        });
        let roof_m = if room.0 == 0 { 0.0 } else { height_of(room.0) };
        let keel_m = if is_ship_near {
            -UNDER_KEEL_M - stats.radius_m
        } else {
            0.0
        };
        let floor_m = height_of(room.1);
        self.room_m = [roof_m.min(keel_m).max(floor_m), floor_m];
        self.course.height_m = self.course.height_m.min(self.room_m[0]).max(floor_m);
    }

    /// Adds its plans to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        digest.floats(&[
            self.course.bearing_rad,
            self.course.height_m,
            self.course.throttle,
        ]);
        digest.number(self.headway.1);
        digest.number(self.backing.0);
    }
}

impl Course {
    /// Lying still.
    pub fn stopped(own: &Sub) -> Self {
        Self {
            bearing_rad: own.boat.bearing_rad,
            height_m: own.boat.position.y,
            throttle: 0.0,
        }
    }

    /// The levers that bring a boat on to it.
    pub fn levers(self, own: &Sub) -> Controls {
        let boat = &own.boat;
        let off_rad = wrap_rad(self.bearing_rad - boat.bearing_rad);
        Controls {
            throttle: self.throttle.clamp(-1.0, 1.0),
            rudder: (off_rad * 9.0 - boat.turn_rad_per_s * 3.0).clamp(-1.0, 1.0),
            ballast: ((self.height_m - boat.position.y) * 0.5 - boat.velocity.y * 0.3)
                .clamp(-1.0, 1.0),
            ..Controls::default()
        }
    }
}
