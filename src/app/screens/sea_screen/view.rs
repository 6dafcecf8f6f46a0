//! The read-only state that a frame of the sea is drawn from.

use super::presentation::Presentation;
use super::viewpoint::Viewpoint;
use crate::render::boids::School;
use crate::sim::mission::PlaySession;
use crate::sim::sea::World;

#[derive(Clone, Copy)]
pub struct SeaView<'a> {
    pub world: &'a World,
    pub session: &'a PlaySession,
    pub viewpoint: &'a Viewpoint,
    pub school: &'a School,
    pub presentation: &'a Presentation,
}
