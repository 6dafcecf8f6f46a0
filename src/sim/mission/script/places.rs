//! Every place that a script names, for whatever moves a mission about.

use glam::{Vec2, Vec3};

use super::{Condition, Force, ForceKind, MapPoint, MissionScript};
use crate::base::assets::BoundedF32;
use crate::sim::combat::ShipKind;

/// What a place is for, which decides what water it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceUse {
    /// A boat starts there.
    Boat,
    /// A beacon, a boat's waypoint, a crate, mines, a castaway or a searchlight.
    Water,
    /// A ship starts there, or passes through.
    Surface,
    /// A station stands there.
    Seabed,
}

impl MapPoint {
    /// A position in the world, at or under the surface.
    pub fn of(position: Vec3) -> Self {
        Self([position.x, position.z, position.y].map(BoundedF32))
    }

    /// The same level, at another spot.
    pub fn with_xz(self, spot: Vec2) -> Self {
        Self([BoundedF32(spot.x), BoundedF32(spot.y), self.0[2]])
    }

    /// Whether its level is a height above the seabed, and not a depth.
    pub fn follows_seabed(self) -> bool {
        *self.0[2] > 0.0
    }
}

impl Force {
    pub fn places_mut(&mut self) -> impl Iterator<Item = (PlaceUse, &mut MapPoint)> {
        let [start, waypoint] = match &self.of {
            ForceKind::Boats(_) => [PlaceUse::Boat, PlaceUse::Water],
            ForceKind::Ships(kinds) if kinds.contains(&ShipKind::Relay) => [PlaceUse::Seabed; 2],
            ForceKind::Ships(_) => [PlaceUse::Surface; 2],
            _ => [PlaceUse::Water; 2],
        };
        let starts = self.at.iter_mut().map(move |it| (start, it.get_mut()));
        starts.chain((self.route.iter_mut()).map(move |it| (waypoint, it.get_mut())))
    }
}

impl MissionScript {
    /// The player's start comes first.
    pub fn places_mut(&mut self) -> impl Iterator<Item = (PlaceUse, &mut MapPoint)> {
        let objectives = self.objectives.get_mut().iter_mut();
        let beacons = objectives.flat_map(|objective| match &mut objective.until {
            Condition::Reach(points) => points.get_mut().as_mut_slice(),
            _ => &mut [],
        });
        [(PlaceUse::Boat, self.start.get_mut())]
            .into_iter()
            .chain(self.forces.iter_mut().flat_map(Force::places_mut))
            .chain((self.castaways.iter_mut()).map(|it| (PlaceUse::Water, it.at.get_mut())))
            .chain((self.searchlights.iter_mut()).map(|it| (PlaceUse::Water, it.at.get_mut())))
            .chain(beacons.map(|it| (PlaceUse::Water, it.get_mut())))
    }
}
