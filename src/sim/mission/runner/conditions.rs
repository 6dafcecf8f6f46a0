//! Evaluates the conditions of a mission's script.

use glam::Vec3;

use super::Castaway;
use super::progress::ObjectiveProgress;
use crate::sim::combat::{Battle, PLAYER, Target};
use crate::sim::mission::forces::Groups;
use crate::sim::mission::script::Condition;
use crate::sim::mission::stats::MissionStats;
use crate::sim::sea::is_across;
use crate::sim::time::ticks;

/// Everything that a condition can test, at one tick.
pub struct ConditionContext<'a> {
    pub battle: &'a Battle,
    pub groups: &'a Groups,
    pub castaways: &'a [Castaway],
    pub stats: &'a MissionStats,
    pub progress: &'a ObjectiveProgress,
    pub mission_ticks: u32,
    pub halocline_y: Option<f32>,
}

impl ConditionContext<'_> {
    pub fn is_met(&self, condition: &Condition) -> bool {
        let Self { battle, groups, .. } = *self;
        let own = &battle.subs[PLAYER];
        match condition {
            Condition::Reach(_) => self.progress.beacon.is_none(),
            Condition::Sunk(name) => {
                groups.is_spawned(name)
                    && groups.sunk_count(name, battle) == groups.members(name).count()
            }
            Condition::SunkOf(name, count) => groups.sunk_count(name, battle) >= **count,
            Condition::Arrived(name) => groups
                .members(name)
                .any(|target| groups.has_arrived(name, target, battle)),
            Condition::Gone(name) => {
                let is_gone = |target| {
                    battle.afloat(target).is_none() || groups.has_arrived(name, target, battle)
                };
                groups.is_spawned(name) && groups.members(name).all(is_gone)
            }
            Condition::Near(name, range_m) => {
                let nearest = groups.nearest(name, own.boat.position, battle);
                nearest.is_some_and(|(_, at)| at.distance(own.boat.position) < **range_m)
            }
            Condition::HullBelow(name, share) => groups.hull_fraction(name, battle) < **share,
            Condition::Across(name) => {
                let nearest = groups.nearest(name, own.boat.position, battle);
                (nearest.zip(self.halocline_y))
                    .is_some_and(|((_, at), y)| is_across(y, at, own.boat.position))
            }
            Condition::Did(stat) => self.stats.has_done(*stat),
            Condition::Doing(stat) => self.stats.is_doing(*stat),
            Condition::AtMost(stat, count) => self.stats.count(*stat) <= **count,
            Condition::Morse(word) => self.stats.has_sent(word.get_ref()),
            Condition::AfterS(seconds) => {
                self.mission_ticks - self.progress.start_tick >= ticks(**seconds)
            }
            Condition::WithinS(seconds) => self.mission_ticks <= ticks(**seconds),
            Condition::DamageUnder(damage) => own.combat_stats.damage_taken < **damage,
            Condition::Accuracy(share) => {
                own.combat_stats.hits > 0
                    && own.combat_stats.hits as f32 >= own.combat_stats.shots as f32 * **share
            }
            Condition::Score(score) => self.stats.score as usize >= **score,
            Condition::Rescued(count) => self.rescued_count() >= **count,
            Condition::Not(inner) => !self.is_met(inner),
            Condition::All(parts) => parts.iter().all(|part| self.is_met(part)),
        }
    }

    /// How much of a condition is done, and out of how much, if it counts anything.
    pub fn count(&self, condition: &Condition) -> Option<(usize, usize)> {
        let sunk = |name| self.groups.sunk_count(name, self.battle);
        match condition {
            Condition::Reach(points) => {
                Some((self.progress.beacons_reached, points.get_ref().len()))
            }
            Condition::Sunk(name) => Some((sunk(name), self.groups.members(name).count())),
            Condition::Rescued(count) => Some((self.rescued_count(), **count)),
            Condition::SunkOf(name, count) => Some((sunk(name), **count)),
            _ => None,
        }
    }

    fn rescued_count(&self) -> usize {
        self.castaways.iter().filter(|it| it.is_aboard()).count()
    }

    /// Where the nearest castaway waits, if a condition needs more to be rescued.
    pub fn nearest_castaway(&self, condition: &Condition) -> Option<Vec3> {
        match condition {
            Condition::Rescued(_) if !self.is_met(condition) => {
                let own = self.battle.subs[PLAYER].boat.position;
                let waiting = self.castaways.iter().filter(|it| it.is_waiting());
                (waiting.map(|it| it.position))
                    .min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)))
            }
            Condition::All(parts) => parts.iter().find_map(|part| self.nearest_castaway(part)),
            _ => None,
        }
    }

    /// The nearest boat or ship afloat that a condition is about.
    pub fn nearest_subject(&self, condition: &Condition) -> Option<(Target, Vec3)> {
        match condition {
            Condition::Sunk(name)
            | Condition::SunkOf(name, _)
            | Condition::Arrived(name)
            | Condition::Near(name, _)
            | Condition::HullBelow(name, _) => {
                self.groups
                    .nearest(name, self.battle.subs[PLAYER].boat.position, self.battle)
            }
            Condition::All(parts) => parts.iter().find_map(|part| self.nearest_subject(part)),
            _ => None,
        }
    }
}
