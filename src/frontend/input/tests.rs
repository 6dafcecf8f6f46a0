//! Whole games, played with keys, a mouse and gamepads.

use serde_json::Value;

use super::*;
use crate::app::game::testing::{self as player, events_for, menu_text, step};
use crate::app::platform::{Buttons, WindowView};
use crate::base::testing::FakeSdCard;

struct Desk {
    card: FakeSdCard,
    game: Game,
    mapper: InputMapper,
    waiting: Vec<EventKind>,
    /// All that the game has been sent.
    sent: Vec<EventKind>,
}

impl Desk {
    fn new(options: &str) -> Self {
        Self::on(FakeSdCard::default(), options)
    }

    fn on(card: FakeSdCard, options: &str) -> Self {
        let mut game = player::start(&card, options);
        let mut desk = Self {
            mapper: InputMapper::new(&mut game),
            card,
            game,
            waiting: Vec::new(),
            sent: Vec::new(),
        };
        desk.wait(1);
        desk
    }

    /// Aboard, once the opening cutscene has been skipped.
    fn aboard() -> Self {
        let mut desk = Self::new("--scene salvage-1");
        while desk.game.input_context().mode != InputMode::Aboard {
            desk.tap("Backspace");
            assert!(desk.game.ticks() < 2000);
        }
        desk
    }

    fn send(&mut self, event: DeviceEvent) -> Option<WindowCommand> {
        let layout = WindowLayout::new([400, 480], WindowView::Mono);
        (self.mapper).handle(event, &mut self.game, &layout, |it| self.waiting.push(it))
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            (self.mapper).update(&mut self.game, |it| self.waiting.push(it));
            step(&mut self.game, &self.waiting);
            self.sent.append(&mut self.waiting);
        }
    }

    /// Presses a key of a US keyboard, by its W3C meaning.
    fn down(&mut self, name: &str) -> Option<WindowCommand> {
        let key = if name == "Space" { " " } else { name };
        self.send(DeviceEvent::KeyDown(KeyPress {
            code: code(name),
            key: key.into(),
            text: if key.len() == 1 { key } else { "" }.into(),
        }))
    }

    fn hold(&mut self, name: &str, ticks: u32) {
        self.down(name);
        self.wait(ticks);
        self.send(DeviceEvent::KeyUp(code(name)));
        self.wait(2);
    }

    fn tap(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.hold(name, 2));
    }

    fn tap_pad(&mut self, vendor: Option<u16>, button: GamepadButtons) {
        for buttons in [button, GamepadButtons::empty()] {
            let sticks = [[0.0; 2]; 2];
            self.send(DeviceEvent::Gamepad(
                0,
                GamepadState {
                    buttons,
                    sticks,
                    vendor,
                },
            ));
            self.wait(2);
        }
    }

    fn touch(&mut self, script: &str) {
        for one in player::moves(script) {
            self.waiting.extend(events_for(&self.game, one));
            self.wait(3);
        }
    }

    /// The console's buttons that have been pressed since the last call.
    fn take_presses(&mut self) -> Buttons {
        let press = |kind| match kind {
            EventKind::Press(button) => Some(button),
            _ => None,
        };
        self.sent.drain(..).filter_map(press).collect()
    }

    fn report(&self) -> Value {
        player::report(&self.game)
    }

    #[track_caller]
    fn assert_says(&self, words: &str) {
        let text = menu_text(&self.game);
        assert!(text.contains(words), "{text}");
    }
}

fn code(name: &str) -> String {
    if name.len() == 1 {
        format!("Key{}", name.to_uppercase())
    } else {
        name.into()
    }
}

