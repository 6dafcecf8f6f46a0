//! What a front end's mouse is doing, which only hints and menus need to know.

/// The state of the mouse. Its motion comes as [`super::EventKind::Mouse`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseState {
    /// There is none, or it has not been touched yet.
    #[default]
    Absent,
    /// It is a pointer.
    Free,
    /// It is a pointer that has just moved over the top screen, where a click would capture it.
    Hovering,
    /// It has just been captured, and the player may not know how to get it back.
    Grabbed,
    Captured,
}

impl MouseState {
    /// Each state, and what a script calls it.
    pub const WORDS: [(Self, &str); 5] = [
        (Self::Absent, "absent"),
        (Self::Free, "free"),
        (Self::Hovering, "hovering"),
        (Self::Grabbed, "grabbed"),
        (Self::Captured, "captured"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }

    pub fn is_captured(self) -> bool {
        matches!(self, Self::Grabbed | Self::Captured)
    }

    /// What to tell the player about it in play.
    pub fn hint(self) -> Option<&'static str> {
        match self {
            Self::Hovering => Some("Click here to play with the mouse"),
            Self::Grabbed => Some("{free_mouse} frees the mouse, and {pause} pauses"),
            Self::Absent | Self::Free | Self::Captured => None,
        }
    }
}
