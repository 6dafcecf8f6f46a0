//! The description of a model, as in `romfs/models/`. `docs/content.md` has the format.

use glam::Vec3;
use serde::Deserialize;

use super::{Colour, Count, Version, Within};

type Metres = Within<-60, 60>;

/// A model: tubes and plates. It faces -z, with y up.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    #[serde(rename = "version")]
    _version: Version,
    /// What it is made of.
    #[serde(rename = "part")]
    pub parts: Vec<Part>,
}

/// One piece of a model.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Its form.
    pub shape: Shape,
    /// Its colour at each point of the shape. The last serves for all the rest.
    pub colours: Vec<Colour>,
    /// Another colour for what faces down.
    pub belly: Option<Colour>,
    /// Whether there is a second, mirrored in x.
    #[serde(default)]
    pub mirror: bool,
    /// How many there are, evenly turned about the y axis, or about the z axis for a screw.
    #[serde(default)]
    pub copies: Count<1, 16>,
    /// How much light of its own it gives.
    #[serde(default)]
    pub glow: Within<0, 1>,
    /// How far it bends in the swell, for each metre of height.
    #[serde(default)]
    pub sway: Within<0, 1>,
    /// Whether boats and fish go round it, where the model is a landmark.
    #[serde(default)]
    pub solid: bool,
    /// What moves it.
    #[serde(default)]
    pub joint: Joint,
    /// What a paint does to it.
    #[serde(default)]
    pub paint: Finish,
    /// Whether each triangle is lit as a flat face.
    #[serde(default)]
    pub faceted: bool,
    /// Where it stands, once for each, before it is copied or mirrored. With none, it stays put.
    #[serde(default)]
    pub at: Vec<[Metres; 3]>,
}

/// What a paint does to a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    /// Nothing.
    #[default]
    Bare,
    /// It takes the pattern.
    Hull,
    /// It takes the trim's colour.
    Trim,
}

/// The form of a part.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Shape {
    /// A skin over rings.
    Tube {
        /// The centre and radius of each ring. A radius of 0 closes an end.
        rings: Vec<[Metres; 4]>,
        /// The corners of a ring.
        sides: Count<3, 24>,
        /// The rings' width in x, as a share of their radius.
        #[serde(default = "round")]
        width: Within<0, 8>,
    },
    /// A polygon, fanned from its first point.
    Plate {
        /// Its corners.
        outline: Vec<[Metres; 3]>,
        /// How thick it is in the middle. At 0 it is a single sheet, as for a leaf.
        #[serde(default)]
        thickness: Within<0, 8>,
    },
    /// A box, square to the axes.
    Block {
        /// One corner.
        from: [Metres; 3],
        /// The opposite corner.
        to: [Metres; 3],
    },
    /// A band through pairs of points, as for a blade of weed.
    Ribbon {
        /// The centre of each rung, and half its width in x.
        rungs: Vec<[Metres; 4]>,
    },
}

fn round() -> Within<0, 8> {
    Within(1.0)
}

/// What moves a part of a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Joint {
    /// Nothing.
    #[default]
    Fixed,
    /// It spins about the z axis.
    Screw,
    /// It swings with the helm, about the upright through its foremost point.
    Rudder,
    /// It tilts with the ballast, about the crosswise line through its foremost point.
    Planes,
}

/// A point.
pub fn point(numbers: &[Metres; 3]) -> Vec3 {
    Vec3::from_array(numbers.map(|metres| *metres))
}

/// A centre and a radius.
pub fn ring(numbers: &[Metres; 4]) -> (Vec3, f32) {
    (
        Vec3::new(*numbers[0], *numbers[1], *numbers[2]),
        numbers[3].abs(),
    )
}
