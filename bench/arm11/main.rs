//! The program that `make bench` builds for the ARM11 and runs under the meter. It prints tables,
//! and then every figure on one line of JSON.

mod baseline;
mod filter;
mod meter;
mod morse;
mod school;
mod sound;

/// Names and values for the last line.
type Figures = Vec<(&'static str, f64)>;

fn main() {
    let school = school::Trials::warmed_up();
    let sound = sound::Trial::warmed_up();
    let morse = morse::Trial::warmed_up();

    let mut figures = Figures::new();
    school.measure(&mut figures);
    sound.measure(&mut figures);
    morse.measure(&mut figures);
    filter::measure(&mut figures);

    let field = |(name, value): &(&str, f64)| format!("\"{name}\":{}", (value * 1e3).round() / 1e3);
    let fields: Vec<String> = figures.iter().map(field).collect();
    println!("{{{}}}", fields.join(","));
}
