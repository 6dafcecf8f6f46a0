//! The window's main loop, which runs on the game thread.

use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::messages::GameMessage;
use super::render_thread::RenderThread;
use super::speaker::Speaker;
use super::status::StatusReporter;
use crate::desktop::Outcome;
use crate::desktop::runner::Runner;
use crate::frontend::LivePlay;

pub struct MainLoop<'a> {
    runner: &'a mut Runner,
    render_thread: &'a mut RenderThread,
    status: &'a mut StatusReporter,
    speaker: Speaker,
    play: LivePlay,
    /// What `play`'s times are counted from.
    epoch: Instant,
    /// False while the window is hidden.
    is_seen: bool,
    /// Whether the game has ticked since the last frame.
    is_stale: bool,
}

impl<'a> MainLoop<'a> {
    pub fn new(
        runner: &'a mut Runner,
        render_thread: &'a mut RenderThread,
        status: &'a mut StatusReporter,
    ) -> Self {
        Self {
            play: LivePlay::new(&mut runner.game, Duration::ZERO),
            epoch: Instant::now(),
            runner,
            render_thread,
            status,
            speaker: Speaker::open(),
            is_seen: false,
            is_stale: true,
        }
    }

    /// Plays until the game is over or the window closes.
    pub fn run(mut self, inbox: &Receiver<GameMessage>) -> Outcome {
        while !self.runner.is_over() && !self.render_thread.has_failed() {
            let first = inbox.recv_timeout(self.time_to_next_tick()).ok();
            // Read before the inbox is emptied, so that no tick is played without one of its events.
            let now = Instant::now();
            for message in first.into_iter().chain(inbox.try_iter()) {
                if self.handle(message).is_break() {
                    return Ok(());
                }
            }
            self.run_due_ticks(now)?;
            self.submit_frame();
            self.status.update(now, &mut self.play, &self.runner.game);
        }
        Ok(())
    }

    fn time_to_next_tick(&self) -> Duration {
        self.play
            .deadline(&self.runner.game)
            .saturating_sub(self.epoch.elapsed())
    }

    fn handle(&mut self, message: GameMessage) -> ControlFlow<()> {
        match message {
            GameMessage::Input(at, event) => {
                self.play
                    .handle(at - self.epoch, event, &mut self.runner.game)
            }
            GameMessage::Resized(size) => {
                self.is_seen = size.is_some();
                size.into_iter().for_each(|size| self.play.resize(size));
            }
            GameMessage::Placed(placement) => {
                self.runner.game.change_settings(|it| placement.store(it))
            }
            GameMessage::FrameDrawn(packet) => self.render_thread.recycle(packet),
            GameMessage::CloseRequested(at) => {
                if self.play.request_close(at - self.epoch) {
                    return ControlFlow::Break(());
                }
            }
            GameMessage::Stop => return ControlFlow::Break(()),
            GameMessage::Opened(..) => {}
        }
        ControlFlow::Continue(())
    }

    /// Runs the ticks of play that are due, or one of loading.
    fn run_due_ticks(&mut self, now: Instant) -> Outcome {
        while let Some(tick) = self.play.next_tick(now - self.epoch, &mut self.runner.game) {
            let start = Instant::now();
            self.runner.tick(tick.events)?;
            self.render_thread.record_tick(start);
            self.is_stale = true;
            if tick.is_loading {
                self.status.reset(Instant::now());
                break;
            }
            if let Some(samples) = &self.runner.samples {
                self.speaker.play(samples);
            }
            self.status.ticks += 1;
        }
        Ok(())
    }

    /// Sends a frame to be drawn, if there is something new to show and the render thread is free.
    fn submit_frame(&mut self) {
        if self.is_stale
            && self.is_seen
            && self
                .render_thread
                .submit(&mut self.runner.game, self.play.layout())
        {
            self.status.frames += 1;
            self.is_stale = false;
        }
    }
}
