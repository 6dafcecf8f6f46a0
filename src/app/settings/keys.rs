//! The `key_ACTION` and `pad_ACTION` settings: lists of names such as `"Left mouse, F"`. And
//! `keyboard`, which says what their defaults are called.

use super::values::{OneOf, Values, or_list};
use crate::app::input::keymap::{
    BindError, Control, ControlKind, KeyAction, KeyboardLayout, Keymap,
};
use crate::base::assets::{help_text, is_blank, is_double_quote, is_single_quote};
use crate::base::unicode::composed;

const DEFAULT: &str = "default";
const NONE: &str = "none";
const KEYBOARD: &str = "keyboard";
const LAYOUTS: OneOf<KeyboardLayout> = OneOf(&KeyboardLayout::ALL, KeyboardLayout::name);

/// The list that a key of the settings stands for.
fn list_of(key: &str) -> Option<(KeyAction, ControlKind)> {
    lists().find(|&(action, kind)| action.setting_key(kind) == key)
}

fn lists() -> impl Iterator<Item = (KeyAction, ControlKind)> {
    (KeyAction::ALL.into_iter()).flat_map(|action| ControlKind::ALL.map(|kind| (action, kind)))
}

/// Gives an action the controls that `value` names. None if `key` is not meant for the keymap.
pub fn set(keymap: &mut Keymap, key: &str, value: &str) -> Option<Result<(), String>> {
    if key == KEYBOARD {
        return Some(LAYOUTS.read(key, value).map(|it| keymap.layout = it));
    }
    let name = key.strip_prefix("key_").or(key.strip_prefix("pad_"))?;
    let Some((action, kind)) = list_of(key) else {
        return Some(Err(format!(
            "`{key}` is not a setting, since `{name}` is not an action: {}",
            help_text::SETTINGS
        )));
    };
    if value.trim().eq_ignore_ascii_case(DEFAULT) {
        keymap.forget(action, kind);
        return Some(Ok(()));
    }
    let refusal = |error| match error {
        BindError::UnknownKey => unknown_name(key, kind, value),
        BindError::Fixed(owner, control) => {
            format!(
                "`{key}` can't have {control}, which is always `{}`",
                owner.name()
            )
        }
        BindError::TooMany => {
            let fixed = action
                .fixed(kind)
                .map(|it| format!(", one of which is always {it}"));
            let fixed = fixed.unwrap_or_default();
            format!(
                "`{key}` has room for {} {}s{fixed}",
                kind.slots(),
                kind.noun()
            )
        }
    };
    let controls = read_controls(key, kind, value);
    Some(controls.and_then(|controls| keymap.set(action, kind, &controls).map_err(refusal)))
}

/// Says so if a line of the file would take a control that an earlier line has given out.
pub fn clash(keymap: &Keymap, key: &str, value: &str) -> Option<String> {
    let (action, kind) = list_of(key)?;
    let mut controls = read_controls(key, kind, value).ok()?.into_iter();
    controls.find_map(|control| {
        let other = keymap.chooser_of(control, action)?.setting_key(kind);
        Some(format!(
            "`{key}` takes {control} from `{other}`, since the two work at the same time"
        ))
    })
}

/// Reads names between commas, or a TOML array of them.
fn read_controls(key: &str, kind: ControlKind, value: &str) -> Result<Vec<Control>, String> {
    let value = value.trim_matches(is_blank);
    let array = value.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let list = array.filter(|it| it.trim() != ",").unwrap_or(value);
    if list == "," {
        return Ok(vec![read_control(key, kind, list)?]);
    }
    // In an array a quoted comma would otherwise be read as two Quote keys.
    if array.is_some() && list.split(',').any(|it| matches!(it.trim(), "\"" | "'")) {
        return Err(format!(
            "`{key}` has a comma in quotes: call that key Comma"
        ));
    }
    (list.split(','))
        .map(|name| unquoted(name.trim_matches(is_blank)))
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(NONE))
        .map(|name| read_control(key, kind, name))
        .collect()
}

fn unquoted(name: &str) -> &str {
    let is_quote = |letter| is_double_quote(letter) || is_single_quote(letter);
    let inner = name
        .strip_prefix(is_quote)
        .and_then(|it| it.strip_suffix(is_quote));
    inner.unwrap_or(name)
}

fn read_control(key: &str, kind: ControlKind, name: &str) -> Result<Control, String> {
    Control::from_name(kind, &composed(name)).ok_or_else(|| unknown_name(key, kind, name))
}

fn unknown_name(key: &str, kind: ControlKind, name: &str) -> String {
    let examples = match kind {
        ControlKind::Key => "F, Space, Shift, Up, F5, Numpad 4, Comma, Left mouse or Wheel up",
        ControlKind::Gamepad => "A, LB, RT, Back, LS, Up or Left stick up",
    };
    let noun = kind.noun();
    format!(
        "`{key}` names `{name}`, which is no {noun}: use names such as {examples}, with commas between"
    )
}

