//! Drawing. It reads the game's state, never changes it, and fills a [`frame::Frame`].

pub mod aboard;
mod canvas;
mod detail;
mod eyes;
pub mod frame;
mod image;
mod lens;
mod livery;
pub mod materials;
mod mesh;
mod packer;
mod quads;
pub mod shapes;
pub mod splotch;
mod stand;
mod stock;
pub mod topside;
pub mod underwater;

pub use canvas::Canvas;
pub use detail::Detail;
#[cfg(test)]
pub use eyes::FULL_BLUR_M;
pub use eyes::{Eyes, World, distance_m};
pub use image::Image;
pub use lens::{Lens, TOP_SIZE, screen_to_clip};
pub use quads::{Corner, Patch, Pin, Quads, Skin};
pub use stand::Stand;
pub use stock::{Level, Stock};
