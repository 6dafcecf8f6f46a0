//! The thread that owns the game, and keeps it to sixty ticks a second.

use std::error::Error;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::clock::Clock;
use super::event_loop::UserEvent;
use super::layout::WindowLayout;
use super::render_thread::{FramePacket, PixelSurface, RenderThread};
use super::speaker::Speaker;
use crate::app::platform::{Diagnostic, EventKind, Game, Keycaps, Options, Report};
use crate::app::settings::Settings;
use crate::desktop::Outcome;
use crate::desktop::runner::Runner;
use crate::gpu::pica::Pica;
use crate::sim::mission::Scene;

/// The rates in the title bar are counted over this long.
const RATE_INTERVAL: Duration = Duration::from_secs(2);

/// A message to the game thread.
pub enum GameMessage {
    /// The window is open, and play can start. This comes first.
    Opened(Box<PixelSurface>, EventLoopProxy<UserEvent>),
    /// The player's action, and when it happened.
    Input(Instant, EventKind),
    /// The window lost the focus, or a gamepad was unplugged, at this time.
    ControlsLost(Instant),
    /// The button names of the device that the player is using.
    Keycaps(Box<Keycaps>),
    /// Where the screens are to be shown, unless the window is hidden.
    Layout(Option<WindowLayout>),
    /// The render thread has finished with the packet, and can take another frame.
    FrameDrawn(Box<FramePacket>),
    /// The player asked to close the window at this time.
    CloseRequested(Instant),
    /// The window is closing.
    Stop,
}

/// The window's handle to the game thread.
pub struct GameThread {
    sender: Sender<GameMessage>,
    thread: JoinHandle<Result<Option<Report>, Box<dyn Error + Send + Sync>>>,
}

impl GameThread {
    /// Makes the game, which then waits for its window, and returns the settings in force.
    pub fn start(options: Options) -> Outcome<(Self, Settings)> {
        let (messages, inbox) = mpsc::channel();
        let (ready, settings) = mpsc::channel();
        let own = messages.clone();
        let thread = thread::spawn(move || {
            let played = Runner::new(options).and_then(|runner| {
                ready.send(runner.game.settings().clone())?;
                play(runner, &inbox, own)
            });
            // The error must cross threads. Only a `Diagnostic` keeps its type, because it sets the
            // exit status.
            played.map_err(|error| match error.downcast::<Diagnostic>() {
                Ok(diagnostic) => diagnostic as Box<dyn Error + Send + Sync>,
                Err(error) => error.to_string().into(),
            })
        });
        let game_thread = Self {
            sender: messages,
            thread,
        };
        match settings.recv() {
            Ok(settings) => Ok((game_thread, settings)),
            Err(silence) => game_thread.stop().and(Err(silence.into())),
        }
    }

    pub fn send(&self, message: GameMessage) {
        let _ = self.sender.send(message);
    }

    /// Ends play, and waits for the files and the report.
    pub fn stop(self) -> Outcome<Option<Report>> {
        self.send(GameMessage::Stop);
        let outcome = self.thread.join().or(Err("the game failed"))?;
        outcome.map_err(|error| error as Box<dyn Error>)
    }
}

fn play(
    mut runner: Runner,
    inbox: &Receiver<GameMessage>,
    own: Sender<GameMessage>,
) -> Outcome<Option<Report>> {
    let GameMessage::Opened(surface, proxy) = inbox.recv()? else {
        return Ok(None);
    };
    runner.signals.install()?;
    let mut status = StatusReporter::new(proxy);
    // The render thread takes the GPU for the whole of play, and a blank one holds its place.
    let pica = std::mem::replace(&mut runner.pica, Pica::new()?);
    let mut render_thread = RenderThread::start(pica, *surface, own);
    let played = main_loop(&mut runner, &mut render_thread, inbox, &mut status);
    let painted = render_thread.stop(&mut runner.pica);
    // The files are written even after a failure: its recording shows how it came about.
    let drawn = runner.draw();
    let finished = runner.finish();
    played.and(painted).and(drawn).and(finished)
}

fn main_loop(
    runner: &mut Runner,
    render_thread: &mut RenderThread,
    inbox: &Receiver<GameMessage>,
    status: &mut StatusReporter,
) -> Outcome {
    let options = runner.game.options();
    // A replay, the autopilot and the bench play on behind another window.
    let is_attended =
        options.input.is_none() && !options.autopilot && options.scene != Scene::Bench;
    let mut speaker = Speaker::open();
    let mut clock = Clock::new(Instant::now());
    let (mut layout, mut is_stale) = (None, true);
    while !runner.is_over() && !render_thread.has_failed() {
        let wait = match runner.game.is_loading() {
            true => Duration::ZERO,
            false => clock.deadline().saturating_duration_since(Instant::now()),
        };
        let first = inbox.recv_timeout(wait).ok();
        // Read before the inbox is emptied, so that no tick is played without one of its actions.
        let now = Instant::now();
        let stall = now.saturating_duration_since(clock.deadline());
        runner.game.wake(stall.as_millis() as u64);
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                GameMessage::Input(at, kind) => clock.push(at, kind),
                GameMessage::ControlsLost(at) if is_attended => clock.push(at, EventKind::Suspend),
                GameMessage::ControlsLost(_) => {}
                GameMessage::Keycaps(keycaps) => runner.game.set_keycaps(*keycaps),
                GameMessage::Layout(new) => layout = new,
                GameMessage::FrameDrawn(packet) => render_thread.recycle(packet),
                GameMessage::Opened(..) => {}
                GameMessage::CloseRequested(at) if is_attended => clock.push(at, EventKind::Quit),
                GameMessage::CloseRequested(_) | GameMessage::Stop => return Ok(()),
            }
        }
        if runner.game.is_loading() {
            runner.tick(clock.flush(now))?;
            render_thread.record_tick(now);
            clock.restart(Instant::now());
            status.reset(Instant::now());
            is_stale = true;
        }
        while let (is_behind, start) = (clock.is_behind(now), Instant::now())
            && let Some(events) = clock.tick(now).filter(|_| !runner.game.is_over())
        {
            if is_behind {
                runner.game.mark_catch_up_tick();
            }
            runner.tick(events)?;
            render_thread.record_tick(start);
            speaker.play(runner.game.samples());
            status.ticks += 1;
            is_stale = true;
        }
        if is_stale && layout.is_some_and(|layout| render_thread.submit(&mut runner.game, layout)) {
            status.frames += 1;
            is_stale = false;
        }
        status.update(now, &runner.game);
    }
    Ok(())
}

/// Tells the window the frame and tick rates, whether a menu or text entry is open, and when play
/// has ended, even by a panic.
struct StatusReporter {
    proxy: EventLoopProxy<UserEvent>,
    since: Instant,
    ticks: u32,
    frames: u32,
    is_in_menu: bool,
    is_typing: bool,
}

impl StatusReporter {
    fn new(proxy: EventLoopProxy<UserEvent>) -> Self {
        Self {
            proxy,
            since: Instant::now(),
            ticks: 0,
            frames: 0,
            is_in_menu: false,
            is_typing: false,
        }
    }

    fn reset(&mut self, now: Instant) {
        (self.since, self.ticks, self.frames) = (now, 0, 0);
    }

    fn update(&mut self, now: Instant, game: &Game) {
        let (is_in_menu, is_typing) = (game.is_in_menu(), game.is_typing());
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
