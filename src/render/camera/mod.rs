//! The chase camera. It is for show: play never depends on it.
//!
//! It keeps the boat in the bottom third of the picture, under the sight. That takes about 5 m of
//! water over the boat, so close under the surface or ice it looks over the boat's shoulder instead.

mod boom;
mod framing;
mod obstacles;
mod spring;
#[cfg(test)]
mod tests;

pub use obstacles::Obstacles;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::{
    FastMinMax, TICK_S, direction, ease, ramp, snap_to_zero, unit_vector, wrap_rad,
};
use crate::sim::combat::Sub;
use boom::{Boom, BoomContext};
use framing::{Aim, Framing};
use spring::Spring;

/// The view trails the boat's bearing by this, and its aim by the second.
const BEARING_LAG_S: f32 = 0.14;
const AIM_LAG_S: f32 = 0.42;
/// How long the view takes to go over to a mouse, and back.
const HANDOVER_S: f32 = 0.4;
/// As the eye goes this far out from the boat's flank, the boat leaves the middle of the picture.
const BESIDE_M: [f32; 2] = [2.4, 4.2];
/// A boat that the eye is this near is hidden, and from the second distance it is solid.
const SQUEEZED_M: [f32; 2] = [8.0, 12.0];

/// The boat that the camera follows, and where its captain looks.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub sub: &'a Sub,
    /// How far its fins reach to each side.
    pub half_beam_m: f32,
    /// Where it should aim to hit the contact ahead.
    pub lead: Option<Vec3>,
    /// How far the player has turned the view: clockwise, and upward.
    pub look_rad: Vec2,
    /// Whether a mouse has turned it. The view then follows that with no lag, and nothing else.
    pub is_direct: bool,
}

impl Subject<'_> {
    fn aim(&self) -> Aim {
        if self.is_direct {
            return Aim::ahead(self.look_rad.y);
        }
        let mut aim = Aim::of(self.sub, self.lead);
        aim.pitch_rad = aim.pitch_rad * ramp(self.look_rad.x.abs(), 0.8, 0.3) + self.look_rad.y;
        aim
    }
}

/// The camera that follows the player's boat.
#[derive(Clone, Debug)]
pub struct ChaseCamera {
    /// The point between the eyes.
    pub position: Vec3,
    /// Clockwise from north.
    pub bearing_rad: f32,
    /// Up is positive.
    pub pitch_rad: f32,
    /// How solid the boat may be drawn. It is under 1 only where rock leaves the eye no room.
    pub boat_opacity: f32,
    boom: Boom,
    /// The bearing that the boom trails, and the boat's own as the view has followed it.
    boom_rad: f32,
    trailing_rad: f32,
    /// The aim's range and pitch.
    aim: Spring<Vec2>,
    /// How far the view has gone over to a mouse, from 0 to 1.
    pub directness: f32,
    /// In the last tick: how far the view trailed the boat's bearing, and how far up the player looked.
    lag_rad: f32,
    tilt_rad: f32,
    shake_rad: f32,
}

impl ChaseCamera {
    /// Its lens, and the bow view's: 41 degrees from top to bottom, so that a far boat is large enough.
    pub const ZOOM: f32 = 1.25;
    /// The opacity of a boat that can't be kept out of the way.
    pub const SEE_THROUGH: f32 = 0.35;

    /// How far it takes a tower to stand over the hull's axis.
    pub const TOWER_M: f32 = framing::TOWER_M;

    /// Settled behind a boat.
    #[cold]
    pub fn behind(subject: &Subject, obstacles: Obstacles) -> Self {
        let boat = &subject.sub.boat;
        let aim = subject.aim();
        let boom_rad = boat.bearing_rad + subject.look_rad.x;
        let mut camera = Self {
            position: boat.position,
            bearing_rad: 0.0,
            pitch_rad: 0.0,
            boat_opacity: 1.0,
            boom: Boom::new(&context(subject, aim, obstacles, boom_rad, 0.0)),
            boom_rad,
            trailing_rad: boat.bearing_rad,
            aim: Spring::at_rest(Vec2::new(aim.range_m, aim.pitch_rad)),
            directness: f32::from(subject.is_direct),
            lag_rad: 0.0,
            tilt_rad: subject.look_rad.y,
            shake_rad: 0.0,
        };
        camera.follow(subject, obstacles);
        camera
    }

