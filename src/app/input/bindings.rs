//! Which button does which action. The actions are listed in [`crate::base::controls`].

use std::marker::PhantomData;

use crate::base::controls::{Action, Buttons, HeistAction, InputAction};

/// The buttons at sea.
pub type ButtonMap = ActionButtons<InputAction, { InputAction::ALL.len() }>;
/// The buttons aboard.
pub type HeistButtonMap = ActionButtons<HeistAction, { HeistAction::ALL.len() }>;

/// A different button for each of a mode's `N` actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionButtons<A, const N: usize>([Buttons; N], PhantomData<A>);

impl<A: Action, const N: usize> Default for ActionButtons<A, N> {
    fn default() -> Self {
        let defaults = std::array::from_fn(|index| A::TABLE[index].default_button());
        Self(defaults, PhantomData)
    }
}

impl<A: Action, const N: usize> ActionButtons<A, N> {
    /// Gives an action a button. An action that had it takes this one's old button.
    pub fn bind(&mut self, action: A, button: Buttons) {
        match self.0.iter().position(|&used| used == button) {
            Some(other) => self.0.swap(action.index(), other),
            None => self.0[action.index()] = button,
        }
    }

    pub fn of(&self, action: A) -> Buttons {
        self.0[action.index()]
    }

    /// The action that one button has been given.
    pub fn action_on(&self, button: Buttons) -> Option<A> {
        (self.0.iter().position(|&used| used == button)).map(|index| A::TABLE[index])
    }

    /// The buttons that have been given no action.
    pub fn unused(&self) -> Buttons {
        !self.0.into_iter().collect::<Buttons>()
    }
}

impl HeistButtonMap {
    /// A second button for an action, if it has one: ZL and ZR step sideways until they have other
    /// jobs.
    pub fn spare(&self, action: HeistAction) -> Buttons {
        match action {
            HeistAction::StepLeft => Buttons::ZL & self.unused(),
            HeistAction::StepRight => Buttons::ZR & self.unused(),
            _ => Buttons::empty(),
        }
    }
}

/// What every button does, under the player's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    pub buttons: ButtonMap,
    pub heist_buttons: HeistButtonMap,
    /// The morse paddle's button for a dash, if the paddle is on. It may have an action too, which
    /// it does while no message is open.
    pub paddle_dash: Option<Buttons>,
}

impl Bindings {
    pub fn of(&self, action: InputAction) -> Buttons {
        self.buttons.of(action)
    }

    /// The buttons that have been given no action at sea.
    pub fn unused(&self) -> Buttons {
        self.buttons.unused()
    }

    /// L and R make a chord only at the helm, if it has an action, and while the paddle needs neither.
    /// The lock's button can act at once, since a lock takes time.
    pub fn chord_rule(&self, is_at_the_helm: bool, is_keying: bool) -> super::ChordRule {
        let is_paddle = is_keying && matches!(self.paddle_dash, Some(Buttons::L | Buttons::R));
        if is_at_the_helm && !is_paddle && !self.unused().contains(Buttons::LR) {
            let at_once = self.of(InputAction::Homing);
            super::ChordRule::On { at_once }
        } else {
            super::ChordRule::Off
        }
    }

    /// The buttons that do nothing at sea: they have no action, and neither pause, key nor open a
    /// message.
    pub fn idle_at_sea(&self) -> Buttons {
        let spares = self.spare(InputAction::Faster) | self.spare(InputAction::Slower);
        let keys = Buttons::Y | Buttons::SELECT | self.paddle_dash.unwrap_or_default();
        self.unused() - spares - keys - Buttons::START
    }

    /// A second button for an action, if it has one: ZR and ZL work the throttle until they have
    /// other jobs.
    pub fn spare(&self, action: InputAction) -> Buttons {
        let trigger = match action {
            InputAction::Faster => Buttons::ZR,
            InputAction::Slower => Buttons::ZL,
            _ => return Buttons::empty(),
        };
        (trigger & self.unused()) - self.paddle_dash.unwrap_or_default()
    }
}
