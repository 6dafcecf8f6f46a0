//! What it costs to load the word filter, and to filter a message.

use std::hint::black_box;

use super::front_end::RelativeRomfs;
use super::meter;
use crate::chat::word_filter::WordFilter;

/// Full messages. The last uses up every step that the filter allows.
const MESSAGES: [(&str, &str); 4] = [
    ("clean", "ATK B4 NOW, TWO SUBS AT THE ARCH"),
    ("rude", "SINK THAT B4STARD, HE IS A DICK."),
    ("garbled", "S#S I A# HI# AT B4 C#ME QU#CK ##"),
    ("hostile", "5SS##EN@  5SS## 5S##.5SS##H 5S##"),
];

pub fn measure() {
    meter::watch_code();
    let mut filter = None;
    let loading = meter::measure(|| filter = WordFilter::load(&RelativeRomfs).ok()).instructions;
    meter::profile(1.0);
    let filter = filter.expect("the lists load");
    let mut shown = String::with_capacity(64);
    let costs = MESSAGES.map(|(_, message)| {
        shown.clear();
        let hide = || {
            filter
                .censor(black_box(message), &mut shown)
                .expect("a string has room")
        };
        meter::measure(hide).instructions
    });
    meter::profile(1.0);
    print!("The word filter, in instructions: {loading} to load");
    for ((kind, _), cost) in MESSAGES.iter().zip(costs) {
        print!("; {kind} {cost}");
    }
    println!("\n");
    meter::figure("filter_load_instructions", loading as f64);
    meter::figure("filter_message_instructions", costs[0] as f64);
}
