//! Draws what makes far boats and torpedoes easy to find: lamps, wakes and tracers.
//!
//! They are sprites that keep no state and take no fog. A lamp is never smaller than a few pixels.
//! They are blended and not added, since light that is added to bright water comes out white.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::particles::ParticleVertex;
use super::rim::team_colour;
use super::sprite_sheets::AdditiveSprite::{self, Bubble, Flare, Glow, Ring};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, TICK_S, cycle_phase, ramp, rough_sine, unit_vector};
use crate::render::{FrameBuilder, QuadMaterial, SCREENS_PER_PIXEL, StereoCamera, TOP_SIZE};
use crate::sim::combat::{Sub, Team, Torpedo};
use crate::sim::sea::marker_colours::GOAL;

/// The sprites of one kind of lamp cover at most this share of the screen, and number at most this.
const FILL: f32 = 0.12;
const MAX_SPRITES: usize = 72;
/// A wake fades in between these distances. Nearer, the hull and its bubbles are plain.
const FAR_M: [f32; 2] = [32.0, 50.0];
/// A wake has this many puffs, which leave the screw this often.
const WAKE_PUFFS: u8 = 4;
const PUFF_TICKS: u32 = 18;
/// A tracer has this many glows, this far apart.
const TRACER_GLOWS: u8 = 4;
const TRACER_STEP_M: f32 = 3.0;
const BEACON_TICKS: u32 = 40;
const THREAT_TICKS: u32 = 20;
const WHITE: [u8; 4] = Colour::WHITE.opaque();
const FOAM: [u8; 4] = Colour::hex(0xe0f8ff).opaque();
const SHADE: [u8; 4] = Colour::hex(0x100414).opaque();
const STRAIGHT: [u8; 4] = Colour::hex(0xffe040).opaque();
/// Yellow alone is lost in pale green water.
const HEAT: [u8; 4] = Colour::hex(0xff5000).opaque();
const HOMING: [u8; 4] = Colour::hex(0xe070ff).opaque();

/// Writes one view's lamps into the vertex stream.
pub struct LampBatch<'a, 'f> {
    builder: &'a mut FrameBuilder<'f>,
    camera: &'a StereoCamera,
    material: &'a QuadMaterial,
    tick: u32,
    pending: usize,
    most_pending: usize,
    fill_left_px: f32,
    /// What a pixel spans at the thing whose sprites are being added.
    pixel_m: f32,
}

impl<'a, 'f> LampBatch<'a, 'f> {
    pub(super) fn new(
        builder: &'a mut FrameBuilder<'f>,
        camera: &'a StereoCamera,
        material: &'a QuadMaterial,
        tick: u32,
    ) -> Self {
        Self {
            builder,
            camera,
            material,
            tick,
            pending: 0,
            most_pending: MAX_SPRITES,
            fill_left_px: FILL * TOP_SIZE.element_product(),
            pixel_m: 0.0,
        }
    }

    /// Adds a boat's lamps, at its model's masthead, bow and stern. An enemy's beacon is a star that
    /// flashes, and a friend's is a steady ring. `hull` and `lamps` are the opacities of the two.
    #[inline(never)]
    pub fn add_boat(
        &mut self,
        sub: &Sub,
        to_world: &Affine3A,
        spots: &[Vec3; 3],
        [hull, lamps]: [f32; 2],
    ) {
        let middle = sub.boat.position - self.camera.position;
        let Some(ahead_m) = self.begin(middle, sub.stats.length_m) else {
            return;
        };
        let [masthead, bow, stern] = spots.map(|spot| middle + to_world.transform_vector3(spot));
        let far = ramp(ahead_m, FAR_M[0], FAR_M[1]) * hull;
        let colour = team_colour(sub.team).opaque();
        if far > 0.0 {
            self.add_wake(sub, stern, far);
        }
        // A lamp is brought nearer, at the same place on the screen, so that its hull does not slice it.
        let nearer = 1.0 - 1.0 / ahead_m;
        let masthead = masthead * nearer;
        if sub.team == Team::Red {
            let flash = 0.75 + 0.25 * rough_sine(cycle_phase(self.tick, BEACON_TICKS));
            self.add(
                Flare,
                masthead,
                self.size_m(0.9, 14.0) * flash,
                colour,
                lamps,
            );
            for end in [bow, stern] {
                self.add(Glow, end * nearer, self.size_m(0.35, 6.0), colour, lamps);
                self.add(Glow, end * nearer, self.size_m(0.18, 2.6), WHITE, lamps);
            }
        } else {
            self.add(Ring, masthead, self.size_m(0.35, 4.5), colour, lamps);
        }
        self.add(Glow, masthead, self.size_m(0.25, 3.8), WHITE, lamps);
    }

