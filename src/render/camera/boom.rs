//! The boom from a boat to its chase camera. It looks ahead to where the boat will be, and swings
//! over, under or round what would come between them. Where nothing else serves, it shortens.
//!
//! An offset's x is metres ahead of the boat, its y metres above, and its z metres to starboard.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::framing::Framing;
use super::obstacles::Obstacles;
use super::spring::Spring;
use crate::base::maths::{FastMinMax, direction, ramp};
use crate::sim::combat::Sub;

/// The eye would like to be this far from anything solid, and is never nearer than the second.
const CLEARANCE_M: [f32; 2] = [1.7, 0.6];
/// The same, under the troughs of the waves.
const DEPTH_M: [f32; 2] = [1.4, 0.8];
/// Any nearer to a roof than this, and the near plane cuts it open.
const HEADROOM_M: f32 = 3.8;
/// That is better than a boat beside the sight, so the eye comes as near as the first of these to a
/// roof, to be as far as the second over its boat.
const LEAST_HEADROOM_M: f32 = 1.9;
const OVER_BOAT_M: f32 = 6.5;
/// In a turn the eye swings out by this for each radian a second, which shows the boat's flank.
const SWING_M: f32 = 4.5;
/// How far ahead it looks for what is coming.
const LOOK_AHEAD_S: f32 = 0.9;
const SWING_LAG_S: f32 = 0.42;
/// It shortens quickly, and lengthens at leisure.
const REACH_LAGS_S: [f32; 2] = [0.22, 0.7];
/// The least share of its length, and the most that it may lose in a tick.
const SHORTEST: f32 = 0.12;
const FASTEST_PER_TICK: f32 = 0.025;
/// What a boom that is wholly blocked costs, beside the costs of the [`STANCES`].
const BLOCKED_COST: f32 = 7.0;
/// With no target, a stance that stays behind and over the boat costs only this share of what it would.
const NO_TARGET_SHARE: f32 = 0.35;
/// Changing sides takes the boat across the sight.
const CROSSING_COST: f32 = 1.0;
/// A stance must be better by this, and by more while the last change is recent.
const HYSTERESIS: [f32; 2] = [0.2, 1.0];
const SETTLE_TICKS: u8 = 50;

#[derive(Clone, Copy, Debug)]
enum Height {
    /// Above where the framing would have it.
    Raised(f32),
    /// No more than this above the boat.
    Under(f32),
}

#[derive(Clone, Copy, Debug)]
enum Aside {
    /// As far as the boat crowds the sight.
    AsNeeded,
    Always,
    /// For a gap that is too narrow.
    Never,
}

/// A way to hold the boom: its cost, its share of the usual length, its height and its swing.
#[derive(Clone, Copy, Debug)]
struct Stance(f32, f32, Height, Aside);

const STANCES: [Stance; 9] = [
    Stance(0.0, 1.0, Height::Raised(0.0), Aside::AsNeeded),
    Stance(0.5, 1.0, Height::Raised(4.0), Aside::AsNeeded),
    Stance(0.6, 1.0, Height::Raised(0.0), Aside::Always),
    Stance(0.8, 0.7, Height::Raised(0.0), Aside::AsNeeded),
    Stance(1.1, 1.0, Height::Under(3.0), Aside::AsNeeded),
    Stance(1.4, 1.0, Height::Under(-1.0), Aside::AsNeeded),
    Stance(1.5, 0.7, Height::Under(4.2), Aside::Never),
    Stance(1.8, 1.0, Height::Under(3.0), Aside::Never),
    Stance(2.2, 1.0, Height::Under(-1.0), Aside::Never),
];

/// The first that is good enough is taken, so with no target the search starts at this one.
const FIRST_BEHIND: usize = 6;

/// All that the boom is placed by in one tick.
pub struct BoomContext<'a> {
    pub sub: &'a Sub,
    pub framing: Framing,
    pub obstacles: Obstacles<'a>,
    /// The bearing that the boom trails, and how fast that changes.
    pub bearing_rad: f32,
    pub turn_rad_per_s: f32,
    /// How far the player looks up.
    pub tilt_rad: f32,
    pub has_target: bool,
}

/// Where the boat will be, and the way that the boom will trail.
#[derive(Clone, Copy)]
struct Pose {
    position: Vec3,
    ahead: Vec3,
}

