//! What may be changed about an object by night, and what each effect does.

use glam::{Affine3A, Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

use crate::base::assets::{AssetId, BoundedF32, BoundedUsize};
use crate::base::maths::rotation;

/// A change that the marked room may spend its budget on.
#[derive(Clone, Debug)]
pub struct Difference {
    /// An index into its room's furniture.
    pub owner: usize,
    /// What it takes from the budget. What is plainer to see costs more.
    pub cost: u32,
    /// Applied all together.
    pub effects: Vec<Effect>,
    /// A bit for each of its room's differences that could undo or hide it, its own among them.
    pub(super) clashes: u64,
    /// Whether it affects an object that blocks walking.
    pub(super) moves_solids: bool,
    /// Its byte offset in its file, for diagnostics.
    pub(super) source_offset: usize,
}

/// One thing done to one object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// An index into its room's furniture.
    pub target: usize,
    pub action: EffectKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    /// Moves the object, in its parent's frame.
    Offset(Vec3),
    /// Turns it about its own axes, in degrees.
    Rotate(Vec3),
    /// Stretches it along its own axes.
    Scale(Vec3),
    /// Makes it appear.
    Enable,
    /// Takes it away.
    Disable,
}

/// An object's transform, relative to its room or to the object that it stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalPose {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub enabled: bool,
}

impl LocalPose {
    pub fn apply(&mut self, action: EffectKind) {
        match action {
            EffectKind::Offset(by) => self.position += by,
            EffectKind::Rotate(degrees) => self.rotation *= euler_rotation(degrees),
            EffectKind::Scale(by) => self.scale *= by,
            EffectKind::Enable => self.enabled = true,
            EffectKind::Disable => self.enabled = false,
        }
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

/// A rotation about z, then x, then y.
pub(super) fn euler_rotation(degrees: Vec3) -> Quat {
    let about = |axis: Vec3| rotation(axis, degrees.dot(axis).to_radians());
    about(Vec3::Y) * about(Vec3::X) * about(Vec3::Z)
}

pub(super) type Metres = [BoundedF32<-6, 6>; 3];
pub(super) type Degrees = [BoundedF32<-360, 360>; 3];

pub(super) fn vector<const LOW: i32, const HIGH: i32>(numbers: [BoundedF32<LOW, HIGH>; 3]) -> Vec3 {
    Vec3::from_array(numbers.map(|number| *number))
}

/// A scale along each axis. Zero is refused: it would leave nothing to draw or to walk round.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[f32; 3]")]
pub(super) struct ScaleDef(pub Vec3);

impl TryFrom<[f32; 3]> for ScaleDef {
    type Error = String;

    fn try_from(numbers: [f32; 3]) -> Result<Self, String> {
        match numbers
            .iter()
            .find(|number| !(0.05..=20.0).contains(*number))
        {
            Some(number) => Err(format!("{number} is not from 0.05 to 20")),
            None => Ok(Self(numbers.into())),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DifferenceDef {
    cost: Option<Spanned<BoundedUsize<1, 100>>>,
    pub effects: Spanned<Vec<Spanned<EffectDef>>>,
}

impl DifferenceDef {
    /// Halfway between a small thing's cost and that of what can't be missed.
    const DEFAULT_COST: u32 = 25;

    pub fn cost(&self) -> u32 {
        (self.cost.as_ref()).map_or(Self::DEFAULT_COST, |cost| cost.get_ref().0 as u32)
    }

    /// The byte offset that diagnostics point at.
    pub fn source_offset(&self) -> usize {
        let span = (self.cost.as_ref()).map_or(self.effects.span(), Spanned::span);
        span.start
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EffectDef {
    offset: Option<Metres>,
    rotate: Option<Degrees>,
    scale: Option<ScaleDef>,
    enable: Option<AssetId>,
    disable: Option<AssetId>,
    on: Option<AssetId>,
}

impl EffectDef {
    /// The effect, and the name of its target.
    pub fn resolve(&self) -> Result<(EffectKind, &str), &'static str> {
        let on = self.on.as_deref().unwrap_or("self");
        let candidates = [
            self.offset.map(|by| (EffectKind::Offset(vector(by)), on)),
            self.rotate.map(|by| (EffectKind::Rotate(vector(by)), on)),
            self.scale.map(|by| (EffectKind::Scale(by.0), on)),
            self.enable
                .as_deref()
                .map(|name| (EffectKind::Enable, name)),
            self.disable
                .as_deref()
                .map(|name| (EffectKind::Disable, name)),
        ];
        let mut candidates = candidates.into_iter().flatten();
        match (candidates.next(), candidates.next()) {
            (Some((EffectKind::Enable | EffectKind::Disable, _)), None) if self.on.is_some() => {
                Err("`enable` and `disable` name their object, and take no `on`")
            }
            (Some(meaning), None) => Ok(meaning),
            _ => Err("an effect is one of `offset`, `rotate`, `scale`, `enable` and `disable`"),
        }
    }
}
