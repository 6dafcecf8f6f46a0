//! Draws what is translucent: shadows, particles, drifting specks and shafts of light.

use std::f32::consts::TAU;

use bytemuck::Zeroable;
use glam::{Vec2, Vec3};

use super::Light;
use super::patterns::{self, STAMP_TEXELS, STAMPS, Stamp};
use crate::combat::effects::{Kind, Particle};
use crate::content::Colour;
use crate::gfx::frame::{Filter, Format, Wrap};
use crate::gfx::{Corner, Detail, Lens, Patch, Quads, Skin, Stock, TOP_SIZE, materials};
use crate::maths::{Limit, cycle, floor, ramp, scatter, smooth_ramp};
use crate::sea::{Boat, Seabed};

const SPECKS: i32 = 150;
/// Specks repeat in a box of this size, which lies ahead of the camera.
const SPECK_BOX_M: f32 = 20.0;
/// One shaft may hang from each square of this size.
const SHAFT_GRID_M: f32 = 17.0;
const SHAFT_REACH_M: f32 = 62.0;
const SHAFT_LENGTH_M: f32 = 27.0;
/// Clouds may cover this share of the screen, and glows as much again. Fill is scarce, and a near blast is large.
const PARTICLE_FILL: f32 = 0.3;

/// The sprites' texture, under each of its materials.
#[derive(Clone, Debug)]
pub struct Sprites {
    glow: Skin,
    cloud: Skin,
}

/// Sprites being drawn for one view.
struct Brush<'a, 'c, 'f> {
    quads: &'a mut Quads<'c, 'f>,
    lens: &'a Lens,
    light: &'a Light,
    fill_left_px: f32,
}

impl Sprites {
    /// Makes the texture.
    pub fn new(stock: &mut Stock) -> Self {
        let texture = stock.texture(patterns::sprites().texture(
            Format::Luminance8,
            Filter::Linear,
            Wrap::Clamp,
        ));
        let size = Vec2::new((STAMP_TEXELS * STAMPS) as f32, STAMP_TEXELS as f32);
        Self {
            glow: Skin::new(&materials::GLOW, texture, size),
            cloud: Skin::new(&materials::CLOUD, texture, size),
        }
    }

    /// Lays a boat's shadow on the seabed, which is how the eye judges its height.
    pub fn shadow(
        &self,
        quads: &mut Quads,
        lens: &Lens,
        light: &Light,
        boat: &Boat,
        seabed: &Seabed,
    ) {
        let height_m = boat.position.y - seabed.height(boat.position.x, boat.position.z);
        let darkness = 0.6 * ramp(height_m, 24.0, 2.0);
        if darkness == 0.0 {
            return;
        }
        let ahead = boat.forward().with_y(0.0);
        let (along, across) = (ahead * 6.5, ahead.cross(Vec3::Y) * 2.8);
        let corner = |spot: Vec2| {
            let at = boat.position + across * spot.x + along * spot.y;
            let at = at.with_y(seabed.height(at.x, at.z) + 0.35) - lens.position;
            let alpha = darkness * lens.near_fade(at) * light.clarity(at.length());
            Corner::new(
                at,
                texel(Stamp::Glow, spot),
                Colour::hex(0x02141f).with_alpha(alpha),
            )
        };
        let row = |along: f32| {
            let mut row = [Corner::zeroed(); 3];
            for (slot, across) in row.iter_mut().zip([-1.0, 0.0, 1.0]) {
                *slot = corner(Vec2::new(across, along));
            }
            row
        };
        let mut aft = [Corner::zeroed(); 3];
        for step in 0..5u8 {
            let fore = row(f32::from(step) * 0.5 - 1.0);
            for side in (0..2).filter(|_| step > 0) {
                let corners = [aft[side], aft[side + 1], fore[side + 1], fore[side]];
                quads.add(&self.cloud, corners);
            }
            aft = fore;
        }
    }

