//! The recorder's share of a frame, each from cold caches, and a seek in what it recorded.

use super::front_end::RelativeRomfs;
use super::meter;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{MatchMode, face_off};
use crate::sim::replay::testing::RecordedMatch;
use crate::sim::replay::{CHUNK_TICKS, Playback};

/// Long enough for the fight to be at its height.
const WARM_UP_TICKS: u32 = 30 * SECOND;

pub fn measure() {
    let mut game = RecordedMatch::on(&RelativeRomfs, MatchMode::Salvage, 1);
    face_off(&mut game.battle, &game.arena.world);
    game.recorder.reserve();
    (0..WARM_UP_TICKS).for_each(|_| game.step());
    meter::watch_data();
    let cycles = Vec::from_iter((0..2 * CHUNK_TICKS).map(|_| {
        game.step_unrecorded();
        meter::measure(|| {
            game.recorder
                .record(&game.battle, &game.state.scoreboard, &game.arena.world)
        })
        .cycles
    }));
    meter::profile(cycles.len() as f64);
    let mean = cycles.iter().sum::<u64>() / cycles.len() as u64;
    let most = cycles.iter().max().unwrap_or(&0);
    println!("Recording a tick: {mean} cycles, and {most} at most");

    let catalogue = Catalogue::load(&RelativeRomfs).expect("the boats load");
    let (mut playback, mut battle) =
        Playback::new(game.finish(), &catalogue, &game.arena.world).expect("it is long enough");
    let seek = meter::measure(|| playback.seek(5 * CHUNK_TICKS + 31, &mut battle));
    let fast = meter::measure(|| _ = playback.advance(8.0, &mut battle));
    println!(
        "The longest seek: {} cycles. A frame of playback at 8 times: {}",
        seek.cycles, fast.cycles
    );
}
