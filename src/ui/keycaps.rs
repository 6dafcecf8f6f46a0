//! What the controls are called on the device in the player's hands.

/// The names to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps {
    /// The Circle Pad.
    pub steer: &'static str,
    /// X and B.
    pub throttle: &'static str,
    /// A
    pub fire: &'static str,
    /// Y
    pub morse: &'static str,
    /// Up.
    pub send: &'static str,
    /// Left.
    pub erase: &'static str,
    /// Right.
    pub space: &'static str,
    /// START
    pub pause: &'static str,
    /// SELECT
    pub quit: &'static str,
}

impl Keycaps {
    /// The console's own.
    pub const CONSOLE: Self = Self {
        steer: "Circle Pad",
        throttle: "X / B",
        fire: "A",
        morse: "Y",
        send: "↑",
        erase: "←",
        space: "→",
        pause: "START",
        quit: "SELECT",
    };
}
