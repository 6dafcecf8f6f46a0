//! Draws a boat without a running game, in open water or on the turntable.

use glam::{Affine3A, Vec3};

use crate::base::assets::model::Model;
use crate::base::assets::paint::Paint;
use crate::base::assets::{RepoStorage, load_toml};
use crate::base::maths::{direction, rotation};
use crate::gpu::frame::{BufferId, Frame, RenderTarget, STREAM_BYTES};
use crate::gpu::pica::{Pica, Screenshot};
use crate::render::underwater::{SeaLight, VesselMesh, VesselPose};
use crate::render::{
    FrameBuilder, GpuResources, QuadBatch, StereoCamera, StereoPass, Turntable, WorldDraws,
};
use crate::sim::sea::Map;

/// Each boat's model, length and hull radius.
pub const BOATS: [(&str, f32, f32); 24] = [
    ("dabchick", 9.0, 1.3),
    ("sprat", 7.0, 1.0),
    ("garfish", 10.0, 1.0),
    ("limpet", 8.0, 1.7),
    ("pike", 10.0, 1.3),
    ("skate", 8.0, 1.4),
    ("grebe", 9.0, 1.3),
    ("lamprey", 9.0, 1.1),
    ("nautilus", 7.0, 1.6),
    ("dogfish", 9.0, 1.3),
    ("angler", 8.0, 1.5),
    ("walrus", 10.0, 1.7),
    ("wrasse", 8.0, 1.0),
    ("urchin", 7.0, 1.6),
    ("cuttle", 9.0, 1.2),
    ("narwhal", 10.0, 1.2),
    ("moray", 10.0, 1.0),
    ("lionfish", 9.0, 1.2),
    ("manatee", 10.0, 1.7),
    ("puffer", 8.0, 1.7),
    ("medusa", 8.0, 1.6),
    ("mimic", 9.0, 1.1),
    ("hammerhead", 9.0, 1.3),
    ("mantis", 9.0, 1.2),
];
pub const BOSSES: [(&str, f32, f32); 2] = [("dredger", 22.0, 3.5), ("leviathan", 28.0, 4.0)];

pub fn model(name: &str) -> Model {
    load_toml(&RepoStorage, "models", name).unwrap()
}

/// A GPU, with the resources to draw a vessel in open water or on the turntable.
pub struct BoatRig {
    pub pica: Pica,
    pub frame: Frame,
    resources: GpuResources,
    light: SeaLight,
    turntable: Turntable,
    quad_indices: BufferId,
}

impl BoatRig {
    pub fn new() -> Self {
        let mut resources = GpuResources::default();
        let reef: Map = load_toml(&RepoStorage, "maps", "reef").unwrap();
        let mut light = SeaLight::new(&reef.water, &mut resources);
        light.load_step(&mut resources);
        Self {
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            turntable: Turntable::new(&RepoStorage, &mut resources).unwrap(),
            quad_indices: QuadBatch::create_indices(&mut resources),
            resources,
            light,
        }
    }

    pub fn vessel(&mut self, name: &str, paint: Option<&Paint>) -> VesselMesh {
        VesselMesh::new(&model(name), paint, &mut self.resources)
    }

    fn render(&mut self, list: impl FnOnce(&mut FrameBuilder, &Self)) -> Screenshot {
        let mut frame = Frame::default();
        let mut stream = vec![0; STREAM_BYTES / 4];
        list(&mut FrameBuilder::new(&mut frame, &mut stream), self);
        self.resources.flush_uploads(&mut frame);
        (self.pica.run(&frame, bytemuck::cast_slice(&stream))).unwrap();
        self.frame = frame;
        self.pica.screenshot(RenderTarget::Left)
    }

    /// Draws a vessel in open water, from the chase camera's height. At a `turn_rad` of 0 it shows
    /// its stern.
    pub fn at_sea(
        &mut self,
        vessel: &VesselMesh,
        range_m: f32,
        turn_rad: f32,
        opacity: f32,
    ) -> Screenshot {
        let forward = direction(0.0, -0.3);
        let spot = Vec3::NEG_Y * 12.0;
        let camera = &StereoCamera::new(spot - forward * range_m, forward, Vec3::X, 90.0, 0.0);
        let pose = VesselPose {
            to_world: Affine3A::from_rotation_translation(rotation(Vec3::Y, turn_rad), spot),
            joints_rad: [0.3, 0.1, 0.1],
            opacity,
        };
        self.render(|builder, rig| {
            let world = WorldDraws {
                surface_m: None,
                clear_colour: [18, 128, 176],
                light: &rig.light.uniforms(camera, 0),
                solid: builder.record(|builder| vessel.draw(builder, camera, &rig.light, 0, &pose)),
                translucent: 0..0,
            };
            let pass = StereoPass {
                camera,
                depth_of_field: false,
                quad_indices: rig.quad_indices,
            };
            pass.submit(builder, &world, 0..0);
        })
    }

    pub fn on_turntable(&mut self, boat: &VesselMesh, length_m: f32, turn_rad: f32) -> Screenshot {
        self.render(|builder, rig| {
            let indices = rig.quad_indices;
            (rig.turntable).draw(builder, indices, boat, length_m, turn_rad, 40, 1.0, 0..0);
        })
    }
}
