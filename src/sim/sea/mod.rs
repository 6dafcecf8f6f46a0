//! Maps, the solid world that is built from one, and a boat's physics in it.

mod boat;
mod bundle;
mod collision_grid;
mod floe;
mod knacks;
mod landmark;
pub mod map;
mod map_id;
pub mod marker_colours;
mod relief;
mod rock;
mod scenery_models;
mod seabed;
mod surface;
pub mod validate;
pub mod weather;
mod world;

pub use boat::{Boat, BoatStats, Controls};
pub use bundle::MapBundle;
pub use floe::Floe;
pub use knacks::{Knacks, Percent};
pub use landmark::Placement;
pub use map::Map;
pub use map_id::{MapDigest, MapId};
pub use rock::Rock;
pub use scenery_models::SceneryModels;
pub use seabed::Seabed;
pub use surface::SeaSurface;
pub use weather::Weather;
pub use world::World;
