//! What the controls are called on the device in the player's hands.

use std::fmt::{self, Display};

use crate::app::input::keymap::{
    ActiveKeymap, CLUSTERS, Control, ControlKind, Device, Job, KeyAction, Output,
};
use crate::app::input::{Bindings, Buttons, HeistAction, InputAction};
use crate::base::controls::{ControlName, Directions};

/// What stands for the control of an action that has none.
const UNBOUND: &str = "(unbound)";
const CIRCLE_PAD: &str = "Circle Pad";
const MOUSE_OR: &str = "the mouse or ";

/// A name in pieces, as `A`, ` / ` and `D`. The rest are empty.
type Parts = [&'static str; 7];

/// The names to show for one device's controls, on one screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps {
    /// Whether there is something to look about with. A console that has it has ZL and ZR too.
    pub has_c_stick: bool,
    /// What chooses in a menu, and what goes back.
    pub menu: [&'static str; 2],
    /// What presses A, B, X and Y; L, R, ZL and ZR; START and SELECT; up, down, left and right; and
    /// the chord.
    buttons: [&'static str; 15],
    /// None on a console.
    keys: Option<KeyNames>,
}

/// The control by which hints name each action of the keymap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct KeyNames {
    device: Device,
    controls: [Option<Control>; KeyAction::ALL.len()],
    is_y_inverted: bool,
}

impl Keycaps {
    pub const CONSOLE: Self = Self {
        has_c_stick: false,
        menu: ["A", "B"],
        buttons: [
            "A", "B", "X", "Y", "L", "R", "ZL", "ZR", "START", "SELECT", "↑", "↓", "←", "→", "L+R",
        ],
        keys: None,
    };

    pub const NEW_3DS: Self = Self {
        has_c_stick: true,
        ..Self::CONSOLE
    };

    /// The names of what is bound on a device.
    pub fn new(device: Device, active: &ActiveKeymap) -> Self {
        let Some(kind) = device.kind() else {
            return Self::CONSOLE;
        };
        let keys = KeyNames {
            device,
            controls: KeyAction::ALL.map(|action| active.hinted_control(action, device)),
            is_y_inverted: active.is_y_inverted(),
        };
        // The morse panel is labelled before a message is open.
        let edits = [
            KeyAction::Morse,
            KeyAction::Send,
            KeyAction::Erase,
            KeyAction::EndWord,
        ];
        let edits = edits.into_iter().filter_map(|action| match action.job() {
            Job::Always(output) => Some((action, output)),
            _ => None,
        });
        let mut buttons = [UNBOUND; 15];
        for (action, output) in active.outputs().iter().copied().chain(edits) {
            if let Output::Button(button) = output
                && buttons[index_of(button)] == UNBOUND
            {
                buttons[index_of(button)] = keys.name(action);
            }
        }
        let back = if kind == ControlKind::Key && active.context().start_goes_back {
            KeyAction::PauseGame
        } else {
            KeyAction::Back
        };
        let [choose, back] = [KeyAction::Choose, back].map(|action| keys.name(action));
        Self {
            has_c_stick: true,
            menu: [choose, Control::short_keycap(back).unwrap_or(back)],
            buttons,
            keys: Some(keys),
        }
    }

    pub fn device(&self) -> Device {
        self.keys.as_ref().map_or(Device::Console, |it| it.device)
    }

    /// What presses one of the console's buttons, on this screen.
    pub fn of(&self, button: Buttons) -> &'static str {
        self.buttons.get(index_of(button)).unwrap_or(&"?")
    }

    /// What does an action at sea, whatever screen is shown.
    pub fn of_action(&self, action: InputAction, bindings: &Bindings) -> &'static str {
        match &self.keys {
            Some(keys) => keys.name_of_job(Job::Sea(action)),
            None => self.of(bindings.of(action)),
        }
    }

    /// What does an action aboard, likewise.
    pub fn of_heist_action(&self, action: HeistAction, bindings: &Bindings) -> &'static str {
        match &self.keys {
            Some(keys) => keys.name_of_job(Job::Aboard(action)),
            None => self.of(bindings.heist_buttons.of(action)),
        }
    }

    /// [`Self::of`], shortened.
    pub fn short(&self, button: Buttons) -> &'static str {
        Self::shorten(self.of(button))
    }

    /// A control's name in five letters at most, to go on a switch.
    pub fn shorten(name: &'static str) -> &'static str {
        if name.len() <= 5 || name.chars().count() <= 5 {
            name
        } else if name == UNBOUND {
            "--"
        } else {
            Control::short_keycap(name).unwrap_or(&name[..name.floor_char_boundary(3)])
        }
    }

    /// Text with `{fire}`, `{steer}` and the like replaced by the names of those controls.
    pub fn expand<'a>(&'a self, text: &'a str, bindings: &'a Bindings) -> impl Display + 'a {
        fmt::from_fn(move |out| {
            let mut pieces = self.pieces(text, bindings);
            pieces.try_for_each(|(piece, _)| out.write_str(piece))
        })
    }

    /// As [`Self::expand`], in pieces, each with whether it names a control.
    pub fn pieces<'a>(
        &'a self,
        text: &'a str,
        bindings: &'a Bindings,
    ) -> impl Iterator<Item = (&'a str, bool)> {
        let mut rest = text;
        let mut names = None::<std::array::IntoIter<&str, 7>>;
        std::iter::from_fn(move || {
            loop {
                let name = names.as_mut().and_then(Iterator::next);
                if let Some(name) = name.filter(|name| !name.is_empty()) {
                    return Some((name, true));
                }
                let control = rest.strip_prefix('{').and_then(|tail| tail.split_once('}'));
                if let Some((found, after)) =
                    control.and_then(|(name, after)| Some((ControlName::from_name(name)?, after)))
                {
                    names = Some(self.placeholder(found, bindings).into_iter());
                    rest = after;
                    continue;
                }
                let brace = rest.bytes().skip(1).position(|byte| byte == b'{');
                let (plain, after) = rest.split_at(brace.map_or(rest.len(), |before| before + 1));
                rest = after;
                return (!plain.is_empty()).then_some((plain, false));
            }
        })
    }

    /// What stands for a word between braces.
    fn placeholder(&self, name: ControlName, bindings: &Bindings) -> Parts {
        let bound = |action| self.of_action(action, bindings);
        let either = |action, button| match &self.keys {
            Some(keys) => keys.name(action),
            None => self.of(button),
        };
        let key = either(KeyAction::Morse, Buttons::Y);
        match name {
            ControlName::Action(action) => parts([bound(action)]),
            ControlName::Throttle => parts([
                bound(InputAction::Faster),
                " / ",
                bound(InputAction::Slower),
            ]),
            ControlName::Morse => parts([key]),
            ControlName::Dot => parts(["tap ", key]),
            ControlName::Dash => match bindings.paddle_dash {
                Some(button) => parts(["tap ", either(KeyAction::Dash, button)]),
                None => parts(["hold ", key]),
            },
            // With SELECT given to the boat, only the key opens a message.
            ControlName::Message if !bindings.unused().contains(Buttons::SELECT) => parts([key]),
            ControlName::Message => parts([either(KeyAction::Message, Buttons::SELECT)]),
            ControlName::Send => parts([either(KeyAction::Send, Buttons::UP)]),
            ControlName::Pause => parts([either(KeyAction::PauseGame, Buttons::START)]),
            ControlName::FreeMouse => parts([either(KeyAction::FreeMouse, Buttons::START)]),
            ControlName::FreeLook => parts([either(KeyAction::FreeLook, Buttons::empty())]),
            ControlName::Directions(directions) => match &self.keys {
                Some(keys) => keys.directions(directions),
                None => match directions {
                    Directions::Up => parts([CIRCLE_PAD, " ↑"]),
                    Directions::Down => parts([CIRCLE_PAD, " ↓"]),
                    Directions::Look => parts(["C-stick"]),
                    _ => parts([CIRCLE_PAD]),
                },
            },
        }
    }
}

