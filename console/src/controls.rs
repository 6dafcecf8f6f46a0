//! Turns the console's buttons, pad, touch screen, slider and gyroscope into the game's events.

use ctru::prelude::{Hid, KeyPad};
use halocline::shell::{Buttons, Devices, Event};

/// About what a Circle Pad reads at its rim.
const PAD_REACH: f32 = 150.0;
/// What the gyroscope reads at one degree a second.
const GYRO_STEPS: f32 = 14.375;
/// A turn slower than this, in degrees a second, is the gyroscope's own drift or a hand's tremor.
const GYRO_DRIFT: f32 = 1.5;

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
    /// Starts the gyroscope, if it is wanted. Without one, the Circle Pad still aims.
    pub fn new(hid: &mut Hid, wants_gyroscope: bool) -> Self {
        if wants_gyroscope {
            _ = hid.set_gyroscope(true);
        }
        Self::default()
    }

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
            gyro_deg_per_s: hid
                .gyroscope_rate()
                .map_or([0.0; 3], |rate| turning(rate.into())),
        };
        self.events.clear();
        self.devices
            .change_to(now, |action| self.events.push(Event { moment: 0, action }));
        &self.events
    }
}

/// The gyroscope's reading in the game's axes: x right, y up, and z towards the player.
///
/// Its own are right-handed, about the touch screen's left, its top and its normal, which libctru
/// calls roll, pitch and yaw. Held at any slant, a turn to the left is shared between the last two.
fn turning((left, top, normal): (i16, i16, i16)) -> [f32; 3] {
    let [left, top, normal] = [left, top, normal].map(|steps| f32::from(steps) / GYRO_STEPS);
    let most = (top * top + normal * normal).sqrt();
    [-left, (top + normal).clamp(-most, most), -top]
        .map(|rate| rate - rate.clamp(-GYRO_DRIFT, GYRO_DRIFT))
}
