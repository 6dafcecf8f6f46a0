//! The boat as a cutscene shows it: rounder than at sea, in flat bands of colour with riveted seams,
//! and outlined in ink like the portraits in front of it.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::Anchorage;
use super::atlas::{PaletteTile, TileColours};
use super::materials::{POSTERISED, TWO_SIDED};
use super::palette_mesh::{PaletteMesh, PaletteVertex};
use super::rounding::{SEAM_SHADE, rounded};
use crate::base::assets::Colour;
use crate::base::assets::model::{Joint, Model, ModelPart, PaintFinish, PartShape};
use crate::base::maths::{FastMinMax, cycle_phase, rotation, unit_vector};
use crate::render::mesh::{GpuMesh, Mesh, STEPS_PER_M, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, shapes};

/// A model is rounded only if it has no more triangles than these, before and after. Rounding makes up
/// to eight times as many, and rivets and the outline more than double that.
const MAX_TRIANGLES_BEFORE_ROUNDING: usize = 900;
const MAX_TRIANGLES_AFTER_ROUNDING: usize = 3600;
/// A larger model has no outline.
const MAX_OUTLINED_TRIANGLES: usize = 2000;
/// Parts are built until a tick of loading has made so many triangles.
const TRIANGLES_PER_TICK: usize = 500;
/// A little over a pixel, from where a cutscene's camera is.
const OUTLINE_M: f32 = 0.07;
const RIVET_M: f32 = 0.045;
/// Lights that are nearer than this along the hull go out together.
const LIGHT_GAP_M: f32 = 0.4;
const BUBBLES: u32 = 14;
const BUBBLE_TICKS: u32 = 196;
const INK: Colour = Colour::hex(0x080c20);
const UNLIT_GLASS: Colour = Colour::hex(0x101828);
const AIR: Colour = Colour::hex(0xc8f4ec);

/// The state of the boat in one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoatPose {
    /// The share of its lights that are out, from the bow.
    pub darkness: f32,
    /// Whether it lists, with its screw stopped and its air leaking.
    pub is_crippled: bool,
}

/// A mesh and its outline.
#[derive(Debug, Default)]
struct Inked {
    body: PaletteMesh,
    outline: PaletteMesh,
}

/// Builds a boat over several ticks.
#[derive(Debug)]
pub struct BoatBuilder {
    waiting: Vec<ModelPart>,
    is_rounded: bool,
    is_outlined: bool,
    /// Makes the boat as large as its anchorage has room for.
    scale: f32,
    hull: Inked,
    screw: Inked,
    lights: PaletteMesh,
}

impl BoatBuilder {
    pub fn new(model: Model) -> Self {
        let (centre, half) = shapes::model(&model).bounds();
        let reach = (centre.abs() + half).max(Vec3::splat(0.01));
        let rounded_triangles = (model.parts.iter()).map(|part| rounded(part.clone()).triangles());
        Self {
            is_rounded: model.triangles() <= MAX_TRIANGLES_BEFORE_ROUNDING
                && rounded_triangles.sum::<usize>() <= MAX_TRIANGLES_AFTER_ROUNDING,
            is_outlined: model.triangles() <= MAX_OUTLINED_TRIANGLES,
            waiting: model.parts,
            scale: (Anchorage::ROOM_M / reach).min_element(),
            hull: Inked::default(),
            screw: Inked::default(),
            lights: PaletteMesh::default(),
        }
    }

    /// Builds some more parts, or returns the boat if none was left.
    pub fn build_step(
        &mut self,
        tiles: &mut TileColours,
        resources: &mut GpuResources,
    ) -> Option<PaletteBoat> {
        if self.waiting.is_empty() {
            return Some(self.finish(tiles, resources));
        }
        let mut made = 0;
        while let Some(part) = self.waiting.pop_if(|_| made < TRIANGLES_PER_TICK) {
            made += self.add_part(part, tiles);
        }
        None
    }

