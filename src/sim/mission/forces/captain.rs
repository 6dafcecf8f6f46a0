//! The bot that commands one of a mission's boats, and the duty that its orders come from.

use glam::{Vec3, Vec3Swizzles};

use super::boss::Boss;
use super::groups::Groups;
use super::masking::Masking;
use super::stalk::Stalk;
use crate::base::maths::{FastMinMax, StateHasher};
use crate::sim::bots::{Bot, NavGrid, Order};
use crate::sim::combat::{Battle, PLAYER, Sub, SubId};
use crate::sim::mission::script::{Duty, ForceId, MissionScript};
use crate::sim::sea::{Controls, World};

const WAYPOINT_M: f32 = 14.0;
const CRUISING_THROTTLE: f32 = 0.3;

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
    pub stalk: Stalk,
    /// Set while the mission keeps the boat masked.
    pub masking: Option<Masking>,
    pub boss: Boss,
    /// Whether it is following an order of the player's.
    pub is_under_orders: bool,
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
        let own = &battle.subs[self.sub];
        let position = own.boat.position;
        // Set for a duty in which the bot only finds the way.
        let mut most_throttle = None;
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
            Duty::Patrol => Order::GoTo {
                point: self.waypoint(position, script, world),
                quietly: true,
            },
            Duty::Cruise => {
                most_throttle = Some(CRUISING_THROTTLE);
                Order::Race(self.waypoint(position, script, world))
            }
            Duty::Stalk => {
                let player = battle.subs[PLAYER].boat.position;
                let (point, throttle) = self.stalk.update(own, player, world);
                most_throttle = Some(throttle);
                Order::Race(point)
            }
        };
        self.bot.order = player_order.unwrap_or(self.bot.order);
        self.is_under_orders = player_order.is_some();
        let mut controls = self.bot.think(battle.perception(self.sub), world, nav_grid);
        if let Some(most) = most_throttle.filter(|_| !self.is_under_orders) {
            controls.throttle = controls.throttle.at_most(most);
            controls.toggle_mask = own.is_masked;
            controls.ping = false;
        }
        let is_armed = self.is_under_orders || self.duty.is_armed();
        controls.fire &= is_armed;
        controls.lock &= is_armed;
        controls.ability &= is_armed;
        self.boss.controls(own).unwrap_or(controls)
    }

    /// Works the masker, if the mission keeps the boat masked. It shows itself to attack.
    pub fn keep_masked(&mut self, sub: &mut Sub) {
        if let Some(masking) = &mut self.masking {
            let masks = masking.update(sub, self.boss.attack.is_some());
            sub.controls.toggle_mask = masks != sub.is_masked;
        }
    }

    /// The point of the force's route that the boat is making for.
    fn waypoint(&mut self, position: Vec3, script: &MissionScript, world: &World) -> Vec3 {
        let force = script
            .force(self.force)
            .expect("a captain is not the player");
        let point = force.route[self.leg].get_ref().position(world);
        if point.xz().distance(position.xz()) < WAYPOINT_M {
            self.leg = (self.leg + 1) % force.route.len();
        }
        point
    }

    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            bot,
            leg,
            stalk,
            masking,
            boss,
            // Fixed when the boat spawns.
            sub: _,
            class_index: _,
            force: _,
            post: _,
            // These show in the bot's order.
            duty: _,
            is_under_orders: _,
        } = self;
        bot.hash_into(hasher);
        hasher.write_u32(*leg as u32);
        stalk.hash_into(hasher);
        masking.iter().for_each(|masking| masking.hash_into(hasher));
        boss.hash_into(hasher);
    }
}
