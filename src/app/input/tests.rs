//! What a tick's events leave of the controls.

use super::*;

#[test]
fn a_press_or_touch_shorter_than_a_tick_counts_once() {
    let mut input = Input::default();
    let press = EventKind::Press(Buttons::A);
    let release = EventKind::Release(Buttons::A);
    input.tick_with(&[press, release, EventKind::Touch([5, 6]), EventKind::Untouch]);
    assert!(input.is_down(Buttons::A));
    assert_eq!(
        (input.tap, input.touch),
        (Some(Vec2::new(5.0, 6.0)), input.tap)
    );
    input.tick(&[]);
    assert_eq!(input, Input::default());
}

#[test]
fn the_last_move_of_a_flick_counts() {
    let mut input = Input::default();
    input.tick_with(&[EventKind::Touch([5, 6])]);
    input.tick_with(&[EventKind::Touch([50, 6]), EventKind::Untouch]);
    assert_eq!((input.tap, input.touch), (None, Some(Vec2::new(50.0, 6.0))));
}

/// The input after each tick of a script.
fn replay(script: &str, ticks: u32) -> Vec<Input> {
    let mut script = InputScript::parse(&crate::base::assets::TextFile::from_text(script)).unwrap();
    let mut input = Input::default();
    let after = |tick| {
        input.tick(&script.due(tick).collect::<Vec<_>>());
        input.clone()
    };
    (0..ticks).map(after).collect()
}

/// How many presses and taps a script comes to, where `+` and `-` work a button or the touch screen.
fn presses(edges: &str) -> [usize; 2] {
    [["+L", "-L"], ["touch 9 9", "untouch"]].map(|[down, up]| {
        let script = edges.replace('+', down).replace('-', up).replace(',', "\n");
        let is_press = |input: &&Input| !input.pressed.is_empty() || input.tap.is_some();
        replay(&script, 12).iter().filter(is_press).count()
    })
}

#[test]
fn a_contact_that_bounces_makes_one_press() {
    for edges in [
        "0.7 +, 0.9 -, 1.1 +, 6 -",
        "0 +, 6.1 -, 6.3 +, 6.5 -",
        "0 +, 6.8 -, 7.3 +, 7.8 -, 8.3 +, 8.4 -",
        "0 +, 6 -, 6 stall 4, 6 +, 6 stall 0, 6 -, 6 stall 0, 6 +, 6 -",
    ] {
        assert_eq!(presses(edges), [1, 1], "{edges}");
    }
}

#[test]
fn the_quickest_finger_and_a_script_in_whole_ticks_lose_no_press() {
    for edges in [
        "0 +, 1 -, 2 +, 3 -",
        "0 +, 1 -, 1 +, 2 -",
        "0 +, 1.5 -, 2.3 +, 3 -",
        "0 +, 1.5 -, 1.6 stall 80, 1.6 +, 3 -",
        "0.5 -, 1 +, 2 -, 4 +",
    ] {
        assert_eq!(presses(edges), [2, 2], "{edges}");
    }
}

#[test]
fn a_drag_goes_on_through_a_bounce_and_ends_once_it_has_settled() {
    let script = "0 touch 9 9\n1.9 untouch\n2.1 touch 12 9\n3.9 untouch";
    let touches = replay(script, 5).into_iter().map(|it| it.touch.is_some());
    assert!(touches.eq([true, true, true, true, false]));
}

#[test]
fn what_was_forgotten_does_not_come_back_by_bouncing() {
    let script = "0 +A\n0 touch 9 9\n1 suspend\n2.7 -A\n2.7 untouch\n2.9 +A\n2.9 touch 9 9\n\
        3.1 -A\n3.1 untouch\n5 +A\n5 touch 9 9";
    let down = |input: Input| [input.is_down(Buttons::A), input.touch.is_some()];
    let expected = [true, false, false, false, false, true].map(|is_down| [is_down; 2]);
    assert!(replay(script, 6).into_iter().map(down).eq(expected));
}

#[test]
fn sticks_that_rest_off_centre_are_centred_even_while_the_other_axis_is_pushed() {
    let inputs = replay("0 pad 0.2 -0.23\n0 cstick -0.14 0.2\n1 pad 0.2 1", 2);
    let rest = &inputs[0];
    assert_eq!([rest.pad, rest.pad_reach, rest.c_stick], [Vec2::ZERO; 3]);
    assert_eq!(inputs[1].pad, Vec2::Y);
}
