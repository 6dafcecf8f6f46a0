//! Runs a [`SoftwareConsole`] on this machine's disk and network, and writes the files that a run asks for.

use std::fs::{self, OpenOptions};
use std::ops::{Deref, DerefMut};
use std::time::{SystemTime, UNIX_EPOCH};

use super::Outcome;
use super::files::DesktopStorage;
use super::outputs::OutputFolder;
use super::signals::StopSignals;
use crate::app::platform::disk::refuse_read_only;
use crate::app::platform::{Diagnostic, Event, Game, Options, Report};
use crate::frontend::SoftwareConsole;

/// A run on the desktop, with or without a window.
pub struct Runner {
    console: SoftwareConsole,
    /// Ctrl-C and SIGTERM, which end the run early once their handlers are installed.
    pub(super) signals: StopSignals,
    outputs: Option<OutputFolder>,
}

impl Deref for Runner {
    type Target = SoftwareConsole;

    fn deref(&self) -> &SoftwareConsole {
        &self.console
    }
}

impl DerefMut for Runner {
    fn deref_mut(&mut self) -> &mut SoftwareConsole {
        &mut self.console
    }
}

impl Runner {
    /// Starts a run. Files that it could not write at its end are refused now, before any play is lost.
    pub fn new(options: Options) -> Outcome<Self> {
        if let Some(folder) = options.data.as_ref().filter(|folder| folder.is_file()) {
            return Err(Diagnostic::in_file(
                folder.display(),
                "is a file, and --data needs a folder",
            )
            .into());
        }
        let fresh_seed = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(1, |time| time.as_secs());
        let game = Game::new(
            options,
            Box::new(DesktopStorage),
            Box::new(super::sockets()),
            fresh_seed,
        )?;
        let options = game.options();
        let outputs = options.out.as_deref().map(OutputFolder::open).transpose()?;
        if let Some(path) = &options.record {
            let wrong = |cause: &dyn std::fmt::Display| Diagnostic::in_file(path.display(), cause);
            refuse_read_only(path)
                .and_then(|()| OpenOptions::new().create(true).append(true).open(path))
                .map_err(|error| wrong(&error))?;
            if options
                .input
                .as_ref()
                .is_some_and(|input| input.canonicalize().ok() == path.canonicalize().ok())
            {
                return Err(
                    wrong(&"--record would overwrite the script that --input reads").into(),
                );
            }
        }
        Ok(Self {
            console: SoftwareConsole::new(game)?,
            signals: StopSignals::default(),
            outputs,
        })
    }

    /// Whether the game is over, or a signal has asked it to stop.
    pub fn is_over(&self) -> bool {
        self.game.is_over() || self.signals.was_received()
    }

    pub fn tick(&mut self, events: &[Event]) -> Outcome {
        self.console.tick(events)?;
        self.record_sound()
    }

    pub fn step_run(&mut self) -> Outcome {
        self.console.step_run()?;
        self.record_sound()
    }

    fn record_sound(&mut self) -> Outcome {
        if let Some((outputs, samples)) = self.outputs.as_mut().zip(self.console.samples.as_ref()) {
            outputs.add_sound(samples)?;
        }
        Ok(())
    }

    /// Writes the player's files, and what `--record` and `--out` ask for, from the last frame drawn.
    /// Unless the game was still loading, it prints the notices and returns the report.
    pub fn finish(mut self) -> Outcome<Option<Report>> {
        self.game.close();
        if let Some((path, script)) = self
            .game
            .options()
            .record
            .as_ref()
            .zip(self.game.recording())
        {
            fs::write(path, script).map_err(|error| Diagnostic::in_file(path.display(), error))?;
        }
        if let Some(outputs) = self.outputs.take() {
            outputs.finish(&self.pica, self.game.school())?;
        }
        if let Some(why) = self.game.failure() {
            return Err(why.into());
        }
        let report = self.report();
        if let Some(report) = &report {
            // `run` shows no screen, so the notices go to standard error.
            report.notices.iter().for_each(super::print_error);
        }
        Ok(report)
    }
}
