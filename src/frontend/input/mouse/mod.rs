//! The mouse and fingers: as the stylus, as a drag that looks about, and the mouse captured for play.
//!
//! Only a player who has shown that they use the mouse has it captured: by a click on a menu's touch
//! screen, or on the top screen in play. It is free wherever there is something to click, and a key
//! frees it in play.

#[cfg(test)]
mod tests;

use super::device_event::{DeviceEvent, MouseButton, PointerPhase};
use super::drag_stick::DragStick;
use super::stylus::{Pointer, Stylus};
use crate::app::game::MouseUse;
use crate::app::input::MouseState;
use crate::app::input::keymap::InputMode;
use crate::app::platform::{EventKind, Game};
use crate::base::maths::TICKS_PER_SECOND;
use crate::frontend::layout::WindowLayout;

/// How long the offer to capture the mouse outlasts its last move over the top screen.
const OFFER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// How to free it is shown for so many ticks of a capture, and for no more than so many captures.
const ADVICE_TICKS: u32 = 5 * TICKS_PER_SECOND;
const ADVISED_CAPTURES: u32 = 3;
/// A window obeys late. Until this long after it was asked for the mouse, it may still be letting
/// go as it was told before.
const OBEY_TICKS: u32 = TICKS_PER_SECOND / 4;
/// In a replay, a drag across the whole top screen is a move of this many counts.
const DRAG_COUNTS: f64 = 4000.0;

/// Whether the player wants the mouse captured in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Preference {
    /// They have not shown that they use it.
    #[default]
    Unknown,
    Captured,
    /// They have freed it, and clicks in menus do not undo that.
    Free,
}

#[derive(Default)]
pub struct Mouse {
    stylus: Stylus,
    drag_stick: DragStick,
    /// Where the pointer is, if that is known.
    at: Option<[f64; 2]>,
    is_present: bool,
    is_orbiting: bool,
    /// What is left of its motion, in fractions of a count.
    remainder: [f64; 2],
    preference: Preference,
    /// The ticks at which the window was asked for the mouse, at which it got it (or a cutscene
    /// then ended), and at which the pointer last moved over the top screen.
    wanted_at: Option<u32>,
    captured_at: Option<u32>,
    hovered_at: Option<u32>,
    captures: u32,
    reported: MouseState,
}

impl Mouse {
    /// Sees every event first. Returns whether it was a click that has been used up, and so must not
    /// also do what its button is bound to.
    pub fn handle(
        &mut self,
        event: &DeviceEvent,
        game: &Game,
        layout: &WindowLayout,
        mut send: impl FnMut(EventKind),
    ) -> bool {
        match *event {
            DeviceEvent::MouseDown(MouseButton::Left) if self.captured_at.is_none() => {
                return self.click(game, layout);
            }
            DeviceEvent::MouseUp(MouseButton::Left) => self.lift(Pointer::Mouse),
            DeviceEvent::MouseAt(point) if self.captured_at.is_none() => {
                self.is_present = true;
                if let Some(from) = self.at.replace(point).filter(|_| self.is_orbiting) {
                    let scale = DRAG_COUNTS / layout.top.size[0].max(1) as f64;
                    self.report_motion([0, 1].map(|it| (point[it] - from[it]) * scale), send);
                }
                self.hovered_at = (!layout.touch_pixel(point).1).then_some(game.ticks());
                self.drag(Pointer::Mouse, point, layout);
            }
            DeviceEvent::MouseMotion(counts) if self.is_wanted() => {
                self.report_motion(counts, send)
            }
            DeviceEvent::MouseCaptured(true) if self.captured_at.is_none() => {
                self.captured_at = Some(game.ticks());
                self.captures = self.captures.saturating_add(1);
                self.is_present = true;
                self.at = None;
                self.hovered_at = None;
                self.lift(Pointer::Mouse);
            }
            DeviceEvent::MouseCaptured(false) => {
                // A browser lets go on Esc, and never sends that key.
                let was_captured = self.captured_at.take().is_some();
                if was_captured && self.has_had_time_to_obey(game) {
                    send(EventKind::Suspend);
                }
            }
            DeviceEvent::Finger(id, phase, point) => {
                self.put_aside();
                let finger = Pointer::Finger(id);
                match phase {
                    PointerPhase::Down => self.press(finger, point, layout),
                    PointerPhase::Moved => self.drag(finger, point, layout),
                    PointerPhase::Up => self.lift(finger),
                }
            }
            DeviceEvent::Gamepad(_, state) if !state.buttons.is_empty() && game.is_in_menu() => {
                self.put_aside()
            }
            DeviceEvent::Focus(false) => {
                self.stylus = Stylus::default();
                self.drag_stick = DragStick::default();
                self.is_orbiting = false;
            }
            _ => {}
        }
        false
    }

    /// Lifts the stylus for a finger that is about to type, and returns whether it did.
    pub fn roll_over(&mut self, event: &DeviceEvent, game: &Game, layout: &WindowLayout) -> bool {
        matches!(*event, DeviceEvent::Finger(_, PointerPhase::Down, point)
            if game.is_typing() && self.stylus.roll_over(point, layout))
    }

