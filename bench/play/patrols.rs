//! How often the autopilot wins a patrol, how long that takes, and how each leg goes.

use crate::sim::patrol::autopilot_choice;
use crate::sim::patrol::testing::{Helm, Logged, PatrolFixture};

/// The tests hold seeds 1 to 20, so these are others.
const SEEDS: std::ops::Range<u64> = 1000..1060;

pub fn report() {
    let fixture = PatrolFixture::load();
    for difficulty in 1..=3 {
        let start = |seed| fixture.start(seed, difficulty);
        let play = |seed| fixture.play_out(start(seed), Helm::Autopilot, autopilot_choice);
        let games: Vec<_> = SEEDS.map(play).collect();
        let mut minutes =
            Vec::from_iter(games.iter().filter(|it| it.is_won()).map(Logged::minutes));
        minutes.sort_by(f32::total_cmp);
        let [least, median, most] = [0, minutes.len() / 2, minutes.len().saturating_sub(1)]
            .map(|index| minutes.get(index).copied().unwrap_or(0.0));
        println!(
            "patrol at difficulty {difficulty}: {} of {} won, in {least:.0} to {most:.0} minutes, \
             with a median of {median:.0}",
            minutes.len(),
            games.len(),
        );
        games
            .iter()
            .for_each(|game| println!("  {}", game.describe()));
    }
}
