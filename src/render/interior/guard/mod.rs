//! Draws guards, each as a few rigid parts that a pose puts together: legs, trunk, head, face and a
//! free arm in two pieces.

mod body;
mod face;
mod head;
mod looks;

use std::ops::Range;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};

pub use body::{Grip, lamp_beam};
pub use face::Expression;

use super::atlas::TileColours;
use super::furniture::on_deck;
use super::lighting::Lamp;
use super::palette_mesh::{PaletteMesh, at};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, floor, rotation};
use crate::sim::heist::FloorPlan;
use crate::sim::heist::dimensions::MAX_ROOMS;
use body::{BONE_M, HIP_M, NECK_M, SHOULDER_M, SPANNER_REACH_M};
use looks::{Build, LOOKS};

/// The poses of the legs in a pair of paces.
const STEP_POSES: usize = 12;
/// From farther off a face is under eight pixels high, and is left out.
const FACE_SIGHT_M: f32 = 9.0;
/// How far the accomplice's arm is from straight up: hanging, ready to strike, and at the pipe.
const ARM_RAD: [f32; 3] = [2.95, 0.75, 0.1];
/// How far back his raised arm leans, since the pipe is behind him.
const LEAN_RAD: f32 = 0.17;
/// From his fist to where the player's tie leaves the picture, still behind the screen's plane.
const TIE_WAY: Vec3 = Vec3::new(0.02, -0.28, -0.16);
const DEFAULT_UNIFORM: Colour = Colour::hex(0x3c5498);

/// What the renderer needs to know of a guard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuardFigure {
    /// Which of the floor's guards he is, which picks his looks.
    pub index: usize,
    pub position: Vec2,
    pub bearing_rad: f32,
    /// How far he is through a pair of paces, from 0 to 1.
    pub stride: f32,
    /// Above 0 a question mark grows over him, and at 1 it is an exclamation mark.
    pub suspicion: f32,
    pub pose: GuardPose,
    /// What he is doing, if he is the accomplice at work.
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Standing,
    Walking,
    Running,
}

/// How a guard holds himself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuardPose {
    pub gait: Gait,
    pub expression: Expression,
    pub grip: Grip,
    /// His free wrist, from the foot of his neck. That arm is at -x, and he faces -z.
    pub wrist: Vec3,
    /// His head's nod upward, its turn to his left, and its tilt, in radians.
    pub head_rad: Vec3,
    /// How far he leans forward from the hips.
    pub lean_rad: f32,
}

impl Default for GuardPose {
    fn default() -> Self {
        Self {
            gait: Gait::Standing,
            expression: Expression::Calm,
            grip: Grip::Fist,
            wrist: at(-0.35, -0.58, 0.0),
            head_rad: Vec3::ZERO,
            lean_rad: 0.0,
        }
    }
}

/// The accomplice's pose, as he stands under the pipes with his back to the door.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture {
    /// Above 0 one eye is shut, and towards 1 a twinkle grows beside it.
    pub wink: f32,
    /// From 0, with the spanner at his side, to 1, with it ready to strike.
    pub raise: f32,
    /// From 0 to 1, where the spanner is on the pipe.
    pub strike: f32,
}

impl GuardFigure {
    pub(super) fn to_world(self) -> Affine3A {
        Affine3A::from_rotation_translation(
            rotation(Vec3::Y, -self.bearing_rad),
            on_deck(self.position),
        )
    }

    /// The light that he carries, at `share` of its full power. It falls ahead of him, and
    /// follows a raised spanner up to the pipes, where it flares with each blow.
    pub(super) fn lamp(self, share: f32) -> Lamp {
        let Gesture { raise, strike, .. } = self.gesture.unwrap_or_default();
        let place = at(0.1, 1.1, -0.9).lerp(at(-0.2, 1.8, -0.8), raise);
        Lamp {
            position: self.to_world().transform_point3(place),
            power: (0.45 + 0.1 * strike) * share,
            reach_m: 3.4,
            coolness: 0.0,
        }
    }
}

