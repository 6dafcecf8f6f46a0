//! A line through open water, along which a mission is laid.

use std::f32::consts::TAU;

use glam::Vec2;

use super::water::OpenWater;
use crate::base::maths::{FastMinMax, Rng, unit_vector};
use crate::sim::bots::CELL_M;

/// How many courses are compared, and how many straight lines are tried to find them.
const CANDIDATES: usize = 10;
const STRAIGHT_TRIES: usize = 200;
/// A winding course starts among this share of the water that is furthest from the base.
const FAR_SHARE: f32 = 0.5;
/// Its direction at a spot is taken over so many spots either way, which smooths the grid's steps.
const SMOOTHING: usize = 4;

pub struct Course {
    /// Two or more, about a column apart, and all in open water.
    spots: Vec<Vec2>,
    length_m: f32,
    /// A mission that is longer than the course is squeezed to fit.
    wanted_m: f32,
}

impl Course {
    /// Some straight courses, or if the water has room for none, some winding ones.
    pub fn candidates(water: &OpenWater, wanted_m: f32, rng: &mut Rng) -> Vec<Self> {
        let straight = (0..STRAIGHT_TRIES).filter_map(|_| Self::straight(water, wanted_m, rng));
        let mut courses = Vec::from_iter(straight.take(CANDIDATES));
        let lacking = CANDIDATES - courses.len();
        courses.extend((0..lacking).filter_map(|_| Self::winding(water, wanted_m, rng)));
        courses
    }

    fn straight(water: &OpenWater, wanted_m: f32, rng: &mut Rng) -> Option<Self> {
        let middle = water.random_spot(1.0, rng)?;
        let way = unit_vector(rng.between(0.0, TAU)) * wanted_m;
        let steps = (wanted_m / CELL_M) as usize + 1;
        let spots = (0..=steps).map(|step| middle + way * (step as f32 / steps as f32 - 0.5));
        spots.clone().try_for_each(|it| water.snap(it).map(drop))?;
        Some(Self {
            spots: spots.collect(),
            length_m: wanted_m,
            wanted_m,
        })
    }

    fn winding(water: &OpenWater, wanted_m: f32, rng: &mut Rng) -> Option<Self> {
        let mut here = water.random_spot(FAR_SHARE, rng)?;
        let mut spots = vec![here];
        let mut length_m = 0.0;
        while let Some(next) = water.step_to_base(here).filter(|_| length_m < wanted_m) {
            length_m += here.distance(next);
            spots.push(next);
            here = next;
        }
        if rng.below(2) == 0 {
            spots.reverse();
        }
        (spots.len() > 1).then_some(Self {
            spots,
            length_m,
            wanted_m,
        })
    }

    /// How much shorter it is than the mission.
    pub fn shortfall_m(&self) -> f32 {
        (self.wanted_m - self.length_m).at_least(0.0)
    }

    fn index(&self, along_m: f32) -> usize {
        let last = self.spots.len() - 1;
        ((along_m / self.wanted_m * last as f32 + 0.5) as usize).min(last)
    }

    /// The unit vector along it.
    pub fn direction(&self, along_m: f32) -> Vec2 {
        let index = self.index(along_m);
        let ahead = self.spots[(index + SMOOTHING).min(self.spots.len() - 1)];
        (ahead - self.spots[index.saturating_sub(SMOOTHING)]).normalize_or(Vec2::X)
    }

    /// The middle of the column that is so far along and so far to the right, or of the last one on
    /// the way out that is open. Also returns how far to the side that is.
    pub fn spot(&self, offset: Vec2, water: &OpenWater) -> (Vec2, f32) {
        let on_course = self.spots[self.index(offset.x)];
        let outwards = self.direction(offset.x).perp() * offset.y.signum();
        let steps = (0..=(offset.y.abs() / CELL_M + 0.5) as usize).map(|it| it as f32 * CELL_M);
        let open = steps.map_while(|aside_m| {
            let spot = water.snap(on_course + outwards * aside_m)?;
            Some((spot, aside_m.at_most(offset.y.abs())))
        });
        open.last().unwrap_or((on_course, 0.0))
    }
}
