//! Turns L and R, pressed together, into the one button `LR`. An Old 3DS has no other to spare.
//!
//! Only live input passes through here, before it is recorded. In a script `+L` and `+R` are always
//! those two buttons, and `+LR` is the chord.

use super::{Buttons, Event, EventKind};

/// The two presses are a chord if they are no more ticks apart than this.
const WINDOW_TICKS: u8 = 3;
const BOTH: Buttons = Buttons::L.union(Buttons::R);

/// What L and R do just now.
#[derive(Clone, Copy)]
pub enum ChordRule {
    /// They are two buttons.
    Off,
    /// They can make the chord. A press of `at_once` does nothing that can't be taken back, so it is
    /// passed on. Any other is held back until it is known not to start a chord.
    On { at_once: Buttons },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chord {
    #[default]
    Idle,
    /// One of the two went down so many ticks ago.
    Awaiting {
        first: Buttons,
        ticks: u8,
        is_held_back: bool,
    },
    Held,
    /// One of the two came up so many ticks ago, which may be only the bounce of a worn button.
    Parting {
        up: Buttons,
        ticks: u8,
    },
}

impl Chord {
    /// Rewrites a tick's events.
    #[inline(never)]
    pub fn apply(&mut self, events: &mut Vec<Event>, rule: ChordRule) {
        let mut late = None;
        match self {
            Self::Awaiting { ticks, .. } | Self::Parting { ticks, .. } if *ticks < WINDOW_TICKS => {
                *ticks += 1
            }
            Self::Held => {}
            _ => late = self.give_up(),
        }
        let mut index = 0;
        while let Some(&Event { moment, kind }) = events.get(index) {
            events.remove(index);
            self.take(kind, rule, |kind| {
                events.insert(index, Event { moment, kind });
                index += 1;
            });
        }
        if let Some(kind) = late {
            events.insert(0, Event { moment: 0, kind });
        }
    }

    /// Stops waiting, and returns what was kept back meanwhile.
    fn give_up(&mut self) -> Option<EventKind> {
        match std::mem::take(self) {
            Self::Awaiting {
                first,
                is_held_back: true,
                ..
            } => Some(EventKind::Press(first)),
            Self::Parting { .. } => Some(EventKind::Release(Buttons::LR)),
            _ => None,
        }
    }

    fn take(&mut self, kind: EventKind, rule: ChordRule, mut report: impl FnMut(EventKind)) {
        use EventKind::{Press, Quit, Release, Suspend};
        match (*self, kind) {
            (Self::Idle, Press(first @ (Buttons::L | Buttons::R))) => {
                let ChordRule::On { at_once } = rule else {
                    return report(kind);
                };
                let is_held_back = first != at_once;
                *self = Self::Awaiting {
                    first,
                    ticks: 0,
                    is_held_back,
                };
                if !is_held_back {
                    report(kind);
                }
            }
            (
                Self::Awaiting {
                    first,
                    is_held_back,
                    ..
                },
                Press(second),
            ) if second == BOTH - first => {
                if !is_held_back {
                    report(Release(first));
                }
                *self = Self::Held;
                report(Press(Buttons::LR));
            }
            (Self::Awaiting { first, .. }, _)
                if [Release(first), Suspend, Quit].contains(&kind) =>
            {
                self.give_up().into_iter().chain([kind]).for_each(report);
            }
            (Self::Held, Release(up @ (Buttons::L | Buttons::R))) => {
                *self = Self::Parting { up, ticks: 0 }
            }
            (Self::Parting { up, .. }, Press(button)) if button == up => *self = Self::Held,
            (Self::Parting { up, .. }, Release(button)) if button == BOTH - up => {
                self.give_up().into_iter().for_each(report);
            }
            _ => report(kind),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: ChordRule = ChordRule::On {
        at_once: Buttons::R,
    };

    /// Each word is a tick, with a `+` or a `-` and a button for each of its events.
    fn rewritten(ticks: &str, rule: ChordRule) -> String {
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
            chord.apply(&mut events, rule);
            let words = Vec::from_iter(events.iter().map(word)).join(",");
            if words.is_empty() { ".".into() } else { words }
        };
        Vec::from_iter(ticks.split(' ').map(tick)).join(" ")
    }

    #[test]
    fn l_and_r_together_in_either_order_are_the_chord_and_never_the_masker() {
        assert_eq!(rewritten("+L . . +R +A -L -R", USUAL), ". . . +LR +A . -LR");
        assert_eq!(rewritten("+R . +L -R,-L", USUAL), "+R . -R,+LR -LR");
        assert_eq!(rewritten("+L,+R -L +L -R -L", USUAL), "+LR . . . -LR");
    }

    #[test]
    fn after_a_chord_l_is_itself_again_while_r_stays_down() {
        let ticks = "+L,+R -L . . . . +L -L -R";
        assert_eq!(rewritten(ticks, USUAL), "+LR . . . . -LR . +L,-L -R");
    }

    #[test]
    fn apart_or_away_from_the_sea_they_are_two_buttons() {
        assert_eq!(rewritten("+L . . . +R -L", USUAL), ". . . . +L,+R -L");
        assert_eq!(rewritten("+L -L", USUAL), ". +L,-L");
        assert_eq!(rewritten("+R . . . +L -L", USUAL), "+R . . . . +L,-L");
        assert_eq!(rewritten("+L,+R -L,-R", ChordRule::Off), "+L,+R -L,-R");
    }
}
