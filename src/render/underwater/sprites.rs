//! Draws what is translucent under water: boats' shadows, shafts of light, particles and specks.

use glam::{Vec2, Vec3};

use super::specks::Specks;
use super::sprite_sheets::{self, AdditiveSprite, SHEET_TEXELS};
use super::{LampBatch, SeaLight, particles, shafts};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp};
use crate::gpu::frame::{BufferId, Indices, Program, TextureFilter, TextureFormat, Wrap};
use crate::render::effects::Effects;
use crate::render::mesh::grid_triangles;
use crate::render::{
    Detail, DrawState, FlatVertex, FrameBuilder, GpuResources, QuadMaterial, StereoCamera,
    materials,
};
use crate::sim::sea::{Boat, Seabed};

/// The shadow's vertices, across and along.
const SHADOW_GRID: [usize; 2] = [3, 5];

#[derive(Clone, Debug)]
pub struct Sprites {
    additive: QuadMaterial,
    blended: QuadMaterial,
    /// The additive sheet, alpha-blended so that it can darken what is behind, or colour it.
    shade: QuadMaterial,
    shadow_indices: BufferId,
    specks: Specks,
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
        let [across, along] = SHADOW_GRID;
        Self {
            shadow_indices: resources.create_buffer(&grid_triangles(across, along)),
            specks: Specks::new(resources),
            additive: QuadMaterial::new(&materials::GLOW, additive, SHEET_TEXELS),
            blended: QuadMaterial::new(&materials::CLOUD, blended, SHEET_TEXELS),
            shade: QuadMaterial::new(&materials::CLOUD, additive, SHEET_TEXELS),
        }
    }

    /// Draws the lamps that `add` gives a batch.
    pub fn draw_lamps(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        tick: u32,
        add: impl FnOnce(&mut LampBatch),
    ) {
        let mut batch = LampBatch::new(builder, camera, &self.shade, tick);
        add(&mut batch);
        batch.finish();
    }

    /// Draws the particles, and the specks that hang in the water.
    pub fn draw_particles(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        effects: &Effects,
        tick: u32,
        detail: &Detail,
    ) {
        let materials = [&self.blended, &self.additive];
        particles::draw(builder, camera, light, effects, detail, materials);
        let (sheet, share) = (self.additive.texture, detail.particle_share());
        self.specks.draw(builder, camera, light, sheet, tick, share);
    }

    /// Lays a boat's shadow on the seabed, or on the halocline if that is a higher `floor_m`. It is how
    /// the eye judges the boat's height.
    #[inline(never)]
    pub fn draw_shadow(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        boat: &Boat,
        seabed: &Seabed,
        floor_m: f32,
    ) {
        const ACROSS: usize = SHADOW_GRID[0];
        const ALONG: usize = SHADOW_GRID[1];
        let ground_m = seabed
            .height(boat.position.x, boat.position.z)
            .at_least(floor_m);
        let darkness = 0.6 * ramp(boat.position.y - ground_m, 24.0, 2.0);
        let middle = boat.position.with_y(ground_m) - camera.position;
        if darkness == 0.0 || !camera.sees(middle, Vec3::new(7.5, 20.0, 7.5), camera.far_m) {
            return;
        }
        let Some(corners) = builder.free_vertex::<[FlatVertex; ACROSS * ALONG]>(0) else {
            return;
        };
        let ahead = boat.forward().with_y(0.0);
        let (along, across) = (ahead * 6.5, ahead.cross(Vec3::Y) * 2.8);
        for (index, corner) in corners.iter_mut().enumerate() {
            let spot = Vec2::new((index % ACROSS) as f32, (index / ACROSS) as f32 * 0.5) - 1.0;
            let at = boat.position + across * spot.x + along * spot.y;
            let at =
                at.with_y(seabed.height(at.x, at.z).at_least(floor_m) + 0.35) - camera.position;
            let alpha = darkness * camera.near_fade(at) * light.clarity(at.length());
            let texel = self.shade.texel(AdditiveSprite::Glow as u8, spot);
            *corner = FlatVertex::new(at, texel, Colour::hex(0x02141f).with_alpha(alpha));
        }
        let mut geometry = builder.commit_vertices::<FlatVertex>(ACROSS * ALONG);
        geometry.indices = Some(Indices {
            buffer: self.shadow_indices,
            first: 0,
            count: (ACROSS - 1) * (ALONG - 1) * 6,
        });
        let per_step = 1.0 / (SHEET_TEXELS * FlatVertex::STEPS_PER_TEXEL);
        let textures = [Some(self.shade.texture), None, None];
        let draw_state = DrawState(Program::Flat, self.shade.material, textures);
        builder.draw(draw_state, &[[per_step.x, per_step.y, 0.0, 0.0]], geometry);
    }

    /// Draws shafts of sunlight under the surface. `share` scales their width and brightness.
    pub fn draw_shafts(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
        share: f32,
    ) {
        shafts::draw(builder, camera, light, self.additive.texture, tick, share);
    }
}