impl KeyNames {
    fn name(&self, action: KeyAction) -> &'static str {
        self.controls[action as usize].map_or(UNBOUND, |control| control.keycap(self.device))
    }

    fn name_of_job(&self, job: Job) -> &'static str {
        KeyAction::with_job(job).map_or(UNBOUND, |action| self.name(action))
    }

    /// The one name of the stick, or the like, on which these actions lie as they should: up, left,
    /// down and right.
    fn cluster(&self, actions: [Option<KeyAction>; 4]) -> Option<Parts> {
        let is_on = |(action, control): (Option<KeyAction>, Control)| {
            action.is_none_or(|action| self.controls[action as usize] == Some(control))
        };
        let mut clusters = CLUSTERS.into_iter();
        let found = clusters.find(|&(_, controls)| actions.into_iter().zip(controls).all(is_on));
        found.map(|(name, _)| parts([name]))
    }

    fn four_ways(&self, actions: [KeyAction; 4]) -> Parts {
        let [up, left, down, right] = actions.map(|action| Keycaps::shorten(self.name(action)));
        (self.cluster(actions.map(Some))).unwrap_or([up, " ", left, " ", down, " ", right])
    }

    fn directions(&self, directions: Directions) -> Parts {
        use KeyAction::*;
        let helm = [Rise, SteerLeft, Dive, SteerRight];
        let [rise, left, dive, right] = helm.map(|action| self.name(action));
        let has_mouse = self.device == Device::Mouse;
        match directions {
            Directions::Aim if has_mouse => parts(["Mouse, ", self.zoom()]),
            Directions::Steer | Directions::Aim => (self.cluster(helm.map(Some)))
                .unwrap_or([left, " / ", right, ", ", rise, " / ", dive]),
            Directions::Turn if has_mouse => parts([MOUSE_OR, left, " / ", right]),
            Directions::Depth if has_mouse => parts([MOUSE_OR, rise, " / ", dive]),
            Directions::Turn => (self.cluster([None, Some(SteerLeft), None, Some(SteerRight)]))
                .unwrap_or(parts([left, " / ", right])),
            Directions::Depth => (self.cluster([Some(Rise), None, Some(Dive), None]))
                .unwrap_or(parts([rise, " / ", dive])),
            Directions::Up => parts([self.tilting(Rise, Dive)]),
            Directions::Down => parts([self.tilting(Dive, Rise)]),
            Directions::Stick if self.device.kind() == Some(ControlKind::Key) => parts(["arrow"]),
            Directions::Stick => parts(["stick"]),
            Directions::Look if has_mouse => parts(["Mouse"]),
            Directions::Look => self.four_ways([LookUp, LookLeft, LookDown, LookRight]),
            Directions::Walk => self.four_ways([Forward, StepLeft, Backward, StepRight]),
            Directions::Menu => self.four_ways([MenuUp, MenuLeft, MenuDown, MenuRight]),
        }
    }

    fn zoom(&self) -> &'static str {
        match self.controls[KeyAction::ZoomIn as usize] {
            Some(Control::WheelUp | Control::WheelDown) => "wheel",
            _ => self.name(KeyAction::ZoomIn),
        }
    }

    /// What tilts the Circle Pad the way of `action`. With Y inverted that is the key of its opposite.
    fn tilting(&self, action: KeyAction, opposite: KeyAction) -> &'static str {
        let is_key = self.controls[opposite as usize].is_some_and(|it| !it.is_direction());
        self.name(if self.is_y_inverted && is_key {
            opposite
        } else {
            action
        })
    }
}

