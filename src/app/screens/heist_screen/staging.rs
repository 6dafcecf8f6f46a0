//! Stages a heist's moments: the lights going out, the accomplice, a capture, the lock, the hatch and the
//! prize. It moves the camera and the props, and never the state of play.

use std::f32::consts::{FRAC_PI_3, TAU};

use glam::{Vec3, Vec3Swizzles};

use super::acting::{ARMS_LENGTH_M, Acting, shaking_m};
use crate::audio::{Mixer, Sound};
use crate::base::maths::{
    FastMinMax, TICK_S, bearing_of, direction, ease, ramp, smooth_ramp, unit_vector, wrap_rad,
};
use crate::render::StereoCamera;
use crate::render::interior::{Gesture, LidPose, PrizePose, StageState};
use crate::sim::heist::Floor;
use crate::sim::heist::play::{
    FloorState, Heist, HeistEvent, HeistInput, HeistPhase, Prompt, Salvager, WINK_TICKS,
};

/// How long the camera takes to leave the player's eyes for a shot, and to come back.
const BLEND_S: [f32; 2] = [0.55, 0.25];
/// The lag of the camera from one shot to the next.
const DOLLY_S: f32 = 0.22;
/// The view dips to the hatch or the strongbox as the player comes in between these distances.
const DIP_FROM_M: [f32; 2] = [4.4, 3.4];
/// It dips no further from so near.
const DIP_TO_M: f32 = 1.0;
/// It leaves the lock this far under its middle.
const DIP_SLACK_RAD: f32 = 0.2;
/// The dip's lag.
const DIP_S: f32 = 0.1;
/// A player who looks down by this much gets no dip.
const LOOKING_DOWN_RAD: f32 = 1.0;
/// How long the wheel takes to spin and the lid to rise, and then the player to climb in.
const OPENING_S: f32 = 1.1;
const DESCENT_S: f32 = 0.7;
/// How long a lock that holds is rattled.
const RATTLE_S: f32 = 0.45;
/// When the far bay's lights go out, from the start of a night, and the time from bay to bay.
const LIGHTS_OUT_S: f32 = 0.9;
const BAY_OUT_S: f32 = 0.4;
/// From the start of the accomplice's wink: when it ends, and when he raises the spanner.
const WINK_S: f32 = 0.8;
const RAISE_S: f32 = 1.1;

/// Where the camera is, and what it looks at.
#[derive(Clone, Copy, Debug, Default)]
struct Shot {
    eye: Vec3,
    target: Vec3,
}

/// The state of the show on one floor.
#[derive(Debug, Default)]
pub struct Staging {
    shot: Shot,
    /// How much of the view is the shot and not the player's own, from 0 to 1.
    blend: f32,
    /// How far the player's own view is tipped down towards the hatch or the strongbox.
    dip_rad: f32,
    /// How far the lock's wheel has been turned by the letters keyed.
    dial_rad: f32,
    rattle_s: f32,
    /// How far the hatch or the strongbox has got with opening, from 0 to 1.
    opening: f32,
    /// How far the player has climbed into the hatch, from 0 to 1, once they have taken it.
    descent: Option<f32>,
    /// How long the prize has been coming out. One that is snatched waits for the lid.
    taken_s: Option<f32>,
    gesture: Gesture,
    pub acting: Acting,
    /// How many bays have had their lights put out.
    dark_bays: usize,
}

impl Staging {
    /// Call after the heist's tick. `keyed_letters` is how many the lock has been given.
    pub fn tick(
        &mut self,
        heist: &Heist,
        (input, is_mouse_busy): (&HeistInput, bool),
        keyed_letters: usize,
        mixer: &mut Mixer,
    ) {
        let Some(floor_state) = heist.floor_state() else {
            return;
        };
        self.move_lid(heist, floor_state, keyed_letters, mixer);
        self.move_accomplice(heist, floor_state);
        self.acting.tick(heist, floor_state, self.gesture(heist));
        // A player who turns, looks about or backs away from a lock has their own eyes again.
        let is_leaving = input.turn.abs() > 0.1
            || input.look.length() > 0.004
            || input.walk < -0.1
            || is_mouse_busy;
        self.move_camera(self.wanted_shot(heist, floor_state, is_leaving));
        self.dip_rad = ease(self.dip_rad, wanted_dip_rad(floor_state), DIP_S);
        let night_s = heist.phase_ticks() as f32 * TICK_S;
        if self.lit_bays(floor_state) > 0
            && night_s >= LIGHTS_OUT_S + BAY_OUT_S * self.dark_bays as f32
        {
            self.dark_bays += 1;
            mixer.play(Sound::Bump);
        }
    }

