//! What `make bench-fish` runs.

fn main() -> std::process::ExitCode {
    halocline::bench::fish::main()
}
