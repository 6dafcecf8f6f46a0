//! Carries out the Buttons menu's changes, and words what each has done to other actions.

use crate::app::input::keymap::{BindError, Control, ControlKind, Device, KeyAction, Keymap};
use crate::app::input::{ButtonMap, Buttons, HeistAction, HeistButtonMap, InputAction};
use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::app::ui::Keycaps;

/// What a note has room for.
const MAX_SENTENCES: usize = 3;

/// An action that has one of the console's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonAction {
    Sea(InputAction),
    Aboard(HeistAction),
}

impl ButtonAction {
    pub fn all(is_aboard: bool) -> Vec<Self> {
        if is_aboard {
            HeistAction::ALL.map(Self::Aboard).into()
        } else {
            InputAction::ALL.map(Self::Sea).into()
        }
    }

    pub fn is_aboard(self) -> bool {
        matches!(self, Self::Aboard(_))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Sea(action) => action.label(),
            Self::Aboard(action) => action.label(),
        }
    }

    pub fn button(self, settings: &Settings) -> Buttons {
        match self {
            Self::Sea(action) => settings.buttons.of(action),
            Self::Aboard(action) => settings.heist_buttons.of(action),
        }
    }

    /// The buttons that it can be given.
    pub fn choices(self) -> Buttons {
        if self.is_aboard() {
            Buttons::BINDABLE_ABOARD
        } else {
            Buttons::BINDABLE
        }
    }
}

/// One place in an action's list of keys, or of gamepad buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySlot {
    pub action: KeyAction,
    pub kind: ControlKind,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebinding {
    Button(ButtonAction, Buttons),
    RestoreButtons {
        is_aboard: bool,
    },
    /// A control of the other kind takes the first slot of its own list.
    Key(KeySlot, Control),
    ClearKey(KeySlot),
    RestoreAction(KeyAction),
    RestoreKeys,
}

impl Rebinding {
    /// Makes the change, and returns what to tell the player. An error says why nothing changed.
    pub fn run(self, profile: &mut Profile, device: Device) -> Result<String, String> {
        let before = profile.settings.clone();
        self.apply(&mut before.clone())
            .map_err(|error| refusal(error, device))?;
        profile.change_settings(|settings| _ = self.apply(settings));
        let after = &profile.settings;
        Ok(match self {
            Self::Button(action, _) => swap_note(action, &before, after),
            Self::RestoreButtons { .. } | Self::RestoreKeys => {
                "All are as they were at first.".into()
            }
            Self::Key(KeySlot { action, .. }, _)
            | Self::ClearKey(KeySlot { action, .. })
            | Self::RestoreAction(action) => {
                key_note(action, &before.keymap, &after.keymap, device)
            }
        })
    }

    fn apply(self, settings: &mut Settings) -> Result<(), BindError> {
        let keymap = &mut settings.keymap;
        match self {
            Self::Button(ButtonAction::Sea(action), button) => {
                settings.buttons.bind(action, button)
            }
            Self::Button(ButtonAction::Aboard(action), button) => {
                settings.heist_buttons.bind(action, button)
            }
            Self::RestoreButtons { is_aboard: false } => settings.buttons = ButtonMap::default(),
            Self::RestoreButtons { is_aboard: true } => {
                settings.heist_buttons = HeistButtonMap::default()
            }
            Self::Key(slot, control) => {
                let index = if control.kind() == slot.kind {
                    slot.index
                } else {
                    0
                };
                keymap.bind(slot.action, index, control)?;
            }
            Self::ClearKey(slot) => keymap.clear(slot.action, slot.kind, slot.index)?,
            Self::RestoreAction(action) => {
                (ControlKind::ALL.into_iter()).for_each(|kind| keymap.restore(action, kind))
            }
            Self::RestoreKeys => keymap.restore_all(),
        }
        Ok(())
    }
}

fn refusal(error: BindError, device: Device) -> String {
    match error {
        BindError::UnknownKey => "That key belongs to the system, and can't be bound.".into(),
        BindError::Fixed(owner, control) => format!(
            "{} is always {}, so that you are never locked out.",
            control.keycap(device),
            full_label(owner)
        ),
        BindError::TooMany => "This action has no room for more.".into(),
    }
}

/// Tells of the action that has changed places with `action`, if one has.
fn swap_note(action: ButtonAction, before: &Settings, after: &Settings) -> String {
    let name = |settings, action: ButtonAction| Keycaps::CONSOLE.of(action.button(settings));
    let mut others = ButtonAction::all(action.is_aboard()).into_iter();
    let moved = others.find(|&it| it != action && it.button(before) != it.button(after));
    moved.map_or_else(String::new, |other| {
        let [old, new] = [before, after].map(|settings| name(settings, other));
        format!(
            "{old} was taken from {}, which now has {new}.",
            other.label()
        )
    })
}

/// Tells what the rivals of `action` have lost, and what has gone back to them.
fn key_note(action: KeyAction, before: &Keymap, after: &Keymap, device: Device) -> String {
    let mut sentences = Vec::new();
    for (rival, kind) in action
        .rivals()
        .flat_map(|it| ControlKind::ALL.map(|kind| (it, kind)))
    {
        let [old, new] = [before, after].map(|keymap| keymap.controls(rival, kind));
        let label = full_label(rival);
        for lost in old.iter().filter(|it| !new.contains(it)) {
            let mut sentence = format!("{} was taken from {label}", lost.keycap(device));
            if new.is_empty() {
                sentence += &format!(", which now has no {}", kind.noun());
            }
            sentences.insert(0, sentence + ".");
        }
        for regained in new.iter().filter(|it| !old.contains(it)) {
            sentences.push(format!("{} goes back to {label}.", regained.keycap(device)));
        }
    }
    let had = before.controls(action, ControlKind::Key);
    let is_new_modifier = |it: &Control| it.starts_shortcuts() && !had.contains(it);
    if (after.controls(action, ControlKind::Key).iter()).any(is_new_modifier) {
        sentences.push("A browser keeps what is pressed with it.".into());
    }
    if sentences.len() > MAX_SENTENCES {
        let more = sentences.split_off(MAX_SENTENCES - 1).len();
        sentences.push(format!("{more} more have changed."));
    }
    sentences.join(" ")
}

/// An action, and the list in which to find it.
fn full_label(action: KeyAction) -> String {
    format!("{} ({})", action.label(), action.group().label())
}