    /// Draws the particles, and the specks that hang in the water.
    pub fn particles(
        &self,
        quads: &mut Quads,
        lens: &Lens,
        light: &Light,
        particles: &[Particle],
        tick: u32,
        detail: &Detail,
    ) {
        let mut brush = Brush {
            quads,
            lens,
            light,
            fill_left_px: detail.fill * PARTICLE_FILL * TOP_SIZE.element_product(),
        };
        for cloud in particles
            .iter()
            .filter(|particle| particle.kind == Kind::Cloud)
        {
            let colour = light
                .colour(cloud.position.y, 0.0)
                .mix(Colour::hex(0x9a947c), 0.55);
            let alpha = 0.7 * ramp(cloud.age(), 0.0, 0.08) * (1.0 - cloud.age());
            brush.dab(
                &self.cloud,
                Stamp::Cloud,
                cloud.position - lens.position,
                cloud.radius_m() * (0.45 + 0.55 * cloud.age()),
                colour.opaque(),
                alpha,
            );
        }
        brush.fill_left_px =
            brush.fill_left_px.at_least(0.0) + PARTICLE_FILL * TOP_SIZE.element_product();
        for particle in particles {
            let left = 1.0 - particle.age();
            let fire = || {
                Colour::hex(0xff7a20)
                    .mix(Colour::hex(0xfff6d8), left * left)
                    .opaque()
            };
            let (stamp, scale, colour, alpha) = match particle.kind {
                Kind::Cloud => continue,
                Kind::Bubble => (
                    Stamp::Bubble,
                    1.0,
                    const { Colour::hex(0xc8f0ff).opaque() },
                    (left * 2.5).at_most(0.75),
                ),
                Kind::Spark => (Stamp::Glow, 1.0, fire(), left * 3.0),
                // Far over 1, so that a blast shines through the murk.
                Kind::Flash => (
                    Stamp::Glow,
                    1.0 - 0.6 * left * left * left,
                    fire(),
                    left * left * 14.0,
                ),
                Kind::Ring => (
                    Stamp::Ring,
                    1.0 - left * left,
                    const { Colour::hex(0xd8f6ff).opaque() },
                    left * 2.5,
                ),
            };
            brush.dab(
                &self.glow,
                stamp,
                particle.position - lens.position,
                particle.radius_m() * scale,
                colour,
                alpha,
            );
        }

        self.specks(&mut brush, tick, detail.particle_share());
    }

    fn specks(&self, brush: &mut Brush, tick: u32, share: f32) {
        // A place in the box is all 32 bits of a number, so that to wrap is to overflow.
        const M_PER_STEP: f32 = SPECK_BOX_M / 4_294_967_296.0;
        let lens = brush.lens;
        let centre = lens.forward * (Lens::NEAR_M + SPECK_BOX_M * 0.3);
        let drift = Vec3::new(cycle(tick, 9000), -cycle(tick, 14_000), 0.0)
            - (lens.position + centre) / SPECK_BOX_M;
        let steps = |share: f32| (floor((share + 0.5) * 65_536.0) as u32) << 16;
        let drift = [steps(drift.x), steps(drift.y), steps(drift.z)];
        for speck in 0..(SPECKS as f32 * share) as i32 {
            let bits = scatter(3, speck, 0);
            let along = |axis: usize| {
                let place = (bits >> (8 * axis) << 24).wrapping_add(drift[axis]);
                place as i32 as f32 * M_PER_STEP
            };
            let within = Vec3::new(along(0), along(1), along(2));
            let (at, radius_m) = (centre + within, 0.05 + 0.05 / 256.0 * (bits >> 24) as f32);
            if let Some(ahead_m) = brush.ahead_m(at, radius_m) {
                let edge_m = within.abs().max_element();
                let alpha = 0.8
                    * ramp(edge_m, 0.5 * SPECK_BOX_M, 0.38 * SPECK_BOX_M)
                    * ramp(at.y + lens.position.y, -0.5, -2.0);
                let colour = const { Colour::hex(0xd0f0e8).opaque() };
                let look = (&self.glow, Stamp::Glow, colour);
                brush.stamp(look, at, ahead_m, radius_m, alpha);
            }
        }
    }

