//! A small depth buffer over the part of the screen that a box covers, which records the triangle
//! at each sample.
//!
//! A sample is a ray from the eye, and is tested against a triangle's edges in three dimensions, so
//! nothing need be clipped.

use glam::{Affine3A, BVec3, Mat3, Vec2, Vec3};

use crate::base::maths::FastMinMax;
use crate::render::interior::palette_mesh::{PaletteMesh, PaletteVertex};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::heist::Aabb3;

/// There is a sample for each pixel, or for each square of several if that would make more than this.
const MAX_SAMPLES: f32 = 1600.0;
/// A point nearer to the eye's plane than this has no useful position on the screen.
const NEAR_M: f32 = 0.05;

/// A mesh, placed in the room.
#[derive(Clone, Copy)]
pub struct MeshInstance<'a> {
    pub mesh: &'a PaletteMesh,
    pub to_world: Affine3A,
    /// In the room's space.
    pub extent: Aabb3,
}

#[derive(Clone, Copy, PartialEq)]
struct Sample {
    /// One over the distance ahead, and 0 where nothing is drawn.
    nearness: f32,
    instance: u16,
    triangle: u16,
}

/// The samples, row by row.
#[derive(Clone)]
pub struct DepthRaster<'a> {
    /// From the room to a space where x and y over z are a sample's column and row.
    to_grid: Affine3A,
    size: [usize; 2],
    side_px: f32,
    samples: Vec<Sample>,
    instances: Vec<MeshInstance<'a>>,
}

pub fn corners(extent: Aabb3) -> impl Iterator<Item = Vec3> {
    let is_high = |index: usize| BVec3::from([1, 2, 4].map(|bit| index & bit != 0));
    (0..8).map(move |index| Vec3::select(is_high(index), extent.max, extent.min))
}

/// The least and the greatest x and y over z of some points, unless all are behind the eye.
fn span(points: impl Iterator<Item = Vec3>) -> Option<(Vec2, Vec2)> {
    let mut low = Vec2::MAX;
    let mut high = Vec2::MIN;
    let mut is_ahead = false;
    for point in points {
        if point.z < NEAR_M {
            low = Vec2::MIN;
            high = Vec2::MAX;
        } else {
            let spot = point.truncate() * (1.0 / point.z);
            low = low.min(spot);
            high = high.max(spot);
            is_ahead = true;
        }
    }
    is_ahead.then_some((low, high))
}

impl<'a> DepthRaster<'a> {
    /// An empty buffer over the pixels that `target` covers.
    pub fn new(camera: StereoCamera, target: Aabb3) -> Self {
        let rows = [
            camera.right * camera.focal_px(),
            camera.up * camera.focal_px(),
            camera.forward,
        ];
        let to_screen = Affine3A::from_mat3(Mat3::from_cols(rows[0], rows[1], rows[2]).transpose())
            * Affine3A::from_translation(-camera.position);
        let (low, high) =
            span(corners(target).map(|it| to_screen.transform_point3(it))).unwrap_or_default();
        let [low, high] = [low, high].map(|it| it.clamp(TOP_SIZE / -2.0, TOP_SIZE / 2.0));
        let side_px = ((high - low).element_product() / MAX_SAMPLES)
            .sqrt()
            .at_least(1.0);
        let size = ((high - low) / side_px)
            .ceil()
            .to_array()
            .map(|it| it as usize);
        let first = low / side_px + 0.5;
        let to_grid = Mat3::from_cols(Vec3::X / side_px, Vec3::Y / side_px, (-first).extend(1.0));
        let empty = Sample {
            nearness: 0.0,
            instance: 0,
            triangle: 0,
        };
        Self {
            to_grid: Affine3A::from_mat3(to_grid) * to_screen,
            size,
            side_px,
            samples: vec![empty; size[0] * size[1]],
            instances: Vec::new(),
        }
    }

    pub fn samples(&self) -> usize {
        self.samples.len()
    }

    pub fn pixels_per_sample(&self) -> f32 {
        self.side_px * self.side_px
    }

