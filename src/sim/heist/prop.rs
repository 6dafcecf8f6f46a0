//! A kind of thing that stands in a room, as in `romfs/props/`.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;

use super::{Aabb3, Obb2};
use crate::base::assets::model::{ModelPart, PartShape, point, ring};
use crate::base::assets::{BoundedF32, Diagnostic, FormatVersion, TextFile, parse_toml, short};
use crate::base::maths::rotation;

const MAX_TRIANGLES: usize = 400;
/// The parts of every prop that a heist has read stay in memory.
const MAX_PARTS: usize = 24;

/// A kind of thing. Its front is -z, and its origin is on the deck or at its fixing.
#[derive(Debug)]
pub struct Prop {
    /// Its index in [`super::AssetCache::props`], which also keys its mesh.
    pub index: usize,
    /// Its file's name, less `.toml`.
    pub id: String,
    /// The name that players see.
    pub name: String,
    pub parts: Vec<ModelPart>,
    /// Half the size of the footprint that blocks walking, in x and z.
    pub solid: Option<Vec2>,
    /// Whether that footprint blocks sight too.
    pub tall: bool,
    /// Whether the player can hide in it, unless its room says otherwise.
    pub(super) hides: bool,
    pub role: Option<LightRole>,
    /// The box that its parts fit in.
    pub bounds: Aabb3,
    /// How many triangles its parts make.
    pub(super) triangles: usize,
}

/// What a prop has to do with light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightRole {
    /// A porthole, whose glass shows the sea.
    Window,
    /// It is a beam of light.
    Shaft,
    /// It gives light.
    Lamp,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropDef {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(deserialize_with = "short::<_, 30>")]
    name: String,
    part: Spanned<Vec<ModelPart>>,
    solid: Option<[BoundedF32<0, 3>; 2]>,
    tall: Option<Spanned<bool>>,
    hides: Option<Spanned<bool>>,
    role: Option<LightRole>,
}

impl Prop {
    pub fn parse(file: &TextFile, id: &str, index: usize) -> Result<Self, Diagnostic> {
        let def: PropDef = parse_toml(file)?;
        let flag = |key: &str, flag: &Option<Spanned<bool>>| match flag {
            Some(flag) if *flag.get_ref() && def.solid.is_none() => {
                Err(file.diagnostic_at(flag.span().start, format!("`{key}` needs `solid`")))
            }
            _ => Ok(flag.as_ref().is_some_and(|flag| *flag.get_ref())),
        };
        let tall = flag("tall", &def.tall)?;
        let hides = flag("hides", &def.hides)?;
        let source_offset = def.part.span().start;
        let parts = def.part.into_inner();
        if parts.len() > MAX_PARTS {
            return Err(file.diagnostic_at(
                source_offset,
                format!("a prop has at most {MAX_PARTS} parts"),
            ));
        }
        let extent = parts.iter().filter_map(part_bounds).reduce(Aabb3::union);
        let triangles = parts
            .iter()
            .map(ModelPart::triangles)
            .fold(0, usize::saturating_add);
        let Some(extent) = extent.filter(|_| (1..=MAX_TRIANGLES).contains(&triangles)) else {
            let cause = format!("a prop has from 1 to {MAX_TRIANGLES} triangles, not {triangles}");
            return Err(file.diagnostic_at(source_offset, cause));
        };
        Ok(Self {
            index,
            id: id.into(),
            name: def.name,
            parts,
            solid: def.solid.map(|[x, z]| Vec2::new(*x, *z)),
            tall,
            hides,
            role: def.role,
            bounds: extent,
            triangles,
        })
    }

    /// What it covers of the deck, if it is solid. One that is tipped over covers its length.
    pub fn footprint(&self, to_world: &Affine3A) -> Option<Obb2> {
        let solid = self.solid?;
        let height = self.bounds.half_size().y;
        let [x, y, z] =
            [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| to_world.transform_vector3(axis).xz());
        let axis = if x.length_squared() >= z.length_squared() {
            x.normalize_or(Vec2::X)
        } else {
            z.normalize_or(Vec2::X)
        };
        let sides = [x * solid.x, y * height, z * solid.y];
        let reach = |way: Vec2| sides.iter().map(|side| side.dot(way).abs()).sum();
        let centre = to_world.transform_point3(Vec3::Y * self.bounds.centre().y);
        Some(Obb2::new(
            centre.xz(),
            axis,
            Vec2::new(reach(axis), reach(axis.perp())),
        ))
    }
}

/// The box that a part fits in, with its copies and its mirror image.
fn part_bounds(part: &ModelPart) -> Option<Aabb3> {
    let dot = |at| Aabb3::around(point(at), Vec3::ZERO);
    let mut all = match &part.shape {
        PartShape::Block { from, to } => dot(from).union(dot(to)),
        PartShape::Plate { outline, .. } => outline.iter().map(dot).reduce(Aabb3::union)?,
        PartShape::Hull { stations, .. } => {
            let numbers = stations.iter().map(|it| it.map(|metres| *metres));
            let ends = numbers.flat_map(|[z, beam, height, low_z, low_beam, draught]| {
                [(z, beam, height), (low_z, low_beam, -draught)]
            });
            ends.map(|(z, beam, y)| Aabb3::around(Vec3::new(0.0, y, z), Vec3::X * beam.abs()))
                .reduce(Aabb3::union)?
        }
        PartShape::Ribbon { rungs } => {
            let rungs = rungs.iter().map(ring);
            rungs
                .map(|(at, half)| Aabb3::around(at, Vec3::X * half))
                .reduce(Aabb3::union)?
        }
        PartShape::Tube { rings, width, .. } => {
            // A ring is flat along any axis that the whole tube follows.
            let centres = rings
                .iter()
                .map(|numbers| Aabb3::around(ring(numbers).0, Vec3::ZERO));
            let along = centres
                .reduce(Aabb3::union)?
                .half_size()
                .normalize_or_zero();
            let across = (1.0 - along * along).max(Vec3::ZERO).map(f32::sqrt);
            let across = across * Vec3::new(**width, 1.0, 1.0);
            let rings = rings.iter().map(ring);
            rings
                .map(|(at, radius)| Aabb3::around(at, across * radius))
                .reduce(Aabb3::union)?
        }
    };
    let places = part
        .at
        .iter()
        .map(|at| Aabb3::around(all.centre() + point(at), all.half_size()));
    all = places.reduce(Aabb3::union).unwrap_or(all);
    let step_rad = std::f32::consts::TAU / *part.copies as f32;
    let turns = (1..*part.copies).map(|copy| rotation(Vec3::Y, step_rad * copy as f32));
    let one = all;
    all = turns
        .map(|turn| one.transformed(&Affine3A::from_quat(turn)))
        .fold(all, Aabb3::union);
    if part.mirror {
        all = all.union(all.transformed(&Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))));
    }
    Some(all)
}
