//! Plays a cutscene on a copy of the battle, so that watching it and skipping it leave every boat
//! in the same place.

use std::collections::VecDeque;

use glam::Vec3;

use super::CutsceneCamera;
use super::forces::pose;
use super::radio::reading_ticks;
use super::script::{CameraPose, CameraShot};
use crate::base::maths::{FastMinMax, StateHasher, direction, smooth_ramp};
use crate::sim::DialogueLine;
use crate::sim::combat::{Battle, Target, Team, has_line_of_sight};
use crate::sim::sea::{Controls, World};

/// The camera keeps this far from rock, and from the surface on either side.
const CLEARANCE_M: f32 = 2.5;
/// Where rock blocks a shot, the camera tries these angles round its subject, in order.
const FALLBACK_ANGLES_DEG: [f32; 8] = [0.0, 35.0, -35.0, 75.0, -75.0, 120.0, -120.0, 180.0];
const IDLING_THROTTLE: f32 = 0.22;

#[derive(Clone, Debug)]
pub struct Cutscene {
    /// The real battle, as play left it.
    paused: Battle,
    /// The shot that is playing, and those to come.
    shots: VecDeque<(CameraShot, Target)>,
    age_ticks: u32,
    /// The bearing from which the current shot's poses are measured.
    base_bearing_rad: f32,
    pub camera: CutsceneCamera,
}

impl Cutscene {
    /// Sets the battle aside, and puts a harmless copy in its place.
    pub fn start(
        shots: VecDeque<(CameraShot, Target)>,
        battle: &mut Battle,
        world: &World,
    ) -> Self {
        // Remove enemy weapons, so that the player is never hit by something that the cutscene hid.
        battle.torpedoes.clear_team(Team::Red);
        battle.hazards.charges.clear();
        let mut copy = battle.clone();
        copy.torpedoes.clear();
        copy.hazards.laid.clear();
        for sub in &mut copy.subs {
            // A masked boat would leave its own close-up empty.
            sub.is_unsinkable = true;
            sub.is_masked = false;
            sub.ability = Default::default();
            sub.decoy = None;
        }
        let paused = std::mem::replace(battle, copy);
        let mut cutscene = Self {
            paused,
            shots,
            age_ticks: 0,
            base_bearing_rad: 0.0,
            camera: CutsceneCamera {
                eye: Vec3::ZERO,
                subject: Vec3::ZERO,
            },
        };
        cutscene.update_camera(battle, world);
        cutscene
    }

    /// Plays a tick, and returns whether any shots remain.
    pub fn step(&mut self, battle: &mut Battle, world: &World) -> bool {
        for sub in &mut battle.subs {
            let ahead = sub.boat.position + sub.boat.forward() * (sub.stats.length_m / 2.0 + 7.0);
            let is_mined = battle
                .hazards
                .mines
                .iter()
                .any(|mine| mine.position.distance(ahead) < 10.0);
            let is_clear = !is_mined && world.sphere_push_out(ahead, sub.stats.radius_m).is_none();
            sub.controls = Controls {
                throttle: if is_clear { IDLING_THROTTLE } else { 0.0 },
                ..Controls::default()
            };
        }
        battle.step(world);
        battle.hazards.charges.clear();
        self.age_ticks += 1;
        if self
            .line()
            .is_some_and(|(line, age)| age >= reading_ticks(line))
        {
            self.shots.pop_front();
            self.age_ticks = 0;
        }
        self.update_camera(battle, world);
        !self.shots.is_empty()
    }

    /// Restores the real battle. Only the tick count and the sinking of wrecks carry over.
    pub fn end(self, battle: &mut Battle) {
        let copy = std::mem::replace(battle, self.paused);
        battle.tick = copy.tick;
        battle.events.clear();
        for (sub, acted) in battle
            .subs
            .iter_mut()
            .zip(&copy.subs)
            .filter(|(sub, _)| !sub.is_afloat())
        {
            sub.boat = acted.boat.clone();
        }
        for (ship, acted) in battle
            .ships
            .iter_mut()
            .zip(&copy.ships)
            .filter(|(ship, _)| !ship.is_afloat())
        {
            *ship = acted.clone();
        }
    }

    /// What is being said, and for how many ticks it has been.
    pub fn line(&self) -> Option<(&DialogueLine, u32)> {
        self.shots
            .front()
            .map(|(shot, _)| (&*shot.say.0, self.age_ticks))
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            paused,
            shots,
            age_ticks,
            base_bearing_rad: _,
            camera: _,
        } = self;
        paused.hash_into(hasher);
        hasher.write_u32(shots.len() as u32);
        hasher.write_u32(*age_ticks);
    }

    fn update_camera(&mut self, battle: &Battle, world: &World) {
        let Some((shot, target)) = self.shots.front() else {
            return;
        };
        let (centre, bearing_rad) = pose(battle, *target);
        // A ship is seen from the air if the shot starts above its deck.
        let is_above_water =
            centre.y > -8.0 && matches!(target, Target::Ship(_)) && *shot.from.2 > 0.0;
        let subject = if is_above_water {
            centre.with_y(3.0)
        } else {
            centre
        };
        let eye_at = |base_bearing_rad: f32, share: f32| {
            let [from, to] = [shot.from, shot.to.unwrap_or(shot.from)]
                .map(|CameraPose(turn, range, rise)| Vec3::new(turn.to_radians(), *range, *rise));
            let camera_pose = from.lerp(to, share);
            let eye = subject
                + direction(base_bearing_rad + camera_pose.x, 0.0) * camera_pose.y
                + Vec3::Y * camera_pose.z;
            let floor = world.seabed.height(eye.x, eye.z) + CLEARANCE_M;
            eye.with_y(if is_above_water {
                eye.y.at_least(CLEARANCE_M)
            } else {
                eye.y
                    .at_least(floor.at_most(subject.y + 6.0))
                    .at_most(-CLEARANCE_M)
            })
        };
        if self.age_ticks == 0 {
            let blocked_count = |base_bearing_rad: &f32| {
                let eyes = (0..=6u8).map(|step| eye_at(*base_bearing_rad, f32::from(step) / 6.0));
                eyes.filter(|&eye| {
                    world.sphere_push_out(eye, CLEARANCE_M - 0.5).is_some()
                        || !has_line_of_sight(world, eye, subject)
                })
                .count()
            };
            let bearings = FALLBACK_ANGLES_DEG.map(|swing| bearing_rad + swing.to_radians());
            self.base_bearing_rad = bearings
                .into_iter()
                .min_by_key(blocked_count)
                .unwrap_or(bearing_rad);
        }
        // Only the middle of the curve is used, so the camera is moving at each cut.
        let share = smooth_ramp(
            self.age_ticks as f32 / reading_ticks(&shot.say.0) as f32,
            -0.2,
            1.2,
        );
        let mut eye = eye_at(self.base_bearing_rad, share);
        for _ in 0..4 {
            eye += world
                .sphere_push_out(eye, CLEARANCE_M - 0.5)
                .unwrap_or_default();
        }
        self.camera = CutsceneCamera { eye, subject };
    }
}