    /// The first and the last column and row that the convex hull of some points may cover.
    fn covered(
        &self,
        points: impl Iterator<Item = Vec3> + Clone,
    ) -> Option<([usize; 2], [usize; 2])> {
        let last = Vec2::from_array(self.size.map(|it| it as f32 - 1.0));
        // Tested before any division, which is slow on the ARM11.
        let sides = points.clone().fold(0, |sides, it| {
            let is_within = [
                it.x >= 0.0,
                it.y >= 0.0,
                it.x <= last.x * it.z,
                it.y <= last.y * it.z,
            ];
            sides
                | is_within
                    .into_iter()
                    .fold(0, |bits, it| bits << 1 | u8::from(it))
        });
        if sides != 0b1111 || self.samples.is_empty() {
            return None;
        }
        let (low, high) = span(points)?;
        let whole = |spot: Vec2| {
            spot.clamp(Vec2::ZERO, last)
                .to_array()
                .map(|it| it as usize)
        };
        Some((whole(low), whole(high)))
    }

    /// Draws the triangles that face the eye.
    pub fn draw(&mut self, instance: MeshInstance<'a>) {
        let mut outline = [Vec3::ZERO; 8];
        (outline.iter_mut().zip(corners(instance.extent)))
            .for_each(|(slot, it)| *slot = self.to_grid.transform_point3(it));
        if self.covered(outline.into_iter()).is_none() {
            return;
        }
        let to_grid = self.to_grid * instance.to_world;
        let mesh = instance.mesh;
        let vertices = mesh.vertices.iter();
        let points: Vec<Vec3> = vertices
            .map(|it| to_grid.transform_point3(it.position))
            .collect();
        for (triangle, corners) in (0..).zip(&mesh.triangles) {
            let [a, b, c] = corners.map(|corner| points[usize::from(corner)]);
            let Some(([left, foot], [right, top])) = self.covered([a, b, c].into_iter()) else {
                continue;
            };
            let edges = [b.cross(c), c.cross(a), a.cross(b)];
            let volume = edges[0].dot(a);
            if volume <= 0.0 {
                continue;
            }
            let per_volume = 1.0 / volume;
            for row in foot..=top {
                for column in left..=right {
                    let ray = Vec3::new(column as f32, row as f32, 1.0);
                    let [u, v, w] = edges.map(|edge| edge.dot(ray));
                    let nearness = (u + v + w) * per_volume;
                    let sample = &mut self.samples[row * self.size[0] + column];
                    if u >= 0.0 && v >= 0.0 && w >= 0.0 && nearness > sample.nearness {
                        *sample = Sample {
                            nearness,
                            instance: self.instances.len() as u16,
                            triangle,
                        };
                    }
                }
            }
        }
        self.instances.push(instance);
    }

    /// Whether `other`, a clone in which different things were drawn, has the same surface at a
    /// sample.
    pub fn shows_same(&self, other: &Self, index: usize) -> bool {
        let sample = self.samples[index];
        let mesh = |it: &Self| {
            let instance = it.instances.get(usize::from(sample.instance));
            instance.map(|it| std::ptr::from_ref(it.mesh))
        };
        sample == other.samples[index] && mesh(self) == mesh(other)
    }

    /// The interpolated vertex that shows at a sample, in the room's space.
    pub fn surface(&self, index: usize) -> Option<PaletteVertex> {
        let sample = Some(self.samples[index]).filter(|it| it.nearness > 0.0)?;
        let MeshInstance { mesh, to_world, .. } = self.instances[usize::from(sample.instance)];
        let corners = mesh.triangles[usize::from(sample.triangle)];
        let vertices = corners.map(|corner| mesh.vertices[usize::from(corner)]);
        let positions = vertices.map(|it| to_world.transform_point3(it.position));
        let [a, b, c] = positions.map(|it| self.to_grid.transform_point3(it));
        let ray = Vec3::new(
            (index % self.size[0]) as f32,
            (index / self.size[0]) as f32,
            1.0,
        );
        let shares = Vec3::from_array([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(ray)));
        let shares = shares / shares.element_sum();
        let blend = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * shares;
        let normal = blend(vertices.map(|it| it.normal.normalize_or_zero()));
        Some(PaletteVertex {
            position: blend(positions),
            normal: (to_world.matrix3.inverse().transpose() * normal).normalize_or(Vec3::Y),
            shade: Vec3::from_array(vertices.map(|it| it.shade)).dot(shares),
            ..vertices[0]
        })
    }
}
