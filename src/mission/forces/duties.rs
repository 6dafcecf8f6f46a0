//! Turns each captain's duty into an order for their bot, and that into their boat's controls.

use glam::Vec3Swizzles;

use super::{Captain, Forces};
use crate::bots::{Chart, Order};
use crate::combat::Battle;
use crate::mission::script::{Duty, Name, Script};
use crate::sea::{Controls, Place};

const WAYPOINT_M: f32 = 14.0;

impl Forces {
    /// Gives a force's boats a new duty.
    pub fn order(&mut self, name: &Name, duty: &Duty) {
        self.subs(name)
            .for_each(|index| self.captains[index - 1].duty = duty.clone());
    }

    /// Has every captain choose their controls. Once it is all over, they stop.
    pub fn command(
        &mut self,
        script: &Script,
        is_over: bool,
        battle: &mut Battle,
        place: &Place,
        chart: &Chart,
    ) {
        for index in 1..=self.captains.len() {
            if is_over || !battle.subs[index].is_afloat() {
                battle.command(index, Controls::default());
                continue;
            }
            let position = battle.subs[index].boat.position;
            let Captain {
                force, post, leg, ..
            } = self.captains[index - 1];
            let order = match &self.captains[index - 1].duty {
                Duty::Fight => Order::Fight,
                Duty::Hold => Order::Hold,
                Duty::Guard(radius_m) => Order::Guard {
                    point: post,
                    radius_m: **radius_m,
                },
                Duty::Attack(quarry) => self
                    .nearest(quarry, position, battle)
                    .map_or(Order::Fight, |(target, at)| Order::Attack(target, at)),
                Duty::Patrol => {
                    let route = &script.forces[force].route;
                    let point = route[leg].get_ref().within(place);
                    if point.xz().distance(position.xz()) < WAYPOINT_M {
                        self.captains[index - 1].leg =
                            if leg + 1 < route.len() { leg + 1 } else { 0 };
                    }
                    Order::GoTo {
                        point,
                        quietly: true,
                    }
                }
            };
            let captain = &mut self.captains[index - 1];
            captain.bot.order = order;
            let controls = captain.bot.think(battle.lookout(index), place, chart);
            let is_armed = !matches!(captain.duty, Duty::Hold);
            battle.command(
                index,
                Controls {
                    fire: controls.fire && is_armed,
                    lock: controls.lock && is_armed,
                    ..controls
                },
            );
        }
    }
}