    /// Adds the lamps of an enemy's listening station, whose hull the murk hides long before them.
    #[inline(never)]
    pub fn add_station(&mut self, at: Vec3, alpha: f32) {
        const AERIAL_M: f32 = 3.6;
        const RADIUS_M: f32 = 2.0;
        let middle = at - self.camera.position;
        let Some(ahead_m) = self.begin(middle, AERIAL_M) else {
            return;
        };
        let nearer = 1.0 - RADIUS_M / ahead_m.at_least(2.0 * RADIUS_M);
        let colour = team_colour(Team::Red).opaque();
        let aerial = (middle + Vec3::Y * AERIAL_M) * nearer;
        let flash = 0.75 + 0.25 * rough_sine(cycle_phase(self.tick, BEACON_TICKS));
        self.add(Flare, aerial, self.size_m(0.9, 12.0) * flash, colour, alpha);
        self.add(Glow, middle * nearer, self.size_m(1.2, 9.0), colour, alpha);
        for lamp in [aerial, middle * nearer] {
            self.add(Glow, lamp, self.size_m(0.25, 3.8), WHITE, alpha);
        }
    }

    /// Adds the lamp of a mission's beacon, in a ring of lights that faces the eye. A pulse runs round it.
    #[inline(never)]
    pub fn add_goal(&mut self, at: Vec3) {
        const RING_M: f32 = 3.9;
        const LIGHTS: u8 = 12;
        const PULSE_TICKS: u32 = 70;
        let middle = at - self.camera.position;
        let Some(ahead_m) = self.begin(middle, RING_M) else {
            return;
        };
        let alpha = ramp(ahead_m, 140.0, 110.0);
        let colour = GOAL.opaque();
        let pulse = cycle_phase(self.tick, PULSE_TICKS);
        let lamp = middle * (1.0 - 1.4 / ahead_m);
        let flash = 0.85 + 0.15 * rough_sine(pulse);
        self.add(Flare, lamp, self.size_m(1.7, 13.0) * flash, colour, alpha);
        self.add(Glow, lamp, self.size_m(0.7, 5.0), WHITE, alpha);
        let step = unit_vector(TAU / f32::from(LIGHTS));
        let mut way = step;
        for light in 0..LIGHTS {
            let at = middle + (self.camera.right * way.x + self.camera.up * way.y) * RING_M;
            let size = 1.0 + 0.3 * rough_sine(2.0 * f32::from(light) / f32::from(LIGHTS) + pulse);
            self.add(Glow, at, self.size_m(0.95, 7.0) * size, colour, alpha);
            self.add(Glow, at, self.size_m(0.34, 2.4) * size, WHITE, alpha);
            way = step.rotate(way);
        }
    }

    /// Puffs of foam along the way that a boat has come, as long as it is fast.
    fn add_wake(&mut self, sub: &Sub, stern: Vec3, alpha: f32) {
        let velocity = sub.boat.velocity;
        let alpha = alpha * ramp(velocity.length_squared(), 4.0, 40.0);
        if alpha == 0.0 {
            return;
        }
        let inward = velocity.cross(Vec3::Y) * (sub.boat.turn_rad_per_s / 2.0);
        for puff in 0..WAKE_PUFFS {
            let puffs = f32::from(puff) + cycle_phase(self.tick, PUFF_TICKS);
            let age = puffs / f32::from(WAKE_PUFFS);
            let age_s = puffs * PUFF_TICKS as f32 * TICK_S;
            let at = stern - (velocity - inward * age_s) * age_s;
            let radius_m = sub.stats.radius_m * (0.9 + 0.9 * age);
            self.add(
                Glow,
                at,
                radius_m,
                FOAM,
                alpha * (1.0 - age) * ramp(age, 0.0, 0.1),
            );
        }
    }

    /// Adds a torpedo's glow and tracer. An enemy's has a ring that throbs, to be seen head on, and a
    /// homing one is a violet star.
    #[inline(never)]
    pub fn add_torpedo(&mut self, torpedo: &Torpedo, alpha: f32) {
        let at = torpedo.position - self.camera.position;
        let tracer_m = TRACER_STEP_M * f32::from(TRACER_GLOWS);
        let Some(ahead_m) = self.begin(at, tracer_m) else {
            return;
        };
        let is_hostile = torpedo.team == Team::Red;
        let colour = match (torpedo.is_homing, is_hostile) {
            (true, _) => HOMING,
            (false, true) => STRAIGHT,
            (false, false) => FOAM,
        };
        let run_m = torpedo.speed_m_per_s * f32::from(torpedo.age_ticks) * TICK_S;
        let step = torpedo.heading * (run_m.at_most(tracer_m) / f32::from(TRACER_GLOWS));
        for glow in (1..=TRACER_GLOWS).map(f32::from) {
            let left = 1.0 - glow / f32::from(TRACER_GLOWS + 1);
            self.add(
                Glow,
                at - step * glow,
                self.size_m(0.55, 3.0),
                colour,
                0.8 * alpha * left,
            );
        }
        // Clear of its own nose or screw, whichever is the nearer.
        let at = at * (1.0 - 1.7 / ahead_m);
        let pixels = if is_hostile { 8.0 } else { 3.5 };
        if is_hostile {
            let throb = 1.0 - 0.35 * cycle_phase(self.tick, THREAT_TICKS);
            self.add(Glow, at, self.size_m(0.9, 13.0), SHADE, alpha);
            self.add(Ring, at, self.size_m(1.0, 11.5) * throb, colour, alpha);
        }
        if torpedo.is_homing {
            self.add(Flare, at, self.size_m(1.6, 2.0 * pixels), colour, alpha);
        } else {
            let heart = if is_hostile { HEAT } else { colour };
            self.add(Glow, at, self.size_m(0.7, pixels), heart, alpha);
        }
        self.add(Glow, at, self.size_m(0.4, 1.2 + 0.3 * pixels), WHITE, alpha);
    }

