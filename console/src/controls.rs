//! Turns the console's buttons, pad, touch screen and slider into the game's events.

use ctru::prelude::{Hid, KeyPad};
use halocline::shell::{Buttons, Devices, Event};

/// About what a Circle Pad reads at its rim.
const PAD_REACH: f32 = 150.0;

const BUTTONS: [(KeyPad, Buttons); 14] = [
    (KeyPad::A, Buttons::A),
    (KeyPad::B, Buttons::B),
    (KeyPad::X, Buttons::X),
    (KeyPad::Y, Buttons::Y),
    (KeyPad::L, Buttons::L),
    (KeyPad::R, Buttons::R),
    (KeyPad::ZL, Buttons::ZL),
    (KeyPad::ZR, Buttons::ZR),
    (KeyPad::START, Buttons::START),
    (KeyPad::SELECT, Buttons::SELECT),
    (KeyPad::DPAD_UP, Buttons::UP),
    (KeyPad::DPAD_DOWN, Buttons::DOWN),
    (KeyPad::DPAD_LEFT, Buttons::LEFT),
    (KeyPad::DPAD_RIGHT, Buttons::RIGHT),
];

/// The controls as they were last read.
#[derive(Default)]
pub struct Controls {
    devices: Devices,
    events: Vec<Event>,
}

impl Controls {
    /// What has changed since the last call.
    pub fn read(&mut self, hid: &mut Hid) -> &[Event] {
        hid.scan_input();
        let keys = hid.keys_held();
        let held = BUTTONS.iter().filter(|(key, _)| keys.contains(*key));
        let now = Devices {
            held: held.map(|(_, button)| *button).collect(),
            pad: <[i16; 2]>::from(hid.circlepad_position()).map(|axis| f32::from(axis) / PAD_REACH),
            touch: keys
                .contains(KeyPad::TOUCH)
                .then(|| hid.touch_position().into()),
            slider: ctru::os::current_3d_slider_state(),
        };
        self.events.clear();
        self.devices
            .change_to(now, |action| self.events.push(Event { moment: 0, action }));
        &self.events
    }
}
