//! The state of the console's buttons and sticks, as one device or several give it.

use crate::app::platform::Buttons;

/// What a keyboard or a gamepad holds, as the console's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PadState {
    pub held: Buttons,
    /// The Circle Pad: right and up, to ±1.
    pub pad: [f32; 2],
    /// The C-stick, likewise.
    pub c_stick: [f32; 2],
}

impl PadState {
    /// Both at once. Each axis follows whichever tilts it further, so that a stick which rests off
    /// centre neither adds to another nor takes from it.
    pub fn merge(self, other: Self) -> Self {
        let further = |a: [f32; 2], b: [f32; 2]| {
            [0, 1].map(|axis| {
                if a[axis].abs() < b[axis].abs() {
                    b[axis]
                } else {
                    a[axis]
                }
            })
        };
        Self {
            held: self.held | other.held,
            pad: further(self.pad, other.pad),
            c_stick: further(self.c_stick, other.c_stick),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resting_sticks_neither_add_up_nor_weaken_an_arrow_key() {
        let tilted = |pad| PadState {
            pad,
            ..PadState::default()
        };
        let resting = tilted([0.2, 0.2]);
        let together = resting.merge(resting).merge(tilted([-1.0, 0.0]));
        assert_eq!(together.pad, [-1.0, 0.2]);
    }
}
