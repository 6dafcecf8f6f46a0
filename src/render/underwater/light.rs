//! The light under water: fog, sun and caustics.
//!
//! The depth buffer's range leaves the GPU's fog table no use, so the fog is a small texture that
//! each vertex looks up. Across it runs the water's colour, by how steeply the eye looks up from
//! its depth; along it runs how much the water hides, by distance. The backdrop reads the same
//! texture, so a distant thing fades into exactly the colour behind it.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::patterns::{self, CAUSTIC_FRAMES};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, floor, ramp, rough_sine, smooth_ramp};
use crate::gpu::frame::{Material, Program, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::Sunlight;
use crate::render::{DrawState, GpuResources, Image, StereoCamera, materials};
use crate::sim::sea::map::WaterDef;

/// The eye sees the colour of the water this far along its line of sight.
const GAZE_M: f32 = 60.0;
/// The heights that the first and last of a map's water colours stand for.
const BRIGHTEST_M: f32 = 22.0;
const DARKEST_M: f32 = -66.0;
/// In a map with darkness, the last colour stands for this far under the top of that.
const DARK_SPAN_M: f32 = 110.0;
/// With its lamps out, a boat in the dark sees all as if this share of the way to the end of sight.
const UNLIT_SHARE: f32 = 0.24;
const FOG_TEXELS: [usize; 2] = [128, 64];
const TICKS_PER_CAUSTIC_FRAME: u32 = 4;
const CAUSTIC_TILE_M: f32 = 11.0;
const SWAY_TICKS: u32 = 290;
/// The light of the brightest blast on a hull.
const GLARE: Vec4 = Vec4::new(0.9, 0.5, 0.15, 0.0);

#[derive(Clone, Copy, Debug)]
enum Medium {
    Water,
    Air,
}

/// A map's light, and its textures.
#[derive(Clone, Debug)]
pub struct SeaLight {
    water: WaterDef,
    pub sunlight: Sunlight,
    medium: Medium,
    fog: Sampled,
    /// A fog that closes in later but as wholly, so that a hull shows at the range of a fight.
    hull_fog: Sampled,
    no_grain: Sampled,
    caustics: Vec<Sampled>,
    /// Where there are no caustics, the one pattern that glints on the surface.
    glints: Option<Sampled>,
    /// Whether the caustics are one picture, and not a loop.
    has_still_caustics: bool,
}

impl SeaLight {
    pub const TO_SUN: Vec3 = Vec3::new(0.36, 0.912, 0.197);
    /// How many calls of [`load_step`](Self::load_step) it needs.
    pub const LOAD_STEPS: usize = CAUSTIC_FRAMES;

    /// Makes the fog. Call [`load_step`](Self::load_step) for the caustics.
    pub fn new(water: &WaterDef, resources: &mut GpuResources) -> Self {
        let [fog, hull_fog] = fog_textures(water, resources);
        Self {
            water: water.clone(),
            sunlight: Sunlight::new(water, Self::TO_SUN),
            medium: Medium::Water,
            fog,
            hull_fog,
            no_grain: repeating_texture(&Image::grey_from_uv(8, 8, |_| 0.47), resources),
            caustics: Vec::new(),
            glints: (!water.caustics).then(|| repeating_texture(&patterns::caustics(0), resources)),
            has_still_caustics: !water.caustics,
        }
    }

    /// The light above the surface, where `air` stands for the water: a thin haze of its first
    /// colour, and no caustics. It needs no more loading.
    pub fn in_air(air: WaterDef, to_sun: Vec3, resources: &mut GpuResources) -> Self {
        let haze = Image::from_uv(8, 64, |spot| air.colours[0].with_alpha(air_fog(spot.y)));
        let fog = resources.create_texture(haze.to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Linear,
            Wrap::Clamp,
        ));
        let no_grain = repeating_texture(&Image::grey_from_uv(8, 8, |_| 0.5), resources);
        Self {
            sunlight: Sunlight::new(&air, to_sun),
            water: air,
            medium: Medium::Air,
            fog,
            hull_fog: fog,
            has_still_caustics: true,
            no_grain,
            caustics: vec![
                repeating_texture(&Image::grey_from_uv(8, 8, |_| 0.0), resources);
                CAUSTIC_FRAMES
            ],
            glints: None,
        }
    }

    /// The same light with a single, drifting frame of caustics, which is enough for the dock.
    pub fn rippled(&self, resources: &mut GpuResources) -> Self {
        Self {
            caustics: vec![repeating_texture(&patterns::caustics(0), resources); CAUSTIC_FRAMES],
            has_still_caustics: true,
            ..self.clone()
        }
    }

    /// The same light in water of other colours. It must be loaded first.
    pub(super) fn in_water(&self, water: WaterDef, resources: &mut GpuResources) -> Self {
        let [fog, hull_fog] = fog_textures(&water, resources);
        Self {
            water,
            fog,
            hull_fog,
            ..self.clone()
        }
    }

    /// Changes the [`uniforms`](Self::uniforms) for a blast's `glare`, which lights the water and the
    /// hulls, and for the halocline's `haze`, which closes in. Both run from 0 to 1, and cost no fill.
    pub fn disturb(uniforms: &mut [[f32; 4]], glare: f32, haze: f32) {
        if let [fog, _, _, _, _, _, _, _, sky, ..] = uniforms {
            fog[2] -= 0.4 * glare + 0.25 * haze;
            fog[3] += 0.55 * haze;
            *sky = (Vec4::from(*sky) + GLARE * glare).into();
        }
    }

    /// Closes the dark in on the [`uniforms`](Self::uniforms), as a boat's lamps go from 1 to 0.
    pub fn dim(uniforms: &mut [[f32; 4]], lamplight: f32) {
        if let [fog, ..] = uniforms {
            let share = UNLIT_SHARE * (1.0 - lamplight);
            fog[1] *= 1.0 - share;
            fog[3] += share;
        }
    }

    /// Makes one more frame of the caustics, if any is missing.
    pub fn load_step(&mut self, resources: &mut GpuResources) {
        if self.is_loaded() {
            return;
        }
        let frame = self.caustics.len();
        self.caustics.push(match self.caustics.first() {
            _ if self.water.caustics => repeating_texture(&patterns::caustics(frame), resources),
            Some(&blank) => blank,
            None => repeating_texture(&Image::grey_from_uv(8, 8, |_| 0.03), resources),
        });
    }

    /// Nothing can be drawn in this light until it is loaded.
    pub fn is_loaded(&self) -> bool {
        self.caustics.len() == CAUSTIC_FRAMES
    }

    /// The distance at which the fog hides everything.
    pub fn visibility_m(&self) -> f32 {
        *self.water.visibility_m
    }

    /// How bright the water overhead is, from 0 to 1 for a sunlit reef.
    pub fn daylight(&self) -> f32 {
        (self.water.colours[0].0.element_sum() / 2.3).at_most(1.0)
    }

    /// How brightly fish are drawn. Silver catches what light there is, so they dim less than the
    /// water does, and in the dark they shine.
    pub fn fish_brightness(&self) -> f32 {
        (self.water.dark).map_or(0.65 + 0.35 * self.daylight(), |_| 1.45)
    }

    /// The height that the last of the water's colours stands for.
    fn darkest_m(&self) -> f32 {
        (self.water.dark).map_or(DARKEST_M, |dark| -*dark.below_m - DARK_SPAN_M)
    }

    /// How much of a thing shows through the fog at a distance, from 0 to 1.
    pub fn clarity(&self, distance_m: f32) -> f32 {
        let share = distance_m / self.visibility_m();
        1.0 - match self.medium {
            Medium::Water => water_fog(share),
            Medium::Air => air_fog(share),
        }
    }

    /// The colour of the water seen from a height, looking up at an angle with this sine.
    pub fn colour(&self, height_m: f32, rise: f32) -> Colour {
        water_colour(
            &self.water,
            ramp(height_m + rise * GAZE_M, BRIGHTEST_M, self.darkest_m()),
        )
    }

    /// In the dark, what lives makes its own light, and shows from further than the ground does.
    fn living_fog(&self) -> Sampled {
        self.water.dark.map_or(self.fog, |_| self.hull_fog)
    }

    /// A draw state with the fog as its only texture.
    pub fn fog_state(&self, program: Program, material: &'static Material) -> DrawState {
        DrawState(program, material, [Some(self.living_fog()), None, None])
    }

    /// For the seabed and rock, with their texture of stone and sand.
    pub fn scenery_state(&self, tick: u32, stone: Sampled) -> DrawState {
        DrawState(
            Program::Scenery,
            &materials::SCENERY,
            [self.fog, self.caustics(tick), stone].map(Some),
        )
    }

    /// For plants, with the atlas of their patterns.
    pub fn growth_state(&self, atlas: Sampled) -> DrawState {
        let textures = [Some(self.living_fog()), Some(atlas), None];
        DrawState(Program::Growth, &materials::GROWTH, textures)
    }

    /// For what moves.
    pub fn vessel_state(&self, tick: u32) -> DrawState {
        DrawState(
            Program::Solid,
            &materials::SOLID,
            [self.hull_fog, self.caustics(tick), self.no_grain].map(Some),
        )
    }

    /// Its second layer of ripples runs backward in time, so it takes the opposite shift.
    pub fn surface_state(&self, tick: u32) -> DrawState {
        let glints = |tick| self.glints.unwrap_or(self.caustics(tick));
        DrawState(
            Program::Surface,
            &materials::SURFACE,
            [self.fog, glints(tick), glints(!tick)].map(Some),
        )
    }

    fn caustics(&self, tick: u32) -> Sampled {
        self.caustics[(tick / TICKS_PER_CAUSTIC_FRAME) as usize % CAUSTIC_FRAMES]
    }

    /// What to add to the caustics' coordinates at a tick.
    pub fn caustic_shift(&self, tick: u32) -> f32 {
        if self.has_still_caustics {
            0.0
        } else {
            patterns::caustic_shift(tick / TICKS_PER_CAUSTIC_FRAME)
        }
    }

    /// The uniforms that follow the projection. Each of the sea's shaders takes the first few.
    pub fn uniforms(&self, camera: &StereoCamera, tick: u32) -> [[f32; 4]; 9] {
        let eye = camera.position;
        let per_m = 1.0 / (self.darkest_m() - BRIGHTEST_M);
        let fog = [
            GAZE_M * per_m,
            1.0 / self.visibility_m(),
            (eye.y - BRIGHTEST_M) * per_m,
            0.0,
        ];
        let [fade_per_m, fade_at_the_eye] = StereoCamera::NEAR_FADE;
        let sway = cycle_phase(tick, SWAY_TICKS);
        // The caustics follow x and z, and lean with height as the sun does.
        let scale = 1.0 / CAUSTIC_TILE_M;
        let sun = Self::TO_SUN.xz() / -Self::TO_SUN.y;
        let slant = Vec2::new(sun.x, sun.y - 0.3) * scale;
        let drift = Vec2::new(cycle_phase(tick, 1300), cycle_phase(tick, 2900));
        let start = eye.xz() * scale + eye.y * slant - drift + self.caustic_shift(tick);
        // Only the fraction of a repeating coordinate matters, and the GPU's floats are short.
        let start = start.map(|it| it - floor(it) as f32);
        [
            fog,
            (camera.forward * fade_per_m).extend(fade_at_the_eye).into(),
            self.sunlight.absorption_per_m.extend(eye.y).into(),
            [-rough_sine(sway + 0.25), -rough_sine(sway), 0.0, 0.0],
            [scale; 4],
            [slant.x, slant.y, 0.0, 0.0],
            [start.x, start.y, 0.0, 0.0],
            self.sunlight.sun.extend(0.0).into(),
            self.sunlight.sky.extend(0.0).into(),
        ]
    }
}

