//! Draws a boat, a ship, a torpedo or a prop, in its paint, with its screw, rudder and planes moving.

use std::ops::Range;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::SeaLight;
use super::livery::Livery;
use super::rim::Rims;
use crate::base::assets::Colour;
use crate::base::assets::model::{Joint, Model, PaintFinish};
use crate::base::assets::paint::Paint;
use crate::base::maths::{FastMinMax, rotation};
use crate::gpu::frame::{Program, Sampled};
use crate::render::mesh::{
    GpuMesh, Mesh, NORMAL_STEPS, STEPS_PER_M, Sunlight, model_matrix, plating,
};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera, materials, shapes};
use crate::sim::combat::Team;

/// Farther than this from its nearest part, a vessel is one draw, with its joints still.
const JOINTED_M: f32 = 26.0;
/// No boat that a player can have reaches much farther than this from its middle.
const SMALL_RADIUS_M: f32 = 6.0;
/// How much brighter a rimmed boat is towards the sun, and darker away from it.
const RIMMED_SUN: f32 = 0.36;
const PLATING_PER_STEP: f32 = 1.0 / (plating::SPAN_M * STEPS_PER_M);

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
    /// Whether the pattern hides the hull's own colours.
    has_coats: bool,
    trim: Option<Colour>,
    plating: Option<Sampled>,
}

impl Paintwork {
    /// Makes the paint's texture.
    pub fn new(paint: &Paint, resources: &mut GpuResources) -> Self {
        Self {
            pattern: Some(Livery::texture(paint, resources)),
            has_coats: !paint.coats.is_empty(),
            trim: paint.trim,
            plating: None,
        }
    }

