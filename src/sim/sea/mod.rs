//! Maps, the solid world that is built from one, and a boat's physics in it.

mod ability;
mod boat;
mod bundle;
mod collision_grid;
mod currents;
mod floe;
mod halocline;
mod knacks;
mod landmark;
mod lights;
pub mod map;
mod map_id;
pub mod marker_colours;
mod pockets;
mod relief;
mod rock;
mod roof;
mod scenery_models;
mod seabed;
mod surface;
pub mod validate;
pub mod weather;
mod world;

pub use ability::{
    Ability, AbilityEffect, DecoyStats, Family, MendStats, MineStats, RamStats, SpreadStats,
};
pub use boat::{Boat, BoatStats, Controls, FULL_PITCH_RAD};
pub use bundle::MapBundle;
pub use currents::Currents;
pub use floe::Floe;
pub use halocline::is_across;
pub use knacks::{Knacks, Percent};
pub use landmark::Placement;
pub use lights::Lights;
pub use map::Map;
pub use map_id::{MapDigest, MapId};
pub use rock::Rock;
pub use roof::Roof;
pub use scenery_models::SceneryModels;
pub use seabed::Seabed;
pub use surface::SeaSurface;
pub use weather::Weather;
pub use world::World;
