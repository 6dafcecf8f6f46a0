//! Whether what a mission's script waits for has come about, and how the objective is shown meanwhile.

use glam::Vec3;

use super::{Story, ticks};
use crate::combat::{Battle, Target};
use crate::mission::script::{Condition, Name};
use crate::mission::{PLAYER, Task};

impl Story {
    /// Whether a condition is met now.
    pub fn holds(&self, condition: &Condition, battle: &Battle) -> bool {
        let (own, forces) = (&battle.subs[PLAYER], &self.forces);
        match condition {
            Condition::Reach(_) => self.beacon.is_none(),
            Condition::Sunk(name) => {
                forces.is_spawned(name) && self.sunk(name, battle) == forces.members(name).count()
            }
            Condition::SunkOf(name, count) => self.sunk(name, battle) >= **count,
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
            Condition::HullBelow(name, share) => forces.soundness(name, battle) < **share,
            Condition::Did(deed) => self.logbook.has_done(*deed),
            Condition::Doing(deed) => self.logbook.is_doing(*deed),
            Condition::AtMost(deed, count) => self.logbook.count(*deed) <= **count,
            Condition::Morse(word) => self.logbook.has_sent(word.get_ref()),
            Condition::AfterS(seconds) => self.stage_ticks() >= ticks(**seconds),
            Condition::WithinS(seconds) => self.ticks <= ticks(**seconds),
            Condition::DamageUnder(damage) => own.tally.damage_taken < **damage,
            Condition::Accuracy(share) => {
                own.tally.hits > 0 && own.tally.hits as f32 >= own.tally.shots as f32 * **share
            }
            Condition::Score(score) => self.logbook.score as usize >= **score,
            Condition::Not(inner) => !self.holds(inner, battle),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, battle)),
        }
    }

    fn sunk(&self, name: &Name, battle: &Battle) -> usize {
        self.forces
            .members(name)
            .filter(|&target| battle.afloat(target).is_none())
            .count()
    }

    /// What the player should be doing.
    pub fn task(&self, battle: &Battle) -> Task<'_> {
        let stage = self.stage();
        let progress = match (&stage.until, self.score_to_win()) {
            (_, Some(needed)) => (self.logbook.score.min(needed) as usize, needed as usize),
            (Condition::Reach(points), _) => (self.beacons_reached, points.get_ref().len()),
            (Condition::Sunk(name), _) => {
                (self.sunk(name, battle), self.forces.members(name).count())
            }
            (Condition::SunkOf(name, count), _) => (self.sunk(name, battle), **count),
            _ => (0, 0),
        };
        Task {
            text: &stage.task,
            progress: (progress.1 > 1).then_some((progress.0 as u16, progress.1 as u16)),
            marker: self.beacon.or(self.marked(battle).map(|(_, at)| at)),
            has_beacon: self.beacon.is_some(),
            ticks_left: self.ticks_left(),
            gauge: stage
                .gauge
                .as_ref()
                .map(|(label, name)| (&**label, self.forces.soundness(name, battle))),
        }
    }

    /// The boat or ship that the objective's marker is on, and where it is.
    pub fn marked(&self, battle: &Battle) -> Option<(Target, Vec3)> {
        let nearest = self.subject(&self.stage().until, battle);
        // A marker would undo a masker.
        nearest.filter(|(target, _)| {
            !self.stage().unmarked
                && !matches!(*target, Target::Sub(index) if battle.subs[index].is_masked)
        })
    }

    /// The nearest boat or ship afloat that a condition is about.
    fn subject(&self, condition: &Condition, battle: &Battle) -> Option<(Target, Vec3)> {
        match condition {
            Condition::Sunk(name)
            | Condition::SunkOf(name, _)
            | Condition::Arrived(name)
            | Condition::Near(name, _)
            | Condition::HullBelow(name, _) => {
                self.forces
                    .nearest(name, battle.subs[PLAYER].boat.position, battle)
            }
            Condition::All(parts) => parts.iter().find_map(|part| self.subject(part, battle)),
            _ => None,
        }
    }
}
