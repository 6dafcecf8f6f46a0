//! Which key, mouse button or gamepad control does which action, on a desktop and in a browser.
//!
//! A front end turns each action into the console's own controls, by the [`ActiveKeymap`], so the
//! game and its recordings know only those. A console stores a keymap and never consults it.

mod action;
mod active;
mod control;
mod layout;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

pub use action::{ActionGroup, Job, KeyAction, Output, WindowCommand};
pub use active::{ActiveKeymap, InputContext, InputMode, MorseState};
pub use control::{CLUSTERS, Control, ControlKind, Device};
pub use layout::KeyboardLayout;

/// An action's controls of one kind, in the order in which hints prefer them.
pub type Controls = ArrayVec<Control, { ControlKind::Key.slots() }>;

/// Why a control can't be given to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindError {
    UnknownKey,
    /// This action always has this control.
    Fixed(KeyAction, Control),
    /// The action has no room for so many.
    TooMany,
}

/// An action whose list the player has not changed has its defaults, less any that a rival has been
/// given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap {
    /// The lists that the player has changed, in order.
    lists: Vec<((KeyAction, ControlKind), Controls)>,
    /// Decides which letters the defaults are.
    pub layout: KeyboardLayout,
}

impl Keymap {
    pub fn controls(&self, action: KeyAction, kind: ControlKind) -> Controls {
        if let Some(chosen) = self.chosen(action, kind) {
            return chosen.clone();
        }
        self.defaults(action, kind)
            .filter(|&control| self.chooser_of(control, action).is_none())
            .collect()
    }

    fn defaults(&self, action: KeyAction, kind: ControlKind) -> impl Iterator<Item = Control> {
        (action.defaults(kind).iter()).map(|&control| self.layout.in_place_of(control))
    }

    /// Whether the player has changed any action's keys.
    pub fn has_chosen_keys(&self) -> bool {
        (self.lists.iter()).any(|((_, kind), _)| *kind == ControlKind::Key)
    }

    /// The list that the player has given an action, if they have changed it.
    pub fn chosen(&self, action: KeyAction, kind: ControlKind) -> Option<&Controls> {
        let found = self.lists.iter().find(|(list, _)| *list == (action, kind));
        found.map(|(_, controls)| controls)
    }

    /// A rival of `action` to which the player has given a control.
    pub fn chooser_of(&self, control: Control, action: KeyAction) -> Option<KeyAction> {
        (self.lists.iter())
            .find(|((other, _), controls)| action.is_rival(*other) && controls.contains(&control))
            .map(|((other, _), _)| *other)
    }

    /// Whether an action has been left with no control of a kind, though it began with one.
    pub fn is_unbound(&self, action: KeyAction, kind: ControlKind) -> bool {
        self.controls(action, kind).is_empty() && !action.defaults(kind).is_empty()
    }

    /// Gives an action these controls, after its fixed one, and takes them from its rivals.
    pub fn set(
        &mut self,
        action: KeyAction,
        kind: ControlKind,
        wanted: &[Control],
    ) -> Result<(), BindError> {
        let mut controls = Controls::from_iter(action.fixed(kind));
        for &control in wanted {
            let owner = (action.rivals()).find(|rival| rival.fixed(kind) == Some(control));
            match owner {
                _ if control == Control::Unknown => return Err(BindError::UnknownKey),
                Some(owner) => return Err(BindError::Fixed(owner, control)),
                None if controls.contains(&control) => {}
                None if controls.len() == kind.slots() => return Err(BindError::TooMany),
                None => controls.push(control),
            }
        }
        for ((other, _), theirs) in &mut self.lists {
            if action.is_rival(*other) {
                theirs.retain(|control| !controls.contains(control));
            }
        }
        self.forget(action, kind);
        let place = self
            .lists
            .partition_point(|(list, _)| *list < (action, kind));
        self.lists.insert(place, ((action, kind), controls));
        Ok(())
    }

    /// Puts a control in one of an action's slots, or in the first that is empty. A fixed control
    /// keeps its slot, and two of the action's own change places.
    pub fn bind(
        &mut self,
        action: KeyAction,
        slot: usize,
        control: Control,
    ) -> Result<(), BindError> {
        let kind = control.kind();
        let slot = slot.max(usize::from(action.fixed(kind).is_some()));
        let mut controls = self.controls(action, kind).to_vec();
        match controls.iter().position(|&own| own == control) {
            Some(old) if slot < controls.len() => controls.swap(old, slot),
            Some(_) => {}
            None if slot < controls.len() => controls[slot] = control,
            None => controls.push(control),
        }
        self.set(action, kind, &controls)
    }

    /// Empties one of an action's slots.
    pub fn clear(
        &mut self,
        action: KeyAction,
        kind: ControlKind,
        slot: usize,
    ) -> Result<(), BindError> {
        let mut controls = self.controls(action, kind);
        match controls.pop_at(slot) {
            Some(control) if action.fixed(kind) == Some(control) => {
                Err(BindError::Fixed(action, control))
            }
            Some(_) => self.set(action, kind, &controls),
            None => Ok(()),
        }
    }

    /// Gives an action its defaults back, from any rival that has them.
    pub fn restore(&mut self, action: KeyAction, kind: ControlKind) {
        let defaults = Controls::from_iter(self.defaults(action, kind));
        if self.set(action, kind, &defaults).is_ok() {
            self.forget(action, kind);
        }
    }

    /// Gives every action its defaults back.
    pub fn restore_all(&mut self) {
        self.lists.clear();
    }

    /// Drops the list that the player has given an action.
    pub fn forget(&mut self, action: KeyAction, kind: ControlKind) {
        self.lists.retain(|(list, _)| *list != (action, kind));
    }
}
