//! Puts a map's landmarks in their places, and finds the capsules that fill their solid parts.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::map::Map;
use super::{SceneryModels, Seabed};
use crate::base::assets::model::{Model, ModelPart, PartShape, point, ring};
use crate::base::assets::{Colour, Diagnostic};
use crate::base::maths::{Capsule, FastMinMax, rotation};

/// A shorter segment of a tube is only a step or a stripe in its skin.
const SHORTEST_M: f32 = 0.5;

/// A model, and where it lies.
#[derive(Clone, Debug)]
pub struct Placement {
    /// Shared by all placements of the same model.
    pub model: Arc<Model>,
    /// From the model's space to the world's.
    pub to_world: Affine3A,
    /// The model's colours are multiplied by this.
    pub tint: Colour,
    /// Which of [`Map::landmarks`] it is, or is a copy of.
    pub(super) landmark_index: usize,
}

impl Placement {
    /// All the landmarks of a map, with each copy in a row.
    pub fn all<'a>(
        map: &Map,
        seabed: &Seabed,
        models: impl Into<SceneryModels<'a>>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let mut models = models.into();
        let mut all = Vec::new();
        for (row, landmark) in map.landmarks.iter().enumerate() {
            let Some(model) = models.get(&landmark.model)? else {
                continue;
            };
            let turn = rotation(Vec3::Y, -landmark.bearing_deg.to_radians())
                * rotation(Vec3::X, landmark.trim_deg.to_radians())
                * rotation(Vec3::Z, -landmark.list_deg.to_radians());
            let scale = Vec3::splat(landmark.scale.map_or(1.0, |scale| *scale));
            for spot in landmark.positions() {
                let height = if landmark.afloat {
                    0.0
                } else {
                    seabed.height(spot.x, spot.y)
                };
                let origin = Vec3::new(spot.x, height, spot.y);
                all.push(Self {
                    model: model.clone(),
                    to_world: Affine3A::from_scale_rotation_translation(scale, turn, origin),
                    tint: landmark.tint.unwrap_or(Colour::WHITE),
                    landmark_index: row,
                });
            }
        }
        Ok(all)
    }

    /// What boats collide with, in world space.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let scale = self.to_world.matrix3.y_axis.length();
        let solid = self.model.parts.iter().filter(|part| part.solid);
        solid.flat_map(part_capsules).map(move |capsule| Capsule {
            a: self.to_world.transform_point3(capsule.a),
            b: self.to_world.transform_point3(capsule.b),
            radius: capsule.radius * scale,
        })
    }
}

/// The capsules that fill a part and all its copies, if it is a tube or a block.
fn part_capsules(part: &ModelPart) -> Vec<Capsule> {
    let one = match &part.shape {
        PartShape::Tube {
            rings,
            sides,
            width,
        } => {
            // Midway between a ring's corners and its flats, and between its width and its height.
            let girth = libm::cosf(PI / **sides as f32).midpoint(1.0) * width.midpoint(1.0);
            tube_capsules(&rings.iter().map(ring).collect::<Vec<_>>(), girth)
        }
        PartShape::Block { from, to } => box_capsules(point(from), point(to)),
        _ => Vec::new(),
    };
    let stays = part.at.is_empty().then_some(Vec3::ZERO);
    let mut all = Vec::new();
    for shift in part.at.iter().map(point).chain(stays) {
        for copy in 0..*part.copies {
            let turn = rotation(Vec3::Y, copy as f32 / *part.copies as f32 * 2.0 * PI);
            for side in [1.0, -1.0].into_iter().take(1 + usize::from(part.mirror)) {
                let put = |end: Vec3| turn * (end + shift) * Vec3::new(side, 1.0, 1.0);
                all.extend(one.iter().map(|capsule| Capsule {
                    a: put(capsule.a),
                    b: put(capsule.b),
                    ..*capsule
                }));
            }
        }
    }
    all
}

/// Capsules as thick as a box, side by side along its length.
fn box_capsules(from: Vec3, to: Vec3) -> Vec<Capsule> {
    let middle = from.midpoint(to);
    let half = (to - from).abs() / 2.0;
    let mut axes = Vec3::AXES;
    axes.sort_by(|a, b| a.dot(half).total_cmp(&b.dot(half)));
    let radius = (axes[0].dot(half) * 1.1).at_least(SHORTEST_M);
    let [_, across, along] = axes.map(|axis| axis * (axis.dot(half) - radius * 0.85).at_least(0.0));
    let gaps = (across.length() / radius * 1.4 + 0.7) as usize;
    let capsule = |index: usize| {
        let centre = middle + across * ((2 * index) as f32 - gaps as f32) / gaps.max(1) as f32;
        Capsule {
            a: centre - along,
            b: centre + along,
            radius,
        }
    };
    (0..=gaps).map(capsule).collect()
}

/// Capsules end to end through a tube's rings, whose radii are multiplied by `girth`.
fn tube_capsules(rings: &[(Vec3, f32)], girth: f32) -> Vec<Capsule> {
    let (Some(first), Some(last)) = (rings.first(), rings.last()) else {
        return Vec::new();
    };
    let mut chain: Vec<Capsule> = Vec::new();
    for pair in rings.windows(2) {
        let a = pair[0].0;
        let b = pair[1].0;
        let radius = pair[0].1.midpoint(pair[1].1) * girth;
        // A segment that turns back is the inside of a hollow end.
        if a.distance(b) < SHORTEST_M || (b - a).dot(last.0 - first.0) < 0.0 {
            continue;
        }
        match chain.last_mut() {
            Some(before) if can_extend(before, b, radius) => before.b = b,
            _ => chain.push(Capsule { a, b, radius }),
        }
    }
    // A capsule's round end would stand far out from a tube's flat one.
    let inset = |end: &Capsule| ((end.b - end.a) * 0.5).clamp_length_max(end.radius * 0.7);
    if let [Some(start), Some(end)] = [chain.first().map(inset), chain.last().map(inset)] {
        let last = chain.len() - 1;
        chain[0].a += start;
        chain[last].b -= end;
    }
    chain
}

/// Whether a capsule, extended to a point, would also serve for a segment of this radius.
fn can_extend(capsule: &Capsule, to: Vec3, radius: f32) -> bool {
    let longer = Capsule { b: to, ..*capsule };
    (capsule.radius - radius).abs() < 0.25
        && longer.nearest_on_axis(capsule.b).distance(capsule.b) < 0.25
}
