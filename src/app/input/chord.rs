//! Turns L and R, pressed together, into the one button `LR`. An Old 3DS has no other to spare.
//!
//! Only live input passes through here, before it is recorded. In a script `+L` and `+R` are always
//! those two buttons, and `+LR` is the chord.

use super::{Buttons, Event, EventKind};

/// The two presses are a chord if they are no more ticks apart than this.
const WINDOW_TICKS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chord {
    #[default]
    Idle,
    /// L went down this many ticks ago. Its press is held back, since the masker acts on it at once.
    AwaitingR(u8),
    /// R went down this many ticks ago. A lock takes time and the paddle can spare none, so it passed.
    AwaitingL(u8),
    /// The chord is down, until both buttons are up. These are the ones still down.
    Held(Buttons),
}

impl Chord {
    /// Rewrites a tick's events. No chord starts unless `is_enabled`.
    #[inline(never)]
    pub fn apply(&mut self, events: &mut Vec<Event>, is_enabled: bool) {
        match *self {
            Self::AwaitingR(ticks) if ticks < WINDOW_TICKS => *self = Self::AwaitingR(ticks + 1),
            Self::AwaitingL(ticks) if ticks < WINDOW_TICKS => *self = Self::AwaitingL(ticks + 1),
            Self::AwaitingL(_) => *self = Self::Idle,
            Self::AwaitingR(_) => {
                *self = Self::Idle;
                self.rewrite(events, is_enabled);
                let kind = EventKind::Press(Buttons::L);
                return events.insert(0, Event { moment: 0, kind });
            }
            Self::Idle | Self::Held(_) => {}
        }
        self.rewrite(events, is_enabled);
    }

    fn rewrite(&mut self, events: &mut Vec<Event>, is_enabled: bool) {
        let mut index = 0;
        while let Some(&Event { moment, kind }) = events.get(index) {
            events.remove(index);
            self.take(kind, is_enabled, |kind| {
                events.insert(index, Event { moment, kind });
                index += 1;
            });
        }
    }

    fn take(&mut self, kind: EventKind, is_enabled: bool, mut report: impl FnMut(EventKind)) {
        use EventKind::{Press, Quit, Release, Suspend};
        const BOTH: Buttons = Buttons::L.union(Buttons::R);
        match (*self, kind) {
            (Self::Idle, Press(Buttons::L)) if is_enabled => *self = Self::AwaitingR(0),
            (Self::Idle, Press(Buttons::R)) if is_enabled => {
                *self = Self::AwaitingL(0);
                report(kind);
            }
            (Self::AwaitingR(_), Press(Buttons::R)) | (Self::AwaitingL(_), Press(Buttons::L)) => {
                if kind == Press(Buttons::L) {
                    report(Release(Buttons::R));
                }
                *self = Self::Held(BOTH);
                report(Press(Buttons::LR));
            }
            (Self::AwaitingR(_), Release(Buttons::L) | Suspend | Quit) => {
                *self = Self::Idle;
                report(Press(Buttons::L));
                report(kind);
            }
            (Self::AwaitingL(_), Release(Buttons::R)) => {
                *self = Self::Idle;
                report(kind);
            }
            (Self::Held(down), Release(button)) if down.contains(button) => {
                *self = Self::Held(down - button);
                if down == button {
                    *self = Self::Idle;
                    report(Release(Buttons::LR));
                }
            }
            // A worn button that bounces is still part of the chord.
            (Self::Held(down), Press(button)) if BOTH.contains(button) => {
                *self = Self::Held(down | button)
            }
            _ => report(kind),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a tick, with a `+` or a `-` and a button for each of its events.
    fn rewritten(ticks: &str, is_enabled: bool) -> String {
        let mut chord = Chord::default();
        let event = |word: &str| {
            let button = Buttons::from_name(word.get(1..)?)?;
            let kinds = [EventKind::Release(button), EventKind::Press(button)];
            let kind = kinds[usize::from(word.starts_with('+'))];
            Some(Event { moment: 0, kind })
        };
        let word = |event: &Event| match event.kind {
            EventKind::Press(button) => format!("+{}", button.name()),
            EventKind::Release(button) => format!("-{}", button.name()),
            _ => unreachable!(),
        };
        let tick = |words: &str| {
            let mut events = words.split(',').filter_map(event).collect();
            chord.apply(&mut events, is_enabled);
            let words = Vec::from_iter(events.iter().map(word)).join(",");
            if words.is_empty() { ".".into() } else { words }
        };
        Vec::from_iter(ticks.split(' ').map(tick)).join(" ")
    }

    #[test]
    fn l_and_r_together_in_either_order_are_the_chord_and_never_the_masker() {
        assert_eq!(rewritten("+L . . +R +A -L -R", true), ". . . +LR +A . -LR");
        assert_eq!(rewritten("+R . +L -R,-L", true), "+R . -R,+LR -LR");
        assert_eq!(rewritten("+L,+R -L +L -R -L", true), "+LR . . . -LR");
    }

    #[test]
    fn apart_or_away_from_the_sea_they_are_two_buttons() {
        assert_eq!(rewritten("+L . . . +R -L", true), ". . . . +L,+R -L");
        assert_eq!(rewritten("+L -L", true), ". +L,-L");
        assert_eq!(rewritten("+R . . . +L -L", true), "+R . . . . +L,-L");
        assert_eq!(rewritten("+L,+R -L,-R", false), "+L,+R -L,-R");
    }
}