    /// Hangs shafts of sunlight from the surface, with a share of their width and light.
    pub fn shafts(&self, quads: &mut Quads, lens: &Lens, light: &Light, tick: u32, share: f32) {
        let brightness = light.daylight();
        let span = |metres: f32| {
            floor((metres - SHAFT_REACH_M) / SHAFT_GRID_M)
                ..=floor((metres + SHAFT_REACH_M) / SHAFT_GRID_M)
        };
        let down = Light::SUNWARD * -SHAFT_LENGTH_M;
        for south in span(lens.position.z) {
            for east in span(lens.position.x) {
                let [x, z, phase, girth] = scatter(4, east, south)
                    .to_le_bytes()
                    .map(|byte| f32::from(byte) / 256.0);
                let top = Vec3::new(east as f32 + x, 0.0, south as f32 + z) * SHAFT_GRID_M
                    - lens.position;
                let middle = top + down / 2.0;
                let distance_m = middle.with_y(0.0).length();
                if !(18.0..SHAFT_REACH_M).contains(&distance_m)
                    || middle.dot(lens.forward) < -SHAFT_LENGTH_M / 2.0
                    || !lens.sees(middle, down.abs() / 2.0 + 3.0, SHAFT_REACH_M)
                {
                    continue;
                }
                let shimmer = libm::sinf((cycle(tick, 260 + (girth * 200.0) as u32) + phase) * TAU);
                let alpha = 0.3
                    * (share * 3.0).at_most(1.0)
                    * brightness
                    * brightness
                    * (light.clarity(distance_m) * 4.0).at_most(1.0)
                    * (0.55 + 0.45 * shimmer)
                    * smooth_ramp(distance_m, 18.0, 28.0)
                    * smooth_ramp(distance_m, SHAFT_REACH_M, 36.0);
                if alpha < 0.004 {
                    continue;
                }
                let across =
                    middle.cross(down).normalize_or(lens.right) * (0.9 + 1.5 * girth) * share;
                // The glow's middle lies just under the surface, and its lower half is drawn out long.
                let corner = |side: f32, (along, spot): (f32, f32)| {
                    let at = top + down * along + across * side * (1.0 + 0.7 * along);
                    Corner::new(
                        at,
                        texel(Stamp::Glow, Vec2::new(side, spot)),
                        Colour::hex(0xd6fff0).with_alpha(alpha * lens.near_fade(at)),
                    )
                };
                let mut corners = [Corner::zeroed(); 6];
                for (index, slot) in corners.iter_mut().enumerate() {
                    let level = [(0.0, 0.8), (0.14, 0.0), (1.0, -0.85)][index / 2];
                    *slot = corner([-0.85, 0.85][index % 2], level);
                }
                for upper in [0, 2] {
                    let quad = [upper, upper + 1, upper + 3, upper + 2];
                    quads.add(&self.glow, quad.map(|index| corners[index]));
                }
            }
        }
    }
}

/// The texel at a spot of a stamp, from -1 to 1 each way.
fn texel(stamp: Stamp, spot: Vec2) -> Vec2 {
    (spot / 2.0 + Vec2::new(stamp as u8 as f32 + 0.5, 0.5)) * STAMP_TEXELS as f32
}

impl Brush<'_, '_, '_> {
    /// Draws a stamp that faces the eyes, at a point from them, if it is in sight.
    #[inline(always)]
    fn dab(
        &mut self,
        skin: &Skin,
        stamp: Stamp,
        at: Vec3,
        radius_m: f32,
        colour: [u8; 4],
        alpha: f32,
    ) {
        if let Some(ahead_m) = self.ahead_m(at, radius_m) {
            self.stamp((skin, stamp, colour), at, ahead_m, radius_m, alpha);
        }
    }

    /// How far ahead a ball is, if it is in sight.
    #[inline(always)]
    fn ahead_m(&self, at: Vec3, radius_m: f32) -> Option<f32> {
        let ahead_m = at.dot(self.lens.forward);
        let reach = Lens::SPREAD * ahead_m + radius_m;
        let is_seen = ahead_m >= Lens::NEAR_M
            && at.dot(self.lens.up).abs() <= reach.y
            && at.dot(self.lens.right).abs() <= reach.x;
        is_seen.then_some(ahead_m)
    }

    #[inline(never)]
    fn stamp(
        &mut self,
        (skin, stamp, [red, green, blue, _]): (&Skin, Stamp, [u8; 4]),
        at: Vec3,
        ahead_m: f32,
        radius_m: f32,
        alpha: f32,
    ) {
        // A large one is brought nearer, at the same size on screen, so the ground does not slice it.
        let per_m = 1.0 / ahead_m;
        let nearer = (1.0 - radius_m * 0.6 * per_m).at_least(0.75);
        let near_fade = ahead_m * nearer * Lens::NEAR_FADE[0] + Lens::NEAR_FADE[1];
        let alpha = alpha * near_fade.at_most(1.0) * self.light.clarity(ahead_m);
        let radius_m = radius_m.at_most(0.3 * ahead_m);
        let side_px = 2.0 * Lens::FOCAL_PX * radius_m * per_m;
        if alpha > 0.01 && side_px * side_px < self.fill_left_px {
            self.fill_left_px -= side_px * side_px;
            let (at, radius_m) = (at * nearer, radius_m * nearer);
            let (right, up) = (self.lens.right * radius_m, self.lens.up * radius_m);
            let (rising, falling) = (right + up, right - up);
            let corners = [at - rising, at + falling, at + rising, at - falling];
            let side = STAMP_TEXELS as u8;
            let patch = Patch::whole([stamp as u8 * side, 0], [side; 2]);
            let colour = [red, green, blue, (alpha * 255.0 + 0.5) as u8];
            self.quads.add(skin, patch.over(corners, colour));
        }
    }
}
