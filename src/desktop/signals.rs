//! Ctrl-C and SIGTERM, which ask a run or a server to end once it has finished its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of the signal that was received, or 0. Clones share it.
#[derive(Clone, Default)]
pub struct StopSignals(Arc<AtomicUsize>);

/// What Ctrl-C does when it has been pressed before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SecondInterrupt {
    /// It ends the program at once, in case that is stuck.
    Kills,
    IsIgnored,
}

impl StopSignals {
    /// Installs handlers that only record the signal.
    pub fn install(&self, second: SecondInterrupt) -> io::Result<()> {
        system::install(&self.0, second)
    }

    pub fn was_received(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program with the signal that was received, if any, so that its parent sees the
    /// cause.
    pub fn reraise(&self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => system::end_by(signal),
        }
    }
}

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{flag, low_level};

    use super::*;

    pub fn install(received: &Arc<AtomicUsize>, second: SecondInterrupt) -> io::Result<()> {
        if second == SecondInterrupt::Kills {
            let was_interrupted = Arc::default();
            flag::register_conditional_default(SIGINT, Arc::clone(&was_interrupted))?;
            flag::register(SIGINT, was_interrupted)?;
        }
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(received), signal as usize)?;
        }
        Ok(())
    }

    pub fn end_by(signal: usize) -> io::Result<()> {
        low_level::emulate_default_handler(signal as i32)
    }
}

/// A console's own handler, since signal-hook needs the C library's `SIG_GET`, which Wine's lacks.
#[cfg(windows)]
mod system {
    use super::*;

    /// The status of a program that Ctrl-C has ended.
    const STATUS_CONTROL_C_EXIT: usize = 0xC000_013A;

    pub fn install(received: &Arc<AtomicUsize>, second: SecondInterrupt) -> io::Result<()> {
        let received = Arc::clone(received);
        let handler = move || {
            let before = received.swap(STATUS_CONTROL_C_EXIT, Ordering::Relaxed);
            if before != 0 && second == SecondInterrupt::Kills {
                _ = end_by(before);
            }
        };
        ctrlc::set_handler(handler).map_err(io::Error::other)
    }

    pub fn end_by(status: usize) -> io::Result<()> {
        std::process::exit(status as i32)
    }
}
