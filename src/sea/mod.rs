//! The sea and what moves in it. Nothing here knows how it is drawn.

mod boat;
mod camera;
mod floe;
mod landmark;
pub mod map;
mod place;
mod relief;
pub mod review;
mod rock;
mod seabed;
mod solids;
mod square;
mod surface;
pub mod weather;

pub use boat::{Boat, Controls, Stats};
pub use camera::Camera;
pub use floe::Floe;
pub use landmark::Placement;
pub use map::Map;
pub use place::Place;
pub use rock::Rock;
pub use seabed::Seabed;
pub use square::Square;
pub use surface::Surface;
pub use weather::Weather;