    /// Adds a ball of light, whose radius on the screen is at most `most_px`.
    #[inline(never)]
    pub(super) fn add_light(
        &mut self,
        at: Vec3,
        radius_m: f32,
        most_px: f32,
        colour: Colour,
        alpha: f32,
    ) {
        let at = at - self.camera.position;
        let Some(ahead_m) = self.begin(at, radius_m) else {
            return;
        };
        let at = at * (1.0 - radius_m / ahead_m).at_least(0.5);
        let radius_m = radius_m.at_most(most_px * self.pixel_m);
        self.add(Bubble, at, radius_m, colour.opaque(), alpha);
        let heart = colour.mix(Colour::WHITE, 0.3);
        self.add(Glow, at, radius_m, heart.opaque(), alpha);
    }

    /// Starts on another kind of lamp, with a budget of its own, so that no kind crowds out the next.
    pub fn renew_budget(&mut self) {
        self.most_pending = self.pending + MAX_SPRITES;
        self.fill_left_px = FILL * TOP_SIZE.element_product();
    }

    /// Lets the batch cover a share more of the screen.
    pub(super) fn add_fill_budget(&mut self, share: f32) {
        self.fill_left_px += share * TOP_SIZE.element_product();
    }

    /// Adds a soft glow, whose radius on the screen is at most `most_px`.
    #[inline(never)]
    pub(super) fn add_glow(
        &mut self,
        at: Vec3,
        radius_m: f32,
        most_px: f32,
        colour: Colour,
        alpha: f32,
    ) {
        let at = at - self.camera.position;
        if let Some(ahead_m) = self.begin(at, radius_m) {
            // It is brought nearer, at the same size on the screen, so that less of it is sliced.
            let nearer = (1.0 - 0.6 * radius_m / ahead_m).at_least(0.7);
            let radius_m = radius_m.at_most(most_px * self.pixel_m) * nearer;
            self.pixel_m *= nearer;
            self.add(Glow, at * nearer, radius_m, colour.opaque(), alpha);
        }
    }

    /// Adds a lamp that is seen from afar: a star of this radius, in a halo.
    #[inline(never)]
    pub(super) fn add_flare(&mut self, at: Vec3, radius_m: f32, colour: Colour, alpha: f32) {
        let at = at - self.camera.position;
        let Some(ahead_m) = self.begin(at, radius_m).filter(|_| alpha > 0.0) else {
            return;
        };
        let at = at * (1.0 - 1.0 / ahead_m).at_least(0.5);
        let radius_m = (self.size_m(radius_m, 5.0 * radius_m)).at_most(26.0 * self.pixel_m);
        self.add(Glow, at, radius_m, colour.opaque(), 0.6 * alpha);
        self.add(Flare, at, radius_m, colour.opaque(), alpha);
        self.add(Glow, at, 0.3 * radius_m, WHITE, alpha);
    }

    /// Starts on a thing that reaches so far from a point. Returns how far ahead it is, if in view.
    fn begin(&mut self, at: Vec3, reach_m: f32) -> Option<f32> {
        let ahead_m = at.dot(self.camera.forward);
        self.pixel_m = ahead_m / self.camera.focal_px();
        (ahead_m > StereoCamera::NEAR_M && self.camera.sees(at, Vec3::splat(reach_m), f32::MAX))
            .then_some(ahead_m)
    }

    /// A radius in metres, or more if that would be fewer than `least_px`.
    fn size_m(&self, radius_m: f32, least_px: f32) -> f32 {
        radius_m.at_least(least_px * self.pixel_m)
    }

    #[inline(never)]
    fn add(
        &mut self,
        sprite: AdditiveSprite,
        at: Vec3,
        radius_m: f32,
        colour: [u8; 4],
        alpha: f32,
    ) {
        let alpha = alpha * self.camera.near_fade(at);
        let side_px = 2.0 * radius_m / self.pixel_m;
        if alpha > 0.02
            && side_px * side_px < self.fill_left_px
            && self.pending < self.most_pending
            && let Some(slot) = self.builder.free_vertex(self.pending)
        {
            self.fill_left_px -= side_px * side_px;
            self.pending += 1;
            *slot = ParticleVertex::new(sprite as i16, at, radius_m, colour, alpha);
            self.builder
                .spend_fill(side_px * side_px * SCREENS_PER_PIXEL);
        }
    }

    /// Records the one draw.
    pub fn finish(self) {
        ParticleVertex::draw(self.builder, self.camera, self.material, self.pending);
    }
}
