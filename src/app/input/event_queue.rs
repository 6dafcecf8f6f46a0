//! Sorts input, which a front end has stamped with its true time, into the ticks that it fell in.
//!
//! A front end that falls too far behind leaves some time unplayed. That time is reported as
//! [`EventKind::Stall`] just before the next press, release or touch, so morse keeps its lengths,
//! and a script that is replayed with nobody at the controls sees none of it.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::{Event, EventKind, FULL};

/// A shorter gap between two ticks is only the clock's jitter.
const MIN_STALL: Duration = Duration::from_millis(8);
/// Room for a slow frame's events.
const CAPACITY: usize = 64;

/// The input that waits for its tick. Times are counted from any one fixed moment.
#[derive(Debug)]
pub struct EventQueue {
    waiting: VecDeque<(Duration, EventKind)>,
    events: Vec<Event>,
    /// How far the ticks and the stalls so far reach.
    played_to: Duration,
    /// Unplayed time that has not been reported.
    stalled: Duration,
}

impl Default for EventQueue {
    fn default() -> Self {
        Self {
            waiting: VecDeque::with_capacity(CAPACITY),
            events: Vec::with_capacity(CAPACITY),
            played_to: Duration::ZERO,
            stalled: Duration::ZERO,
        }
    }
}

impl EventQueue {
    pub fn push(&mut self, at: Duration, kind: EventKind) {
        // The order of arrival stands, even if a stamp from another thread is a little older.
        let at = self.waiting.back().map_or(at, |&(last, _)| last.max(at));
        self.waiting.push_back((at, kind));
    }

    /// The events of the tick that stands for this stretch of time. Older ones fall at its start.
    pub fn tick(&mut self, span: Range<Duration>) -> &[Event] {
        let length = span.end - span.start;
        let mut counted_to = std::mem::replace(&mut self.played_to, span.end);
        if span.start < counted_to + MIN_STALL {
            // A tick that is a little early or late is made up for by the next.
            self.played_to = counted_to.min(span.end) + length;
            counted_to = span.start;
        }
        self.events.clear();
        while let Some((at, kind)) = self.waiting.pop_front_if(|(at, _)| *at < span.end) {
            let unplayed_to = at.clamp(counted_to, span.start);
            self.stalled += unplayed_to - std::mem::replace(&mut counted_to, unplayed_to);
            let steps = at.saturating_sub(span.start) * FULL as u32;
            let moment = (steps.as_nanos() / length.as_nanos()) as i16;
            // A mouse may report thousands of times a second, and only each tick's sum counts.
            if let EventKind::Mouse([dx, dy]) = kind
                && let Some(EventKind::Mouse([x, y])) =
                    self.events.last_mut().map(|it| &mut it.kind)
            {
                *x = x.saturating_add(dx);
                *y = y.saturating_add(dy);
                continue;
            }
            let may_key = matches!(
                kind,
                EventKind::Press(_)
                    | EventKind::Release(_)
                    | EventKind::Touch(_)
                    | EventKind::Untouch
            );
            if may_key && !self.stalled.is_zero() {
                let ms = std::mem::take(&mut self.stalled).as_millis();
                let kind = EventKind::Stall(ms.try_into().unwrap_or(u16::MAX));
                self.events.push(Event { moment, kind });
            }
            self.events.push(Event { moment, kind });
        }
        self.stalled += span.start - counted_to;
        &self.events
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::app::input::Buttons;
    use crate::base::testing::seeded;

    const TICK: Duration = Duration::from_millis(20);

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_press_keeps_its_true_time_however_slow_the_frames(
            gaps_ms in prop::collection::vec(0..400u64, 1..20),
            frames in prop::collection::vec(1..40u32, 1..8),
        ) {
            let mut queue = EventQueue::default();
            let mut true_ms = Vec::new();
            for gap_ms in gaps_ms {
                true_ms.push(true_ms.last().unwrap_or(&0) + gap_ms);
                let at = Duration::from_millis(true_ms[true_ms.len() - 1]);
                queue.push(at, EventKind::Press(Buttons::Y));
            }
            let mut now = Duration::ZERO;
            let mut game_ms = 0;
            let mut seen_ms = Vec::new();
            for &refreshes in frames.iter().cycle().take(400) {
                now += TICK * refreshes;
                for left in (0..refreshes.min(4)).rev() {
                    for event in queue.tick(now - TICK * (left + 1)..now - TICK * left) {
                        match event.kind {
                            EventKind::Stall(ms) => game_ms += u64::from(ms),
                            _ => seen_ms.push(game_ms + event.moment as u64 / 50),
                        }
                    }
                    game_ms += 20;
                }
            }
            prop_assert_eq!(seen_ms, true_ms);
        }
    }

    #[test]
    fn a_mouse_that_reports_often_makes_one_event_a_tick_and_loses_no_count() {
        let mut queue = EventQueue::default();
        (0..320).for_each(|step| queue.push(TICK * step / 160, EventKind::Mouse([3, -1])));
        for tick in 0..2 {
            let events = queue.tick(TICK * tick..TICK * (tick + 1));
            assert!(
                events
                    .iter()
                    .map(|it| it.kind)
                    .eq([EventKind::Mouse([480, -160])])
            );
        }
    }

    #[test]
    fn a_clock_that_wavers_makes_no_stall() {
        let mut queue = EventQueue::default();
        for tick in 1..100 {
            let end = TICK * (tick + 1) + TICK * (tick % 2) / 2;
            queue.push(end - TICK, EventKind::Untouch);
            assert!(queue.tick(end - TICK..end).len() == 1 || tick == 1);
        }
    }

    #[test]
    fn a_stall_is_not_reported_while_nothing_is_pressed() {
        let mut queue = EventQueue::default();
        queue.push(TICK * 3, EventKind::Slider(5));
        assert_eq!(queue.tick(TICK * 9..TICK * 10).len(), 1);
    }
}
