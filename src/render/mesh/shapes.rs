//! Makes meshes of tubes, plates, ribbons and hulls, and so of the models that are described with them.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::hull::hull;
use super::{Mesh, Vertex, grid_triangles, pattern_mapping, plating};
use crate::base::assets::Colour;
use crate::base::assets::model::{Joint, Model, ModelPart, PartShape, point, ring};
use crate::base::maths::{FastMinMax, rotation, smooth_ramp, unit_vector};

/// A tube through rings, each a centre, a radius and a colour, scaled in x by `width`.
pub fn tube(rings: &[(Vec3, f32, Colour)], sides: usize, width: f32) -> Mesh {
    unlit_tube(rings, sides, width).smooth()
}

/// A [`tube`] to be reshaped before it is lit. Each normal only points out from its ring's centre.
pub fn unlit_tube(rings: &[(Vec3, f32, Colour)], sides: usize, width: f32) -> Mesh {
    let mut mesh = Mesh {
        vertices: Vec::with_capacity(rings.len() * sides),
        triangles: Vec::with_capacity(rings.len() * sides * 2),
    };
    let circle: Vec<_> = (0..sides)
        .map(|side| unit_vector(side as f32 / sides as f32 * TAU))
        .collect();
    let mut across = Vec3::X;
    let mut last: Option<(usize, usize)> = None;
    let axis = straight_axis(rings);
    for (index, &(centre, radius, colour)) in rings.iter().enumerate() {
        let along = rings[(index + 1).min(rings.len() - 1)].0 - rings[index.saturating_sub(1)].0;
        let along = axis.unwrap_or(
            along.normalize_or((rings[rings.len() - 1].0 - rings[0].0).normalize_or(Vec3::Y)),
        );
        // Carrying one axis along from ring to ring keeps the tube from twisting.
        across = across
            .reject_from_normalized(along)
            .normalize_or(along.any_orthonormal_vector());
        let first = mesh.vertices.len();
        let corners = if radius > 0.0 { sides } else { 1 };
        let up = along.cross(across);
        mesh.vertices.extend(circle[..corners].iter().map(|&way| {
            let normal = across * way.x + up * way.y;
            let offset = normal * Vec3::new(width * radius, radius, radius);
            Vertex {
                normal,
                ..Vertex::new(centre + offset, colour)
            }
        }));
        if let Some((before, corners_before)) = last.replace((first, corners)) {
            for side in 0..sides {
                // A ring has a corner for each side, or else just one.
                let wrap = |side: usize, corners: usize| if side < corners { side } else { 0 };
                let (a, b) = (
                    before + wrap(side, corners_before),
                    before + wrap(side + 1, corners_before),
                );
                let (c, d) = (first + wrap(side, corners), first + wrap(side + 1, corners));
                if a != b {
                    mesh.add_triangle([a, b, d]);
                }
                if c != d {
                    mesh.add_triangle([a, d, c]);
                }
            }
        }
    }
    mesh
}

/// A tube's axis, if it is straight. Such a tube may double back, to make a muzzle or a duct, and
/// its rings must not then turn round with it.
fn straight_axis(rings: &[(Vec3, f32, Colour)]) -> Option<Vec3> {
    let first = rings.first()?.0;
    let offsets = || rings.iter().map(|ring| ring.0 - first);
    let axis = (offsets().next_back().into_iter())
        .chain(offsets())
        .find_map(Vec3::try_normalize)?;
    let is_on_axis = |offset: Vec3| offset.cross(axis).length_squared() < 1e-6;
    offsets().all(is_on_axis).then_some(axis)
}

