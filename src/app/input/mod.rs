//! Input. All of it, from a device or a script, is one queue of events, so any run can be replayed.

mod bindings;
mod chord;
mod dead_zone;
mod debounce;
mod devices;
mod event_queue;
mod gyro;
pub mod keymap;
mod mouse;
mod script;
mod skip_guard;

use arrayvec::ArrayString;
use glam::Vec2;

use crate::base::assets::is_blank;
use crate::base::maths::FastMinMax;
use keymap::{Control, Device};

pub use crate::base::controls::{Buttons, HeistAction, InputAction};
pub use bindings::{ActionButtons, Bindings, ButtonMap, HeistButtonMap};
pub use chord::{Chord, ChordRule};
pub use dead_zone::apply_dead_zone;
pub use debounce::Debouncer;
pub use devices::Devices;
pub use event_queue::EventQueue;
pub use gyro::GyroBias;
pub use mouse::MouseState;
pub use script::{InputRecorder, InputScript};
pub use skip_guard::SkipGuard;

/// An axis at full tilt, a slider at the top, and the steps in a tick. Events hold whole numbers so
/// that a recording replays exactly.
pub const FULL: i16 = 1000;
/// The touch screen, in pixels.
pub const TOUCH_SIZE: [u16; 2] = [320, 240];

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Press(Buttons),
    Release(Buttons),
    /// The Circle Pad moved: right and up, to ±[`FULL`].
    Pad([i16; 2]),
    /// The C-stick moved, likewise.
    CStick([i16; 2]),
    /// What walks aboard without turning moved, likewise: WASD, or a gamepad's left stick.
    Walk([i16; 2]),
    /// A captured mouse moved by so many of its counts: right and up.
    Mouse([i16; 2]),
    /// Its wheel turned by so many notches away from the player, to zoom the periscope.
    Wheel(i8),
    /// The control went down, or up, that makes the mouse look round the boat and not steer it.
    FreeLook(bool),
    /// The mouse has turned up, or been captured or freed. Play never depends on it.
    Pointer(MouseState),
    /// The touch screen is pressed at this pixel.
    Touch([u16; 2]),
    Untouch,
    /// The 3D slider moved, from 0 to [`FULL`].
    Slider(i16),
    /// The console turns about x, y and z, in tenths of a degree a second.
    Gyro([i16; 3]),
    /// This many milliseconds passed that were never played. Only the morse key counts them.
    Stall(u16),
    /// The player has lost the controls: to HOME, the lid, another window or a flat gamepad.
    Suspend,
    /// The player has asked to close the window. It suspends play too.
    Quit,
    /// A real keyboard typed this, which [`Self::typing`] has let through.
    Type(char),
    /// The player has taken up this device. The hints and the Buttons menu follow it.
    Device(Device),
    /// A key or button went down that does nothing here, or that the Buttons menu is waiting for.
    Unbound(Control),
}

impl EventKind {
    /// The event for typing any character but a control code. Every blank character types a space.
    pub fn typing(letter: char) -> Option<Self> {
        let letter = Some(letter).filter(|it| !it.is_control())?;
        Some(Self::Type(if is_blank(letter) { ' ' } else { letter }))
    }
}

/// One piece of input, and when in its tick it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// From 0 up to [`FULL`].
    pub moment: i16,
    pub kind: EventKind,
}

/// The controls as the events so far have left them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub held: Buttons,
    /// Those that went down in this tick, even if they are up again.
    pub pressed: Buttons,
    /// The Circle Pad, after its dead zone: right and up, to ±1.
    pub pad: Vec2,
    /// The furthest that the Circle Pad moved in this tick, even if it is back again.
    pub pad_reach: Vec2,
    /// The C-stick, as for `pad`.
    pub c_stick: Vec2,
    /// The walk that does not turn, as for `pad`.
    pub walk: Vec2,
    /// How far the mouse moved in this tick, in counts: right and up.
    pub mouse: Vec2,
    /// How many notches its wheel turned in this tick, away from the player.
    pub wheel: i8,
    /// Whether the mouse is to look round the boat and not steer it.
    pub is_free_looking: bool,
    pub mouse_state: MouseState,
    /// Where the touch screen is pressed, or was within this tick.
    pub touch: Option<Vec2>,
    /// Where a touch began in this tick.
    pub tap: Option<Vec2>,
    /// The 3D slider, from 0 to 1.
    pub slider: f32,
    /// How fast the console turns about x, y and z. Turning it to the left is positive y.
    pub gyro_deg_per_s: glam::Vec3,
    /// What was typed in this tick. It has room for more than any field does.
    pub typed: ArrayString<256>,
    /// Whether the player lost the controls in this tick.
    pub is_suspended: bool,
    /// Whether they asked to close the window in it.
    pub wants_to_quit: bool,
    pub device: Device,
    /// The [`EventKind::Unbound`] of this tick.
    pub unbound: Option<Control>,
    debouncer: Debouncer,
    /// The buttons that are ignored until they are pressed anew.
    consumed: Buttons,
    /// Whether the touch has lifted, and is only kept so that it counts or because it may bounce.
    touch_lifted: bool,
    /// Whether the touch that is down is to be ignored until it lifts.
    is_touch_consumed: bool,
}

