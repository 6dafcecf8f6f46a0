//! The sea and what moves in it. Nothing here knows how it is drawn.

mod autopilot;
mod boat;
mod camera;
mod dive;
pub mod effects;
pub mod map;
mod place;
mod rock;
mod seabed;
mod surface;
mod torpedo;

pub use autopilot::Autopilot;
pub use boat::{Boat, Controls, Design};
pub use camera::Camera;
pub use dive::{Dive, Happening};
pub use effects::Effects;
pub use map::Map;
pub use place::Place;
pub use rock::Rock;
pub use seabed::Seabed;
pub use surface::Surface;
pub use torpedo::Torpedo;
