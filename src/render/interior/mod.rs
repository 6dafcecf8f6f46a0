//! Draws the Salvager: a submarine's floors and the sea outside, every pixel a palette's colour.
//!
//! Nothing is lit or blended on the way to the screen. `poster.v.pica` works out how a vertex is
//! lit, and looks that up in an unfiltered atlas whose texels are palette colours already.
//!
//! `renderer` loads a floor as one mesh for each `cell`, and `draw` draws those that `culling` finds
//! through the open doors. `exterior` draws the sea, and the `boat` in it. `visibility` checks decks, and
//! draws nothing.

mod anchorage;
mod atlas;
mod beam;
mod boat;
mod cell;
mod cell_lighting;
mod culling;
mod draw;
mod exterior;
mod figures;
mod furniture;
mod guard;
mod lid;
mod lighting;
mod materials;
mod palette_mesh;
mod pass_list;
mod portal;
mod prize;
mod renderer;
mod room_geometry;
mod rounding;
mod seabed;
mod signs;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod view;
mod visibility;
mod waves;

pub use anchorage::Anchorage;
pub use boat::BoatPose;
pub use exterior::ExteriorRenderer;
pub use figures::HideMarker;
pub use guard::{Expression, Gait, Gesture, Grip, GuardFigure, GuardPose};
pub use lid::LidPose;
pub use prize::PrizePose;
pub use renderer::InteriorRenderer;
pub use view::{InteriorView, PlayerStance, StageState};
pub use visibility::VisibilityCheck;
