//! Turns a mission's conditions into intervals of the quantities that they test, to find those that
//! can't hold. It mirrors `MissionRunner::is_met`.

use super::bounds;
use super::possibilities::Possibilities;
use super::variables::{Bound, Interval, Variable};
use crate::base::maths::FastMinMax;
use crate::sim::mission::script::ForceId;
use crate::sim::mission::script::{Condition, ForceName, MissionAction, StatKind, Trigger};
use crate::sim::time::ticks;

const CONTRADICTED: &str = "it goes against the rest of the condition";

/// A condition that can't hold, or can't fail to.
pub struct Conflict<'a> {
    pub condition: &'a Condition,
    pub holds: bool,
    pub why: &'static str,
}

/// Fails with the reason why a variable can't have the values asked of it.
type Narrowed = Result<(), &'static str>;

/// What is known of one tick of an objective, beyond what [`Possibilities`] knows of every tick.
#[derive(Clone)]
pub struct Constraints<'a> {
    possible: &'a Possibilities<'a>,
    narrowed: Vec<(Variable, Interval)>,
    /// A bit for each force whose conditions are taken to go either way.
    ignored: u64,
}

impl<'a> Constraints<'a> {
    /// Starts with no constraint: any tick of the objective.
    pub fn new(possible: &'a Possibilities<'a>) -> Self {
        Self {
            possible,
            narrowed: Vec::new(),
            ignored: 0,
        }
    }

    pub fn interval(&self, variable: Variable) -> Interval {
        let found = self.narrowed.iter().find(|(known, _)| *known == variable);
        found.map_or_else(|| bounds::interval(self.possible, variable), |(_, it)| *it)
    }

    /// The latest tick of the objective that meets the constraints.
    pub fn latest_tick(&self) -> f32 {
        let [stage, mission] = [Variable::ObjectiveTicks, Variable::MissionTicks]
            .map(|variable| self.interval(variable).high.value);
        stage.at_most(mission - self.possible.earliest_start())
    }

    /// The variables narrowed so far that never fall during a mission.
    pub fn running_totals(&self) -> impl Iterator<Item = Variable> {
        use Variable::{Count, Damage, Gone, MissionTicks, Rescued, Score, Sunk};
        let variables = self.narrowed.iter().map(|(variable, _)| *variable);
        (variables
            .filter(|it| matches!(it, Damage | Score | Rescued | Count(_) | Sunk(_) | Gone(_))))
        .chain([MissionTicks])
    }

