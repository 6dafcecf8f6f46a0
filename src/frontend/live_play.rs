//! Play in real time: takes what the player does, and says which ticks are due.
//!
//! Times are counted from any one fixed moment.

use std::time::Duration;

use super::clock::Clock;
use super::input::{DeviceEvent, FINGER_GAP, InputMapper, WindowCommand};
use super::layout::WindowLayout;
use crate::app::platform::{Event, EventKind, FULL, Game, WindowView};
use crate::sim::mission::Scene;

/// Key presses from the bottom of the 3D slider to its top.
const SLIDER_NOTCHES: i8 = 10;

/// What the window should be like just now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowStatus {
    pub view: WindowView,
    /// The 3D slider, from 0 to 1, or the setting that overrules it.
    pub slider: f32,
    /// Whether a text field is open.
    pub is_typing: bool,
    /// Whether the mouse should be hidden and held, to send [`DeviceEvent::MouseMotion`].
    pub wants_mouse: bool,
}

/// A tick to be run.
pub struct DueTick<'a> {
    pub events: &'a [Event],
    /// Whether it does some loading, and so takes no time on the clock of play.
    pub is_loading: bool,
}

pub struct LivePlay {
    clock: Clock,
    mapper: InputMapper,
    layout: WindowLayout,
    slider_notch: i8,
    /// No finger touches before this time.
    next_finger_at: Duration,
    /// False for a script, the autopilot and the bench, which play on behind another window.
    is_attended: bool,
    was_loading: bool,
    wants_full_screen_toggle: bool,
}

impl LivePlay {
    pub fn new(game: &mut Game, now: Duration) -> Self {
        let options = game.options();
        let mut play = Self {
            is_attended: options.input.is_none()
                && !options.autopilot
                && options.scene != Scene::Bench,
            clock: Clock::new(now),
            layout: WindowLayout::new([0, 0], game.settings().view),
            mapper: InputMapper::new(game),
            slider_notch: SLIDER_NOTCHES,
            next_finger_at: now,
            was_loading: false,
            wants_full_screen_toggle: false,
        };
        play.report_slider(now);
        play
    }

    /// Where the screens lie.
    pub fn layout(&self) -> WindowLayout {
        self.layout
    }

    /// Lays the screens out in a window of this size.
    pub fn resize(&mut self, window: [u32; 2]) {
        self.layout = WindowLayout::new(window, self.layout.view);
    }

    /// Says where the screens are, for a front end that places them itself. It must say so again
    /// whenever the view changes.
    pub fn set_layout(&mut self, layout: WindowLayout) {
        self.layout = WindowLayout {
            view: self.layout.view,
            ..layout
        };
    }

    /// Takes what the player did at this time.
    pub fn handle(&mut self, at: Duration, event: DeviceEvent, game: &mut Game) {
        let is_finger = matches!(event, DeviceEvent::Finger(..));
        let clock = &mut self.clock;
        let send = |kind| match kind {
            EventKind::Suspend if !self.is_attended => {}
            EventKind::Touch(_) if is_finger => clock.push(at.max(self.next_finger_at), kind),
            EventKind::Untouch => {
                clock.push(at, kind);
                self.next_finger_at = clock.last_action_at() + FINGER_GAP;
            }
            _ => clock.push(at, kind),
        };
        let command = self.mapper.handle(event, game, &self.layout, send);
        if let Some(command) = command {
            self.obey(at, command);
        }
    }

    /// Does what a key of the window's own, or a button of the page, asks for.
    pub fn obey(&mut self, at: Duration, command: WindowCommand) {
        match command {
            WindowCommand::MoveSlider(_) if self.layout.view == WindowView::Mono => {}
            WindowCommand::MoveSlider(notches) => {
                self.slider_notch =
                    (self.slider_notch.saturating_add(notches)).clamp(0, SLIDER_NOTCHES);
                self.report_slider(at);
            }
            WindowCommand::NextView => {
                self.layout = WindowLayout::new(self.layout.window, self.layout.view.next());
                self.report_slider(at);
            }
            WindowCommand::ToggleMouse => self.mapper.toggle_mouse_capture(),
            WindowCommand::FullScreen => self.wants_full_screen_toggle ^= true,
        }
    }

    /// The player has asked to close the window. Returns whether it may close at once: otherwise
    /// the game asks first if play would be lost, and then ends.
    pub fn request_close(&mut self, at: Duration) -> bool {
        self.clock.push(at, EventKind::Quit);
        !self.is_attended
    }

    /// When the next tick is due.
    pub fn deadline(&self, game: &Game) -> Duration {
        if game.is_loading() || self.was_loading {
            return Duration::ZERO;
        }
        self.clock.deadline()
    }

