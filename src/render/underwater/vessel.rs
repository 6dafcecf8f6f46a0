//! Draws a boat, a ship, a torpedo or a prop, in its paint, with its screw, rudder and planes moving.

use std::ops::Range;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::SeaLight;
use super::livery::Livery;
use crate::base::assets::Colour;
use crate::base::assets::model::{Joint, Model, PaintFinish};
use crate::base::assets::paint::Paint;
use crate::base::maths::{FastMinMax, rotation};
use crate::gpu::frame::Sampled;
use crate::render::mesh::{GpuMesh, Mesh, NORMAL_STEPS, STEPS_PER_M, Sunlight, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera, materials, shapes};

/// Farther than this from its nearest part, a vessel is one draw, with its joints still.
const JOINTED_M: f32 = 26.0;

#[derive(Clone, Copy, Debug)]
pub struct VesselPose {
    /// Any scale must be uniform.
    pub to_world: Affine3A,
    /// The angles of its screw, rudder and planes.
    pub joints_rad: [f32; 3],
    /// Below 1 it is a ghost, through which shows whatever was drawn before it.
    pub opacity: f32,
}

impl VesselPose {
    /// Solid, with its joints at rest.
    pub fn still(to_world: Affine3A) -> Self {
        Self {
            to_world,
            joints_rad: [0.0; 3],
            opacity: 1.0,
        }
    }
}

#[derive(Clone, Debug)]
struct JointedPart {
    triangles: Range<usize>,
    pivot: Vec3,
    axis: Vec3,
}

/// A paint that is ready to go on. By default, it leaves a model its own colours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paintwork {
    pattern: Option<Sampled>,
    trim: Option<Colour>,
}

impl Paintwork {
    /// Makes the paint's texture, if it has a pattern.
    pub fn new(paint: &Paint, resources: &mut GpuResources) -> Self {
        Self {
            pattern: Livery::texture(paint, resources),
            trim: paint.trim,
        }
    }
}

/// A model whose joints move.
#[derive(Clone, Debug)]
pub struct VesselMesh {
    mesh: GpuMesh,
    /// The hull, screw, rudder and planes, in the mesh's order.
    parts: [JointedPart; 4],
    /// The triangles of its wreck's fore and aft halves.
    halves: [Range<usize>; 2],
    livery: Option<Livery>,
    radius_m: f32,
    belly_m: f32,
}

impl VesselMesh {
    /// Makes a model's mesh, in a paint or in its own colours.
    pub fn new(model: &Model, paint: Option<&Paint>, resources: &mut GpuResources) -> Self {
        let paintwork = paint.map(|paint| Paintwork::new(paint, resources));
        Self::with_paintwork(model, paintwork.unwrap_or_default(), resources)
    }

    /// Like [`new`](Self::new), with paintwork that several vessels may share.
    pub fn with_paintwork(
        model: &Model,
        paintwork: Paintwork,
        resources: &mut GpuResources,
    ) -> Self {
        let mut parts: Vec<_> = model.parts.iter().map(shapes::part).collect();
        let hull = parts.first().map(Mesh::bounds).unwrap_or_default();
        let Paintwork { pattern, trim } = paintwork;
        let livery = pattern.map(|pattern| Livery::new(pattern, hull));
        let mut mesh = Mesh::default();
        let mut radius_m = 0.0f32;
        let joints = [
            (Joint::Fixed, Vec3::Z),
            (Joint::Screw, Vec3::Z),
            (Joint::Rudder, Vec3::Y),
            (Joint::Planes, Vec3::X),
        ];
        let jointed_parts = joints.map(|(joint, axis)| {
            let first = mesh.triangles.len();
            let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
            let all = parts.iter_mut().zip(&model.parts);
            for (shape, part) in all.filter(|(_, part)| part.joint == joint) {
                let (centre, half) = shape.bounds();
                (low, high) = (low.min(centre - half), high.max(centre + half));
                radius_m = radius_m.at_least((centre.abs() + half).length());
                if let Some(trim) = trim.filter(|_| part.paint == PaintFinish::Trim) {
                    (shape.vertices.iter_mut()).for_each(|vertex| vertex.colour = trim);
                }
                if let Some(livery) = &livery {
                    livery.wrap(shape, part.paint);
                }
                mesh.add(shape);
            }
            let pivot = match joint {
                // A ship's shaft lies below its waterline, and a boat's on its axis.
                Joint::Screw if high.y < 0.0 => low.midpoint(high),
                Joint::Fixed | Joint::Screw => Vec3::ZERO,
                Joint::Rudder | Joint::Planes => low.midpoint(high).with_z(low.z),
            };
            JointedPart {
                triangles: first..mesh.triangles.len(),
                pivot,
                axis,
            }
        });
        let halves = mesh.add_halves(hull.1.x.at_least(1.0));
        Self {
            halves,
            mesh: mesh.upload(resources),
            parts: jointed_parts,
            livery,
            radius_m,
            belly_m: hull.1.y - hull.0.y,
        }
    }