    /// Whether the floor must stay in view, although the player has left it.
    pub fn holds_scene(&self) -> bool {
        self.descent.is_some_and(|descent| descent < 1.0)
    }

    fn lit_bays(&self, floor_state: &FloorState) -> usize {
        if floor_state.is_night() {
            floor_state.floor.bays.len() - self.dark_bays
        } else {
            0
        }
    }

    fn move_lid(
        &mut self,
        heist: &Heist,
        floor_state: &FloorState,
        keyed_letters: usize,
        mixer: &mut Mixer,
    ) {
        let is_at_hatch = floor_state.player.at.y < 0.0;
        self.rattle_s = (self.rattle_s - TICK_S).at_least(0.0);
        for event in heist.events() {
            match event {
                HeistEvent::LockRefused => self.rattle_s = RATTLE_S,
                HeistEvent::Climbed if is_at_hatch => self.descent = Some(0.0),
                _ => {}
            }
        }
        // By day the hatch is unlocked, but stays shut until it is taken.
        if self.descent.is_some() || floor_state.is_night() && floor_state.is_unlocked {
            let was_shut = self.lid().open == 0.0;
            self.opening = (self.opening + TICK_S / OPENING_S).at_most(1.0);
            if was_shut && self.lid().open > 0.0 {
                mixer.play(Sound::Door);
            }
        } else {
            let short_rad = keyed_letters as f32 * FRAC_PI_3 / 2.0 - self.dial_rad;
            self.dial_rad += short_rad.clamp(-0.06, 0.06);
        }
        if let Some(descent) = self.descent.as_mut().filter(|_| self.opening == 1.0) {
            *descent = (*descent + TICK_S / DESCENT_S).at_most(1.0);
        }
        if heist.phase() == HeistPhase::Prize && self.opening == 1.0 {
            *self.taken_s.get_or_insert(0.0) += TICK_S;
        }
    }

    fn move_accomplice(&mut self, heist: &Heist, floor_state: &FloorState) {
        let Some(winked_s) = winked_s(heist) else {
            return;
        };
        let tapper = &floor_state.tapper;
        let is_done = tapper.revealed().len() == tapper.code_len() && !tapper.is_down();
        let step = |value: f32, rises: bool, seconds: f32| {
            (value + TICK_S / if rises { seconds } else { -seconds }).clamp(0.0, 1.0)
        };
        self.gesture = Gesture {
            wink: ramp(winked_s, 0.0, 0.25) * f32::from(winked_s < WINK_S),
            raise: step(self.gesture.raise, winked_s > RAISE_S && !is_done, 0.45),
            // The blow lands with its sound.
            strike: if tapper.is_down() {
                1.0
            } else {
                step(self.gesture.strike, false, 0.08)
            },
        };
    }

    fn wanted_shot(
        &self,
        heist: &Heist,
        floor_state: &FloorState,
        is_leaving: bool,
    ) -> Option<Shot> {
        let floor = &floor_state.floor;
        if let Some(captor) = self.acting.captor() {
            // From a little below, and on the line between the two, which nothing blocks.
            let away = (floor_state.player.at - captor.position).clamp_length_max(ARMS_LENGTH_M);
            let face = Vec3::new(captor.position.x, 1.56, captor.position.y);
            let up_m = shaking_m(heist.phase_ticks() as f32 * TICK_S);
            return Some(Shot {
                eye: face + Vec3::new(away.x, up_m - 0.08, away.y),
                target: face,
            });
        }
        if let Some((winked_s, accomplice)) = winked_s(heist).zip(floor_state.accomplice()) {
            let face = Vec3::new(accomplice.at.x, 1.62, accomplice.at.y);
            return Some(if winked_s < RAISE_S {
                Shot {
                    eye: face + direction(accomplice.bearing_rad, -0.06) * 0.85,
                    target: face,
                }
            } else {
                Shot {
                    eye: floor_state.player.eye(),
                    target: face.with_y(1.7),
                }
            });
        }
        if self.taken_s.is_some() {
            let target = PrizePose::shown_at(floor);
            return Some(Shot {
                eye: target + Vec3::new(0.0, 0.1, 0.85),
                target,
            });
        }
        if let Some(descent) = self.descent.filter(|&descent| descent > 0.0) {
            let hole = goal(floor).with_y(0.0);
            return Some(Shot {
                eye: hole + Vec3::new(0.0, 1.3 - 1.2 * descent, 0.15),
                target: hole - Vec3::Y * 0.5,
            });
        }
        // Short of the alcove a guard may come, so there the player keeps their own eyes.
        let is_at_lock = floor.in_alcove(floor_state.player.at)
            && matches!(
                heist.prompt(),
                Some(Prompt::Locked | Prompt::KeyCode | Prompt::ClimbDown | Prompt::TakePrize)
            );
        let is_staged = self.descent.is_some() || heist.phase() == HeistPhase::Prize;
        (is_staged || is_at_lock && !is_leaving).then(|| Shot {
            eye: goal(floor) + Vec3::new(0.0, 0.85, 1.25),
            target: goal(floor),
        })
    }

