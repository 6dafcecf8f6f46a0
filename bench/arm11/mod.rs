//! The program that `make bench` builds for the ARM11 and runs under the meter, once for each trial.

mod baseline;
mod battle;
mod frames;
mod front_end;
mod gpu;
mod heist;
mod loads;
mod meter;
mod morse;
mod probes;
mod replay;
mod school;
mod sound;
mod transport;
mod word_filter;

use crate::sim::mission::Scene;
use crate::sim::sea::map::MAPS;
use frames::SchoolCore;

/// Names and values for the JSON line that ends the report.
type Figures = Vec<(&'static str, f64)>;

pub fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut figures = Figures::new();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["school"] => {
            let trials = school::Trials::warmed_up();
            meter::watch_data();
            trials.measure(&mut figures);
        }
        ["battle", map, guests] => {
            battle::measure(map, guests.parse().expect("a number"), SchoolCore::Second);
        }
        ["in-line", map] => battle::measure(map, 7, SchoolCore::InLine),
        ["deck"] => heist::measure(),
        ["load", ref what @ ..] => loads::measure(what),
        ["replay"] => replay::measure(),
        ["sound"] => sound::measure(),
        ["morse"] => morse::measure(),
        ["transport"] => transport::measure(),
        ["filter"] => word_filter::measure(),
        ["probes"] => probes::check(),
        [] => list(),
        _ => panic!("there is no trial {words:?}"),
    }
    for (name, value) in figures {
        meter::figure(name, value);
    }
}

fn list() {
    println!("school");
    MAPS.iter().for_each(|map| println!("battle {map} 7"));
    // One map with bots in place of guests, who cost about as much.
    println!("battle canyon 0");
    // One of those with the school on the game's core.
    println!("in-line reef");
    println!("replay");
    println!("deck");
    Scene::all().for_each(|scene| println!("load {scene}"));
    (loads::OTHER_LOADS.iter()).for_each(|other| println!("load {other}"));
    println!("sound\nmorse\ntransport\nfilter\nprobes");
}
