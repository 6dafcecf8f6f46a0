//! Makes the meshes of floes and bergs as they are seen from the air: under snow, with blue cliffs.

use glam::{Vec3, Vec3Swizzles};

use super::at_height;
use super::storm::hashed_floats;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, smooth_ramp};
use crate::render::mesh::{Mesh, Vertex, grid_triangles};
use crate::render::shapes::tube;
use crate::render::underwater::floe_outline;
use crate::sim::sea::map::Ice;
use crate::sim::sea::{Floe, Rock};

/// Ice reaches this far below sea level, which is below any trough.
const FOOT_M: f32 = -3.0;
/// Daylight comes through ice, so what faces away from the sun is never darker than this.
const GLOW: f32 = 0.4;
const SNOW: Colour = Colour::hex(0xe4f4ff);

/// A floe's top, in the world's space. All of it is lower than a periscope's head.
pub fn floe(floe: &Floe, look: &Ice) -> Mesh {
    let outline = floe_outline(floe);
    // Rings from the foot of the edge up to the middle: a share of the radius, extra metres, a
    // height and a colour.
    let rings = [
        (1.0, Floe::RADIUS_M * 0.9, FOOT_M, look.thick.scaled(0.3)),
        (1.0, Floe::RADIUS_M * 0.8, 0.9, look.thin),
        (0.95, 0.0, 1.4, SNOW),
        (0.0, 0.0, 1.7, SNOW),
    ];
    let mut mesh = Mesh::default();
    for (share, more_m, height, colour) in rings {
        mesh.vertices.extend(outline.iter().map(|end| {
            let out = end.xz() - floe.at;
            let spot = floe.at + out * share + out.normalize_or_zero() * more_m;
            let [drift, shade, ..] = hashed_floats(48, spot.x as i32, spot.y as i32);
            Vertex {
                glow: GLOW,
                ..Vertex::new(
                    at_height(spot, height + (drift - 0.5) * 0.9),
                    colour.mix(look.thick, 0.25 * shade * shade),
                )
            }
        }));
    }
    mesh.triangles = grid_triangles(outline.len(), rings.len());
    mesh.triangles.iter_mut().for_each(|it| it.swap(1, 2));
    mesh.smooth()
}

/// A berg's peak, in the world's space.
pub fn peak(berg: &Rock, look: &Ice) -> Mesh {
    let Some(&(foot, girth)) = berg.spine.first() else {
        return Mesh::default();
    };
    let [tall, east, south, _] = hashed_floats(49, foot.x as i32, foot.z as i32);
    let top = Vec3::new(east - 0.5, 0.9 + 1.1 * tall, south - 0.5) * girth;
    let rings = [(FOOT_M / top.y, 1.1), (0.5, 0.7), (1.0, 0.0)]
        .map(|(rise, share)| (foot + top * rise, girth * share, SNOW));
    let mut mesh = tube(&rings, if girth > 7.0 { 8 } else { 5 }, 1.0);
    for vertex in mesh.vertices.iter_mut().filter(|it| it.position.y > 0.0) {
        let [out, up, ..] = hashed_floats(50, vertex.position.x as i32, vertex.position.z as i32);
        vertex.position += (vertex.normal * (out - 0.5) * 0.3 + Vec3::Y * (up - 0.4) * 0.6) * girth;
    }
    let mut mesh = mesh.faceted();
    for vertex in &mut mesh.vertices {
        let snow = smooth_ramp(
            vertex.normal.y + vertex.position.y.at_least(0.0) / top.y * 0.5,
            0.0,
            1.0,
        );
        vertex.colour = look.thick.mix(SNOW, snow);
        vertex.glow = GLOW;
    }
    mesh
}
