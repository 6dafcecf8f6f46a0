//! The screens of the game, which join play, show and instruments.

mod loading;
mod reef;
mod reef_view;

pub use loading::Loading;
pub use reef::Reef;
pub use reef_view::ReefView;