    /// Follows the game into play and out of it, and tells it of any change in the mouse's state.
    pub fn update(&mut self, game: &Game, mut send: impl FnMut(EventKind)) {
        let now = game.ticks();
        let mouse_use = game.mouse_use();
        let is_wanted = match mouse_use {
            _ if self.preference != Preference::Captured => false,
            MouseUse::Look => true,
            MouseUse::Unchanged => self.is_wanted(),
            MouseUse::Point | MouseUse::Orbit => false,
        };
        self.wanted_at = is_wanted.then(|| self.wanted_at.unwrap_or(now));
        // A cutscene shows no advice, and so must not use up its time.
        if self.reported == MouseState::Grabbed && game.input_context().mode == InputMode::Cutscene
        {
            self.captured_at = self.captured_at.and(Some(now));
        }
        let is_within = |since: Option<u32>, ticks| since.is_some_and(|since| now - since < ticks);
        let is_offered = mouse_use == MouseUse::Look
            && is_within(self.hovered_at, OFFER_TICKS)
            && !is_within(self.wanted_at, OBEY_TICKS);
        let state = match self.captured_at {
            at if is_within(at, ADVICE_TICKS) && self.captures <= ADVISED_CAPTURES => {
                MouseState::Grabbed
            }
            Some(_) => MouseState::Captured,
            None if is_offered => MouseState::Hovering,
            None if self.is_present => MouseState::Free,
            None => MouseState::Absent,
        };
        if std::mem::replace(&mut self.reported, state) != state {
            send(EventKind::Pointer(state));
        }
    }

    /// Frees a captured mouse without pausing, or captures a free one.
    pub fn toggle_capture(&mut self) {
        if self.captured_at.is_some() {
            self.preference = Preference::Free;
            // They have learnt how.
            self.captures = self.captures.max(ADVISED_CAPTURES + 1);
        } else {
            self.preference = Preference::Captured;
        }
    }

    pub fn is_captured(&self) -> bool {
        self.captured_at.is_some()
    }

    /// Whether the window should capture the mouse.
    pub fn is_wanted(&self) -> bool {
        self.wanted_at.is_some()
    }

    /// The pixel of the touch screen that is pressed.
    pub fn touch(&self) -> Option<[u16; 2]> {
        self.stylus.pixel()
    }

    /// The tilt that a drag outside the touch screen gives the C-stick.
    pub fn c_stick(&self) -> [f32; 2] {
        self.drag_stick.tilt()
    }

    /// Takes a press of the left button of a free mouse, and returns whether that used it up.
    fn click(&mut self, game: &Game, layout: &WindowLayout) -> bool {
        self.is_present = true;
        let mouse_use = game.mouse_use();
        if let Some(point) = self.at.filter(|&point| layout.touch_pixel(point).1) {
            if mouse_use == MouseUse::Point && self.preference == Preference::Unknown {
                self.preference = Preference::Captured;
            }
            self.stylus.press(Pointer::Mouse, point, layout);
            return true;
        }
        match mouse_use {
            MouseUse::Look => {
                self.preference = Preference::Captured;
                // Where the window is refused the mouse, a drag still looks about.
                if let Some(point) = self.at {
                    self.drag_stick.press(Pointer::Mouse, point, layout);
                }
            }
            MouseUse::Orbit => self.is_orbiting = true,
            MouseUse::Point | MouseUse::Unchanged => return false,
        }
        true
    }

    /// The player has turned to a gamepad or a touch screen.
    fn put_aside(&mut self) {
        if self.preference == Preference::Captured {
            self.preference = Preference::Unknown;
        }
    }

    fn has_had_time_to_obey(&self, game: &Game) -> bool {
        (self.wanted_at).is_some_and(|since| game.ticks() - since >= OBEY_TICKS)
    }

    /// Sends the whole counts of a move right and down, and keeps the rest for the next.
    fn report_motion(&mut self, counts: [f64; 2], mut send: impl FnMut(EventKind)) {
        let [right, down] = [0, 1].map(|axis| {
            let sum = self.remainder[axis] + counts[axis];
            self.remainder[axis] = if sum.is_finite() { sum.fract() } else { 0.0 };
            sum as i16
        });
        if [right, down] != [0; 2] {
            send(EventKind::Mouse([right, down.saturating_neg()]));
        }
    }

    fn press(&mut self, pointer: Pointer, point: [f64; 2], layout: &WindowLayout) {
        self.stylus.press(pointer, point, layout);
        self.drag_stick.press(pointer, point, layout);
    }

    fn drag(&mut self, pointer: Pointer, point: [f64; 2], layout: &WindowLayout) {
        self.stylus.drag(pointer, point, layout);
        self.drag_stick.drag(pointer, point, layout);
    }

    fn lift(&mut self, pointer: Pointer) {
        self.stylus.release(pointer);
        self.drag_stick.release(pointer);
        self.is_orbiting &= pointer != Pointer::Mouse;
    }
}
