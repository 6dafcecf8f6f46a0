//! Makes a ship's hull from its stations.

use glam::Vec3;

use super::plating::{self, BOTTOM_ROWS, DECK_ROWS, RAIL_ROWS, SIDE_ROWS};
use super::{Mesh, Vertex, grid_triangles};
use crate::base::assets::{BoundedF32, Colour};

const RAIL_M: f32 = 1.1;
/// The bottom's curve from the waterline to the keel, as shares of the half beam and the draught.
const BILGE: [(f32, f32); 4] = [(1.0, 0.0), (0.93, 0.52), (0.58, 0.88), (0.0, 1.0)];

/// A station's starboard half.
struct Station {
    deck: Vec3,
    waterline: Vec3,
    draught_m: f32,
}

/// `colours` are those of the sides, bottom, deck and rails. Only the bottom has the `glow`, by which
/// it shows from below.
pub fn hull(
    stations: &[[BoundedF32<-60, 60>; 6]],
    has_rails: bool,
    [side, bottom, deck, rail]: [Colour; 4],
    glow: f32,
) -> Mesh {
    let station = |numbers: &[BoundedF32<-60, 60>; 6]| {
        let [z, beam, height, low_z, low_beam, draught_m] = numbers.map(|metres| *metres);
        Station {
            deck: Vec3::new(beam.abs(), height, z),
            waterline: Vec3::new(low_beam.abs(), 0.0, low_z),
            draught_m,
        }
    };
    let stations: Vec<_> = stations.iter().map(station).collect();
    let corner = |position: Vec3, colour: Colour, row: u8| Vertex {
        on_pattern: [0, row],
        ..Vertex::new(position, colour)
    };
    let sides = |it: &Station| {
        [
            corner(it.deck, side, SIDE_ROWS[1]),
            corner(it.waterline, side, SIDE_ROWS[0]),
        ]
    };
    let bottoms = |it: &Station| {
        let [keel_row, top_row] = BOTTOM_ROWS;
        [0, 1, 2, 3].map(|step: u8| {
            let (out, down) = BILGE[usize::from(step)];
            let position = Vec3::new(it.waterline.x * out, -it.draught_m * down, it.waterline.z);
            let row = top_row - (top_row - keel_row) * step / 3;
            Vertex {
                glow,
                ..corner(position, bottom.scaled(1.0 - 0.25 * down), row)
            }
        })
    };
    let mut half = Mesh::default();
    half.add(&strip(&stations, sides));
    half.add(&strip(&stations, bottoms));
    half.add(&strip(&stations, |it| {
        [
            corner(it.deck.with_x(0.0), deck, DECK_ROWS[0]),
            corner(it.deck, deck, DECK_ROWS[1]),
        ]
    }));
    let Some(stern) = stations.last() else {
        return half;
    };
    half.add(&transom(sides(stern)));
    half.add(&transom(bottoms(stern)));
    if has_rails {
        let rails = |it: &Station| {
            [
                corner(it.deck + Vec3::Y * RAIL_M, rail, RAIL_ROWS[1]),
                corner(it.deck, rail, RAIL_ROWS[0]),
            ]
        };
        let mut all = strip(&stations, rails);
        plating::add_back_faces(&mut all);
        half.add(&all);
    }
    let mut whole = half.clone();
    let mirror = Vec3::new(-1.0, 1.0, 1.0);
    whole.add_converted(&half, true, |vertex| Vertex {
        position: vertex.position * mirror,
        normal: vertex.normal * mirror,
        ..*vertex
    });
    whole
}

/// A skin over some corners of each station, which go outward and down.
fn strip<const N: usize>(stations: &[Station], corners: impl Fn(&Station) -> [Vertex; N]) -> Mesh {
    let mesh = Mesh {
        vertices: stations.iter().flat_map(corners).collect(),
        triangles: grid_triangles(N, stations.len()),
    };
    mesh.smooth()
}

/// Closes the stern between the middle and some corners of its edge, which go down.
fn transom<const N: usize>(edge: [Vertex; N]) -> Mesh {
    let mut mesh = Mesh::default();
    for vertex in &edge {
        mesh.vertices.push(Vertex {
            position: vertex.position.with_x(0.0),
            ..*vertex
        });
    }
    mesh.vertices.extend(edge.map(|vertex| Vertex {
        on_pattern: [plating::shift(vertex.position.x), vertex.on_pattern[1]],
        ..vertex
    }));
    mesh.triangles = grid_triangles(N, 2);
    mesh.triangles.iter_mut().for_each(|it| it.swap(1, 2));
    // A corner on the keel is its own middle.
    let is_in_middle = |corner: &u16| mesh.vertices[usize::from(*corner)].position.x == 0.0;
    mesh.triangles.retain(|it| !it.iter().all(is_in_middle));
    mesh.smooth()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_is_closed_and_faces_outward() {
        let stations = [
            [-10.0, 0.0, 3.0, -9.0, 0.0, 2.0],
            [-4.0, 3.0, 2.0, -4.0, 3.0, 2.0],
            [10.0, 2.0, 2.0, 9.0, 1.5, 1.0],
        ];
        let mesh = hull(
            &stations.map(|it| it.map(BoundedF32)),
            false,
            [Colour::WHITE; 4],
            0.0,
        );
        // Only such a mesh has the same volume from any point, and more than none.
        let [here, there] = [Vec3::ZERO, Vec3::new(3.0, 5.0, 7.0)].map(|from| {
            let cones = mesh.triangles.iter().map(|corners| {
                let [a, b, c] = corners.map(|it| mesh.vertices[usize::from(it)].position - from);
                a.cross(b).dot(c) / 6.0
            });
            cones.sum::<f32>()
        });
        assert!(
            here > 200.0 && (here - there).abs() < 0.05,
            "{here} {there}"
        );
    }
}
