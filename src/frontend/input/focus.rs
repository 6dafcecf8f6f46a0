//! Tracks the window's focus, to tell when the player leaves it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// The window has not had the focus yet. X11 reports a loss as a window opens, and a desktop
    /// with no window manager may never give the focus at all.
    #[default]
    Awaited,
    Held,
    /// Another window has taken the focus.
    Lost,
}

impl Focus {
    /// Applies a focus event, and returns whether the player has just left.
    pub fn change(&mut self, is_focused: bool) -> bool {
        let has_left = *self == Self::Held && !is_focused;
        if is_focused {
            *self = Self::Held;
        } else if has_left {
            *self = Self::Lost;
        }
        has_left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_focus_that_was_held_can_be_lost() {
        let mut focus = Focus::default();
        let left = [false, true, true, false, false, true, false].map(|is| focus.change(is));
        assert_eq!(left, [false, false, false, true, false, false, true]);
    }
}
