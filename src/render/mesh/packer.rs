//! Packs meshes into the vertices that the sea's shaders take.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec2, Vec3};

use super::builder::MAX_VERTICES;
use super::{GpuMesh, Mesh, MeshBuilder, Stamp, StampPlacement, Sunlight, Vertex};
use crate::base::maths::{FastMinMax, rough_sine, to_i8, to_i16, to_u8};
use crate::render::GpuResources;

/// Positions are packed in these steps, which reach 128 m from a mesh's origin.
pub const STEPS_PER_M: f32 = 256.0;
/// The length of a packed normal.
pub const NORMAL_STEPS: f32 = 127.0;
/// Sway is packed in these steps, which reach 4 m.
pub(super) const SWAY_STEPS_PER_M: f32 = 32.0;
/// How far the phase of the sway turns in a metre each way.
const SWAY_TURNS_PER_M: Vec3 = Vec3::new(0.053_76, -0.084_48, 0.043_52);
/// A surface is bare stone where the y of its normal is under the first, and has sand and caustics
/// where it is over the second.
pub const STONE_TO_SAND: [f32; 2] = [0.78, 0.89];
/// The alpha of a vertex that is all stone, and of one that is all sand.
const STONE: u8 = 128;
pub(super) const SAND: u8 = 255;

#[inline(always)]
pub(super) fn steps(metres: f32) -> i16 {
    to_i16(metres * STEPS_PER_M)
}

/// A vertex of `solid.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SolidVertex {
    position_and_paint: [i16; 4],
    normal: [i8; 4],
    colour_and_glow: [u8; 4],
}

impl SolidVertex {
    fn new(vertex: &Vertex) -> Self {
        let at = vertex.position;
        // Rounded, since the shader counts on its length. A cast rounds down what is positive.
        let normal = (vertex.normal.normalize_or(Vec3::Y) * NORMAL_STEPS + 128.5).as_ivec3() - 128;
        Self {
            position_and_paint: [steps(at.x), steps(at.y), steps(at.z), vertex.skin_row],
            normal: [
                normal.x as i8,
                normal.y as i8,
                normal.z as i8,
                vertex.on_pattern[0] as i8,
            ],
            colour_and_glow: vertex.colour.with_alpha(vertex.glow),
        }
    }
}

/// A vertex of `scenery.v.pica` and `growth.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SceneryVertex {
    pub(super) position: [i16; 3],
    /// How far it sways, times the sine and the cosine of its phase.
    pub(super) sway: [i8; 2],
    /// For growth, its texel. For the rest, the plane that the stone's texture lies in.
    pub(super) pattern: [i8; 2],
    /// Alpha runs from [`STONE`] to [`SAND`].
    pub(super) colour: [u8; 4],
}

impl SceneryVertex {
    /// The `pattern` that lays the stone's texture along x and z. Growth has no picture there.
    pub const LEVEL: [i8; 2] = [0, 1];
    const ALONG_X: [i8; 2] = [0, 0];
    const ALONG_Z: [i8; 2] = [1, 0];

    /// `at` is the vertex's position from an origin at sea level.
    #[inline(always)]
    fn new(vertex: &Vertex, at: Vec3, sunlight: &Sunlight, least_sand: f32) -> Self {
        let mut sway = [0; 2];
        if vertex.sway_m != 0.0 {
            let phase = sway_phase(at) * (vertex.sway_m * SWAY_STEPS_PER_M);
            sway = [to_i8(phase.x), to_i8(phase.y)];
        }
        let normal = unit_normal(vertex.normal);
        let light = sunlight.on(normal, at.y);
        let level = |own: f32, light: f32| to_u8(own * light.at_least(vertex.glow) * 255.0);
        let [from, to] = STONE_TO_SAND;
        let sand = ((normal.y - from) * (1.0 / (to - from))).at_least(least_sand);
        let own = vertex.colour.0;
        Self {
            position: [steps(at.x), steps(at.y), steps(at.z)],
            sway,
            pattern: Self::LEVEL,
            colour: [
                level(own.x, light.x),
                level(own.y, light.y),
                level(own.z, light.z),
                to_u8(f32::from(STONE) + sand * f32::from(SAND - STONE)),
            ],
        }
    }

