//! Tells a contact that bounces from a new press.
//!
//! Every press passes at once, so debouncing adds no lag. Only one that follows its own release
//! sooner than a finger could is a bounce.

use super::{Buttons, Event, EventKind, FULL};
use crate::base::maths::TICKS_PER_SECOND;
use crate::chat::morse::BOUNCE_MS;

const STEPS_PER_MS: i32 = FULL as i32 * TICKS_PER_SECOND as i32 / 1000;
const BOUNCE_STEPS: i32 = (BOUNCE_MS * STEPS_PER_MS as f32) as i32;
/// The touch screen's index among the contacts, after the buttons.
const TOUCH: usize = Buttons::all().bits().count_ones() as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Contact {
    #[default]
    Open,
    Closed,
    /// It opened at this moment, counted from the start of the current tick, and may yet bounce.
    Settling(i32),
}

/// The state of each button's contact, and of the touch screen's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Debouncer([Contact; TOUCH + 1]);

impl Debouncer {
    /// Takes the tick's next event, and says whether it is a press or a touch that only bounced.
    pub fn is_bounce(&mut self, event: Event) -> bool {
        let index_of = |button: Buttons| button.bits().trailing_zeros() as usize;
        let (index, closes) = match event.kind {
            EventKind::Press(button) => (index_of(button), true),
            EventKind::Release(button) => (index_of(button), false),
            EventKind::Touch(_) => (TOUCH, true),
            EventKind::Untouch => (TOUCH, false),
            // A stall is rounded down to whole milliseconds, but is never no time at all.
            EventKind::Stall(ms) => {
                self.advance(i32::from(ms) * STEPS_PER_MS + 1);
                return false;
            }
            _ => return false,
        };
        let (Some(contact), now) = (self.0.get_mut(index), i32::from(event.moment)) else {
            return false;
        };
        if !closes {
            if *contact == Contact::Closed {
                *contact = Contact::Settling(now);
            }
            return false;
        }
        // Only a script lets go and presses in the very same moment, and it means two presses.
        let before = std::mem::replace(contact, Contact::Closed);
        matches!(before, Contact::Settling(since) if (1..BOUNCE_STEPS).contains(&(now - since)))
    }

    pub fn end_tick(&mut self) {
        self.advance(FULL.into());
    }

    /// Whether the touch has lifted so lately that it may yet bounce.
    pub fn is_touch_settling(&self) -> bool {
        matches!(self.0[TOUCH], Contact::Settling(_))
    }

    fn advance(&mut self, steps: i32) {
        for contact in &mut self.0 {
            if let Contact::Settling(since) = contact {
                *since -= steps;
                if *since <= -BOUNCE_STEPS {
                    *contact = Contact::Open;
                }
            }
        }
    }
}
