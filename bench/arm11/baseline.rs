//! The textbook boids that the school is compared with: floats, a uniform grid, and every
//! neighbour in range. They avoid no obstacles, which only makes them cheaper.

use glam::{IVec3, Vec3};

use crate::base::maths::TICK_S;
use crate::render::boids::{BOX_M, School, TICKS_PER_STEP};

/// A ball of this radius holds as much water as one of the school's cells.
const RANGE_M: f32 = 5.0;
const SEPARATION_M: f32 = 1.0;
const CRUISE_M_PER_S: f32 = 2.5;
/// Cells along a side of the box: the most that are still as wide as the range.
const SIDE: i32 = (BOX_M / RANGE_M) as i32;

#[derive(Clone, Copy)]
struct Boid {
    /// From the box's lowest corner.
    position: Vec3,
    velocity: Vec3,
}

pub struct Baseline {
    boids: Vec<Boid>,
    sorted: Vec<Boid>,
    /// Where each cell starts in `sorted`.
    starts: Vec<usize>,
}

fn cell_of(position: Vec3) -> IVec3 {
    (position * (SIDE as f32 / BOX_M)).as_ivec3()
}

/// A cell's index, and what to add to the positions in it if it lies across the wrap.
fn locate(cell: IVec3) -> (usize, Vec3) {
    let wraps = cell.map(|index| i32::from(index >= SIDE) - i32::from(index < 0));
    let IVec3 { x, y, z } = cell - wraps * SIDE;
    (
        ((y * SIDE + z) * SIDE + x) as usize,
        wraps.as_vec3() * BOX_M,
    )
}

impl Baseline {
    /// Boids placed and moving as the school's fish are now.
    pub fn from_school(school: &School) -> Self {
        let boid = |fish| Boid {
            position: school.position_m(fish) - school.centre() + BOX_M / 2.0,
            velocity: School::velocity_m_per_s(fish),
        };
        let boids: Vec<Boid> = school.fish().iter().map(boid).collect();
        Self {
            sorted: boids.clone(),
            boids,
            starts: vec![0; (SIDE * SIDE * SIDE) as usize + 1],
        }
    }

    /// Steers and moves every boid once.
    pub fn step(&mut self) {
        self.sort();
        for index in 0..self.boids.len() {
            let boid = self.sorted[index];
            let velocity = self.steer(boid);
            let position = boid.position + velocity * (TICK_S * TICKS_PER_STEP as f32);
            let wraps = |metres: f32| f32::from(metres >= BOX_M) - f32::from(metres < 0.0);
            let position = position - position.map(wraps) * BOX_M;
            self.boids[index] = Boid { position, velocity };
        }
    }

    fn sort(&mut self) {
        self.starts.fill(0);
        for boid in &self.boids {
            self.starts[locate(cell_of(boid.position)).0] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for boid in &self.boids {
            let start = &mut self.starts[locate(cell_of(boid.position)).0];
            *start -= 1;
            self.sorted[*start] = *boid;
        }
    }

    fn steer(&self, boid: Boid) -> Vec3 {
        let mut separation = Vec3::ZERO;
        let mut alignment = Vec3::ZERO;
        let mut cohesion = Vec3::ZERO;
        let mut neighbours = 0;
        let home = cell_of(boid.position);
        for y in -1..2 {
            for z in -1..2 {
                for x in -1..2 {
                    let (cell, wrap) = locate(home + IVec3::new(x, y, z));
                    let own = boid.position - wrap;
                    for other in &self.sorted[self.starts[cell]..self.starts[cell + 1]] {
                        let offset = other.position - own;
                        let squared = offset.length_squared();
                        if squared < RANGE_M * RANGE_M && squared > 0.0 {
                            neighbours += 1;
                            alignment += other.velocity;
                            cohesion += offset;
                            if squared < SEPARATION_M * SEPARATION_M {
                                separation -= offset * (1.0 / squared);
                            }
                        }
                    }
                }
            }
        }
        if neighbours == 0 {
            return boid.velocity;
        }
        let wanted = (alignment + cohesion * 0.25) / neighbours as f32 + separation * 0.2;
        let velocity = boid.velocity.lerp(wanted, 1.0 / 16.0);
        velocity * (CRUISE_M_PER_S / (velocity.length_squared() + 1e-6).sqrt())
    }
}