#[test]
fn a_key_does_its_action_whichever_of_the_consoles_buttons_has_that() {
    let played = ["", "--set button_fire=ZL --set button_faster=DOWN"].map(|set| {
        let mut desk = Desk::new(&format!("--scene reef {set}"));
        desk.hold("w", 30);
        desk.tap("f");
        (desk.take_presses(), desk.report()["hash"].clone())
    });
    assert_eq!(played[0].0, Buttons::X | Buttons::A);
    assert_eq!(played[1].0, Buttons::DOWN | Buttons::ZL);
    assert_eq!(played[0].1, played[1].1);
}

#[test]
fn space_rises_even_with_y_inverted_and_the_up_arrow_then_dives() {
    let mut desk = Desk::new("--scene reef --set invert_y=on");
    desk.tap("Space ArrowUp");
    desk.sent
        .retain(|it| matches!(it, EventKind::Pad([_, y]) if *y != 0));
    assert_eq!(desk.sent, [[0, -1000], [0, 1000]].map(EventKind::Pad));
}

#[test]
fn the_left_button_fires_only_while_the_mouse_is_captured() {
    let mut desk = Desk::new("--scene reef");
    let presses = [false, true].map(|is_captured| {
        desk.send(DeviceEvent::MouseCaptured(is_captured));
        desk.send(DeviceEvent::MouseDown(MouseButton::Left));
        desk.send(DeviceEvent::MouseUp(MouseButton::Left));
        desk.wait(2);
        desk.take_presses()
    });
    assert_eq!(presses, [Buttons::empty(), Buttons::A]);
}

#[test]
fn the_masker_and_the_lock_together_are_not_the_ability() {
    let mut desk = Desk::new("--scene reef --record r");
    desk.down("x");
    desk.down("g");
    desk.wait(6);
    let recording = desk.game.recording().unwrap();
    assert!(
        recording.contains("+L\n") && recording.contains("+R\n"),
        "{recording}"
    );
}

#[test]
fn enter_opens_and_sends_a_message_and_the_periscopes_key_does_neither() {
    let mut desk = Desk::new("--scene battle-reef");
    desk.tap("Enter y p m v");
    assert_eq!(desk.take_presses(), Buttons::SELECT | Buttons::Y);
    desk.tap("Enter");
    assert_eq!(desk.report()["chat"][0], "E");
    assert_eq!(desk.take_presses(), Buttons::UP);
}

#[test]
fn the_paddles_dash_starts_a_message_though_its_console_button_is_the_locks() {
    let mut desk = Desk::new("--scene battle-reef --set paddle=on");
    desk.hold("u", 4);
    desk.tap("Enter");
    assert_eq!(desk.report()["chat"][0], "T");
}

#[test]
fn aboard_wasd_walks_and_w_never_ends_the_day() {
    let mut desk = Desk::aboard();
    desk.sent.clear();
    desk.down("d");
    desk.hold("w", 120);
    assert!(desk.sent.contains(&EventKind::Walk([1000, 1000])));
    assert_eq!(desk.take_presses(), Buttons::empty());
    desk.tap("e n Shift");
    assert_eq!(desk.take_presses(), Buttons::A | Buttons::X | Buttons::B);
}

#[test]
fn aboard_the_left_stick_walks_by_its_tilt_and_the_right_one_looks() {
    let mut desk = Desk::aboard();
    desk.sent.clear();
    let state = GamepadState {
        sticks: [[-0.4, 0.9], [0.3, 0.0]],
        ..GamepadState::default()
    };
    desk.send(DeviceEvent::Gamepad(0, state));
    desk.wait(1);
    let wanted = [
        EventKind::Device(Device::Xbox),
        EventKind::CStick([300, 0]),
        EventKind::Walk([-400, 900]),
    ];
    assert_eq!(desk.sent, wanted);
}

#[test]
fn the_key_that_closes_a_menu_does_nothing_at_sea_but_a_held_throttle_goes_on() {
    let mut desk = Desk::new("--scene reef");
    desk.down("w");
    desk.tap("Escape");
    desk.take_presses();
    desk.hold("Space", 10);
    assert!(!desk.sent.iter().any(|it| matches!(it, EventKind::Pad(_))));
    assert_eq!(desk.take_presses(), Buttons::A | Buttons::X);
}

