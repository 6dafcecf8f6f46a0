//! A drag anywhere but on the touch screen, as the C-stick.

use super::Grip;
use super::layout::Layout;
use super::stylus::Pointer;

/// A drag of this share of the top screen's height is a full tilt.
const FULL_TILT_SHARE: f64 = 0.3;

/// What is dragging, where it went down, and the tilt that it has made since.
#[derive(Default)]
pub struct Nub(Option<(Pointer, [f64; 2], [f32; 2])>);

impl Nub {
    /// A pointer goes down, at a point of the window.
    pub fn press(&mut self, pointer: Pointer, point: [f64; 2], layout: &Layout) {
        if !layout.touch_pixel(point).1 {
            self.0.get_or_insert((pointer, point, [0.0; 2]));
        }
    }

    /// A pointer moves.
    pub fn slide(&mut self, pointer: Pointer, [x, y]: [f64; 2], layout: &Layout) {
        if let Some((_, start, tilt)) = self.0.as_mut().filter(|(owner, ..)| *owner == pointer) {
            let reach = layout.top.size[1].max(1) as f64 * FULL_TILT_SHARE;
            *tilt = [x - start[0], start[1] - y].map(|way| (way / reach).clamp(-1.0, 1.0) as f32);
        }
    }

    /// A pointer comes up.
    pub fn lift(&mut self, pointer: Pointer) {
        self.0.take_if(|(owner, ..)| *owner == pointer);
    }

    /// What it holds.
    pub fn grip(&self) -> Grip {
        Grip {
            c_stick: self.0.map_or([0.0; 2], |(.., tilt)| tilt),
            ..Grip::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::View;

    #[test]
    fn a_drag_on_the_top_screen_tilts_the_c_stick_and_one_on_the_touch_screen_does_not() {
        let (layout, mut nub) = (&Layout::new([400, 480], View::Mono), Nub::default());
        for (y, tilt) in [(100.0, [0.5, 1.0]), (400.0, [0.0; 2])] {
            nub.press(Pointer::Mouse, [200.0, y], layout);
            nub.slide(Pointer::Mouse, [236.0, y - 90.0], layout);
            assert_eq!(nub.grip().c_stick, tilt);
            nub.lift(Pointer::Mouse);
            assert_eq!(nub.grip(), Grip::default());
        }
    }
}
