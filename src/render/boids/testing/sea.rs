//! A made-up sea, and a scripted cruise through it, for tests and benchmarks of the fish. It is as
//! rough and as rocky as a map may be, and does not change when the maps do.

use glam::{IVec3, Vec3};

use crate::base::maths::{Capsule, Rng, TICK_S};
use crate::render::boids::fish::to_units;
use crate::render::boids::lanes::Pair;
use crate::render::boids::{Frustum, Habitat, MAX_HULLS, School, Surroundings};

/// The sea repeats after this many metres.
const TILE_M: f32 = 128.0;
const HEIGHT_SAMPLES: usize = 8;
/// About 45 of these reach into the box.
const ROCKS_IN_A_TILE: usize = 140;
const BOAT_RADIUS_M: f32 = 1.3;

/// Hills between 14 and 38 m down, strewn with boulders, pillars and beams.
#[derive(Clone, Debug)]
pub struct TestSea {
    heights: [[f32; HEIGHT_SAMPLES]; HEIGHT_SAMPLES],
    rocks: Vec<Capsule>,
}

impl TestSea {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed, "tank");
        let mut sea = Self {
            heights: [[0.0; HEIGHT_SAMPLES]; HEIGHT_SAMPLES],
            rocks: Vec::new(),
        };
        for (x, row) in sea.heights.iter_mut().enumerate() {
            for (z, height) in row.iter_mut().enumerate() {
                let hill = (x.abs_diff(HEIGHT_SAMPLES / 2) + z.abs_diff(HEIGHT_SAMPLES / 2)) as f32;
                *height = -34.0 + 2.0 * hill + rng.between(-4.0, 4.0);
            }
        }
        for _ in 0..ROCKS_IN_A_TILE {
            let (x, z) = (rng.between(0.0, TILE_M), rng.between(0.0, TILE_M));
            let a = Vec3::new(x, sea.floor_height(x, z), z);
            let radius = [1.0, 1.0, 1.5, 1.5, 2.0, 2.0, 2.5, 3.0, 4.0, 8.0][rng.below(10)];
            let b = a + (rng.in_ball() + Vec3::Y * 0.5) * (8.0 - radius);
            sea.rocks.push(Capsule { a, b, radius });
        }
        sea
    }
}

impl Habitat for TestSea {
    fn floor_height(&self, x: f32, z: f32) -> f32 {
        let post = |metres: f32| {
            let posts = (metres + 16.0 * TILE_M) * (HEIGHT_SAMPLES as f32 / TILE_M);
            (posts as usize, posts - (posts as usize) as f32)
        };
        let (x, across) = post(x);
        let (z, along) = post(z);
        let row = |x: usize| {
            let [near, far] =
                [z, z + 1].map(|z| self.heights[x % HEIGHT_SAMPLES][z % HEIGHT_SAMPLES]);
            near + (far - near) * along
        };
        row(x) + (row(x + 1) - row(x)) * across
    }

    fn rocks_near(&self, centre: Vec3, half_extent: f32, visit: &mut dyn FnMut(&Capsule)) {
        let tile = |metres: f32| (metres / TILE_M + 16.5) as i32 as f32 * TILE_M - 16.0 * TILE_M;
        for rock in &self.rocks {
            let shift = Vec3::new(tile(centre.x - rock.a.x), 0.0, tile(centre.z - rock.a.z));
            let (a, b) = (rock.a + shift, rock.b + shift);
            let reach = half_extent + 8.0;
            if (a.x - centre.x).abs() < reach && (a.z - centre.z).abs() < reach {
                visit(&Capsule { a, b, ..*rock });
            }
        }
    }
}

/// One tick of a cruise through a [`TestSea`].
#[derive(Clone, Debug)]
pub struct CruiseTick {
    pub camera: Vec3,
    /// The way it looks, which is level.
    pub forward: Vec3,
    /// The player's boat first.
    pub hulls: Vec<Capsule>,
    /// Torpedoes and blasts.
    pub threats: Vec<Capsule>,
}

