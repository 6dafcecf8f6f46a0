//! Opens the window as the player left it, and reads how it is now.

use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use crate::app::settings::{Settings, WindowMode, WindowSize};
use crate::frontend::layout::opening_size;

/// How the window stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    mode: WindowMode,
    /// In logical pixels.
    size: [u32; 2],
}

impl Placement {
    /// None while the window is minimised, which is no way to open it again.
    pub fn of(window: &Window) -> Option<Self> {
        let size: [u32; 2] = window
            .inner_size()
            .to_logical::<u32>(window.scale_factor())
            .into();
        let mode = if window.fullscreen().is_some() {
            WindowMode::FullScreen
        } else if window.is_maximized() {
            WindowMode::Maximized
        } else {
            WindowMode::Normal
        };
        (window.is_minimized() != Some(true) && !size.contains(&0)).then_some(Self { mode, size })
    }

    /// A window that fills the screen keeps the size that it will go back to.
    pub fn store(self, settings: &mut Settings) {
        settings.window = self.mode;
        if self.mode == WindowMode::Normal {
            settings.window_size = Some(self.size.map(WindowSize::nearest_side));
        }
    }
}

pub fn attributes(event_loop: &ActiveEventLoop, settings: &Settings) -> WindowAttributes {
    let monitor = event_loop.primary_monitor();
    let monitor = monitor.or_else(|| event_loop.available_monitors().next());
    let density = monitor.as_ref().map_or(1.0, |it| it.scale_factor());
    let room = monitor.map(|monitor| monitor.size().into());
    let size = opening_size(settings.view, settings.window_size, room, density);
    let is_full_screen = settings.window == WindowMode::FullScreen;
    let attributes = Window::default_attributes()
        .with_inner_size(PhysicalSize::<f64>::from(size).to_logical::<f64>(density))
        .with_maximized(settings.window == WindowMode::Maximized)
        .with_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)))
        .with_window_icon(icon());
    // Wayland takes its icon from the .desktop file with this name. X11 gets the name too.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes,
        "halocline",
        "halocline",
    );
    attributes
}

fn icon() -> Option<Icon> {
    let file = std::io::Cursor::new(include_bytes!("icon.png"));
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let picture = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, picture.width, picture.height).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_icon_is_a_picture_that_a_window_takes() {
        assert!(icon().is_some());
    }

    #[test]
    fn full_screen_is_remembered_without_losing_the_windows_own_size() {
        let mut settings = Settings::default();
        for (mode, size) in [
            (WindowMode::Normal, [900, 20]),
            (WindowMode::FullScreen, [1920, 1080]),
        ] {
            Placement { mode, size }.store(&mut settings);
        }
        let written = settings.changes_from(&Settings::default());
        let expected = [
            ("window", "\"full-screen\""),
            ("window_size", "\"900x120\""),
        ];
        assert_eq!(
            written,
            expected.map(|(key, value)| (key, value.to_owned()))
        );
    }
}