    /// Advances one tick.
    #[inline(never)]
    pub fn follow(&mut self, subject: &Subject, obstacles: Obstacles) {
        let Subject { sub, lead, .. } = *subject;
        let boat = &sub.boat;
        if subject.is_direct {
            self.tilt_at_once(subject, obstacles);
        } else {
            self.lag_rad = wrap_rad(self.trailing_rad - boat.bearing_rad);
        }
        self.tilt_rad = subject.look_rad.y;
        self.lag_rad = ease(self.lag_rad, 0.0, BEARING_LAG_S);
        self.trailing_rad = boat.bearing_rad + self.lag_rad;
        let boom_rad = self.trailing_rad + subject.look_rad.x;
        let turn_rad_per_s = wrap_rad(boom_rad - self.boom_rad) / TICK_S;
        self.boom_rad = boom_rad;

        let starboard = direction(boom_rad, 0.0).cross(Vec3::Y);
        if let Some(lead) = lead {
            (self.boom).prefer_side(1f32.copysign((lead - boat.position).dot(starboard)));
        }
        let aim = subject.aim();
        let (position, offset) =
            (self.boom).update(&context(subject, aim, obstacles, boom_rad, turn_rad_per_s));
        self.position = position;

        (self.aim).update(Vec2::new(aim.range_m, aim.pitch_rad), AIM_LAG_S);
        let Vec2 {
            x: range_m,
            y: pitch_rad,
        } = self.aim.value;
        let framing = Framing::new(subject, Aim { range_m, pitch_rad });
        // It looks at the sight wherever the boom swings, so what is aimed at holds still.
        let sight_rad = -offset.z / framing.sight_ahead_m(offset.xy());
        let beside = ramp(
            offset.z.abs() - sub.stats.radius_m,
            BESIDE_M[0],
            BESIDE_M[1],
        );
        self.pitch_rad = framing.pitch_rad(offset.xy(), beside);
        if subject.is_direct || self.directness > 0.0 {
            let change = if subject.is_direct { TICK_S } else { -TICK_S } / HANDOVER_S;
            self.directness = (self.directness + change).clamp(0.0, 1.0);
            self.pitch_rad +=
                (framing.steady_pitch_rad(offset.xy()) - self.pitch_rad) * self.directness;
        }
        // The boat comes up the picture as soon as the eye starts to go beside it.
        let turn_rad = framing.turn_away_rad(offset) * ramp(beside, 0.0, 0.3);
        self.bearing_rad = boom_rad + sight_rad + turn_rad.copysign(offset.z);

        let off_the_sight_m = offset.z + sight_rad * -offset.x;
        let covers_the_sight = off_the_sight_m.abs() < sub.stats.radius_m + 0.3
            && (-70.0..0.0).contains(&framing.gap_rows(offset.xy()));
        self.boat_opacity =
            ramp(offset.length(), SQUEEZED_M[0], SQUEEZED_M[1]).at_most(if covers_the_sight {
                Self::SEE_THROUGH
            } else {
                1.0
            });
        self.shake_rad = snap_to_zero(self.shake_rad * 0.92);
    }

    /// Carries the eye and its aim through this tick's look up or down, ahead of their springs.
    #[cold]
    fn tilt_at_once(&mut self, subject: &Subject, obstacles: Obstacles) {
        let before = &Subject {
            look_rad: subject.look_rad.with_y(self.tilt_rad),
            ..*subject
        };
        let [from, to] =
            [before, subject].map(|it| context(it, it.aim(), obstacles, self.boom_rad, 0.0));
        self.boom.tilt(&from, &to);
        self.aim.value.y += subject.look_rad.y - self.tilt_rad;
    }

    /// Shakes the view, from 0 to 1.
    pub fn shake(&mut self, strength: f32) {
        self.shake_rad = self.shake_rad.at_least(strength.at_most(1.0) * 0.03);
    }

    /// How far the shaking throws the view's bearing and pitch at a tick.
    pub fn jolt_rad(&self, tick: u32) -> [f32; 2] {
        if self.shake_rad == 0.0 {
            return [0.0; 2];
        }
        [1.1, 1.7].map(|rate| unit_vector((tick % 1024) as f32 * rate).y * self.shake_rad)
    }
}

fn context<'a>(
    subject: &Subject<'a>,
    aim: Aim,
    obstacles: Obstacles<'a>,
    bearing_rad: f32,
    turn_rad_per_s: f32,
) -> BoomContext<'a> {
    BoomContext {
        sub: subject.sub,
        framing: Framing::new(subject, aim),
        obstacles,
        bearing_rad,
        turn_rad_per_s,
        tilt_rad: subject.look_rad.y,
        has_target: subject.lead.is_some(),
    }
}
