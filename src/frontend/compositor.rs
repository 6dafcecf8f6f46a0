//! Turns the console's screens into the window's pixels: joins the eyes, and scales.
//!
//! A pixel is `0x00RRGGBB`.

use super::layout::{BOTTOM, PixelRect, WindowLayout, top_size};
use crate::app::platform::WindowView;
use crate::gpu::frame::RenderTarget;
use crate::gpu::pica::Pica;

/// The colour round the screens.
pub const BORDER_COLOUR: u32 = 0x00_06_0c_12;

/// Scratch buffers, reused from frame to frame.
#[derive(Default)]
pub struct Compositor {
    screen: Vec<u32>,
    eyes: [Vec<u32>; 2],
    scaler: Scaler,
}

impl Compositor {
    /// Draws both screens into a window's pixels, and leaves the rest of them alone.
    pub fn draw(&mut self, pica: &Pica, layout: &WindowLayout, window: &mut [u32]) {
        let WindowLayout {
            view, top, bottom, ..
        } = *layout;
        let stride = layout.window[0] as usize;
        self.top_pixels(pica, view);
        (self.scaler).scale(&self.screen, top_size(view), window, stride, top);
        self.bottom_pixels(pica, view);
        (self.scaler).scale(&self.screen, BOTTOM, window, stride, bottom);
    }

    /// The top screen's rows in a view, at its [`top_size`].
    pub fn top_pixels(&mut self, pica: &Pica, view: WindowView) -> &[u32] {
        let (screen, [left, right]) = (&mut self.screen, &mut self.eyes);
        if view == WindowView::Mono {
            pica.read_screen(RenderTarget::Left, screen);
            return screen;
        }
        pica.read_screen(RenderTarget::Left, left);
        pica.read_screen(RenderTarget::Right, right);
        screen.clear();
        let [width, _] = top_size(WindowView::Mono);
        for (left, right) in left.chunks_exact(width).zip(right.chunks_exact(width)) {
            if view == WindowView::Anaglyph {
                screen.extend(left.iter().zip(right).map(|(&a, &b)| anaglyph((a, b))));
            } else {
                screen.extend_from_slice(left);
                screen.extend_from_slice(right);
            }
        }
        screen
    }

    /// The bottom screen's rows in a view.
    pub fn bottom_pixels(&mut self, pica: &Pica, view: WindowView) -> &[u32] {
        pica.read_screen(RenderTarget::Bottom, &mut self.screen);
        // Through the glasses, green text would otherwise reach only one eye.
        if view == WindowView::Anaglyph {
            for pixel in &mut self.screen {
                *pixel = anaglyph((*pixel, *pixel));
            }
        }
        &self.screen
    }
}

/// A half-colour anaglyph. The sea has hardly any red, so the red channel gets the left eye's
/// brightness.
fn anaglyph((left, right): (u32, u32)) -> u32 {
    let [_, red, green, blue] = left.to_be_bytes().map(u32::from);
    let brightness = (77 * red + 150 * green + 29 * blue) >> 8;
    brightness << 16 | right & 0xffff
}

/// What a scaled pixel covers along one axis: a source pixel, and 256ths of the one after it.
#[derive(Clone, Copy)]
struct SourceSpan {
    first: usize,
    share: u32,
}

impl SourceSpan {
    fn all(from: usize, to: usize) -> impl Iterator<Item = Self> {
        (0..to).map(move |index| {
            let first = index * from / to;
            let beyond = ((index + 1) * from).saturating_sub((first + 1) * to);
            let share = (beyond * 256 / from) as u32;
            Self { first, share }
        })
    }
}

/// Scales by area, so pixels stay square and even, and blend only where one ends inside another.
#[derive(Default)]
struct Scaler {
    columns: Vec<SourceSpan>,
    /// The source's rows at their new width.
    wide: Vec<u32>,
}

impl Scaler {
    fn scale(
        &mut self,
        from: &[u32],
        size: [usize; 2],
        to: &mut [u32],
        stride: usize,
        area: PixelRect,
    ) {
        let [left, top] = area.corner;
        let [width, height] = area.size;
        self.columns.clear();
        self.columns.extend(SourceSpan::all(size[0], width));
        self.wide.clear();
        for row in from.chunks_exact(size[0]) {
            let pixel = |&SourceSpan { first, share }: &SourceSpan| match share {
                0 => row[first],
                _ => mix(row[first], row[first + 1], share),
            };
            self.wide.extend(self.columns.iter().map(pixel));
        }
        let row = |index: usize| &self.wide[index * width..][..width];
        for (y, SourceSpan { first, share }) in (top..).zip(SourceSpan::all(size[1], height)) {
            let out = &mut to[y * stride + left..][..width];
            if share == 0 {
                out.copy_from_slice(row(first));
            } else {
                for ((out, &above), &below) in out.iter_mut().zip(row(first)).zip(row(first + 1)) {
                    *out = mix(above, below, share);
                }
            }
        }
    }
}

/// Goes `share` 256ths of the way from one pixel to another.
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let lanes = |mask: u32| ((from & mask) * (256 - share) + (to & mask) * share) >> 8 & mask;
    lanes(0xff_00_ff) | lanes(0x00_ff_00)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(from: &[u32], from_size: [usize; 2], size: [usize; 2]) -> Vec<u32> {
        let mut to = vec![0; size[0] * size[1]];
        let corner = [0, 0];
        Scaler::default().scale(
            from,
            from_size,
            &mut to,
            size[0],
            PixelRect { corner, size },
        );
        to
    }

    #[test]
    fn a_whole_scale_repeats_pixels_exactly() {
        assert_eq!(scaled(&[1, 9], [2, 1], [4, 2]), [1, 1, 9, 9, 1, 1, 9, 9]);
    }

    #[test]
    fn a_fractional_scale_blends_only_at_the_seams() {
        let expected = [0, 0, 0x40_20_10, 0x80_40_20, 0x80_40_20];
        assert_eq!(scaled(&[0, 0x80_40_20], [2, 1], [5, 1]), expected);
        assert_eq!(scaled(&[0, 0x80_40_20], [1, 2], [1, 5]), expected);
    }

    #[test]
    fn every_view_fits_even_a_tiny_window() {
        let pica = Pica::new().unwrap();
        let mut compositor = Compositor::default();
        for view in [
            WindowView::Mono,
            WindowView::Anaglyph,
            WindowView::SideBySide,
        ] {
            for window in [[1, 1], [2, 900], [900, 3], [7, 7], [333, 401], [801, 961]] {
                let mut pixels = vec![BORDER_COLOUR; (window[0] * window[1]) as usize];
                let layout = WindowLayout::new(window, view);
                compositor.draw(&pica, &layout, &mut pixels);
                let covered = [layout.top, layout.bottom].map(|area| area.size[0] * area.size[1]);
                let drawn = pixels
                    .iter()
                    .filter(|&&pixel| pixel != BORDER_COLOUR)
                    .count();
                assert_eq!(drawn, covered[0] + covered[1]);
            }
        }
    }

    #[test]
    fn each_filter_of_the_glasses_passes_one_eye_even_in_water_with_no_red() {
        let water = 0x00_80_b0;
        assert_eq!(anaglyph((water, 0)), 0x5e_00_00);
        assert_eq!(anaglyph((0, 0xff_00_00 | water)), water);
        assert_eq!(anaglyph((0xff_ff_ff, 0xff_ff_ff)), 0xff_ff_ff);
    }
}
