//! Draws the parts of a map that stand out of the water: ice, rock and landmarks.

use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::pack_ice;
use crate::base::assets::model::Model;
use crate::gpu::frame::{Sampled, TextureFilter, TextureFormat, Wrap};
use crate::render::mesh::{GpuMesh, Mesh, MeshPacker, Sunlight};
use crate::render::underwater::{SeaLight, StainNoise, rock_mesh};
use crate::render::{FrameBuilder, GpuResources, Image, StereoCamera, shapes};
use crate::sim::sea::World;

/// Each square of this size is one draw. A packed position reaches well past its edges.
const CHUNK_M: f32 = 120.0;
/// With more triangles than this in view, which only a player's map can have, the nearest are
/// drawn.
const MAX_TRIANGLES: usize = 7000;

/// All that stands in one square.
#[derive(Clone, Debug)]
struct SkylineChunk {
    mesh: GpuMesh,
    triangles: usize,
    origin: Vec3,
    /// The bounding box, relative to `origin`.
    centre: Vec3,
    half: Vec3,
}

/// The chunks that have anything in them.
#[derive(Clone, Debug)]
pub struct Skyline {
    chunks: Vec<SkylineChunk>,
    /// Stands in for the texture of stone, which could not be made out so far off.
    plain: Sampled,
}

impl Skyline {
    pub fn new(world: &World, sunlight: Sunlight, resources: &mut GpuResources) -> Self {
        let mut packers: Vec<(Vec3, MeshPacker)> = Vec::new();
        for_each_above_water(world, |mut mesh| {
            mesh.retain(|at| at.y > -world.surface.height_m);
            let Some(first) = mesh.vertices.first() else {
                return;
            };
            let square: IVec2 = (first.position.xz() / CHUNK_M).as_ivec2();
            let origin = super::at_height((square.as_vec2() + 0.5) * CHUNK_M, 0.0);
            let known = packers.iter().position(|(its, _)| *its == origin);
            let index = known.unwrap_or_else(|| {
                packers.push((origin, MeshPacker::new(origin, sunlight)));
                packers.len() - 1
            });
            packers[index].1.add(&mesh, 1.0);
        });
        packers.retain(|(_, packer)| !packer.packed.triangles.is_empty());
        let chunk = |(origin, packer): &mut (Vec3, MeshPacker)| {
            let (low, high) = packer.take_extent();
            SkylineChunk {
                mesh: packer.upload(resources),
                triangles: packer.packed.triangles.len(),
                origin: *origin,
                centre: low.midpoint(high),
                half: (high - low) / 2.0,
            }
        };
        let chunks = packers.iter_mut().map(chunk).collect();
        let grey = Image::grey_from_uv(8, 8, |_| 0.5);
        let plain = grey.to_texture(TextureFormat::Rgba8, TextureFilter::Nearest, Wrap::Repeat);
        Self {
            chunks,
            plain: resources.create_texture(plain),
        }
    }

    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
    ) {
        let middle = |it: &SkylineChunk| it.origin - camera.position + it.centre;
        let seen = (self.chunks.iter()).filter(|it| camera.sees(middle(it), it.half, camera.far_m));
        let is_heavy = seen.clone().map(|it| it.triangles).sum::<usize>() > MAX_TRIANGLES;
        for chunk in seen.clone() {
            let mut triangles = chunk.triangles;
            if is_heavy {
                let rank = |it: &SkylineChunk| (middle(it).length_squared(), it.origin.to_array());
                let nearer = seen.clone().filter(|it| rank(it) < rank(chunk));
                let spent = nearer.map(|it| it.triangles).sum();
                triangles = triangles.min(MAX_TRIANGLES.saturating_sub(spent));
            }
            if let Some(geometry) = chunk.mesh.geometry(0..triangles) {
                let origin = chunk.origin - camera.position;
                let uniforms = [origin.extend(0.0).into()];
                builder.draw(light.scenery_state(tick, self.plain), &uniforms, geometry);
            }
        }
    }
}

/// Visits the mesh, in the world's space, of each thing that may reach the air.
fn for_each_above_water(world: &World, mut visit: impl FnMut(Mesh)) {
    if let Some(look) = &world.map.ice {
        let bergs = world.rocks.iter().filter(|rock| rock.is_ice);
        bergs.for_each(|berg| visit(pack_ice::peak(berg, look)));
        (world.floes.iter()).for_each(|floe| visit(pack_ice::floe(floe, look)));
    }
    let mut stone = None;
    for rock in world.rocks.iter().filter(|rock| !rock.is_ice) {
        if (rock.spine.iter()).any(|(centre, radius)| centre.y + radius > 0.0) {
            let stone = stone.get_or_insert_with(|| StainNoise::new(world.map.seed));
            visit(rock_mesh(rock, world, stone));
        }
    }
    let mut models: Vec<(&Arc<Model>, Mesh)> = Vec::new();
    for landmark in &world.landmarks {
        let is_afloat = landmark.to_world.translation.y == 0.0;
        let is_tall = || (landmark.capsules()).any(|it| it.a.max(it.b).y + it.radius > 0.0);
        if !is_afloat && !is_tall() {
            continue;
        }
        let known = (models.iter()).position(|(model, _)| Arc::ptr_eq(model, &landmark.model));
        let index = known.unwrap_or_else(|| {
            models.push((&landmark.model, shapes::model(&landmark.model)));
            models.len() - 1
        });
        let mut mesh = Mesh::default();
        mesh.append(&models[index].1, landmark.to_world, landmark.tint);
        visit(mesh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::sea::map::MAPS;

    #[test]
    fn nothing_is_ever_left_out_of_the_games_own_skylines() {
        for name in MAPS {
            let world = World::load(&RepoStorage, name).unwrap();
            let sunlight = Sunlight::new(&world.map.water, Vec3::Y);
            let Skyline { chunks, .. } =
                Skyline::new(&world, sunlight, &mut GpuResources::default());
            let triangles: usize = chunks.iter().map(|it| it.triangles).sum();
            println!("{name} {triangles}");
            assert!(triangles <= MAX_TRIANGLES, "{name}: {triangles}");
        }
    }
}
