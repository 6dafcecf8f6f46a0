//! What the menus are made of: their painted parts, what a page lays out, and how it is worked.

mod art;
mod board;
mod figures;
mod foot_key;
mod logo;
mod placard;
mod stroke;

pub use art::{Art, Icon, Painter, Plate};
pub use board::{Key, Nudge, Role, Thumb, neighbour};
pub use placard::{LETTERS_PER_TICK, Mark, Placard};

pub use super::metalwork::BRASS;
pub use super::shape::Shape;
pub use super::sheet::Type;
