//! The thread that owns the game, and keeps it to sixty ticks a second.

use std::error::Error;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::main_loop::MainLoop;
use super::messages::GameMessage;
use super::render_thread::RenderThread;
use super::status::StatusReporter;
use crate::app::platform::{Diagnostic, Options, Report};
use crate::app::settings::Settings;
use crate::desktop::Outcome;
use crate::desktop::runner::Runner;
use crate::desktop::signals::SecondInterrupt;
use crate::frontend::DeviceEvent;
use crate::gpu::pica::Pica;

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
        let to_self = messages.clone();
        let thread = thread::spawn(move || {
            let played = Runner::new(options).and_then(|runner| {
                ready.send(runner.game.settings().clone())?;
                play(runner, &inbox, to_self)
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
            Err(error) => game_thread.stop().and(Err(error.into())),
        }
    }

    pub fn send(&self, message: GameMessage) {
        let _ = self.sender.send(message);
    }

    /// Sends input from another thread, and says whether the game is still there to take it.
    pub fn input_sender(&self) -> impl Fn(DeviceEvent) -> bool + Send + use<> {
        let sender = self.sender.clone();
        move |event| {
            sender
                .send(GameMessage::Input(Instant::now(), event))
                .is_ok()
        }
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
    to_self: Sender<GameMessage>,
) -> Outcome<Option<Report>> {
    let GameMessage::Opened(surface, proxy) = inbox.recv()? else {
        return Ok(None);
    };
    runner.signals.install(SecondInterrupt::Kills)?;
    let mut status = StatusReporter::new(proxy);
    // The render thread takes the GPU for the whole of play, and a blank one holds its place.
    let pica = std::mem::replace(&mut runner.pica, Pica::new()?);
    let on_drawn = move |packet| _ = to_self.send(GameMessage::FrameDrawn(packet));
    let mut render_thread = RenderThread::start(pica, *surface, on_drawn);
    let played = MainLoop::new(&mut runner, &mut render_thread, &mut status).run(inbox);
    let rendered = render_thread.stop(&mut runner.pica);
    // The files are written even after a failure: its recording shows how it came about.
    let drawn = runner.draw();
    let finished = runner.finish();
    played.and(rendered).and(drawn).and(finished)
}
