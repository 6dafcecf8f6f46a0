//! A kind of room, as in `romfs/rooms/`: its objects and their differences, in its own frame.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

use super::decor::Decor;
use super::difference::{
    Degrees, DifferenceDef, LocalPose, Metres, ScaleDef, euler_rotation, vector,
};
use super::{Difference, Effect, Obb2, Prop, PropPlacement};
use crate::base::assets::{
    AssetId, Colour, Diagnostic, FormatVersion, TextFile, parse_toml, short,
};

/// The room that is one bay of the passage, unless a deck file names another.
pub const PASSAGE: &str = "passage";
pub(super) const MAX_OBJECTS: usize = 96;
/// A set of a room's differences is the bits of a `u64`.
const MAX_DIFFERENCES: usize = 64;
const MAX_EFFECTS: usize = 12;
/// These two bound the nodes of the visibility graph, which is searched on the stack.
pub(super) const MAX_SOLIDS: usize = 20;
pub(super) const MAX_SOLIDS_PER_BAY: usize = 5;
/// The night draws a room twice for each eye while the memory shows.
const MAX_TRIANGLES: usize = 4000;

/// How a bay of the passage is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lining {
    /// Bare ribs and pipes, as every room has.
    #[default]
    Ribbed,
    /// Pilasters and a cornice.
    Panelled,
    /// Sloping plates overhead, and one frame to a bay.
    Armoured,
}

/// A kind of room. Its origin is the middle of its deck, with the hull towards -x.
#[derive(Debug)]
pub struct RoomKind {
    /// Its file's name, less `.toml`.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// Whether it is a bay of the passage, or the dressing of one.
    pub is_passage: bool,
    pub lining: Lining,
    pub walls: Colour,
    /// The colour of the walls' lower part.
    pub dado: Colour,
    pub floor: Colour,
    pub ceiling: Colour,
    /// What may change in it.
    pub differences: Vec<Difference>,
    pub(super) furniture: Vec<Furniture>,
}

/// An object of a kind of room.
#[derive(Clone, Debug)]
pub(super) struct Furniture {
    pub name: String,
    pub prop: Arc<Prop>,
    /// Whether the player can hide in it.
    pub hides: bool,
    /// Its byte offset in its file, for diagnostics.
    pub source_offset: usize,
    pose: LocalPose,
    parent: Option<usize>,
}

/// A room's file, whose props may not have been loaded yet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomDef {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(deserialize_with = "short::<_, 22>")]
    name: String,
    #[serde(default)]
    passage: bool,
    lining: Option<Spanned<Lining>>,
    #[serde(default = "colour::<0xc8b890>")]
    walls: Colour,
    #[serde(default = "colour::<0x486078>")]
    dado: Colour,
    #[serde(default = "colour::<0x785030>")]
    floor: Colour,
    #[serde(default = "colour::<0xd8d0b8>")]
    ceiling: Colour,
    #[serde(default)]
    object: Vec<ObjectDef>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ObjectDef {
    name: Option<Spanned<AssetId>>,
    prop: Spanned<AssetId>,
    #[serde(default)]
    at: Metres,
    turn: Option<Degrees>,
    scale: Option<ScaleDef>,
    enabled: Option<bool>,
    hides: Option<Spanned<bool>>,
    on: Option<Spanned<AssetId>>,
    #[serde(default)]
    difference: Vec<DifferenceDef>,
}

fn colour<const RGB: u32>() -> Colour {
    Colour::hex(RGB)
}

impl ObjectDef {
    fn name(&self) -> &Spanned<AssetId> {
        self.name.as_ref().unwrap_or(&self.prop)
    }
}

