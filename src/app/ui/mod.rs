//! Widgets: the panel on the touch screen, the HUD on the top one, the menus' parts, and text.

pub mod blips;
mod clock;
mod control_state;
mod family_text;
mod font;
pub mod hud;
mod keycaps;
mod layer;
pub mod menu;
pub mod metalwork;
mod morse_chart;
mod morse_key;
pub mod morse_panel;
pub mod morse_widgets;
mod order_list;
mod painter;
pub mod panel;
mod portraits;
pub mod replay_panel;
mod resources;
mod scope;
mod shape;

pub use clock::Clock;
pub use control_state::{ControlState, PanelMode};
#[cfg(test)]
pub use control_state::{FIRE_BUTTON, Lever};
pub use family_text::FamilyText;
pub use font::Font;
pub use keycaps::Keycaps;
pub use layer::{Exact, Layer, Loaded};
pub use morse_key::MorseKey;
pub use painter::{Painter2d, TextStyle, paint_bottom_screen, paint_layer, text_style};
pub use portraits::{PortraitPlace, PortraitUser, Portraits};
pub use resources::UiResources;
pub use shape::Shape;

use glam::Vec2;

use crate::base::assets::Colour;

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
/// The colour of what is lost, refused or unavailable.
pub const RED: Colour = Colour::hex(0xff7860);
/// The colour of secondary text.
pub const DIM: Colour = Colour::hex(0x8ca8a4);

/// The distance between lines of text, in pixels.
pub const LINE: f32 = 13.0;
/// How fast dialogue is typed out.
pub const LETTERS_PER_TICK: usize = 2;
