//! A map's currents, as a grid of velocities. They never change, so a client predicts them exactly.

use glam::{Vec2, Vec3};

use super::map::{CurrentDef, Map};
use super::relief;
use crate::base::maths::{FastMinMax, floor, ramp, smooth_ramp, to_i8};

const CELL_M: f32 = 6.0;
const STEPS_PER_M_PER_S: f32 = 20.0;
/// A current dies away over this distance on each side, and over the second at each end.
const BANK_M: f32 = 9.0;
const END_M: f32 = 24.0;

#[derive(Clone, Debug)]
pub struct Currents {
    /// Corners along the map's side.
    side: usize,
    /// East and south, row by row from the north-west.
    velocities: Vec<[i8; 2]>,
}

impl CurrentDef {
    /// Points on a smooth curve through its path, going downstream.
    pub fn centre_line(&self) -> Vec<Vec2> {
        relief::curve_through(&self.path)
    }

    /// How far from its centre line the water moves.
    pub(super) fn reach_m(&self) -> f32 {
        *self.width_m / 2.0 + BANK_M
    }
}

impl Currents {
    /// There are none on a map of still water. Where two meet, the stronger wins.
    pub fn new(map: &Map) -> Option<Self> {
        if map.currents.is_empty() {
            return None;
        }
        let side = (map.size_m() / CELL_M) as usize + 1;
        let mut strongest = vec![Vec2::ZERO; side * side];
        // The rim is left still, so that nothing is carried off the map.
        let corner = |metres: f32| floor(metres / CELL_M).clamp(1, side as i32 - 2) as usize;
        for current in &map.currents {
            let line = current.centre_line();
            let length_m: f32 = line.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            let reach_m = current.reach_m();
            // For each corner, its distance from the nearest leg, and the velocity that this gives.
            let mut nearest = vec![(reach_m, Vec2::ZERO); side * side];
            let mut run_m = 0.0;
            for leg in line.windows(2) {
                let (from, leg_m) = (leg[0], leg[0].distance(leg[1]));
                let way = (leg[1] - from).normalize_or_zero();
                let (low, high) = (from.min(leg[1]) - reach_m, from.max(leg[1]) + reach_m);
                for south in corner(low.y)..=corner(high.y) {
                    for east in corner(low.x)..=corner(high.x) {
                        let offset = Vec2::new(east as f32, south as f32) * CELL_M - from;
                        let along_m = offset.dot(way).clamp(0.0, leg_m);
                        let out_m = offset.distance(way * along_m);
                        if out_m < nearest[south * side + east].0 {
                            let to_end_m = (run_m + along_m).at_most(length_m - run_m - along_m);
                            let share = smooth_ramp(out_m, reach_m, reach_m - BANK_M)
                                * ramp(to_end_m, 0.0, END_M);
                            let velocity = way * *current.speed_m_per_s * share;
                            nearest[south * side + east] = (out_m, velocity);
                        }
                    }
                }
                run_m += leg_m;
            }
            for (strongest, (_, velocity)) in strongest.iter_mut().zip(nearest) {
                if velocity.length_squared() > strongest.length_squared() {
                    *strongest = velocity;
                }
            }
        }
        let steps = |velocity: &Vec2| (*velocity * STEPS_PER_M_PER_S).to_array().map(to_i8);
        Some(Self {
            side,
            velocities: strongest.iter().map(steps).collect(),
        })
    }

    /// The water's velocity at a point.
    #[inline(never)]
    pub fn at(&self, point: Vec3) -> Vec3 {
        let grid = Vec2::new(point.x, point.z) * (1.0 / CELL_M);
        let (east, south) = (floor(grid.x) as usize, floor(grid.y) as usize);
        if east >= self.side - 1 || south >= self.side - 1 {
            return Vec3::ZERO;
        }
        let first = south * self.side + east;
        let corners = [0, 1, self.side, self.side + 1].map(|step| self.velocities[first + step]);
        if corners == [[0; 2]; 4] {
            return Vec3::ZERO;
        }
        let [a, b, c, d] = corners.map(|steps| Vec2::from_array(steps.map(f32::from)));
        let within = grid - Vec2::new(east as f32, south as f32);
        let steps = a.lerp(b, within.x).lerp(c.lerp(d, within.x), within.y);
        Vec3::new(steps.x, 0.0, steps.y) * (1.0 / STEPS_PER_M_PER_S)
    }
}
