//! The rules of binding: what is taken from whom, and what can never be.

use proptest::prelude::*;

use super::Control::*;
use super::ControlKind::{Gamepad, Key};
use super::*;
use crate::app::settings::Settings;
use crate::base::controls::InputAction;
use crate::base::testing::seeded;

fn keys(keymap: &Keymap, action: KeyAction) -> String {
    Vec::from_iter(keymap.controls(action, Key).iter().map(|it| it.name())).join(", ")
}

fn assert_no_rivals_share_a_control(keymap: &Keymap) {
    for (action, kind) in KeyAction::ALL
        .into_iter()
        .flat_map(|it| [(it, Key), (it, Gamepad)])
    {
        let own = keymap.controls(action, kind);
        assert!(own.len() <= kind.slots() && own.iter().all(|it| it.kind() == kind));
        for rival in action.rivals() {
            let shared = (keymap.controls(rival, kind).into_iter()).find(|it| own.contains(it));
            assert_eq!(shared, None, "{action:?} and {rival:?}");
        }
    }
}

#[test]
fn every_action_has_a_key_of_its_own_and_every_action_at_sea_can_be_bound() {
    let keymap = Keymap::default();
    assert_no_rivals_share_a_control(&keymap);
    for action in KeyAction::ALL {
        let controls = keymap.controls(action, Key);
        assert!(
            !controls.is_empty() && !controls.contains(&Ctrl),
            "{action:?}"
        );
    }
    for action in InputAction::ALL {
        let found = KeyAction::with_job(Job::Sea(action)).map(KeyAction::name);
        assert_eq!(found, Some(action.name()));
    }
}

#[test]
fn a_key_is_taken_from_the_same_mode_only_and_goes_back_when_it_is_free() {
    let mut keymap = Keymap::default();
    keymap.bind(KeyAction::Fire, 1, Character('E')).unwrap();
    let actions = [KeyAction::Fire, KeyAction::Ability, KeyAction::Use];
    let lists = |keymap: &Keymap| actions.map(|action| keys(keymap, action));
    assert_eq!(
        lists(&keymap),
        ["Left mouse, E", "", "E, Left mouse, Space"]
    );
    assert!(keymap.is_unbound(KeyAction::Ability, Key));
    keymap.clear(KeyAction::Fire, Key, 1).unwrap();
    assert_eq!(lists(&keymap)[..2], ["Left mouse", "E"]);
}

#[test]
fn restoring_an_action_takes_its_keys_back() {
    let mut keymap = Keymap::default();
    keymap.bind(KeyAction::Sonar, 2, Character('W')).unwrap();
    keymap.restore(KeyAction::Faster, Key);
    let lists = [KeyAction::Faster, KeyAction::Sonar].map(|action| keys(&keymap, action));
    assert_eq!(lists, ["W", "R"]);
}

#[test]
fn the_manual_lists_every_action() {
    let manual = include_str!("../../../../docs/playing/controls.md");
    for group in ActionGroup::ALL {
        let names = Vec::from_iter(group.actions().map(|it| format!("`{}`", it.name())));
        let row = format!("| {} | {} |", group.label(), names.join(", "));
        assert!(
            manual.contains(&row),
            "docs/playing/controls.md needs {row}"
        );
    }
}

#[test]
fn by_default_every_action_that_works_beside_an_open_message_still_has_a_key() {
    let settings = Settings {
        paddle: true,
        ..Settings::default()
    };
    for mode in [InputMode::Sea, InputMode::Aboard, InputMode::Lesson] {
        let context = InputContext {
            mode,
            morse: MorseState::Open,
            start_goes_back: false,
        };
        let active = ActiveKeymap::new(context, &settings);
        for &(action, _) in active.outputs() {
            assert!(
                active.hinted_control(action, Device::Keyboard).is_some(),
                "{action:?} {mode:?}"
            );
        }
    }
}

#[test]
fn in_a_lesson_space_hears_the_card_so_another_key_is_named_for_ending_a_word() {
    for morse in [MorseState::Listening, MorseState::Open] {
        let context = InputContext {
            mode: InputMode::Lesson,
            morse,
            start_goes_back: false,
        };
        let active = ActiveKeymap::new(context, &Settings::default());
        let actions = [KeyAction::Hear, KeyAction::EndWord, KeyAction::Send];
        let named = actions.map(|it| active.hinted_control(it, Device::Keyboard));
        assert_eq!(named, [Space, Character('H'), Enter].map(Some));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_bindings_clash_or_lock_the_player_out_of_the_menus(
        changes in prop::collection::vec(
            (
                prop::sample::select(&KeyAction::ALL[..]),
                0..3usize,
                prop::sample::select(vec![Esc, Enter, Up, Backspace, Space, Character('W'), PadA, PadB, PadStart, PadUp]),
                0..4u8,
            ),
            0..120,
        ),
    ) {
        let mut settings = Settings::default();
        for (action, slot, control, change) in changes {
            let kind = control.kind();
            match change {
                0 => _ = settings.keymap.clear(action, kind, slot),
                1 => settings.keymap.restore(action, kind),
                _ => _ = settings.keymap.bind(action, slot, control),
            }
        }
        assert_no_rivals_share_a_control(&settings.keymap);
        let active = |mode, morse| {
            ActiveKeymap::new(InputContext { mode, morse, start_goes_back: true }, &settings)
        };
        for mode in [InputMode::Sea, InputMode::Aboard, InputMode::Lesson, InputMode::Replay] {
            let found = [Esc, PadStart].map(|it| active(mode, MorseState::Open).action_of(it));
            prop_assert_eq!(found, [Some(KeyAction::PauseGame); 2]);
        }
        for mode in [InputMode::Menu, InputMode::Paused, InputMode::Typing] {
            let active = active(mode, MorseState::Closed);
            for controls in [[Up, Enter, Backspace], [PadUp, PadA, PadB]] {
                let wanted = [KeyAction::MenuUp, KeyAction::Choose, KeyAction::Back];
                prop_assert_eq!(controls.map(|it| active.action_of(it)), wanted.map(Some));
            }
        }
    }
}
