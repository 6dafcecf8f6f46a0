//! How a floor looks outside its rooms: the `decor` of a deck file, and of each of its floors.

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::room::PASSAGE;
use crate::base::assets::{AssetId, Colour};

/// As many as fit across the passage.
const SIGN_LETTERS: usize = 12;

/// What a floor leaves out is the boat's, and what that leaves out is plain.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decor {
    /// The file of `rooms/` that is each bay, and one whose objects are added to that.
    pub(super) passage: Option<Spanned<AssetId>>,
    pub(super) dressing: Option<Spanned<AssetId>>,
    /// Props.
    pub(super) door: Option<Spanned<AssetId>>,
    pub(super) doorframe: Option<Spanned<AssetId>>,
    /// In place of the passage's own.
    pub(super) walls: Option<Colour>,
    pub(super) dado: Option<Colour>,
    pub(super) floor: Option<Colour>,
    pub(super) ceiling: Option<Colour>,
    /// The guards' coats.
    pub uniform: Option<Colour>,
    /// In capitals. A `#` stands for the floor's number.
    #[serde(default, deserialize_with = "sign")]
    pub sign: Option<String>,
}

fn sign<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(source)?.trim().to_ascii_uppercase();
    let is_painted = |letter: char| letter.is_ascii_alphanumeric() || " #-".contains(letter);
    if text.len() > SIGN_LETTERS || !text.chars().all(is_painted) {
        return Err(serde::de::Error::custom(format!(
            "a sign has up to {SIGN_LETTERS} of A to Z, digits, spaces, `-` and `#`"
        )));
    }
    Ok(Some(text))
}

fn id_or<'a>(id: &'a Option<Spanned<AssetId>>, plain: &'a str) -> &'a str {
    id.as_ref().map_or(plain, |id| id.get_ref())
}

impl Decor {
    /// This, with its gaps filled from `boat`.
    pub(super) fn or(&self, boat: &Self) -> Self {
        let (own, boat) = (self.clone(), boat.clone());
        Self {
            passage: own.passage.or(boat.passage),
            dressing: own.dressing.or(boat.dressing),
            door: own.door.or(boat.door),
            doorframe: own.doorframe.or(boat.doorframe),
            walls: own.walls.or(boat.walls),
            dado: own.dado.or(boat.dado),
            floor: own.floor.or(boat.floor),
            ceiling: own.ceiling.or(boat.ceiling),
            uniform: own.uniform.or(boat.uniform),
            sign: own.sign.or(boat.sign),
        }
    }

    pub(super) fn passage(&self) -> &str {
        id_or(&self.passage, PASSAGE)
    }

    pub(super) fn dressing(&self) -> Option<&str> {
        self.dressing.as_ref().map(|id| &**id.get_ref())
    }

    pub fn door(&self) -> &str {
        id_or(&self.door, "door")
    }

    pub(super) fn doorframe(&self) -> &str {
        id_or(&self.doorframe, "doorframe")
    }
}
