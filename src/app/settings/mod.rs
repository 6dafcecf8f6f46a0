//! The player's settings: `settings.toml`, version 1, and `--set`.
//!
//! The file holds `key = value` lines, and may have `version = 1`. To add a setting, add a row to
//! the table in `table.rs`.

pub mod file;
mod keys;
mod old_buttons;
mod parse;
mod table;
mod values;
mod window;

use glam::Vec2;

use crate::app::input::{ActionButtons, Bindings};
use crate::base::assets::help_text;
use crate::base::controls::{Action, HeistAction, InputAction};
use crate::chat::PlayerName;
use crate::net::sanitize_name;
use table::{MAX_STEREO, SETTINGS, USUAL_SENSITIVITY};
use values::{OneButton, Values, or_list};

pub use table::{MAX_VOLUME, SettingRow, Settings, SettingsTab};
pub use values::{DIFFICULTIES, Step, ValueLook};
pub use window::{WindowMode, WindowSize, WindowView};

/// How far a count of the mouse turns the view at the usual sensitivity: 0.069 degrees, or a whole
/// turn in 17 cm of a mouse with 800 counts to the inch.
const MOUSE_RAD_PER_COUNT: f32 = 0.0012;

impl Settings {
    /// How far apart the eyes are, from 0 to 1, with the real 3D slider at a position.
    pub fn stereo_depth(&self, real_slider: f32) -> f32 {
        self.slider.unwrap_or(real_slider) * (f32::from(self.stereo) / f32::from(MAX_STEREO))
    }

    /// What pushing a stick up comes to: 1 for up, or -1 for down.
    pub fn y_sign(&self) -> f32 {
        if self.invert_y { -1.0 } else { 1.0 }
    }

    /// How far a move of the mouse, right and up, turns the view: clockwise, and upward.
    #[inline]
    pub fn mouse_turn_rad(&self, counts: Vec2) -> Vec2 {
        if counts == Vec2::ZERO {
            return Vec2::ZERO;
        }
        let steps = f32::from(self.mouse_sensitivity) - f32::from(USUAL_SENSITIVITY);
        let signs = Vec2::new(1.0, if self.invert_mouse { -1.0 } else { 1.0 });
        counts * signs * MOUSE_RAD_PER_COUNT * libm::exp2f(steps / 4.0)
    }

    /// What other players see, whether or not the player has chosen it.
    pub fn shown_name(&self) -> PlayerName {
        self.name.unwrap_or_else(|| sanitize_name(""))
    }

    pub fn bindings(&self) -> Bindings {
        Bindings {
            buttons: self.buttons,
            heist_buttons: self.heist_buttons,
            paddle_dash: self.paddle.then_some(self.button_dash),
        }
    }

    /// Changes one setting, or says why not.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let key = key.trim().to_ascii_lowercase();
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key) {
            (setting.set)(self, value)
        } else if let Some(result) = set_button(&mut self.buttons, &key, value)
            .or_else(|| set_button(&mut self.heist_buttons, &key, value))
            .or_else(|| keys::set(&mut self.keymap, &key, value))
        {
            result
        } else {
            Err(format!("`{key}` is not a setting: {}", help_text::SETTINGS))
        }
    }

    /// The keys to write, with their values as TOML, for a file that says `old` to say this.
    pub fn changes_from(&self, old: &Self) -> Vec<(&'static str, String)> {
        let mut changes = Vec::new();
        for setting in SETTINGS {
            let value = (setting.to_toml)(self);
            if value != (setting.to_toml)(old) {
                changes.extend(value.map(|value| (setting.key, value)));
            }
        }
        changes.extend(button_changes(&self.buttons, &old.buttons));
        changes.extend(button_changes(&self.heist_buttons, &old.heist_buttons));
        changes.extend(keys::changes(&self.keymap, &old.keymap));
        changes
    }

    /// For `--help`: each setting as `key=values`, with its help text.
    pub fn usage() -> Vec<[String; 2]> {
        let rows =
            (SETTINGS.iter()).map(|it| [format!("{}={}", it.key, (it.usage)()), it.help.into()]);
        let at_sea = or_list(InputAction::ALL.map(InputAction::name));
        let aboard = or_list(HeistAction::ALL.map(HeistAction::name));
        let buttons = [
            (InputAction::BUTTONS, format!("At sea, ACTION is {at_sea}.")),
            (HeistAction::BUTTONS, format!("Aboard, ACTION is {aboard}.")),
        ];
        let row = |(buttons, help)| {
            [
                format!("button_ACTION={}", OneButton(buttons).usage()),
                help,
            ]
        };
        rows.chain(buttons.map(row)).chain(keys::usage()).collect()
    }
}

