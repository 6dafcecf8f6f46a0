//! Turns a drag anywhere outside the touch screen into a tilt of the C-stick.

use super::stylus::Pointer;
use crate::frontend::layout::WindowLayout;

/// A drag of this share of the top screen's height is a full tilt.
const FULL_TILT_SHARE: f64 = 0.3;

/// The pointer that is dragging, where it went down, and the tilt that it has made since.
#[derive(Default)]
pub struct DragStick(Option<(Pointer, [f64; 2], [f32; 2])>);

impl DragStick {
    pub fn press(&mut self, pointer: Pointer, point: [f64; 2], layout: &WindowLayout) {
        if !layout.touch_pixel(point).1 {
            self.0.get_or_insert((pointer, point, [0.0; 2]));
        }
    }

    pub fn drag(&mut self, pointer: Pointer, [x, y]: [f64; 2], layout: &WindowLayout) {
        if let Some((_, start, tilt)) = self.0.as_mut().filter(|(owner, ..)| *owner == pointer) {
            let reach = layout.top.size[1].max(1) as f64 * FULL_TILT_SHARE;
            *tilt = [x - start[0], start[1] - y].map(|way| (way / reach).clamp(-1.0, 1.0) as f32);
        }
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.0.take_if(|(owner, ..)| *owner == pointer);
    }

    pub fn tilt(&self) -> [f32; 2] {
        self.0.map_or([0.0; 2], |(.., tilt)| tilt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::platform::WindowView;

    #[test]
    fn a_drag_on_the_top_screen_tilts_the_c_stick_and_one_on_the_touch_screen_does_not() {
        let layout = &WindowLayout::new([400, 480], WindowView::Mono);
        let mut drag_stick = DragStick::default();
        for (y, tilt) in [(100.0, [0.5, 1.0]), (400.0, [0.0; 2])] {
            drag_stick.press(Pointer::Mouse, [200.0, y], layout);
            drag_stick.drag(Pointer::Mouse, [236.0, y - 90.0], layout);
            assert_eq!(drag_stick.tilt(), tilt);
            drag_stick.release(Pointer::Mouse);
            assert_eq!(drag_stick.tilt(), [0.0; 2]);
        }
    }
}
