//! All that is fixed in place under water: the seabed, rock, ice, landmarks and growth.
//!
//! While a map loads, [`SceneryBaker`] makes one mesh for each of its blocks. [`Scenery`] holds those
//! and draws the parts in view, within the limits of `budget`.

mod baker;
mod block;
mod block_meshes;
mod budget;
mod cracks;
mod growth;
mod growth_atlas;
mod ice;
mod renderer;
mod rocks;
mod seabed;
mod stain_noise;
mod stone;
#[cfg(test)]
mod tests;

pub use baker::SceneryBaker;
pub use ice::floe_outline;
pub use renderer::Scenery;
pub use rocks::mesh as rock_mesh;
pub use stain_noise::StainNoise;
