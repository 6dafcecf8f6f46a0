//! Cuts the wall clock into ticks, and gives each action its moment in one.
//!
//! A tick is played when its sixtieth of a second has ended, so all that was done in it is known.

use std::time::Duration;

use crate::app::platform::{Event, EventKind, EventQueue};
use crate::base::maths::TICKS_PER_SECOND;

/// After a longer stall, such as a closed lid, the time before this is never played.
const MAX_CATCH_UP: Duration = Duration::from_millis(500);

/// The time of play, and the actions that wait for their tick.
pub struct Clock {
    /// Tick times are computed from this time, not accumulated, so that no rounding error builds
    /// up.
    origin: Duration,
    ticks: u64,
    /// The last time that [`Self::take_stall`] was asked about.
    polled: Duration,
    queue: EventQueue,
    /// When the last action that was queued is played.
    last_action_at: Duration,
}

impl Clock {
    pub fn new(now: Duration) -> Self {
        Self {
            origin: now,
            ticks: 0,
            polled: now,
            queue: EventQueue::default(),
            last_action_at: now,
        }
    }

    /// Starts the next tick at this time. Actions queued earlier fall at its start.
    pub fn restart(&mut self, at: Duration) {
        self.origin = at;
        self.ticks = 0;
        self.polled = at;
    }

    /// Queues an action for the tick that it arrived in.
    pub fn push(&mut self, at: Duration, kind: EventKind) {
        self.queue.push(at, kind);
        self.last_action_at = self.last_action_at.max(at).max(self.start_of(self.ticks));
    }

    /// When the last action is played, which is never before an earlier one or in a tick that is over.
    pub fn last_action_at(&self) -> Duration {
        self.last_action_at
    }

    /// When the next tick is due.
    pub fn deadline(&self) -> Duration {
        self.start_of(self.ticks + 1)
    }

    /// How late the next tick is, leaving out any time that an earlier call has counted.
    pub fn take_stall(&mut self, now: Duration) -> Duration {
        let polled = std::mem::replace(&mut self.polled, now);
        now.saturating_sub(self.deadline().max(polled))
    }

    /// Whether the tick after the next is due as well.
    pub fn is_behind(&self, now: Duration) -> bool {
        now >= self.start_of(self.ticks + 2)
    }

    /// The events of the next tick, if it is due.
    pub fn tick(&mut self, now: Duration) -> Option<&[Event]> {
        if now.checked_sub(self.deadline())? > MAX_CATCH_UP {
            self.origin = now - MAX_CATCH_UP;
            self.ticks = 0;
        }
        let (start, end) = (self.start_of(self.ticks), self.deadline());
        self.ticks += 1;
        Some(self.queue.tick(start..end))
    }

    /// Takes every queued action, for a tick of loading, which does not follow the clock.
    pub fn flush(&mut self, now: Duration) -> &[Event] {
        let end = now + Duration::from_nanos(1);
        let length = Duration::from_secs(1) / TICKS_PER_SECOND;
        self.queue.tick(end.saturating_sub(length)..end)
    }

    fn start_of(&self, tick: u64) -> Duration {
        self.origin + Duration::from_secs(tick) / TICKS_PER_SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::platform::Buttons;

    const PRESS: EventKind = EventKind::Press(Buttons::Y);
    const RELEASE: EventKind = EventKind::Release(Buttons::Y);

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_press_during_a_load_goes_to_the_load_and_not_to_the_first_tick_after_it() {
        let start = Duration::ZERO;
        let mut clock = Clock::new(start);
        clock.push(start + ms(40), PRESS);
        let last = clock.flush(start + ms(41)).last();
        assert_eq!(last.map(|event| event.kind), Some(PRESS));
        clock.restart(start + ms(50));
        assert_eq!(clock.tick(start + ms(70)), Some(&[][..]));
    }

    /// The events of each tick that is due.
    fn due(clock: &mut Clock, now: Duration) -> Vec<Vec<(i16, EventKind)>> {
        let pair = |event: &Event| (event.moment, event.kind);
        std::iter::from_fn(|| Some(clock.tick(now)?.iter().map(pair).collect())).collect()
    }

    #[test]
    fn an_hour_has_sixty_ticks_a_second_however_seldom_the_clock_is_read() {
        for step_ms in [9, 40, 450] {
            let start = Duration::ZERO;
            let mut clock = Clock::new(start);
            let ticks: usize = (1..=3_600_000 / step_ms)
                .map(|step| due(&mut clock, start + ms(step * step_ms)).len())
                .sum();
            assert_eq!(ticks, 216_000);
        }
    }

    #[test]
    fn a_mark_keeps_its_length_when_its_ticks_are_played_late() {
        let start = Duration::ZERO;
        let mut clock = Clock::new(start);
        clock.push(start + ms(21), PRESS);
        clock.push(start + ms(62), RELEASE);
        clock.push(start + ms(70), PRESS);
        let expected = [vec![], vec![(260, PRESS)], vec![], vec![(720, RELEASE)]];
        assert_eq!(due(&mut clock, start + ms(80)), expected);
        assert_eq!(due(&mut clock, start + ms(84)), [[(200, PRESS)]]);
    }

    #[test]
    fn a_long_stall_is_cut_short_and_loses_no_action() {
        let start = Duration::ZERO;
        let mut clock = Clock::new(start);
        clock.push(start + ms(900), RELEASE);
        let ticks = due(&mut clock, start + ms(60_000));
        assert_eq!(ticks.len(), 30);
        assert_eq!(ticks[0], [(0, EventKind::Stall(900)), (0, RELEASE)]);
    }

    #[test]
    fn of_the_ticks_that_are_due_only_the_last_is_not_behind() {
        let start = Duration::ZERO;
        let mut clock = Clock::new(start);
        let now = start + ms(55);
        let behind = std::iter::from_fn(|| {
            let is_behind = clock.is_behind(now);
            clock.tick(now).map(|_| is_behind)
        });
        assert_eq!(behind.collect::<Vec<_>>(), [true, true, false]);
    }

    #[test]
    fn a_release_never_overtakes_its_press() {
        let start = Duration::ZERO;
        let mut clock = Clock::new(start);
        clock.push(start + ms(11), PRESS);
        clock.push(start + ms(9), RELEASE);
        let ticks = due(&mut clock, start + ms(17));
        assert_eq!(ticks, [[(660, PRESS), (660, RELEASE)]]);
    }
}
