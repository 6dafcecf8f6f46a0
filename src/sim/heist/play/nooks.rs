//! Routes to and from the nooks that a body can squeeze into, but that the [`NavMap`] has no route
//! to.

use glam::Vec2;

use crate::sim::heist::{Floor, NavMap, WalkRoute};

/// The route to a point, or to the mouth of its nook.
pub(super) fn route(floor: &Floor, nav: &NavMap, from: Vec2, to: Vec2) -> WalkRoute {
    let mouth = |nook: Vec2| {
        let cost = |spot: Vec2| {
            spot.distance(nook)
                + if nav.is_walkable(nook, spot) {
                    0.0
                } else {
                    2.0
                }
        };
        let spots = nav
            .standing_spots(floor.room_at(nook))
            .map(|spot| (cost(spot), spot));
        spots.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    };
    let onward = |from: Vec2| nav.route(from, to).or_else(|| nav.route(from, mouth(to)?));
    onward(from).unwrap_or_else(|| {
        let out = mouth(from);
        let way = out
            .into_iter()
            .chain(out.and_then(onward).unwrap_or_default());
        way.take(WalkRoute::new().capacity()).collect()
    })
}
