//! The countdown to a room's next match.

use crate::net::SECOND;
use crate::net::lobby::RoomState;

const ALL_READY_TICKS: u32 = 4 * SECOND;
pub const SOME_READY_TICKS: u32 = 30 * SECOND;

/// The ticks that are left, while it runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Countdown(Option<u32>);

impl Countdown {
    /// Returns whether the match should start. Friends wait until half of them are ready, but among
    /// strangers one is enough, since the rest may have walked away.
    pub fn tick(&mut self, room_state: &RoomState, is_among_strangers: bool) -> bool {
        let present = room_state.present();
        let all = present.clone().count();
        let ready = present.filter(|(_, it)| it.choice.is_ready).count();
        let is_counting = ready > 0 && (is_among_strangers || 2 * ready >= all);
        let wait = if ready < all {
            SOME_READY_TICKS
        } else {
            ALL_READY_TICKS
        };
        let ticks = self.0.map_or(wait, |ticks| wait.min(ticks - 1));
        self.0 = Some(ticks).filter(|&ticks| is_counting && ticks > 0);
        is_counting && ticks == 0
    }

    pub fn ticks_left(self) -> Option<u32> {
        self.0
    }
}
