//! Keeps presses that were meant for play from skipping the cutscene or page that interrupts it.

use super::Input;

/// The guard drops once the player has pressed nothing for this long, which is time enough to react.
const QUIET_TICKS: u8 = 40;
/// A player who is still pressing after this long means to skip.
const LONGEST_TICKS: u8 = 180;

/// Ignores presses for a while after play is interrupted. By default it is down.
#[derive(Clone, Copy, Debug, Default)]
pub struct SkipGuard {
    quiet_ticks_left: u8,
    ticks_left: u8,
}

impl SkipGuard {
    /// The guard at the moment when play is interrupted.
    pub const UP: Self = Self {
        quiet_ticks_left: QUIET_TICKS,
        ticks_left: LONGEST_TICKS,
    };

    /// Takes a tick's input, and says whether its presses are to be ignored.
    pub fn blocks(&mut self, input: &Input) -> bool {
        self.quiet_ticks_left = self.quiet_ticks_left.saturating_sub(1);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.is_up() && (!input.pressed.is_empty() || input.tap.is_some()) {
            self.quiet_ticks_left = QUIET_TICKS;
        }
        self.is_up()
    }

    pub fn is_up(self) -> bool {
        self.quiet_ticks_left > 0 && self.ticks_left > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::{Buttons, EventKind};

    /// The first tick that is not blocked, when the player presses every 10 ticks until `last_press`.
    fn first_open_tick(last_press: u32, tap: [EventKind; 2]) -> Option<u32> {
        let mut guard = SkipGuard::UP;
        let mut input = Input::default();
        (1..1000).find(|tick| {
            let presses = tick % 10 == 0 && *tick <= last_press;
            input.tick_with(if presses { &tap } else { &[] });
            !guard.blocks(&input)
        })
    }

    #[test]
    fn it_drops_when_the_player_stops_pressing_or_has_gone_on_for_three_seconds() {
        let button = [EventKind::Press(Buttons::A), EventKind::Release(Buttons::A)];
        for tap in [button, [EventKind::Touch([9, 9]), EventKind::Untouch]] {
            let ticks = [0, 90, 900].map(|last_press| first_open_tick(last_press, tap));
            assert_eq!(ticks, [40, 130, 180].map(Some));
        }
    }
}
