//! Records a match's last sinking on its host, to show again once the match is decided.

use std::collections::VecDeque;

use super::snapshot::{MatchPhase, WorldSnapshot};
use crate::sim::match_rules::Seat;

/// The kill cam's length in snapshots, and how many of them follow the hit. It plays at half speed.
const KILL_CAM_FRAMES: usize = 45;
const FRAMES_AFTER_HIT: u8 = 12;

/// The last few seconds of the battle, and a recording of its last sinking, with nothing hidden.
pub struct KillCamBuffer {
    recent: VecDeque<WorldSnapshot>,
    /// A sinking that is still being recorded, and the frames left to record.
    recording: Option<(MatchPhase, u8)>,
    phase: Option<MatchPhase>,
    frames: Vec<WorldSnapshot>,
}

impl KillCamBuffer {
    pub fn new() -> Self {
        Self {
            recent: VecDeque::with_capacity(KILL_CAM_FRAMES),
            recording: None,
            phase: None,
            frames: Vec::with_capacity(KILL_CAM_FRAMES),
        }
    }

    /// Starts to record a sinking, in place of any that is still being recorded.
    pub fn record(&mut self, sunk: Seat, by: Option<Seat>) {
        self.recording = Some((MatchPhase::KillCam(sunk, by), FRAMES_AFTER_HIT));
    }

    /// A frame of the last complete recording.
    pub fn frame(&self, index: usize) -> Option<(MatchPhase, &WorldSnapshot)> {
        Some((self.phase?, self.frames.get(index)?))
    }

    pub fn add(&mut self, world: WorldSnapshot) {
        if self.recent.len() == KILL_CAM_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(world);
        self.recording = self.recording.map(|(phase, to_go)| (phase, to_go - 1));
        if let Some((phase, _)) = self.recording.take_if(|(_, to_go)| *to_go == 0) {
            self.phase = Some(phase);
            self.frames.clear();
            self.frames.extend(self.recent.iter().cloned());
        }
    }
}
