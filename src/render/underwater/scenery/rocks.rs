//! Makes the meshes of rock and landmarks, round the shapes that boats collide with.

use glam::Vec3;

use super::StainNoise;
use crate::base::maths::{FastMinMax, smooth_ramp};
use crate::render::mesh::Mesh;
use crate::render::shapes::unlit_tube;
use crate::sim::sea::{Placement, Rock, World};

/// Lumps stand out from the solid, and hollows sink into it, by at most this share of its radius.
const LUMPINESS: f32 = 0.3;
/// What is hidden still takes fill. So a landmark's upright faces, whose normals rise or fall by less
/// than `UPRIGHT`, end this far under the seabed, and no face is kept that is wholly deeper.
const FOOTING_M: f32 = 2.0;
const UPRIGHT: f32 = 0.05;

/// A rock's mesh, in the world's space.
pub fn mesh(rock: &Rock, world: &World, noise: &StainNoise) -> Mesh {
    let look = &world.map.rocks;
    let largest = rock
        .spine
        .iter()
        .map(|ball| ball.1)
        .fold(0.0, f32::at_least);
    let is_arch = rock.spine.len() > 2 && is_buried(rock.spine[rock.spine.len() - 1].0, world);
    let mut balls = vec![rock.spine[0]];
    for (index, pair) in rock.spine.windows(2).enumerate() {
        if pair[0].0.distance(pair[1].0) > 3.0 {
            let mut middle = pair[0].0.midpoint(pair[1].0);
            // An arch's is moved onto the curve through its neighbours.
            if is_arch
                && let Some([before, .., after]) = rock.spine.get(index.wrapping_sub(1)..index + 3)
            {
                middle += (middle - before.0.midpoint(after.0)) / 8.0;
            }
            balls.push((middle, pair[0].1.midpoint(pair[1].1)));
        }
        balls.push(pair[1]);
    }
    // The start is always buried, and so is the end of an arch. Any other end is rounded off.
    let (end, radius) = balls[balls.len() - 1];
    if !is_buried(end, world) || rock.spine.len() == 2 {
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
    let mut mesh = unlit_tube(&rings, if largest > 3.0 || is_arch { 10 } else { 7 }, 1.0);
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

fn is_buried(at: Vec3, world: &World) -> bool {
    at.y <= world.seabed.height(at.x, at.z)
}

/// A landmark's mesh, in the world's space, from its model's. Time has stained and crusted it.
pub fn landmark(model: &Mesh, placement: &Placement, world: &World, noise: &StainNoise) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.append(model, placement.to_world, placement.tint);
    // The surface hides the rest.
    mesh.retain(|at| at.y < world.surface.height_m);
    let mut is_deep = Vec::with_capacity(mesh.vertices.len());
    for vertex in &mut mesh.vertices {
        let at = vertex.position;
        let over_m = at.y - world.seabed.height(at.x, at.z);
        is_deep.push(over_m < -FOOTING_M);
        if over_m < -FOOTING_M && vertex.normal.y.abs() < UPRIGHT {
            vertex.position.y -= over_m + FOOTING_M;
        }
        if vertex.glow == 0.0 {
            let stain = noise.at(0, at, 3.0);
            let crusted = smooth_ramp(vertex.normal.normalize_or_zero().y + stain, 0.5, 1.4);
            let open = smooth_ramp(over_m, -1.0, 3.0);
            vertex.colour = (vertex.colour.mix(world.map.rocks.crust[1], crusted * 0.45))
                .scaled((0.7 + 0.3 * open) * (1.0 + 0.25 * stain));
        }
    }
    (mesh.triangles).retain(|corners| corners.iter().any(|&it| !is_deep[usize::from(it)]));
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::render::shapes;

    #[test]
    fn a_piers_piles_reach_the_seabed_and_stop_just_under_it() {
        let world = World::load(&RepoStorage, "harbour").unwrap();
        let at_the_pier = |it: &&Placement| it.to_world.translation == [180.0, 0.0, 50.0].into();
        let pier = world.landmarks.iter().find(at_the_pier).unwrap();
        let mesh = landmark(
            &shapes::model(&pier.model),
            pier,
            &world,
            &StainNoise::new(1),
        );
        let corners = mesh.triangles.iter().flatten();
        let heights = corners.map(|&it| mesh.vertices[usize::from(it)].position);
        let lowest_m =
            (heights.map(|at| at.y - world.seabed.height(at.x, at.z))).fold(0.0, f32::at_most);
        assert!((lowest_m + FOOTING_M).abs() < 0.01, "{lowest_m}");
    }
}
