//! Handles the window's events, on the main thread. Nothing slow happens here, so each event gets
//! an accurate timestamp.

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, Ime, KeyEvent, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::Key;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Window, WindowId};

use super::focus::Focus;
use super::game_thread::GameThread;
use super::gamepad;
use super::keyboard::{self, KeyRole, Keyboard};
use super::layout::{WindowLayout, opening_size};
use super::messages::{GameMessage, UserEvent};
use super::mouse_c_stick::MouseCStick;
use super::pad_state::PadState;
use super::render_thread::PixelSurface;
use super::stylus::{Pointer, Stylus};
use crate::app::platform::{Devices, EventKind, Report, WindowView};
use crate::app::settings::Settings;
use crate::desktop::Outcome;

const NAME: &str = "Halocline";
/// Key presses from the bottom of the 3D slider to its top.
const SLIDER_NOTCHES: i8 = 10;

/// The window, and the devices that stand in for the console's.
pub struct WindowApp {
    game_thread: Option<GameThread>,
    outcome: Outcome<Option<Report>>,
    proxy: EventLoopProxy<UserEvent>,
    window: Option<Arc<Window>>,
    layout: WindowLayout,
    is_hidden: bool,
    focus: Focus,
    is_in_menu: bool,
    is_typing: bool,
    keyboard: Keyboard,
    gamepads: PadState,
    stylus: Stylus,
    mouse_c_stick: MouseCStick,
    mouse: [f64; 2],
    slider_notch: i8,
    /// The setting that overrules the slider.
    fixed_slider: Option<f32>,
    /// The state of the devices that was last sent to the game.
    reported: Devices,
    rates: Option<[f32; 2]>,
}

