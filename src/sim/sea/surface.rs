//! The sea's surface: two fields of seamless noise that scroll, and turn from one into the other.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Map;
use crate::base::maths::{Noise, cycle_phase, floor, unit_vector};

const SWELL_TICKS: u32 = 330;
/// How long the waves take to cross a tile, east and south.
const SCROLL_TICKS: [u32; 2] = [2400, 5400];

/// The waves. They repeat every tile.
#[derive(Clone, Debug)]
pub struct SeaSurface {
    fields: Vec<[i16; 2]>,
    /// From level to the highest peak.
    pub height_m: f32,
}

impl SeaSurface {
    /// A tile's side.
    pub const TILE_M: f32 = 48.0;
    /// Cells along a tile's side.
    pub const CELLS: usize = 12;
    /// A field's value on a peak.
    pub const PEAK: f32 = 1024.0;

    pub fn new(map: &Map) -> Self {
        let corner = |index: usize| {
            let spot = Vec2::new((index % Self::CELLS) as f32, (index / Self::CELLS) as f32);
            [100, 200].map(|field| {
                let noise = Noise {
                    seed: map.seed.wrapping_add(field),
                    frequency: 4,
                    octaves: 2,
                };
                (noise.at(spot / Self::CELLS as f32) * Self::PEAK) as i16
            })
        };
        let fields = (0..Self::CELLS * Self::CELLS).map(corner).collect();
        Self {
            fields,
            height_m: *map.surface.height_m,
        }
    }

    /// The two fields at a corner of the grid.
    pub fn corner(&self, east: i32, south: i32) -> [i16; 2] {
        let wrap = |index: i32| index.rem_euclid(Self::CELLS as i32) as usize;
        self.fields[wrap(south) * Self::CELLS + wrap(east)]
    }

    /// What each field is multiplied by at a tick, so that their sum is 1 on a peak.
    pub fn weights(tick: u32) -> Vec2 {
        unit_vector(cycle_phase(tick, SWELL_TICKS) * TAU) / Self::PEAK
    }

    /// How far the tiles have scrolled, east and south.
    pub fn scroll_m(tick: u32) -> Vec2 {
        Vec2::from_array(SCROLL_TICKS.map(|period| cycle_phase(tick, period) * Self::TILE_M))
    }

    /// No trough is as low as this, even where both fields have one.
    pub fn lowest_m(&self) -> f32 {
        -1.5 * self.height_m
    }

    /// The height of the water over a point.
    pub fn height(&self, x: f32, z: f32, tick: u32) -> f32 {
        let grid = (Vec2::new(x, z) - Self::scroll_m(tick)) * (Self::CELLS as f32 / Self::TILE_M);
        let (east, south) = (floor(grid.x), floor(grid.y));
        let within = grid - Vec2::new(east as f32, south as f32);
        let fields = |dx, dy| Vec2::from_array(self.corner(east + dx, south + dy).map(f32::from));
        let along = |dy| fields(0, dy).lerp(fields(1, dy), within.x);
        along(0).lerp(along(1), within.y).dot(Self::weights(tick)) * self.height_m
    }
}
