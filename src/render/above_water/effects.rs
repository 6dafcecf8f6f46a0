//! Draws the effects over the water: the plumes of hits, and smoke.

use glam::{Vec2, Vec3};

use super::AboveWater;
use super::billboards::BillboardShape;
use super::storm::hashed_floats;
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, floor, ramp};
use crate::render::{QuadBatch, StereoCamera};

const PLUME_JETS: i32 = 18;
const PLUME_HEIGHT_M: f32 = 24.0;
const SMOKE_PUFFS: i32 = 10;
const FIREBALLS: i32 = 8;
const SOOT: Colour = Colour::hex(0x181416);
const FLAME: Colour = Colour::hex(0xff6414);
const WHITE_HEAT: Colour = Colour::hex(0xffe8a0);

impl AboveWater {
    /// Draws the column of water and fire of a hit, at an age from 0 to 1.
    pub fn draw_plume(&self, quads: &mut QuadBatch, camera: &StereoCamera, at: Vec3, age: f32) {
        let foot = at.with_y(0.0) - camera.position;
        // On the near side of the hull that was hit.
        let foot = foot - foot.with_y(0.0).normalize_or_zero() * 5.0;
        let left = 1.0 - age;
        let burst = ramp(age, 0.0, 0.3);
        let lift =
            burst * (2.0 - burst) * (1.0 - 0.8 * ramp(age, 0.35, 1.0) * ramp(age, 0.35, 1.0));
        for jet in 0..PLUME_JETS {
            let [side, size, shade, _] = hashed_floats(44, jet, 0);
            let high = jet as f32 / PLUME_JETS as f32;
            let lean_m = (side - 0.5) * (3.0 + 13.0 * age) * (1.3 - high);
            let at = foot + Vec3::Y * (high * lift * PLUME_HEIGHT_M) + camera.right * lean_m;
            let radius_m =
                (1.6 + 1.4 * size) * (0.6 + 0.9 * age + 0.3 * burst) * (1.2 - 0.6 * high);
            let half = limit_size(camera, at, Vec2::new(radius_m, radius_m * (1.0 + lift)));
            let colour = self.spray_colour().scaled(0.8 + 0.2 * shade);
            let colour = self.hazed(camera, at, colour, ramp(left, 0.0, 0.55) * 0.9);
            self.billboards
                .add(quads, camera, BillboardShape::Puff, at, half, colour);
        }
        let heat = ramp(age, 0.45, 0.0);
        // Large, cool balls first, and small, hot ones over them.
        for ball in 0..FIREBALLS {
            let [side, high, ..] = hashed_floats(45, ball, 0);
            let core = ball as f32 / FIREBALLS as f32;
            let thrown = Vec3::Y * (2.0 + 10.0 * high) + camera.right * (side - 0.5) * 13.0;
            let at = foot + Vec3::Y + thrown * (burst * (2.0 - burst) * (1.0 - 0.6 * core));
            let half = limit_size(
                camera,
                at,
                Vec2::splat((2.5 + 2.0 * burst) * (1.0 - 0.5 * core)),
            );
            let colour = SOOT
                .mix(FLAME, ramp(core + heat, 0.3, 0.9))
                .mix(WHITE_HEAT, ramp(core + heat, 0.8, 1.4));
            let colour = colour.with_alpha(heat * 3.0 * camera.near_fade(at));
            self.billboards
                .add(quads, camera, BillboardShape::Puff, at, half, colour);
        }
        let at = foot + Vec3::Y * 3.0;
        let flash = FLAME.mix(WHITE_HEAT, heat).with_alpha(heat * heat);
        let half = limit_size(camera, at, Vec2::splat(10.0)) * 2.0;
        self.billboards
            .add(quads, camera, BillboardShape::Glow, at, half, flash);
    }

    /// Draws smoke that rises from a point and leans with the wind: a funnel's, or a fire's.
    pub fn draw_smoke(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        at: Vec3,
        tick: u32,
        burning: bool,
    ) {
        let source = at - camera.position;
        if !camera.sees(source, Vec3::splat(36.0), self.light.visibility_m()) {
            return;
        }
        let (scale, soot, thickness) = if burning {
            (1.7, SOOT, 0.9)
        } else {
            (1.0, Colour(self.conditions.ambient.0 * 0.45), 0.5)
        };
        let age = |index: i32, count: i32, period_ticks: u32| {
            let turns = cycle_phase(tick, period_ticks) + index as f32 / count as f32;
            turns - floor(turns) as f32
        };
        for puff in 0..SMOKE_PUFFS {
            let [side, size, ..] = hashed_floats(46, puff, 0);
            let age = age(puff, SMOKE_PUFFS, 260);
            let blown = Vec3::new(11.0 * age + 3.0 * side, 13.0 - 3.0 * age, 5.0 * age);
            let at = source + blown * (age * scale);
            let radius_m = scale * (1.0 + (2.6 + 1.4 * size) * age);
            let half = limit_size(camera, at, Vec2::splat(radius_m));
            let alpha = thickness * ramp(age, 0.0, 0.05) * ramp(age, 1.0, 0.3);
            let colour = self.hazed(camera, at, soot, alpha);
            self.billboards
                .add(quads, camera, BillboardShape::Puff, at, half, colour);
        }
        if burning {
            let source = source - source.with_y(0.0).normalize_or_zero() * 3.0;
            for tongue in 0..5 {
                let [side, ..] = hashed_floats(47, tongue, 0);
                let age = age(tongue, 5, 44);
                let at =
                    source + Vec3::Y * 5.0 * age + camera.right * (side - 0.5) * 5.0 * (1.0 - age);
                let half = limit_size(camera, at, Vec2::new(2.2, 3.2) * (1.0 - 0.5 * age));
                let alpha = ramp(age, 0.0, 0.15) * ramp(age, 1.0, 0.5) * camera.near_fade(at);
                let colour = WHITE_HEAT
                    .mix(FLAME, ramp(age, -0.2, 0.5))
                    .with_alpha(alpha);
                self.billboards
                    .add(quads, camera, BillboardShape::Puff, at, half, colour);
            }
        }
    }

    /// The colour of white water in the current light.
    pub(super) fn spray_colour(&self) -> Colour {
        self.conditions.sea.white.mix(self.conditions.ambient, 0.15)
    }

    /// A colour whose alpha fades with the haze, and close to the near plane.
    fn hazed(&self, camera: &StereoCamera, at: Vec3, colour: Colour, alpha: f32) -> [u8; 4] {
        let clarity = self.light.clarity(at.dot(camera.forward));
        colour.with_alpha(alpha * clarity * (2.0 - clarity) * camera.near_fade(at))
    }
}

/// Shrinks a billboard that is close enough to spend much of the frame's fill.
fn limit_size(camera: &StereoCamera, at: Vec3, half_m: Vec2) -> Vec2 {
    const LARGEST_HALF_PX: f32 = 30.0;
    let half_px = half_m.y * camera.focal_px();
    let allowed = LARGEST_HALF_PX * at.dot(camera.forward);
    if half_px > allowed {
        half_m * (allowed / half_px)
    } else {
        half_m
    }
}
