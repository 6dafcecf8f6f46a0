//! What all drawing goes through. It knows nothing of the game's world.
//!
//! Loading creates buffers and textures in [`GpuResources`]. Each frame, draws are recorded once in a
//! [`FrameBuilder`], and a [`StereoPass`] submits them for each eye of a [`StereoCamera`].

mod depth;
mod detail;
mod fill;
mod frame_builder;
mod image;
pub mod materials;
mod quad_cache;
mod quads;
mod resources;
mod stereo_camera;
mod stereo_pass;

#[cfg(test)]
pub use depth::FULL_BLUR_M;
pub use depth::distance_m;
pub use detail::Detail;
pub use fill::{GOAL_FILL_SCREENS, SCREENS_PER_PIXEL};
pub use frame_builder::{DrawState, FrameBuilder};
pub use image::Image;
pub use quad_cache::{CacheKey, CacheLookup, CacheSlot};
pub use quads::{FlatVertex, QuadBatch, QuadMaterial, UvRect, Vertex2d};
pub use resources::{GpuResources, ResourceMark};
pub use stereo_camera::{StereoCamera, TOP_SIZE, screen_to_clip};
pub use stereo_pass::{StereoPass, WorldDraws};
pub(super) use stereo_pass::{begin_eyes, target_to_clip};
