//! How the halocline looks from the boat that is watched: which side that is on, where the sheet is
//! drawn, how much shows across it, and the wash of boats that pass through. It is for show.

use std::f32::consts::TAU;

use glam::Vec3;

use super::cue::{Cue, CueKind, Cues};
use super::effects::{Effects, ParticleKind};
use crate::base::maths::{Capsule, FastMinMax, TICK_S, ramp, unit_vector};
use crate::sim::combat::{Battle, MAX_SUBS, Sub, Team};
use crate::sim::sea::World;

/// A boat has passed through once its middle is this far beyond, so one that hovers does not flicker.
const HYSTERESIS_M: f32 = 0.3;
/// One that is found farther beyond than this was put there, and leaves no wash.
const PASSING_M: f32 = 2.0;
/// The least height of the sheet over or under the eye: as the boat touches it, and once it is clear.
const CLEARANCE_M: [f32; 2] = [2.2, 3.6];
/// How fast the sheet sweeps past the eye, when the watched boat has passed through.
const SWEEP_M_PER_S: f32 = 9.0;
/// Within this of the sheet, the eye is in its haze.
const HAZE_M: f32 = 2.0;
/// The sheet is never drawn nearer than this, since edge on it has no direction.
const EDGE_ON_M: f32 = 0.2;
/// An eye that moves this far in a tick has cut to another view.
const CUT_M: f32 = 5.0;
/// The opacity of what is across the layer.
const DIMMED: f32 = 0.55;
const WASH_PUFFS: u8 = 12;
const WASH_IN_SIGHT_M: f32 = 80.0;

#[derive(Clone, Debug)]
pub struct HaloclineView {
    /// Its true height.
    level_m: f32,
    /// The watched boat, or a cutscene's subject.
    focus: Vec3,
    eye: Vec3,
    is_focus_below: bool,
    /// How far above the eye the sheet is drawn.
    height_m: f32,
    is_boat_below: [bool; MAX_SUBS],
}

impl HaloclineView {
    /// There is none on a map with no halocline.
    pub fn new(world: &World, battle: &Battle, eye: Vec3, focus: Vec3) -> Option<Self> {
        let level_m = world.halocline_y()?;
        let mut view = Self {
            level_m,
            focus,
            eye,
            is_focus_below: focus.y < level_m,
            height_m: 0.0,
            is_boat_below: [false; MAX_SUBS],
        };
        view.height_m = view.resting_height_m();
        for (is_below, sub) in view.is_boat_below.iter_mut().zip(battle.subs.iter()) {
            *is_below = sub.boat.position.y < level_m;
        }
        Some(view)
    }

    /// Follows the eye, and what it watches, for a tick.
    pub fn follow(&mut self, eye: Vec3, focus: Vec3) {
        let has_cut = eye.distance_squared(self.eye) > CUT_M * CUT_M;
        self.eye = eye;
        self.focus = focus;
        self.is_focus_below = self.is_below(focus, self.is_focus_below && !has_cut);
        let goal_m = self.resting_height_m();
        let step_m = SWEEP_M_PER_S * TICK_S;
        self.height_m = if has_cut {
            goal_m
        } else {
            goal_m.clamp(self.height_m - step_m, self.height_m + step_m)
        };
    }

    /// The chase camera rides well above its boat. So that a floor always means that the boat is above
    /// the layer, and a ceiling below, the sheet gives way to keep the eye on the boat's side.
    fn resting_height_m(&self) -> f32 {
        let [least_m, most_m] = CLEARANCE_M;
        let clearance_m = (least_m + 0.2 * (self.focus.y - self.level_m).abs()).at_most(most_m);
        if self.is_focus_below {
            (self.level_m - self.eye.y).at_least(clearance_m)
        } else {
            (self.level_m - self.eye.y).at_most(-clearance_m)
        }
    }

    fn is_below(&self, at: Vec3, was_below: bool) -> bool {
        let margin_m = if was_below {
            HYSTERESIS_M
        } else {
            -HYSTERESIS_M
        };
        at.y < self.level_m + margin_m
    }

    /// How far above the eye the sheet is drawn: negative for a floor, and never 0.
    pub fn height_m(&self) -> f32 {
        self.height_m
            .abs()
            .at_least(EDGE_ON_M)
            .copysign(self.height_m)
    }

    pub fn is_overhead(&self) -> bool {
        self.height_m() > 0.0
    }

    /// How deep in the haze the eye is, from 0 to 1.
    pub fn haze(&self) -> f32 {
        ramp(self.height_m.abs(), HAZE_M, EDGE_ON_M)
    }

    /// From 0 on the watched boat's side, to 1 a little way across.
    fn across(&self, at: Vec3) -> f32 {
        let beyond_m = if self.focus.y < self.level_m {
            at.y - self.level_m
        } else {
            self.level_m - at.y
        };
        ramp(beyond_m, 0.0, 0.5)
    }

    /// The opacity of something that the layer dims but never hides, such as a mine or a wreck.
    #[inline(never)]
    pub fn dimming(&self, at: Vec3) -> f32 {
        1.0 - (1.0 - DIMMED) * self.across(at)
    }

    /// Raises a ring of haze, and a sound, round each boat that has just passed through, unless it
    /// is an enemy that is not shown.
    pub fn stir(
        &mut self,
        battle: &Battle,
        is_shown: &dyn Fn(usize) -> bool,
        effects: &mut Effects,
        cues: &mut Cues,
    ) {
        for (index, sub) in battle.subs.iter().enumerate().take(MAX_SUBS) {
            let is_below = self.is_below(sub.boat.position, self.is_boat_below[index]);
            if std::mem::replace(&mut self.is_boat_below[index], is_below) != is_below
                && (sub.team == Team::Blue || is_shown(index))
            {
                self.wash(sub, effects, cues);
            }
        }
    }

    #[cold]
    fn wash(&self, sub: &Sub, effects: &mut Effects, cues: &mut Cues) {
        let at = sub.boat.position;
        if (at.y - self.level_m).abs() > PASSING_M
            || sub.is_masked && sub.team == Team::Red
            || at.distance(self.eye) > WASH_IN_SIGHT_M
        {
            return;
        }
        let Capsule { a, b, radius } = sub.capsule();
        let ahead = (b - a).with_y(0.0).normalize_or(Vec3::X);
        for puff in 0..WASH_PUFFS {
            let turn = unit_vector(f32::from(puff) * (TAU / WASH_PUFFS as f32));
            let way = ahead * turn.x + ahead.cross(Vec3::Y) * turn.y;
            let from = a.lerp(b, 0.5 + 0.5 * turn.x) + way * radius;
            let velocity = way * 16.0 + sub.boat.velocity;
            effects.spawn(ParticleKind::Haze, from, velocity, radius + 0.3, 1.5);
        }
        effects.spawn_burst(12, ParticleKind::Bubble, at, 12.0, 0.25, 1.2);
        let strength = if at == self.focus { 1.0 } else { 0.6 };
        Cue::add(cues, CueKind::Crossing, at, strength);
    }
}