/// The fog for all else, and the fog for hulls.
fn fog_textures(water: &WaterDef, resources: &mut GpuResources) -> [Sampled; 2] {
    let [across, along] = FOG_TEXELS;
    let share = |texel: usize, texels: usize| (texel as f32 + 0.5) / texels as f32;
    let colour = |x| water_colour(water, share(x, across)).opaque();
    let colours: Vec<_> = (0..across).map(colour).collect();
    let mut fog = |thickness: fn(f32) -> f32| {
        let alpha = |y| Colour::WHITE.with_alpha(thickness(share(y, along)))[3];
        let alphas: Vec<_> = (0..along).map(alpha).collect();
        let image = Image::from_fn(across, along, |x, y| {
            let [red, green, blue, _] = colours[x];
            [red, green, blue, alphas[y]]
        });
        resources.create_texture(image.to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Linear,
            Wrap::Clamp,
        ))
    };
    [
        fog(water.dark.map_or(water_fog, |_| dark_fog)),
        fog(|share| 0.58 * water_fog(share) + 0.42 * ramp(share, 0.8, 0.97)),
    ]
}

fn repeating_texture(image: &Image, resources: &mut GpuResources) -> Sampled {
    resources.create_texture(image.to_texture(
        TextureFormat::Luminance8,
        TextureFilter::Mipmapped,
        Wrap::Repeat,
    ))
}

