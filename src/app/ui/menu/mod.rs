//! The menus' building blocks: textures, display lists, buttons and the focus.

mod art;
mod display_list;
mod focus;
mod icon;
pub mod insignia;
mod logo;
mod stroke;

pub use art::{MenuArt, MenuArtBuilder, NinePatch};
pub use display_list::{DisplayList, DrawItem};
pub use focus::{ButtonRole, Direction, FocusNavigator, MenuButton, neighbour};
pub use icon::Icon;
