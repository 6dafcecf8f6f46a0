//! A menu's buttons, and how the focus moves among them.

use glam::Vec2;

use crate::app::input::{Buttons, Input, apply_dead_zone};
use crate::app::ui::shape::Shape;
use crate::base::maths::FastMinMax;

/// A direction that is held repeats after this long, and then this often.
const REPEAT_TICKS: [u32; 2] = [22, 6];
/// The Circle Pad points once it is past the first tilt, and until it is back inside the second.
const TILTS: [f32; 2] = [apply_dead_zone(0.55), apply_dead_zone(0.35)];

/// How a button responds to input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonRole<A> {
    /// Acts at once, on A or a touch.
    Plain,
    /// An item of a list: the first touch only gives it the focus.
    Item,
    /// A tab at the top of a page, which L and R also work.
    Tab,
    /// A button that also has an action for left and one for right.
    Stepper(A, A),
    /// Responds only to a touch, and never has the focus.
    TouchOnly,
}

/// A place on the touch screen that does something.
#[derive(Clone, Copy, Debug)]
pub struct MenuButton<A> {
    pub shape: Shape,
    pub role: ButtonRole<A>,
    pub action: A,
    /// The action in a word, for the footer.
    pub verb: &'static str,
}

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

const DIRECTIONS: [(Direction, Buttons, Vec2); 4] = [
    (Direction::Up, Buttons::UP, Vec2::NEG_Y),
    (Direction::Down, Buttons::DOWN, Vec2::Y),
    (Direction::Left, Buttons::LEFT, Vec2::NEG_X),
    (Direction::Right, Buttons::RIGHT, Vec2::X),
];

/// Turns the +Control Pad and the Circle Pad into steps of the focus, which repeat while held.
#[derive(Clone, Copy, Debug, Default)]
pub struct FocusNavigator {
    held: Option<(Direction, u32)>,
    /// Whether what is held was meant for something else, and must be let go first.
    is_stale: bool,
}

impl FocusNavigator {
    /// A navigator that ignores whatever is held already.
    pub const IGNORING_HELD: Self = Self {
        held: None,
        is_stale: true,
    };

    /// The direction to step in this tick, if any.
    pub fn tick(&mut self, input: &Input) -> Option<Direction> {
        let pad = input.pad * Vec2::new(1.0, -1.0);
        let before = self.held.take();
        let pressed = DIRECTIONS
            .iter()
            .find(|(_, button, _)| input.pressed.contains(*button));
        let kept = before.filter(|&(direction, _)| {
            let (_, button, way) = DIRECTIONS[direction as usize];
            input.held.contains(button) || pad.dot(way) > TILTS[1]
        });
        let leaning = |pad: Vec2| {
            DIRECTIONS.iter().find(|(.., way)| {
                pad.dot(*way) > TILTS[0] && pad.dot(*way) >= pad.perp_dot(*way).abs()
            })
        };
        // A key can go down and up within a tick. A pad that springs back from one step makes no
        // other.
        let flicked = leaning(input.pad_reach * Vec2::new(1.0, -1.0)).filter(|_| before.is_none());
        let tilted = leaning(pad).or(flicked);
        self.is_stale &= tilted.is_some() && pressed.is_none();
        self.held = (pressed.map(|&(direction, ..)| (direction, 0)))
            .or(kept.map(|(direction, ticks)| (direction, ticks.saturating_add(1))))
            .or(tilted
                .filter(|_| !self.is_stale)
                .map(|&(direction, ..)| (direction, 0)));
        let (direction, ticks) = self.held?;
        let repeats = ticks
            .checked_sub(REPEAT_TICKS[0])
            .is_some_and(|past| past % REPEAT_TICKS[1] == 0);
        (ticks == 0 || repeats).then_some(direction)
    }
}

/// The button that lies in a direction from another, wrapping round the screen's edge if need be.
pub fn neighbour<A>(buttons: &[MenuButton<A>], from: usize, direction: Direction) -> Option<usize> {
    let way = DIRECTIONS[direction as usize].2;
    let here = buttons.get(from)?.shape;
    let cost = |button: &MenuButton<A>| {
        let offset = button.shape.centre - here.centre;
        let (along, aside) = (offset.dot(way), offset.perp_dot(way).abs());
        let gap = (aside - (button.shape.half + here.half).dot(way.perp().abs())).at_least(0.0);
        let is_in_reach = along.abs() > 1.0
            && (way.x == 0.0 || gap == 0.0)
            && !matches!(button.role, ButtonRole::TouchOnly);
        is_in_reach
            .then_some(along + if along < 0.0 { 1000.0 } else { 0.0 } + gap * 0.2 + aside * 0.01)
    };
    let costs = buttons
        .iter()
        .enumerate()
        .filter_map(|(index, button)| Some((index, cost(button)?)));
    costs
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::EventKind;

    #[test]
    fn a_tilt_shorter_than_a_tick_nudges_once_and_a_pad_that_springs_back_does_not() {
        let mut input = Input::default();
        let mut navigator = FocusNavigator::default();
        let mut tick = |ups: &[i16]| {
            input.tick_with(
                &ups.iter()
                    .map(|&up| EventKind::Pad([0, up]))
                    .collect::<Vec<_>>(),
            );
            navigator.tick(&input)
        };
        assert_eq!([tick(&[1000, 0]), tick(&[])], [Some(Direction::Up), None]);
        assert_eq!(
            [tick(&[-1000]), tick(&[-900, 0])],
            [Some(Direction::Down), None]
        );
    }
}
