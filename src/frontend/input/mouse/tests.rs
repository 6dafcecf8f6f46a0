//! Tests of when the mouse is captured, with a window that obeys at once.

use super::super::device_event::{GamepadButtons, GamepadState};
use super::*;
use crate::app::game::testing::{press, report, start, step};
use crate::app::platform::WindowView;
use crate::base::testing::FakeSdCard;

const TOP: [f64; 2] = [200.0, 100.0];
/// The middle of the touch screen.
const PANEL: [f64; 2] = [200.0, 340.0];

struct Rig {
    game: Game,
    mouse: Mouse,
    /// All that the game has been sent.
    sent: Vec<EventKind>,
    is_window_refused: bool,
}

impl Rig {
    fn new(options: &str) -> Self {
        Self {
            game: start(&FakeSdCard::default(), options),
            mouse: Mouse::default(),
            sent: Vec::new(),
            is_window_refused: false,
        }
    }

    /// Plays a tick with an event, and returns whether the mouse used it up.
    fn send(&mut self, event: DeviceEvent) -> bool {
        let layout = &WindowLayout::new([400, 480], WindowView::Mono);
        let mut kinds = Vec::new();
        let is_used = (self.mouse).handle(&event, &self.game, layout, |it| kinds.push(it));
        self.mouse.update(&self.game, |it| kinds.push(it));
        step(&mut self.game, &kinds);
        self.sent.extend(kinds);
        self.mouse.update(&self.game, |it| self.sent.push(it));
        let captures = self.mouse.is_wanted() && !self.is_window_refused;
        if captures != self.is_captured() {
            self.send(DeviceEvent::MouseCaptured(captures));
        }
        is_used
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.send(DeviceEvent::Focus(true)));
    }

    fn click(&mut self, point: [f64; 2]) -> bool {
        self.send(DeviceEvent::MouseAt(point));
        let is_used = self.send(DeviceEvent::MouseDown(MouseButton::Left));
        self.send(DeviceEvent::MouseUp(MouseButton::Left));
        is_used
    }

    fn press(&mut self, moves: &str) {
        press(&mut self.game, moves);
        self.wait(1);
    }

    fn is_captured(&self) -> bool {
        self.mouse.captured_at.is_some()
    }
}

#[test]
fn a_player_who_never_clicks_is_not_captured_and_is_offered_it_only_while_the_mouse_moves() {
    let mut rig = Rig::new("--scene reef");
    rig.wait(5);
    assert_eq!(rig.sent, []);
    rig.send(DeviceEvent::MouseAt(TOP));
    rig.send(DeviceEvent::MouseMotion([9.0, 9.0]));
    rig.wait(OFFER_TICKS);
    let states = [MouseState::Hovering, MouseState::Free];
    assert_eq!(rig.sent, states.map(EventKind::Pointer));
    assert!(rig.click(PANEL) && !rig.is_captured());
}

#[test]
fn the_click_that_captures_does_not_fire_and_the_next_one_does() {
    let mut rig = Rig::new("--scene reef");
    assert!(rig.click(TOP) && rig.is_captured());
    assert_eq!(rig.mouse.reported, MouseState::Grabbed);
    assert!(!rig.click(PANEL));
    rig.wait(ADVICE_TICKS);
    assert_eq!(rig.mouse.reported, MouseState::Captured);
}

#[test]
fn how_to_free_the_mouse_is_still_told_after_the_cutscene_in_which_it_was_captured() {
    let mut rig = Rig::new("--scene mission-1");
    rig.click(TOP);
    let mut ticks = 0;
    while rig.game.input_context().mode == InputMode::Cutscene {
        rig.wait(1);
        ticks += 1;
    }
    assert!(ticks > ADVICE_TICKS / 2, "{ticks}");
    rig.wait(ADVICE_TICKS - 2);
    assert_eq!(rig.mouse.reported, MouseState::Grabbed);
    rig.wait(4);
    assert_eq!(rig.mouse.reported, MouseState::Captured);
}

#[test]
fn menus_free_the_mouse_and_play_takes_it_back_unless_the_player_has_freed_it() {
    let mut rig = Rig::new("--scene reef");
    rig.press("START");
    assert!(!rig.click(TOP) && rig.click(PANEL) && !rig.is_captured());
    rig.press("START");
    assert!(rig.is_captured());
    rig.wait(30);
    rig.mouse.toggle_capture();
    rig.wait(2);
    assert!(!rig.is_captured() && report(&rig.game)["screen"] == "voyage");
    rig.press("START");
    rig.click(PANEL);
    rig.press("START");
    assert!(!rig.is_captured());
    assert!(rig.click(TOP) && rig.is_captured());
}

#[test]
fn a_player_who_goes_on_through_the_menus_with_a_gamepad_is_not_captured() {
    let mut rig = Rig::new("--scene reef");
    rig.press("START");
    rig.click(PANEL);
    let state = GamepadState {
        buttons: GamepadButtons::SOUTH,
        ..GamepadState::default()
    };
    rig.send(DeviceEvent::Gamepad(0, state));
    rig.press("START");
    assert!(!rig.is_captured() && report(&rig.game)["screen"] == "voyage");
}

#[test]
fn a_mouse_that_the_browser_takes_back_pauses_and_is_offered_again_until_it_is_granted() {
    let mut rig = Rig::new("--scene reef");
    rig.click(TOP);
    rig.wait(OBEY_TICKS);
    rig.is_window_refused = true;
    rig.wait(1);
    assert_eq!(report(&rig.game)["screen"], "pause");
    rig.press("START");
    rig.wait(OBEY_TICKS);
    rig.send(DeviceEvent::MouseAt(TOP));
    assert!(rig.mouse.is_wanted() && rig.mouse.reported == MouseState::Hovering);
    assert!(rig.send(DeviceEvent::MouseDown(MouseButton::Left)));
    rig.send(DeviceEvent::MouseAt([236.0, 100.0]));
    assert_eq!(rig.mouse.c_stick(), [0.5, 0.0]);
}

#[test]
fn a_heists_cutscene_and_a_lesson_leave_the_mouse_free() {
    let mut rig = Rig::new("--scene salvage-1");
    assert!(rig.click(PANEL) && !rig.is_captured());
    rig.press("B");
    assert!(rig.is_captured());
    let mut rig = Rig::new("--scene morse-school");
    assert!(rig.click(PANEL) && !rig.click(TOP) && !rig.is_captured());
}

#[test]
fn fractions_of_a_count_add_up_and_nonsense_moves_nothing_afterwards() {
    let mut rig = Rig::new("--scene reef");
    rig.click(TOP);
    rig.send(DeviceEvent::MouseMotion([f64::NAN, f64::INFINITY]));
    rig.sent.clear();
    (0..8).for_each(|_| _ = rig.send(DeviceEvent::MouseMotion([0.25, 0.0])));
    rig.send(DeviceEvent::MouseMotion([0.0, 7.0]));
    assert_eq!(rig.sent, [[1, 0], [1, 0], [0, -7]].map(EventKind::Mouse));
}
