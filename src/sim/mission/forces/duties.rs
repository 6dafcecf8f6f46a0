//! Turns each captain's duty into an order for their bot, and runs the bots.

use glam::Vec3Swizzles;

use super::{Captain, Forces};
use crate::sim::bots::{NavGrid, Order};
use crate::sim::combat::{Battle, SubId};
use crate::sim::mission::script::{Duty, ForceName, MissionScript};
use crate::sim::sea::{Controls, World};

const WAYPOINT_M: f32 = 14.0;

impl Forces {
    pub fn set_duty(&mut self, name: &ForceName, duty: &Duty) {
        self.subs(name)
            .for_each(|id| self.captains[id.0 - 1].duty = duty.clone());
    }

    /// Sets every bot's controls for the tick. Once the mission is over, the boats stop.
    pub fn update_bots(
        &mut self,
        script: &MissionScript,
        is_over: bool,
        battle: &mut Battle,
        world: &World,
        nav_grid: &NavGrid,
    ) {
        for index in 0..self.captains.len() {
            // The player's boat is the first, and has no captain here.
            let id = SubId(index + 1);
            if is_over || !battle.subs[id].is_afloat() {
                battle.set_controls(id, Controls::default());
                continue;
            }
            let position = battle.subs[id].boat.position;
            let Captain {
                force, post, leg, ..
            } = self.captains[index];
            let order = match &self.captains[index].duty {
                Duty::Fight => Order::Fight,
                Duty::Hold => Order::Hold,
                Duty::Guard(radius_m) => Order::Guard {
                    point: post,
                    radius_m: **radius_m,
                },
                Duty::Attack(target_force) => self
                    .nearest(target_force, position, battle)
                    .map_or(Order::Fight, |(target, at)| Order::Attack(target, at)),
                Duty::Patrol => {
                    let route = &script.forces[force].route;
                    let point = route[leg].get_ref().position(world);
                    if point.xz().distance(position.xz()) < WAYPOINT_M {
                        self.captains[index].leg = if leg + 1 < route.len() { leg + 1 } else { 0 };
                    }
                    Order::GoTo {
                        point,
                        quietly: true,
                    }
                }
            };
            let captain = &mut self.captains[index];
            captain.bot.order = order;
            let controls = captain.bot.think(battle.perception(id), world, nav_grid);
            let is_armed = !matches!(captain.duty, Duty::Hold);
            battle.set_controls(
                id,
                Controls {
                    fire: controls.fire && is_armed,
                    lock: controls.lock && is_armed,
                    ..controls
                },
            );
        }
    }
}
