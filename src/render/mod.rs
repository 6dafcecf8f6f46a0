//! Drawing. It reads the state of play, never changes it, and fills a
//! [`Frame`](crate::gpu::frame::Frame).
//!
//! | Module | Holds |
//! |---|---|
//! | `underwater` | The sea from below: light, scenery, vessels, fish and particles |
//! | `above_water` | The periscope's view: sky, waves, coast and weather |
//! | `interior` | The Salvager's floors, in palette colours |
//! | `turntable` | The shipyard's display of a boat |
//! | `dissolve` | The transition between scenes |
//! | `gpu_probes` | Known amounts of work, which the bench times |
//! | `boids`, `effects`, `bubbles`, `camera` | State that is only for show: fish, particles and the chase camera |
//! | `halocline_view`, `sinking`, `cue` | The same for the halocline and for wrecks, and their moments that are heard |
//! | `mesh` | Builds, packs and uploads triangles |
//! | `pipeline` | What all drawing uses: the frame builder, stereo, materials, textures and quads |

pub mod above_water;
pub mod boids;
mod bubbles;
mod camera;
mod cue;
pub mod dissolve;
pub mod effects;
pub mod gpu_probes;
mod halocline_view;
pub mod interior;
mod mesh;
mod pipeline;
pub mod portrait;
mod sinking;
mod turntable;
pub mod underwater;

pub use camera::{ChaseCamera, Obstacles, Subject};
pub use cue::{Cue, CueKind, Cues};
pub use halocline_view::HaloclineView;
pub use mesh::shapes;
pub use pipeline::*;
pub use sinking::{Sinkings, Wreck};
pub use turntable::Turntable;
