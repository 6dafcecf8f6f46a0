//! Where the screens lie in the window, and which pixel of the touch screen a pointer is on.

use crate::app::input::TOUCH_SIZE;
use crate::app::platform::WindowView;
use crate::render::TOP_SIZE;

/// The top screen's width and height.
pub const TOP: [usize; 2] = [TOP_SIZE.x as usize, TOP_SIZE.y as usize];
/// The bottom screen's width and height.
pub const BOTTOM: [usize; 2] = [TOUCH_SIZE[0] as usize, TOUCH_SIZE[1] as usize];
/// A whole scale is sharper, and is taken if it is at least this share of the largest that fits.
const WHOLE_SCALE_SHARE: f64 = 0.85;
/// A new window leaves the rest of the monitor to its title bar and the desktop's panels.
const MONITOR_SHARE: f64 = 0.9;

/// A rectangle of the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    /// The top left corner.
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

/// The screens in a window: top over bottom, centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowLayout {
    /// The window's width and height.
    pub window: [u32; 2],
    /// How the top screen is shown.
    pub view: WindowView,
    /// The top screen, or both its eyes if they are side by side.
    pub top: PixelRect,
    pub bottom: PixelRect,
}

impl WindowLayout {
    /// Fits the screens to a window of any size.
    pub fn new(window: [u32; 2], view: WindowView) -> Self {
        let scale = scale_within(window.map(f64::from), view);
        let [width, height] = window.map(|side| side as usize);
        // The small addition keeps a side that should fill the window from falling a pixel short.
        let scaled = |size: [usize; 2]| size.map(|side| (side as f64 * scale + 1e-6) as usize);
        let (top, bottom) = (scaled(top_size(view)), scaled(BOTTOM));
        let margin = (height - top[1] - bottom[1]) / 2;
        let centred = |size: [usize; 2], y| PixelRect {
            corner: [(width - size[0]) / 2, y],
            size,
        };
        Self {
            window,
            view,
            top: centred(top, margin),
            bottom: centred(bottom, margin + top[1]),
        }
    }

    /// The pixel of the touch screen that is nearest to a point, and whether the point is on it.
    pub fn touch_pixel(&self, point: [f64; 2]) -> ([u16; 2], bool) {
        let PixelRect { corner, size } = self.bottom;
        let shares = [0, 1].map(|axis| (point[axis] - corner[axis] as f64) / size[axis] as f64);
        let pixel = [0, 1].map(|axis| {
            ((shares[axis] * BOTTOM[axis] as f64 + 1e-6) as u16).min(TOUCH_SIZE[axis] - 1)
        });
        (pixel, shares.iter().all(|share| (0.0..1.0).contains(share)))
    }
}

/// The size of the picture that a view makes of the top screen.
pub fn top_size(view: WindowView) -> [usize; 2] {
    let eyes = if view == WindowView::SideBySide { 2 } else { 1 };
    [TOP[0] * eyes, TOP[1]]
}

/// A new window's size in real pixels: twice the console's, if the monitor has the room.
pub fn opening_size(view: WindowView, monitor: Option<[u32; 2]>, density: f64) -> [f64; 2] {
    let room = monitor
        .filter(|size| !size.contains(&0))
        .map(|size| scale_within(size.map(|side| f64::from(side) * MONITOR_SHARE), view));
    let scale = (2.0 * density).round().min(room.unwrap_or(f64::MAX));
    whole_size(view).map(|side| (side * scale).round())
}

fn whole_size(view: WindowView) -> [f64; 2] {
    [top_size(view)[0], TOP[1] + BOTTOM[1]].map(|side| side as f64)
}

fn scale_within([width, height]: [f64; 2], view: WindowView) -> f64 {
    let whole = whole_size(view);
    let most = (width / whole[0]).min(height / whole[1]);
    if most.floor() >= most * WHOLE_SCALE_SHARE {
        most.floor()
    } else {
        most
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_scale_is_taken_only_where_it_wastes_little() {
        let full_hd = WindowLayout::new([1920, 1080], WindowView::Mono);
        assert_eq!(
            (full_hd.top.corner, full_hd.top.size),
            ([560, 60], [800, 480])
        );
        assert_eq!(full_hd.bottom.corner, [640, 540]);
        assert_eq!(
            WindowLayout::new([1280, 720], WindowView::Mono).top.size,
            [600, 360]
        );
        assert_eq!(
            WindowLayout::new([800, 960], WindowView::SideBySide)
                .top
                .size,
            [800, 240]
        );
    }

    #[test]
    fn the_screens_stay_inside_a_window_of_any_size() {
        let sides = || (0..12).chain((12..4000).step_by(37));
        for window in sides().flat_map(|width| sides().map(move |height| [width, height])) {
            for view in [WindowView::Mono, WindowView::SideBySide] {
                let layout = WindowLayout::new(window, view);
                for PixelRect { corner, size } in [layout.top, layout.bottom] {
                    assert!((0..2).all(|axis| corner[axis] + size[axis] <= window[axis] as usize));
                }
            }
        }
    }

    #[test]
    fn a_point_maps_to_the_nearest_pixel_of_the_touch_screen() {
        let layout = WindowLayout::new([800, 960], WindowView::Mono);
        assert_eq!(layout.touch_pixel([80.0, 480.0]), ([0, 0], true));
        assert_eq!(layout.touch_pixel([719.0, 959.0]), ([319, 239], true));
        assert_eq!(layout.touch_pixel([720.0, 100.0]), ([319, 0], false));
        assert!(
            !WindowLayout::new([0, 0], WindowView::Mono)
                .touch_pixel([0.0; 2])
                .1
        );
    }

    #[test]
    fn a_window_opens_at_double_size_if_the_monitor_has_the_room() {
        let size = |monitor, density| opening_size(WindowView::Mono, monitor, density);
        assert_eq!(size(Some([1920, 1080]), 1.0), [800.0, 960.0]);
        assert_eq!(size(None, 1.0), [800.0, 960.0]);
        assert_eq!(size(Some([3840, 2160]), 2.0), [1600.0, 1920.0]);
        assert_eq!(size(Some([1366, 768]), 1.0), [576.0, 691.0]);
    }
}
