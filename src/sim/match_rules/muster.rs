//! Where the teams start: far apart, as far as each other from the middle, and somewhere new for
//! each seed. A client is told only where its own team is.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{MatchMode, TEAM_BOATS};
use crate::base::maths::{FastMinMax, Rng, bearing_of, direction};
use crate::sim::combat::has_line_of_sight;
use crate::sim::sea::World;

/// Where a team's boats lie: metres to starboard of its muster, and ahead of it.
const STATIONS_M: [(f32, f32); TEAM_BOATS] = [(0.0, 0.0), (-14.0, 6.0), (14.0, 6.0), (28.0, 0.0)];
/// The teams start this far from the middle: a share of the map's side, up to a limit.
const RADIUS_SHARE: f32 = 0.41;
const MAX_RADIUS_M: f32 = 165.0;
/// The second team is up to this far round from opposite the first, so that neither can tell from
/// its own start where the other is.
const SKEW_RAD: f32 = 0.55;
/// In a salvage race, each team starts up to this far round from its home.
const HOME_ARC_RAD: f32 = 0.6;
/// A station has this much clear water all round it, and a muster this much ahead.
const CLEARANCE_M: f32 = 6.0;
const SEA_ROOM_M: f32 = 40.0;
/// Boats start this far above the halocline, so that crossing it is their own choice.
const ABOVE_HALOCLINE_M: f32 = 4.0;
/// Neither team starts in water that is deeper than the other's by more than this.
const EVEN_DEPTH_M: f32 = 8.0;
const TRIES: usize = 48;

/// A place for a team's boats, and the way that they face.
#[derive(Clone, Copy, Debug)]
pub struct Muster {
    at: Vec3,
    pub ahead: Vec3,
}

impl Muster {
    pub fn facing(at: Vec3, towards: Vec3) -> Self {
        let ahead = (towards - at).with_y(0.0).normalize_or(Vec3::X);
        Self { at, ahead }
    }

    /// Both teams' starts. On a map that is too cramped for any other, they start at their homes.
    pub fn choose(world: &World, mode: MatchMode, homes: [Vec3; 2], rng: &mut Rng) -> [Self; 2] {
        let size_m = world.map.size_m();
        let candidate = |_| {
            let (middle, radius_m, first_rad, skew_rad) = if mode == MatchMode::Salvage {
                // The prize is as far from one home as from the other, and so it is from the starts.
                let way = (homes[0] - homes[1]).with_y(0.0) / 2.0;
                let first_rad = bearing_of(way) + rng.between(-HOME_ARC_RAD, HOME_ARC_RAD);
                let radius_m = way.length() * rng.between(1.0, 1.25);
                (homes[0].midpoint(homes[1]).xz(), radius_m, first_rad, 0.0)
            } else {
                let radius_m = (size_m * RADIUS_SHARE).at_most(MAX_RADIUS_M);
                let skew_rad = rng.between(-SKEW_RAD, SKEW_RAD);
                (
                    Vec2::splat(size_m / 2.0),
                    radius_m,
                    rng.between(-PI, PI),
                    skew_rad,
                )
            };
            [first_rad, first_rad + PI + skew_rad]
                .map(|rad| Self::over(middle + direction(rad, 0.0).xz() * radius_m, middle, world))
        };
        let is_fair = |musters: &[Self; 2]| {
            let [one, other] = musters.map(|it| world.seabed.height(it.at.x, it.at.z));
            (one - other).abs() < EVEN_DEPTH_M && musters.iter().all(|it| it.is_clear(homes, world))
        };
        ((0..TRIES).map(candidate).find(is_fair))
            .unwrap_or([0, 1].map(|side| Self::facing(homes[side], homes[1 - side])))
    }

    /// Where the team's first boat lies, or its second, third or fourth.
    pub fn station(self, index: usize) -> Vec3 {
        let (abeam_m, ahead_m) = STATIONS_M[index];
        self.at + self.ahead.cross(Vec3::Y) * abeam_m + self.ahead * ahead_m
    }

    fn over(spot: Vec2, middle: Vec2, world: &World) -> Self {
        let lowest_m = (world.halocline_y()).map_or(f32::MIN, |y| y + ABOVE_HALOCLINE_M);
        let height_m = world.height_in_column(spot, 0.45).at_least(lowest_m);
        Self::facing(
            Vec3::new(spot.x, height_m.at_most(-CLEARANCE_M), spot.y),
            Vec3::new(middle.x, 0.0, middle.y),
        )
    }

    /// Whether the boats have room, and an open way to a home. A map's maker vouches only for the
    /// homes, and elsewhere there may be water that is walled in.
    fn is_clear(self, homes: [Vec3; 2], world: &World) -> bool {
        let has_room = |point: Vec3| {
            world.offset_to_bounds(point) == Vec3::ZERO
                && world.sphere_push_out(point, CLEARANCE_M).is_none()
        };
        let is_ahead_clear = |share: f32| {
            let point = self.at + self.ahead * (SEA_ROOM_M * share);
            world.sphere_push_out(point, CLEARANCE_M / 2.0).is_none()
        };
        (0..TEAM_BOATS).all(|index| has_room(self.station(index)))
            && (2..=8u8).all(|step| is_ahead_clear(f32::from(step) / 8.0))
            && (homes.iter()).any(|home| has_line_of_sight(world, self.at, home.with_y(self.at.y)))
    }
}
