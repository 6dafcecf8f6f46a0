//! Evaluates the conditions of a mission's script, and describes the objective for the HUD.

use glam::Vec3;

use super::{MissionRunner, ticks};
use crate::sim::combat::{Battle, PLAYER, Target};
use crate::sim::mission::ObjectiveView;
use crate::sim::mission::script::{Condition, ForceName};

impl MissionRunner {
    pub fn is_met(&self, condition: &Condition, battle: &Battle) -> bool {
        let (own, forces) = (&battle.subs[PLAYER], &self.forces);
        match condition {
            Condition::Reach(_) => self.beacon.is_none(),
            Condition::Sunk(name) => {
                forces.is_spawned(name)
                    && self.sunk_count(name, battle) == forces.members(name).count()
            }
            Condition::SunkOf(name, count) => self.sunk_count(name, battle) >= **count,
            Condition::Arrived(name) => forces
                .members(name)
                .any(|target| forces.has_arrived(name, target, battle)),
            Condition::Gone(name) => {
                let is_gone = |target| {
                    battle.afloat(target).is_none() || forces.has_arrived(name, target, battle)
                };
                forces.is_spawned(name) && forces.members(name).all(is_gone)
            }
            Condition::Near(name, range_m) => {
                let nearest = forces.nearest(name, own.boat.position, battle);
                nearest.is_some_and(|(_, at)| at.distance(own.boat.position) < **range_m)
            }
            Condition::HullBelow(name, share) => forces.hull_fraction(name, battle) < **share,
            Condition::Did(stat) => self.stats.has_done(*stat),
            Condition::Doing(stat) => self.stats.is_doing(*stat),
            Condition::AtMost(stat, count) => self.stats.count(*stat) <= **count,
            Condition::Morse(word) => self.stats.has_sent(word.get_ref()),
            Condition::AfterS(seconds) => self.objective_ticks() >= ticks(**seconds),
            Condition::WithinS(seconds) => self.ticks <= ticks(**seconds),
            Condition::DamageUnder(damage) => own.combat_stats.damage_taken < **damage,
            Condition::Accuracy(share) => {
                own.combat_stats.hits > 0
                    && own.combat_stats.hits as f32 >= own.combat_stats.shots as f32 * **share
            }
            Condition::Score(score) => self.stats.score as usize >= **score,
            Condition::Not(inner) => !self.is_met(inner, battle),
            Condition::All(parts) => parts.iter().all(|part| self.is_met(part, battle)),
        }
    }

    fn sunk_count(&self, name: &ForceName, battle: &Battle) -> usize {
        self.forces
            .members(name)
            .filter(|&target| battle.afloat(target).is_none())
            .count()
    }

    pub fn objective_view(&self, battle: &Battle) -> ObjectiveView<'_> {
        let objective = self.objective();
        let progress = match (&objective.until, self.score_to_win()) {
            (_, Some(needed)) => (self.stats.score.min(needed) as usize, needed as usize),
            (Condition::Reach(points), _) => (self.beacons_reached, points.get_ref().len()),
            (Condition::Sunk(name), _) => (
                self.sunk_count(name, battle),
                self.forces.members(name).count(),
            ),
            (Condition::SunkOf(name, count), _) => (self.sunk_count(name, battle), **count),
            _ => (0, 0),
        };
        ObjectiveView {
            text: &objective.task,
            progress: (progress.1 > 1).then_some((progress.0 as u16, progress.1 as u16)),
            marker: self.beacon.or(self.marked_target(battle).map(|(_, at)| at)),
            has_beacon: self.beacon.is_some(),
            ticks_left: self.ticks_left(),
            gauge: objective
                .gauge
                .as_ref()
                .map(|(label, name)| (&**label, self.forces.hull_fraction(name, battle))),
        }
    }

    /// The boat or ship that the objective's marker is on, and where it is.
    pub fn marked_target(&self, battle: &Battle) -> Option<(Target, Vec3)> {
        let nearest = self.nearest_subject(&self.objective().until, battle);
        // A marker would give a masked boat away.
        nearest.filter(|(target, _)| {
            !self.objective().unmarked
                && !matches!(*target, Target::Sub(index) if battle.subs[index].is_masked)
        })
    }

    /// The nearest boat or ship afloat that a condition is about.
    fn nearest_subject(&self, condition: &Condition, battle: &Battle) -> Option<(Target, Vec3)> {
        match condition {
            Condition::Sunk(name)
            | Condition::SunkOf(name, _)
            | Condition::Arrived(name)
            | Condition::Near(name, _)
            | Condition::HullBelow(name, _) => {
                self.forces
                    .nearest(name, battle.subs[PLAYER].boat.position, battle)
            }
            Condition::All(parts) => parts
                .iter()
                .find_map(|part| self.nearest_subject(part, battle)),
            _ => None,
        }
    }
}
