//! What `make bench` runs.

fn main() {
    halocline::bench::arm11::main()
}
