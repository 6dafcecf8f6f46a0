//! The boat's levers and switches, and how buttons and touches work them.

use glam::Vec2;

use super::shape::Shape;
use crate::app::input::{Buttons, Input, InputAction};
use crate::app::settings::Settings;
use crate::base::maths::{TICK_S, floor, wrap_rad};
use crate::sim::combat::Sub;
use crate::sim::sea::Controls;

/// A held button runs the throttle from stop to full in this long.
const THROTTLE_TRAVEL_S: f32 = 0.8;
/// A lever within this of its middle drops into the notch there.
const DETENT: f32 = 0.1;
/// To take a lever from the stylus, the Circle Pad's tilt must change by more than
/// `TAKEOVER_CHANGE`, or be past `TAKEOVER_TILT`. A pad so worn that it rests outside the dead zone
/// does neither.
const TAKEOVER_CHANGE: f32 = 0.1;
const TAKEOVER_TILT: f32 = 0.4;

/// A touch this near to a button presses it.
const TOUCH_MARGIN_PX: f32 = 6.0;

/// At full tilt and no zoom, the periscope turns this fast.
const SCOPE_RAD_PER_S: f32 = 1.0;
const MAX_ZOOM: f32 = 4.0;
/// So many notches of a mouse's wheel double the magnification.
const NOTCHES_TO_DOUBLE: f32 = 2.0;
/// The gyroscope of a console at rest reads up to this much.
const GYRO_DRIFT_DEG_PER_S: f32 = 1.5;

/// The switches round the scope, and their labels.
pub const SWITCHES: [(InputAction, Shape, &str); 6] = [
    (InputAction::Masker, switch(58.0, 10.0), "MASK"),
    (InputAction::View, switch(55.0, 61.0), "VIEW"),
    (InputAction::Periscope, switch(58.0, 112.0), "PERI"),
    (InputAction::Homing, switch(230.0, 10.0), "LOCK"),
    (InputAction::Map, switch(233.0, 61.0), "MAP"),
    (InputAction::Sonar, switch(230.0, 112.0), "PING"),
];

const fn switch(left: f32, top: f32) -> Shape {
    Shape::rectangle(left, top, 32.0, 22.0).rounded(4.0)
}

/// What lies in the middle of the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelMode {
    /// The scope and its switches.
    Scope,
    /// The whole map.
    Map,
    /// The morse panel, which also takes [a few buttons](super::Key::buttons).
    Morse,
}

/// The torpedo button on the panel.
pub const FIRE_BUTTON: Shape = Shape::circle(289.0, 213.0, 18.0);
/// The button for the boat's ability, between the rudder and the torpedo button.
pub const ABILITY_BUTTON: Shape = Shape::rectangle(241.0, 206.0, 28.0, 22.0).rounded(4.0);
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

/// Which input last moved a lever that the Circle Pad can also move.
#[derive(Clone, Copy, Debug, Default)]
enum Owner {
    #[default]
    Nobody,
    Pad,
    /// The stylus, which set it while the pad had this tilt.
    Stylus(f32),
}

/// What has become of the present hold of the lock.
#[derive(Clone, Copy, Debug, Default)]
enum LockHold {
    #[default]
    Released,
    /// The boat had this many homing torpedoes in the last tick.
    Locking(u8),
    Launched,
}

/// Where the player has left the levers. One that was touched stays put, so that a single stylus
/// can work all three; the Circle Pad takes a lever over, and returns it to the middle.
#[derive(Clone, Debug, Default)]
pub struct ControlState {
    /// In the order of [`Lever::ALL`].
    positions: [f32; 3],
    gripped: Option<usize>,
    /// Who last worked the rudder, and the depth lever.
    owners: [Owner; 2],
    /// A held button stops the throttle in the middle notch, until it is pressed anew.
    in_notch: bool,
    /// For each action: whether it is held, and whether it was pressed in this tick.
    actions: [(bool, bool); InputAction::ALL.len()],
    /// The periscope's bearing, while the player has it up. The rudder and depth levers then turn
    /// and zoom it, as does the C-stick.
    scope_rad: Option<f32>,
    /// The periscope's magnification, less 1.
    zoom: f32,
    lock_hold: LockHold,
}

