//! What the game has for a mouse to do, from which a front end decides whether to capture it.

use super::flow::Flow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseUse {
    /// There are things to click: a menu, a lesson, or a heist's cutscene.
    Point,
    /// It looks and aims.
    Look,
    /// A replay has a panel to click, and a boat to circle.
    Orbit,
    /// A scene is loading, and the mouse may stay as it was.
    Unchanged,
}

impl MouseUse {
    pub(super) fn of(flow: &Flow) -> Self {
        let loader = &flow.loader;
        let is_in_cutscene =
            || (loader.heist_screen()).is_some_and(|it| it.heist.lines().is_some());
        if loader.is_loading() {
            Self::Unchanged
        } else if flow.menus.is_some() || loader.scene.steers_itself() || is_in_cutscene() {
            Self::Point
        } else if loader.playback().is_some() {
            Self::Orbit
        } else {
            Self::Look
        }
    }
}
