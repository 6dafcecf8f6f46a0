//! Steering with a mouse. It moves an aim that the view follows at once, and the boat comes round to
//! that at its own rate, with the same rudder and ballast as any other.

use glam::Vec2;

use super::free_look::STEEPEST_RAD;
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND, ease, ramp, wrap_rad};
use crate::sim::combat::Sub;
use crate::sim::sea::FULL_PITCH_RAD;

/// The rudder steers by the bearing that the present turn leads to after this long.
const FORESIGHT_S: f32 = 0.3;
/// The turn that is asked for, for each radian that is then left. With that foresight and the boat's
/// lag, a boat at rest, whose rudder bites least, is critically damped: none swings past.
const GAIN_PER_S: f32 = 42.0;
/// The ballast is overdone by this many times what the climb still lacks, as a good captain would.
const BALLAST_GAIN: f32 = 1.5;
/// No hand holds a mouse quite level, so an aim within the first of these keeps the boat's depth.
/// From the second on, the bow points at the aim.
const LEVEL_RAD: [f32; 2] = [0.045, 0.11];
/// The aim goes a little past the steepest that a boat can be, so that it is easy to hold there.
const STEEPEST_AIM_RAD: f32 = FULL_PITCH_RAD + 0.03;
/// Between these heights of the boat, the surface brings a raised aim down to a gentle one.
const SURFACING_Y: [f32; 2] = [-3.0, -1.0];
/// The view comes back to the aim, or to the bow, with this lag.
const RETURN_LAG_S: f32 = 0.15;
/// Long enough for any boat to turn about. After it the controls no longer change by themselves, so
/// that a host can tell that the player is away.
const REST_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// A player who steers by other means has put the mouse down, if it has been still for this long.
const PUT_DOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// No boat turns this far in a tick, unless it has been placed somewhere new.
const PLACED_RAD: f32 = 0.3;

/// What the mouse does in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseRole {
    /// It aims, but for the rudder or the depth lever while something else works that.
    Aim { is_overruled: [bool; 2] },
    /// It looks round the boat, which keeps to its aim, with the same exceptions.
    FreeLook { is_overruled: [bool; 2] },
    /// It circles a boat that the player does not steer, and the view stays where it is left.
    Orbit,
}

/// How the mouse has turned the view: clockwise from the bow, and upward from level.
#[derive(Clone, Copy, Debug)]
pub struct MouseView {
    /// To the aim, while the mouse steers.
    pub aim_rad: Option<Vec2>,
    /// From there.
    pub offset_rad: Vec2,
    /// 1 while the aim asks for a climb, -1 for a dive, and 0 to keep the depth.
    pub slope: f32,
}

/// The state of a mouse that is in use.
#[derive(Clone, Copy, Debug)]
pub struct MouseAim {
    /// The bearing to steer to. With none the rudder is left alone, and the view follows the bow.
    bearing_rad: Option<f32>,
    pitch_rad: f32,
    offset_rad: Vec2,
    is_orbiting: bool,
    still_ticks: u32,
    /// The boat's bearing in the last tick.
    bow_rad: f32,
}

impl MouseAim {
    /// Takes a tick in which the mouse turned by so much, clockwise and upward. `aim` is `None`
    /// while the mouse is not in use.
    #[inline]
    pub fn update(aim: &mut Option<Self>, turn_rad: Vec2, role: MouseRole, own: &Sub) {
        if aim.is_some() || turn_rad != Vec2::ZERO {
            *aim = Self::next(*aim, turn_rad, role, own);
        }
    }

    #[cold]
    fn next(last: Option<Self>, turn_rad: Vec2, role: MouseRole, own: &Sub) -> Option<Self> {
        let bow_rad = own.boat.bearing_rad;
        let is_orbiting = role == MouseRole::Orbit;
        let is_the_same_boat = |last: &Self| {
            is_orbiting || !last.is_orbiting && wrap_rad(bow_rad - last.bow_rad).abs() < PLACED_RAD
        };
        let mut aim = last.filter(is_the_same_boat).unwrap_or(Self {
            bearing_rad: None,
            pitch_rad: 0.0,
            offset_rad: Vec2::ZERO,
            is_orbiting,
            still_ticks: 0,
            bow_rad,
        });
        aim.bow_rad = bow_rad;
        aim.is_orbiting = is_orbiting;
        aim.still_ticks = if turn_rad == Vec2::ZERO {
            aim.still_ticks.saturating_add(1)
        } else {
            0
        };
        match role {
            MouseRole::Aim { is_overruled } => {
                aim.move_aim(turn_rad, is_overruled, own);
                let is_put_down = is_overruled.contains(&true)
                    && aim.still_ticks > PUT_DOWN_TICKS
                    && aim.levers(own) == [0.0; 2]
                    && aim.offset_rad.x.abs() < 0.001;
                return (!is_put_down).then_some(aim);
            }
            MouseRole::FreeLook { is_overruled } => aim.let_go(is_overruled),
            MouseRole::Orbit => aim.let_go([true; 2]),
        }
        let Vec2 { x, y } = aim.offset_rad + turn_rad;
        let pitch_rad = (aim.pitch_rad + y).clamp(-STEEPEST_RAD, STEEPEST_RAD);
        aim.offset_rad = Vec2::new(wrap_rad(x), pitch_rad - aim.pitch_rad);
        Some(aim)
    }