    /// The next tick, if it is due. Hand over every event from before `now` first. Loading runs flat
    /// out, so after a tick of that, show a frame if it is time for one, and read the clock again.
    pub fn next_tick(&mut self, now: Duration, game: &mut Game) -> Option<DueTick<'_>> {
        let is_loading = game.is_loading();
        if std::mem::replace(&mut self.was_loading, is_loading) {
            self.clock.restart(now);
        }
        let view = self.layout.view;
        if game.settings().view != view {
            game.change_settings(|settings| settings.view = view);
        }
        if game.is_over() {
            return None;
        }
        game.wake(self.clock.take_stall(now).as_millis() as u64);
        let clock = &mut self.clock;
        let at = now
            .min(clock.deadline())
            .saturating_sub(Duration::from_nanos(1));
        self.mapper.update(game, |kind| clock.push(at, kind));
        let events = if is_loading {
            self.clock.flush(now)
        } else {
            if self.clock.is_behind(now) {
                game.mark_catch_up_tick();
            }
            self.clock.tick(now)?
        };
        Some(DueTick { events, is_loading })
    }

    pub fn status(&self, game: &Game) -> WindowStatus {
        WindowStatus {
            view: self.layout.view,
            slider: game.settings().slider.unwrap_or(self.slider()),
            is_typing: game.is_typing(),
            wants_mouse: self.mapper.wants_mouse(),
        }
    }

    /// Whether the player has asked to enter or leave full screen since the last call.
    pub fn take_full_screen_toggle(&mut self) -> bool {
        std::mem::take(&mut self.wants_full_screen_toggle)
    }

    fn slider(&self) -> f32 {
        match self.layout.view {
            WindowView::Mono => 0.0,
            _ => f32::from(self.slider_notch) / f32::from(SLIDER_NOTCHES),
        }
    }

    fn report_slider(&mut self, at: Duration) {
        let steps = libm::roundf(self.slider() * f32::from(FULL)) as i16;
        self.clock.push(at, EventKind::Slider(steps));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::game::testing::{events_for, menu_text, press, start, still_loading};
    use crate::app::platform::Sockets;
    use crate::base::testing::FakeSdCard;
    use crate::frontend::input::PointerPhase::{Down, Up};

    /// Runs the ticks that are due at this time, and returns the events of each.
    fn run(play: &mut LivePlay, game: &mut Game, now_ms: u64) -> Vec<Vec<EventKind>> {
        let mut ticks = Vec::new();
        while let Some(tick) = play.next_tick(Duration::from_millis(now_ms), game) {
            game.tick(tick.events).unwrap();
            if !tick.is_loading {
                ticks.push(tick.events.iter().map(|event| event.kind).collect());
            }
        }
        ticks
    }

    #[test]
    fn the_clock_of_play_starts_when_a_slow_load_ends() {
        let network = Box::new(Sockets::loopback_only());
        let game = &mut still_loading(network, &FakeSdCard::default(), "--scene reef");
        let play = &mut LivePlay::new(game, Duration::ZERO);
        assert_eq!(run(play, game, 9000).len(), 0);
        assert!(!game.is_loading());
        assert_eq!(run(play, game, 9100).len(), 6);
    }

    #[test]
    fn the_view_is_remembered_unless_it_was_set_for_one_run() {
        let card = FakeSdCard::default();
        for (options, presses, remembered) in [
            ("--set view=side-by-side", 0, WindowView::Mono),
            ("", 1, WindowView::Anaglyph),
            ("", 1, WindowView::SideBySide),
        ] {
            let game = &mut start(&card, options);
            let play = &mut LivePlay::new(game, Duration::ZERO);
            (0..presses).for_each(|_| play.obey(Duration::ZERO, WindowCommand::NextView));
            run(play, game, 20);
            game.close();
            assert_eq!(start(&card, "").settings().view, remembered);
        }
    }

    #[test]
    fn two_thumbs_type_every_letter_however_closely_they_follow_and_late_they_are_reported() {
        let game = &mut start(&FakeSdCard::default(), "--set fish=0");
        press(game, "[Multiplayer]");
        let play = &mut LivePlay::new(game, Duration::ZERO);
        play.resize([400, 480]);
        let corner = play.layout().bottom.corner;
        let keys = ["[Q]", "[X]"].map(|key| match events_for(game, key)[0] {
            EventKind::Touch(pixel) => [0, 1].map(|it| corner[it] as f64 + f64::from(pixel[it])),
            other => panic!("{other:?}"),
        });
        let mut now_ms = 0;
        // The second thumb lands at 60 ms. Ticks have been played up to `played_ms` when that is told.
        for (first_up_ms, played_ms) in [(90, 55), (55, 50), (90, 110), (55, 110), (90, 0)] {
            for phase_ms in [0, 6, 12] {
                let start_ms = now_ms + phase_ms;
                let mut touches = [
                    (0, 0, Down),
                    (first_up_ms, 0, Up),
                    (60, 1, Down),
                    (150, 1, Up),
                ];
                touches.sort_by_key(|it| it.0);
                for (ms, thumb, phase) in touches {
                    let event = DeviceEvent::Finger(thumb as u64, phase, keys[thumb]);
                    play.handle(Duration::from_millis(start_ms + ms), event, game);
                    run(play, game, start_ms + played_ms);
                }
                now_ms += 300;
                run(play, game, now_ms);
                let text = menu_text(game);
                assert!(
                    text.contains("QX"),
                    "{first_up_ms}, {played_ms}, {phase_ms}: {text}"
                );
                press(game, "B B");
                assert!(game.is_typing() && !menu_text(game).contains("QX"));
            }
        }
    }

    #[test]
    fn leaving_the_window_pauses_a_player_and_not_the_autopilot() {
        for (options, pauses) in [("--scene reef", true), ("--scene reef --autopilot", false)] {
            let game = &mut start(&FakeSdCard::default(), options);
            let play = &mut LivePlay::new(game, Duration::ZERO);
            for is_focused in [true, false] {
                play.handle(Duration::ZERO, DeviceEvent::Focus(is_focused), game);
            }
            let events = run(play, game, 20).concat();
            assert_eq!(events.contains(&EventKind::Suspend), pauses, "{options}");
            assert_eq!(play.request_close(Duration::ZERO), !pauses);
        }
    }
}
