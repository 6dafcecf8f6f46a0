//! Rigs for tests of a whole game.

#[cfg(test)]
mod online_rig;
#[cfg(test)]
mod player;
pub mod posing;
pub mod probe;

#[cfg(test)]
pub use online_rig::{OnlineRig, SERVER, card_with_server};
#[cfg(test)]
pub use player::*;
