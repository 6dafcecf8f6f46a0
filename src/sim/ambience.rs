//! The names of the ambiences, which a map's file chooses among and `audio` plays.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ambience {
    /// Only the water.
    #[default]
    Sea,
    Reef,
    Canyon,
    Ice,
    Vents,
    Harbour,
    Graveyard,
    Roads,
    Trench,
    Cavern,
    Town,
}