impl Input {
    /// Takes in one tick's events.
    pub fn tick(&mut self, events: &[Event]) {
        self.pressed = Buttons::empty();
        self.tap = None;
        self.pad_reach = Vec2::ZERO;
        self.mouse = Vec2::ZERO;
        self.wheel = 0;
        self.typed.clear();
        self.is_suspended = false;
        self.wants_to_quit = false;
        self.unbound = None;
        let share = |steps: i16| f32::from(steps.clamp(-FULL, FULL)) / f32::from(FULL);
        let tilt = |axes: [i16; 2]| Vec2::from_array(axes.map(share).map(apply_dead_zone));
        let mut touched = false;
        for &event in events {
            let is_bounce = self.debouncer.is_bounce(event);
            match event.kind {
                EventKind::Press(button) if is_bounce => self.held |= button - self.consumed,
                EventKind::Press(button) => {
                    self.consumed -= button;
                    self.pressed |= button - self.held;
                    self.held |= button;
                }
                EventKind::Release(button) => self.held -= button,
                EventKind::Pad(axes) => {
                    self.pad = tilt(axes);
                    if self.pad.length_squared() > self.pad_reach.length_squared() {
                        self.pad_reach = self.pad;
                    }
                }
                EventKind::Touch(_) if self.is_touch_consumed => {}
                EventKind::Untouch if self.is_touch_consumed => self.is_touch_consumed = false,
                EventKind::Touch(_) if is_bounce && self.touch.is_none() => {
                    self.is_touch_consumed = true
                }
                EventKind::Touch(pixel) => {
                    let place = Vec2::from_array(pixel.map(f32::from));
                    if std::mem::take(&mut self.touch_lifted) && !is_bounce || self.touch.is_none()
                    {
                        self.tap = Some(place);
                    }
                    self.touch = Some(place);
                    touched = true;
                }
                EventKind::Untouch => self.touch_lifted = true,
                EventKind::Slider(steps) => self.slider = share(steps).at_least(0.0),
                EventKind::Gyro(tenths) => {
                    self.gyro_deg_per_s = glam::Vec3::from_array(tenths.map(f32::from)) / 10.0
                }
                EventKind::Type(letter) => _ = self.typed.try_push(letter),
                EventKind::CStick(axes) => self.c_stick = tilt(axes),
                EventKind::Walk(axes) => self.walk = tilt(axes),
                EventKind::Mouse(counts) => self.mouse += Vec2::from_array(counts.map(f32::from)),
                EventKind::Wheel(notches) => self.wheel = self.wheel.saturating_add(notches),
                EventKind::FreeLook(is_down) => self.is_free_looking = is_down,
                EventKind::Pointer(state) => self.mouse_state = state,
                EventKind::Device(device) => self.device = device,
                EventKind::Unbound(control) => self.unbound = Some(control),
                EventKind::Stall(_) => {}
                EventKind::Suspend | EventKind::Quit => {
                    self.consume_all();
                    self.is_suspended = true;
                    self.wants_to_quit |= event.kind == EventKind::Quit;
                }
            }
        }
        self.debouncer.end_tick();
        // A touch that began or moved in this very tick is kept until the next, so that it counts.
        if self.touch_lifted && !touched && !self.debouncer.is_touch_settling() {
            self.touch = None;
            self.touch_lifted = false;
        }
    }

    /// Takes in a tick whose events all come at its start, and returns them.
    #[cfg(test)]
    pub fn tick_with(&mut self, kinds: &[EventKind]) -> Vec<Event> {
        let events: Vec<_> = kinds
            .iter()
            .map(|&kind| Event { moment: 0, kind })
            .collect();
        self.tick(&events);
        events
    }

    /// Ignores the buttons and the touch that are down, until each is pressed again.
    pub fn consume_all(&mut self) {
        self.consume(Buttons::all());
    }

    /// Ignores the touch and these buttons until each is pressed again.
    pub fn consume(&mut self, buttons: Buttons) {
        self.held -= buttons;
        self.pressed -= buttons;
        self.consumed |= buttons;
        self.tap = None;
        self.is_touch_consumed |= self.touch.take().is_some() && !self.touch_lifted;
    }

    /// Whether any of these buttons is down, or was within this tick.
    pub fn is_down(&self, buttons: Buttons) -> bool {
        (self.held | self.pressed).intersects(buttons)
    }
}

#[cfg(test)]
mod tests;
