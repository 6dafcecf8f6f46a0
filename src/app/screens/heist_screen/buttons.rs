//! Reads the player's buttons as a heist's actions, and names each action's control for hints.

use crate::app::input::{Buttons, HeistAction, HeistButtonMap, Input};
use crate::app::settings::Settings;
use crate::app::ui::{MorseKey, UiResources};
use crate::sim::heist::play::{Heist, Prompt};

/// One tick's buttons, by what they are bound to.
pub struct HeistButtons<'a> {
    map: &'a HeistButtonMap,
    down: Buttons,
    /// Those that went down in this tick, less any that the morse key has taken.
    pub pressed: Buttons,
    /// Whether the player is at a lock that wants its code.
    pub is_keying: bool,
}

impl<'a> HeistButtons<'a> {
    pub fn read(heist: &Heist, input: &Input, settings: &'a Settings) -> Self {
        let is_keying = heist.prompt() == Some(Prompt::KeyCode);
        let taken = if is_keying {
            Buttons::Y | MorseKey::buttons(settings)
        } else {
            Buttons::empty()
        };
        Self {
            map: &settings.heist_buttons,
            down: (input.held | input.pressed) - taken,
            pressed: input.pressed - taken,
            is_keying,
        }
    }

    pub fn is_down(&self, action: HeistAction) -> bool {
        self.down.intersects(self.map.of(action))
    }

    pub fn was_pressed(&self, action: HeistAction) -> bool {
        self.pressed.intersects(self.map.of(action))
    }

    pub fn action_on(&self, button: Buttons) -> Option<HeistAction> {
        self.map.action_on(button)
    }

    /// To the right, from -1 to 1. The actions' own buttons overrule their spares.
    pub fn step(&self) -> f32 {
        let actions = [HeistAction::StepLeft, HeistAction::StepRight];
        match self.axis(actions.map(|action| self.map.of(action))) {
            0.0 => self.axis(actions.map(|action| self.map.spare(action))),
            step => step,
        }
    }

    /// Upward, from -1 to 1.
    pub fn tilt(&self) -> f32 {
        self.axis([HeistAction::LookDown, HeistAction::LookUp].map(|action| self.map.of(action)))
    }

    /// At a lock it is 0, so that a thumb on the +Control Pad edits the code and moves nobody.
    fn axis(&self, buttons: [Buttons; 2]) -> f32 {
        let [less, more] = buttons.map(|it| f32::from(self.down.intersects(it) && !self.is_keying));
        more - less
    }
}

/// What to call an action's control, on the device in the player's hands.
pub fn keycap(ui: &UiResources, action: HeistAction) -> &'static str {
    ui.keycaps.of_heist_action(action, &ui.bindings)
}
