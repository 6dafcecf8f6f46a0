//! Runs the actions of a mission's script, cutscenes included.

use std::sync::Arc;

use glam::Vec3;

use super::MissionRunner;
use crate::base::maths::{FastMinMax, unit_vector};
use crate::sim::combat::{Battle, BattleEvent, DepthCharge, PLAYER, Supply, Target};
use crate::sim::mission::Outcome;
use crate::sim::mission::cutscene::Cutscene;
use crate::sim::mission::script::{CameraShot, MissionAction};
use crate::sim::sea::World;

/// With this many depth charges in the water a script drops no more, or it could overflow the frame.
const MAX_CHARGES: usize = 24;

impl MissionRunner {
    pub(super) fn run_action(
        &mut self,
        action: &MissionAction,
        battle: &mut Battle,
        world: &World,
    ) {
        match action {
            MissionAction::Say(speech) => self.radio.say(speech),
            MissionAction::Spawn(name) => self.forces.spawn(name, &self.script, battle, world),
            MissionAction::Shot(shot) => self.queue_shot(shot, battle),
            MissionAction::Order(name, duty) => self.forces.set_duty(name, duty),
            MissionAction::Shield(name, is_up) => self
                .forces
                .subs(name)
                .for_each(|index| battle.subs[index].is_unsinkable = *is_up),
            MissionAction::Rouse(name, by) => {
                for id in self.forces.subs(name) {
                    let sub = &mut battle.subs[id];
                    // The limits are those of a boat's file.
                    sub.stats.speed_m_per_s = (sub.stats.speed_m_per_s * **by).at_most(20.0);
                    sub.stats.turn_deg_per_s = (sub.stats.turn_deg_per_s * **by).at_most(90.0);
                    sub.stats.reload_s = (sub.stats.reload_s / **by).at_least(1.0);
                }
            }
            MissionAction::LayMine(name) => self.forces.lay_mines(name, battle, world),
            MissionAction::DropCharges => drop_charges(battle),
            MissionAction::Strike(name) => self.forces.start_strike(name),
            MissionAction::Resupply => {
                let own = &mut battle.subs[PLAYER];
                (own.hull, own.leak_ticks, own.air_s) = (own.stats.hull, 0, own.stats.air_s);
                own.homing = own.homing.max(own.stats.homing).max(1);
                battle
                    .events
                    .push(BattleEvent::Supplied(PLAYER, Supply::Repair));
            }
            MissionAction::Music(tune) => self.music = Some(*tune),
            MissionAction::Lose(reason) => self.outcome = Some((Outcome::Lost, reason.to_string())),
        }
    }

    fn queue_shot(&mut self, shot: &CameraShot, battle: &Battle) {
        let afloat = self
            .forces
            .members(&shot.on)
            .find(|&target| battle.afloat(target).is_some());
        let subject = afloat.or(self.forces.members(&shot.on).last());
        self.pending_shots
            .push_back((shot.clone(), subject.unwrap_or(Target::Sub(PLAYER))));
    }

    /// Call after the tick's other actions, which would otherwise change the cutscene's copy of the
    /// battle.
    pub(super) fn start_cutscene(&mut self, battle: &mut Battle, world: &World) {
        if !self.pending_shots.is_empty() {
            self.cutscene = Some(Cutscene::start(
                std::mem::take(&mut self.pending_shots),
                battle,
                world,
            ));
        }
    }

    /// Starts the closing cutscene, if there is one.
    pub fn play_ending(&mut self, battle: &mut Battle, world: &World) {
        self.radio.clear();
        Arc::clone(&self.script)
            .ending
            .iter()
            .for_each(|shot| self.queue_shot(shot, battle));
        self.start_cutscene(battle, world);
    }
}

/// Drops a ring of depth charges ahead of the player, so that turning or stopping gets clear of it.
fn drop_charges(battle: &mut Battle) {
    if battle.hazards.charges.len() >= MAX_CHARGES {
        return;
    }
    let boat = &battle.subs[PLAYER].boat;
    let centre = (boat.position + boat.velocity * 3.0).with_y(-0.5);
    for spoke in [0.0, 2.1, 4.2].map(|angle_rad| unit_vector(angle_rad) * 9.0) {
        let position = centre + Vec3::new(spoke.x, 0.0, spoke.y);
        battle.hazards.charges.push(DepthCharge {
            position,
            fuse_height_m: boat.position.y.at_most(-10.0),
        });
    }
    battle.events.push(BattleEvent::Splash(centre));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::{Sub, Team};
    use crate::sim::loadout::BoatClass;

    #[test]
    fn a_script_that_never_stops_dropping_charges_can_not_fill_the_sea() {
        let mut battle = Battle::new(&World::reef());
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        battle
            .subs
            .push(Sub::new(Team::Blue, stats, Vec3::ZERO, 0.0));
        (0..100).for_each(|_| drop_charges(&mut battle));
        assert_eq!(battle.hazards.charges.len(), MAX_CHARGES);
    }
}