impl WindowApp {
    /// The window itself opens when the event loop starts.
    pub fn new(
        game_thread: GameThread,
        settings: &Settings,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Self {
        Self {
            game_thread: Some(game_thread),
            outcome: Ok(None),
            proxy,
            window: None,
            layout: WindowLayout::new([0, 0], settings.view),
            is_hidden: false,
            focus: Focus::default(),
            is_in_menu: false,
            is_typing: false,
            keyboard: Keyboard::default(),
            gamepads: PadState::default(),
            stylus: Stylus::default(),
            mouse_c_stick: MouseCStick::default(),
            mouse: [0.0; 2],
            slider_notch: SLIDER_NOTCHES,
            fixed_slider: settings.slider,
            reported: Devices::default(),
            rates: None,
        }
    }

    pub fn outcome(mut self) -> Outcome<Option<Report>> {
        self.stop();
        self.outcome
    }

    fn stop(&mut self) {
        if let Some(outcome) = self.game_thread.take().map(GameThread::stop)
            && self.outcome.is_ok()
        {
            self.outcome = outcome;
        }
    }

    fn send(&self, message: GameMessage) {
        if let Some(game_thread) = &self.game_thread {
            game_thread.send(message);
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        let monitor = event_loop.primary_monitor();
        let monitor = monitor.or_else(|| event_loop.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, |it| it.scale_factor());
        let room = monitor.map(|monitor| monitor.size().into());
        let size = PhysicalSize::<f64>::from(opening_size(self.layout.view, room, density));
        let attributes = Window::default_attributes()
            .with_title(NAME)
            .with_inner_size(size.to_logical::<f64>(density));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let surface =
            PixelSurface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        self.send(GameMessage::Opened(Box::new(surface), self.proxy.clone()));
        self.send(GameMessage::Keycaps(keyboard::KEYCAPS.into()));
        self.lay_out(window.inner_size().into(), self.layout.view);
        self.window = Some(window);
        self.update_title();
        self.send_input(Instant::now());
        gamepad::spawn_watcher(self.proxy.clone());
        Ok(())
    }

    fn lay_out(&mut self, size: [u32; 2], view: WindowView) {
        self.layout = WindowLayout::new(size, view);
        let is_seen = !self.is_hidden && !size.contains(&0);
        self.send(GameMessage::Layout(is_seen.then_some(self.layout)));
    }

    fn slider(&self) -> f32 {
        match self.layout.view {
            WindowView::Mono => 0.0,
            _ => f32::from(self.slider_notch) / f32::from(SLIDER_NOTCHES),
        }
    }

    fn update_title(&self) {
        let depth = self.fixed_slider.unwrap_or(self.slider()) * 100.0;
        let view = match self.layout.view {
            WindowView::Mono => "mono".into(),
            WindowView::Anaglyph => format!("anaglyph, 3D {depth:.0}%"),
            WindowView::SideBySide => format!("side-by-side, 3D {depth:.0}%"),
        };
        let rates = self.rates.map_or(String::new(), |[frames, ticks]| {
            format!(" - {frames:.0} frames/s, {ticks:.0} ticks/s")
        });
        if let Some(window) = &self.window {
            window.set_title(&format!("{NAME} - {view}{rates}"));
        }
    }

    /// Sends the game an action for each change in the devices.
    fn send_input(&mut self, at: Instant) {
        // Gamepads go on reporting to a window that has lost the focus.
        let PadState { held, pad, c_stick } = if self.focus == Focus::Lost {
            PadState::default()
        } else {
            self.keyboard
                .pad_state()
                .merge(self.gamepads)
                .merge(self.mouse_c_stick.pad_state())
        };
        let now = Devices {
            held,
            pad,
            c_stick,
            touch: self.stylus.pixel(),
            slider: self.slider(),
            ..Devices::default()
        };
        let mut before = std::mem::replace(&mut self.reported, now);
        before.change_to(now, |kind| self.send(GameMessage::Input(at, kind)));
    }

    fn type_text(&self, text: &str, at: Instant) {
        let letters = text.chars().filter_map(EventKind::typing);
        letters.for_each(|kind| self.send(GameMessage::Input(at, kind)));
    }

    fn handle_key_press(&mut self, key: &KeyEvent, at: Instant) {
        let text = key.text.as_deref().filter(|_| self.is_typing);
        if let Some(text) = text.filter(|text| !text.contains(char::is_control)) {
            self.send(GameMessage::Keycaps(keyboard::KEYCAPS.into()));
            return self.type_text(text, at);
        }
        let meaning = key.key_without_modifiers();
        // A dead key has typed nothing yet, but it is not a control either.
        if self.is_typing && !matches!(meaning, Key::Named(_)) {
            return;
        }
        let Some(role) = KeyRole::of(key.physical_key, &meaning) else {
            return;
        };
        self.send(GameMessage::Keycaps(keyboard::KEYCAPS.into()));
        let role = if self.is_in_menu {
            role.in_menu()
        } else {
            role
        };
        match role {
            KeyRole::Button(_) | KeyRole::Tilt(_) | KeyRole::Look(_) => {
                return self.keyboard.press(key.physical_key, role);
            }
            KeyRole::Slider(_) if self.layout.view == WindowView::Mono => {}
            KeyRole::Slider(notches) => {
                self.slider_notch = (self.slider_notch + notches).clamp(0, SLIDER_NOTCHES);
            }
            KeyRole::NextView => {
                let next = match self.layout.view {
                    WindowView::Mono => WindowView::Anaglyph,
                    WindowView::Anaglyph => WindowView::SideBySide,
                    WindowView::SideBySide => WindowView::Mono,
                };
                self.lay_out(self.layout.window, next);
            }
            KeyRole::FullScreen => {
                if let Some(window) = &self.window {
                    let enters = window.fullscreen().is_none();
                    window.set_fullscreen(enters.then_some(Fullscreen::Borderless(None)));
                }
            }
        }
        self.update_title();
    }

    fn handle_pointer(&mut self, pointer: Pointer, phase: TouchPhase, point: [f64; 2]) {
        match phase {
            TouchPhase::Started => {
                self.stylus.press(pointer, point, &self.layout);
                self.mouse_c_stick.press(pointer, point, &self.layout);
            }
            TouchPhase::Moved => {
                self.stylus.drag(pointer, point, &self.layout);
                self.mouse_c_stick.drag(pointer, point, &self.layout);
            }
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.stylus.release(pointer);
                self.mouse_c_stick.release(pointer);
            }
        }
    }
}

impl ApplicationHandler<UserEvent> for WindowApp {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none()
            && let Err(cause) = self.open(event_loop)
        {
            let line = format!("no window opens ({cause}): `halocline run` plays without one");
            self.outcome = Err(line.into());
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let at = Instant::now();
        match event {
            WindowEvent::CloseRequested => self.send(GameMessage::CloseRequested(at)),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.lay_out(size.into(), self.layout.view),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.lay_out(self.layout.window, self.layout.view);
            }
            WindowEvent::Focused(is_focused) => {
                if self.focus.change(is_focused) {
                    self.send(GameMessage::ControlsLost(at));
                }
                if !is_focused {
                    (self.keyboard, self.stylus, self.mouse_c_stick) = Default::default();
                }
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.type_text(&text, at),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => match event.state {
                // winit synthesises key events when the focus changes. A key that was already down,
                // as in Alt-Tab, was not meant for the game, and a synthetic release must not end a
                // morse mark.
                _ if event.repeat || is_synthetic => {}
                ElementState::Pressed => self.handle_key_press(&event, at),
                ElementState::Released => self.keyboard.release(event.physical_key),
            },
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = position.into();
                self.handle_pointer(Pointer::Mouse, TouchPhase::Moved, self.mouse);
            }
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state,
                ..
            } => match state {
                ElementState::Pressed => {
                    self.handle_pointer(Pointer::Mouse, TouchPhase::Started, self.mouse)
                }
                ElementState::Released => {
                    self.handle_pointer(Pointer::Mouse, TouchPhase::Ended, self.mouse)
                }
            },
            WindowEvent::Touch(touch) => self.handle_pointer(
                Pointer::Finger(touch.id),
                touch.phase,
                touch.location.into(),
            ),
            _ => return,
        }
        self.send_input(at);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Gamepads {
                at,
                pad_state,
                is_one_lost,
                keycaps,
            } => {
                if is_one_lost {
                    self.send(GameMessage::ControlsLost(at));
                }
                self.gamepads = pad_state;
                if let Some(keycaps) = keycaps.filter(|_| self.focus != Focus::Lost) {
                    self.send(GameMessage::Keycaps(keycaps));
                }
                self.send_input(at);
            }
            UserEvent::Rates(rates) => {
                self.rates = Some(rates);
                self.update_title();
            }
            UserEvent::InMenu(is_in_menu) => self.is_in_menu = is_in_menu,
            UserEvent::Typing(is_typing) => {
                self.is_typing = is_typing;
                // Only macOS needs its input method to join a dead key to the next letter.
                if let Some(window) = self.window.as_ref().filter(|_| cfg!(target_os = "macos")) {
                    window.set_ime_allowed(is_typing);
                }
            }
            UserEvent::Over => event_loop.exit(),
        }
    }

    // macOS ends the process straight after this when the player quits from the menu.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
