//! Works out a session's result: its outcome, its medal and its pay.

use crate::sim::combat::{Battle, CombatStats, PLAYER};
use crate::sim::match_rules::Scoreboard;
use crate::sim::mission::runner::MissionRunner;
use crate::sim::mission::script::PerDifficulty;
use crate::sim::mission::{Debrief, Medal, Outcome, match_text};

/// Pay as a percentage of the scene's own figure: by difficulty, plus a bonus for each medal goal
/// met.
const PAY_PERCENT: PerDifficulty<u32> = PerDifficulty([100, 125, 150]);
const GOAL_PERCENT: u32 = 15;
const LOSS_PERCENT: u32 = 10;

/// The result of a match, once it is decided.
pub fn of_match(
    scoreboard: Scoreboard,
    combat_stats: CombatStats,
    battle: &Battle,
    difficulty: u8,
    ticks: u32,
) -> Option<Debrief> {
    let (outcome, reason, salvage) = match_text::result(scoreboard, combat_stats.sinkings)?;
    Some(Debrief {
        outcome,
        reason,
        ticks,
        medal: None,
        goals_met: [false; 2],
        score: None,
        salvage: pay(salvage, PAY_PERCENT.at(difficulty), battle),
        combat_stats,
    })
}

/// The result of a mission, once it is decided.
pub fn of_mission(
    runner: &MissionRunner,
    battle: &Battle,
    difficulty: u8,
    ticks: u32,
) -> Option<Debrief> {
    let (outcome, reason) = runner.outcome.clone()?;
    let is_won = outcome == Outcome::Won;
    let goals = runner.script.medals.each_ref();
    let goals_met = goals.map(|goal| is_won && runner.conditions(battle).is_met(&goal.when));
    let met = goals_met.iter().filter(|&&is_met| is_met).count();
    let rewards: u32 = runner.castaways.iter().map(|it| it.salvage()).sum();
    let percent = if is_won {
        PAY_PERCENT.at(difficulty) + met as u32 * GOAL_PERCENT
    } else {
        LOSS_PERCENT
    };
    Some(Debrief {
        outcome,
        reason,
        ticks,
        medal: is_won.then_some([Medal::Bronze, Medal::Silver, Medal::Gold][met]),
        goals_met,
        score: runner.score(),
        salvage: pay(*runner.script.salvage as u32, percent, battle) + rewards,
        combat_stats: battle.subs[PLAYER].combat_stats,
    })
}

/// What a mission pays for a bronze, before any crew add to it.
pub fn pay_for_a_win(salvage: u32, difficulty: u8) -> u32 {
    (salvage * PAY_PERCENT.at(difficulty)).div_ceil(500) * 5
}

/// A percentage of some salvage, with what the player's crew add to it, rounded up to a multiple of 5.
fn pay(salvage: u32, percent: u32, battle: &Battle) -> u32 {
    let crew_percent = 100_u32.saturating_add_signed(battle.subs[PLAYER].stats.knacks.pay.0.into());
    (salvage * percent * crew_percent).div_ceil(50_000) * 5
}