/// Gives an action the button that `value` names. None if `key` is not one of these actions'.
fn set_button<A: Action, const N: usize>(
    buttons: &mut ActionButtons<A, N>,
    key: &str,
    value: &str,
) -> Option<Result<(), String>> {
    let &action = A::TABLE.iter().find(|action| action.key() == key)?;
    let button = OneButton(A::BUTTONS).read(key, value);
    Some(button.map(|button| buttons.bind(action, button)))
}

/// Every action's key and button, if any has changed. Each binding swaps two buttons, so only the
/// whole set reads the same in any order.
fn button_changes<A: Action, const N: usize>(
    new: &ActionButtons<A, N>,
    old: &ActionButtons<A, N>,
) -> impl Iterator<Item = (&'static str, String)> {
    let actions = if new == old { &[] } else { A::TABLE };
    let value = |action| OneButton(A::BUTTONS).to_toml(&new.of(action));
    (actions.iter()).filter_map(move |&action| Some((action.key(), value(action)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        for (key, value) in pairs {
            settings.set(key, value).unwrap();
        }
        settings
    }

    #[test]
    fn stereo_strength_scales_the_real_slider_and_a_held_one() {
        assert_eq!(with(&[]).stereo_depth(0.7), 0.7);
        assert_eq!(with(&[("stereo", "5")]).stereo_depth(0.5), 0.25);
        assert_eq!(with(&[("stereo", "0")]).stereo_depth(1.0), 0.0);
        assert_eq!(
            with(&[("stereo", "5"), ("slider", "1")]).stereo_depth(0.0),
            0.5
        );
        assert_eq!(
            with(&[]).set("stereo", "11").unwrap_err(),
            "`stereo` must be a whole number from 0 to 10, not `11`"
        );
    }

    #[test]
    fn only_what_was_changed_is_written() {
        let chosen = [
            ("paddle", "on"),
            ("captions", "on"),
            ("stereo", "4"),
            ("shake", "off"),
        ];
        let changes = with(&chosen).changes_from(&Settings::default());
        let written = changes
            .iter()
            .map(|(key, value)| (*key, value.trim_matches('"')));
        assert_eq!(written.collect::<Vec<_>>(), chosen);
    }

    #[test]
    fn every_value_that_the_menu_steps_to_is_written_and_read_back() {
        use SettingsTab::{Play, Screen, Sound, Speed};
        for row in [Play, Sound, Screen, Speed]
            .into_iter()
            .flat_map(SettingsTab::rows)
        {
            let mut settings = Settings::default();
            loop {
                let mut read_back = settings.clone();
                settings = (row.stepped)(&read_back, Step::Cycle).unwrap();
                let [(key, value)] = &settings.changes_from(&read_back)[..] else {
                    panic!("{} is not written as one key", row.label);
                };
                read_back.set(key, value.trim_matches('"')).unwrap();
                assert_eq!(read_back, settings, "{key} = {value}");
                if settings == Settings::default() {
                    break;
                }
            }
        }
    }

    #[test]
    fn a_step_stops_at_the_end_of_a_range_and_leaves_a_count_that_the_menu_lacks() {
        let row = SettingsTab::Screen.rows().find(|row| row.label == "Fish");
        let fish_after = |fish, step| {
            let stepped = (row.unwrap().stepped)(&with(&[("fish", fish)]), step);
            stepped.map(|settings| settings.fish)
        };
        assert_eq!(fish_after("600", Step::Down), Some(Some(512)));
        assert_eq!(fish_after("600", Step::Up), Some(Some(1024)));
        assert_eq!(fish_after("16384", Step::Up), Some(None));
        assert_eq!(fish_after("auto", Step::Up), None);
        assert_eq!(fish_after("auto", Step::Cycle), Some(Some(0)));
        assert_eq!(fish_after("0", Step::Down), None);
    }

    #[test]
    fn buttons_aboard_are_written_and_read_back_and_leave_those_at_sea_alone() {
        let chosen = with(&[("button_use", "y"), ("button_step_left", "ZR")]);
        assert_eq!(chosen.heist_buttons.of(HeistAction::Mark).name(), "A");
        assert_eq!(chosen.buttons, Settings::default().buttons);
        let mut read_back = Settings::default();
        for (key, value) in chosen.changes_from(&read_back).into_iter().rev() {
            read_back.set(key, value.trim_matches('"')).unwrap();
        }
        assert_eq!(read_back, chosen);
        assert!(read_back.set("button_use", "LR").is_err());
    }

    #[test]
    fn a_refusal_lists_the_buttons_that_would_do() {
        let refusal = |key| with(&[]).set(key, "Y").unwrap_err();
        assert_eq!(
            refusal("button_dash"),
            "`button_dash` must be A, B, X, L, R, ZL, ZR or DOWN, not `Y`"
        );
        assert_eq!(
            refusal("Button_Fire"),
            "`button_fire` must be A, B, X, L, R, ZL, ZR, SELECT, UP, DOWN, LEFT, RIGHT or LR, not `Y`"
        );
    }
}
