//! Draws a boat or a torpedo, with its screw, rudder and planes moving.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::{Light, solid_uniforms};
use crate::content::model::{Joint, Model};
use crate::gfx::mesh::{Mesh, Uploaded};
use crate::gfx::{Canvas, Lens, Stock, shapes};
use crate::maths::rotation;

#[derive(Clone, Debug)]
struct Limb {
    triangles: Range<usize>,
    pivot: Vec3,
    axis: Vec3,
}

/// A model whose joints move.
#[derive(Clone, Debug)]
pub struct Vessel {
    mesh: Uploaded,
    /// The hull, screw, rudder and planes.
    limbs: [Limb; 4],
    radius_m: f32,
}

impl Vessel {
    /// Makes a model's mesh.
    pub fn new(model: &Model, stock: &mut Stock) -> Self {
        let mut mesh = Mesh::default();
        let joints = [
            (Joint::Fixed, Vec3::Z),
            (Joint::Screw, Vec3::Z),
            (Joint::Rudder, Vec3::Y),
            (Joint::Planes, Vec3::X),
        ];
        let limbs = joints.map(|(joint, axis)| {
            let part = shapes::model(model, Some(joint));
            let (centre, half) = part.bounds();
            let pivot = if joint == Joint::Screw {
                Vec3::ZERO
            } else {
                centre - Vec3::Z * half.z
            };
            Limb {
                triangles: mesh.add(&part),
                pivot,
                axis,
            }
        });
        let (centre, half) = mesh.bounds();
        Self {
            mesh: mesh.upload(stock),
            limbs,
            radius_m: centre.length() + half.length(),
        }
    }

    /// Draws it, with its screw, rudder and planes at these angles.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lens: &Lens,
        light: &Light,
        tick: u32,
        to_world: Affine3A,
        [screw, rudder, planes]: [f32; 3],
    ) {
        let placed = Affine3A::from_translation(-lens.position) * to_world;
        if !lens.sees(
            placed.translation.into(),
            Vec3::splat(self.radius_m),
            light.visibility_m(),
        ) {
            return;
        }
        for (limb, angle_rad) in self.limbs.iter().zip([0.0, screw, rudder, planes]) {
            if let Some(geometry) = self.mesh.geometry(limb.triangles.clone()) {
                let swing = Affine3A::from_translation(limb.pivot)
                    * Affine3A::from_quat(rotation(limb.axis, angle_rad))
                    * Affine3A::from_translation(-limb.pivot);
                canvas.draw(
                    light.painted(tick),
                    &solid_uniforms(placed * swing, 0.0, None),
                    geometry,
                );
            }
        }
    }
}