#[test]
fn a_key_that_is_held_through_a_pause_does_not_act_twice() {
    let mut desk = Desk::new("--scene reef");
    desk.down("f");
    desk.tap("Escape");
    desk.take_presses();
    desk.tap("Escape");
    assert_eq!(desk.game.input_context().mode, InputMode::Sea);
    assert_eq!(desk.take_presses(), Buttons::START);
}

#[test]
fn a_player_who_moved_fire_to_x_in_the_first_release_still_fires_with_w_and_the_top_button() {
    let file = b"version = 1\nbutton_faster = \"A\"\nbutton_fire = \"X\"\n";
    let card = FakeSdCard::with_files(&[("d/settings.toml", file)]);
    let mut desk = Desk::on(card, "--scene reef");
    desk.tap("w");
    assert_eq!(desk.take_presses(), Buttons::X);
    desk.tap_pad(None, GamepadButtons::NORTH);
    assert_eq!(desk.take_presses(), Buttons::X);
    desk.tap("Space");
    assert_eq!(desk.take_presses(), Buttons::A);
    desk.game.close();
    assert_eq!(desk.card.bytes("d/settings.toml").unwrap(), file);
}

#[test]
fn on_dvorak_the_places_of_wasd_move_from_the_first_press_and_are_named_and_remembered() {
    let press = |desk: &mut Desk, code: &str, key: &str| {
        let [code, key, text] = [code, key, key].map(String::from);
        desk.send(DeviceEvent::KeyDown(KeyPress {
            code: code.clone(),
            key,
            text,
        }));
        desk.wait(2);
        desk.send(DeviceEvent::KeyUp(code));
        desk.wait(2);
    };
    let mut desk = Desk::new("--scene reef");
    press(&mut desk, "KeyW", ",");
    press(&mut desk, "KeyD", "e");
    assert!(desk.sent.contains(&EventKind::Pad([1000, 0])));
    assert_eq!(desk.take_presses(), Buttons::X);
    desk.game.close();

    let mut desk = Desk::on(desk.card.clone(), "--scene reef");
    desk.tap("Escape");
    desk.assert_says("Left mouse or U");
    desk.tap("Escape s Escape");
    desk.assert_says("Left mouse or F");

    let mut desk = Desk::new("--scene reef --set key_fire=E");
    press(&mut desk, "KeyS", "o");
    press(&mut desk, "KeyD", "e");
    assert_eq!(desk.take_presses(), Buttons::B | Buttons::A);
}

#[test]
fn a_key_with_no_job_is_mentioned_once_and_the_systems_keys_never() {
    let mut desk = Desk::new("--scene reef");
    desk.down("Alt");
    desk.tap("o");
    desk.send(DeviceEvent::KeyUp("Alt".into()));
    desk.tap("Meta F5 b h");
    desk.wait(600);
    desk.tap("b h");
    desk.sent.retain(|it| matches!(it, EventKind::Unbound(_)));
    assert_eq!(
        desk.sent,
        ['B', 'H'].map(Control::Character).map(EventKind::Unbound)
    );
}

#[test]
fn the_button_labelled_a_chooses_on_every_gamepad() {
    for (vendor, button, name) in [
        (None, GamepadButtons::SOUTH, "A Choose"),
        (Some(0x054c), GamepadButtons::SOUTH, "Cross Choose"),
        (Some(0x057e), GamepadButtons::EAST, "A Choose"),
    ] {
        let mut desk = Desk::new("--scene reef");
        desk.tap_pad(vendor, GamepadButtons::START);
        desk.assert_says(name);
        desk.tap_pad(vendor, button);
        assert_eq!(desk.game.input_context().mode, InputMode::Sea);
    }
}