    fn move_camera(&mut self, wanted: Option<Shot>) {
        let Some(wanted) = wanted else {
            self.blend = (self.blend - TICK_S / BLEND_S[1]).at_least(0.0);
            return;
        };
        let share = if self.blend == 0.0 {
            1.0
        } else {
            ease(0.0, 1.0, DOLLY_S)
        };
        self.shot = Shot {
            eye: self.shot.eye.lerp(wanted.eye, share),
            target: self.shot.target.lerp(wanted.target, share),
        };
        self.blend = (self.blend + TICK_S / BLEND_S[0]).at_most(1.0);
    }

    /// The player's own view, or the shot, or a view between them.
    pub fn camera(&self, player: &Salvager, slider: f32) -> StereoCamera {
        let mut eye = player.eye();
        let mut bearing_rad = player.bearing_rad;
        let mut pitch_rad =
            player.pitch_rad - self.dip_rad * ramp(-player.pitch_rad, LOOKING_DOWN_RAD, 0.0);
        if self.blend > 0.0 {
            let share = smooth_ramp(self.blend, 0.0, 1.0);
            let way = self.shot.target - self.shot.eye;
            eye = eye.lerp(self.shot.eye, share);
            bearing_rad += wrap_rad(bearing_of(way) - bearing_rad) * share;
            pitch_rad += (libm::atan2f(way.y, way.xz().length()) - pitch_rad) * share;
        }
        StereoCamera::indoors(eye, bearing_rad, pitch_rad, slider)
    }

    fn lid(&self) -> LidPose {
        let rattle_rad = 0.4 * self.rattle_s * unit_vector(self.rattle_s * 55.0).y;
        LidPose {
            open: smooth_ramp(self.opening, 0.45, 1.0),
            wheel_rad: -(self.dial_rad + rattle_rad + TAU * smooth_ramp(self.opening, 0.0, 0.6)),
        }
    }

    pub fn stage(&self, floor_state: &FloorState) -> StageState {
        StageState {
            lid: self.lid(),
            prize: PrizePose {
                taken_s: self.taken_s,
            },
            lit_bays: self.lit_bays(floor_state),
        }
    }

    /// The accomplice's pose, while he is at work.
    pub fn gesture(&self, heist: &Heist) -> Option<Gesture> {
        winked_s(heist).map(|_| self.gesture)
    }
}

/// While the player is asleep, how long ago the accomplice began his wink. It starts below 0.
fn winked_s(heist: &Heist) -> Option<f32> {
    (heist.phase() == HeistPhase::Asleep)
        .then(|| (heist.phase_ticks() as f32 - WINK_TICKS as f32) * TICK_S)
}

/// How far to tip the view of a player who is walking up to the hatch or the strongbox, which would
/// otherwise slip under the picture's edge.
fn wanted_dip_rad(FloorState { floor, player, .. }: &FloorState) -> f32 {
    let [far_m, near_m] = DIP_FROM_M;
    if player.at.y > floor.passage.min.y + 2.0 * far_m || floor.room_at(player.at).is_some() {
        return 0.0;
    }
    let way = goal(floor).with_y(0.0) - player.eye();
    let range_m = way.xz().length();
    let aim = direction(player.bearing_rad, 0.0).dot(way) / range_m.at_least(0.01);
    let under_rad = libm::atan2f(-way.y, range_m.at_least(DIP_TO_M));
    (under_rad - DIP_SLACK_RAD) * ramp(range_m, far_m, near_m) * ramp(aim, 0.5, 0.9)
}

/// The point to look at on the hatch or the strongbox, with room above for its lid.
fn goal(floor: &Floor) -> Vec3 {
    let object = floor.goal_object();
    let top_m = floor.objects[object].prop.bounds.max.y;
    let foot = floor.day_layout().objects[object].to_world.translation;
    Vec3::from(foot).with_y(0.75 * top_m)
}
