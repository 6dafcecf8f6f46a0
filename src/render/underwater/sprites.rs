//! Draws what is translucent under water: boats' shadows, shafts of light, particles and specks.

use std::borrow::Borrow;

use glam::{Vec2, Vec3};

use super::smoke::{self, SmokeSource};
use super::specks::Specks;
use super::sprite_sheets::{self, AdditiveSprite, SHEET_TEXELS};
use super::{LampBatch, SeaLight, glows, particles, shafts};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp};
use crate::gpu::frame::{BufferId, Indices, Program, TextureFilter, TextureFormat, Wrap};
use crate::render::effects::Effects;
use crate::render::mesh::grid_triangles;
use crate::render::{
    Detail, DrawState, FlatVertex, FrameBuilder, GpuResources, QuadMaterial, StereoCamera,
    materials,
};
use crate::sim::combat::Sub;
use crate::sim::mission::Searchlight;
use crate::sim::sea::{Boat, Currents, Seabed, World};

/// The shadow's vertices, across and along.
const SHADOW_GRID: [usize; 2] = [3, 5];

/// The haloes and beams may cover this much more of the screen than lamps may.
const GLOW_FILL: f32 = 0.2;
/// This more is kept for the beams of the boat by the eye.
const NEAR_BEAM_FILL: f32 = 0.1;

