//! Finds a mission that can't be won, by following its objectives without playing them.
//!
//! This is interval analysis. [`Possibilities`] holds all that may have happened by an objective,
//! and [`Constraints`] narrow it to the moments at which a condition holds. Both err towards "it
//! may happen", so a mission is refused only when no way of playing wins it.

use std::fmt;

use glam::{Vec3, Vec3Swizzles};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::constraints::Constraints;
use super::pathfinding::Pathfinder;
use super::possibilities::{DRIFT_M, FASTEST_M_PER_S, Possibilities};
use super::variables::{Bound, Variable};
use crate::base::assets::{Diagnostic, TextFile, parse_toml};
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::sim::mission::forces::STRIKE_TICKS;
use crate::sim::mission::runner::BEACON_M;
use crate::sim::mission::script::ObjectiveId;
use crate::sim::mission::script::{
    Condition, MapPoint, MissionAction, Objective, PLAYER_NAME, Trigger,
};
use crate::sim::time::ticks;

const TRIGGER_LOSES: &str = "a trigger has lost the mission by then";

/// Why a mission can't be won.
#[derive(Debug, PartialEq)]
pub struct Unwinnable {
    pub site: ErrorSite,
    pub cause: String,
}

/// The part of the file that the diagnostic points at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorSite {
    /// Whatever starts at this byte.
    Byte(usize),
    /// An objective's `until`.
    Until(ObjectiveId),
    /// An objective's `begin`.
    Begin(ObjectiveId),
    ScoreToWin,
}

impl ErrorSite {
    /// Finds the byte offset that it starts at.
    pub fn locate(self, file: &TextFile) -> Result<usize, Diagnostic> {
        #[derive(Deserialize)]
        struct Lines {
            score_to_win: Option<Spanned<IgnoredAny>>,
            stage: Vec<StageLines>,
        }

        #[derive(Deserialize)]
        struct StageLines {
            begin: Option<Spanned<IgnoredAny>>,
            until: Spanned<IgnoredAny>,
        }

        let lines: Lines = parse_toml(file)?;
        let value = match self {
            Self::Byte(byte) => return Ok(byte),
            Self::Until(id) => Some(&lines.stage[id.0].until),
            Self::Begin(id) => lines.stage[id.0].begin.as_ref(),
            Self::ScoreToWin => lines.score_to_win.as_ref(),
        };
        Ok(value.map_or(0, |it| it.span().start))
    }
}

/// Follows a mission from its first objective to its last, at one difficulty.
pub fn validate(
    mut possible: Possibilities,
    pathfinder: &mut Pathfinder,
) -> Result<(), Unwinnable> {
    let script = possible.script;
    let mut is_doomed = false;
    for (index, objective) in script.objectives.get_ref().iter().enumerate() {
        let id = ObjectiveId(index);
        if loses(&objective.begin) {
            return Err(Unwinnable {
                site: ErrorSite::Begin(id),
                cause: "`lose` ends the mission as soon as this stage begins".into(),
            });
        }
        possible.begin_objective(&objective.begin);
        // A strike on anybody else comes first, and may go on for ever.
        let others_are_struck = script.actions().any(|it| strikes_player(it) == Some(false));
        is_doomed |= !others_are_struck
            && (objective.begin.iter()).any(|it| strikes_player(it) == Some(true));
        let analysis = ObjectiveAnalysis {
            id,
            objective,
            is_doomed,
        };
        while analysis.fire_triggers(&mut possible) {}
        let lower_bounds = analysis.finish(&possible, pathfinder)?;
        possible.end_objective(lower_bounds, analysis.deadline(&possible).value);
    }
    Ok(())
}

fn loses(actions: &[MissionAction]) -> bool {
    actions
        .iter()
        .any(|it| matches!(it, MissionAction::Lose(_)))
}

/// If an action is a strike, whether it falls on the player.
fn strikes_player(action: &MissionAction) -> Option<bool> {
    match action {
        MissionAction::Strike(name) => Some(name.get_ref() == PLAYER_NAME),
        _ => None,
    }
}

