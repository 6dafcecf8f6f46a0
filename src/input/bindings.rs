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
    /// The button that does a deed.
    pub fn of(&self, deed: Deed) -> Buttons {
        self.0[deed as usize]
    }
}
