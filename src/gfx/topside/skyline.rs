//! Draws what of a map stands out of the water: ice, rock and landmarks.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};

use super::pack_ice;
use crate::content::model::Model;
use crate::gfx::mesh::{Mesh, Uploaded};
use crate::gfx::packer::Packer;
use crate::gfx::underwater::{Light, Mottles, rock_mesh, solid_uniforms};
use crate::gfx::{Canvas, Lens, Stock, shapes};
use crate::sea::Place;

/// Each square of this size is one draw. A packed position reaches well past its edges.
const DISTRICT_M: f32 = 120.0;

/// All that stands in one square.
#[derive(Clone, Debug)]
struct District {
    mesh: Uploaded,
    triangles: usize,
    origin: Vec3,
    /// Its box, from the origin.
    centre: Vec3,
    half: Vec3,
}

/// The squares that have anything in them.
#[derive(Clone, Debug)]
pub struct Skyline(Vec<District>);

impl Skyline {
    /// Makes their meshes.
    pub fn new(place: &Place, stock: &mut Stock) -> Self {
        let mut packers: Vec<(Vec3, Packer)> = Vec::new();
        for_each_above_water(place, |mut mesh| {
            mesh.keep_where(|at| at.y > -place.surface.height_m);
            let Some(first) = mesh.vertices.first() else {
                return;
            };
            let square: IVec2 = (first.position.xz() / DISTRICT_M).as_ivec2();
            let origin = super::raised((square.as_vec2() + 0.5) * DISTRICT_M, 0.0);
            let known = packers.iter().position(|(its, _)| *its == origin);
            let index = known.unwrap_or_else(|| {
                packers.push((origin, Packer::new(origin)));
                packers.len() - 1
            });
            packers[index].1.add(&mesh);
        });
        packers.retain(|(_, packer)| !packer.triangles.is_empty());
        let district = |(origin, packer): &(Vec3, Packer)| {
            let (low, high) = packer.extent_from(0);
            District {
                mesh: packer.upload(stock),
                triangles: packer.triangles.len(),
                origin: *origin,
                centre: low.midpoint(high),
                half: (high - low) / 2.0,
            }
        };
        Self(packers.iter().map(district).collect())
    }

    /// Draws those that are in sight.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, light: &Light, tick: u32) {
        for district in &self.0 {
            let origin = district.origin - lens.position;
            if lens.sees(origin + district.centre, district.half, lens.far_m)
                && let Some(geometry) = district.mesh.geometry(0..district.triangles)
            {
                let uniforms = solid_uniforms(Affine3A::from_translation(origin), 0.0, None);
                canvas.draw(light.solid(tick), &uniforms, geometry);
            }
        }
    }
}

/// Gives the mesh, in the world's space, of each thing that may reach the air.
fn for_each_above_water(place: &Place, mut visit: impl FnMut(Mesh)) {
    if let Some(look) = &place.map.ice {
        let bergs = place.rocks.iter().filter(|rock| rock.is_ice);
        bergs.for_each(|berg| visit(pack_ice::peak(berg, look)));
        (place.floes.iter()).for_each(|floe| visit(pack_ice::floe(floe, look)));
    }
    let mut stone = None;
    for rock in place.rocks.iter().filter(|rock| !rock.is_ice) {
        if (rock.spine.iter()).any(|(centre, radius)| centre.y + radius > 0.0) {
            let stone = stone.get_or_insert_with(|| Mottles::new(place.map.seed));
            visit(rock_mesh(rock, place, stone));
        }
    }
    let mut models: Vec<(&Arc<Model>, Mesh)> = Vec::new();
    for landmark in &place.landmarks {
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