    #[inline(always)]
    fn steps(&self) -> IVec3 {
        let [x, y, z] = self.position;
        IVec3::new(x.into(), y.into(), z.into())
    }

    /// A copy for an upright face. Stone is a little lighter or darker by the way that it faces, which
    /// gives it edges. `shade` is out of 256.
    #[inline(always)]
    fn on_face(mut self, pattern: [i8; 2], shade: i32) -> Self {
        let scale = 256 + ((shade * i32::from(SAND - self.colour[3])) >> 7);
        for level in &mut self.colour[..3] {
            *level = ((i32::from(*level) * scale) >> 8).min(255) as u8;
        }
        Self { pattern, ..self }
    }
}

/// The sine and the cosine of the sway's phase at a point.
#[inline(always)]
pub(super) fn sway_phase(at: Vec3) -> Vec2 {
    let turns = at.dot(SWAY_TURNS_PER_M);
    Vec2::new(rough_sine(turns), rough_sine(turns + 0.25))
}

/// Most normals are of unit length already, and so need no root. With none, a surface faces up.
#[inline(always)]
pub(super) fn unit_normal(normal: Vec3) -> Vec3 {
    if (normal.length_squared() - 1.0).abs() < 0.01 {
        normal
    } else {
        normal.normalize_or(Vec3::Y)
    }
}

/// A vertex as it was packed, and which vertex stands for it on each kind of face.
struct StoneCorner {
    plain: SceneryVertex,
    /// On faces to the east, west, south and north, and on level ones.
    on_faces: [u16; 5],
    /// Whether a face has taken the vertex itself, so that any other needs a copy.
    is_taken: bool,
}

impl StoneCorner {
    /// No vertex has this index.
    const NONE: u16 = u16::MAX;
    const LEVEL: usize = 4;
    /// The pattern and the shade of each kind of face.
    const FACES: [([i8; 2], i32); 5] = [
        (SceneryVertex::ALONG_Z, 26),
        (SceneryVertex::ALONG_Z, -22),
        (SceneryVertex::ALONG_X, -4),
        (SceneryVertex::ALONG_X, 6),
        (SceneryVertex::LEVEL, 0),
    ];

    /// The kind of face that a triangle is.
    #[inline(always)]
    fn face([a, b, c]: [&SceneryVertex; 3]) -> usize {
        if a.colour[3] & b.colour[3] & c.colour[3] == SAND {
            return Self::LEVEL;
        }
        let normal = (b.steps() - a.steps())
            .as_vec3()
            .cross((c.steps() - a.steps()).as_vec3());
        let (across_x, across_z) = (normal.x.abs(), normal.z.abs());
        // Under about 28 degrees.
        if normal.y * normal.y > 3.5 * (across_x * across_x + across_z * across_z) {
            Self::LEVEL
        } else if across_x > across_z {
            usize::from(normal.x <= 0.0)
        } else {
            2 + usize::from(normal.z <= 0.0)
        }
    }
}

/// Collects scenery as lit and packed vertices, with no copy between.
pub struct MeshPacker {
    origin: Vec3,
    sunlight: Sunlight,
    pub packed: MeshBuilder<SceneryVertex>,
    /// How many more vertices may be copied for the stone. After that it is stretched on steep faces.
    spare_copies: usize,
    /// The latest mesh's vertices, unless it has no stone to lay or no copies to lay it with.
    corners: Vec<StoneCorner>,
    /// The latest mesh's first vertex.
    first: usize,
    /// The corners of the box that holds all that was added since it was last taken.
    extent: (Vec3, Vec3),
}

impl MeshPacker {
    /// Positions are stored relative to `origin`, which is at sea level.
    pub fn new(origin: Vec3, sunlight: Sunlight) -> Self {
        Self {
            origin,
            sunlight,
            packed: MeshBuilder::default(),
            spare_copies: 0,
            corners: Vec::new(),
            first: 0,
            extent: (Vec3::MAX, Vec3::MIN),
        }
    }

    /// Lets the stone have up to `most` copies of vertices, but none that would crowd out one of the
    /// `vertices` that are to be added. Returns how many that is.
    pub fn allow_copies(&mut self, most: usize, vertices: usize) -> usize {
        self.spare_copies = most.min((MAX_VERTICES - 1).saturating_sub(vertices));
        self.spare_copies
    }

