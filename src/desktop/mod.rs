//! The desktop program. **Internal: only its command line is kept from version to version.**

mod balance;
mod check;
mod commands;
mod files;
mod filter;
mod outputs;
pub(crate) mod runner;
mod serve;
mod signals;
#[cfg(any(test, feature = "bench"))]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod tick_timer;
#[cfg(feature = "window")]
mod window;
#[cfg(all(windows, feature = "window"))]
mod windows_terminal;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::app::platform::Diagnostic;
use crate::app::platform::Sockets;
use crate::base::unicode::escape_controls;

/// The result of a command.
pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// This machine's network, or with `HALOCLINE_LOOPBACK` set, only its loopback addresses.
fn sockets() -> Sockets {
    match std::env::var_os("HALOCLINE_LOOPBACK") {
        Some(_) => Sockets::loopback_only(),
        None => Sockets::new(),
    }
}

/// Prints a line on standard error, with control characters escaped, since it may quote a file.
fn print_error(line: impl Display) {
    let _ = writeln!(io::stderr(), "halocline: {}", escape_controls(line));
}

/// Runs the command line. A bad argument or file gives status 2, and any other failure 1.
pub fn main() -> ExitCode {
    #[cfg(all(windows, feature = "window"))]
    windows_terminal::attach();
    let Err(error) = commands::execute(std::env::args_os().skip(1).collect()) else {
        return ExitCode::SUCCESS;
    };
    // A closed pipe, as after `| head`, is no failure.
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    print_error(&error);
    #[cfg(all(windows, feature = "window"))]
    windows_terminal::show_if_unseen(&escape_controls(&error).to_string());
    ExitCode::from(if error.is::<Diagnostic>() { 2 } else { 1 })
}