impl ControlState {
    /// Takes a tick's input, and returns whether a lever clicked into a notch.
    pub fn tick(&mut self, input: &Input, settings: &Settings, panel_mode: PanelMode) -> bool {
        if let Some(tap) = input.tap {
            self.gripped = Lever::ALL
                .iter()
                .position(|lever| lever.slot().grown(22.0).contains(tap))
                .filter(|_| !ABILITY_BUTTON.contains(tap));
        }
        self.read_actions(input, settings, panel_mode);
        let clicked = self.move_levers(input);
        self.follow_pad(input, settings);
        let zoom = self.zoom();
        if let Some(bearing_rad) = &mut self.scope_rad {
            let levers = Vec2::from_slice(&self.positions[1..]);
            let [turn, closer] = (levers + input.c_stick)
                .to_array()
                .map(|push| push.clamp(-1.0, 1.0));
            let gyro = Some(input.gyro_deg_per_s.y)
                .filter(|rate| settings.gyro && rate.abs() > GYRO_DRIFT_DEG_PER_S);
            // Squaring the tilt makes small moves fine.
            let rate = turn * turn.abs() * SCOPE_RAD_PER_S - gyro.unwrap_or(0.0).to_radians();
            *bearing_rad = wrap_rad(*bearing_rad + rate / zoom.sqrt() * TICK_S);
            self.zoom = (zoom * (1.0 + 1.4 * closer * TICK_S)).clamp(1.0, MAX_ZOOM) - 1.0;
        }
        clicked
    }

    /// Lets go of every button and switch, for a time in which the player has no control.
    pub fn release(&mut self) {
        self.actions = Default::default();
    }

    fn follow_pad(&mut self, input: &Input, settings: &Settings) {
        for (axis, push) in input.pad.to_array().into_iter().enumerate() {
            let lever = 1 + axis;
            let owner = &mut self.owners[axis];
            if self.gripped == Some(lever) && input.touch.is_some() {
                *owner = Owner::Stylus(push);
            }
            let is_at_rest =
                |rest: f32| push.abs() < TAKEOVER_TILT && (push - rest).abs() < TAKEOVER_CHANGE;
            match *owner {
                Owner::Stylus(rest) if is_at_rest(rest) => {}
                _ if push != 0.0 => {
                    let is_inverted = axis == 1 && settings.invert_y && self.scope_rad.is_none();
                    self.positions[lever] = if is_inverted { -push } else { push };
                    *owner = Owner::Pad;
                }
                Owner::Pad => {
                    self.positions[lever] = 0.0;
                    *owner = Owner::Nobody;
                }
                Owner::Stylus(_) | Owner::Nobody => {}
            }
        }
    }

    fn read_actions(&mut self, input: &Input, settings: &Settings, panel_mode: PanelMode) {
        self.release();
        if input.is_down(Buttons::all()) {
            self.read_buttons(input, settings, panel_mode);
        }
        if input.touch.is_some() {
            self.read_touch(input, panel_mode);
        }
    }

    #[inline(never)]
    fn read_buttons(&mut self, input: &Input, settings: &Settings, panel_mode: PanelMode) {
        let taken = if panel_mode == PanelMode::Morse {
            super::MorseKey::buttons(settings)
        } else {
            Buttons::empty()
        };
        let bindings = settings.bindings();
        for action in InputAction::ALL {
            let button = (bindings.of(action) | bindings.spare(action)) - taken;
            self.actions[action as usize] =
                (input.is_down(button), input.pressed.intersects(button));
        }
    }

    #[inline(never)]
    fn read_touch(&mut self, input: &Input, panel_mode: PanelMode) {
        let mut read = |action: InputAction, shape: Shape| {
            if self.is_touching(input, shape) {
                let (is_held, was_pressed) = &mut self.actions[action as usize];
                *is_held = true;
                *was_pressed |= input.tap.is_some();
            }
        };
        // The two buttons' rims overlap. Off the ability's own face, firing has the rim.
        let is_for_fire = input.touch.is_some_and(|pixel| {
            FIRE_BUTTON.grown(TOUCH_MARGIN_PX).contains(pixel) && !ABILITY_BUTTON.contains(pixel)
        });
        if is_for_fire {
            read(InputAction::Fire, FIRE_BUTTON);
        } else {
            read(InputAction::Ability, ABILITY_BUTTON);
        }
        match panel_mode {
            PanelMode::Scope => {
                for (action, switch, _) in SWITCHES {
                    read(action, switch.grown(-4.0));
                }
            }
            PanelMode::Map => read(InputAction::Map, super::morse_panel::FACE.grown(-6.0)),
            PanelMode::Morse => {}
        }
    }

    fn move_levers(&mut self, input: &Input) -> bool {
        let notches = |positions: [f32; 3]| {
            positions.map(|position| floor(position.abs() * 2.0) + i32::from(position != 0.0))
        };
        let before = self.positions;
        let pressed =
            self.was_pressed(InputAction::Faster) || self.was_pressed(InputAction::Slower);
        self.in_notch &= !pressed;
        let push = f32::from(self.is_held(InputAction::Faster))
            - f32::from(self.is_held(InputAction::Slower));
        if !self.in_notch {
            let old = self.positions[0];
            let step = push * TICK_S / THROTTLE_TRAVEL_S;
            self.in_notch = old * step < 0.0 && old.abs() < step.abs() * 1.5;
            self.positions[0] = if self.in_notch {
                0.0
            } else {
                (old + step).clamp(-1.0, 1.0)
            };
        }
        if let Some((lever, pixel)) = self.gripped.zip(input.touch) {
            self.positions[lever] = Lever::ALL[lever].position_at(pixel);
        }
        pressed || self.positions != before && notches(self.positions) != notches(before)
    }

