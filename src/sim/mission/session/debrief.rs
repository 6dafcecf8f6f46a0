//! Works out a session's result: its outcome, its medal and its pay.

use super::PlaySession;
use crate::sim::combat::{CombatStats, PLAYER};
use crate::sim::match_rules::Scoreboard;
use crate::sim::mission::script::PerDifficulty;
use crate::sim::mission::{Debrief, Medal, Outcome, match_text};

/// Pay as a percentage of the scene's own figure: by difficulty, plus a bonus for each medal goal
/// met.
const PAY_PERCENT: PerDifficulty<u32> = PerDifficulty([100, 125, 150]);
const GOAL_PERCENT: u32 = 15;
const LOSS_PERCENT: u32 = 10;

impl PlaySession {
    /// The result, once the mission or match is decided.
    pub(super) fn decide(&self) -> Option<Debrief> {
        self.decide_from(self.scoreboard(), self.battle.subs[PLAYER].combat_stats)
    }

    /// The same, from the player's statistics and, in a match, its scoreboard.
    pub(super) fn decide_from(
        &self,
        scoreboard: Option<Scoreboard>,
        combat_stats: CombatStats,
    ) -> Option<Debrief> {
        let mut percent = PAY_PERCENT.at(self.difficulty);
        let (mut medal, mut goals_met) = (None, [false; 2]);
        let (outcome, reason, salvage) = match scoreboard {
            Some(scoreboard) => match_text::result(scoreboard, combat_stats.sinkings)?,
            None => {
                let runner = self.runner()?;
                let (outcome, reason) = runner.outcome.clone()?;
                if outcome == Outcome::Won {
                    goals_met = runner
                        .script
                        .medals
                        .each_ref()
                        .map(|goal| runner.is_met(&goal.when, &self.battle));
                    let met = goals_met.iter().filter(|&&is_met| is_met).count();
                    medal = Some([Medal::Bronze, Medal::Silver, Medal::Gold][met]);
                    percent += met as u32 * GOAL_PERCENT;
                } else {
                    percent = LOSS_PERCENT;
                }
                (outcome, reason, *runner.script.salvage as u32)
            }
        };
        let salvage = (salvage * percent).div_ceil(500) * 5;
        Some(Debrief {
            outcome,
            reason,
            ticks: self.ticks,
            medal,
            goals_met,
            score: self.score(),
            salvage,
            combat_stats,
        })
    }
}
