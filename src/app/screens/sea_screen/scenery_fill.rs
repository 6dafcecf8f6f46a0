//! Estimates the fill that every frame under water takes, and what solids and boats add to it.
//!
//! The figures are fitted to the GPU model's counts over a match on each map, so that a heavy frame
//! is seldom underestimated.

use super::view::SeaView;
use crate::base::maths::FastMinMax;
use crate::render::StereoCamera;

/// The ground, the water and the surface with their growth, and a busy HUD.
const LEAST_SCREENS: f32 = 2.35;
/// A roof's folds and stalactites lie behind one another.
const ROOF_SCREENS: f32 = 0.4;
/// The walls of a dark trench lie behind one another too, and behind its layer.
const DARK_SCREENS: f32 = 0.15;
/// What the panels of the results take, beyond a HUD.
const RESULTS_SCREENS: f32 = 1.0;
/// Solids count within this of a point that is as far ahead of the eye.
const SOLIDS_M: f32 = 24.0;
/// Their capsules overlap, so only this much of them is counted, and only up to so many screens.
const SOLID_SHARE: f32 = 0.76;
const MOST_SOLID_SCREENS: f32 = 1.2;
/// A boat's tower, fins and fittings make it this much larger than its capsule.
const BOAT_FACTOR: f32 = 1.9;

/// In screens, for each eye.
#[inline(never)]
pub fn estimate(camera: &StereoCamera, view: &SeaView, has_menu: bool) -> f32 {
    let middle = camera.position + camera.forward * SOLIDS_M;
    let solids = view.world.solids_near(middle, SOLIDS_M);
    let solids: f32 = solids.map(|it| camera.share_covered_by(it)).sum();
    let subs = view.session.battle.subs.iter();
    let boats: f32 = subs.map(|it| camera.share_covered_by(&it.capsule())).sum();
    let has_results = has_menu && view.session.debrief().is_some();
    LEAST_SCREENS
        + if has_results { RESULTS_SCREENS } else { 0.0 }
        + view.world.roof.as_ref().map_or(0.0, |_| ROOF_SCREENS)
        + view.world.map.water.dark.map_or(0.0, |_| DARK_SCREENS)
        + (solids * SOLID_SHARE).at_most(MOST_SOLID_SCREENS)
        + boats * BOAT_FACTOR
}
