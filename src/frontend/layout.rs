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
/// Beside the top screen, the panel's scale is between these shares of the top screen's.
const PANEL_SHARES: [f64; 2] = [0.5, 0.75];
/// A new window's top screen has this scale, if the monitor has the room.
const OPENING_SCALE: f64 = 3.0;
/// A new window leaves the rest of the monitor to its title bar and the desktop's panels.
const MONITOR_SHARE: f64 = 0.9;

/// A rectangle of the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    /// The top left corner.
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

/// The screens in a window, centred: the bottom one beside the top one in a wide window, and
/// otherwise under it.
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
        let room = window.map(f64::from);
        let under = sharp(scale_to_fit(room, stacked_size(view)));
        let beside = Some(scales_beside(room, view))
            .filter(|&[top, panel]| top > under && panel >= under.min(1.0));
        let [top_scale, bottom_scale] = beside.unwrap_or([under; 2]);
        // The small addition keeps a side that should fill the window from falling a pixel short.
        let scaled =
            |size: [usize; 2], scale: f64| size.map(|side| (side as f64 * scale + 1e-6) as usize);
        let sizes = [
            scaled(top_size(view), top_scale),
            scaled(BOTTOM, bottom_scale),
        ];
        let along = if beside.is_some() { 0 } else { 1 };
        let mut next = (window[along] as usize - sizes[0][along] - sizes[1][along]) / 2;
        let [top, bottom] = sizes.map(|size| {
            let mut corner = [0, 1].map(|axis| (window[axis] as usize - size[axis]) / 2);
            corner[along] = next;
            next += size[along];
            PixelRect { corner, size }
        });
        Self {
            window,
            view,
            top,
            bottom,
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

/// A new window's size in real pixels, at this many to a logical one: the size that it was `left` at,
/// or else a wide one. Either is cut down to fit the monitor.
pub fn opening_size(
    view: WindowView,
    left: Option<[u16; 2]>,
    monitor: Option<[u32; 2]>,
    density: f64,
) -> [f64; 2] {
    let monitor = monitor.filter(|size| !size.contains(&0));
    let monitor = monitor.map_or([f64::MAX; 2], |size| size.map(f64::from));
    if let Some(left) = left {
        return [0, 1].map(|axis| (f64::from(left[axis]) * density).min(monitor[axis]));
    }
    // Two eyes side by side are wide enough already, and are viewed from their middle.
    let whole = match view {
        WindowView::SideBySide => stacked_size(view),
        _ => wide_size(view),
    };
    let most = sharp(scale_to_fit(
        monitor.map(|side| side * MONITOR_SHARE),
        whole,
    ));
    let scale = (OPENING_SCALE * density).round().min(most);
    whole.map(|side| (side * scale).round())
}

/// Both screens, one over the other.
fn stacked_size(view: WindowView) -> [f64; 2] {
    [top_size(view)[0], TOP[1] + BOTTOM[1]].map(|side| side as f64)
}

/// The top screen, with the panel beside it at its smallest.
fn wide_size(view: WindowView) -> [f64; 2] {
    let [width, height] = top_size(view).map(|side| side as f64);
    [width + BOTTOM[0] as f64 * PANEL_SHARES[0], height]
}

/// The scales of the top screen, and of the panel in the room that is left beside it.
fn scales_beside(room: [f64; 2], view: WindowView) -> [f64; 2] {
    let top = sharp(scale_to_fit(room, wide_size(view)));
    let left_over = room[0] - top_size(view)[0] as f64 * top;
    [
        top,
        sharp((left_over / BOTTOM[0] as f64).min(top * PANEL_SHARES[1])),
    ]
}

fn scale_to_fit(room: [f64; 2], size: [f64; 2]) -> f64 {
    (room[0] / size[0]).min(room[1] / size[1])
}

/// The whole scale below `most`, if that wastes little.
fn sharp(most: f64) -> f64 {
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
        let upright = WindowLayout::new([1000, 1080], WindowView::Mono);
        assert_eq!(
            (upright.top.corner, upright.top.size),
            ([100, 60], [800, 480])
        );
        assert_eq!(upright.bottom.corner, [180, 540]);
        assert_eq!(
            WindowLayout::new([700, 720], WindowView::Mono).top.size,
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
    fn a_wide_window_gives_the_top_screen_most_of_the_room_with_the_panel_beside_it() {
        let full_hd = WindowLayout::new([1920, 1080], WindowView::Mono);
        assert_eq!(
            (full_hd.top.corner, full_hd.top.size),
            ([40, 180], [1200, 720])
        );
        assert_eq!(
            (full_hd.bottom.corner, full_hd.bottom.size),
            ([1240, 300], [640, 480])
        );
        for window in [
            [1280, 720],
            [1366, 768],
            [1440, 900],
            [2560, 1440],
            [3440, 1440],
            [3840, 2160],
        ] {
            let WindowLayout { top, bottom, .. } = WindowLayout::new(window, WindowView::Mono);
            assert_eq!(bottom.corner[0], top.corner[0] + top.size[0], "{window:?}");
            assert!(top.size[0] * 10 >= window[0] as usize * 6, "{window:?}");
            assert!(bottom.size[0] >= BOTTOM[0], "{window:?}");
        }
    }

    #[test]
    fn the_panel_goes_under_the_top_screen_where_it_would_be_too_small_to_read_beside_it() {
        let WindowLayout { top, bottom, .. } = WindowLayout::new([900, 500], WindowView::Mono);
        assert_eq!(
            (bottom.corner[1], bottom.size),
            (top.corner[1] + top.size[1], BOTTOM)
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
    fn a_new_window_opens_wide_and_at_triple_size_if_the_monitor_has_the_room() {
        let size = |monitor, density| opening_size(WindowView::Mono, None, monitor, density);
        assert_eq!(size(Some([1920, 1080]), 1.0), [1680.0, 720.0]);
        assert_eq!(size(None, 1.0), [1680.0, 720.0]);
        assert_eq!(size(Some([3840, 2160]), 2.0), [3360.0, 1440.0]);
        assert_eq!(size(Some([1366, 768]), 1.0), [1120.0, 480.0]);
    }

    #[test]
    fn a_window_opens_as_it_was_left_unless_the_monitor_is_now_too_small() {
        let size = |monitor, density| {
            opening_size(WindowView::Mono, Some([1500, 700]), Some(monitor), density)
        };
        assert_eq!(size([3840, 2160], 2.0), [3000.0, 1400.0]);
        assert_eq!(size([1366, 768], 1.0), [1366.0, 700.0]);
    }
}
