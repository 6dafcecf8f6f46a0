//! The screens' pixels as a canvas takes them, and their places in the page.

use halocline::frontend::compositor::Compositor;
use halocline::frontend::layout::{BOTTOM, top_size};
use halocline::frontend::{SoftwareConsole, WindowLayout};
use halocline::platform::WindowView;
use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;

/// Scratch buffers, reused from frame to frame.
#[derive(Default)]
pub struct CanvasWriter {
    compositor: Compositor,
    rgba: Vec<[u8; 4]>,
}

impl CanvasWriter {
    /// Copies the last frame to two `ImageData`s of the sizes that [`screen_sizes`] gives.
    pub fn copy(
        &mut self,
        console: &SoftwareConsole,
        view: WindowView,
        [top, bottom]: [&Uint8ClampedArray; 2],
    ) {
        let Self { compositor, rgba } = self;
        let mut write = |pixels: &[u32], image: &Uint8ClampedArray| {
            rgba.clear();
            rgba.extend(pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
            image.copy_from(rgba.as_flattened());
        };
        write(compositor.top_pixels(&console.pica, view), top);
        write(compositor.bottom_pixels(&console.pica, view), bottom);
    }
}

fn view_named(name: &str) -> WindowView {
    let found = WindowView::ALL.into_iter().find(|view| view.key() == name);
    found.unwrap_or(WindowView::Mono)
}

/// The width and height of the top screen's picture in a view, and then of the bottom screen's.
#[wasm_bindgen]
pub fn screen_sizes(view: &str) -> Vec<usize> {
    [top_size(view_named(view)), BOTTOM].concat()
}

/// Each screen's corner and size in a window, as the desktop would place them.
#[wasm_bindgen]
pub fn lay_out(width: u32, height: u32, view: &str) -> Vec<usize> {
    let WindowLayout { top, bottom, .. } = WindowLayout::new([width, height], view_named(view));
    [top.corner, top.size, bottom.corner, bottom.size].concat()
}
