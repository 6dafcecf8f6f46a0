//! Drawing. It reads the game's state, never changes it, and fills a [`frame::Frame`].

pub mod above_water;
pub mod boids;
mod camera;
mod detail;
pub mod dissolve;
pub mod effects;
mod frame_builder;
mod image;
pub mod interior;
mod livery;
pub mod materials;
mod mesh;
mod packer;
mod quads;
mod resources;
pub mod shapes;
mod stereo_camera;
mod stereo_pass;
mod turntable;
pub mod underwater;

pub use camera::ChaseCamera;
pub use detail::Detail;
pub use frame_builder::FrameBuilder;
pub use image::Image;
pub use quads::{FlatVertex, QuadBatch, QuadMaterial, UvRect, Vertex2d};
pub use resources::{GpuResources, ResourceMark};
pub use stereo_camera::{StereoCamera, TOP_SIZE, screen_to_clip};
#[cfg(test)]
pub use stereo_pass::FULL_BLUR_M;
pub use stereo_pass::{StereoPass, WorldDraws, distance_m};
pub use turntable::Turntable;
