//! What `make sheets` runs.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    halocline::bench::sheets::main()
}
