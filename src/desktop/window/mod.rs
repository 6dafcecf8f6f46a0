//! Play in a window.

/// Plays until the window is closed.
pub fn play(_: crate::shell::Options) -> super::Outcome {
    Err("the window is not built yet".into())
}
