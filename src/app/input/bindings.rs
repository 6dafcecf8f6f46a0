//! Which button does what. Y is always the morse key, and START always pauses.

use super::Buttons;

/// Something that a button can be set to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
    /// Move the throttle ahead.
    Faster,
    /// Move it astern.
    Slower,
    /// Fire a torpedo.
    Fire,
    /// Hold a lock, for a homing torpedo.
    Homing,
    /// Turn the masker on or off.
    Masker,
    /// Ping.
    Sonar,
    /// Raise or lower the periscope.
    Periscope,
    /// Change between the chase view and the bow's.
    View,
    /// Change between the scope and the whole map.
    Map,
}

impl InputAction {
    /// Every deed, in the order of their discriminants.
    pub const ALL: [Self; 9] = [
        Self::Faster,
        Self::Slower,
        Self::Fire,
        Self::Homing,
        Self::Masker,
        Self::Sonar,
        Self::Periscope,
        Self::View,
        Self::Map,
    ];

    /// Its key in the settings.
    pub fn key(self) -> &'static str {
        [
            "button_faster",
            "button_slower",
            "button_fire",
            "button_homing",
            "button_masker",
            "button_sonar",
            "button_periscope",
            "button_view",
            "button_map",
        ][self as usize]
    }

    /// What the player sees.
    pub fn label(self) -> &'static str {
        [
            "Ahead",
            "Astern",
            "Fire",
            "Homing lock",
            "Masker",
            "Sonar",
            "Periscope",
            "View",
            "Map",
        ][self as usize]
    }
}

/// A button for each deed, and those of the morse paddle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings {
    buttons: [Buttons; InputAction::ALL.len()],
    /// Whether morse is keyed on two buttons, one for dots and one for dashes.
    pub has_paddle: bool,
    /// The one for dashes. It may have a deed too, which it does while no message is open.
    pub dash: Buttons,
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            buttons: [
                Buttons::X,
                Buttons::B,
                Buttons::A,
                Buttons::R,
                Buttons::L,
                Buttons::DOWN,
                Buttons::UP,
                Buttons::LEFT,
                Buttons::RIGHT,
            ],
            has_paddle: false,
            dash: Buttons::R,
        }
    }
}

impl Bindings {
    /// Whether a button can be given a deed.
    pub fn allows(button: Buttons) -> bool {
        !button.intersects(Buttons::Y | Buttons::START)
    }

    /// Gives a deed a button. A deed that had it takes this one's old button.
    pub fn bind(&mut self, action: InputAction, button: Buttons) {
        match self.buttons.iter().position(|&used| used == button) {
            Some(other) => self.buttons.swap(action as usize, other),
            None => self.buttons[action as usize] = button,
        }
    }

    /// Each deed's button, in the order of [`InputAction::ALL`].
    pub fn buttons(&self) -> &[Buttons] {
        &self.buttons
    }

    /// The buttons that have been given no deed.
    pub fn unused(&self) -> Buttons {
        !self.buttons.into_iter().collect::<Buttons>()
    }

    /// The buttons that do nothing at sea: they have no action, and neither pause, key nor open a
    /// message.
    pub fn idle_at_sea(&self) -> Buttons {
        let spares = self.spare(InputAction::Faster) | self.spare(InputAction::Slower);
        let keys = Buttons::Y | Buttons::SELECT | self.paddle_dash().unwrap_or_default();
        self.unused() - spares - keys - Buttons::START
    }

    /// The button that does a deed.
    pub fn of(&self, action: InputAction) -> Buttons {
        self.buttons[action as usize]
    }

    /// A second button for an action, if it has one: ZR and ZL work the throttle until they have
    /// other jobs.
    pub fn spare(&self, action: InputAction) -> Buttons {
        let trigger = match action {
            InputAction::Faster => Buttons::ZR,
            InputAction::Slower => Buttons::ZL,
            _ => return Buttons::empty(),
        };
        (trigger & self.unused()) - self.paddle_dash().unwrap_or_default()
    }

    /// The paddle's button for a dash, if the paddle is on.
    pub fn paddle_dash(&self) -> Option<Buttons> {
        self.has_paddle.then_some(self.dash)
    }
}