/// A soft oval that is draped over the seabed, or over a higher `floor_m`.
struct Decal<'a> {
    centre: Vec3,
    /// From its centre to its end, and to its side.
    along: Vec3,
    across: Vec3,
    floor_m: f32,
    lift_m: f32,
    colour: Colour,
    alpha: f32,
    /// One that shows the additive sheet.
    material: &'a QuadMaterial,
}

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

    pub fn lamp_batch<'a, 'f>(
        &'a self,
        builder: &'a mut FrameBuilder<'f>,
        camera: &'a StereoCamera,
        tick: u32,
    ) -> LampBatch<'a, 'f> {
        LampBatch::new(builder, camera, &self.shade, tick)
    }

    pub fn draw_beams(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        lights: &[Searchlight],
        tick: u32,
    ) {
        super::mission_lights::draw_beams(builder, camera, lights, self.additive.texture, tick);
    }

    /// Draws the smoke of a map's landmarks. `halocline_m` is the layer's height over the eye.
    pub fn draw_smoke(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        (sources, halocline_m): (&[SmokeSource], Option<f32>),
        tick: u32,
    ) {
        if !sources.is_empty() {
            smoke::draw(
                builder,
                camera,
                (light, &self.blended),
                sources,
                halocline_m,
                tick,
            );
        }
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
        self.specks.draw(
            builder,
            camera,
            light,
            sheet,
            (tick, effects.carried_m),
            share,
        );
    }

    /// Draws the haloes of a map's lights, and the beam of each boat whose lamps shine so brightly.
    #[inline(never)]
    pub fn draw_glows(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        world: &World,
        beams: impl Iterator<Item = (impl Borrow<Sub>, f32)>,
    ) {
        let mut batch = LampBatch::new(builder, camera, &self.additive, 0);
        batch.add_fill_budget(GLOW_FILL);
        let mut nearby = None;
        for (sub, brightness) in beams.filter(|(_, brightness)| *brightness > 0.0) {
            if nearby.is_none() && glows::is_near(sub.borrow(), camera) {
                nearby = Some((sub, brightness));
            } else {
                glows::add_beams(&mut batch, camera, sub.borrow(), brightness, world);
            }
        }
        glows::add_haloes(&mut batch, camera.position, world);
        // The watched boat's beams are the largest, so they come last and crowd out no other light.
        batch.add_fill_budget(NEAR_BEAM_FILL);
        if let Some((sub, brightness)) = nearby {
            glows::add_beams(&mut batch, camera, sub.borrow(), brightness, world);
        }
        batch.finish();
    }

    /// Lays the pool of a boat's lamps on the seabed ahead. In the dark it does the shadow's job.
    #[inline(never)]
    pub fn draw_lamp_pool(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        boat: &Boat,
        seabed: &Seabed,
        brightness: f32,
    ) {
        let ahead = boat.forward().with_y(0.0);
        let centre = boat.position + ahead * 22.0;
        let height_m = centre.y - seabed.height(centre.x, centre.z);
        let decal = Decal {
            centre,
            along: ahead * 17.0,
            across: ahead.cross(Vec3::Y) * 11.0,
            floor_m: f32::MIN,
            lift_m: 1.0,
            colour: glows::BEAM_COLOUR,
            alpha: 0.55 * brightness * ramp(height_m, 30.0, 5.0),
            material: &self.additive,
        };
        self.draw_decal(builder, camera, light, seabed, &decal);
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
        let ground_m = seabed
            .height(boat.position.x, boat.position.z)
            .at_least(floor_m);
        let ahead = boat.forward().with_y(0.0);
        let decal = Decal {
            centre: boat.position,
            along: ahead * 6.5,
            across: ahead.cross(Vec3::Y) * 2.8,
            floor_m,
            lift_m: 0.35,
            colour: Colour::hex(0x02141f),
            alpha: 0.6 * ramp(boat.position.y - ground_m, 24.0, 2.0),
            material: &self.shade,
        };
        let middle = boat.position.with_y(ground_m) - camera.position;
        if camera.sees(middle, Vec3::new(7.5, 20.0, 7.5), camera.far_m) {
            self.draw_decal(builder, camera, light, seabed, &decal);
        }
    }

    #[inline(never)]
    fn draw_decal(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        seabed: &Seabed,
        decal: &Decal,
    ) {
        const ACROSS: usize = SHADOW_GRID[0];
        const ALONG: usize = SHADOW_GRID[1];
        if decal.alpha == 0.0 {
            return;
        }
        let Some(corners) = builder.free_vertex::<[FlatVertex; ACROSS * ALONG]>(0) else {
            return;
        };
        for (index, corner) in corners.iter_mut().enumerate() {
            let spot = Vec2::new((index % ACROSS) as f32, (index / ACROSS) as f32 * 0.5) - 1.0;
            let at = decal.centre + decal.across * spot.x + decal.along * spot.y;
            let at = at.with_y(seabed.height(at.x, at.z).at_least(decal.floor_m) + decal.lift_m)
                - camera.position;
            let alpha = decal.alpha * camera.near_fade(at) * light.clarity(at.length());
            let texel = self.shade.texel(AdditiveSprite::Glow as u8, spot);
            *corner = FlatVertex::new(at, texel, decal.colour.with_alpha(alpha));
        }
        let mut geometry = builder.commit_vertices::<FlatVertex>(ACROSS * ALONG);
        geometry.indices = Some(Indices {
            buffer: self.shadow_indices,
            first: 0,
            count: (ACROSS - 1) * (ALONG - 1) * 6,
        });
        let per_step = 1.0 / (SHEET_TEXELS * FlatVertex::STEPS_PER_TEXEL);
        let textures = [Some(self.shade.texture), None, None];
        let draw_state = DrawState(Program::Flat, decal.material.material, textures);
        builder.draw(draw_state, &[[per_step.x, per_step.y, 0.0, 0.0]], geometry);
    }

    /// Draws shafts of light under the surface or the pockets of a roof. `share` scales their width and brightness.
    pub fn draw_shafts(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
        tick: u32,
        share: f32,
    ) {
        let sheet = self.additive.texture;
        match &world.map.roof {
            Some(roof) => shafts::draw_under_pockets(builder, camera, roof, sheet, tick, share),
            None => shafts::draw(builder, camera, light, sheet, tick, share),
        }
    }

    /// Draws the streaks that show a current.
    pub fn draw_streaks(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        currents: &Currents,
        tick: u32,
    ) {
        shafts::draw_streaks(builder, camera, currents, self.additive.texture, tick);
    }
}
