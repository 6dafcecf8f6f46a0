//! Makes the meshes of floes and bergs: facets over what boats collide with, lit from within.

use glam::{Vec3, Vec3Swizzles};

use super::StainNoise;
use crate::base::maths::{hash_cell, ramp, smooth_ramp};
use crate::render::mesh::{Mesh, Vertex, grid_triangles};
use crate::render::shapes::tube;
use crate::sim::sea::map::Ice;
use crate::sim::sea::{Floe, Rock};

/// A berg's facets stand out from the solid, or sink into it, by at most this.
const ROUGHNESS_M: f32 = 1.1;
/// Ice reaches this high, above any wave.
const FREEBOARD_M: f32 = 1.5;

/// The ends of a floe's capsules, in order round it and back to the first.
pub fn floe_outline(floe: &Floe) -> Vec<Vec3> {
    let forth = floe.capsules.iter().map(|log| log.a);
    let mut outline: Vec<_> = (forth.chain(floe.capsules.iter().rev().map(|log| log.b))).collect();
    outline.extend(outline.first().copied());
    outline
}

/// A floe's mesh, in the world's space.
pub fn floe(floe: &Floe, look: &Ice, noise: &StainNoise) -> Mesh {
    let outline = floe_outline(floe);
    // Rings from the top of the edge round to the middle: a share of the radius, extra metres, and
    // a height.
    let rings = [
        (1.0, Floe::RADIUS_M * 0.8, FREEBOARD_M),
        (1.0, Floe::RADIUS_M * 0.9, Floe::AXIS_M - 1.3),
        (1.0, 0.0, Floe::KEEL_M),
        (0.55, 0.0, Floe::KEEL_M),
        (0.0, 0.0, Floe::KEEL_M),
    ];
    let mut mesh = Mesh::default();
    for (share, more_m, height) in rings {
        mesh.vertices.extend(outline.iter().map(|end| {
            let out = end.xz() - floe.at;
            let spot = floe.at + out * share + out.normalize_or_zero() * more_m;
            let at = Vec3::new(spot.x, height, spot.y);
            let lump = noise.at(1, at, 4.0);
            let thickness = smooth_ramp(1.0 - share + lump * 0.7 - more_m * 0.2, -0.6, 1.0);
            Vertex::new(
                at + Vec3::Y * lump * 0.6,
                look.thin.mix(look.thick, thickness),
            )
        }));
    }
    mesh.triangles = grid_triangles(outline.len(), rings.len());
    // The last ring is one point, so half of the triangles that meet it have no size.
    mesh.triangles.retain(|triangle| {
        let [_, b, c] = triangle.map(|corner| mesh.vertices[usize::from(corner)].position);
        b != c
    });
    faceted(mesh)
}

/// A berg's mesh, in the world's space.
pub fn berg(berg: &Rock, look: &Ice, noise: &StainNoise) -> Mesh {
    let (&[(top, girth), ..], &[.., (tip, radius)]) = (&berg.spine[..], &berg.spine[..]) else {
        return Mesh::default();
    };
    let mut balls = vec![(top + Vec3::Y * FREEBOARD_M * 2.0, girth)];
    for pair in berg.spine.windows(2) {
        balls.extend((girth > 7.0).then(|| {
            (
                pair[0].0.midpoint(pair[1].0),
                pair[0].1.midpoint(pair[1].1) * 1.04,
            )
        }));
        balls.push(pair[1]);
    }
    balls.push((tip - Vec3::Y * radius * 1.5, 0.0));
    let ring = |&(centre, radius): &(Vec3, f32)| {
        let thickness = ramp(centre.y, 0.0, tip.y - radius);
        (centre, radius * 1.04, look.thin.mix(look.thick, thickness))
    };
    let rings: Vec<_> = balls.iter().map(ring).collect();
    let mut mesh = tube(&rings, if girth > 7.0 { 11 } else { 7 }, 1.0);
    for vertex in &mut mesh.vertices {
        let [out, up] = [2, 3].map(|which| noise.at(which, vertex.position, 2.3));
        vertex.position += (vertex.normal * out + Vec3::Y * up * 1.5) * ROUGHNESS_M;
    }
    faceted(mesh)
}

/// Daylight comes through ice, so a facet that the sun misses still shines, each a little differently.
fn faceted(mesh: Mesh) -> Mesh {
    let mut mesh = mesh.creased(f32::MAX);
    for vertex in &mut mesh.vertices {
        vertex.glow = 0.92 + 0.08 * vertex.normal.dot(Vec3::new(0.9, 0.0, 0.44));
    }
    for (index, facet) in mesh.vertices.chunks_mut(3).enumerate() {
        let glint = 0.94 + f32::from(hash_cell(1, index as i32, 0) as u8) / 2000.0;
        (facet.iter_mut()).for_each(|vertex| vertex.colour = vertex.colour.scaled(glint));
    }
    mesh
}
