//! The bot that commands one of a mission's boats, and the duty that its orders come from.

use glam::{Vec3, Vec3Swizzles};

use super::groups::Groups;
use crate::base::maths::StateHasher;
use crate::sim::bots::{Bot, NavGrid, Order};
use crate::sim::combat::{Battle, SubId};
use crate::sim::mission::script::{Duty, ForceId, MissionScript};
use crate::sim::sea::{Controls, World};

const WAYPOINT_M: f32 = 14.0;

#[derive(Clone, Debug)]
pub(super) struct Captain {
    pub bot: Bot,
    pub sub: SubId,
    /// An index into [`super::Forces::boat_classes`].
    pub class_index: usize,
    pub force: ForceId,
    pub duty: Duty,
    /// Where the boat spawned, which is what it guards.
    pub post: Vec3,
    /// The next waypoint of a patrol.
    pub leg: usize,
}

impl Captain {
    /// The boat's controls for the coming tick. An order from the player comes before its duty.
    pub fn think(
        &mut self,
        player_order: Option<Order>,
        script: &MissionScript,
        groups: &Groups,
        battle: &Battle,
        world: &World,
        nav_grid: &NavGrid,
    ) -> Controls {
        let position = battle.subs[self.sub].boat.position;
        self.bot.order = match &self.duty {
            Duty::Fight => Order::Fight,
            Duty::Hold => Order::Hold,
            Duty::Guard(radius_m) => Order::Guard {
                point: self.post,
                radius_m: **radius_m,
            },
            Duty::Attack(target_force) => groups
                .nearest(target_force, position, battle)
                .map_or(Order::Fight, |(target, at)| Order::Attack(target, at)),
            Duty::Patrol => {
                let force = script
                    .force(self.force)
                    .expect("a captain is not the player");
                let point = force.route[self.leg].get_ref().position(world);
                if point.xz().distance(position.xz()) < WAYPOINT_M {
                    self.leg = (self.leg + 1) % force.route.len();
                }
                Order::GoTo {
                    point,
                    quietly: true,
                }
            }
        };
        self.bot.order = player_order.unwrap_or(self.bot.order);
        let controls = self.bot.think(battle.perception(self.sub), world, nav_grid);
        let is_armed = player_order.is_some() || !matches!(self.duty, Duty::Hold);
        Controls {
            fire: controls.fire && is_armed,
            lock: controls.lock && is_armed,
            ..controls
        }
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            bot,
            leg,
            // Fixed when the boat spawns.
            sub: _,
            class_index: _,
            force: _,
            post: _,
            // It shows in the bot's order.
            duty: _,
        } = self;
        bot.hash_into(hasher);
        hasher.write_u32(*leg as u32);
    }
}
