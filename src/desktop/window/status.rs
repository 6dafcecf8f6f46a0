//! Reports the game's state to the window.

use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::messages::UserEvent;
use crate::app::platform::Game;

/// The rates in the title bar are counted over this long.
const RATE_INTERVAL: Duration = Duration::from_secs(2);

/// Tells the window the frame and tick rates, whether a menu or text entry is open, and when play
/// has ended, even by a panic.
pub struct StatusReporter {
    proxy: EventLoopProxy<UserEvent>,
    since: Instant,
    pub ticks: u32,
    pub frames: u32,
    is_in_menu: bool,
    is_typing: bool,
}

impl StatusReporter {
    pub fn new(proxy: EventLoopProxy<UserEvent>) -> Self {
        Self {
            proxy,
            since: Instant::now(),
            ticks: 0,
            frames: 0,
            is_in_menu: false,
            is_typing: false,
        }
    }

    pub fn reset(&mut self, now: Instant) {
        self.since = now;
        self.ticks = 0;
        self.frames = 0;
    }

    pub fn update(&mut self, now: Instant, game: &Game) {
        let is_in_menu = game.is_in_menu();
        let is_typing = game.is_typing();
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            let _ = self.proxy.send_event(UserEvent::Typing(is_typing));
        }
        if std::mem::replace(&mut self.is_in_menu, is_in_menu) != is_in_menu {
            let _ = self.proxy.send_event(UserEvent::InMenu(is_in_menu));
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
