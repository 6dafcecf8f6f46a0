//! Sails a whole cruise through the test sea, and measures the fish on the way.

use super::measures::{SchoolingStats, ViewStats, scatter, shoal_sizes, shoals, snapshot};
use super::sea::{CruiseTick, TestSea};
use crate::render::boids::{DEFAULT_FISH, Habitat, School};

#[derive(Debug)]
pub struct CruiseLog {
    pub schooling: SchoolingStats,
    /// The share of frames in which the view teemed.
    pub teeming: f32,
    /// How many fish are in the median fish's shoal at the end.
    pub shoal_size: usize,
}

/// Follows `script` through the test sea of a seed, with the usual number of fish.
pub fn sail(seed: u64, ticks: u32, script: impl Fn(u32) -> CruiseTick) -> CruiseLog {
    let sea = TestSea::new(seed);
    let mut school = School::new(DEFAULT_FISH, seed, &script(0).surroundings(&sea));
    let mut teeming = 0;
    for tick in 0..ticks {
        let cruise = script(tick);
        school.tick(&cruise.surroundings(&sea));
        if tick % 20 == 0 {
            teeming += u32::from(
                ViewStats::of(&snapshot(&school).0, cruise.camera, cruise.forward).teems(),
            );
        }
    }
    let mut sizes = shoal_sizes(&shoals(&snapshot(&school).0));
    sizes.sort_unstable();
    CruiseLog {
        schooling: schooling(&school, &sea),
        teeming: teeming as f32 / ticks.div_ceil(20) as f32,
        shoal_size: sizes[sizes.len() / 2],
    }
}

/// Measures a school as it is now.
pub fn schooling(school: &School, habitat: &dyn Habitat) -> SchoolingStats {
    let (positions, velocities) = snapshot(school);
    let scattered = scatter(positions.len(), school.centre(), habitat);
    SchoolingStats::of(&positions, &velocities, &scattered)
}
