//! The menus' building blocks: textures, display lists, buttons and the focus.

mod art;
mod display_list;
mod focus;
mod footer_button;
mod icon_strokes;
mod logo;
mod stroke;

pub use art::{Icon, MenuArt, MenuArtBuilder, NinePatch};
pub use display_list::{DisplayList, DrawItem, LETTERS_PER_TICK};
pub use focus::{ButtonRole, Direction, FocusNavigator, MenuButton, neighbour};

pub use super::metalwork::BRASS;
pub use super::painter::TextStyle;
pub use super::shape::Shape;