    /// Returns how many triangles the part has.
    fn add_part(&mut self, mut part: ModelPart, tiles: &mut TileColours) -> usize {
        let belly = part.belly.take();
        let mut seams = Vec::new();
        if self.is_rounded {
            seams.extend(part.colours.iter().map(|it| it.scaled(SEAM_SHADE)));
            part = rounded(part);
        }
        let mut shape = shapes::part(&part);
        (shape.vertices.iter_mut()).for_each(|vertex| vertex.position *= self.scale);
        let is_light = *part.glow >= 1.0 && part.joint != Joint::Screw;
        let inked = match part.joint {
            Joint::Screw => &mut self.screw,
            _ => &mut self.hull,
        };
        let mesh = if is_light {
            &mut self.lights
        } else {
            &mut inked.body
        };
        let mut made = BTreeMap::new();
        let first = mesh.vertices.len();
        let mut triangles = Vec::with_capacity(shape.triangles.len());
        let mut rivets = Vec::new();
        for triangle in &shape.triangles {
            let corners = triangle.map(|corner| &shape.vertices[usize::from(corner)]);
            let [a, b, c] = corners.map(|it| it.position);
            let facing = (b - a).cross(c - a);
            // A tube's triangle starts on the earlier of its two rings, so each band has one colour.
            let own = corners[0].colour;
            let is_seam = part.paint == PaintFinish::Hull && seams.contains(&own);
            let is_belly = facing.y < -0.35 * facing.truncate().length();
            let colour = match belly.filter(|_| is_belly) {
                Some(belly) if is_seam => belly.scaled(SEAM_SHADE),
                Some(belly) => belly,
                None => own,
            };
            let tile = tiles.tile_for(colour);
            if is_seam {
                rivets.push(rivet([a, b, c], tile));
            }
            triangles.push([0, 1, 2].map(|corner| {
                *made.entry((triangle[corner], tile.0)).or_insert_with(|| {
                    mesh.vertices.push(PaletteVertex {
                        glow: f32::from(is_light),
                        ..PaletteVertex::new(corners[corner].position, corners[corner].normal, tile)
                    });
                    (mesh.vertices.len() - 1 - first) as u16
                })
            }));
        }
        let vertices = mesh.vertices.split_off(first);
        mesh.extend(vertices, triangles);
        (rivets.into_iter()).for_each(|corners| mesh.extend(corners, [[0, 1, 2]]));
        if !is_light && is_closed(&part) && self.is_outlined {
            add_outline(&mut inked.outline, &shape, tiles.tile_for(INK));
        }
        shape.triangles.len()
    }

    fn finish(&mut self, tiles: &mut TileColours, resources: &mut GpuResources) -> PaletteBoat {
        let lights = &mut self.lights;
        let along_m = |triangle: &[u16; 3]| {
            let corners = triangle.map(|corner| lights.vertices[usize::from(corner)].position.z);
            corners.iter().sum::<f32>() / 3.0
        };
        (lights.triangles).sort_by(|a, b| along_m(a).total_cmp(&along_m(b)));
        let is_gap = |&index: &usize| {
            along_m(&lights.triangles[index]) - along_m(&lights.triangles[index - 1]) > LIGHT_GAP_M
        };
        let count = lights.triangles.len();
        let gaps = (1..count).filter(is_gap);
        let switches = [0].into_iter().chain(gaps).chain([count]).collect();

        let glass = tiles.tile_for(UNLIT_GLASS);
        let mut unlit = PaletteMesh::default();
        unlit.add_converted(lights, false, |vertex| {
            PaletteVertex::new(vertex.position, vertex.normal, glass)
        });
        let mut bubble = PaletteMesh::default();
        let rings = [(-1.0, 0.0), (-0.6, 0.8), (0.2, 1.0), (0.8, 0.6), (1.0, 0.0)];
        let rings = rings.map(|(y, radius)| (Vec3::Y * y, radius));
        bubble.add_tube(&rings, 6, 1.0, tiles.tile_for(AIR));

        let mut all = PaletteMesh::default();
        let mut add = |mesh: &PaletteMesh| {
            let first = all.triangles.len();
            all.add_converted(mesh, false, |vertex| *vertex);
            first..all.triangles.len()
        };
        PaletteBoat {
            hull: [add(&self.hull.body), add(&self.hull.outline)],
            screw: [add(&self.screw.body), add(&self.screw.outline)],
            lights: [add(&unlit), add(lights)],
            bubble: add(&bubble),
            switches,
            mesh: all.upload(STEPS_PER_M, resources),
        }
    }
}

/// Whether a part has an inside. A single sheet has none, and so can't be outlined.
fn is_closed(part: &ModelPart) -> bool {
    match part.shape {
        PartShape::Plate { thickness, .. } => *thickness > 0.0,
        PartShape::Ribbon { .. } | PartShape::Hull { .. } => false,
        PartShape::Tube { .. } | PartShape::Block { .. } => true,
    }
}

/// A rivet beside a triangle of a seam. The two triangles of a quad put theirs on opposite sides.
fn rivet([a, b, c]: [Vec3; 3], tile: PaletteTile) -> [PaletteVertex; 3] {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let edges = [b - a, c - b, a - c].into_iter();
    let longest = edges.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let along = longest.unwrap_or_default().normalize_or_zero();
    let across = normal.cross(along);
    let middle = (a + b + c) / 3.0 + across * 4.0 * RIVET_M + normal * 0.03;
    [across * 1.5, -across - along * 1.3, -across + along * 1.3]
        .map(|way| PaletteVertex::new(middle + way * RIVET_M, normal, tile))
}

/// Adds a swollen copy of a shape, inside out, so that only its rim shows round the shape.
fn add_outline(outline: &mut PaletteMesh, shape: &Mesh, ink: PaletteTile) {
    // Vertices that share a place must move together, or the copy would split along sharp edges.
    let place = |position: Vec3| (position * 256.0).as_ivec3().to_array();
    let mut outward = BTreeMap::new();
    for vertex in &shape.vertices {
        *outward.entry(place(vertex.position)).or_insert(Vec3::ZERO) += vertex.normal;
    }
    outline.add_converted(shape, true, |vertex| {
        let way = outward[&place(vertex.position)].normalize_or_zero();
        PaletteVertex::new(vertex.position + way * OUTLINE_M, way, ink)
    });
}

