//! The mouse, or one finger, as the stylus.

use std::time::Duration;

use crate::frontend::layout::WindowLayout;

/// A finger's touch is played at least this long after the last lift. Any sooner, it would be taken
/// for a bounce, or fall in the same tick.
pub const FINGER_GAP: Duration = Duration::from_millis(20);

/// Something that can press the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The mouse, with its left button.
    Mouse,
    /// A finger, by the number that the system gave it.
    Finger(u64),
}

/// The pointer that presses the touch screen, and its pixel. The console senses one touch, so the
/// first pointer keeps it, unless another [rolls over](Self::roll_over) it.
#[derive(Default)]
pub struct Stylus(Option<(Pointer, [u16; 2])>);

impl Stylus {
    /// Starts a touch, if `point` in the window is on the touch screen.
    pub fn press(&mut self, pointer: Pointer, point: [f64; 2], layout: &WindowLayout) {
        if let (pixel, true) = layout.touch_pixel(point) {
            self.0.get_or_insert((pointer, pixel));
        }
    }

    /// Lifts the touch if `point` is on the touch screen, and returns whether there was one. Two thumbs
    /// that type overlap, so each must lift the one before.
    pub fn roll_over(&mut self, point: [f64; 2], layout: &WindowLayout) -> bool {
        self.0.take_if(|_| layout.touch_pixel(point).1).is_some()
    }

    /// Moves the touch. A drag that leaves the screen runs along its edge.
    pub fn drag(&mut self, pointer: Pointer, point: [f64; 2], layout: &WindowLayout) {
        if let Some((_, pixel)) = self.0.as_mut().filter(|(owner, _)| *owner == pointer) {
            *pixel = layout.touch_pixel(point).0;
        }
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.0.take_if(|(owner, _)| *owner == pointer);
    }

    pub fn pixel(&self) -> Option<[u16; 2]> {
        self.0.map(|(_, pixel)| pixel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::platform::WindowView;

    #[test]
    fn a_drag_must_start_on_the_touch_screen_and_is_then_kept_on_it() {
        let layout = &WindowLayout::new([400, 480], WindowView::Mono);
        let mut stylus = Stylus::default();
        stylus.press(Pointer::Mouse, [200.0, 100.0], layout);
        stylus.drag(Pointer::Mouse, [200.0, 300.0], layout);
        assert_eq!(stylus.pixel(), None);
        stylus.press(Pointer::Mouse, [200.0, 300.0], layout);
        stylus.drag(Pointer::Mouse, [-50.0, 9000.0], layout);
        assert_eq!(stylus.pixel(), Some([0, 239]));
    }

    #[test]
    fn a_second_finger_neither_moves_nor_lifts_the_first() {
        let layout = &WindowLayout::new([400, 480], WindowView::Mono);
        let mut stylus = Stylus::default();
        stylus.press(Pointer::Finger(1), [50.0, 250.0], layout);
        stylus.press(Pointer::Finger(2), [200.0, 300.0], layout);
        stylus.drag(Pointer::Finger(2), [210.0, 300.0], layout);
        stylus.release(Pointer::Finger(2));
        assert_eq!(stylus.pixel(), Some([10, 10]));
        stylus.release(Pointer::Finger(1));
        assert_eq!(stylus.pixel(), None);
    }
}
