//! Makes the meshes of a cavern's roof.

use glam::Vec3;

use super::scenery::StainNoise;
use crate::base::maths::{FastMinMax, ramp, smooth_ramp};
use crate::render::mesh::{Mesh, Vertex, grid_triangles};
use crate::sim::sea::map::RoofDef;
use crate::sim::sea::{Roof, Seabed, World};

/// Cells along the side of a quarter of a block, and corners.
const CELLS: usize = Roof::CELLS_PER_BLOCK / 2;
const CORNERS: usize = CELLS + 1;
/// A triangle is left out if all its corners are about this far under the seabed.
const BURIED_M: f32 = 6.0;
/// No sun reaches it, so it shows this much of its colour by the light that the water scatters.
const GLOW: f32 = 0.55;

/// The roof over a quarter of a block, in the world's space, on a map that has one. Its corners are
/// the very ones that [`Roof::height`] uses.
pub fn roof_mesh(
    world: &World,
    [east, south]: [usize; 2],
    [right, down]: [usize; 2],
    noise: &StainNoise,
) -> Option<Mesh> {
    let (roof, look) = world.roof.as_ref().zip(world.map.roof.as_ref())?;
    let (west, north) = ((2 * east + right) * CELLS, (2 * south + down) * CELLS);
    let vertex = |index: usize| {
        let (east, south) = (west + index % CORNERS, north + index / CORNERS);
        corner(roof, look, [east as i32, south as i32], noise)
    };
    let mut mesh = Mesh {
        vertices: (0..CORNERS * CORNERS).map(vertex).collect(),
        triangles: grid_triangles(CORNERS, CORNERS),
    };
    (mesh.triangles.iter_mut()).for_each(|triangle| triangle.swap(1, 2));
    mesh.retain(|at| {
        let corner = at * (1.0 / Seabed::CELL_M) + 0.5;
        at.y > world.seabed.corner(corner.x as i32, corner.z as i32) - BURIED_M
    });
    Some(mesh)
}

fn corner(roof: &Roof, look: &RoofDef, [east, south]: [i32; 2], noise: &StainNoise) -> Vertex {
    let height = |dx: i32, dz: i32| roof.corner(east + dx, south + dz);
    let (to_west, to_east) = (height(-1, 0), height(1, 0));
    let (to_north, to_south) = (height(0, -1), height(0, 1));
    let at = Vec3::new(
        east as f32 * Roof::CELL_M,
        height(0, 0),
        south as f32 * Roof::CELL_M,
    );
    let normal = Vec3::new(to_east - to_west, -2.0 * Roof::CELL_M, to_south - to_north).normalize();
    // What hangs down is pale with lime, and the hollows between are dark.
    let bulge_m = (to_west + to_east + to_north + to_south) / 4.0 - at.y;
    let paleness = smooth_ramp(bulge_m + noise.at(2, at, 7.0), -0.7, 0.9);
    let rock = look.colours[0].mix(look.colours[1], paleness);
    let in_pocket = ramp(at.y, -10.0, -1.0);
    Vertex {
        normal,
        glow: (GLOW + 0.3 * normal.x + 0.15 * normal.z).at_least(in_pocket),
        ..Vertex::new(at, rock.mix(look.light, 0.4 * in_pocket))
    }
}
