//! The desktop program. `halocline --help` lists what it does.

fn main() -> std::process::ExitCode {
    halocline::desktop::main()
}