    /// How far below its axis the hull reaches.
    pub fn belly_m(&self) -> f32 {
        self.belly_m
    }

    pub fn triangle_count(&self) -> usize {
        self.parts[3].triangles.end
    }

    /// Whether any of it may show, at a place and a scale.
    pub fn is_in_sight(
        &self,
        camera: &StereoCamera,
        light: &SeaLight,
        at: Vec3,
        scale: f32,
    ) -> bool {
        let half = Vec3::splat(self.radius_m * scale);
        camera.sees(at - camera.position, half, light.visibility_m())
    }

    /// The most draws that it takes at `at`: none if it is out of sight.
    pub fn draw_count(&self, camera: &StereoCamera, light: &SeaLight, at: Vec3) -> usize {
        let centre = at - camera.position;
        if !self.is_in_sight(camera, light, at, 1.0) {
            0
        } else if centre.length() > JOINTED_M + self.radius_m {
            1
        } else {
            self.parts
                .iter()
                .filter(|it| !it.triangles.is_empty())
                .count()
        }
    }

    /// Draws it, if it is in sight: in up to four draws when near, and in one when far.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
        pose: &VesselPose,
    ) {
        let mut placed = pose.to_world;
        let scale = placed.matrix3.y_axis.length();
        if pose.opacity <= 0.0 || !self.is_in_sight(camera, light, placed.translation.into(), scale)
        {
            return;
        }
        placed.translation -= Vec3A::from(camera.position);
        let shading = self.shading(light, tick, scale, pose.opacity);
        let is_far = placed.translation.length() > JOINTED_M + self.radius_m * scale;
        if is_far || pose.joints_rad == [0.0; 3] {
            return self.draw_part(builder, &shading, 0..self.triangle_count(), &placed);
        }
        let [hull, moving @ ..] = &self.parts;
        self.draw_part(builder, &shading, hull.triangles.clone(), &placed);
        for (part, &angle_rad) in moving.iter().zip(&pose.joints_rad) {
            if !part.triangles.is_empty() {
                let swung = part.swung(&placed, angle_rad);
                self.draw_part(builder, &shading, part.triangles.clone(), &swung);
            }
        }
    }

    /// Draws it broken in two. `halves` places the fore and the aft in the pose's own space.
    #[inline(never)]
    pub fn draw_broken(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
        (pose, halves): (&VesselPose, &[Affine3A; 2]),
    ) {
        let shading = self.shading(light, tick, 1.0, pose.opacity);
        for (triangles, half) in self.halves.iter().zip(halves) {
            let mut placed = pose.to_world * *half;
            placed.translation -= Vec3A::from(camera.position);
            self.draw_part(builder, &shading, triangles.clone(), &placed);
        }
    }

    #[inline(always)]
    fn shading(&self, light: &SeaLight, tick: u32, scale: f32, opacity: f32) -> Shading {
        let per_step = 1.0 / (scale * NORMAL_STEPS);
        Shading {
            draw_state: self.with_livery(light.vessel_state(tick)),
            to_sun: Vec3A::from(light.sunlight.to_sun) * per_step,
            to_sky: Sunlight::SKY_SLOPE * per_step,
            opacity,
            paint_per_step: self.livery.map_or(0.0, |fit| fit.per_step()),
        }
    }

    fn with_livery(&self, unpainted: DrawState) -> DrawState {
        let DrawState(program, _, [fog, caustics, _]) = unpainted;
        self.livery.map_or(unpainted, |livery| {
            let textures = [fog, caustics, Some(livery.texture)];
            DrawState(program, &materials::LIVERIED, textures)
        })
    }

    #[inline(never)]
    fn draw_part(
        &self,
        builder: &mut FrameBuilder,
        shading: &Shading,
        triangles: Range<usize>,
        placed: &Affine3A,
    ) {
        if let Some(geometry) = self.mesh.geometry(triangles) {
            let [x, y, z] = model_matrix(*placed, STEPS_PER_M);
            let to_model = placed.matrix3.transpose();
            let to_sun = (to_model * shading.to_sun).extend(shading.opacity);
            let to_sky = (to_model.y_axis * shading.to_sky).extend(shading.paint_per_step);
            let uniforms = [x, y, z, to_sun.into(), to_sky.into()];
            builder.draw(shading.draw_state, &uniforms, geometry);
        }
    }
}

/// What all the parts of a vessel are drawn with. The ways to the light are scaled to its normals.
struct Shading {
    draw_state: DrawState,
    to_sun: Vec3A,
    to_sky: f32,
    opacity: f32,
    paint_per_step: f32,
}

impl JointedPart {
    /// Its transform at an angle, on a hull that is so placed.
    #[inline(never)]
    fn swung(&self, hull: &Affine3A, angle_rad: f32) -> Affine3A {
        let matrix3 = hull.matrix3 * Mat3A::from_quat(rotation(self.axis, angle_rad));
        let pivot = Vec3A::from(self.pivot);
        Affine3A {
            matrix3,
            translation: hull.translation + (hull.matrix3 - matrix3) * pivot,
        }
    }
}
