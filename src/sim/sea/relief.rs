//! Where ridges and channels run, and how much of the seabed each one takes over.

use glam::Vec2;

use super::map::{Landform, Map, MapSpot};
use crate::base::maths::{FastMinMax, Noise, floor, ramp, smooth_ramp};

/// The straight pieces between two points of a path.
const PIECES: u8 = 4;
/// A bank wanders in and out by this share of its width.
const RAGGEDNESS: f32 = 0.25;
/// Landforms fade out over this distance to the map's rim, where the seabed wraps round.
const RIM_M: f32 = 30.0;

impl Landform {
    /// Points on a smooth curve through the landform's path.
    pub fn centre_line(&self) -> Vec<Vec2> {
        curve_through(&self.path)
    }

    /// How far from its centre line it may change the seabed.
    pub(super) fn reach_m(&self) -> f32 {
        *self.width_m / 2.0 + *self.bank_m * (1.0 + RAGGEDNESS)
    }
}

/// Points on a smooth curve through a path.
pub fn curve_through(path: &[MapSpot]) -> Vec<Vec2> {
    let Some(last) = path.last() else {
        return Vec::new();
    };
    let spot = |index: usize| path.get(index).unwrap_or(last).0;
    let mut centre_line = Vec::new();
    for leg in 0..path.len() - 1 {
        let [before, from, to, after] = [leg.saturating_sub(1), leg, leg + 1, leg + 2].map(spot);
        let handles = [from + (to - before) / 6.0, to - (after - from) / 6.0];
        centre_line.extend((0..PIECES).map(|piece| {
            let t = f32::from(piece) / f32::from(PIECES);
            let middle = handles[0].lerp(handles[1], t);
            let early = from.lerp(handles[0], t).lerp(middle, t);
            early.lerp(middle.lerp(handles[1].lerp(to, t), t), t)
        }));
    }
    centre_line.push(last.0);
    centre_line
}

/// The area that is searched for what lies within `reach_m` of a line: a box round each piece.
pub fn swept_m2(centre_line: &[Vec2], reach_m: f32, map: &Map) -> f32 {
    let legs = centre_line.windows(2).map(|leg| (leg[1] - leg[0]).abs());
    let boxes = legs.chain([Vec2::ZERO]).map(|leg| leg + 2.0 * reach_m);
    (boxes.map(|sides| sides.min(Vec2::splat(map.size_m())).element_product())).sum()
}

/// How far the banks wander at each corner of a grid with so many cells to a side, from -1 to 1.
pub fn roughness(map: &Map, cells: usize) -> Vec<f32> {
    let noise = Noise {
        seed: map.seed.wrapping_add(50),
        frequency: *map.blocks as u32,
        octaves: 2,
    };
    let cell_m = map.size_m() / cells as f32;
    noise.grid(cells, |corner| corner as f32 * cell_m / map.size_m())
}

/// Visits each corner of the grid that a landform reaches, with the corner's index, the landform's
/// weight there from 0 to 1, and the height that the landform would give it.
pub fn for_each_corner(
    form: &Landform,
    map: &Map,
    cells: usize,
    roughness: &[f32],
    mut visit: impl FnMut(usize, f32, f32),
) {
    let cell_m = map.size_m() / cells as f32;
    let half_m = *form.width_m / 2.0;
    let bank_m = *form.bank_m;
    let reach_m = form.reach_m();
    let cell = |metres: f32| floor(metres / cell_m).clamp(0, cells as i32 - 1) as usize;
    let spot = |east: usize, south: usize| Vec2::new(east as f32, south as f32) * cell_m;

    let centre_line = form.centre_line();
    let mut nearest_m2 = vec![f32::MAX; cells * cells];
    for (index, &from) in centre_line.iter().enumerate() {
        let to = *centre_line.get(index + 1).unwrap_or(&from);
        let (low, high) = (from.min(to) - reach_m, from.max(to) + reach_m);
        let per_m = (to - from) / from.distance_squared(to).at_least(1e-6);
        for south in cell(low.y)..=cell(high.y) {
            for east in cell(low.x)..=cell(high.x) {
                let here = spot(east, south);
                let foot = from.lerp(to, (here - from).dot(per_m).clamp(0.0, 1.0));
                let nearest = &mut nearest_m2[south * cells + east];
                if here.distance_squared(foot) < *nearest {
                    *nearest = here.distance_squared(foot);
                }
            }
        }
    }

    for (south, row) in nearest_m2.chunks(cells).enumerate() {
        let reached = |(_, squared): &(usize, &f32)| **squared < reach_m * reach_m;
        for (east, squared) in row.iter().enumerate().filter(reached) {
            let index = south * cells + east;
            let here = spot(east, south);
            let rough = roughness[index];
            let up_bank = (squared.sqrt() - half_m) / bank_m + rough * RAGGEDNESS;
            // Half straight, so that the steepest part is little steeper than the whole.
            let share = ramp(up_bank, 1.0, 0.0).midpoint(smooth_ramp(up_bank, 1.0, 0.0));
            let rim = smooth_ramp(here.min(map.size_m() - here).min_element(), 0.0, RIM_M);
            visit(index, share * rim, rough - *form.depth_m);
        }
    }
}