struct ObjectiveAnalysis<'a> {
    id: ObjectiveId,
    objective: &'a Objective,
    /// Whether a strike is falling on the player.
    is_doomed: bool,
}

impl ObjectiveAnalysis<'_> {
    fn limit_ticks(&self, possible: &Possibilities) -> Option<f32> {
        let limit = self.objective.limit_s?;
        Some(ticks(*limit.at(possible.difficulty)) as f32)
    }

    /// The most ticks that the objective can last.
    fn deadline(&self, possible: &Possibilities) -> Bound {
        // The tick after the last at which a condition can still be false.
        let surely_by = |condition: &Condition| {
            let mut before = Constraints::new(possible);
            (before.require(condition, false)).map_or(1.0, |()| before.latest_tick() + 1.0)
        };
        let losers = self.objective.triggers.iter().filter(|it| loses(&it.then));
        let limit = self.limit_ticks(possible);
        let doom = self.is_doomed.then_some(STRIKE_TICKS as f32);
        (limit.map(|ticks| Bound::new(ticks, "`limit_s` runs out first")))
            .into_iter()
            .chain(doom.map(|ticks| Bound::new(ticks, "a `strike` sinks the player first")))
            .chain(losers.map(|it| Bound::new(surely_by(&it.when), TRIGGER_LOSES)))
            .fold(
                Bound::new(
                    surely_by(&self.objective.until),
                    "the stage is over by then",
                ),
                |a, b| if b.value < a.value { b } else { a },
            )
    }

    /// Adds the effects of each trigger that may fire, and returns whether any was new.
    fn fire_triggers(&self, possible: &mut Possibilities) -> bool {
        let script = possible.script;
        let deadline = self.deadline(possible);
        let may_fire = |possible: &Possibilities, trigger: &Trigger, is_objectives_own: bool| {
            let mut now = Constraints::new(possible);
            let mut holds = now.require(&trigger.when, true).is_ok()
                && now
                    .at_most(Variable::ObjectiveTicks, deadline.value)
                    .is_ok();
            if holds && is_objectives_own {
                // An objective's own triggers don't fire in the tick that ends it.
                now.ignore_what_is_changed_by(
                    script.triggers.iter().chain(&self.objective.triggers),
                );
                holds = now.require(&self.objective.until, false).is_ok();
            }
            holds
        };
        let mission_wide = script.triggers.iter().map(|it| (it, false));
        let mut is_changed = false;
        for (trigger, is_objectives_own) in
            mission_wide.chain(self.objective.triggers.iter().map(|it| (it, true)))
        {
            if !loses(&trigger.then) && may_fire(possible, trigger, is_objectives_own) {
                is_changed |= possible.add_optional_actions(&trigger.then);
            }
        }
        is_changed
    }

    /// The least that each running total can be once the objective is done.
    fn finish(
        &self,
        possible: &Possibilities,
        pathfinder: &mut Pathfinder,
    ) -> Result<Vec<(Variable, f32)>, Unwinnable> {
        let on_time = self.meet_objective(possible, pathfinder);
        let limit = self.limit_ticks(possible);
        // With no `too_late`, running out of time ends the objective as well.
        let timed_out = limit
            .filter(|_| self.objective.too_late.is_none())
            .and_then(|limit| {
                let mut end = Constraints::new(possible);
                end.at_least(Variable::ObjectiveTicks, limit).ok()?;
                self.survive(possible, &mut end).ok().map(|()| end)
            });
        let mut endings = match (on_time, timed_out) {
            (Err(unwinnable), None) => return Err(unwinnable),
            (on_time, timed_out) => Vec::from_iter(on_time.into_iter().chain(timed_out)),
        };
        let script = possible.script;
        if let Some(score) = script.score_to_win
            && script.next_objective(self.id).is_none()
        {
            let needed = *score.at(possible.difficulty);
            let mut why = "";
            endings.retain_mut(|end| {
                let reached = end.at_least(Variable::Score, needed as f32);
                reached.inspect_err(|it| why = it).is_ok()
            });
            if endings.is_empty() {
                return Err(Unwinnable {
                    site: ErrorSite::ScoreToWin,
                    cause: format!("a `score_to_win` of {needed} can never be reached: {why}"),
                });
            }
        }
        let least = |variable| {
            let lows = endings.iter().map(|end| end.interval(variable).low.value);
            (variable, lows.fold(f32::INFINITY, f32::at_most))
        };
        Ok(endings[0].running_totals().map(least).collect())
    }

    /// The moments at which `until` holds and the mission is not lost.
    fn meet_objective<'a>(
        &self,
        possible: &'a Possibilities<'a>,
        pathfinder: &mut Pathfinder,
    ) -> Result<Constraints<'a>, Unwinnable> {
        let until = &self.objective.until;
        let unwinnable = |condition: &Condition, holds: bool, why: &str| Unwinnable {
            site: (condition.force()).map_or(ErrorSite::Until(self.id), |name| {
                ErrorSite::Byte(name.span().start)
            }),
            cause: format!("{} can never come true: {why}", Quoted(condition, holds)),
        };
        let mut end = Constraints::new(possible);
        (end.require(until, true)).map_err(|it| unwinnable(it.condition, it.holds, it.why))?;
        if let Condition::Reach(beacons) = until {
            let ticks = self.sailing_ticks(possible, beacons.get_ref(), pathfinder)?;
            (end.at_least(Variable::ObjectiveTicks, ticks))
                .map_err(|why| unwinnable(until, true, why))?;
        }
        (self.survive(possible, &mut end)).map_err(|why| unwinnable(until, true, why))?;
        Ok(end)
    }

    /// Keeps only the moments before the deadline at which no mission-wide trigger loses the
    /// mission.
    fn survive(&self, possible: &Possibilities, end: &mut Constraints) -> Result<(), &'static str> {
        let deadline = self.deadline(possible);
        (end.at_most(Variable::ObjectiveTicks, deadline.value)).map_err(|_| deadline.why)?;
        let triggers = &possible.script.triggers;
        for (index, trigger) in triggers.iter().enumerate() {
            if loses(&trigger.then) {
                end.ignore_what_is_changed_by(&triggers[..index]);
                end.require(&trigger.when, false).or(Err(TRIGGER_LOSES))?;
            }
        }
        Ok(())
    }

    /// The fewest ticks in which any boat could pass the beacons.
    fn sailing_ticks(
        &self,
        possible: &Possibilities,
        beacons: &[Spanned<MapPoint>],
        pathfinder: &mut Pathfinder,
    ) -> Result<f32, Unwinnable> {
        let [across_m, up_m] = BEACON_M;
        // Where the boat is known to be, and to within how far.
        let mut last: Option<(Vec3, f32)> =
            (self.id == ObjectiveId::FIRST).then_some((possible.start, DRIFT_M));
        let mut distance_m = 0.0;
        for point in beacons {
            let beacon = point.get_ref().position(possible.world);
            let way = beacon - possible.start;
            let is_far = way.xz().length() > across_m + DRIFT_M || way.y.abs() > up_m + DRIFT_M;
            let why = if possible.script.periscope_only && is_far {
                "with `periscope_only` the boat never leaves `start`"
            } else if pathfinder.is_walled_off(possible.start, beacon) {
                "no open water joins this place to `start`"
            } else {
                if let Some((at, within_m)) = last.replace((beacon, across_m)) {
                    distance_m += ((beacon - at).xz().length() - within_m - across_m).at_least(0.0);
                }
                continue;
            };
            return Err(Unwinnable {
                site: ErrorSite::Byte(point.span().start),
                cause: format!("`reach` can never come true: {why}"),
            });
        }
        Ok(distance_m / FASTEST_M_PER_S * TICKS_PER_SECOND as f32)
    }
}

/// A condition, or its opposite, as a message names it.
struct Quoted<'a>(&'a Condition, bool);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(condition, holds) = *self;
        let not = if holds { "" } else { "not " };
        write!(out, "`{not}{}`", condition.key())?;
        (condition.force()).map_or(Ok(()), |name| write!(out, " of `{name}`"))
    }
}
