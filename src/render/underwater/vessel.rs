//! Draws a boat, a ship, a torpedo or a prop, in its paint, with its screw, rudder and planes moving.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::livery::Livery;
use super::{SeaLight, solid_uniforms};
use crate::base::assets::Colour;
use crate::base::assets::model::{Joint, Model, PaintFinish};
use crate::base::assets::paint::Paint;
use crate::base::maths::{FastMinMax, rotation};
use crate::gpu::frame::Sampled;
use crate::render::mesh::{GpuMesh, Mesh};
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
        Self {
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

    /// The most draws that it takes at `at`: none if it is out of sight.
    pub fn draw_count(&self, camera: &StereoCamera, light: &SeaLight, at: Vec3) -> usize {
        let centre = at - camera.position;
        if !camera.sees(centre, Vec3::splat(self.radius_m), light.visibility_m()) {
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
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        tick: u32,
        pose: &VesselPose,
    ) {
        let placed = Affine3A::from_translation(-camera.position) * pose.to_world;
        let centre = Vec3::from(placed.translation);
        let radius_m = self.radius_m * placed.matrix3.y_axis.length();
        if pose.opacity <= 0.0 || !camera.sees(centre, Vec3::splat(radius_m), light.visibility_m())
        {
            return;
        }
        let draw_state = self.with_livery(light.vessel_state(tick));
        let mut draw = |triangles: Range<usize>, placed: Affine3A| {
            if let Some(geometry) = self.mesh.geometry(triangles) {
                builder.draw(draw_state, &self.uniforms(placed, pose.opacity), geometry);
            }
        };
        let [hull, moving @ ..] = &self.parts;
        if centre.length() > JOINTED_M + radius_m || pose.joints_rad == [0.0; 3] {
            return draw(0..moving[2].triangles.end, placed);
        }
        draw(hull.triangles.clone(), placed);
        for (part, angle_rad) in moving.iter().zip(pose.joints_rad) {
            if !part.triangles.is_empty() {
                let swing =
                    Affine3A::from_rotation_translation(rotation(part.axis, angle_rad), part.pivot)
                        * Affine3A::from_translation(-part.pivot);
                draw(part.triangles.clone(), placed * swing);
            }
        }
    }

    fn with_livery(&self, unpainted: DrawState) -> DrawState {
        let DrawState(program, _, [fog, caustics, _]) = unpainted;
        self.livery.map_or(unpainted, |livery| {
            let textures = [fog, caustics, Some(livery.texture)];
            DrawState(program, &materials::LIVERIED, textures)
        })
    }

    fn uniforms(&self, placed: Affine3A, opacity: f32) -> [[f32; 4]; 5] {
        let [x, y, z, ..] = solid_uniforms(placed, 0.0, None);
        let (patterned, per_step) = (self.livery).map_or((0.0, 0.0), |fit| (1.0, fit.per_step()));
        [x, y, z, [0.0; 4], [0.0, opacity, patterned, per_step]]
    }
}
