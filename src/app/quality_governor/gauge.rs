//! Measures one processor's load, as a share of a refresh, and its trend.

use crate::base::maths::FastMinMax;

/// The load is the second highest of so many frames. One spike is then never seen, and work that
/// comes round every fourth frame, as a host's snapshots do, always is.
const FRAMES: usize = 8;
/// Over this, detail is shed. What is left is headroom for the next blast.
const HIGH: f32 = 0.88;
/// Under this for [`CALM_FRAMES`], detail is restored. Between the two nothing moves.
const LOW: f32 = 0.76;
const CALM_FRAMES: u32 = 60;
/// A rising load is extrapolated by half a second, the time a fish takes to fade, but by no more
/// than this.
const MAX_LEAD: f32 = 0.08;
const LAG_RATE: f32 = 1.0 / 30.0;
/// The most that a level falls and rises in a frame: all the way in half a second, and in four.
const MAX_FALL: f32 = 0.035;
const MAX_RISE: f32 = 0.004;

/// The last few frames of a processor.
#[derive(Clone, Debug, Default)]
pub struct LoadGauge {
    recent: [f32; FRAMES],
    frames: usize,
    /// `lagging` follows this slowly, and their difference is the trend.
    pub load: f32,
    lagging: f32,
    calm_frames: u32,
}

impl LoadGauge {
    /// Adds a frame's load. Frames that are late for no measured reason also stop detail being
    /// restored.
    pub fn add(&mut self, load: f32, are_frames_late: bool) {
        self.recent.rotate_left(1);
        self.recent[FRAMES - 1] = load;
        let [_, second] = (self.recent.iter()).fold([0.0f32; 2], |[first, second], &load| {
            [first.at_least(load), second.at_least(first.at_most(load))]
        });
        self.load = second;
        self.lagging = if self.is_ready() {
            self.lagging + (second - self.lagging) * LAG_RATE
        } else {
            second
        };
        self.frames = FRAMES.min(self.frames + 1);
        self.calm_frames = if second < LOW && !are_frames_late {
            self.calm_frames.saturating_add(1)
        } else {
            0
        };
    }

    /// Whether it has seen enough frames to judge.
    pub fn is_ready(&self) -> bool {
        self.frames == FRAMES
    }

    /// How far a level of detail should move in this frame: down, up, or not at all. `load_leaving`
    /// is the share of the load that has been shed already and is still fading.
    pub fn step(&self, load_leaving: f32) -> f32 {
        let coming =
            self.load * (1.0 - load_leaving) + (self.load - self.lagging).clamp(0.0, MAX_LEAD);
        if !self.is_ready() {
            0.0
        } else if coming > HIGH {
            -((coming - HIGH) * 0.2 + 0.001).at_most(MAX_FALL)
        } else if self.calm_frames >= CALM_FRAMES {
            ((LOW - self.load) * 0.03 + 0.0005).at_most(MAX_RISE)
        } else {
            0.0
        }
    }
}
