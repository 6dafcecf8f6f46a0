//! Which button does what. Y is always the morse key, and START always pauses.

use super::Buttons;

/// Something that a button can be set to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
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

impl Deed {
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
    pub fn name(self) -> &'static str {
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

/// A button for each deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([Buttons; Deed::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self([
            Buttons::X,
            Buttons::B,
            Buttons::A,
            Buttons::R,
            Buttons::L,
            Buttons::DOWN,
            Buttons::UP,
            Buttons::LEFT,
            Buttons::RIGHT,
        ])
    }
}

impl Bindings {
    /// Whether a button can be given a deed.
    pub fn allows(button: Buttons) -> bool {
        !button.intersects(Buttons::Y | Buttons::START)
    }

    /// Gives a deed a button. A deed that had it takes this one's old button.
    pub fn bind(&mut self, deed: Deed, button: Buttons) {
        match self.0.iter().position(|&used| used == button) {
            Some(other) => self.0.swap(deed as usize, other),
            None => self.0[deed as usize] = button,
        }
    }

    /// The buttons that do no deed.
    pub fn unused(&self) -> Buttons {
        !self.0.into_iter().collect::<Buttons>()
    }

    /// The button that does a deed.
    pub fn of(&self, deed: Deed) -> Buttons {
        self.0[deed as usize]
    }
}
