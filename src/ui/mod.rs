//! The instruments: the panel on the touch screen, the HUD on the top one, and their text.

pub mod blips;
mod font;
mod helm;
pub mod hud;
mod key;
mod keycaps;
mod kit;
pub mod menu;
pub mod metalwork;
mod morse_chart;
pub mod morse_panel;
pub mod panel;
mod scope;
mod shape;
mod sheet;

pub use font::Font;
pub use helm::{Helm, Middle};
pub use key::Key;
pub use keycaps::Keycaps;
pub use kit::Kit;
pub use sheet::Sheet;

use glam::Vec2;

use crate::content::Colour;

/// The touch screen, in pixels.
pub const BOTTOM_SIZE: Vec2 = Vec2::new(320.0, 240.0);

/// The glow of a screen.
pub const PHOSPHOR: Colour = Colour::hex(0x7dffb0);
/// What asks for attention.
pub const AMBER: Colour = Colour::hex(0xffc850);
/// The other team, and danger.
pub const ALARM: Colour = Colour::hex(0xff5c48);
/// Air.
pub const AIR: Colour = Colour::hex(0x8fdcff);
/// Lettering and dial faces.
pub const IVORY: Colour = Colour::hex(0xf4ecd4);
/// Shadows and backgrounds.
pub const INK: Colour = Colour::hex(0x04121a);