/// The keys whose lists differ, each with its new value as TOML.
pub fn changes(new: &Keymap, old: &Keymap) -> Vec<(&'static str, String)> {
    let change = |(action, kind): (KeyAction, ControlKind)| {
        let chosen = new.chosen(action, kind);
        (chosen != old.chosen(action, kind)).then(|| {
            let value = match chosen {
                None => DEFAULT.into(),
                Some(controls) if controls.is_empty() => NONE.into(),
                Some(controls) => Vec::from_iter(controls.iter().map(|it| it.name())).join(", "),
            };
            (action.setting_key(kind), format!("\"{value}\""))
        })
    };
    let layout = (LAYOUTS.to_toml(&new.layout)).filter(|_| new.layout != old.layout);
    let layout = layout.map(|value| (KEYBOARD, value));
    lists().filter_map(change).chain(layout).collect()
}

/// For `--help`: each kind of setting, with its help text.
pub fn usage() -> [[String; 2]; 3] {
    let actions = or_list(KeyAction::ALL.map(KeyAction::name));
    let [keys, buttons] = ControlKind::ALL.map(ControlKind::slots);
    [
        [
            format!("key_ACTION=NAME,...|{NONE}|{DEFAULT}"),
            format!(
                "Up to {keys} keys or mouse buttons, as \"F, Left mouse\". ACTION is {actions}."
            ),
        ],
        [
            format!("pad_ACTION=NAME,...|{NONE}|{DEFAULT}"),
            format!(
                "Up to {buttons} controls of a gamepad, as \"RT, Left stick up\", for the same actions."
            ),
        ],
        [
            format!("{KEYBOARD}={}", LAYOUTS.usage()),
            "Keeps the default keys in their places. Until a key is bound, the game finds it out."
                .into(),
        ],
    ]
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::{Settings, file};
    use super::*;
    use crate::base::assets::{Diagnostic, TextFile};
    use crate::base::testing::FakeSdCard;

    fn read(text: &str) -> (Keymap, Vec<String>) {
        let (settings, diagnostic) = Settings::parse(&TextFile::from_text(text));
        let all = diagnostic.iter().flat_map(Diagnostic::all);
        (settings.keymap, all.map(|it| it.to_string()).collect())
    }

    #[test]
    fn a_list_reads_the_same_however_it_is_typed() {
        let wanted = read("key_fire = \"Space, Right mouse, Ö\"");
        let fire = wanted.0.controls(KeyAction::Fire, ControlKind::Key);
        assert_eq!(
            fire[..],
            [Control::Space, Control::RightMouse, Control::Character('Ö')]
        );
        for text in [
            "KEY_FIRE = space,rightclick , ö,",
            "key_fire = [\"SPACE\", 'right_mouse', “o\u{308}”] # mine",
            "key_fire = [Spacebar, RMB, Ö, space]",
        ] {
            assert_eq!(read(text), wanted, "{text}");
        }
    }

    #[test]
    fn every_control_is_written_and_read_back_and_the_consoles_buttons_are_left_alone() {
        for control in Control::all() {
            let card = FakeSdCard::with_files(&[("settings.toml", b"button_fire = \"L\"\n")]);
            let (old, _) = file::read(&card, Path::new(""));
            let mut new = old.clone();
            _ = new.keymap.bind(KeyAction::Masker, 0, control);
            file::write(&card, Path::new(""), &new.changes_from(&old)).unwrap();
            assert_eq!(
                file::read(&card, Path::new("")),
                (new.clone(), None),
                "{control}"
            );
            file::write(&card, Path::new(""), &old.changes_from(&new)).unwrap();
            assert_eq!(file::read(&card, Path::new("")), (old, None), "{control}");
        }
    }

    #[test]
    fn a_bad_list_is_refused_with_its_cause() {
        for (text, cause) in [
            (
                "key_fire = \"F, Spcae\"",
                "`key_fire` names `Spcae`, which is no key",
            ),
            (
                "pad_fire = \"Space\"",
                "`pad_fire` names `Space`, which is no gamepad button",
            ),
            (
                "key_fire = [\"F\", \",\"]",
                "`key_fire` has a comma in quotes",
            ),
            (
                "key_shoot = \"F\"",
                "`key_shoot` is not a setting, since `shoot` is not an action",
            ),
            (
                "key_fire = \"Escape\"",
                "`key_fire` can't have Esc, which is always `pause`",
            ),
            (
                "pad_quit = \"A\"",
                "`pad_quit` can't have A, which is always `choose`",
            ),
            (
                "key_fire = \"1, 2, 3, 4\"",
                "`key_fire` has room for 3 keys",
            ),
            (
                "key_pause = \"1, 2, 3\"",
                "`key_pause` has room for 3 keys, one of which is always Esc",
            ),
        ] {
            let (keymap, errors) = read(text);
            assert_eq!(keymap, Keymap::default());
            assert!(
                errors[0].starts_with(&format!("test:1: {cause}")),
                "{errors:?}"
            );
        }
    }

    #[test]
    fn of_two_lines_that_want_one_key_the_later_has_it_and_the_player_is_told() {
        let (keymap, errors) = read("key_fire = \"B, F\"\nkey_use = \"B\"\nkey_sonar = \"B\"");
        let told =
            "test:3: `key_sonar` takes B from `key_fire`, since the two work at the same time";
        assert_eq!(errors, [told]);
        assert_eq!(keymap, read("key_sonar = B\nkey_fire = F\nkey_use = B").0);
    }
}
