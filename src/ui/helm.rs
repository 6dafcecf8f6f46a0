//! The levers, and how buttons and touches move them.

use glam::Vec2;

use super::shape::Shape;
use crate::input::{Buttons, Input};
use crate::maths::{TICK_S, floor};
use crate::sea::Controls;

/// A held button runs the throttle from stop to full in this long.
const THROTTLE_TRAVEL_S: f32 = 0.8;
/// A worn Circle Pad does not come quite back to the middle.
const DEAD_ZONE: f32 = 0.12;
/// A lever within this of its middle drops into the notch there.
const DETENT: f32 = 0.1;

/// The torpedo button on the panel.
pub const FIRE_BUTTON: Shape = Shape::circle(289.0, 213.0, 18.0);
/// The morse key on the panel.
pub const MORSE_KEY: Shape = Shape::circle(31.0, 213.0, 18.0);

/// A lever on the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    /// The handle's pixel at 0.
    pub middle: Vec2,
    /// From there to its pixel at 1.
    pub travel: Vec2,
}

impl Lever {
    /// The throttle, the rudder and the ballast.
    pub const ALL: [Self; 3] = [
        Self {
            middle: Vec2::new(31.0, 103.0),
            travel: Vec2::new(0.0, -56.0),
        },
        Self {
            middle: Vec2::new(160.0, 217.0),
            travel: Vec2::new(62.0, 0.0),
        },
        Self {
            middle: Vec2::new(289.0, 103.0),
            travel: Vec2::new(0.0, -56.0),
        },
    ];

    /// The line that its handle runs along.
    pub fn slot(&self) -> Shape {
        Shape {
            centre: self.middle,
            half: self.travel.abs(),
            rounding: 0.0,
        }
    }

    fn position_at(&self, pixel: Vec2) -> f32 {
        let position = (pixel - self.middle).dot(self.travel) / self.travel.length_squared();
        if position.abs() < DETENT {
            0.0
        } else {
            position.clamp(-1.0, 1.0)
        }
    }
}

/// Where the player has left the levers. One that was touched stays put, so that a single stylus
/// can work all three; the Circle Pad takes a lever over, and returns it to the middle.
#[derive(Clone, Debug, Default)]
pub struct Helm {
    /// In the order of [`Lever::ALL`].
    positions: [f32; 3],
    gripped: Option<usize>,
    on_pad: [bool; 2],
    /// A held button stops the throttle in the middle notch, until it is pressed anew.
    in_notch: bool,
}

impl Helm {
    /// Takes a tick's input, and says whether a lever clicked.
    pub fn tick(&mut self, input: &Input) -> bool {
        let notches = |positions: [f32; 3]| {
            positions.map(|position| floor(position.abs() * 2.0) + i32::from(position != 0.0))
        };
        let before = notches(self.positions);

        let pressed = input.pressed.intersects(Buttons::X | Buttons::B);
        self.in_notch &= !pressed;
        let push = f32::from(input.is_down(Buttons::X)) - f32::from(input.is_down(Buttons::B));
        if !self.in_notch {
            let (old, step) = (self.positions[0], push * TICK_S / THROTTLE_TRAVEL_S);
            self.in_notch = old * step < 0.0 && old.abs() < step.abs() * 1.5;
            self.positions[0] = if self.in_notch {
                0.0
            } else {
                (old + step).clamp(-1.0, 1.0)
            };
        }

        if let Some(tap) = input.tap {
            self.gripped = Lever::ALL
                .iter()
                .position(|lever| lever.slot().grown(24.0).holds(tap));
        }
        if let Some((lever, pixel)) = self.gripped.zip(input.touch) {
            self.positions[lever] = Lever::ALL[lever].position_at(pixel);
        }
        let clicked = pressed || notches(self.positions) != before;

        for (axis, tilt) in input.pad.to_array().into_iter().enumerate() {
            let beyond = (tilt.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
            if std::mem::replace(&mut self.on_pad[axis], beyond > 0.0) || beyond > 0.0 {
                self.positions[1 + axis] = if beyond > 0.0 {
                    beyond.copysign(tilt)
                } else {
                    0.0
                };
            }
        }
        clicked
    }

    /// What the player asks for. A lever in the middle leaves the choice to `pilot`.
    pub fn controls(&self, input: &Input, pilot: Controls) -> Controls {
        let or = |own: f32, pilots: f32| if own == 0.0 { pilots } else { own };
        Controls {
            throttle: or(self.positions[0], pilot.throttle),
            rudder: or(self.positions[1], pilot.rudder),
            ballast: or(self.positions[2], pilot.ballast),
            fire: pilot.fire
                || input.is_down(Buttons::A | Buttons::R)
                || self.is_touching(input, FIRE_BUTTON),
            ..pilot
        }
    }

    /// Whether a touch that did not start on a lever is on a round button or its rim.
    pub fn is_touching(&self, input: &Input, button: Shape) -> bool {
        self.gripped.is_none()
            && input
                .touch
                .is_some_and(|pixel| button.grown(6.0).holds(pixel))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Action, Event};

    #[derive(Default)]
    struct Hands(Helm, Input);

    impl Hands {
        /// Acts, waits, and returns the throttle, rudder and ballast.
        fn act(&mut self, action: Action, ticks: u32) -> [f32; 3] {
            for tick in 0..ticks {
                self.1
                    .tick(&[Event { moment: 0, action }][..usize::from(tick == 0)]);
                self.0.tick(&self.1);
            }
            let controls = self.0.controls(&self.1, Controls::default());
            [controls.throttle, controls.rudder, controls.ballast]
        }
    }

    #[test]
    fn a_held_button_stops_the_throttle_in_the_middle_notch() {
        let mut hands = Hands::default();
        assert_eq!(hands.act(Action::Press(Buttons::X), 90)[0], 1.0);
        assert_eq!(hands.act(Action::Release(Buttons::X), 10)[0], 1.0);
        assert_eq!(hands.act(Action::Press(Buttons::B), 200)[0], 0.0);
        hands.act(Action::Release(Buttons::B), 1);
        assert_eq!(hands.act(Action::Press(Buttons::B), 90)[0], -1.0);
    }

    #[test]
    fn a_touched_lever_follows_the_stylus_and_stays_where_it_is_left() {
        let mut hands = Hands::default();
        assert_eq!(hands.act(Action::Touch([191, 220]), 1), [0.0, 0.5, 0.0]);
        assert_eq!(hands.act(Action::Touch([31, 50]), 1), [0.0, -1.0, 0.0]);
        hands.act(Action::Untouch, 1);
        assert_eq!(hands.act(Action::Touch([31, 40]), 1), [1.0, -1.0, 0.0]);
        hands.act(Action::Untouch, 1);
        assert_eq!(hands.act(Action::Touch([289, 131]), 1), [1.0, -1.0, -0.5]);
    }

    #[test]
    fn the_pad_takes_a_lever_over_and_returns_it_to_the_middle() {
        let mut hands = Hands::default();
        hands.act(Action::Touch([191, 220]), 1);
        hands.act(Action::Untouch, 1);
        assert_eq!(hands.act(Action::Pad([50, 1000]), 1), [0.0, 0.5, 1.0]);
        assert_eq!(hands.act(Action::Pad([-1000, 0]), 1), [0.0, -1.0, 0.0]);
        assert_eq!(hands.act(Action::Pad([0, 0]), 1), [0.0; 3]);
    }
}
