//! The shipyard's top screen: a boat on a turning cradle, in a lamplit dock.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::underwater::{SeaLight, VesselMesh, VesselPose};
use super::{
    FlatVertex, FrameBuilder, GpuResources, Image, QuadBatch, QuadMaterial, StereoCamera,
    StereoPass, WorldDraws, materials,
};
use crate::base::assets::model::{Model, point};
use crate::base::assets::{BoundedF32, Colour, Diagnostic, Storage, load_toml};
use crate::base::maths::{FastMinMax, cycle_phase, direction, rotation, smooth_ramp, unit_vector};
use crate::gpu::frame::{BufferId, Material, Sampled, TextureFilter, TextureFormat, Wrap};
use crate::sim::sea::map::WaterDef;

/// From the eye to the boat's middle, so that a bow which swings past stays behind the screen.
const EYE_M: f32 = 18.4;
const LOOK_DOWN_RAD: f32 = 0.2;
/// The boat's axis is at 0. Looking a little over it sets it between the cards of text.
const GAZE_HEIGHT_M: f32 = 1.1;
/// A boat of 10 m is shown this long. Others scale by the square root of their length, so small
/// ones still fill the view.
const SHOWN_M: f32 = 15.0;
/// Over the viewer's left shoulder.
const TO_LAMP: Vec3 = Vec3::new(-0.36, 0.72, 0.593);
/// Just over the turntable's deck and rails.
const SHADOW_HEIGHT_M: f32 = -4.4;
const HALO_M: f32 = 2.6;
const SOFT_SPOT_TEXELS: usize = 16;
const VISIBILITY_M: f32 = 120.0;
const GLOOM: Colour = Colour::hex(0x07_141e);
const LAMPLIGHT: Colour = Colour::hex(0xff_a848);

/// The dock's meshes and light.
#[derive(Clone, Debug)]
pub struct Turntable {
    light: SeaLight,
    ripples: SeaLight,
    /// A soft spot, for halos and the shadow.
    soft_spot: Sampled,
    lamps: Vec<Vec3>,
    dock: VesselMesh,
    platform: VesselMesh,
    cradle: VesselMesh,
}

impl Turntable {
    pub fn new(storage: &dyn Storage, resources: &mut GpuResources) -> Result<Self, Diagnostic> {
        let air = WaterDef {
            colours: [GLOOM; 5],
            visibility_m: BoundedF32(VISIBILITY_M),
            sun: Colour::hex(0xa8_9878),
            sky: Colour::hex(0x90_9cac),
            at_depth: Colour::WHITE,
            ..WaterDef::default()
        };
        let light = SeaLight::in_air(air, TO_LAMP, resources);
        let soft_spot = Image::grey_from_uv(SOFT_SPOT_TEXELS, SOFT_SPOT_TEXELS, |spot| {
            smooth_ramp(spot.distance(Vec2::splat(0.5)), 0.47, 0.0)
        });
        let dock: Model = load_toml(storage, "models", "dock")?;
        let lamps = dock.parts.iter().take(1).flat_map(|lamp| &lamp.at);
        let mut piece = |name| {
            load_toml(storage, "models", name).map(|it| VesselMesh::new(&it, None, resources))
        };
        Ok(Self {
            platform: piece("turntable")?,
            cradle: piece("cradle")?,
            dock: VesselMesh::new(&dock, None, resources),
            lamps: lamps.map(point).collect(),
            soft_spot: resources.create_texture(soft_spot.to_texture(
                TextureFormat::Luminance8,
                TextureFilter::Linear,
                Wrap::Clamp,
            )),
            ripples: light.rippled(resources),
            light,
        })
    }

    /// Adds all the steps of the top screen. At a `turn_rad` of 0 the bow points away.
    #[expect(clippy::too_many_arguments, reason = "it draws a whole screen")]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        quad_indices: BufferId,
        boat: &VesselMesh,
        length_m: f32,
        turn_rad: f32,
        tick: u32,
        slider: f32,
        hud: Range<usize>,
    ) {
        let forward = direction(0.0, -LOOK_DOWN_RAD);
        let eye = Vec3::Y * GAZE_HEIGHT_M - forward * EYE_M;
        let camera = &StereoCamera::new(eye, forward, Vec3::X, VISIBILITY_M, slider);
        let turned = Affine3A::from_quat(rotation(Vec3::Y, turn_rad));
        let scale = SHOWN_M / (10.0 * length_m.at_least(1.0)).sqrt();
        let shown = turned * Affine3A::from_scale(Vec3::splat(scale));
        let under = shown * Affine3A::from_translation(Vec3::NEG_Y * boat.belly_m());
        let wag = |period_ticks| unit_vector(cycle_phase(tick, period_ticks) * TAU).y * 0.3;
        let on_show = VesselPose {
            joints_rad: [cycle_phase(tick, 100) * TAU, wag(310), wag(430)],
            ..VesselPose::still(shown)
        };
        let solid = builder.record(|builder| {
            for (piece, light, pose) in [
                (boat, &self.light, on_show),
                (&self.cradle, &self.light, VesselPose::still(under)),
                (&self.platform, &self.light, VesselPose::still(turned)),
                (
                    &self.dock,
                    &self.ripples,
                    VesselPose::still(Affine3A::IDENTITY),
                ),
            ] {
                piece.draw(builder, camera, light, tick, &pose);
            }
        });
        let translucent = builder.record(|builder| {
            let quads = &mut QuadBatch::new(builder, quad_indices);
            let spans = [Vec3::X * 3.4, Vec3::Z * 5.6].map(|span| turned.transform_vector3(span));
            let shadow = Vec3::Y * SHADOW_HEIGHT_M - eye;
            self.soft_spot(
                quads,
                &materials::CLOUD,
                shadow,
                spans,
                GLOOM.with_alpha(0.85),
            );
            for &lamp in &self.lamps {
                let spans = [camera.right * HALO_M, camera.up * HALO_M];
                self.soft_spot(
                    quads,
                    &materials::GLOW,
                    lamp - eye,
                    spans,
                    LAMPLIGHT.with_alpha(0.5),
                );
            }
        });
        let [clear @ .., _] = GLOOM.opaque();
        let world = WorldDraws {
            surface_m: None,
            clear_colour: clear,
            light: &self.light.uniforms(camera, tick),
            solid,
            translucent,
        };
        StereoPass {
            camera,
            depth_of_field: true,
            quad_indices,
        }
        .submit(builder, &world, hud);
    }

    fn soft_spot(
        &self,
        quads: &mut QuadBatch,
        material: &'static Material,
        centre: Vec3,
        [across, along]: [Vec3; 2],
        colour: [u8; 4],
    ) {
        let quad_material = QuadMaterial::new(
            material,
            self.soft_spot,
            Vec2::splat(SOFT_SPOT_TEXELS as f32),
        );
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let texel = quad_material.texel(0, Vec2::new(x, y));
            FlatVertex::new(centre + across * x + along * y, texel, colour)
        });
        quads.add(&quad_material, corners);
    }
}
