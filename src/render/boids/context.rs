//! What the steering of every chunk shares during one tick.

use super::grid::ShiftingGrid;
use super::hazard_index::HazardIndex;
use super::lanes::{Pair, Triple};
use super::rules::JITTERS;
use super::water::SwimVolume;

pub(super) struct StepContext<'a> {
    pub step: u32,
    pub grid: ShiftingGrid,
    /// The middle of the box, modulo the box.
    pub middle: Triple,
    pub volume: SwimVolume<'a>,
    pub hazards: &'a HazardIndex,
    pub jitters: [Pair; JITTERS],
}
