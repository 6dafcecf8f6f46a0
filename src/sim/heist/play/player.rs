//! The player's body: walking, looking about, and hiding.

use glam::{Vec2, Vec3};

use super::input::{HeistEvent, HeistEvents};
use super::{DoorStates, HeistInput, bearing, heading};
use crate::base::maths::{FastMinMax, StateHasher, TICK_S, direction, ease, wrap_rad};
use crate::sim::heist::dimensions::{BODY_M, EYE_M};
use crate::sim::heist::{HidingPlace, NavMap};

const HURRY_M_PER_S: f32 = 2.5;
/// The top speed that makes no noise.
pub(super) const CREEP_M_PER_S: f32 = HURRY_M_PER_S * Salvager::CREEP;
pub(super) const TURN_RAD_PER_S: f32 = 2.4;
const MAX_PITCH_RAD: f32 = 1.2;
/// How far to either side one can look out of a hiding place.
const PEEP_RAD: f32 = 1.0;
/// The length of one step, the player's or a guard's.
pub(super) const FOOTSTEP_M: f32 = 0.8;

/// Where the player is, and which way they look.
#[derive(Clone, Debug)]
pub struct Salvager {
    /// Where they stand, or will on coming out of hiding.
    pub at: Vec2,
    pub bearing_rad: f32,
    /// How far above level they look.
    pub pitch_rad: f32,
    /// What they are hiding in.
    pub hiding: Option<HidingPlace>,
    /// How far they are through a pair of steps, from 0 to 1. A foot comes down at 0 and at a half.
    pub stride: f32,
    eye_m: f32,
    /// To the right and forward, as a fraction of top speed.
    velocity: Vec2,
}

impl Salvager {
    /// The most of [`HeistInput::walk`] that makes no noise.
    pub const CREEP: f32 = 0.6;

    pub(super) fn new(at: Vec2, bearing_rad: f32) -> Self {
        Self {
            at,
            bearing_rad,
            pitch_rad: 0.0,
            hiding: None,
            stride: 0.0,
            eye_m: EYE_M,
            velocity: Vec2::ZERO,
        }
    }

    /// The camera's position. In hiding it is just outside the hiding place, so that the prop is
    /// drawn as usual.
    pub fn eye(&self) -> Vec3 {
        let inward = self.hiding.map_or(Vec2::ZERO, |hide| {
            (hide.at - hide.entry).normalize_or_zero()
        });
        let at = self.at + inward * (BODY_M - 0.2);
        Vec3::new(at.x, self.eye_m, at.y)
    }

    /// The unit vector that the camera looks along.
    pub fn gaze(&self) -> Vec3 {
        direction(self.bearing_rad, self.pitch_rad)
    }

    /// From 0 to 1.
    pub fn speed_fraction(&self) -> f32 {
        self.velocity.length()
    }

    /// Whether they are moving fast enough to be heard.
    pub fn is_loud(&self) -> bool {
        self.speed_fraction() > Self::CREEP + 0.01
    }

    /// Moves the player, and returns whether they made a noise.
    pub(super) fn update(
        &mut self,
        input: &HeistInput,
        nav: &NavMap,
        doors: &mut DoorStates,
        events: &mut HeistEvents,
    ) -> bool {
        let clamp_input = |value: f32, most: f32| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-most, most)
            }
        };
        let turn_rad =
            clamp_input(input.turn, 1.0) * TURN_RAD_PER_S * TICK_S + clamp_input(input.look.x, 3.0);
        self.bearing_rad = wrap_rad(self.bearing_rad + turn_rad);
        self.pitch_rad = clamp_input(
            self.pitch_rad + clamp_input(input.look.y, 3.0),
            MAX_PITCH_RAD,
        );
        if let Some(hide) = self.hiding {
            let out_rad = bearing(hide.entry - hide.at);
            self.bearing_rad =
                wrap_rad(out_rad + clamp_input(wrap_rad(self.bearing_rad - out_rad), PEEP_RAD));
            return false;
        }

        let wanted = Vec2::new(
            clamp_input(input.strafe, 1.0),
            clamp_input(input.walk, 1.0).at_least(-Self::CREEP),
        );
        let wanted = wanted.clamp_length_max(if input.creep { Self::CREEP } else { 1.0 });
        self.velocity = Vec2::new(
            ease(self.velocity.x, wanted.x, 0.08),
            ease(self.velocity.y, wanted.y, 0.08),
        );
        let ahead = heading(self.bearing_rad);
        let from = self.at;
        let step =
            (ahead * self.velocity.y + ahead.perp() * self.velocity.x) * (HURRY_M_PER_S * TICK_S);
        self.move_by(step, nav, doors);

        let has_stepped = advance_stride(&mut self.stride, from.distance(self.at));
        if has_stepped {
            events.push(HeistEvent::Footstep {
                is_loud: self.is_loud(),
            });
        }
        has_stepped && self.is_loud()
    }

    /// Moves them as far along a step as walls, furniture and doors allow.
    pub(super) fn move_by(&mut self, step: Vec2, nav: &NavMap, doors: &mut DoorStates) {
        let slid = nav.slide(self.at, step);
        let admitted = doors.collide(slid);
        if admitted == slid || nav.is_free(admitted) {
            self.at = admitted;
        }
    }

    /// Turns their head some of the way towards somebody.
    pub(super) fn face(&mut self, somebody: Vec2) {
        let off_rad = wrap_rad(bearing(somebody - self.at) - self.bearing_rad);
        self.bearing_rad = wrap_rad(self.bearing_rad + ease(0.0, off_rad, 0.15));
        self.pitch_rad = ease(self.pitch_rad, 0.0, 0.15);
    }

    pub(super) fn stop(&mut self) {
        self.velocity = Vec2::ZERO;
    }

    /// Gets into a hiding place that is `height_m` tall.
    pub(super) fn hide(&mut self, hide: HidingPlace, height_m: f32) {
        *self = Self {
            hiding: Some(hide),
            eye_m: (height_m - 0.2).clamp(0.5, EYE_M),
            ..Self::new(hide.entry, bearing(hide.entry - hide.at))
        };
    }

    pub(super) fn come_out(&mut self) {
        self.hiding = None;
        self.eye_m = EYE_M;
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            at,
            bearing_rad,
            pitch_rad,
            hiding,
            stride,
            eye_m: _,
            velocity,
        } = *self;
        hasher.write_f32s(&[at.x, at.y, bearing_rad, pitch_rad]);
        hasher.write_f32s(&[stride, velocity.x, velocity.y]);
        hasher.write_u32(hiding.map_or(u32::MAX, |hide| hide.object.0 as u32));
    }
}

/// Advances a stride by a distance, and returns whether a foot came down.
pub(super) fn advance_stride(stride: &mut f32, walked_m: f32) -> bool {
    let was_left = *stride < 0.5;
    *stride += (walked_m * (0.5 / FOOTSTEP_M)).at_most(0.25);
    if *stride >= 1.0 {
        *stride -= 1.0;
    }
    was_left != (*stride < 0.5)
}
