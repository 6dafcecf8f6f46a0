//! Draws the effects on and over the water: wakes, the plumes of hits, and smoke.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::billboards::BillboardShape;
use super::ocean::RIPPLE_TEXELS;
use super::storm::hashed_floats;
use super::{AboveWater, at_height};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, floor, ramp};
use crate::render::{FlatVertex, QuadBatch, StereoCamera};
use crate::sim::sea::World;

const MAX_WAKE_LENGTHS: usize = 28;
/// A wake is brought nearer, at the same size on screen, so that its own wave does not hide it.
const WAKE_NEARER: f32 = 0.9;
const FOAM_TEXELS: f32 = RIPPLE_TEXELS as f32;
const FOAM_TILE_M: f32 = 24.0;
const FOAM_TEXELS_ACROSS_M: f32 = 16.0;
/// A packed texture coordinate overflows not far beyond this.
const MAX_FOAM_TEXELS: f32 = 1900.0;
const PLUME_JETS: i32 = 18;
const PLUME_HEIGHT_M: f32 = 24.0;
const SMOKE_PUFFS: i32 = 10;
const FIREBALLS: i32 = 8;
const SOOT: Colour = Colour::hex(0x181416);
const FLAME: Colour = Colour::hex(0xff6414);
const WHITE_HEAT: Colour = Colour::hex(0xffe8a0);

impl AboveWater {
    /// Lays foam on the water, thin and fading at `from`, and fresh at `to`.
    #[expect(clippy::too_many_arguments, reason = "a view, a sea and a track")]
    pub fn draw_wake(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        world: &World,
        tick: u32,
        from: Vec3,
        to: Vec3,
        width_m: f32,
    ) {
        let track = (from - to).with_y(0.0);
        let reach = track.abs() / 2.0 + width_m + 3.0;
        let middle = from.midpoint(to).with_y(0.0) - camera.position;
        if !camera.sees(middle, reach, self.light.visibility_m()) {
            return;
        }
        let length_m = track.length();
        let along = track.normalize_or(Vec3::X);
        let side = along.cross(Vec3::Y);
        let lengths = ((length_m * 0.35) as usize).clamp(3, MAX_WAKE_LENGTHS);
        let per_length = 1.0 / lengths as f32;
        // The pattern lies still in the water as the head moves on.
        let tiles = to.dot(along) / FOAM_TILE_M;
        let texels_per_m = (FOAM_TEXELS / FOAM_TILE_M).at_most(MAX_FOAM_TEXELS / (length_m + 1.0));
        let first_texel = (tiles - floor(tiles) as f32) * FOAM_TEXELS;
        let spray = self.spray_colour();
        let rib = |index: usize| {
            let old = index as f32 * per_length;
            let spot = (to + track * old).xz();
            let height_m = world.surface.height(spot.x, spot.y, tick);
            let middle = at_height(spot, height_m) - camera.position;
            let ahead_m = middle.dot(camera.forward).abs();
            let half_m = width_m * if index == 0 { 0.3 } else { 0.65 + 0.5 * old };
            // Flat foam would be thinner than a pixel, so it stands up in a ridge.
            let ridge_m = 0.15 + 0.08 * width_m + 0.003 * ahead_m;
            let clarity = self.light.clarity(ahead_m) * camera.near_fade(middle * WAKE_NEARER);
            let thickness = (1.1 - 0.35 * old) * ramp(old, 1.0, 0.85) * clarity * (2.0 - clarity);
            let texel = first_texel + old * length_m * texels_per_m;
            [(-half_m, 0.0), (0.0, 1.0), (half_m, 0.0)].map(|(off_m, share)| {
                FlatVertex::new(
                    (middle + side * off_m + Vec3::Y * (ridge_m * share)) * WAKE_NEARER,
                    Vec2::new(off_m * FOAM_TEXELS_ACROSS_M, texel),
                    spray.with_alpha(thickness * (0.25 + 0.75 * share)),
                )
            })
        };
        let foam = self.ocean.foam();
        let mut newer = rib(0);
        for older in (1..=lengths).map(rib) {
            for edge in [0, 2] {
                quads.add(foam, [newer[1], newer[edge], older[edge], older[1]]);
            }
            newer = older;
        }
    }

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
    fn spray_colour(&self) -> Colour {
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
