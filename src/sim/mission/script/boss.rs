//! What a mission's file can give a boss: its armour, and its special attacks.

use serde::Deserialize;

/// What keeps torpedoes from a boat. Mines and collisions harm it whatever it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Armour {
    #[default]
    None,
    /// Torpedoes glance off all of it.
    All,
    AllButStern,
    /// The bow is open while the boat makes a special attack.
    AllButMaw,
    /// Guns shoot down whatever is fired on the boat's side of the halocline, unless it is masked.
    Guns,
}

/// An attack on the player that is announced before it strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpecialAttack {
    /// A charge in a straight line, after which the boat lies stalled.
    Ram,
    /// A stream that draws the player, and any mines, to the bow.
    Inhale,
    /// A fan of homing torpedoes.
    Salvo,
    /// Blasts through all the water on the player's side of the halocline.
    Barrage,
}
