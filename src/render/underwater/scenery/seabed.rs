//! Makes the meshes of the seabed.

use glam::{Vec2, Vec3};

use super::{StainNoise, stone};
use crate::base::maths::{FastMinMax, smooth_ramp};
use crate::render::mesh::{STONE_TO_SAND, Vertex, grid_triangles};
use crate::sim::sea::map::BLOCK_M;
use crate::sim::sea::{Seabed, World};

/// Cells along the side of a block and of a quarter of one, and corners along a block's.
const CELLS: usize = Seabed::CELLS_PER_BLOCK;
const HALF: usize = CELLS / 2;
const CORNERS: usize = CELLS + 1;
/// A rock or landmark darkens the ground this far from it.
const SHADE_M: f32 = 4.0;

/// A block's corners, row by row, in the world's space. They are the very ones that
/// [`Seabed::height`] uses.
pub fn corners(world: &World, [east, south]: [usize; 2], noise: &StainNoise) -> Vec<Vertex> {
    let (west, north) = ((east * CELLS) as i32, (south * CELLS) as i32);
    // One extra row and column all round, for the normals.
    let mut heights = [[0.0; CORNERS + 2]; CORNERS + 2];
    for (south, row) in (north - 1..).zip(&mut heights) {
        for (east, height) in (west - 1..).zip(row) {
            *height = world.seabed.corner(east, south);
        }
    }
    let origin = Vec2::new(west as f32, north as f32) * Seabed::CELL_M;
    let position = |x: usize, z: usize| {
        let spot = origin + Vec2::new(x as f32, z as f32) * Seabed::CELL_M;
        Vec3::new(spot.x, heights[z + 1][x + 1], spot.y)
    };
    let nearest_m = nearest_solids(world, position);
    let look = &world.map.seabed;
    let cliff = stone::cliff_colour(&world.map);
    let (lowest, highest) = world.seabed.range_m();
    let per_m = 1.0 / (highest - lowest + 0.01);
    let mut forms = world.map.ridges.iter().chain(&world.map.channels);
    let has_stains = forms.any(|form| form.colour.is_some());
    let last = *world.map.blocks * CELLS;
    let mut vertices = Vec::with_capacity(CORNERS * CORNERS);
    for (z, nearest_m) in nearest_m.iter().enumerate() {
        let [before, here, after] = [&heights[z], &heights[z + 1], &heights[z + 2]];
        let is_inner_row = (1..last).contains(&(south * CELLS + z));
        vertices.extend((0..CORNERS).map(|x| {
            let at = position(x, z);
            let normal = Vec3::new(
                here[x] - here[x + 2],
                2.0 * Seabed::CELL_M,
                before[x + 1] - after[x + 1],
            )
            .normalize();
            let mut colour = look.trough.mix(look.peak, (at.y - lowest) * per_m);
            let [bare, sandy] = STONE_TO_SAND;
            if normal.y < sandy {
                colour = colour.mix(cliff, smooth_ramp(normal.y, sandy, bare));
            }
            let mut glow = 0.0;
            if has_stains
                && let Some((form, share)) =
                    world
                        .seabed
                        .stain(&world.map, west + x as i32, north + z as i32)
            {
                colour = colour.mix(form.colour.unwrap_or(colour), share);
                glow = form.lava.map_or(0.0, |_| share);
            }
            // The map's rim is left plain, since it must meet its own far side.
            if is_inner_row && (1..last).contains(&(east * CELLS + x)) {
                let mut shade = 1.0 + 0.16 * noise.at(0, at, 9.0);
                if nearest_m[x] < SHADE_M {
                    shade *= 0.55 + 0.45 * smooth_ramp(nearest_m[x], -1.0, SHADE_M);
                }
                colour = colour.scaled(shade);
            }
            Vertex {
                normal,
                glow,
                ..Vertex::new(at, colour)
            }
        }));
    }
    vertices
}

/// How far each corner of a block is from any solid, up to [`SHADE_M`].
fn nearest_solids(
    world: &World,
    position: impl Fn(usize, usize) -> Vec3,
) -> [[f32; CORNERS]; CORNERS] {
    let mut nearest_m = [[SHADE_M; CORNERS]; CORNERS];
    let origin = position(0, 0);
    for solid in world.solids_near(position(HALF, HALF), BLOCK_M / 2.0 + SHADE_M) {
        let reach_m = solid.radius + SHADE_M;
        let (low, high) = (
            solid.a.min(solid.b) - reach_m,
            solid.a.max(solid.b) + reach_m,
        );
        let after = |metres: f32| ((metres / Seabed::CELL_M + 1.0) as usize).min(CORNERS);
        let rows = after(low.z - origin.z)..after(high.z - origin.z);
        let columns = after(low.x - origin.x)..after(high.x - origin.x);
        for (z, row) in rows.clone().zip(&mut nearest_m[rows]) {
            for (x, nearest_m) in columns.clone().zip(&mut row[columns.clone()]) {
                let at = position(x, z);
                if at.y > low.y {
                    *nearest_m = nearest_m.at_most(solid.distance(at));
                }
            }
        }
    }
    nearest_m
}

/// The triangles of a quarter of a block, over its [`corners`], with the diagonals that
/// [`Seabed::height`] uses.
pub fn triangles([right, down]: [usize; 2]) -> Vec<[u16; 3]> {
    let first = (down * CORNERS + right) * HALF;
    let widened = |corner: u16| {
        let (row, column) = (
            usize::from(corner) / (HALF + 1),
            usize::from(corner) % (HALF + 1),
        );
        (first + row * CORNERS + column) as u16
    };
    let triangles = grid_triangles(HALF + 1, HALF + 1).into_iter();
    triangles.map(|triangle| triangle.map(widened)).collect()
}

/// The lowest and highest corners of the box that holds a quarter of a block's [`corners`].
pub fn extent(corners: &[Vertex], [right, down]: [usize; 2]) -> (Vec3, Vec3) {
    let corners = &corners[(down * CORNERS + right) * HALF..][..HALF * CORNERS + HALF + 1];
    let (mut low, mut high) = (corners[0].position, corners[corners.len() - 1].position);
    for row in corners.chunks(CORNERS) {
        for corner in &row[..HALF + 1] {
            low.y = low.y.at_most(corner.position.y);
            high.y = high.y.at_least(corner.position.y);
        }
    }
    (low, high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::Rng;
    use crate::render::mesh::Mesh;

    #[test]
    fn the_seabed_that_is_drawn_is_the_one_that_is_collided_with() {
        let world = World::reef();
        let mesh = Mesh {
            vertices: corners(&world, [3, 11], &StainNoise::new(1)),
            triangles: triangles([1, 1]),
        };
        let (low, high) = extent(&mesh.vertices, [1, 1]);
        let mut rng = Rng::new(1, "points");
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[usize::from(corner)].position);
            let point = a
                .lerp(b, rng.between(0.0, 1.0))
                .lerp(c, rng.between(0.0, 1.0));
            let height = world.seabed.height(point.x, point.z);
            assert!((height - point.y).abs() < 0.001);
            assert!(point.abs_diff_eq(point.clamp(low, high), 0.001));
        }
    }
}