    fn move_aim(&mut self, turn_rad: Vec2, is_overruled: [bool; 2], own: &Sub) {
        if turn_rad.x != 0.0 && !is_overruled[0] {
            let from_rad = self.bearing_rad.unwrap_or(self.bow_rad);
            self.bearing_rad = Some(wrap_rad(from_rad + turn_rad.x));
        }
        if !is_overruled[1] {
            let surfaced = ramp(own.boat.position.y, SURFACING_Y[0], SURFACING_Y[1]);
            let most_rad = STEEPEST_AIM_RAD + (LEVEL_RAD[1] - STEEPEST_AIM_RAD) * surfaced;
            self.pitch_rad = (self.pitch_rad + turn_rad.y).clamp(-STEEPEST_AIM_RAD, most_rad);
        }
        self.let_go([is_overruled[0] || self.is_resting(), is_overruled[1]]);
        // While keys work the depth, the view nods with the boat as it does without a mouse.
        let home_rad = own.boat.pitch_rad * f32::from(is_overruled[1]);
        self.offset_rad = Vec2::new(
            ease(self.offset_rad.x, 0.0, RETURN_LAG_S),
            ease(self.offset_rad.y, home_rad, RETURN_LAG_S),
        );
    }

    /// Gives up the aim's bearing, its pitch, or both, and leaves the view where it is.
    fn let_go(&mut self, [bearing, pitch]: [bool; 2]) {
        if let Some(bearing_rad) = self.bearing_rad.take_if(|_| bearing) {
            self.offset_rad.x = wrap_rad(self.offset_rad.x + bearing_rad - self.bow_rad);
        }
        if pitch {
            self.offset_rad.y += std::mem::take(&mut self.pitch_rad);
        }
    }

    fn is_resting(&self) -> bool {
        self.still_ticks > REST_TICKS
    }

    /// The share of its fastest climb that the aim asks of the boat.
    fn climb(&self) -> f32 {
        let steepness_rad = self.pitch_rad.abs();
        let eased_rad = LEVEL_RAD[1] * ramp(steepness_rad, LEVEL_RAD[0], LEVEL_RAD[1]);
        let wanted_rad = if steepness_rad < LEVEL_RAD[1] {
            eased_rad
        } else {
            steepness_rad
        };
        (wanted_rad / FULL_PITCH_RAD).at_most(1.0) * self.pitch_rad.signum()
    }

    /// The rudder and the ballast that bring the boat to the aim.
    #[cold]
    pub fn levers(&self, own: &Sub) -> [f32; 2] {
        let Sub { boat, stats, .. } = own;
        let rudder = self.bearing_rad.map_or(0.0, |bearing_rad| {
            let left_rad =
                wrap_rad(bearing_rad - boat.bearing_rad) - boat.turn_rad_per_s * FORESIGHT_S;
            left_rad * GAIN_PER_S / stats.turn_deg_per_s.to_radians()
        });
        let climb = self.climb();
        // At the surface it is the waves that lift the boat, and they are not to be fought.
        let is_corrected = self.still_ticks < PUT_DOWN_TICKS
            && !self.is_orbiting
            && boat.position.y < SURFACING_Y[0];
        let lack = climb - boat.velocity.y / stats.climb_m_per_s;
        let ballast = climb + BALLAST_GAIN * lack * f32::from(is_corrected);
        [rudder, ballast].map(|lever| lever.clamp(-1.0, 1.0))
    }

    /// The view, once the boat has had its step.
    #[cold]
    pub fn view(&self, own: &Sub) -> MouseView {
        let turn_rad = (self.bearing_rad).map_or(0.0, |it| wrap_rad(it - own.boat.bearing_rad));
        let climb = self.climb();
        MouseView {
            aim_rad: (!self.is_orbiting).then_some(Vec2::new(turn_rad, self.pitch_rad)),
            offset_rad: self.offset_rad,
            slope: f32::from(climb > 0.0) - f32::from(climb < 0.0),
        }
    }
}