fn index_of(button: Buttons) -> usize {
    button.bits().trailing_zeros() as usize
}

fn parts<const N: usize>(given: [&'static str; N]) -> Parts {
    std::array::from_fn(|index| given.get(index).unwrap_or(&"") as &str)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::keymap::{InputContext, InputMode, MorseState};
    use crate::app::settings::Settings;

    #[test]
    fn hints_name_the_buttons_in_use_and_other_braces_stay_text() {
        let mut bindings = Bindings::default();
        let text = "{throttle}: {dot}, {dash}. É{{fire} {é} {";
        let spelt = |bindings| Keycaps::CONSOLE.expand(text, &bindings).to_string();
        assert_eq!(spelt(bindings), "X / B: tap Y, hold Y. É{A {é} {");
        bindings.buttons.bind(InputAction::Fire, Buttons::X);
        bindings.paddle_dash = Some(Buttons::R);
        assert_eq!(spelt(bindings), "A / B: tap Y, tap R. É{X {é} {");
    }

    fn at_sea(device: Device, morse: MorseState, set: &[(&str, &str)], text: &str) -> String {
        let mut settings = Settings::default();
        for (key, value) in set {
            settings.set(key, value).unwrap();
        }
        let context = InputContext {
            mode: InputMode::Sea,
            morse,
            start_goes_back: false,
        };
        let keycaps = Keycaps::new(device, &ActiveKeymap::new(context, &settings));
        keycaps.expand(text, &settings.bindings()).to_string()
    }

    #[test]
    fn hints_name_what_is_bound_on_the_device_in_hand() {
        let text = "{fire}; {turn}; {depth}; {look}; {periscope}; {send}";
        let spelt = |device, set| at_sea(device, MorseState::Closed, set, text);
        assert_eq!(
            spelt(Device::Keyboard, &[]),
            "F; A / D; Space / C; I J K L; P; Enter"
        );
        assert_eq!(
            spelt(Device::Mouse, &[]),
            "Left mouse; the mouse or A / D; the mouse or Space / C; Mouse; P; Enter"
        );
        assert_eq!(
            spelt(Device::PlayStation, &[]),
            "R2; Left stick; Left stick; Right stick; ↑; ↑"
        );
        let changed = [
            ("key_fire", "P"),
            ("key_rise", "Up"),
            ("key_dive", "Down"),
            ("button_fire", "L"),
        ];
        assert_eq!(
            spelt(Device::Keyboard, &changed),
            "P; A / D; Arrow keys; I J K L; (unbound); Enter"
        );
    }

    #[test]
    fn a_key_that_an_open_message_has_taken_is_not_named_for_the_boat() {
        assert_eq!(at_sea(Device::Keyboard, MorseState::Open, &[], "{up}"), "↑");
    }

    #[test]
    fn with_y_inverted_the_advice_to_climb_names_the_stick_down_but_still_space() {
        let inverted = [("invert_y", "on")];
        let climb = |device| at_sea(device, MorseState::Closed, &inverted, "{down}");
        assert_eq!(
            [Device::Keyboard, Device::Xbox].map(climb),
            ["Space", "LS ↓"]
        );
    }
}