    /// Makes the texture that [plated](Model::is_plated) models wear when they have no paint.
    pub fn plating(resources: &mut GpuResources) -> Self {
        Self {
            plating: Some(plating::texture(resources)),
            ..Self::default()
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
    plating: Option<Sampled>,
    radius_m: f32,
    belly_m: f32,
    half_beam_m: f32,
    lamps: [Vec3; 3],
}

impl VesselMesh {
    /// Makes a model's mesh, in a paint or in its own colours.
    pub fn new(model: &Model, paint: Option<&Paint>, resources: &mut GpuResources) -> Self {
        let paintwork = paint.map(|paint| Paintwork::new(paint, resources));
        let paintwork =
            paintwork.or_else(|| model.is_plated().then(|| Paintwork::plating(resources)));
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
        let Paintwork {
            pattern,
            has_coats,
            trim,
            plating,
        } = paintwork;
        let livery = pattern.map(|pattern| Livery::new(pattern, hull));
        let mut mesh = Mesh::default();
        let mut radius_m = 0.0f32;
        let mut half_beam_m = 0.0f32;
        let mut masthead = Vec3::ZERO;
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
                half_beam_m = half_beam_m.at_least(centre.x.abs() + half.x);
                // Not a fin, but what stands highest amidships.
                if centre.y + half.y > masthead.y && centre.z < 0.4 * hull.1.z {
                    masthead = Vec3::new(0.0, centre.y + half.y, centre.z);
                }
                let colour = match part.paint {
                    PaintFinish::Hull => has_coats.then_some(Colour::WHITE),
                    finish => trim.filter(|_| finish == PaintFinish::Trim),
                };
                if let Some(colour) = colour {
                    (shape.vertices.iter_mut()).for_each(|vertex| vertex.colour = colour);
                }
                if let Some(livery) = &livery {
                    livery.wrap(shape, part.paint);
                } else if plating.is_some() {
                    plating::wrap(shape);
                }
                mesh.add(shape);
            }
            if plating.is_some() && joint == Joint::Fixed {
                plating::sort_rails_last(&mut mesh);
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
            plating,
            radius_m,
            half_beam_m,
            belly_m: hull.1.y - hull.0.y,
            lamps: [
                masthead,
                hull.0 - Vec3::Z * hull.1.z,
                hull.0 + Vec3::Z * hull.1.z,
            ],
        }
    }

    /// How far below its axis the hull reaches.
    pub fn belly_m(&self) -> f32 {
        self.belly_m
    }

    /// How far it reaches to each side of its axis.
    pub fn half_beam_m(&self) -> f32 {
        self.half_beam_m
    }

    /// Where its lamps are: at the masthead, the bow and the stern.
    pub fn lamps(&self) -> &[Vec3; 3] {
        &self.lamps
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
        self.is_in_view(camera, at, scale, light.visibility_m())
    }

    /// The same, in no fog but within a range.
    pub fn is_in_view(&self, camera: &StereoCamera, at: Vec3, scale: f32, range_m: f32) -> bool {
        camera.sees(
            at - camera.position,
            Vec3::splat(self.radius_m * scale),
            range_m,
        )
    }

    /// The most draws that it takes at `at`: none if it is out of sight.
    pub fn draw_count(&self, camera: &StereoCamera, light: &SeaLight, at: Vec3) -> usize {
        if self.is_in_sight(camera, light, at, 1.0) {
            self.most_draws(camera, at)
        } else {
            0
        }
    }

    /// The same, for one that is known to be in sight.
    pub fn most_draws(&self, camera: &StereoCamera, at: Vec3) -> usize {
        if at.distance(camera.position) > JOINTED_M + self.radius_m {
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
        self.for_each_part(&placed, scale, pose, &mut |triangles, placed| {
            self.draw_part(builder, &shading, triangles, placed);
        });
    }

    /// Draws it with a rim of its team's colour, and in no fog. It is in two if it has `halves`.
    #[inline(never)]
    pub fn draw_rimmed(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        (rims, team): (Rims, Team),
        pose: &VesselPose,
        halves: Option<&[Affine3A; 2]>,
    ) {
        let mut placed = pose.to_world;
        placed.translation -= Vec3A::from(camera.position);
        let scale = placed.matrix3.y_axis.length();
        let distance_m = placed.translation.length().at_least(1.0);
        let per_step = 1.0 / (scale * NORMAL_STEPS);
        let to_sun = Vec3A::from(SeaLight::TO_SUN) * (RIMMED_SUN * per_step);
        let to_eye = placed.translation * (-per_step / distance_m);
        let (material, paint, paint_per_step) = match self.livery {
            Some(livery) => (
                &materials::RIMMED_LIVERY,
                Some(livery.texture),
                livery.per_step(),
            ),
            None => (&materials::RIMMED, None, 0.0),
        };
        let draw_state = DrawState(Program::Boat, material, [Some(rims.0), paint, None]);
        // A giant is plain from afar, and keeps its own colours.
        let seems_m = distance_m * (SMALL_RADIUS_M / self.radius_m).at_most(1.0);
        let rim = [0.0, Rims::row(team, seems_m), 0.0, 0.0];
        let draw: &mut dyn FnMut(Range<usize>, &Affine3A) = &mut |triangles, placed| {
            if let Some(geometry) = self.mesh.geometry(triangles) {
                let [x, y, z] = model_matrix(*placed, STEPS_PER_M);
                let to_model = placed.matrix3.transpose();
                let to_sun = (to_model * to_sun).extend(pose.opacity);
                let to_eye = (to_model * to_eye).extend(paint_per_step);
                builder.draw(
                    draw_state,
                    &[x, y, z, to_sun.into(), to_eye.into(), rim],
                    geometry,
                );
            }
        };
        match halves {
            Some(halves) => self.for_each_half(&placed, halves, draw),
            None => self.for_each_part(&placed, scale, pose, draw),
        }
    }

    #[inline(never)]
    fn for_each_half(
        &self,
        placed: &Affine3A,
        halves: &[Affine3A; 2],
        draw: &mut dyn FnMut(Range<usize>, &Affine3A),
    ) {
        for (triangles, half) in self.halves.iter().zip(halves) {
            draw(triangles.clone(), &(*placed * *half));
        }
    }

    /// Gives `draw` the triangles and the transform of each of its draws.
    #[inline(never)]
    fn for_each_part(
        &self,
        placed: &Affine3A,
        scale: f32,
        pose: &VesselPose,
        draw: &mut dyn FnMut(Range<usize>, &Affine3A),
    ) {
        let is_far = placed.translation.length() > JOINTED_M + self.radius_m * scale;
        if is_far || pose.joints_rad == [0.0; 3] {
            return draw(0..self.triangle_count(), placed);
        }
        let [hull, moving @ ..] = &self.parts;
        draw(hull.triangles.clone(), placed);
        for (part, &angle_rad) in moving.iter().zip(&pose.joints_rad) {
            if !part.triangles.is_empty() {
                draw(part.triangles.clone(), &part.swung(placed, angle_rad));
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
        let mut placed = pose.to_world;
        placed.translation -= Vec3A::from(camera.position);
        self.for_each_half(&placed, halves, &mut |triangles, placed| {
            self.draw_part(builder, &shading, triangles, placed);
        });
    }

    #[inline(always)]
    fn shading(&self, light: &SeaLight, tick: u32, scale: f32, opacity: f32) -> Shading {
        let per_step = 1.0 / (scale * NORMAL_STEPS);
        Shading {
            draw_state: self.with_livery(light.vessel_state(tick)),
            to_sun: Vec3A::from(light.sunlight.to_sun) * per_step,
            to_sky: Sunlight::SKY_SLOPE * per_step,
            opacity,
            paint_per_step: (self.livery).map_or(PLATING_PER_STEP, |fit| fit.per_step()),
        }
    }

    fn with_livery(&self, unpainted: DrawState) -> DrawState {
        let DrawState(program, _, [fog, caustics, _]) = unpainted;
        if self.plating.is_some() {
            return DrawState(program, &materials::PLATED, [fog, caustics, self.plating]);
        }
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