    pub fn spare_copies(&self) -> usize {
        self.spare_copies
    }

    /// Adds a mesh whose steep faces are stone, but for a share that is `least_sand`.
    pub fn add(&mut self, mesh: &Mesh, least_sand: f32) {
        if self.add_vertices(&mesh.vertices, least_sand) {
            self.add_triangles(&mesh.triangles);
            let (mut low, mut high, mut sway) = (IVec3::MAX, IVec3::MIN, 0);
            for vertex in &self.packed.vertices[self.first..][..mesh.vertices.len()] {
                let at = vertex.steps();
                (low, high) = (low.min(at), high.max(at));
                let [sine, cosine] = vertex.sway;
                sway = sway.max(i32::from(sine).abs() + i32::from(cosine).abs());
            }
            let sway = Vec3::new(1.0, 0.0, 1.0) * (sway as f32 / SWAY_STEPS_PER_M);
            self.include(
                low.as_vec3() / STEPS_PER_M - sway,
                high.as_vec3() / STEPS_PER_M + sway,
            );
        }
    }

    /// Starts a mesh, unless there is no room for it. Its box is left to the caller.
    pub fn add_vertices(&mut self, vertices: &[Vertex], least_sand: f32) -> bool {
        let (origin, sunlight) = (self.origin, self.sunlight);
        self.first = self.packed.vertices.len();
        let pack =
            |it: &Vertex| SceneryVertex::new(it, it.position - origin, &sunlight, least_sand);
        self.packed.extend(vertices.iter().map(pack), []);
        let own = &self.packed.vertices[self.first..];
        self.corners.clear();
        if self.spare_copies > 0 && own.iter().any(|vertex| vertex.colour[3] != SAND) {
            self.corners.extend(own.iter().map(|&plain| StoneCorner {
                plain,
                on_faces: [StoneCorner::NONE; 5],
                is_taken: false,
            }));
        }
        !own.is_empty()
    }

    /// Adds triangles over the latest vertices. So that no texture is stretched, each steep one lays
    /// the stone in the upright plane nearest to its own. A vertex on two kinds of face is copied.
    pub fn add_triangles(&mut self, triangles: &[[u16; 3]]) {
        let first = self.first as u16;
        if self.corners.is_empty() {
            let renumbered = |&[a, b, c]: &[u16; 3]| [a + first, b + first, c + first];
            return (self.packed.triangles).extend(triangles.iter().map(renumbered));
        }
        let (vertices, corners) = (&mut self.packed.vertices, &mut self.corners[..]);
        for &(mut triangle) in triangles {
            let plain = |index: usize| &corners[usize::from(triangle[index])].plain;
            let face = StoneCorner::face([plain(0), plain(1), plain(2)]);
            for index in &mut triangle {
                let corner = &mut corners[usize::from(*index)];
                if corner.on_faces[face] == StoneCorner::NONE {
                    let (pattern, shade) = StoneCorner::FACES[face];
                    let vertex = corner.plain.on_face(pattern, shade);
                    corner.on_faces[face] = *index + first;
                    if !std::mem::replace(&mut corner.is_taken, true) {
                        vertices[usize::from(*index + first)] = vertex;
                    } else if self.spare_copies > 0 && vertices.len() + 1 < MAX_VERTICES {
                        self.spare_copies -= 1;
                        corner.on_faces[face] = vertices.len() as u16;
                        vertices.push(vertex);
                    }
                }
                *index = corner.on_faces[face];
            }
            self.packed.triangles.push(triangle);
        }
    }

    /// Adds a copy of a stamp.
    pub fn stamp(&mut self, stamp: &Stamp, placement: &StampPlacement) {
        let (low, high) = stamp.add_to(&mut self.packed, placement, self.origin, &self.sunlight);
        self.include(low, high);
    }

    #[inline(always)]
    fn include(&mut self, low: Vec3, high: Vec3) {
        self.extent = (self.extent.0.min(low), self.extent.1.max(high));
    }