impl Pose {
    fn way(&self, offset: Vec3) -> Vec3 {
        self.ahead * offset.x + Vec3::Y * offset.y + self.ahead.cross(Vec3::Y) * offset.z
    }
}

impl BoomContext<'_> {
    /// With nothing to aim at, a boat low in the picture matters more than a view past it.
    fn cost(&self, stance: usize) -> f32 {
        match STANCES[stance] {
            Stance(cost, _, Height::Under(0.0..), Aside::Never) if !self.has_target => {
                cost * NO_TARGET_SHARE
            }
            Stance(cost, ..) => cost,
        }
    }

    /// The boat's poses now, half way to the look-ahead, and at it.
    fn poses(&self) -> [Pose; 3] {
        let Sub { boat, stats, .. } = self.sub;
        // A boat that is about to strike something gets no farther than that.
        let run = boat.velocity * LOOK_AHEAD_S;
        let run_m = run.length().at_least(0.01);
        let with_hull = 1.0 + stats.radius_m / run_m;
        let free = self.obstacles.sweep(boat.position, run * with_hull, 0.0);
        let run = run * (1.0 - (1.0 - free) * with_hull).at_least(0.0);
        let turn_rad = (self.turn_rad_per_s * LOOK_AHEAD_S).clamp(-0.8, 0.8);
        [0.0, 0.5, 1.0].map(|share| Pose {
            position: boat.position + run * share,
            ahead: direction(self.bearing_rad + turn_rad * share, 0.0),
        })
    }

    /// A stance's offset, on the starboard side (1) or to port (-1).
    #[inline(never)]
    fn offset(&self, stance: usize, side: f32) -> Vec3 {
        let Stance(_, length, height, aside) = STANCES[stance];
        let boat = &self.sub.boat;
        let world = self.obstacles.world;
        let mut eye = self.framing.eye(length, self.tilt_rad);
        if eye.y < 0.0 {
            let floor_m = world.seabed.height(boat.position.x, boat.position.z) + 3.0;
            eye.y = eye.y.at_least((floor_m - boat.position.y).at_most(0.0));
        }
        eye.y = match height {
            Height::Raised(metres) => eye.y + metres,
            Height::Under(metres) => eye.y.at_most(metres),
        };
        // Beside a boat that is afloat there is no height to gain, and the waves look best from lower.
        let depth_m = world.surface.height_m + DEPTH_M[0] + ramp(boat.position.y, -4.0, -1.5);
        let soon_m = boat.position.y + boat.velocity.y * SWING_LAG_S;
        eye.y = eye.y.at_most(-depth_m - soon_m);
        if let Some(roof) = &world.roof {
            let astern = direction(self.bearing_rad, 0.0) * eye.x;
            for at in [0.0, 0.5, 1.0].map(|share| boat.position + astern * share) {
                let room_m = roof.height(at.x, at.z) - soon_m;
                let most_m = (room_m - HEADROOM_M)
                    .at_least((room_m - LEAST_HEADROOM_M).at_most(OVER_BOAT_M));
                eye.y = eye.y.at_most(most_m.at_least(-HEADROOM_M));
            }
        }
        let slide = match aside {
            Aside::AsNeeded => self.framing.crowding(eye),
            Aside::Always => 1.0,
            Aside::Never => return eye.extend(0.0),
        };
        let swing_m = boat.turn_rad_per_s * SWING_M;
        eye.extend(swing_m + (side * self.framing.shoulder_m() - swing_m) * slide)
    }
}

#[derive(Clone, Debug)]
pub struct Boom {
    offset: Spring<Vec3>,
    /// The share of the offset that is used.
    reach: Spring<f32>,
    stance: usize,
    side: f32,
    /// Counts through the stances on both sides. One is weighed in each tick.
    turn: usize,
    settling_ticks: u8,
}

