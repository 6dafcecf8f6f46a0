//! The desktop program. `halocline --help` lists what it does.

// A double click opens no terminal.
#![cfg_attr(feature = "window", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    halocline::desktop::main()
}
