//! Draws the effects over the water: the plumes of hits, and smoke.

use glam::{Vec2, Vec3};

use super::AboveWater;
use super::billboards::BillboardShape;
use super::storm::hashed_floats;
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, floor, ramp};
use crate::render::{QuadBatch, StereoCamera};

const PLUME_JETS: i32 = 13;
const PLUME_HEIGHT_M: f32 = 26.0;
const PLUME_RADIUS_M: f32 = 4.6;
const SURGE_PUFFS: i32 = 4;
const SMOKE_PUFFS: i32 = 10;
const FIREBALLS: i32 = 7;
const FRAGMENTS: i32 = 8;
/// The share of a plume's life that its fire lasts.
const FIRE_ENDS: f32 = 0.5;
const SOOT: Colour = Colour::hex(0x181416);
const FLAME: Colour = Colour::hex(0xff6414);
const WHITE_HEAT: Colour = Colour::hex(0xffe8a0);

impl AboveWater {
    /// Draws the column of water and fire of a hit, at an age from 0 to 1.
    pub fn draw_plume(&self, quads: &mut QuadBatch, camera: &StereoCamera, at: Vec3, age: f32) {
        let foot = at.with_y(0.0) - camera.position;
        // On the near side of the hull that was hit.
        let foot = foot - foot.with_y(0.0).normalize_or_zero() * 5.0;
        // A near one is shrunk as a whole, so that it keeps its shape.
        let scale = limit_size(camera, foot, Vec2::splat(PLUME_RADIUS_M)).y / PLUME_RADIUS_M;
        self.draw_spray(quads, camera, foot, scale, age);
        if age < FIRE_ENDS {
            self.draw_fire(quads, camera, foot, scale, age / FIRE_ENDS);
        }
    }

    /// A fan of jets that shoot up and fall back, and the surge that spreads from their foot.
    fn draw_spray(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        foot: Vec3,
        scale: f32,
        age: f32,
    ) {
        let burst = ramp(age, 0.0, 0.25);
        let fall = ramp(age, 0.35, 1.0);
        let lift = burst * (2.0 - burst) * (1.0 - 0.7 * fall * fall);
        let mut add = |middle: Vec2, lean_m: f32, half_m: Vec2, shade: f32| {
            let at = foot + (camera.right * middle.x + Vec3::Y * middle.y) * scale;
            let colour = self.spray_colour().scaled(shade);
            let colour = self.hazed(camera, at, colour, ramp(age, 1.0, 0.5));
            let (shape, place) = (BillboardShape::Puff, (at, lean_m * scale));
            (self.billboards).add_leaning(quads, camera, shape, place, half_m * scale, colour);
        };
        for jet in 0..PLUME_JETS {
            let [length, width, shade, _] = hashed_floats(44, jet, 0);
            let side = 2.0 * jet as f32 / (PLUME_JETS - 1) as f32 - 1.0;
            let half_m = Vec2::new(
                (0.7 + 0.6 * width) * (0.7 + 1.1 * age),
                0.5 * PLUME_HEIGHT_M * lift * (1.0 - 0.65 * side.abs()) * (0.65 + 0.5 * length),
            );
            let lean_m = side * (3.0 * burst + 3.0 * age);
            let middle = Vec2::new(side * 1.5 + 0.8 * lean_m, 0.75 * half_m.y);
            add(middle, lean_m, half_m, 0.85 + 0.3 * shade);
        }
        for puff in 0..SURGE_PUFFS {
            let side = 2.0 * puff as f32 / (SURGE_PUFFS - 1) as f32 - 1.0;
            let half_m = Vec2::new(2.5 + 2.5 * age, 0.6 + 1.4 * lift);
            add(Vec2::new(side * (3.0 + 8.0 * age), 0.5), 0.0, half_m, 1.1);
        }
    }

    /// Balls of fire that rise and turn to soot from the outside in, and fragments that arc away.
    fn draw_fire(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        foot: Vec3,
        scale: f32,
        age: f32,
    ) {
        let heat = 1.0 - age;
        let burst = 1.0 - heat * heat * heat;
        let mut add = |shape, middle: Vec2, radius_m: f32, colour: Colour, alpha: f32| {
            let at = foot + (camera.right * middle.x + Vec3::Y * middle.y) * scale;
            let colour = colour.with_alpha(alpha * camera.near_fade(at));
            (self.billboards).add(
                quads,
                camera,
                shape,
                at,
                Vec2::splat(radius_m * scale),
                colour,
            );
        };
        // Each layer is smaller and hotter than the one behind it.
        for (size, warmth) in [(1.0, -0.25), (0.78, 0.2), (0.5, 0.6)] {
            for ball in 0..FIREBALLS {
                let [side, girth, ..] = hashed_floats(45, ball, 0);
                let high = ball as f32 / FIREBALLS as f32;
                let thrown = Vec2::new((side - 0.5) * 6.0, 1.5 + high * (6.0 + 6.0 * age));
                let middle = thrown * burst * (0.3 + 0.7 * size) + Vec2::Y * size;
                let glow = heat + warmth - 0.25 * high;
                let colour = SOOT
                    .mix(FLAME, ramp(glow, 0.1, 0.55))
                    .mix(WHITE_HEAT, ramp(glow, 0.65, 1.2));
                let radius_m = size * (1.6 + (1.4 + 1.4 * girth) * burst);
                add(BillboardShape::Puff, middle, radius_m, colour, heat * 3.0);
            }
        }
        for fragment in 0..FRAGMENTS {
            let [side, high, ..] = hashed_floats(48, fragment, 0);
            let middle = Vec2::new((side - 0.5) * 36.0, 22.0 + 22.0 * high - 24.0 * age) * age;
            let colour = SOOT.mix(WHITE_HEAT.mix(FLAME, age), ramp(heat, 0.1, 0.5));
            add(BillboardShape::Disc, middle, 0.3, colour, heat * 5.0);
        }
        let flash = FLAME.mix(WHITE_HEAT, heat);
        add(
            BillboardShape::Glow,
            Vec2::Y * 3.0,
            7.0,
            flash,
            heat * heat * heat,
        );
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