/// A run of triangles in the figures' mesh.
type Part = Range<usize>;

#[derive(Clone, Debug)]
struct Individual {
    build: Build,
    trunk: Part,
    head: Part,
}

/// Where each part of a floor's guards is in the figures' mesh.
#[derive(Clone, Debug)]
pub struct GuardParts {
    individuals: Vec<Individual>,
    standing: Part,
    /// For a walk, and for a run.
    steps: [[Part; STEP_POSES]; 2],
    faces: [Part; Expression::ALL.len()],
    upper_arm: Part,
    forearms: [Part; Grip::ALL.len()],
    tie: Part,
    spanner_arm: Part,
    spark: Part,
}

impl GuardParts {
    /// Builds only those who serve on a floor. `add` puts a part into the mesh.
    pub fn new(
        plan: &FloorPlan,
        tiles: &mut TileColours,
        mut add: impl FnMut(PaletteMesh) -> Part,
    ) -> Self {
        let uniform = plan.decor.uniform.unwrap_or(DEFAULT_UNIFORM);
        let individuals = (0..plan.guards.clamp(1, MAX_ROOMS / 2)).map(|index| {
            let looks = &LOOKS[(plan.first_guard + index) % LOOKS.len()];
            Individual {
                build: looks.build,
                trunk: add(body::trunk(looks.build, uniform, tiles)),
                head: add(head::head(looks, uniform, tiles)),
            }
        });
        Self {
            individuals: individuals.collect(),
            standing: add(body::legs(Gait::Standing, 0.0, tiles)),
            steps: [Gait::Walking, Gait::Running].map(|gait| {
                std::array::from_fn(|pose| {
                    add(body::legs(gait, pose as f32 / STEP_POSES as f32, tiles))
                })
            }),
            faces: Expression::ALL.map(|it| add(face::face(it, tiles))),
            upper_arm: add(body::upper_arm(uniform, tiles)),
            forearms: Grip::ALL.map(|grip| add(body::forearm(grip, uniform, tiles))),
            tie: add(body::tie(tiles)),
            spanner_arm: add(body::spanner_arm(uniform, tiles)),
            spark: add(body::spark(tiles)),
        }
    }

    fn individual(&self, guard: &GuardFigure) -> &Individual {
        &self.individuals[guard.index % self.individuals.len()]
    }

    /// Just clear of the tallest hat that he might wear.
    pub fn top_m(&self, guard: &GuardFigure) -> f32 {
        NECK_M * self.individual(guard).build.height + 0.48
    }