fn plate(outline: &[(Vec3, Colour)], thickness: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let rim = || {
        outline
            .iter()
            .map(|&(position, colour)| Vertex::new(position, colour))
    };
    if thickness == 0.0 || outline.len() < 3 {
        mesh.vertices.extend(rim());
        (2..outline.len()).for_each(|corner| mesh.add_triangle([0, corner - 1, corner]));
        return light_as_sheet(mesh);
    }
    let count = outline.len();
    let middle = rim().map(|vertex| vertex.position).sum::<Vec3>() / count as f32;
    let spoke = |corner: usize| outline[corner % count].0 - middle;
    let normal = (0..count)
        .map(|corner| spoke(corner).cross(spoke(corner + 1)))
        .sum::<Vec3>()
        .normalize_or(Vec3::Y);
    for face in [1.0, -1.0] {
        let hub = mesh.vertices.len();
        mesh.vertices.push(Vertex::new(
            middle + normal * face * thickness / 2.0,
            outline[0].1,
        ));
        mesh.vertices.extend(rim());
        for corner in 0..count {
            let [a, b] = [corner, corner + 1].map(|corner| hub + 1 + corner % count);
            mesh.add_triangle(if face > 0.0 { [hub, a, b] } else { [hub, b, a] });
        }
    }
    mesh.smooth()
}

fn ribbon(rungs: &[(Vec3, f32, Colour)]) -> Mesh {
    let ends = |&(centre, half, colour): &(Vec3, f32, Colour)| {
        [-half, half].map(|x| Vertex::new(centre + Vec3::X * x, colour))
    };
    light_as_sheet(Mesh {
        vertices: rungs.iter().flat_map(ends).collect(),
        triangles: grid_triangles(2, rungs.len().max(1)),
    })
}

/// A box with one colour at its foot and another at its top.
pub fn block(low: Vec3, high: Vec3, colours: [Colour; 2]) -> Mesh {
    let mut mesh = Mesh::default();
    for face in [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ] {
        let first = mesh.vertices.len();
        mesh.vertices.extend(face.map(|corner: usize| {
            let is_high = [1, 2, 4].map(|bit| corner & bit != 0);
            let position = Vec3::select(is_high.into(), high, low);
            Vertex::new(position, colours[usize::from(is_high[1])])
        }));
        mesh.add_triangle([first, first + 1, first + 2]);
        mesh.add_triangle([first, first + 2, first + 3]);
    }
    mesh.smooth()
}

/// Light comes through a single sheet, so both its sides are lit as if they faced up.
fn light_as_sheet(mut mesh: Mesh) -> Mesh {
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| vertex.normal = Vec3::Y);
    mesh
}

/// One part of a model with all its copies, to be drawn with no pattern.
pub fn part(part: &ModelPart) -> Mesh {
    let mut one = single(part);
    if let Some(pattern) = part.pattern {
        pattern_mapping::narrow(&mut one, pattern);
        (one.vertices.iter_mut()).for_each(|vertex| vertex.on_pattern = [0; 2]);
    }
    copies(one, part)
}

/// The same, to be drawn with its pattern.
pub fn patterned_part(part: &ModelPart) -> Mesh {
    copies(single(part), part)
}

/// A part's shape, in its colours.
fn single(part: &ModelPart) -> Mesh {
    let colour = |index: usize| {
        *part
            .colours
            .get(index)
            .or(part.colours.last())
            .unwrap_or(&Colour::WHITE)
    };
    let coloured = |rings: &[_]| -> Vec<_> {
        let rings = rings.iter().map(ring).enumerate();
        rings
            .map(|(index, (centre, radius))| (centre, radius, colour(index)))
            .collect()
    };
    let mut one = match &part.shape {
        PartShape::Tube {
            rings,
            sides,
            width,
        } => tube(&coloured(rings), **sides, **width),
        PartShape::Block { from, to } => {
            let (from, to) = (point(from), point(to));
            block(from.min(to), from.max(to), [colour(0), colour(1)])
        }
        PartShape::Hull { stations, rails } => {
            return hull(stations, *rails, [0, 1, 2, 3].map(colour), *part.glow);
        }
        PartShape::Ribbon { rungs } => ribbon(&coloured(rungs)),
        PartShape::Plate { outline, thickness } => {
            let corners = outline.iter().map(point);
            plate(
                &corners.zip((0..).map(colour)).collect::<Vec<_>>(),
                **thickness,
            )
        }
    };
    if let Some(pattern) = part.pattern {
        pattern_mapping::spread(&mut one, &part.shape, pattern);
    } else if let Some(skin) = part.skin {
        plating::cover(&mut one, skin);
    }
    if part.faceted {
        one = one.faceted();
    }
    for vertex in &mut one.vertices {
        let belly = part.belly.unwrap_or(vertex.colour);
        vertex.colour = vertex
            .colour
            .mix(belly, smooth_ramp(vertex.normal.y, -0.05, -0.45));
        vertex.glow = *part.glow;
        vertex.sway_m = *part.sway * vertex.position.y.at_least(0.0);
    }
    one
}

