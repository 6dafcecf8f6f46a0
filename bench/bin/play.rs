//! What `make bench-play` runs.

fn main() -> std::process::ExitCode {
    halocline::bench::play::main()
}
