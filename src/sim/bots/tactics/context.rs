//! What every tactic reads, and what it gives back.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::maths::FastMinMax;
use crate::sim::bots::course::Course;
use crate::sim::bots::nav_grid::NavLayer;
use crate::sim::bots::order::Order;
use crate::sim::bots::skill::SkillParams;
use crate::sim::combat::{Perception, Target};
use crate::sim::sea::World;

/// The air that is kept back for shaking off homing torpedoes.
const RESERVE_AIR_S: f32 = 5.0;
/// A boat keeps this far from the halocline, so that a weave or a dodge does not take it through.
const HALOCLINE_MARGIN_M: f32 = 5.0;

/// Under a roof a boat keeps this share of the way down to the seabed, where it has room to dodge
/// upward, and a camera has room to look over it.
const UNDER_ROOF_SHARE: f32 = 0.42;

/// An enemy points at a boat if the cosine of the angle between is more than this.
pub const FACING: f32 = 0.8;

/// All that a bot reads while it plans.
#[derive(Clone, Copy)]
pub struct BotContext<'a> {
    pub order: Order,
    pub params: &'a SkillParams,
    /// See [`Bot::uses_stealth`](crate::sim::bots::Bot::uses_stealth).
    pub uses_stealth: bool,
    /// Whether the bot could use its ability now.
    pub has_ability_ready: bool,
    pub perception: Perception<'a>,
    pub world: &'a World,
    pub nav: NavLayer<'a>,
}

impl BotContext<'_> {
    pub fn position(&self) -> Vec3 {
        self.perception.own.boat.position
    }

    /// The highest that a boat chooses to sail over a spot, on a map with a roof.
    pub fn highest_m(&self, spot: Vec2) -> f32 {
        match self.world.roof {
            Some(_) => self.world.height_in_column(spot, UNDER_ROOF_SHARE),
            None => f32::MAX,
        }
    }

    /// The same steering, but no higher than [`Self::highest_m`].
    pub fn keep_low(&self, mut steering: Steering) -> Steering {
        let (spot, height_m) = match &mut steering {
            Steering::Course(course) => (self.position().xz(), &mut course.height_m),
            Steering::SailTo { point, .. } => (point.xz(), &mut point.y),
        };
        *height_m = height_m.at_most(self.highest_m(spot));
        steering
    }

    /// Open water over a spot: on one side of the halocline if there is room there, or else at a
    /// good depth for cruising.
    pub fn water_at(&self, spot: Vec2, is_deep: bool) -> Vec3 {
        let midwater = self.world.midwater(spot);
        let height_m = self.height_beside_halocline(is_deep);
        let beside = height_m.map(|height_m| midwater.with_y(height_m));
        let point = (beside
            .filter(|point| point.y > self.world.seabed.height(spot.x, spot.y) + 3.0))
        .unwrap_or(midwater);
        self.nav.nearest_clear_point(point).unwrap_or(point)
    }

    /// The height at which the halocline hides this boat from a point, if the bot hides behind it.
    pub fn height_hidden_from(&self, point: Vec3) -> Option<f32> {
        let is_deep = self.world.is_below_halocline(point)?;
        (self.height_beside_halocline(!is_deep)).filter(|_| self.params.is_tactical)
    }

    fn height_beside_halocline(&self, is_deep: bool) -> Option<f32> {
        let y = self.world.halocline_y().filter(|_| self.uses_stealth)?;
        Some(y + HALOCLINE_MARGIN_M * if is_deep { -1.0 } else { 1.0 })
    }

    /// Whether there is air to hide with, besides what is kept back.
    pub fn can_spare_air(&self) -> bool {
        let own = self.perception.own;
        self.uses_stealth && own.air_s > RESERVE_AIR_S + if own.is_masked { 0.0 } else { 4.0 }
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

/// What a bot means to do with its weapons, masker, sonar, periscope and ability until it next plans.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub target: Option<Target>,
    /// Whether the target is near enough to aim at, with a clear line.
    pub is_aiming: bool,
    pub masks: bool,
    pub pings: bool,
    pub uses_ability: bool,
    /// The bearing on which it wants the periscope up.
    pub periscope: Option<f32>,
}
