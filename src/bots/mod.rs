//! Captains who use a player's controls, and know only what a player could.

mod tour;

pub use tour::Tourist;
