//! Records a match's last sinking on its host, to show again once the match is decided.

use std::collections::VecDeque;

use super::snapshot::{MatchPhase, WorldSnapshot};
use crate::sim::match_rules::Seat;

/// The kill cam's length in snapshots, and how many of them follow the hit, which is enough to see
/// the hull break. It plays at half speed.
const KILL_CAM_FRAMES: usize = 45;
const FRAMES_AFTER_HIT: u8 = 20;

/// Some of the pool's frames, oldest first.
struct FrameList {
    indices: VecDeque<u8>,
    /// A bit for each of them.
    mask: u128,
}

impl FrameList {
    fn new() -> Self {
        Self {
            indices: VecDeque::with_capacity(KILL_CAM_FRAMES),
            mask: 0,
        }
    }
}

/// The last few seconds of the battle, and a recording of its last sinking, with nothing hidden.
pub struct KillCamBuffer {
    /// The two share their frames, since a copy of them all would make a console's frame late.
    pool: Vec<WorldSnapshot>,
    recent: FrameList,
    kept: FrameList,
    /// A sinking that is still being recorded, and the frames left to record.
    recording: Option<(MatchPhase, u8)>,
    phase: Option<MatchPhase>,
}

impl KillCamBuffer {
    pub fn new() -> Self {
        Self {
            pool: Vec::with_capacity(2 * KILL_CAM_FRAMES),
            recent: FrameList::new(),
            kept: FrameList::new(),
            recording: None,
            phase: None,
        }
    }

    /// Starts to record a sinking, in place of any that is still being recorded.
    pub fn record(&mut self, sunk: Seat, by: Option<Seat>) {
        self.recording = Some((MatchPhase::KillCam(sunk, by), FRAMES_AFTER_HIT));
    }

    /// A frame of the last complete recording.
    pub fn frame(&self, index: usize) -> Option<(MatchPhase, &WorldSnapshot)> {
        let index = *self.kept.indices.get(index)?;
        Some((self.phase?, &self.pool[usize::from(index)]))
    }

    /// Adds a frame, for the caller to fill in. It starts as an old one, or as a copy of `blank`.
    pub fn add(&mut self, blank: &WorldSnapshot) -> &mut WorldSnapshot {
        let recent = &mut self.recent;
        if recent.indices.len() == KILL_CAM_FRAMES
            && let Some(oldest) = recent.indices.pop_front()
        {
            recent.mask &= !(1 << oldest);
        }
        let free = (recent.mask | self.kept.mask).trailing_ones() as usize;
        recent.indices.push_back(free as u8);
        recent.mask |= 1 << free;
        if free == self.pool.len() {
            self.pool.push(blank.clone());
        }
        self.recording = self.recording.map(|(phase, to_go)| (phase, to_go - 1));
        if let Some((phase, _)) = self.recording.take_if(|(_, to_go)| *to_go == 0) {
            self.phase = Some(phase);
            self.kept.indices.clone_from(&recent.indices);
            self.kept.mask = recent.mask;
        }
        &mut self.pool[free]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::combat::Battle;
    use crate::sim::match_rules::{MatchMode, Scoreboard};
    use crate::sim::sea::World;

    #[test]
    fn the_last_sinking_stays_whole_however_soon_it_follows_another_and_however_long_ago() {
        let battle = Battle::new(&World::reef());
        let blank = WorldSnapshot::of(&battle, Scoreboard::new(MatchMode::Timed), &[], None);
        let mut kill_cam = KillCamBuffer::new();
        let mut kept = 0..0;
        let made = allocation_counter::measure(|| {
            for tick in 0..400 {
                if [100, 123, 300].contains(&tick) {
                    kill_cam.record(Seat::FIRST, None);
                }
                kill_cam.add(&blank).tick = tick;
                if [119, 142, 319].contains(&tick) {
                    kept = tick - 44..tick + 1;
                }
                let ticks = (0..).map_while(|index| Some(kill_cam.frame(index)?.1.tick));
                assert!(ticks.eq(kept.clone()), "at {tick}");
            }
        });
        assert_eq!(made.count_total, 0);
    }
}