impl CruiseTick {
    /// One boat on a winding course at `speed_m_per_s`, with the camera behind it.
    pub fn alone(tick: u32, speed_m_per_s: f32) -> Self {
        let sailed_m = tick as f32 * TICK_S * speed_m_per_s;
        let (sine, cosine) = libm::sincosf(sailed_m / 150.0);
        let depth_m = 10.0 + 3.0 * libm::sinf(sailed_m / 40.0);
        let boat = Vec3::new(150.0 * sine + 700.0, -depth_m, -150.0 * cosine - 700.0);
        let forward = Vec3::new(cosine, 0.0, sine);
        Self {
            camera: boat - forward * 13.0,
            forward,
            hulls: vec![hull(boat, forward)],
            threats: Vec::new(),
        }
    }

    /// The same among seven more boats, with four torpedoes always running and a blast every four
    /// seconds, all inside the box.
    pub fn in_battle(tick: u32, speed_m_per_s: f32) -> Self {
        let mut cruise = Self::alone(tick, speed_m_per_s);
        let middle = cruise.centre();
        let time_s = tick as f32 * TICK_S;
        let level = |angle: f32| Vec3::new(libm::cosf(angle), 0.0, libm::sinf(angle));
        for boat in 1..MAX_HULLS {
            let outward = level(boat as f32 * 0.9 + time_s * 0.1);
            let place = middle + outward * (8.0 + 3.0 * boat as f32);
            let place = place + Vec3::Y * (4.0 - 1.5 * boat as f32);
            cruise.hulls.push(hull(place, cruise.forward));
        }
        for tube in 0..4 {
            let (shot, age) = ((tick + 36 * tube) / 144, (tick + 36 * tube) % 144);
            let heading = level((4 * shot + tube) as f32 * 2.4);
            let a = middle + heading * (age as f32 * TICK_S * 25.0 - 30.0);
            let a = a + Vec3::Y * (3.0 - 3.0 * tube as f32);
            let b = a + heading * 12.0;
            let radius = 3.5;
            cruise.threats.push(Capsule { a, b, radius });
        }
        if tick % 240 < 30 {
            let place = middle + level((tick / 240) as f32 * 2.4) * 18.0;
            cruise.threats.push(Capsule::sphere(place, 14.0));
        }
        cruise
    }

    fn centre(&self) -> Vec3 {
        self.camera + self.forward * 24.0
    }

    /// What the camera sees, through a lens like the game's.
    pub fn frustum(&self) -> Frustum {
        Frustum {
            eye: self.camera,
            forward: self.forward,
            right: self.forward.cross(Vec3::Y) / 0.8,
            up: Vec3::Y / 0.467,
            near_m: 6.4,
            faded_in_m: 7.8,
            far_m: 42.0,
        }
    }

    /// What the school is told in this tick.
    pub fn surroundings<'a>(&'a self, habitat: &'a dyn Habitat) -> Surroundings<'a> {
        Surroundings {
            centre: self.centre(),
            habitat,
            hulls: &self.hulls,
            threats: &self.threats,
            lane: None,
        }
    }
}

/// Moves every fish into one ball in the middle of the box: the worst case for a grid.
pub fn pack_into_a_ball(school: &mut School, radius_m: f32) {
    for fish in &mut school.fish {
        let offset = fish.offset_from(school.centre);
        fish.displace(to_units(school.rng.in_ball() * radius_m) - offset);
    }
    school.regroup();
}

/// Strews the fish across the box, heading every way: the worst case for work that is done once for
/// each cluster.
pub fn strew(school: &mut School) {
    let mut roll = || school.rng.next_u32() as i32 >> 16;
    for fish in &mut school.fish {
        fish.displace(IVec3::new(roll(), 0, roll()));
        fish.velocity_xz = Pair::new(roll() / 2, roll() / 2);
    }
    school.regroup();
}

/// A boat 9 m long.
pub fn hull(middle: Vec3, forward: Vec3) -> Capsule {
    let half_axis = forward * (4.5 - BOAT_RADIUS_M);
    Capsule {
        a: middle - half_axis,
        b: middle + half_axis,
        radius: BOAT_RADIUS_M,
    }
}
