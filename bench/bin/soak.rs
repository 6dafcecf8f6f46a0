//! What `make soak` runs.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    halocline::bench::soak::main()
}
