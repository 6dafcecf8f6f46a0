//! What every tactic reads, and what it gives back.

use glam::{Vec2, Vec3};

use crate::sim::bots::course::Course;
use crate::sim::bots::nav_grid::NavLayer;
use crate::sim::bots::order::Order;
use crate::sim::bots::skill::SkillParams;
use crate::sim::combat::{Perception, Target};
use crate::sim::sea::World;

/// The air that is kept back for shaking off homing torpedoes.
const RESERVE_AIR_S: f32 = 5.0;

/// All that a bot reads while it plans.
#[derive(Clone, Copy)]
pub struct BotContext<'a> {
    pub order: Order,
    pub params: &'a SkillParams,
    pub perception: Perception<'a>,
    pub world: &'a World,
    pub nav: NavLayer<'a>,
}

impl BotContext<'_> {
    pub fn position(&self) -> Vec3 {
        self.perception.own.boat.position
    }

    /// Open water over a spot, at a good depth for cruising.
    pub fn midwater(&self, spot: Vec2) -> Vec3 {
        let point = self.world.midwater(spot);
        self.nav.nearest_clear_point(point).unwrap_or(point)
    }

    /// Whether there is air to hide with, besides what is kept back.
    pub fn can_spare_air(&self) -> bool {
        let own = self.perception.own;
        own.air_s > RESERVE_AIR_S + if own.is_masked { 0.0 } else { 4.0 }
    }
}

/// Where a tactic wants the boat to go.
#[derive(Clone, Copy, Debug)]
pub enum Steering {
    /// Straight on this course.
    Course(Course),
    /// By whatever route the pilot finds.
    SailTo { point: Vec3, throttle: f32 },
}

impl Steering {
    pub fn sail_to(point: Vec3, throttle: f32) -> Self {
        Self::SailTo { point, throttle }
    }
}

/// What a bot means to do with its weapons, masker and sonar until it next plans.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub target: Option<Target>,
    /// Whether the target is near enough to aim at, with a clear line.
    pub is_aiming: bool,
    pub masks: bool,
    pub pings: bool,
}