impl RoomDef {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let room: Self = parse_toml(file)?;
        if let Some(extra) = room.object.get(MAX_OBJECTS) {
            let cause = format!("a room has at most {MAX_OBJECTS} objects");
            return Err(file.diagnostic_at(extra.prop.span().start, cause));
        }
        Ok(room)
    }

    pub fn is_passage(&self, id: &str) -> bool {
        self.passage || id == PASSAGE
    }

    /// The prop of each object.
    pub fn props(&self) -> impl Iterator<Item = &Spanned<AssetId>> {
        self.object.iter().map(|object| &object.prop)
    }

    /// Makes the room kind, with no clashes found yet. `props` has one entry for each object.
    pub fn build(
        self,
        file: &TextFile,
        id: &str,
        props: Vec<Arc<Prop>>,
    ) -> Result<RoomKind, Diagnostic> {
        let is_passage = self.is_passage(id);
        if let Some(lining) = self.lining.as_ref().filter(|_| !is_passage) {
            return Err(file.diagnostic_at(lining.span().start, "`lining` needs `passage = true`"));
        }
        let kind = RoomKind {
            is_passage,
            lining: self
                .lining
                .as_ref()
                .map_or(Lining::Ribbed, |it| *it.get_ref()),
            furniture: self.furniture(file, props)?,
            differences: self.differences(file)?,
            id: id.into(),
            name: self.name,
            walls: self.walls,
            dado: self.dado,
            floor: self.floor,
            ceiling: self.ceiling,
        };
        let (what, most) = if is_passage {
            ("the passage", MAX_SOLIDS_PER_BAY)
        } else {
            ("a room", MAX_SOLIDS)
        };
        if let Some(extra) = kind
            .furniture
            .iter()
            .filter(|it| it.prop.solid.is_some())
            .nth(most)
        {
            let cause = format!("{what} has at most {most} solid objects");
            return Err(file.diagnostic_at(extra.source_offset, cause));
        }
        if let Some(first) = kind.differences.first().filter(|_| is_passage) {
            return Err(file.diagnostic_at(first.source_offset, "nothing changes in the passage"));
        }
        let mut triangles = 0;
        for object in &kind.furniture {
            triangles += object.prop.triangles;
            if triangles > MAX_TRIANGLES {
                let cause = format!("this takes the room past {MAX_TRIANGLES} triangles");
                return Err(file.diagnostic_at(object.source_offset, cause));
            }
        }

        Ok(kind)
    }

    fn find(&self, file: &TextFile, name: &str, source_offset: usize) -> Result<usize, Diagnostic> {
        let found = self
            .object
            .iter()
            .position(|object| object.name().get_ref() == name);
        found.ok_or_else(|| {
            file.diagnostic_at(source_offset, format!("this room has no object `{name}`"))
        })
    }

    fn furniture(
        &self,
        file: &TextFile,
        props: Vec<Arc<Prop>>,
    ) -> Result<Vec<Furniture>, Diagnostic> {
        let mut all = Vec::with_capacity(props.len());
        for (object, prop) in self.object.iter().zip(props) {
            let name = object.name().get_ref();
            let source_offset = object.name().span().start;
            if name == "self" || self.find(file, name, source_offset)? < all.len() {
                let cause = format!("`{name}` is taken: give this object a `name` of its own");
                return Err(file.diagnostic_at(source_offset, cause));
            }
            let on = object
                .on
                .as_ref()
                .map(|on| self.find(file, on.get_ref(), on.span().start));
            let hides = object.hides.as_ref();
            if let Some(hides) = hides.filter(|it| *it.get_ref() && prop.solid.is_none()) {
                let cause = format!(
                    "`hides` needs a prop that is `solid`, and `{}` is not",
                    prop.id
                );
                return Err(file.diagnostic_at(hides.span().start, cause));
            }
            all.push(Furniture {
                name: name.to_string(),
                hides: hides.map_or(prop.hides, |it| *it.get_ref()),
                prop,
                source_offset,
                pose: LocalPose {
                    position: vector(object.at),
                    rotation: object
                        .turn
                        .map_or(Quat::IDENTITY, |degrees| euler_rotation(vector(degrees))),
                    scale: object.scale.map_or(Vec3::ONE, |scale| scale.0),
                    enabled: object.enabled.unwrap_or(true),
                },
                parent: on.transpose()?,
            });
        }
        for (index, object) in self.object.iter().enumerate() {
            if let Some(on) = &object.on
                && ancestors(&all, index)
                    .take(all.len())
                    .any(|ancestor| ancestor == index)
            {
                let cause = format!("`{}` is on itself, by way of `{on}`", all[index].name);
                return Err(file.diagnostic_at(on.span().start, cause));
            }
        }
        Ok(all)
    }

    fn differences(&self, file: &TextFile) -> Result<Vec<Difference>, Diagnostic> {
        let mut all = Vec::new();
        for (owner, object) in self.object.iter().enumerate() {
            for def in &object.difference {
                let source_offset = def.source_offset();
                if all.len() == MAX_DIFFERENCES {
                    let cause = format!("a room has at most {MAX_DIFFERENCES} differences");
                    return Err(file.diagnostic_at(source_offset, cause));
                }
                if !(1..=MAX_EFFECTS).contains(&def.effects.get_ref().len()) {
                    let cause = format!("a difference has from 1 to {MAX_EFFECTS} effects");
                    return Err(file.diagnostic_at(source_offset, cause));
                }
                let effects = def.effects.get_ref().iter().map(|effect| {
                    let source_offset = effect.span().start;
                    let resolved = effect.get_ref().resolve();
                    let (action, name) =
                        resolved.map_err(|cause| file.diagnostic_at(source_offset, cause))?;
                    let target = match name {
                        "self" => owner,
                        _ => self.find(file, name, source_offset)?,
                    };
                    Ok(Effect { target, action })
                });
                all.push(Difference {
                    owner,
                    cost: def.cost(),
                    effects: effects.collect::<Result<_, Diagnostic>>()?,
                    clashes: 0,
                    moves_solids: false,
                    source_offset,
                });
            }
        }
        Ok(all)
    }
}

