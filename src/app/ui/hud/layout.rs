//! Where the HUD's boxes go, and which parts of the screen a frame has used.
//!
//! ```text
//! | clock, count      compass        score |
//! | task                                   |
//! |        a warning, or two notices       |
//! | chat      |              |        feed |
//! |           |   the fight  |             |
//! | kick vote |              |    captions |
//! | gauges    |  own boat    |       tubes |   These rise while the radio speaks.
//! | portrait, radio                        |
//! ```
//!
//! Each box claims its place as it is drawn, the most important first, and one whose place is taken
//! is left out. Enemies' markers are then drawn over the boxes, and labels go where there is room.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::app::ui::shape::Shape;
use crate::base::maths::FastMinMax;
use crate::render::TOP_SIZE;

/// No box enters this, but for the name of the place as a scene opens.
pub const FIGHT: Shape = Shape::rectangle(138.0, 69.0, 124.0, 140.0);
/// The counters, the compass, the score and the task.
pub const TOP_BAND: Shape = Shape::rectangle(0.0, 0.0, 400.0, 34.0);
/// A warning fills this. Otherwise it has the two rows below.
pub const HEADLINE: Shape = Shape::rectangle(66.0, 34.0, 268.0, 34.0);
pub const NOTICE_ROW: Shape = Shape::rectangle(66.0, 36.0, 268.0, 13.0);
pub const HINT_ROW: Shape = Shape::rectangle(66.0, 51.0, 268.0, 13.0);
/// The two sides, between the headline and the gauges when those have risen.
pub const LEFT_COLUMN: Shape = Shape::rectangle(2.0, 70.0, 134.0, 97.0);
pub const RIGHT_COLUMN: Shape = Shape::rectangle(264.0, 70.0, 134.0, 97.0);

/// A label that would have to rise further than this is left out: nobody could tell whose it was.
const MAX_LIFT_PX: f32 = 26.0;
/// More than a crowded screen has. Beyond that there are no more labels.
const MAX_SHAPES: usize = 48;

/// The top `height` pixels of a shape.
pub fn top_of(shape: Shape, height: f32) -> Shape {
    let corner = shape.corner();
    Shape::rectangle(corner.x, corner.y, shape.half.x * 2.0, height)
}

pub fn bottom_of(shape: Shape, height: f32) -> Shape {
    let bottom = shape.centre.y + shape.half.y;
    Shape::rectangle(
        shape.corner().x,
        bottom - height,
        shape.half.x * 2.0,
        height,
    )
}

/// The parts of the screen that are taken.
#[derive(Default)]
pub struct Layout(ArrayVec<Shape, MAX_SHAPES>);

impl Layout {
    /// Takes the place of something that can't give way.
    #[inline(never)]
    pub fn reserve(&mut self, shape: Shape) {
        _ = self.0.try_push(shape);
    }

    /// Takes a place if it is free, and returns whether it was.
    #[inline(never)]
    pub fn claim(&mut self, shape: Shape) -> bool {
        self.is_free(shape) && self.0.try_push(shape).is_ok()
    }

    pub fn is_free(&self, shape: Shape) -> bool {
        self.obstacle(&shape).is_none()
    }

    /// Shapes that only touch do not count as overlapping.
    #[inline(never)]
    fn obstacle(&self, shape: &Shape) -> Option<&Shape> {
        self.0.iter().find(|other| {
            let overlap = other.half + shape.half - (other.centre - shape.centre).abs();
            overlap.x > 0.5 && overlap.y > 0.5
        })
    }

    /// Takes a place on the screen for a label of some size: over its subject, or else under it.
    #[inline(never)]
    pub fn place_label(&mut self, subject: Shape, size: Vec2) -> Option<Shape> {
        let half = size / 2.0;
        let x = (subject.centre.x.at_least(half.x)).at_most(TOP_SIZE.x - half.x);
        for way in [-1.0, 1.0] {
            let beside = |other: &Shape| other.centre.y + way * (other.half.y + half.y);
            let nearest = beside(&subject);
            let mut label = Shape::rectangle(0.0, 0.0, size.x, size.y).at(Vec2::new(x, nearest));
            while let Some(other) = self.obstacle(&label) {
                label.centre.y = beside(other);
            }
            let y = label.centre.y;
            if (y - nearest).abs() <= MAX_LIFT_PX && y >= half.y && y <= TOP_SIZE.y - half.y {
                return self.0.try_push(label).ok().map(|()| label);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_a_melee_stack_over_and_then_under_their_boat_and_one_too_many_is_left_out() {
        let mut layout = Layout::default();
        let boat = Shape::rectangle(100.0, 100.0, 20.0, 10.0);
        layout.reserve(boat);
        let tops = [(); 5].map(|()| {
            let label = layout.place_label(boat, Vec2::new(40.0, 14.0));
            label.map(|label| label.corner().y)
        });
        assert_eq!(
            tops,
            [Some(86.0), Some(72.0), Some(110.0), Some(124.0), None]
        );
    }

    #[test]
    fn a_label_steps_out_from_under_a_box_and_stays_on_the_screen() {
        let mut layout = Layout::default();
        layout.reserve(TOP_BAND);
        let boat = Shape::rectangle(390.0, 20.0, 10.0, 6.0);
        let label = layout.place_label(boat, Vec2::new(40.0, 10.0));
        assert_eq!(label, Some(Shape::rectangle(360.0, 34.0, 40.0, 10.0)));
    }
}
