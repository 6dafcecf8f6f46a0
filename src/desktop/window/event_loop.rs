//! Handles the window's events, on the main thread. Nothing slow happens here, so each event gets
//! an accurate timestamp.

use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent as RawEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Window, WindowId};

use super::device_events::device_event;
use super::game_thread::GameThread;
use super::gamepad;
use super::messages::{GameMessage, UserEvent};
use super::mouse_capture::MouseCapture;
use super::placement::{self, Placement};
use super::render_thread::PixelSurface;
use crate::app::platform::{Report, WindowView};
use crate::app::settings::Settings;
use crate::desktop::Outcome;
use crate::frontend::{DeviceEvent, WindowStatus};

const NAME: &str = "Halocline";

/// The window.
pub struct WindowApp {
    game_thread: Option<GameThread>,
    outcome: Outcome<Option<Report>>,
    proxy: EventLoopProxy<UserEvent>,
    window: Option<Arc<Window>>,
    /// The settings as they were at the start.
    settings: Settings,
    /// How the window stood when that was last looked at.
    placement: Option<Placement>,
    is_hidden: bool,
    status: WindowStatus,
    mouse: MouseCapture,
    rates: Option<[f32; 2]>,
}

impl WindowApp {
    /// The window itself opens when the event loop starts.
    pub fn new(
        game_thread: GameThread,
        settings: Settings,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Self {
        Self {
            game_thread: Some(game_thread),
            outcome: Ok(None),
            proxy,
            window: None,
            is_hidden: false,
            status: WindowStatus {
                view: settings.view,
                slider: 0.0,
                is_typing: false,
                wants_mouse: false,
            },
            mouse: MouseCapture::default(),
            rates: None,
            settings,
            placement: None,
        }
    }

    pub fn outcome(mut self) -> Outcome<Option<Report>> {
        self.stop();
        self.outcome
    }

    fn stop(&mut self) {
        self.report_placement();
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
        let attributes = placement::attributes(event_loop, &self.settings).with_title(NAME);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let surface =
            PixelSurface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        self.send(GameMessage::Opened(Box::new(surface), self.proxy.clone()));
        self.window = Some(window);
        self.report_size();
        self.report_placement();
        self.update_title();
        if let Some(game_thread) = &self.game_thread {
            gamepad::spawn_watcher(game_thread.input_sender());
        }
        Ok(())
    }

    fn report_size(&self) {
        let size = self.window.as_ref().map(|it| it.inner_size().into());
        self.send(GameMessage::Resized(
            size.filter(|size: &[u32; 2]| !self.is_hidden && !size.contains(&0)),
        ));
    }

    /// Has the game remember a change that the player has made. A window manager resizes a window and
    /// changes its state in either order, so this is called now and then, and not at each resize.
    fn report_placement(&mut self) {
        if let Some(now) = self.window.as_deref().and_then(Placement::of)
            && self
                .placement
                .replace(now)
                .is_some_and(|before| before != now)
        {
            self.send(GameMessage::Placed(now));
        }
    }

    fn send_input(&self, event: DeviceEvent) {
        self.send(GameMessage::Input(Instant::now(), event));
    }

    fn update_mouse_capture(&mut self) {
        if let Some(window) = &self.window
            && let Some(is_captured) = self.mouse.update(window, self.status.wants_mouse)
        {
            self.send_input(DeviceEvent::MouseCaptured(is_captured));
        }
    }

    fn update_title(&self) {
        let depth = self.status.slider * 100.0;
        let view = match self.status.view {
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
        match event {
            WindowEvent::CloseRequested => self.send(GameMessage::CloseRequested(Instant::now())),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) => self.report_size(),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.report_size();
            }
            WindowEvent::Focused(is_focused) => {
                self.send_input(DeviceEvent::Focus(is_focused));
                self.mouse.is_focused = is_focused;
                self.update_mouse_capture();
            }
            WindowEvent::CursorMoved { .. } if self.mouse.is_captured() => {}
            input => {
                if let WindowEvent::CursorMoved { position, .. } = input {
                    self.mouse.position = Some(position);
                }
                // A window manager may have had the mouse at the last try.
                if matches!(
                    input,
                    WindowEvent::MouseInput { .. } | WindowEvent::CursorMoved { .. }
                ) {
                    self.update_mouse_capture();
                }
                device_event(input)
                    .into_iter()
                    .for_each(|it| self.send_input(it));
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: RawEvent) {
        if let RawEvent::MouseMotion { delta } = event
            && self.mouse.is_captured()
        {
            self.send_input(DeviceEvent::MouseMotion(self.mouse.counts(delta)));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match (event, &self.window) {
            (UserEvent::Over, _) => event_loop.exit(),
            (_, None) => {}
            (UserEvent::Rates(rates), _) => {
                self.rates = Some(rates);
                self.report_placement();
            }
            (UserEvent::Status(status), Some(window)) => {
                // Only macOS needs its input method to join a dead key to the next letter.
                if cfg!(target_os = "macos") {
                    window.set_ime_allowed(status.is_typing);
                }
                self.status = status;
                self.update_mouse_capture();
            }
            (UserEvent::ToggleFullScreen, Some(window)) => {
                let enters = window.fullscreen().is_none();
                window.set_fullscreen(enters.then_some(Fullscreen::Borderless(None)));
            }
        }
        self.update_title();
    }

    // macOS ends the process straight after this when the player quits from the menu.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
