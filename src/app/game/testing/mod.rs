//! Rigs for the tests and contact sheets of a whole game.

mod online_rig;
mod player;
pub mod posing;
pub mod probe;

pub use online_rig::{OnlineRig, SERVER, card_with_server};
pub use player::*;
