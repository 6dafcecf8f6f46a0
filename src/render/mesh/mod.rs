//! Builds triangle meshes while a scene loads.
//!
//! [`shapes`] makes a [`Mesh`] of a model's parts, in metres. A [`MeshPacker`] bakes the
//! [`Sunlight`] into those that stay put, packs them and uploads them as a [`GpuMesh`]. What it
//! copies many times is a [`Stamp`]. Meshes, packed meshes and the Salvager's
//! palette meshes, are a [`MeshBuilder`] of their own kind of vertex.

mod builder;
mod fracture;
mod gpu_mesh;
mod hull;
mod lit;
mod packer;
mod pattern_mapping;
pub mod plating;
pub mod shapes;
mod stamp;
mod sunlight;

pub use builder::{Bounded, MeshBuilder, grid_triangles};
pub use gpu_mesh::{GpuMesh, model_matrix};
pub use lit::{Mesh, Vertex};
pub use packer::{MeshPacker, NORMAL_STEPS, STEPS_PER_M, STONE_TO_SAND, SceneryVertex};
pub use stamp::{Stamp, StampPlacement};
pub use sunlight::Sunlight;