/// A smooth curve through the map's water colours, from the brightest at 0 to the darkest at 1.
fn water_colour(water: &WaterDef, share: f32) -> Colour {
    let last = water.colours.len() - 1;
    let along = share * last as f32;
    let nearest = (along + 0.5) as usize;
    let [before, here, after] = [nearest.saturating_sub(1), nearest, (nearest + 1).min(last)]
        .map(|stop| water.colours[stop]);
    let t = along + 0.5 - nearest as f32;
    before
        .mix(here, 0.5 + t / 2.0)
        .mix(here.mix(after, t / 2.0), t)
}

/// How much the air hides at a share of the visibility: little, until near the end.
#[inline(never)]
fn air_fog(share: f32) -> f32 {
    0.55 * ramp(share, 0.08, 0.97) + 0.45 * ramp(share, 0.82, 0.97)
}

/// How much the water hides at a share of the visibility. It is whole a little before the end.
fn water_fog(share: f32) -> f32 {
    let clear = 1.0 - ramp(share, 0.12, 0.97);
    1.0 - clear * (0.9 + 0.1 * clear)
}

/// The same in the dark. The near ground is in a boat's own light, and beyond that little is left but
/// the pools of other lights.
fn dark_fog(share: f32) -> f32 {
    0.5 * smooth_ramp(share, 0.22, 0.66) + 0.5 * ramp(share, 0.7, 0.97)
}