    /// Gives `draw` each part of a guard who is seen from `eye`, and its place in the world.
    pub fn pose(&self, guard: &GuardFigure, eye: Vec3, mut draw: impl FnMut(&Part, Affine3A)) {
        let Individual { build, trunk, head } = self.individual(guard);
        let pose = &guard.pose;
        let to_world = guard.to_world();
        let step = floor(guard.stride * STEP_POSES as f32).rem_euclid(STEP_POSES as i32) as usize;
        let legs = match pose.gait {
            Gait::Standing => &self.standing,
            Gait::Walking => &self.steps[0][step],
            Gait::Running => &self.steps[1][step],
        };
        // The builds differ in the length of their legs, and so of their whole.
        let hip_m = HIP_M + NECK_M * (build.height - 1.0);
        let stretch = at(build.width.at_most(1.2), hip_m / HIP_M, 1.0);
        draw(legs, to_world * Affine3A::from_scale(stretch));

        let (bob_m, sway_rad) = body::bob(pose.gait, guard.stride);
        let lean = rotation(Vec3::X, -pose.lean_rad) * rotation(Vec3::Z, sway_rad * build.width);
        let hips = Affine3A::from_rotation_translation(lean, Vec3::Y * (hip_m + bob_m));
        let neck = to_world * hips * Affine3A::from_translation(Vec3::Y * (NECK_M - HIP_M));
        draw(trunk, neck);

        // However he leans, he keeps his eyes level.
        let Vec3 {
            x: nod,
            y: turn,
            z: tilt,
        } = pose.head_rad;
        let turn = rotation(Vec3::Y, turn)
            * rotation(Vec3::X, nod + pose.lean_rad)
            * rotation(Vec3::Z, tilt);
        let skull =
            neck * Affine3A::from_scale_rotation_translation(build.head, turn, at(0.0, 0.0, -0.02));
        draw(head, skull);
        let way = eye - Vec3::from(skull.translation);
        let is_facing = way.dot(skull.z_axis.into()) < 0.5 * way.length();
        if is_facing && way.length_squared() < FACE_SIGHT_M * FACE_SIGHT_M {
            draw(&self.faces[pose.expression as usize], skull);
        }

        let shoulder = at(-build.shoulder_m(), SHOULDER_M - NECK_M, 0.0);
        match guard.gesture {
            Some(gesture) => self.pose_accomplice(
                gesture,
                build,
                neck * Affine3A::from_translation(shoulder),
                skull,
                draw,
            ),
            None => {
                let elbow = elbow(shoulder, pose.wrist);
                draw(&self.upper_arm, neck * bone(shoulder, elbow));
                draw(
                    &self.forearms[pose.grip as usize],
                    neck * bone(elbow, pose.wrist),
                );
                if pose.grip == Grip::Tie {
                    let fist = pose.wrist + (pose.wrist - elbow).normalize_or_zero() * 0.07;
                    draw(&self.tie, neck * bone(fist, fist + TIE_WAY));
                }
            }
        }
    }

    fn pose_accomplice(
        &self,
        Gesture {
            wink,
            raise,
            strike,
        }: Gesture,
        build: &Build,
        shoulder: Affine3A,
        skull: Affine3A,
        mut draw: impl FnMut(&Part, Affine3A),
    ) {
        let spark = |place: Vec3, size_m: f32, turn_rad: f32| {
            let turn = rotation(Vec3::Z, turn_rad);
            Affine3A::from_scale_rotation_translation(Vec3::splat(size_m), turn, place)
        };
        if wink > 0.0 {
            draw(
                &self.spark,
                skull * spark(at(-0.19, 0.21, -0.17), 0.06 * wink, wink),
            );
        }
        let [hanging, ready, struck] = ARM_RAD;
        let swing_rad = hanging + (ready - hanging) * raise + (struck - ready) * strike;
        let turn = rotation(Vec3::X, LEAN_RAD * raise) * rotation(Vec3::Z, swing_rad);
        // Tall or short, he just reaches the pipe.
        let reach = 1.0 + raise * NECK_M * (1.0 - build.height) / SPANNER_REACH_M;
        let arm = shoulder
            * Affine3A::from_scale_rotation_translation(at(1.0, reach, 1.0), turn, Vec3::ZERO);
        draw(&self.spanner_arm, arm);
        if strike >= 1.0 {
            let jaws = turn * at(0.0, SPANNER_REACH_M * reach, -0.12);
            draw(&self.spark, shoulder * spark(jaws, 0.26, 0.7));
        }
    }
}

/// Where the elbow of an arm of two equal bones is. It sticks out to the side, down and back.
fn elbow(shoulder: Vec3, wrist: Vec3) -> Vec3 {
    let half = (wrist - shoulder) / 2.0;
    let bend_m = (BONE_M * BONE_M - half.length_squared())
        .at_least(0.0)
        .sqrt();
    let out = at(-0.8, -0.6, 0.35)
        .reject_from(half)
        .normalize_or(Vec3::NEG_X);
    shoulder + half + out * bend_m
}

/// Places a bone that is modelled up y, stretched if it must be.
fn bone(from: Vec3, to: Vec3) -> Affine3A {
    let along = (to - from) / BONE_M;
    let turn = Mat3::from_quat(Quat::from_rotation_arc(
        Vec3::Y,
        along.normalize_or(Vec3::Y),
    ));
    Affine3A::from_mat3_translation(Mat3::from_cols(turn.x_axis, along, turn.z_axis), from)
}
