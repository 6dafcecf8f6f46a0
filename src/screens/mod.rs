//! The screens of the game, which join play, show and instruments.

mod voyage;

pub use voyage::{Loading, Voyage};