    /// Lets `change` alter the colour of each vertex, given its position from the origin.
    pub fn recolour(&mut self, change: impl Fn(Vec3, &mut [u8; 3])) {
        for vertex in &mut self.packed.vertices {
            let at = Vec3::from_array(vertex.position.map(f32::from)) * (1.0 / STEPS_PER_M);
            let [colour @ .., _] = &mut vertex.colour;
            change(at, colour);
        }
    }

    /// The lowest and highest corners of a box that holds all that was added since the last call,
    /// however it sways.
    pub fn take_extent(&mut self) -> (Vec3, Vec3) {
        std::mem::replace(&mut self.extent, (Vec3::MAX, Vec3::MIN))
    }

    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        GpuMesh::new(resources, &self.packed.vertices, &self.packed.triangles)
    }
}

impl Mesh {
    /// Packs it for `solid.v.pica`, and uploads it.
    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        let vertices: Vec<_> = self.vertices.iter().map(SolidVertex::new).collect();
        GpuMesh::new(resources, &vertices, &self.triangles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::Colour;
    use crate::render::shapes;
    use crate::sim::sea::World;

    fn ball() -> Mesh {
        let rings = [
            (-3.0, 0.0),
            (-2.6, 1.5),
            (-1.5, 2.6),
            (0.0, 3.0),
            (1.5, 2.6),
            (2.6, 1.5),
            (3.0, 0.0),
        ];
        shapes::tube(
            &rings.map(|(y, radius)| (Vec3::Y * y, radius, Colour::WHITE)),
            10,
            1.0,
        )
    }

    fn packer(most_copies: usize, vertices: usize) -> MeshPacker {
        let sunlight = Sunlight::new(&World::reef().map.water, Vec3::Y);
        let mut packer = MeshPacker::new(Vec3::ZERO, sunlight);
        packer.allow_copies(most_copies, vertices);
        packer
    }

    #[test]
    fn a_faceted_mesh_gets_its_stone_with_no_copies() {
        let (ball, mut packer) = (ball().faceted(), packer(1, 0));
        packer.add(&ball, 0.0);
        let vertices = &packer.packed.vertices;
        assert_eq!(vertices.len(), ball.vertices.len());
        assert!(
            vertices
                .iter()
                .any(|it| it.pattern == SceneryVertex::ALONG_Z)
        );
    }

    #[test]
    fn copies_stop_at_their_budget_and_never_crowd_a_mesh_out_of_a_dense_block() {
        let ball = ball();
        for (balls, most_copies) in [(5, 30), (60_000 / ball.vertices.len(), usize::MAX)] {
            let vertices = balls * ball.vertices.len();
            let mut packer = packer(most_copies, vertices);
            (0..balls).for_each(|_| packer.add(&ball, 0.0));
            assert_eq!(packer.packed.triangles.len(), balls * ball.triangles.len());
            assert_eq!(packer.spare_copies(), 0);
            assert!(packer.packed.vertices.len() - vertices <= most_copies);
        }
    }

    #[test]
    fn no_face_of_a_rock_has_its_stone_stretched_and_only_its_top_takes_caustics() {
        let (ball, mut packer) = (ball(), packer(1000, 0));
        packer.add(&ball, 0.0);
        let MeshBuilder {
            vertices,
            triangles,
        } = &packer.packed;
        assert_eq!(triangles.len(), ball.triangles.len());
        for triangle in triangles {
            let corners = triangle.map(|corner| vertices[usize::from(corner)]);
            assert!(corners.iter().all(|it| it.pattern == corners[0].pattern));
            let [a, b, c] = corners.map(|it| it.steps().as_vec3());
            let normal = (b - a).cross(c - a).normalize();
            // The share of its area that the face has in the texture's plane.
            let share = match corners[0].pattern {
                SceneryVertex::ALONG_X => normal.z,
                SceneryVertex::ALONG_Z => normal.x,
                _ => normal.y,
            };
            assert!(share.abs() > 0.5, "{normal}");
        }
        for vertex in vertices {
            match f32::from(vertex.position[1]) / STEPS_PER_M {
                ..2.0 => assert_eq!(vertex.colour[3], STONE),
                2.9.. => assert_eq!(vertex.colour[3], SAND),
                _ => {}
            }
        }
    }
}
