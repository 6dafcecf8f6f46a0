//! Draws the halocline: a sheet of rippling haze, which is a floor from above and a ceiling from
//! below.
//!
//! It is drawn over the scenery, so the depth test cuts a line where it meets rock. It writes no
//! depth and comes before the hulls and the fish, so it hides nothing that the rules say is seen:
//! [`HaloclineView`](crate::render::HaloclineView) says how much of those shows across it.

use std::f32::consts::TAU;

use glam::{Vec3Swizzles, Vec4};

use super::SeaLight;
use crate::base::assets::{BoundedF32, Colour};
use crate::base::maths::{FastMinMax, Noise, cycle_phase, floor, to_i16, unit_vector};
use crate::gpu::frame::{Program, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::{GpuMesh, grid_triangles};
use crate::render::{DrawState, FrameBuilder, GpuResources, Image, StereoCamera, materials};
use crate::sim::sea::map::{Map, WaterDef};

/// The radii of the disc's rings, in thousandths of its reach. They crowd near the eye, where
/// the angle of view changes fastest.
const RINGS: [f32; 12] = [
    0.0, 25.0, 45.0, 70.0, 100.0, 140.0, 200.0, 280.0, 390.0, 540.0, 750.0, 1010.0,
];
const SECTORS: usize = 12;
const TRIANGLES: usize = (RINGS.len() - 1) * SECTORS * 2;
/// The corners of the screen lie beyond the near plane at this distance.
const NEAREST_M: f32 = 9.5;
/// It shows this far even where the water is murkier, since from above none of it is close.
const LEAST_REACH_M: f32 = 64.0;
const RIPPLE_TEXELS: usize = 64;
/// The one texture is laid twice, at these sizes. Ripples are where the two are level.
const TILES_M: [f32; 2] = [47.0, 29.0];
/// From above, the vertices' alpha is this at a glancing angle, less this for each unit of the
/// angle's sine. The material adds about a half.
const FLOOR_ALPHA: [f32; 2] = [0.95, 1.0];
/// What a floor adds to the frame, for each screen that it covers. It spares some of the backdrop.
const FLOOR_FILL: f32 = 0.75;

#[derive(Clone, Debug)]
pub struct HaloclineSheet {
    mesh: GpuMesh,
    ripples: Sampled,
    colour: Colour,
    /// The light in the water under it.
    pub light_below: SeaLight,
}

impl HaloclineSheet {
    /// There is none on a map with no halocline. `light` is the loaded light of the water above.
    pub fn new(map: &Map, light: &SeaLight, resources: &mut GpuResources) -> Option<Self> {
        let colour = map.halocline.as_ref()?.colour;
        let water = WaterDef {
            colours: colours_below(&map.water, colour),
            visibility_m: BoundedF32(light.visibility_m()),
            ..map.water.clone()
        };
        let columns = SECTORS + 1;
        let vertex = |index: usize| {
            let way = unit_vector((index % columns % SECTORS) as f32 * TAU / SECTORS as f32);
            (way * RINGS[index / columns]).to_array().map(to_i16)
        };
        let vertices: Vec<_> = (0..columns * RINGS.len()).map(vertex).collect();
        let noise = Noise {
            seed: 6,
            frequency: 5,
            octaves: 2,
        }
        .texels(RIPPLE_TEXELS);
        let ripples = Image::grey_from_fn(RIPPLE_TEXELS, RIPPLE_TEXELS, |x, y| {
            0.56 + 0.27 * noise[y * RIPPLE_TEXELS + x]
        });
        Some(Self {
            mesh: GpuMesh::new(resources, &vertices, &grid_triangles(columns, RINGS.len())),
            // With mipmaps the two layers would be level everywhere at a glancing angle.
            ripples: resources.create_texture(ripples.to_texture(
                TextureFormat::Luminance8,
                TextureFilter::Linear,
                Wrap::Repeat,
            )),
            colour,
            light_below: light.in_water(water, resources),
        })
    }

    /// Draws it `height_m` above the eye, or below if that is negative. It must not be 0.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        height_m: f32,
        tick: u32,
    ) {
        let Some(disc) = self.mesh.geometry(0..TRIANGLES) else {
            return;
        };
        // A ceiling is opaque, since nothing is drawn behind it. It is seen from its shaded side.
        let (thinning, brightness) = if height_m > 0.0 {
            ([0.0, 1.0, 0.0, 0.0], 0.7)
        } else {
            ([FLOOR_ALPHA[1], FLOOR_ALPHA[0], 0.0, 0.0], 0.88)
        };
        let scale = 1.0 / Vec4::new(TILES_M[0], TILES_M[0], TILES_M[1], TILES_M[1]);
        let (slow, quick) = (cycle_phase(tick, 2700), cycle_phase(tick, 1500));
        // Only the fraction of a repeating coordinate matters, and the GPU's floats are short.
        let start = camera.position.xzzx() * scale + Vec4::new(slow, 0.0, -slow, -quick);
        let reach_m = light.visibility_m().at_least(LEAST_REACH_M);
        if height_m < 0.0 {
            builder.spend_fill(FLOOR_FILL * camera.share_under(height_m / reach_m));
        }
        let uniforms = [
            [
                reach_m / 1000.0,
                height_m,
                light.visibility_m() / reach_m,
                NEAREST_M,
            ],
            (self.colour.0 * brightness).extend(0.0).into(),
            thinning,
            scale.into(),
            start.map(|it| it - floor(it) as f32).into(),
        ];
        // The hulls' thinner fog lets it be seen even in murky water.
        let DrawState(_, _, [fog, ..]) = light.vessel_state(tick);
        let textures = [fog, Some(self.ripples), Some(self.ripples)];
        let draw_state = DrawState(Program::Halocline, &materials::HALOCLINE, textures);
        builder.draw(draw_state, &uniforms, disc);
    }
}

/// The salt water is darker than the map's own, and lit by the haze and not by the sun.
fn colours_below(above: &WaterDef, haze: Colour) -> [Colour; 5] {
    let [_, _, middle, deep, deepest] = above.colours;
    [
        haze,
        deep.mix(haze, 0.55),
        deep.mix(middle, 0.25).scaled(0.8).mix(haze, 0.1),
        deep.mix(deepest, 0.5).scaled(0.85),
        deepest,
    ]
}