/// A boat's mesh, and the runs of triangles in it.
#[derive(Debug)]
pub struct PaletteBoat {
    mesh: GpuMesh,
    /// Each of these two has its body, and then its outline.
    hull: [Range<usize>; 2],
    screw: [Range<usize>; 2],
    /// Unlit and lit, each in order from the bow.
    lights: [Range<usize>; 2],
    /// How many triangles of the lights are out after each switch is thrown.
    switches: Vec<usize>,
    bubble: Range<usize>,
}

impl PaletteBoat {
    /// Draws it riding the swell at `tick`, for a camera at `eye`.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        DrawState(program, _, textures): DrawState,
        eye: Vec3,
        tick: u32,
        pose: BoatPose,
    ) {
        let mut draw = |triangles: Range<usize>, material, to_world: Affine3A| {
            if let Some(geometry) = self.mesh.geometry(triangles) {
                let to_world = Affine3A::from_translation(-eye) * to_world;
                let draw_state = DrawState(program, material, textures);
                builder.draw(draw_state, &model_matrix(to_world, STEPS_PER_M), geometry);
            }
        };
        let list = f32::from(pose.is_crippled);
        let sway = unit_vector(cycle_phase(tick, 420) * TAU);
        let hull = Affine3A::from_rotation_translation(
            rotation(Vec3::X, 0.1 * list) * rotation(Vec3::Z, 0.03 * sway.x + 0.2 * list),
            Vec3::Y * sway.y * 0.12,
        );
        let spin = rotation(Vec3::Z, cycle_phase(tick, 150) * TAU * (1.0 - list));
        let screw = hull * Affine3A::from_quat(spin);
        for ([body, outline], to_world) in [(self.hull.clone(), hull), (self.screw.clone(), screw)]
        {
            draw(body, &TWO_SIDED, to_world);
            draw(outline, &POSTERISED, to_world);
        }
        let thrown = pose.darkness.at_most(1.0) * (self.switches.len() - 1) as f32;
        let out = self.switches[thrown as usize];
        let [unlit, lit] = &self.lights;
        draw(unlit.start..unlit.start + out, &TWO_SIDED, hull);
        draw(lit.start + out..lit.end, &TWO_SIDED, hull);

        for bubble in (0..BUBBLES).filter(|_| pose.is_crippled) {
            let age = cycle_phase(tick + bubble * BUBBLE_TICKS / BUBBLES, BUBBLE_TICKS);
            let wobble = unit_vector(bubble as f32 * 2.4 + age * 9.0) * 0.6 * age;
            // From two leaks in turn. Each starts inside the hull, and shrinks away at the top.
            let leak_m = [-1.4, 2.2][bubble as usize % 2];
            let size_m = (0.12 + 0.06 * (bubble % 3) as f32) * (8.0 - 8.0 * age).at_most(1.0);
            let place = Vec3::new(wobble.x, 0.5 + 6.5 * age, leak_m + wobble.y);
            let size = Affine3A::from_scale(Vec3::splat(size_m.at_least(0.01)));
            let to_world = Affine3A::from_translation(place) * size;
            draw(self.bubble.clone(), &POSTERISED, to_world);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, TextFile, load_toml, parse_toml};

    /// The vertex work of a cutscene's sea leaves room for this many.
    const ROOM_TRIANGLES: usize = 9000;

    #[test]
    fn the_games_boats_are_rounded() {
        for boat in ["walrus", "nautilus", "angler"] {
            let model = load_toml(&RepoStorage, "models", boat).unwrap();
            assert!(BoatBuilder::new(model).is_rounded, "{boat}");
        }
    }

    #[test]
    fn a_plated_hull_of_any_length_keeps_to_the_frames_budget() {
        for rings in [10, 23, 24, 46] {
            let ring = |index: usize| format!("[0, 0, {}, 1.5]", index as f32 * 0.6 - 13.5);
            let rings = Vec::from_iter((0..rings).map(ring)).join(", ");
            let text = format!(
                "[[part]]\nshape.tube = {{ sides = 10, rings = [{rings}] }}\n\
                 colours = [\"c89870\"]\npaint = \"hull\""
            );
            let mut builder = BoatBuilder::new(parse_toml(&TextFile::from_text(&text)).unwrap());
            let (tiles, resources) = (&mut TileColours::default(), &mut GpuResources::default());
            let boat = std::iter::repeat_with(|| builder.build_step(tiles, resources));
            let [body, outline] = boat.flatten().next().unwrap().hull;
            assert!(!outline.is_empty() && body.len() + outline.len() < ROOM_TRIANGLES);
        }
    }
}
