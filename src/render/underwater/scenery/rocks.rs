//! Makes the meshes of rock and landmarks, round the shapes that boats collide with.

use glam::Vec3;

use super::StainNoise;
use crate::base::maths::{FastMinMax, smooth_ramp};
use crate::render::mesh::Mesh;
use crate::render::shapes::unlit_tube;
use crate::sim::sea::{Placement, Rock, World};

/// Lumps stand out from the solid, and hollows sink into it, by at most this share of its radius.
const LUMPINESS: f32 = 0.3;

/// A rock's mesh, in the world's space.
pub fn mesh(rock: &Rock, world: &World, noise: &StainNoise) -> Mesh {
    let look = &world.map.rocks;
    let largest = rock
        .spine
        .iter()
        .map(|ball| ball.1)
        .fold(0.0, f32::at_least);
    let mut balls = vec![rock.spine[0]];
    for pair in rock.spine.windows(2) {
        if pair[0].0.distance(pair[1].0) > 3.0 {
            balls.push((pair[0].0.midpoint(pair[1].0), pair[0].1.midpoint(pair[1].1)));
        }
        balls.push(pair[1]);
    }
    // The start is always buried, and so is the end of an arch. Any other end is rounded off.
    let (end, radius) = balls[balls.len() - 1];
    if end.y > world.seabed.height(end.x, end.z) || rock.spine.len() == 2 {
        let way = (end - balls[balls.len() - 2].0).normalize_or(Vec3::Y) * radius;
        balls.extend(
            [(0.5, 0.87), (0.87, 0.5), (0.95, 0.0)]
                .map(|(out, girth)| (end + way * out, radius * girth)),
        );
    }
    let (start, radius) = balls[0];
    let root = (start - balls[1].0)
        .normalize_or(Vec3::NEG_Y)
        .midpoint(Vec3::NEG_Y)
        * radius
        * 0.7;
    balls.insert(0, (start + root, radius * 0.8));

    let rings: Vec<_> = balls
        .iter()
        .map(|&(centre, radius)| (centre, radius, look.colour))
        .collect();
    let mut mesh = unlit_tube(&rings, if largest > 3.0 { 10 } else { 7 }, 1.0);
    for vertex in &mut mesh.vertices {
        let lump = noise.at(1, vertex.position, 2.6);
        vertex.position += vertex.normal * lump * LUMPINESS * largest.at_most(4.0);
        vertex.colour = vertex.colour.scaled(1.0 + 0.5 * lump);
    }
    let mut mesh = mesh.smooth();
    // The ground changes little under a boulder.
    let foot_m = (rock.spine.len() == 2).then(|| world.seabed.height(start.x, start.z));
    for vertex in &mut mesh.vertices {
        let at = vertex.position;
        let crust = look.crust[0].mix(
            look.crust[1],
            smooth_ramp(noise.at(2, at, 6.0), -0.15, 0.15),
        );
        let crusted = smooth_ramp(vertex.normal.y + 0.9 * noise.at(3, at, 3.0), 0.2, 0.9);
        let ground_m = foot_m.unwrap_or_else(|| world.seabed.height(at.x, at.z));
        let open = smooth_ramp(at.y - ground_m, -1.0, 3.0);
        vertex.colour = vertex
            .colour
            .mix(crust, crusted * 0.85)
            .scaled(0.55 + 0.45 * open);
    }
    mesh
}

/// A landmark's mesh, in the world's space, from its model's. Time has stained and crusted it.
pub fn landmark(model: &Mesh, placement: &Placement, world: &World, noise: &StainNoise) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.append(model, placement.to_world, placement.tint);
    // The surface hides the rest.
    mesh.retain(|at| at.y < world.surface.height_m);
    for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.glow == 0.0) {
        let at = vertex.position;
        let stain = noise.at(0, at, 3.0);
        let crusted = smooth_ramp(vertex.normal.normalize_or_zero().y + stain, 0.5, 1.4);
        let open = smooth_ramp(at.y - world.seabed.height(at.x, at.z), -1.0, 3.0);
        vertex.colour = (vertex.colour.mix(world.map.rocks.crust[1], crusted * 0.45))
            .scaled((0.7 + 0.3 * open) * (1.0 + 0.25 * stain));
    }
    mesh
}
