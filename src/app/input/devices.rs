//! Turns the state that a front end reads from its devices into events.

use super::{Buttons, EventKind, FULL};

/// What a front end reads from its devices at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Devices {
    pub held: Buttons,
    /// The Circle Pad: right and up, to ±1.
    pub pad: [f32; 2],
    /// The C-stick, likewise.
    pub c_stick: [f32; 2],
    /// See [`EventKind::Walk`]. A console has none.
    pub walk: [f32; 2],
    /// See [`EventKind::FreeLook`].
    pub is_free_looking: bool,
    /// The pixel of the touch screen that is pressed.
    pub touch: Option<[u16; 2]>,
    /// The 3D slider, from 0 to 1.
    pub slider: f32,
    /// See [`super::Input::gyro_deg_per_s`].
    pub gyro_deg_per_s: [f32; 3],
}

impl Devices {
    /// Becomes `now`, and reports each difference.
    pub fn change_to(&mut self, now: Self, mut report: impl FnMut(EventKind)) {
        let steps = |share: f32| libm::roundf(share.clamp(-1.0, 1.0) * f32::from(FULL)) as i16;
        (now.held - self.held)
            .iter()
            .map(EventKind::Press)
            .for_each(&mut report);
        (self.held - now.held)
            .iter()
            .map(EventKind::Release)
            .for_each(&mut report);
        if now.pad.map(steps) != self.pad.map(steps) {
            report(EventKind::Pad(now.pad.map(steps)));
        }
        if now.c_stick.map(steps) != self.c_stick.map(steps) {
            report(EventKind::CStick(now.c_stick.map(steps)));
        }
        if now.walk != self.walk {
            report(EventKind::Walk(now.walk.map(steps)));
        }
        if now.is_free_looking != self.is_free_looking {
            report(EventKind::FreeLook(now.is_free_looking));
        }
        if now.touch != self.touch {
            report(now.touch.map_or(EventKind::Untouch, EventKind::Touch));
        }
        if steps(now.slider) != steps(self.slider) {
            report(EventKind::Slider(steps(now.slider)));
        }
        let tenths = |rate: f32| libm::roundf(rate.clamp(-3000.0, 3000.0) * 10.0) as i16;
        if now.gyro_deg_per_s.map(tenths) != self.gyro_deg_per_s.map(tenths) {
            report(EventKind::Gyro(now.gyro_deg_per_s.map(tenths)));
        }
        *self = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_report_only_what_changed() {
        let mut devices = Devices {
            held: Buttons::A | Buttons::B,
            ..Devices::default()
        };
        let now = Devices {
            held: Buttons::B | Buttons::Y,
            slider: 0.5,
            ..devices
        };
        let mut kinds = Vec::new();
        devices.change_to(now, |kind| kinds.push(kind));
        devices.change_to(now, |kind| kinds.push(kind));
        let expected = [
            EventKind::Press(Buttons::Y),
            EventKind::Release(Buttons::A),
            EventKind::Slider(500),
        ];
        assert_eq!(kinds, expected);
    }
}
