//! What `make bench-net` runs.

fn main() -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {
    halocline::bench::net::main()
}
