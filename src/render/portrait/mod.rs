//! Portraits of the cast and the crew: `format` reads their files into shapes, `stranger` makes up
//! a face for a name that has no file, and `painter` paints one into a texture.

mod format;
mod painter;
mod stranger;
#[cfg(test)]
mod tests;

pub use format::PortraitReader;
pub use painter::{PaintedPortrait, Patch, PortraitSize};
