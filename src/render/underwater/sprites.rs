//! Draws what is translucent under water: boats' shadows, shafts of light, and particles.

use bytemuck::Zeroable;
use glam::{Vec2, Vec3};

use super::sprite_sheets::{self, AdditiveSprite, SHEET_TEXELS};
use super::{SeaLight, particles};
use crate::base::assets::Colour;
use crate::base::maths::{
    FastMinMax, cycle_phase, floor, hash_cell, ramp, rough_sine, smooth_ramp,
};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::effects::Particle;
use crate::render::{
    Detail, FlatVertex, FrameBuilder, GpuResources, QuadBatch, QuadMaterial, StereoCamera,
    materials,
};
use crate::sim::sea::{Boat, Seabed};

/// One shaft may hang from each square of this size.
const SHAFT_GRID_M: f32 = 17.0;
const SHAFT_REACH_M: f32 = 62.0;
const SHAFT_LENGTH_M: f32 = 27.0;

#[derive(Clone, Debug)]
pub struct Sprites {
    additive: QuadMaterial,
    blended: QuadMaterial,
    /// The additive sheet, alpha-blended so that it darkens what is behind.
    shade: QuadMaterial,
}

impl Sprites {
    pub fn new(resources: &mut GpuResources) -> Self {
        let [additive, blended] = [
            sprite_sheets::additive_sheet(),
            sprite_sheets::alpha_sheet(),
        ]
        .map(|row| {
            resources.create_texture(row.to_texture(
                TextureFormat::Luminance8,
                TextureFilter::Linear,
                Wrap::Clamp,
            ))
        });
        Self {
            additive: QuadMaterial::new(&materials::GLOW, additive, SHEET_TEXELS),
            blended: QuadMaterial::new(&materials::CLOUD, blended, SHEET_TEXELS),
            shade: QuadMaterial::new(&materials::CLOUD, additive, SHEET_TEXELS),
        }
    }

    /// Draws the particles, and the specks that hang in the water.
    pub fn draw_particles(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        particles: &[Particle],
        tick: u32,
        detail: &Detail,
    ) {
        let materials = [&self.blended, &self.additive];
        particles::draw(builder, camera, light, particles, tick, detail, materials);
    }

    /// Lays a boat's shadow on the seabed, which is how the eye judges its height.
    pub fn draw_shadow(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        light: &SeaLight,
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
            let at = at.with_y(seabed.height(at.x, at.z) + 0.35) - camera.position;
            let alpha = darkness * camera.near_fade(at) * light.clarity(at.length());
            FlatVertex::new(
                at,
                self.shade.texel(AdditiveSprite::Glow as u8, spot),
                Colour::hex(0x02141f).with_alpha(alpha),
            )
        };
        let row = |along: f32| {
            let mut row = [FlatVertex::zeroed(); 3];
            for (slot, across) in row.iter_mut().zip([-1.0, 0.0, 1.0]) {
                *slot = corner(Vec2::new(across, along));
            }
            row
        };
        let mut aft = [FlatVertex::zeroed(); 3];
        for step in 0..5u8 {
            let fore = row(f32::from(step) * 0.5 - 1.0);
            for side in (0..2).filter(|_| step > 0) {
                let corners = [aft[side], aft[side + 1], fore[side + 1], fore[side]];
                quads.add(&self.shade, corners);
            }
            aft = fore;
        }
    }

    /// Draws shafts of sunlight under the surface. `share` scales their width and brightness.
    pub fn draw_shafts(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
        share: f32,
    ) {
        let brightness = light.daylight();
        let span = |metres: f32| {
            floor((metres - SHAFT_REACH_M) / SHAFT_GRID_M)
                ..=floor((metres + SHAFT_REACH_M) / SHAFT_GRID_M)
        };
        let down = SeaLight::TO_SUN * -SHAFT_LENGTH_M;
        for south in span(camera.position.z) {
            for east in span(camera.position.x) {
                let [x, z, phase, girth] = hash_cell(4, east, south)
                    .to_le_bytes()
                    .map(|byte| f32::from(byte) / 256.0);
                let top = Vec3::new(east as f32 + x, 0.0, south as f32 + z) * SHAFT_GRID_M
                    - camera.position;
                let middle = top + down / 2.0;
                let distance_m = middle.with_y(0.0).length();
                if !(18.0..SHAFT_REACH_M).contains(&distance_m)
                    || middle.dot(camera.forward) < -SHAFT_LENGTH_M / 2.0
                    || !camera.sees(middle, down.abs() / 2.0 + 3.0, SHAFT_REACH_M)
                {
                    continue;
                }
                let shimmer = rough_sine(cycle_phase(tick, 260 + (girth * 200.0) as u32) + phase);
                let alpha = 0.3
                    * (share * 3.0).at_most(1.0)
                    * brightness
                    * brightness
                    * (light.clarity(distance_m) * 4.0).at_most(1.0)
                    * (0.55 + 0.45 * shimmer)
                    * smooth_ramp(distance_m, 18.0, 28.0)
                    * smooth_ramp(distance_m, SHAFT_REACH_M, 36.0);
                if alpha < 0.01 {
                    continue;
                }
                let across = middle.cross(down).normalize_or(camera.right)
                    * (0.9 + 1.5 * girth)
                    * share
                    * brightness;
                // The glow's middle lies just under the surface, and its lower half is drawn out long.
                let corner = |side: f32, (along, spot): (f32, f32)| {
                    let at = top + down * along + across * side * (1.0 + 0.7 * along);
                    FlatVertex::new(
                        at,
                        self.additive
                            .texel(AdditiveSprite::Glow as u8, Vec2::new(side, spot)),
                        Colour::hex(0xd6fff0).with_alpha(alpha * camera.near_fade(at)),
                    )
                };
                let mut corners = [FlatVertex::zeroed(); 6];
                for (index, slot) in corners.iter_mut().enumerate() {
                    let level = [(0.0, 0.8), (0.14, 0.0), (1.0, -0.85)][index / 2];
                    *slot = corner([-0.85, 0.85][index % 2], level);
                }
                for upper in [0, 2] {
                    let quad = [upper, upper + 1, upper + 3, upper + 2];
                    quads.add(&self.additive, quad.map(|index| corners[index]));
                }
            }
        }
    }
}
