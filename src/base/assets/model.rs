//! The description of a model, as in `romfs/models/`.

use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{BoundedF32, BoundedUsize, Colour, FormatVersion, at_most};

/// A model is built within one tick of a load.
const MAX_TRIANGLES: usize = 4000;
/// This and `MAX_COLOURS` keep the many models that a map may name within the console's heap.
const MAX_PARTS: usize = 64;
const MAX_COLOURS: usize = 32;
/// The most points in a shape, and the most positions of a part.
const MAX_POINTS: usize = 64;

type Metres = BoundedF32<-60, 60>;

/// A model: tubes and plates. It faces -z, with y up.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(rename = "part", deserialize_with = "parts")]
    pub parts: Vec<ModelPart>,
    /// Where smoke rises from it, if it is a landmark.
    pub smoke: Option<[Metres; 3]>,
}

impl Model {
    pub fn triangles(&self) -> usize {
        triangles(&self.parts)
    }

    /// Whether any part takes the ships' plating.
    pub fn is_plated(&self) -> bool {
        (self.parts.iter())
            .any(|it| it.skin.is_some() || matches!(it.shape, PartShape::Hull { .. }))
    }
}

fn triangles(parts: &[ModelPart]) -> usize {
    (parts.iter().map(ModelPart::triangles)).fold(0, usize::saturating_add)
}

fn parts<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<ModelPart>, D::Error> {
    let parts = at_most::<_, _, MAX_PARTS>(source)?;
    match triangles(&parts) {
        1..=MAX_TRIANGLES => Ok(parts),
        count => Err(Error::custom(format!(
            "a model has from 1 to {MAX_TRIANGLES} triangles, not {count}"
        ))),
    }
}

/// One piece of a model.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelPart {
    #[serde(deserialize_with = "shape")]
    pub shape: PartShape,
    /// Its colour at each point of the shape. The last serves for all the rest.
    #[serde(default, deserialize_with = "at_most::<_, _, MAX_COLOURS>")]
    pub colours: Vec<Colour>,
    /// Another colour for what faces down.
    pub belly: Option<Colour>,
    /// Whether a second copy is added, mirrored in x.
    #[serde(default)]
    pub mirror: bool,
    /// How many copies are spaced evenly about the y axis, or about the z axis for a screw.
    #[serde(default)]
    pub copies: BoundedUsize<1, 16>,
    /// How much light the part gives off.
    #[serde(default)]
    pub glow: BoundedF32<0, 1>,
    /// How far it bends in the swell, for each metre of height.
    #[serde(default)]
    pub sway: BoundedF32<0, 1>,
    /// Whether boats and fish go round it, where the model is a landmark.
    #[serde(default)]
    pub solid: bool,
    #[serde(default)]
    pub joint: Joint,
    #[serde(default)]
    pub paint: PaintFinish,
    /// The picture on it, where the model is growth.
    pub pattern: Option<GrowthPattern>,
    /// The steelwork on it, where the model is a ship.
    pub skin: Option<ShipSkin>,
    /// How far it turns about the y axis, for each metre of height.
    #[serde(default)]
    pub twist_deg: BoundedF32<-90, 90>,
    /// Whether each triangle is lit as a flat face.
    #[serde(default)]
    pub faceted: bool,
    /// The part is placed once at each of these, before it is copied or mirrored. With none, it
    /// stays where its shape is.
    #[serde(default, deserialize_with = "at_most::<_, _, MAX_POINTS>")]
    pub at: Vec<[Metres; 3]>,
}

impl ModelPart {
    /// How many triangles it makes, with all its copies.
    pub fn triangles(&self) -> usize {
        let one = match &self.shape {
            PartShape::Block { .. } => 12,
            PartShape::Hull { stations, rails } => {
                (20 + 8 * usize::from(*rails)) * stations.len().saturating_sub(1) + 14
            }
            PartShape::Plate { outline, thickness } if **thickness > 0.0 => 2 * outline.len(),
            PartShape::Plate { outline, .. } => outline.len().saturating_sub(2),
            PartShape::Ribbon { rungs } => 2 * rungs.len().saturating_sub(1),
            PartShape::Tube { rings, sides, .. } => {
                let ends = rings.windows(2).flatten();
                // Rings of no radius make no triangles, but still take memory.
                (**sides * ends.filter(|numbers| ring(numbers).1 > 0.0).count()).max(rings.len())
            }
        };
        let faces = 1 + usize::from(self.skin == Some(ShipSkin::Rails));
        one * faces * self.at.len().max(1) * *self.copies * (1 + usize::from(self.mirror))
    }
}

