//! Turns props into triangles: glass, solid parts and beams, and the shadow under what stands.

use glam::{Vec2, Vec3};

use super::atlas::Inks;
use super::beam;
use super::sketch::{Dot, Sketch};
use crate::maths::{Limit, ramp};
use crate::salvage::{Prop, Role};

/// The parts of a window that glow at least this much are its glass.
const GLASS_GLOW: f32 = 0.5;
/// The share of pixels that a beam covers where it starts.
const BEAM_DENSITY: f32 = 0.5;

/// What a mesh's triangles are drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Glass,
    Solid,
    Beam,
}

/// A prop's triangles in each [`Layer`].
pub fn sketches(prop: &Prop, inks: &mut Inks) -> [Sketch; 3] {
    let mut all: [Sketch; 3] = Default::default();
    let has_glow = prop.parts.iter().any(|part| *part.glow >= GLASS_GLOW);
    for part in &prop.parts {
        let layer = match prop.role {
            Some(Role::Window) if *part.glow >= GLASS_GLOW || !has_glow => Layer::Glass,
            Some(Role::Shaft) => Layer::Beam,
            _ => Layer::Solid,
        };
        all[layer as usize].trace_part(part, inks);
    }
    let shape = &all[Layer::Beam as usize];
    let length_m = (shape.dots.iter().map(|dot| dot.position.length())).fold(0.1, f32::at_least);
    all[Layer::Beam as usize] =
        beam::of(shape, |at| BEAM_DENSITY * ramp(at.length(), length_m, 0.0));
    all
}

/// A point of the deck.
pub fn level(spot: Vec2) -> Vec3 {
    Vec3::new(spot.x, 0.0, spot.y)
}

/// A patch of darker deck, a little larger than a footprint, with its corners cut.
pub fn shadow(half: Vec2, deck: Dot) -> Sketch {
    let (inner, outer) = (half - 0.02, half + 0.07);
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(Vec2::from);
    let rim = corners.into_iter().flat_map(|sign| {
        let pair = [inner.with_y(outer.y), inner.with_x(outer.x)];
        (if sign.x == sign.y {
            pair
        } else {
            [pair[1], pair[0]]
        })
        .map(|spot| spot * sign)
    });
    let dots = rim.map(|spot| Dot {
        position: level(spot).with_y(0.003),
        shade: 0.5,
        ..deck
    });
    let mut sketch = Sketch::default();
    sketch.add(dots, (2..8).map(|corner| [0, corner - 1, corner]));
    sketch
}
