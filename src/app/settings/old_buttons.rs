//! Keeps the keys and gamepad buttons that a player chose before there were `key_` and `pad_` settings.
//!
//! Each of the console's buttons then had one key and one place on a gamepad, so `button_fire = "X"`
//! put Fire on W. Such a file is known by its lack of a `button_ability` line: that action came later,
//! and the game writes the lines of all the actions at sea together. Reading changes no file. The keys
//! are written out when the player next changes a control, and no `button_` line moves one after that.

use super::keys;
use super::parse::SettingsFile;
use super::table::Settings;
use super::values::{OneButton, Values};
use crate::app::input::keymap::Control::{self, *};
use crate::app::input::keymap::{ControlKind, Job, KeyAction, Keymap};
use crate::base::controls::{Action, Buttons, InputAction};

/// Each button's key, and its place on a gamepad.
const OLD_CONTROLS: [(Buttons, [Control; 2]); 12] = [
    (Buttons::A, [Space, PadB]),
    (Buttons::B, [Character('S'), PadA]),
    (Buttons::X, [Character('W'), PadY]),
    (Buttons::L, [Tab, LeftBumper]),
    (Buttons::R, [Character('E'), RightBumper]),
    (Buttons::ZL, [Character('1'), LeftTrigger]),
    (Buttons::ZR, [Character('2'), RightTrigger]),
    (Buttons::SELECT, [Character('Q'), PadBack]),
    (Buttons::UP, [Enter, PadUp]),
    (Buttons::DOWN, [Character('.'), PadDown]),
    (Buttons::LEFT, [Backspace, PadLeft]),
    (Buttons::RIGHT, [Character('/'), PadRight]),
];
/// For an action that has lost its control, and had none before. By [`ControlKind`].
const SPARES: [&[Control]; 2] = [
    &[
        Character('Q'),
        Character('O'),
        Character('3'),
        Character('4'),
    ],
    &[RightStickClick, LeftStickClick],
];

/// Whether a file's `button_` lines move keys too.
pub(super) fn is_old(file: &SettingsFile) -> bool {
    !(file.entries.iter()).any(|entry| entry.key == InputAction::Ability.key())
}

/// The keymap in which each action that is off its usual button has that button's old controls first.
pub(super) fn keymap(settings: &Settings) -> Keymap {
    let usual = Settings::default();
    let mut keymap = Keymap::default();
    let moved = (KeyAction::ALL.into_iter())
        .filter(|&action| button_of(action, settings) != button_of(action, &usual));
    for kind in ControlKind::ALL {
        let old_control = |action| {
            let button = button_of(action, settings)?;
            let (_, controls) = OLD_CONTROLS.iter().find(|it| it.0 == button)?;
            Some(controls[kind as usize])
        };
        for action in moved.clone() {
            put_first(&mut keymap, action, old_control(action));
        }
        // An action that is left with nothing goes back to its old control, and so may rob another.
        for _ in KeyAction::ALL {
            let mut actions = KeyAction::ALL.into_iter();
            let Some(action) = actions.find(|&it| keymap.is_unbound(it, kind)) else {
                break;
            };
            let mut spares = SPARES[kind as usize].iter().copied();
            let spare = spares.find(|&it| keymap.chooser_of(it, action).is_none());
            put_first(&mut keymap, action, old_control(action).or(spare));
        }
    }
    // Space used to do its job beside an open message, and another key can end a word.
    if keymap.chooser_of(Space, KeyAction::Rise).is_some() {
        let mut others = keymap.controls(KeyAction::EndWord, ControlKind::Key);
        others.retain(|it| *it != Space);
        _ = keymap.set(KeyAction::EndWord, ControlKind::Key, &others);
    }
    keymap
}

/// The lines to write ahead of `changes`, so that the file goes on giving the keys that it gives now.
pub(super) fn lines_to_add(
    file: &SettingsFile,
    changes: &[(&str, String)],
) -> Vec<(&'static str, String)> {
    let changes_any = |start| changes.iter().any(|(key, _)| key.starts_with(start));
    if !is_old(file) || !["button_", "key_", "pad_"].into_iter().any(changes_any) {
        return Vec::new();
    }
    let as_written = file.settings_with(Keymap::default());
    let mut lines = keys::changes(&file.settings().keymap, &as_written.keymap);
    if !lines.is_empty() || changes_any("button_dash") {
        let ability = as_written.buttons.of(InputAction::Ability);
        let value = OneButton(InputAction::BUTTONS).to_toml(&ability);
        lines.extend(value.map(|value| (InputAction::Ability.key(), value)));
    }
    lines
}

fn button_of(action: KeyAction, settings: &Settings) -> Option<Buttons> {
    match action.job() {
        Job::Sea(action) => Some(settings.buttons.of(action)),
        Job::Dash => Some(settings.button_dash),
        _ => None,
    }
}

