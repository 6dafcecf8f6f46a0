//! Moments of the show that are also heard and felt. The sea screen gives each its sounds.

use arrayvec::ArrayVec;
use glam::Vec3;

/// One tick's cues. Any more would not be heard over these.
pub type Cues = ArrayVec<Cue, 4>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    /// A boat passes through the halocline.
    Crossing,
    /// One of the chain of blasts in a sunk hull.
    Blast,
    /// The hull breaks in two.
    Break,
    /// The wreck strikes the seabed.
    Landing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub kind: CueKind,
    pub at: Vec3,
    /// From 0 to 1.
    pub strength: f32,
}

impl Cue {
    pub(super) fn add(cues: &mut Cues, kind: CueKind, at: Vec3, strength: f32) {
        if !cues.is_full() {
            cues.push(Self { kind, at, strength });
        }
    }
}
