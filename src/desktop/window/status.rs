//! Reports the game's state to the window.

use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::messages::UserEvent;
use crate::app::platform::Game;
use crate::frontend::{LivePlay, WindowStatus};

/// The rates in the title bar are counted over this long.
const RATE_INTERVAL: Duration = Duration::from_secs(2);

/// Tells the window the frame and tick rates, each change of its status, and when play
/// has ended, even by a panic.
pub struct StatusReporter {
    proxy: EventLoopProxy<UserEvent>,
    since: Instant,
    pub ticks: u32,
    pub frames: u32,
    sent: Option<WindowStatus>,
}

impl StatusReporter {
    pub fn new(proxy: EventLoopProxy<UserEvent>) -> Self {
        Self {
            proxy,
            since: Instant::now(),
            ticks: 0,
            frames: 0,
            sent: None,
        }
    }

    pub fn reset(&mut self, now: Instant) {
        self.since = now;
        self.ticks = 0;
        self.frames = 0;
    }

    pub fn update(&mut self, now: Instant, play: &mut LivePlay, game: &Game) {
        let status = play.status(game);
        if self.sent.replace(status) != Some(status) {
            let _ = self.proxy.send_event(UserEvent::Status(status));
        }
        if play.take_full_screen_toggle() {
            let _ = self.proxy.send_event(UserEvent::ToggleFullScreen);
        }
        let span = now.saturating_duration_since(self.since);
        if span >= RATE_INTERVAL {
            let rates = [self.frames, self.ticks].map(|count| count as f32 / span.as_secs_f32());
            let _ = self.proxy.send_event(UserEvent::Rates(rates));
            self.reset(now);
        }
    }
}

impl Drop for StatusReporter {
    fn drop(&mut self) {
        let _ = self.proxy.send_event(UserEvent::Over);
    }
}
