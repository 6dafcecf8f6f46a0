//! What `make bench-desktop` runs.

fn main() -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {
    halocline::bench::desktop::main()
}