/// Twists a part's shape, and puts it in all its places.
fn copies(mut one: Mesh, part: &ModelPart) -> Mesh {
    if *part.twist_deg != 0.0 {
        for vertex in &mut one.vertices {
            let turn = rotation(Vec3::Y, part.twist_deg.to_radians() * vertex.position.y);
            vertex.position = turn * vertex.position;
            vertex.normal = turn * vertex.normal;
        }
    }
    if !part.at.is_empty() {
        let single = std::mem::take(&mut one);
        for place in part.at.iter().map(point) {
            one.append(&single, Affine3A::from_translation(place), Colour::WHITE);
        }
    }
    if *part.copies == 1 && !part.mirror {
        return one;
    }
    let mut all = Mesh::default();
    let axis = if part.joint == Joint::Screw {
        Vec3::Z
    } else {
        Vec3::Y
    };
    for copy in 0..*part.copies {
        let turn = Affine3A::from_quat(rotation(axis, copy as f32 / *part.copies as f32 * TAU));
        all.append(&one, turn, Colour::WHITE);
        if part.mirror {
            all.append(
                &one,
                Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * turn,
                Colour::WHITE,
            );
        }
    }
    all
}

/// All the parts of a model.
pub fn model(model: &Model) -> Mesh {
    let mut mesh = Mesh::default();
    model.parts.iter().for_each(|it| mesh.add(&part(it)));
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tube_that_doubles_back_leaves_its_bore_open() {
        let rings = [(0.0, 2.0), (1.0, 2.0), (0.5, 1.5), (0.0, 2.0)];
        let duct = tube(
            &rings.map(|(z, radius)| (Vec3::Z * z, radius, Colour::WHITE)),
            8,
            1.0,
        );
        assert_eq!(duct.triangles.len(), 48);
        for triangle in &duct.triangles {
            let [a, b, c] = triangle.map(|corner| duct.vertices[usize::from(corner)].position);
            assert!((a + b + c).truncate().length() / 3.0 > 1.3);
        }
    }

    #[test]
    fn closed_shapes_face_outward_even_when_mirrored() {
        let white = Colour::WHITE;
        let rings = [
            (Vec3::NEG_Z, 0.0, white),
            (Vec3::ZERO, 1.0, white),
            (Vec3::Z, 0.0, white),
        ];
        let outline = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|corner| (corner, white));
        for shape in [
            tube(&rings, 6, 1.0),
            plate(&outline, 0.5).faceted(),
            block(Vec3::NEG_ONE, Vec3::ONE, [white; 2]),
        ] {
            let mut mesh = shape.clone();
            mesh.append(
                &shape,
                Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
                white,
            );
            assert!(mesh.triangles.len() >= 16);
            for triangle in &mesh.triangles {
                let [a, b, c] = triangle.map(|corner| mesh.vertices[usize::from(corner)].position);
                assert!((b - a).cross(c - a).dot(a + b + c) > 0.0);
            }
        }
    }
}
