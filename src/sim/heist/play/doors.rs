//! How far open each door is. The night and the memory show the same state.

use glam::Vec2;

use super::input::{HeistEvent, HeistEvents};
use crate::base::id_vec::IdVec;
use crate::base::maths::StateHasher;
use crate::sim::heist::dimensions::BODY_M;
use crate::sim::heist::{DoorId, Floor, Obb2};
use crate::sim::time::nearest_ticks;

const SWING_TICKS: u32 = 20;
/// How far a door must have swung to be walked through, and to be seen through.
const PASSABLE_TICKS: u32 = 13;
const AJAR_TICKS: u32 = 5;
/// How long a door stays open once it is let go.
const LINGER_TICKS: u32 = nearest_ticks(2.0);
/// The same, behind a player who is chased.
const SLAM_TICKS: u32 = 3;
/// From when a door is let go until it is shut.
pub(super) const CLOSING_TICKS: u32 = LINGER_TICKS + SWING_TICKS;

#[derive(Clone, Debug)]
pub struct DoorStates(IdVec<DoorId, DoorState>);

#[derive(Clone, Debug)]
struct DoorState {
    gap: Obb2,
    swung_ticks: u32,
    linger_ticks: u32,
}

impl DoorStates {
    pub(super) fn new(floor: &Floor) -> Self {
        let gaps = floor.doors.iter().map(|door| door.gap());
        Self(
            gaps.map(|gap| DoorState {
                gap,
                swung_ticks: 0,
                linger_ticks: 0,
            })
            .collect(),
        )
    }

    /// From 0 (shut) to 1.
    pub fn openness(&self, door: DoorId) -> f32 {
        self.0[door].swung_ticks as f32 / SWING_TICKS as f32
    }

    /// Whether a door is open or opening, and not yet on its way shut.
    pub(super) fn is_open(&self, door: DoorId) -> bool {
        self.0[door].linger_ticks > 0
    }

    /// Whether a body at a point would keep a door from shutting.
    pub(super) fn is_in_the_way(&self, door: DoorId, body: Vec2) -> bool {
        self.0[door].gap.overlaps_circle(body, BODY_M)
    }

    pub(super) fn open(&mut self, door: DoorId) {
        self.0[door].linger_ticks = LINGER_TICKS;
    }

    pub(super) fn shut(&mut self, door: DoorId) {
        self.0[door].linger_ticks = 0;
    }

    /// Opens every door within reach of a point.
    pub(super) fn open_at(&mut self, point: Vec2, reach_m: f32) {
        for leaf in self
            .0
            .iter_mut()
            .filter(|leaf| leaf.gap.overlaps_circle(point, reach_m))
        {
            leaf.linger_ticks = LINGER_TICKS;
        }
    }

    /// Whether a door within reach of a point is shut, or on its way shut.
    pub(super) fn is_shut_at(&self, point: Vec2, reach_m: f32) -> bool {
        self.0
            .iter()
            .any(|leaf| leaf.linger_ticks == 0 && leaf.gap.overlaps_circle(point, reach_m))
    }

    /// Has any open door that a body stands in shut as soon as the body is through.
    pub(super) fn slam_behind(&mut self, body: Vec2) {
        for leaf in &mut self.0 {
            if leaf.swung_ticks >= PASSABLE_TICKS && leaf.gap.overlaps_circle(body, BODY_M) {
                leaf.linger_ticks = SLAM_TICKS;
            }
        }
    }

    /// Pushes a body out of any shut door, and holds open any door that it stands in.
    pub(super) fn collide(&mut self, mut body: Vec2) -> Vec2 {
        for leaf in &mut self.0 {
            if leaf.swung_ticks < PASSABLE_TICKS {
                body = leaf.gap.push_out(body, BODY_M);
            } else if leaf.gap.overlaps_circle(body, BODY_M) {
                leaf.linger_ticks = LINGER_TICKS;
            }
        }
        body
    }

    /// Whether a shut door stands between two points.
    pub(super) fn blocks_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.0
            .iter()
            .any(|leaf| leaf.swung_ticks < AJAR_TICKS && leaf.gap.intersects_segment(from, to))
    }

    pub(super) fn update(&mut self, events: &mut HeistEvents) {
        for leaf in &mut self.0 {
            if leaf.linger_ticks > 0 {
                if leaf.swung_ticks == 0 {
                    events.push(HeistEvent::DoorOpened(leaf.gap.centre));
                }
                leaf.linger_ticks -= 1;
                leaf.swung_ticks = (leaf.swung_ticks + 1).min(SWING_TICKS);
            } else if leaf.swung_ticks > 0 {
                leaf.swung_ticks -= 1;
                if leaf.swung_ticks == 0 {
                    events.push(HeistEvent::DoorShut(leaf.gap.centre));
                }
            }
        }
    }

    /// Shuts every door at once, for when time skips ahead.
    pub(super) fn shut_all(&mut self) {
        for leaf in &mut self.0 {
            leaf.swung_ticks = 0;
            leaf.linger_ticks = 0;
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        for &DoorState {
            gap: _,
            swung_ticks,
            linger_ticks,
        } in &self.0
        {
            hasher.write_bytes(&[swung_ticks as u8, linger_ticks as u8]);
        }
    }
}
