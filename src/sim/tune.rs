//! The names of the music, which a mission's file chooses among and `audio` plays.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tune {
    /// A waltz, for the title and the menus.
    Menu,
    /// For a fight.
    Battle,
    /// For the approach to a fight.
    Stealth,
}