#[test]
fn a_key_is_bound_in_the_menu_taken_from_its_old_job_kept_and_replayed() {
    let mut desk = Desk::new("--scene reef --record r");
    desk.tap("Escape");
    desk.touch("[Controls] [At sea] [F]");
    desk.tap("Meta");
    desk.assert_says("can't be bound");
    desk.tap("e");
    desk.assert_says("E was taken from Ability (At sea), which now has no key.");
    desk.tap("Enter");
    desk.tap_pad(None, GamepadButtons::LEFT_STICK);
    desk.tap("Escape Escape");
    desk.assert_says("Fire Left mouse or E");
    desk.tap("Escape");
    desk.take_presses();
    desk.tap("f e");
    assert_eq!(desk.take_presses(), Buttons::A);
    desk.game.close();
    let file = desk.card.bytes("d/settings.toml").unwrap();
    let lines = "version = 1\nkey_fire = \"Left mouse, E\"\npad_fire = \"LS\"\n";
    assert_eq!(String::from_utf8_lossy(&file), lines);

    let card = FakeSdCard::with_files(&[("r", desk.game.recording().unwrap().as_bytes())]);
    let mut replay = player::start(&card, "--scene reef --input r");
    let ticks_left = desk.game.ticks() - replay.ticks();
    player::wait(&mut replay, ticks_left);
    assert_eq!(player::report(&replay)["hash"], desk.report()["hash"]);
    assert_eq!(replay.settings(), desk.game.settings());
}

#[test]
fn the_menus_own_keys_can_be_neither_taken_nor_cleared() {
    let mut desk = Desk::new("");
    desk.touch("[Settings] [Buttons] [Window] [F11]");
    desk.tap("Enter");
    desk.assert_says("Enter is always Choose (Menus)");
    desk.tap("Escape ArrowUp x");
    desk.assert_says("Esc is always Pause (Window)");
    assert_eq!(desk.game.settings().keymap, Default::default());
    assert_eq!(desk.down("F11"), Some(WindowCommand::FullScreen));
}

#[test]
fn the_wheel_scrolls_through_the_whole_of_a_list_and_can_be_bound() {
    let mut desk = Desk::new("");
    desk.touch("[Settings] [Buttons] [At sea]");
    for _ in 0..2 * 8 {
        desk.send(DeviceEvent::Wheel(-0.5));
        desk.wait(1);
    }
    desk.wait(4);
    desk.assert_says("SETTINGS Masker");
    desk.tap("Enter");
    desk.send(DeviceEvent::Wheel(1.0));
    desk.wait(2);
    desk.assert_says("Wheel ↑ was taken from Zoom in");
    desk.tap("y");
    desk.assert_says("Wheel ↑ goes back to Zoom in");
    assert_eq!(desk.game.settings().keymap, Default::default());
}

#[test]
fn in_a_text_field_every_letter_types_and_the_hints_name_other_keys() {
    let mut desk = Desk::new("");
    desk.touch("[Multiplayer]");
    desk.tap("q w x y Backspace");
    ["qwx", "PgUp: ä", "Bksp Erase"]
        .iter()
        .for_each(|it| desk.assert_says(it));
}

#[test]
fn a_console_rebinds_a_button_aboard_and_keeps_the_keys_of_a_desktop() {
    let keys = "key_fire = [\"k\", 'space'] # mine\n";
    let card = FakeSdCard::with_files(&[("d/settings.toml", keys.as_bytes())]);
    let mut game = player::start(&card, "");
    player::press(&mut game, "[Settings] [Buttons] X [Creep (hold)] Y");
    assert!(menu_text(&game).contains("Y was taken from Mark this room, which now has B."));
    game.close();
    let file = String::from_utf8(card.bytes("d/settings.toml").unwrap()).unwrap();
    assert!(
        file.starts_with(keys) && file.contains("button_creep = \"Y\""),
        "{file}"
    );
}
