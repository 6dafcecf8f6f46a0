//! How often the Ace autopilot wins a mission and how each game goes.

use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::PLAYER;
use crate::sim::loadout::Loadout;
use crate::sim::mission::testing::{SceneFixture, is_won};
use crate::sim::mission::{Outcome, PlaySession, Scene};

/// Each difficulty, and whether the boat is refitted with what earlier missions have paid.
const SERIES: [(u8, bool); 4] = [(1, false), (2, false), (3, false), (3, true)];
const SEEDS: u64 = 8;

pub fn report(scene: Scene) {
    let fixtures = [
        SceneFixture::new(scene),
        SceneFixture::new(scene).refitted(),
    ];
    for (difficulty, is_refitted) in SERIES {
        let fixture = &fixtures[usize::from(is_refitted)];
        let Loadout { boat, crew, .. } = &fixture.loadout;
        let games: Vec<_> = (1..=SEEDS)
            .map(|seed| fixture.play_out(difficulty, seed))
            .collect();
        let wins = games.iter().filter(|game| is_won(game)).count();
        println!(
            "{scene} at difficulty {difficulty}, in {boat} with {crew:?}: {wins} of {SEEDS} won"
        );
        for (seed, game) in (1..).zip(&games) {
            println!("    seed {seed}: {}", describe(game));
        }
    }
}

fn describe(session: &PlaySession) -> String {
    let Some(debrief) = session.debrief() else {
        let objective = session.objective().map(|view| (view.text, view.progress));
        let position = session.battle.subs[PLAYER].boat.position.round();
        return format!("stuck at {objective:?}, {position}");
    };
    let result = if debrief.outcome == Outcome::Won {
        let goals = debrief
            .goals_met
            .map(|is_met| if is_met { "+" } else { "-" });
        format!("Won, goals {}.", goals.concat())
    } else {
        debrief.reason.clone()
    };
    let stats = debrief.combat_stats;
    let score = debrief
        .score
        .map_or(String::new(), |score| format!(", score {score}"));
    format!(
        "{result} {} s, {:.0} damage taken, {} of {} shots hit{score}",
        debrief.ticks / TICKS_PER_SECOND,
        stats.damage_taken,
        stats.hits,
        stats.shots
    )
}