    /// Conditions are tested in turn within a tick, and triggers act between them. So the next
    /// condition may find a force changed by one of these.
    pub fn ignore_what_is_changed_by<'b>(
        &mut self,
        earlier: impl IntoIterator<Item = &'b Trigger>,
    ) {
        for action in earlier.into_iter().flat_map(|trigger| &trigger.then) {
            match action {
                MissionAction::Spawn(name) => {
                    self.ignored |= 1 << self.possible.script.force_id(name).0
                }
                MissionAction::Resupply => {
                    self.ignored |= 1 << self.possible.script.player_force().0
                }
                _ => {}
            }
        }
    }

    /// Keeps only the ticks at which a condition holds, or at which it doesn't.
    pub fn require<'c>(
        &mut self,
        condition: &'c Condition,
        holds: bool,
    ) -> Result<(), Conflict<'c>> {
        match condition {
            Condition::Not(inner) => self.require(inner, !holds),
            Condition::All(parts) if holds => {
                parts.iter().try_for_each(|it| self.require(it, true))
            }
            Condition::All(parts) => {
                let mut conflict = Conflict {
                    condition,
                    holds,
                    why: "all of its parts always hold",
                };
                let mut ways = parts.iter().filter_map(|part| {
                    let mut way = self.clone();
                    match way.require(part, false) {
                        Ok(()) => return Some(way),
                        Err(its) if parts.len() == 1 => conflict = its,
                        Err(_) => {}
                    }
                    None
                });
                match (ways.next(), ways.next()) {
                    (None, _) => return Err(conflict),
                    (Some(only), None) => *self = only,
                    (Some(_), Some(_)) => {}
                }
                Ok(())
            }
            _ => self
                .require_simple(condition, holds)
                .map_err(|why| Conflict {
                    condition,
                    holds,
                    why,
                }),
        }
    }

    fn require_simple(&mut self, condition: &Condition, holds: bool) -> Narrowed {
        use Variable::*;
        let possible = self.possible;
        let id = |name: &ForceName| possible.script.force_id(name);
        if (condition.force()).is_some_and(|name| self.ignored >> id(name).0 & 1 == 1) {
            return Ok(());
        }
        // Each case gives a variable, a threshold, and whether the condition holds from there up or
        // only below.
        let (variable, threshold, holds_above) = match condition {
            Condition::Sunk(name) => (Sunk(id(name)), possible.size(id(name)), true),
            Condition::SunkOf(name, count) => (Sunk(id(name)), **count as f32, true),
            Condition::Arrived(name) => (Arrived(id(name)), 1.0, true),
            Condition::Gone(name) => (Gone(id(name)), 1.0, true),
            Condition::Near(name, metres) => (Distance(id(name)), **metres, false),
            Condition::HullBelow(name, share) => (Hull(id(name)), **share, false),
            Condition::Did(stat) => (Did(*stat), 1.0, true),
            Condition::Doing(stat) => (Doing(*stat), 1.0, true),
            Condition::AtMost(stat, count) => (Count(*stat), **count as f32 + 1.0, false),
            Condition::AfterS(seconds) => (ObjectiveTicks, ticks(**seconds) as f32, true),
            Condition::WithinS(seconds) => (MissionTicks, ticks(**seconds) as f32 + 1.0, false),
            Condition::DamageUnder(damage) => (Damage, **damage, false),
            Condition::Accuracy(share) => (Accuracy, **share, true),
            Condition::Score(score) => (Score, **score as f32, true),
            Condition::Rescued(count) => (Rescued, **count as f32, true),
            Condition::Across(name) if holds => return self.require_afloat(id(name)),
            Condition::Across(_)
            | Condition::Morse(_)
            | Condition::Reach(_)
            | Condition::Not(_)
            | Condition::All(_) => return Ok(()),
        };
        if holds == holds_above {
            return self.at_least(variable, threshold);
        }
        // The console flushes denormals to zero, so step down by at least the least normal number.
        let below = match variable {
            Damage | Accuracy | Hull(_) | Distance(_) => {
                threshold.next_down().at_most(threshold - f32::MIN_POSITIVE)
            }
            _ => threshold - 1.0,
        };
        self.at_most(variable, below)?;
        match variable {
            Distance(force) => self.require_afloat(force),
            _ => Ok(()),
        }
    }

    fn require_afloat(&mut self, force: ForceId) -> Narrowed {
        self.at_least(Variable::Sunk(force), 0.0)?;
        self.at_most(Variable::Sunk(force), self.possible.size(force) - 1.0)
    }

    fn set(&mut self, variable: Variable, interval: Interval) {
        self.narrowed.retain(|(known, _)| *known != variable);
        self.narrowed.push((variable, interval));
    }

    /// Lowers the top of a variable's interval.
    pub fn at_most(&mut self, variable: Variable, value: f32) -> Narrowed {
        let Interval { low, high } = self.interval(variable);
        if value < low.value {
            return Err(low.why);
        }
        if value < high.value {
            let high = Bound::new(value, CONTRADICTED);
            self.set(variable, Interval { low, high });
        }
        Ok(())
    }

    /// Raises the bottom of a variable's interval, and narrows those that follow from it.
    pub fn at_least(&mut self, variable: Variable, value: f32) -> Narrowed {
        use Variable::*;
        let Interval { low, high } = self.interval(variable);
        if value > high.value {
            return Err(high.why);
        }
        if value <= low.value {
            return Ok(());
        }
        let low = Bound::new(value, CONTRADICTED);
        self.set(variable, Interval { low, high });
        let possible = self.possible;
        match variable {
            ObjectiveTicks => {
                self.at_least(MissionTicks, possible.earliest_start() + value.floor())
            }
            MissionTicks => self.at_least(ObjectiveTicks, value - possible.latest_start),
            Doing(stat) => {
                match stat {
                    StatKind::Homing => self.at_least(Doing(StatKind::Fire), 1.0)?,
                    StatKind::Fire | StatKind::Ping => self.at_most(Doing(StatKind::Mask), 0.0)?,
                    _ => {}
                }
                self.at_least(Did(stat), 1.0)
            }
            Did(StatKind::Homing) => {
                self.at_least(Count(StatKind::Homing), 1.0)?;
                self.at_least(Did(StatKind::Fire), 1.0)
            }
            Did(stat) => self.at_least(Count(stat), 1.0),
            Score | Accuracy | Count(StatKind::Homing) => self.at_least(Count(StatKind::Fire), 1.0),
            Sunk(force) if value >= possible.size(force) => self.at_least(Gone(force), 1.0),
            Arrived(force) => {
                self.require_afloat(force)?;
                self.at_least(
                    ObjectiveTicks,
                    bounds::earliest_arrival_ticks(possible, force),
                )
            }
            Gone(force) => {
                self.at_least(Sunk(force), 0.0)?;
                let size = possible.size(force);
                if bounds::interval(possible, Arrived(force)).high.value < 1.0 {
                    self.at_least(Sunk(force), size)
                } else if bounds::interval(possible, Sunk(force)).high.value < size {
                    self.at_least(
                        ObjectiveTicks,
                        bounds::earliest_arrival_ticks(possible, force),
                    )
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}
