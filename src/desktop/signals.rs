//! Ctrl-C and SIGTERM, which ask a run to end once it has written its files.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that was received, or 0. Clones share it.
#[derive(Clone, Default)]
pub struct StopSignals(Arc<AtomicUsize>);

impl StopSignals {
    /// Installs handlers that only record the signal. A second Ctrl-C still ends the program, in
    /// case it is stuck.
    pub fn install(&self) -> io::Result<()> {
        let was_interrupted = Arc::default();
        flag::register_conditional_default(SIGINT, Arc::clone(&was_interrupted))?;
        flag::register(SIGINT, was_interrupted)?;
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&self.0), signal as usize)?;
        }
        Ok(())
    }

    pub fn was_received(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program with the signal that was received, if any, so that its parent sees the
    /// cause.
    pub fn reraise(&self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