fn shape<'de, D: Deserializer<'de>>(source: D) -> Result<PartShape, D::Error> {
    let shape = PartShape::deserialize(source)?;
    let (what, count, fewest) = match &shape {
        PartShape::Block { .. } => return Ok(shape),
        PartShape::Tube { rings, .. } if rings.iter().all(|numbers| ring(numbers).1 == 0.0) => {
            return Err(Error::custom("a tube needs a ring with a radius"));
        }
        PartShape::Tube { rings, .. } => ("rings", rings.len(), 2),
        PartShape::Plate { outline, .. } => ("corners", outline.len(), 3),
        PartShape::Ribbon { rungs } => ("rungs", rungs.len(), 2),
        PartShape::Hull { stations, .. } => ("stations", stations.len(), 2),
    };
    if (fewest..=MAX_POINTS).contains(&count) {
        Ok(shape)
    } else {
        Err(Error::custom(format!(
            "this shape has from {fewest} to {MAX_POINTS} {what}, not {count}"
        )))
    }
}

/// What a shipyard paint does to a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PaintFinish {
    #[default]
    Bare,
    /// The part takes the paint's coats.
    Hull,
    /// The part takes the paint's trim colour.
    Trim,
}

/// A picture on a part of a plant or a coral. All but the last two also cut out its outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GrowthPattern {
    /// A stem with blades and floats.
    Fronds,
    Feather,
    /// A net of fine branches.
    Lace,
    Antlers,
    Whips,
    Blades,
    Tentacles,
    /// A ribbed disc with a lobed rim, seen from above.
    Rosette,
    /// Winding grooves, seen from above.
    Maze,
    Pores,
}

/// What a part of a ship is covered in, from its foot to its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShipSkin {
    /// Riveted plates, streaked with rust.
    Plates,
    /// One storey, with portholes and doors.
    Cabins,
    /// Upright ribs, as on a container.
    Ribs,
    /// The bars between windows.
    Panes,
    /// Only rails, round the part's upright faces.
    Rails,
}

/// The form of a part.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum PartShape {
    /// A skin over rings.
    Tube {
        /// The centre and radius of each ring. A radius of 0 closes an end.
        rings: Vec<[Metres; 4]>,
        /// How many corners each ring has.
        #[serde(default = "octagon")]
        sides: BoundedUsize<3, 24>,
        /// The rings' width in x, as a share of their radius.
        #[serde(default = "round")]
        width: BoundedF32<0, 8>,
    },
    /// A polygon, fanned from its first point.
    Plate {
        outline: Vec<[Metres; 3]>,
        /// How thick it is in the middle. At 0 it is a single sheet, as for a leaf.
        #[serde(default)]
        thickness: BoundedF32<0, 8>,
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
    /// A ship's sides, bottom, deck and transom, with its waterline at y = 0.
    Hull {
        /// From bow to stern: the z, half beam and height of the deck, the z and half beam of the
        /// waterline, and the draught.
        stations: Vec<[Metres; 6]>,
        #[serde(default)]
        rails: bool,
    },
}

fn octagon() -> BoundedUsize<3, 24> {
    BoundedUsize(8)
}

fn round() -> BoundedF32<0, 8> {
    BoundedF32(1.0)
}

/// What moves a part of a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Joint {
    #[default]
    Fixed,
    /// It spins about the z axis.
    Screw,
    /// It swings with the helm, about the upright through its foremost point.
    Rudder,
    /// It tilts with the ballast, about the crosswise line through its foremost point.
    Planes,
}

pub fn point(numbers: &[Metres; 3]) -> Vec3 {
    Vec3::from_array(numbers.map(|metres| *metres))
}

/// Splits a ring's four numbers into its centre and radius.
pub fn ring(numbers: &[Metres; 4]) -> (Vec3, f32) {
    (
        Vec3::new(*numbers[0], *numbers[1], *numbers[2]),
        numbers[3].abs(),
    )
}
