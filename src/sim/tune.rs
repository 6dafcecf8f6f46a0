//! The names of the music, which a mission's file chooses among and `audio` plays.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tune {
    /// A waltz, for the title and the menus.
    Menu,
    /// Whichever of the three tunes for a fight the scene's map and seed choose.
    Battle,
    /// For the approach to a fight. A mission's autopilot creeps under it.
    Stealth,
    /// For free diving, and other calm water.
    Dive,
    /// The three tunes for a fight.
    Broadside,
    Wolfpack,
    Undertow,
    /// The two bosses.
    Dredger,
    Leviathan,
    /// Aboard by day.
    Inspection,
    /// Aboard by night.
    Night,
    /// A march, for attacks on ships.
    Periscope,
    /// For Patrol's chart.
    Chart,
}

impl Tune {
    /// A scene's tunes are all in memory at once, which has room for this many.
    pub const MAX_IN_SCENE: usize = 3;
}