fn put_first(keymap: &mut Keymap, action: KeyAction, control: Option<Control>) {
    let Some(control) = control else { return };
    let kind = control.kind();
    let others = keymap.controls(action, kind).into_iter();
    let controls = [control]
        .into_iter()
        .chain(others.filter(|it| *it != control));
    // No action at sea has a rival with a fixed control among these.
    _ = keymap.set(action, kind, &Vec::from_iter(controls.take(kind.slots())));
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;

    use super::super::file;
    use super::*;
    use crate::base::assets::TextFile;
    use crate::base::testing::{FakeSdCard, seeded};

    const FIRE_ON_X: &str = "version = 1\nbutton_faster = \"A\"\nbutton_fire = \"X\"\n";

    fn parse(text: &str) -> Settings {
        let (settings, diagnostic) = Settings::parse(&TextFile::from_text(text));
        assert_eq!(diagnostic, None);
        settings
    }

    fn names(settings: &Settings, action: KeyAction) -> String {
        let controls = ControlKind::ALL.map(|kind| settings.keymap.controls(action, kind));
        Vec::from_iter(controls.iter().flatten().map(|it| it.name())).join(", ")
    }

    /// Makes a change as the menu would, and returns the file's text afterwards.
    fn after(text: &str, change: impl FnOnce(&mut Settings)) -> String {
        let card = FakeSdCard::with_files(&[("settings.toml", text.as_bytes())]);
        let old = parse(text);
        let mut new = old.clone();
        change(&mut new);
        file::write(&card, Path::new(""), &new.changes_from(&old)).unwrap();
        let text = String::from_utf8(card.bytes("settings.toml").unwrap()).unwrap();
        assert_eq!(parse(&text), new, "{text}");
        text
    }

    #[test]
    fn fire_that_was_moved_to_x_is_still_on_w_and_the_top_button() {
        use KeyAction::*;
        let settings = parse(FIRE_ON_X);
        assert_eq!(
            [Fire, Faster, Rise, Ability, EndWord, Forward].map(|it| names(&settings, it)),
            [
                "W, Left mouse, F, Y, RT",
                "Space, B, RB",
                "Up, Left stick up",
                "E, RS",
                "H, Right",
                "W, Up, Left stick up, Up"
            ]
        );
    }

    #[test]
    fn a_line_that_binds_a_key_comes_before_what_an_old_button_gives() {
        let settings = parse(&format!("key_fire = K\nkey_sonar = Space\n{FIRE_ON_X}"));
        let lists = [KeyAction::Fire, KeyAction::Sonar]
            .map(|action| settings.keymap.controls(action, ControlKind::Key).to_vec());
        assert_eq!(lists, [[Character('K')], [Space]]);
    }

    #[test]
    fn the_old_keys_outlast_every_change_until_they_are_restored() {
        assert_eq!(
            after(FIRE_ON_X, |it| it.music = 1),
            format!("{FIRE_ON_X}music = 1\n")
        );
        after(FIRE_ON_X, |it| it.buttons = Default::default());
        after(FIRE_ON_X, |it| it.set("key_sonar", "W").unwrap());
        after(FIRE_ON_X, |it| it.keymap = Keymap::default());
    }

    #[test]
    fn a_button_that_is_moved_today_moves_no_key() {
        for key in ["button_fire", "button_dash"] {
            let text = after("version = 1\n", |it| it.set(key, "L").unwrap());
            assert_eq!(parse(&text).keymap, Keymap::default());
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn however_the_buttons_were_moved_each_choice_holds_and_no_action_has_nothing(
            order in Just(OLD_CONTROLS.to_vec()).prop_shuffle(),
            count in 1..=9usize,
            first in 0..9usize,
            dash in prop::sample::select(vec!["A", "B", "X", "L", "R", "ZL", "ZR", "DOWN"]),
        ) {
            let actions = InputAction::ALL[..9].iter().cycle().skip(first).take(count);
            let chosen = Vec::from_iter(actions.zip(order));
            let lines = chosen.iter().map(|(action, (button, _))| {
                format!("{} = {}\n", action.key(), button.name())
            });
            let text = String::from_iter(lines) + "button_dash = " + dash;
            let keymap = parse(&text).keymap;
            for kind in ControlKind::ALL {
                for &(&action, (button, controls)) in &chosen {
                    let own = keymap.controls(KeyAction::with_job(Job::Sea(action)).unwrap(), kind);
                    prop_assert!(button == action.default_button() || own[0] == controls[kind as usize]);
                }
                for action in KeyAction::ALL {
                    prop_assert!(!keymap.is_unbound(action, kind), "{action:?} {kind:?}");
                }
            }
        }
    }
}
