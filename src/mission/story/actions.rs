//! What a mission's script can make happen, cutscenes included.

use std::sync::Arc;

use glam::Vec3;

use super::Story;
use crate::combat::{Battle, Charge, Happening, Supply, Target};
use crate::maths::{Limit, unit};
use crate::mission::cutscene::Cutscene;
use crate::mission::script::{Action, Take};
use crate::mission::{Outcome, PLAYER};
use crate::sea::Place;

/// With this many depth charges in the water a script drops no more, or it could overflow the frame.
const MAX_CHARGES: usize = 24;

impl Story {
    pub(super) fn act(&mut self, action: &Action, battle: &mut Battle, place: &Place) {
        match action {
            Action::Say(speech) => self.radio.say(speech),
            Action::Spawn(name) => self.forces.spawn(name, &self.script, battle, place),
            Action::Shot(take) => self.call_for(take, battle),
            Action::Order(name, duty) => self.forces.order(name, duty),
            Action::Shield(name, is_up) => self
                .forces
                .subs(name)
                .for_each(|index| battle.subs[index].is_unsinkable = *is_up),
            Action::Rouse(name, by) => {
                for sub in &mut battle.subs[self.forces.subs(name)] {
                    // The limits are those of a boat's file.
                    sub.stats.speed_m_per_s = (sub.stats.speed_m_per_s * **by).at_most(20.0);
                    sub.stats.turn_deg_per_s = (sub.stats.turn_deg_per_s * **by).at_most(90.0);
                    sub.stats.reload_s = (sub.stats.reload_s / **by).at_least(1.0);
                }
            }
            Action::LayMine(name) => self.forces.lay_mines(name, battle, place),
            Action::DropCharges => drop_charges(battle),
            Action::Strike(name) => self.forces.strike(name),
            Action::Resupply => {
                let own = &mut battle.subs[PLAYER];
                (own.hull, own.leak_ticks, own.air_s) = (own.stats.hull, 0, own.stats.air_s);
                own.homing = own.homing.max(own.stats.homing).max(1);
                battle
                    .happenings
                    .push(Happening::Supplied(PLAYER, Supply::Repair));
            }
            Action::Music(tune) => self.music = Some(*tune),
            Action::Lose(reason) => self.verdict = Some((Outcome::Lost, reason.to_string())),
        }
    }

    fn call_for(&mut self, take: &Take, battle: &Battle) {
        let afloat = self
            .forces
            .members(&take.on)
            .find(|&target| battle.afloat(target).is_some());
        let subject = afloat.or(self.forces.members(&take.on).last());
        self.takes
            .push_back((take.clone(), subject.unwrap_or(Target::Sub(PLAYER))));
    }

    /// A cutscene waits for the tick's other actions, which would otherwise fall on its copy.
    pub(super) fn roll_camera(&mut self, battle: &mut Battle, place: &Place) {
        if !self.takes.is_empty() {
            self.cutscene = Some(Cutscene::start(
                std::mem::take(&mut self.takes),
                battle,
                place,
            ));
        }
    }

    /// Starts the closing cutscene, if there is one.
    pub fn play_ending(&mut self, battle: &mut Battle, place: &Place) {
        self.radio.hush();
        Arc::clone(&self.script)
            .ending
            .iter()
            .for_each(|take| self.call_for(take, battle));
        self.roll_camera(battle, place);
    }
}

/// A ring over where the player's boat is heading: a turn, or a stop, gets clear of it.
fn drop_charges(battle: &mut Battle) {
    if battle.charges.len() >= MAX_CHARGES {
        return;
    }
    let boat = &battle.subs[PLAYER].boat;
    let centre = (boat.position + boat.velocity * 3.0).with_y(-0.5);
    for spoke in [0.0, 2.1, 4.2].map(|angle_rad| unit(angle_rad) * 9.0) {
        let position = centre + Vec3::new(spoke.x, 0.0, spoke.y);
        battle.charges.push(Charge {
            position,
            set_for_m: boat.position.y.at_most(-10.0),
        });
    }
    battle.happenings.push(Happening::Splash(centre));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::{Sub, Team};
    use crate::content::Checkout;
    use crate::fleet::Design;

    #[test]
    fn a_script_that_never_stops_dropping_charges_can_not_fill_the_sea() {
        let mut battle = Battle::new(&Place::reef());
        let stats = Design::load(&Checkout, "dabchick").unwrap().stats();
        battle
            .subs
            .push(Sub::new(Team::Blue, stats, Vec3::ZERO, 0.0));
        (0..100).for_each(|_| drop_charges(&mut battle));
        assert_eq!(battle.charges.len(), MAX_CHARGES);
    }
}
