//! The player's body: walking, looking about, and hiding.

use glam::{Vec2, Vec3};

use super::steps::{Happening, Happenings};
use super::{Doors, Steps, bearing, heading};
use crate::maths::{Digest, Limit, TICK_S, direction, ease, wrap_rad};
use crate::salvage::measures::{BODY_M, EYE_M};
use crate::salvage::{Ground, Hide};

const HURRY_M_PER_S: f32 = 2.5;
/// The fastest that is silent.
pub(super) const CREEP_M_PER_S: f32 = HURRY_M_PER_S * Player::CREEP;
pub(super) const TURN_RAD_PER_S: f32 = 2.4;
const STEEPEST_RAD: f32 = 1.2;
/// How far to either side one can look out of a hiding place.
const PEEP_RAD: f32 = 1.0;
/// The length of a pace, the player's or a guard's.
pub(super) const PACE_M: f32 = 0.8;

/// Where the player is, and which way they look.
#[derive(Clone, Debug)]
pub struct Player {
    /// Where they stand, or will on coming out of hiding.
    pub at: Vec2,
    /// Which way they face.
    pub bearing_rad: f32,
    /// How far above level they look.
    pub pitch_rad: f32,
    /// What they are hiding in.
    pub hiding: Option<Hide>,
    /// How far they are through a pair of paces, from 0 to 1. A foot comes down at 0 and at a half.
    pub stride: f32,
    eye_m: f32,
    /// Their pace to the right and forward, as a share of a hurry.
    way: Vec2,
}

impl Player {
    /// The most of [`Steps::walk`] that makes no noise.
    pub const CREEP: f32 = 0.6;

    pub(super) fn new(at: Vec2, bearing_rad: f32) -> Self {
        Self {
            at,
            bearing_rad,
            pitch_rad: 0.0,
            hiding: None,
            stride: 0.0,
            eye_m: EYE_M,
            way: Vec2::ZERO,
        }
    }

    /// Where the camera is. In hiding, that is just outside the thing, so it can be drawn as ever.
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

    /// How fast they are going, from 0 to 1.
    pub fn haste(&self) -> f32 {
        self.way.length()
    }

    /// Whether that is fast enough to be heard.
    pub fn is_loud(&self) -> bool {
        self.haste() > Self::CREEP + 0.01
    }

    /// Moves them, and says whether they made a noise.
    pub(super) fn tick(
        &mut self,
        steps: &Steps,
        ground: &Ground,
        doors: &mut Doors,
        happenings: &mut Happenings,
    ) -> bool {
        let within = |value: f32, most: f32| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-most, most)
            }
        };
        let turn_rad =
            within(steps.turn, 1.0) * TURN_RAD_PER_S * TICK_S + within(steps.look.x, 3.0);
        self.bearing_rad = wrap_rad(self.bearing_rad + turn_rad);
        self.pitch_rad = within(self.pitch_rad + within(steps.look.y, 3.0), STEEPEST_RAD);
        if let Some(hide) = self.hiding {
            let out_rad = bearing(hide.entry - hide.at);
            self.bearing_rad =
                wrap_rad(out_rad + within(wrap_rad(self.bearing_rad - out_rad), PEEP_RAD));
            return false;
        }

        let wish = Vec2::new(
            within(steps.sidle, 1.0),
            within(steps.walk, 1.0).at_least(-Self::CREEP),
        );
        let wish = wish.clamp_length_max(if steps.creep { Self::CREEP } else { 1.0 });
        self.way = Vec2::new(
            ease(self.way.x, wish.x, 0.08),
            ease(self.way.y, wish.y, 0.08),
        );
        let (ahead, from) = (heading(self.bearing_rad), self.at);
        let step = (ahead * self.way.y + ahead.perp() * self.way.x) * (HURRY_M_PER_S * TICK_S);
        self.shift(step, ground, doors);

        let has_trodden = pace(&mut self.stride, from.distance(self.at));
        if has_trodden {
            happenings.add(Happening::Footstep {
                is_loud: self.is_loud(),
            });
        }
        has_trodden && self.is_loud()
    }

    /// Moves them as far along a step as walls, furniture and doors allow.
    pub(super) fn shift(&mut self, step: Vec2, ground: &Ground, doors: &mut Doors) {
        let slid = ground.slide(self.at, step);
        let admitted = doors.admit(slid);
        if admitted == slid || ground.is_free(admitted) {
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
        self.way = Vec2::ZERO;
    }

    /// Gets into something that is so high.
    pub(super) fn hide(&mut self, hide: Hide, height_m: f32) {
        *self = Self {
            hiding: Some(hide),
            eye_m: (height_m - 0.2).clamp(0.5, EYE_M),
            ..Self::new(hide.entry, bearing(hide.entry - hide.at))
        };
    }

    pub(super) fn come_out(&mut self) {
        (self.hiding, self.eye_m) = (None, EYE_M);
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.floats(&[self.at.x, self.at.y, self.bearing_rad, self.pitch_rad]);
        digest.floats(&[self.stride, self.way.x, self.way.y]);
        digest.number(self.hiding.map_or(u32::MAX, |hide| hide.object as u32));
    }
}

/// Takes a stride on by some way, and says whether a foot came down.
pub(super) fn pace(stride: &mut f32, walked_m: f32) -> bool {
    let was_left = *stride < 0.5;
    *stride += (walked_m * (0.5 / PACE_M)).at_most(0.25);
    if *stride >= 1.0 {
        *stride -= 1.0;
    }
    was_left != (*stride < 0.5)
}