impl Boom {
    /// At rest, in the best stance.
    #[cold]
    pub fn new(context: &BoomContext) -> Self {
        let [now, ..] = context.poses();
        let sweep =
            |offset| (context.obstacles).sweep(now.position, now.way(offset), CLEARANCE_M[0]);
        let cost = |turn: usize| {
            let (stance, side) = stance_and_side(turn);
            context.cost(stance) + BLOCKED_COST * (1.0 - sweep(context.offset(stance, side)))
        };
        let best = (0..2 * STANCES.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        let (stance, side) = stance_and_side(best.unwrap_or(0));
        let offset = context.offset(stance, side);
        Self {
            offset: Spring::at_rest(offset),
            reach: Spring::at_rest(sweep(offset).at_least(SHORTEST)),
            stance,
            side,
            turn: 0,
            settling_ticks: 0,
        }
    }

    /// While the eye is near the middle, says which side it should go to if it must: that of the
    /// target, so that the boat goes to the other.
    pub fn prefer_side(&mut self, side: f32) {
        if self.stance == 0 && self.offset.value.z.abs() < 1.0 {
            self.side = side;
        }
    }

    /// Swings the eye up or down at once, from where one context would have it to where another would.
    #[cold]
    pub fn tilt(&mut self, from: &BoomContext, to: &BoomContext) {
        let [from, to] = [from, to].map(|context| context.offset(self.stance, self.side));
        self.offset.value += (to - from).with_z(0.0);
    }

    /// Advances one tick. Returns the eye's place in the world, and its offset.
    pub fn update(&mut self, context: &BoomContext) -> (Vec3, Vec3) {
        let obstacles = &context.obstacles;
        let poses = context.poses();
        let goal = context.offset(self.stance, self.side);
        let free_soon = self.free_share(goal, &poses, obstacles);
        self.weigh_another_stance(free_soon, &poses, context);
        self.offset.update(goal, SWING_LAG_S);

        let [now, ..] = poses;
        let way = now.way(self.offset.value);
        let free = obstacles.sweep(now.position, way, CLEARANCE_M[0]);
        let before = self.reach.value;
        // What is only foreseen may yet be swung round, so it takes no more than half the boom.
        let reach = free.at_most(free_soon.at_least(0.5)).at_least(SHORTEST);
        (self.reach).update(reach, REACH_LAGS_S[usize::from(reach > before)]);
        let most = (free + CLEARANCE_M[1] / way.length()).at_least(SHORTEST);
        self.reach.value = (self.reach.value.at_most(most)).at_least(before - FASTEST_PER_TICK);

        let mut eye = now.position + way * self.reach.value;
        let ceiling_m = -obstacles.world.surface.height_m - DEPTH_M[1];
        eye.y = eye.y.at_most(ceiling_m);
        if free < 1.0 {
            eye = obstacles.push_out(eye, CLEARANCE_M[1]);
            eye.y = eye.y.at_most(ceiling_m);
        }
        let way = eye - now.position;
        let beam = Vec2::new(now.ahead.x, now.ahead.z);
        (
            eye,
            Vec3::new(way.xz().dot(beam), way.y, beam.perp_dot(way.xz())),
        )
    }

    /// The share of the boom that would be free on its way to an offset.
    #[inline(never)]
    fn free_share(&self, goal: Vec3, [_, soon, later]: &[Pose; 3], obstacles: &Obstacles) -> f32 {
        let sweep =
            |pose: &Pose, offset| obstacles.sweep(pose.position, pose.way(offset), CLEARANCE_M[0]);
        sweep(soon, self.offset.value.lerp(goal, 0.6)).at_most(sweep(later, goal))
    }

    fn weigh_another_stance(&mut self, free: f32, poses: &[Pose; 3], context: &BoomContext) {
        self.settling_ticks = self.settling_ticks.saturating_sub(1);
        let to_beat = context.cost(self.stance) + BLOCKED_COST * (1.0 - free)
            - HYSTERESIS[usize::from(self.settling_ticks > 0)];
        if to_beat <= 0.0 {
            self.turn = if context.has_target {
                0
            } else {
                2 * FIRST_BEHIND
            };
            return;
        }
        let (stance, side) = stance_and_side(self.turn);
        let side = side * self.side;
        self.turn = (self.turn + 1) % (2 * STANCES.len());
        let crossing = (-side * self.offset.value.z / context.framing.shoulder_m()).at_least(0.0);
        let cost = context.cost(stance) + CROSSING_COST * crossing;
        if cost < to_beat {
            let free = self.free_share(context.offset(stance, side), poses, &context.obstacles);
            if cost + BLOCKED_COST * (1.0 - free) < to_beat {
                self.stance = stance;
                self.side = side;
                self.settling_ticks = SETTLE_TICKS;
            }
        }
    }
}

fn stance_and_side(turn: usize) -> (usize, f32) {
    (turn / 2, [1.0, -1.0][turn % 2])
}
