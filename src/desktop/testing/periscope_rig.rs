//! Draws the world above the surface without a running game.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use crate::base::assets::model::Model;
use crate::base::assets::{RepoStorage, load_toml};
use crate::base::maths::{direction, rotation};
use crate::gpu::frame::{BufferId, Frame, RenderTarget, STREAM_BYTES};
use crate::gpu::pica::{Pica, Screenshot};
use crate::render::above_water::AboveWater;
use crate::render::underwater::{VesselMesh, VesselPose};
use crate::render::{FrameBuilder, GpuResources, QuadBatch, StereoCamera, StereoPass, WorldDraws};
use crate::sim::combat::{Ship, ShipKind, Team};
use crate::sim::sea::{Weather, World};

pub const WEATHERS: [Weather; 4] = [Weather::Day, Weather::Dusk, Weather::Storm, Weather::Night];
pub const SHIPS: [&str; 5] = ["freighter", "tanker", "destroyer", "corvette", "tender"];
const SPEED_M_PER_S: f32 = 6.0;

/// A periscope at a map's first base in one weather, and the GPU that draws for it.
pub struct PeriscopeRig {
    pub world: World,
    above_water: AboveWater,
    ships: [VesselMesh; SHIPS.len()],
    quad_indices: BufferId,
    resources: GpuResources,
    pub pica: Pica,
    pub frame: Frame,
}

/// Where a ship lies, broadside on: its bearing off the line of sight, and its range.
#[derive(Clone, Copy)]
pub struct ShipPlacement {
    pub off_rad: f32,
    pub range_m: f32,
    pub is_hit: bool,
}

impl PeriscopeRig {
    pub fn new(map: &str, weather: Weather) -> Self {
        let mut world = World::load(&RepoStorage, map).unwrap();
        let mut resources = GpuResources::default();
        weather.apply_to(&mut world, &RepoStorage).unwrap();
        let model = |name| load_toml::<Model>(&RepoStorage, "models", name).unwrap();
        Self {
            above_water: AboveWater::new(&RepoStorage, &world, weather, &mut resources).unwrap(),
            ships: SHIPS.map(|name| VesselMesh::new(&model(name), None, &mut resources)),
            quad_indices: QuadBatch::create_indices(&mut resources),
            pica: Pica::new().unwrap(),
            frame: Frame::default(),
            world,
            resources,
        }
    }

    pub fn render(
        &mut self,
        bearing_rad: f32,
        zoom: f32,
        tick: u32,
        placements: &[ShipPlacement],
    ) -> Screenshot {
        let above_water = &self.above_water;
        let world = &self.world;
        let afloat = |at: Vec3| at.with_y(world.surface.height(at.x, at.z, tick));
        let base = world.map.bases[0].0;
        let eye = afloat(Vec3::new(base.x, 0.0, base.y)) + Vec3::Y * 2.5;
        let forward = direction(bearing_rad, 0.0);
        let right = forward.cross(Vec3::Y);
        let camera = &StereoCamera::new(eye, forward, right, above_water.far_m(), 1.0).zoomed(zoom);
        let spot = |ship: &ShipPlacement| {
            afloat(eye + direction(bearing_rad + ship.off_rad, 0.0) * ship.range_m)
        };
        let course_rad = bearing_rad + 1.3;

        let mut stream = vec![0; STREAM_BYTES / 4];
        let builder = &mut FrameBuilder::new(&mut self.frame, &mut stream);
        let wakes = above_water.wakes(camera, above_water.light(), world, tick);
        let hull = |index: usize| {
            let kind = ShipKind::ALL[index % SHIPS.len()];
            let route = [spot(&placements[index]).xz()].into_iter().collect();
            let mut ship = Ship::new(kind, Team::Red, route, SPEED_M_PER_S, world);
            ship.bearing_rad = course_rad;
            ship.capsule()
        };
        let solid = builder.record(|builder| {
            above_water.draw(builder, camera, world, tick);
            let mut quads = QuadBatch::new(builder, self.quad_indices);
            for (index, ship) in placements.iter().enumerate() {
                wakes.draw_wake(&mut quads, &hull(index), SPEED_M_PER_S);
                if ship.is_hit {
                    wakes.draw_track(&mut quads, eye, spot(ship), 1.2);
                }
            }
            drop(quads);
            for (ship, vessel) in placements.iter().zip(self.ships.iter().cycle()) {
                let turn = rotation(Vec3::Y, -course_rad);
                let pose = VesselPose::still(Affine3A::from_rotation_translation(turn, spot(ship)));
                vessel.draw(builder, camera, above_water.light(), tick, &pose);
            }
        });
        let translucent = builder.record(|builder| {
            let quads = &mut QuadBatch::new(builder, self.quad_indices);
            for (index, ship) in placements.iter().enumerate() {
                let at = spot(ship);
                let astern = -direction(course_rad, 0.0);
                wakes.draw_bow_wave(quads, &hull(index), SPEED_M_PER_S);
                above_water.draw_smoke(quads, camera, at + Vec3::Y * 8.0, tick, ship.is_hit);
                if ship.is_hit {
                    above_water.draw_plume(
                        quads,
                        camera,
                        at - astern * 9.0,
                        (tick % 100) as f32 / 100.0,
                    );
                }
            }
            above_water.draw_weather(quads, camera, tick);
        });
        let draws = WorldDraws {
            surface_m: None,
            clear_colour: above_water.clear_colour(),
            light: &above_water.light().uniforms(camera, tick),
            solid,
            translucent,
        };
        let pass = StereoPass {
            camera,
            depth_of_field: false,
            quad_indices: self.quad_indices,
        };
        pass.submit(builder, &draws, 0..0);
        self.resources.flush_uploads(&mut self.frame);
        (self.pica.run(&self.frame, bytemuck::cast_slice(&stream))).unwrap();
        self.pica.screenshot(RenderTarget::Left)
    }
}
