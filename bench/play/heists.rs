//! How often the heist's autopilot gets through a submarine unseen, and how long its nights take.

use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::heist::play::testing::{heist, play_until};
use crate::sim::heist::play::{Heist, HeistAutopilot};
use crate::sim::mission::Scene;

/// Each seed is played at each difficulty.
const SEEDS: u64 = 40;
/// Endless mode is stopped after this many floors.
const ENDLESS_FLOORS: u32 = 8;

pub fn report(scene: Scene) {
    let is_done =
        |heist: &Heist| heist.is_won() == Some(true) || heist.rating().floors == ENDLESS_FLOORS;
    let mut ratings = Vec::new();
    let mut wrong_rooms = 0;
    for seed in 1..=SEEDS {
        for difficulty in 1..=3 {
            let mut heist = heist(&scene.file_stem(), seed, difficulty);
            wrong_rooms += play_until(&mut heist, &mut HeistAutopilot::default(), is_done);
            ratings.push(*heist.rating());
        }
    }
    let games = ratings.len() as u32;
    let unseen = ratings.iter().filter(|rating| rating.is_unseen()).count();
    let night_ticks: u32 = ratings.iter().map(|rating| rating.night_ticks).sum();
    let mean_s = night_ticks / TICKS_PER_SECOND / games;
    println!(
        "{scene}: {unseen} of {games} never caught, {wrong_rooms} wrong rooms, {mean_s} s by night"
    );
}