    pub fn is_held(&self, action: InputAction) -> bool {
        self.actions[action as usize].0
    }

    /// Whether an action began in this tick.
    pub fn was_pressed(&self, action: InputAction) -> bool {
        self.actions[action as usize].1
    }

    /// Forgets a press that has been refused.
    pub fn cancel(&mut self, action: InputAction) {
        self.actions[action as usize] = (false, false);
    }

    /// Lets go of a lock that has launched its torpedo, so that the next one needs a new press.
    pub fn update_lock(&mut self, own: &Sub) {
        let (is_held, was_pressed) = &mut self.actions[InputAction::Homing as usize];
        self.lock_hold = match self.lock_hold {
            _ if !*is_held => LockHold::Released,
            LockHold::Launched if !*was_pressed => LockHold::Launched,
            LockHold::Locking(before) if own.homing < before => LockHold::Launched,
            _ => LockHold::Locking(own.homing),
        };
        *is_held = matches!(self.lock_hold, LockHold::Locking(_));
    }

    /// Whether the player has the periscope up, or raises it in this tick.
    pub fn wants_periscope(&self) -> bool {
        self.scope_rad.is_some() != self.was_pressed(InputAction::Periscope)
    }

    /// Gives the rudder and the depth lever to the periscope, or back to the boat. The periscope
    /// stays down while the boat is too deep.
    pub fn update_periscope(&mut self, own: &Sub, is_wanted: bool) {
        if self.scope_rad.is_some() != (is_wanted && own.can_raise_periscope()) {
            self.scope_rad = self
                .scope_rad
                .xor(Some(own.periscope.unwrap_or(own.boat.bearing_rad)));
            self.positions[1..].fill(0.0);
        }
    }

    /// Turns a raised periscope by a move of the mouse, and zooms it by notches of the wheel. Returns
    /// whether it is raised.
    pub fn turn_periscope(&mut self, turn_rad: f32, notches: i8) -> bool {
        let zoom = self.zoom();
        let Some(bearing_rad) = &mut self.scope_rad else {
            return false;
        };
        // The picture moves by the same number of pixels at any magnification.
        *bearing_rad = wrap_rad(*bearing_rad + turn_rad / zoom);
        let closer = libm::exp2f(f32::from(notches) / NOTCHES_TO_DOUBLE);
        self.zoom = (zoom * closer).clamp(1.0, MAX_ZOOM) - 1.0;
        true
    }

    /// Shares the rudder and the depth lever with a mouse, which takes back one that the stylus has
    /// left standing if it `is_moved` that way. Returns which of them the mouse must leave alone.
    pub fn share_levers(&mut self, input: &Input, is_moved: [bool; 2]) -> [bool; 2] {
        [0, 1].map(|axis| {
            let lever = 1 + axis;
            let is_gripped = self.gripped == Some(lever) && input.touch.is_some();
            if is_moved[axis] && !is_gripped && matches!(self.owners[axis], Owner::Stylus(_)) {
                self.positions[lever] = 0.0;
            }
            is_gripped || self.positions[lever] != 0.0
        })
    }

    /// The periscope's magnification.
    pub fn zoom(&self) -> f32 {
        1.0 + self.zoom
    }

    /// Where the levers stand: the player's position, or `pilot`'s for a lever that is in the
    /// middle.
    pub fn levers(&self, pilot: Controls) -> [f32; 3] {
        let pilots = [pilot.throttle, pilot.rudder, pilot.ballast];
        std::array::from_fn(|lever| {
            if self.positions[lever] == 0.0 {
                pilots[lever]
            } else {
                self.positions[lever]
            }
        })
    }

    /// What the player asks of the boat, laid over what `pilot` does.
    pub fn controls(&self, pilot: Controls) -> Controls {
        let [throttle, rudder, ballast] = self.levers(pilot);
        let (rudder, ballast) = if self.scope_rad.is_some() {
            (pilot.rudder, pilot.ballast)
        } else {
            (rudder, ballast)
        };
        Controls {
            throttle,
            rudder,
            ballast,
            fire: pilot.fire || self.is_held(InputAction::Fire),
            lock: pilot.lock || self.is_held(InputAction::Homing),
            toggle_mask: pilot.toggle_mask || self.was_pressed(InputAction::Masker),
            ping: pilot.ping || self.was_pressed(InputAction::Sonar),
            ability: pilot.ability || self.was_pressed(InputAction::Ability),
            periscope: self.scope_rad.or(pilot.periscope),
        }
    }

    /// Whether a touch that did not start on a lever is on a button or its rim.
    pub fn is_touching(&self, input: &Input, button: Shape) -> bool {
        self.gripped.is_none()
            && input
                .touch
                .is_some_and(|pixel| button.grown(TOUCH_MARGIN_PX).contains(pixel))
    }
}

#[cfg(test)]
mod tests;