/// What an object stands on, what that stands on, and so on down.
pub(super) fn ancestors(furniture: &[Furniture], object: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(furniture[object].parent, |&ancestor| {
        furniture[ancestor].parent
    })
}

impl RoomKind {
    /// This bay in a floor's colours, and with a dressing's objects, which may be turned half round.
    pub(super) fn decorated(
        &self,
        decor: &Decor,
        dressing: Option<&Self>,
        is_turned: bool,
    ) -> Self {
        let mut furniture = self.furniture.clone();
        for object in dressing.iter().flat_map(|it| &it.furniture) {
            let mut object = object.clone();
            if let Some(parent) = &mut object.parent {
                *parent += self.furniture.len();
            } else if is_turned {
                let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
                object.pose.position = half_turn * object.pose.position;
                object.pose.rotation = half_turn * object.pose.rotation;
            }
            furniture.push(object);
        }
        Self {
            id: self.id.clone(),
            name: self.name.clone(),
            walls: decor.walls.unwrap_or(self.walls),
            dado: decor.dado.unwrap_or(self.dado),
            floor: decor.floor.unwrap_or(self.floor),
            ceiling: decor.ceiling.unwrap_or(self.ceiling),
            differences: Vec::new(),
            furniture,
            ..*self
        }
    }

    /// Fails unless it can be a bay, or the dressing of one.
    pub(super) fn check_bay(&self, is_dressing: bool) -> Result<(), String> {
        let solid = self.props().find(|prop| prop.solid.is_some());
        match solid.filter(|_| is_dressing) {
            _ if !self.is_passage => Err(format!("`{}` lacks `passage = true`", self.id)),
            Some(prop) => Err(format!(
                "a dressing has nothing solid, and `{}` has `{}`",
                self.id, prop.id
            )),
            None => Ok(()),
        }
    }

    /// The prop of each of its objects.
    pub fn props(&self) -> impl Iterator<Item = &Arc<Prop>> {
        self.furniture.iter().map(|it| &it.prop)
    }

    /// A diagnostic at the line of one of its differences.
    pub fn diagnostic_for(&self, difference: usize, file: &TextFile, cause: &str) -> Diagnostic {
        let Difference {
            owner,
            source_offset,
            ..
        } = self.differences[difference];
        let name = &self.furniture[owner].name;
        file.diagnostic_at(
            source_offset,
            format!("this difference of `{name}` {cause}"),
        )
    }

    /// Where its objects stand in its own frame, with the differences whose bits are set in
    /// `taken`.
    pub fn placements(&self, taken: u64) -> Vec<PropPlacement> {
        let mut poses: Vec<LocalPose> = self.furniture.iter().map(|it| it.pose).collect();
        for (index, difference) in self.differences.iter().enumerate() {
            if taken >> index & 1 == 1 {
                for effect in &difference.effects {
                    poses[effect.target].apply(effect.action);
                }
            }
        }
        let to_room = |(index, pose): (usize, &LocalPose)| {
            let own = PropPlacement {
                to_world: pose.matrix(),
                enabled: pose.enabled,
            };
            ancestors(&self.furniture, index).fold(own, |placed, ancestor| PropPlacement {
                to_world: poses[ancestor].matrix() * placed.to_world,
                enabled: poses[ancestor].enabled && placed.enabled,
            })
        };
        poses.iter().enumerate().map(to_room).collect()
    }

    /// The index and footprint of each solid object that is enabled.
    pub(super) fn footprints(
        &self,
        placed: &[PropPlacement],
    ) -> impl Iterator<Item = (usize, Obb2)> {
        let there = placed
            .iter()
            .enumerate()
            .filter(|(_, placed)| placed.enabled);
        there.filter_map(|(index, placed)| {
            Some((
                index,
                self.furniture[index].prop.footprint(&placed.to_world)?,
            ))
        })
    }

    /// Fails unless the room has a difference that costs `most` or less.
    pub(super) fn check_affordable(&self, most: u32) -> Result<(), String> {
        if self.is_passage {
            Err(format!("`{}` is a passage, and not a room", self.id))
        } else if self.differences.iter().any(|it| it.cost <= most) {
            Ok(())
        } else {
            Err(format!(
                "`{}` has no difference that costs {most} or less",
                self.id
            ))
        }
    }
}
