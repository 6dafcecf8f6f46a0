//! Measures of how well fish school and how full the view is. Distances are straight:
//! nothing here knows that the box wraps.

use glam::Vec3;

use crate::base::maths::Rng;
use crate::render::boids::{BODY_LENGTH_M, BOX_M, Habitat, School};

const NEAREST: usize = 6;

/// Every fish's position, and every fish's velocity.
pub fn snapshot(school: &School) -> (Vec<Vec3>, Vec<Vec3>) {
    let state = |fish| (school.position_m(fish), School::velocity_m_per_s(fish));
    school.fish().iter().map(state).unzip()
}

/// How much like a school some fish are.
#[derive(Clone, Copy, Debug)]
pub struct SchoolingStats {
    /// The length of the mean unit heading of a fish and its six nearest, averaged over the fish.
    pub local_alignment: f32,
    /// The length of the mean unit heading of all.
    pub global_alignment: f32,
    /// The mean distance to the nearest fish, over that in a random scatter.
    pub clustering: f32,
    /// The median distance to the nearest fish, in body lengths.
    pub median_spacing: f32,
    /// The share of fish within a quarter of a body length of another.
    pub overlapping: f32,
}

impl SchoolingStats {
    /// Measures seven or more fish against as many points of a [`scatter`].
    pub fn of(positions: &[Vec3], velocities: &[Vec3], scatter: &[Vec3]) -> Self {
        let count = positions.len() as f32;
        let headings: Vec<Vec3> = velocities.iter().map(|v| v.normalize_or_zero()).collect();
        let neighbours = nearest(positions);
        let alignment = |(own, near): (&Vec3, &Neighbours)| {
            let others: Vec3 = near.iter().map(|&(_, index)| headings[index]).sum();
            (*own + others).length() / (NEAREST + 1) as f32
        };
        let mut spacings: Vec<f32> = neighbours.iter().map(|near| near[0].0).collect();
        spacings.sort_by(f32::total_cmp);
        let scattered: f32 = nearest(scatter).iter().map(|near| near[0].0).sum();
        Self {
            local_alignment: headings.iter().zip(&neighbours).map(alignment).sum::<f32>() / count,
            global_alignment: headings.iter().sum::<Vec3>().length() / count,
            clustering: spacings.iter().sum::<f32>() / scattered,
            median_spacing: spacings[spacings.len() / 2] / BODY_LENGTH_M,
            overlapping: spacings.partition_point(|&m| m < BODY_LENGTH_M / 4.0) as f32 / count,
        }
    }

    /// Whether every measure is within what the game promises.
    pub fn is_a_school(&self) -> bool {
        self.local_alignment >= 0.9
            && self.global_alignment <= 0.7
            && self.clustering <= 0.6
            && (0.6..=2.0).contains(&self.median_spacing)
            && self.overlapping <= 0.02
    }
}

/// Random points in that part of the box about `centre` which is water.
pub fn scatter(count: usize, centre: Vec3, habitat: &dyn Habitat) -> Vec<Vec3> {
    let mut rocks = Vec::new();
    habitat.rocks_near(centre, BOX_M / 2.0, &mut |rock| rocks.push(*rock));
    let mut rng = Rng::new(0, "scatter");
    let mut across = || rng.between(-BOX_M / 2.0, BOX_M / 2.0);
    std::iter::repeat_with(|| centre + Vec3::new(across(), across(), across()))
        .filter(|point| point.y < 0.0 && point.y > habitat.floor_height(point.x, point.z))
        .filter(|&point| rocks.iter().all(|rock| rock.distance(point) > 0.0))
        .take(count)
        .collect()
}

/// Distances and indices, nearest first.
type Neighbours = [(f32, usize); NEAREST];

fn nearest(points: &[Vec3]) -> Vec<Neighbours> {
    let mut by_x: Vec<usize> = (0..points.len()).collect();
    by_x.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    let mut all = vec![[(f32::INFINITY, 0); NEAREST]; points.len()];
    for (rank, &own) in by_x.iter().enumerate() {
        let best = &mut all[own];
        let mut sweep = |others: &mut dyn Iterator<Item = &usize>| {
            for &other in others {
                let offset = points[other] - points[own];
                let worst = best[NEAREST - 1].0;
                if offset.x.abs() > worst {
                    break;
                }
                if offset.length_squared() < worst * worst {
                    best[NEAREST - 1] = (offset.length(), other);
                    best.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
        };
        sweep(&mut by_x[rank + 1..].iter());
        sweep(&mut by_x[..rank].iter().rev());
    }
    all
}

/// Labels each fish with the lowest index in its shoal: the fish that it is linked to by a chain
/// of near neighbours, each within 2 m of the next.
pub fn shoals(positions: &[Vec3]) -> Vec<usize> {
    let neighbours = nearest(positions);
    let mut labels: Vec<usize> = (0..positions.len()).collect();
    let mut settled = false;
    while !std::mem::replace(&mut settled, true) {
        for (own, near) in neighbours.iter().enumerate() {
            for &(_, other) in near.iter().filter(|(metres, _)| *metres < 2.0) {
                settled &= labels[own] == labels[other];
                let lowest = labels[own].min(labels[other]);
                (labels[own], labels[other]) = (lowest, lowest);
            }
        }
    }
    labels
}

/// How many fish are in each fish's shoal.
pub fn shoal_sizes(labels: &[usize]) -> Vec<usize> {
    let mut sizes = vec![0; labels.len()];
    for &label in labels {
        sizes[label] += 1;
    }
    labels.iter().map(|&label| sizes[label]).collect()
}

/// The fish in a view 76 degrees wide, 50 high and 42 m deep, whatever hides them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewStats {
    pub fish: usize,
    /// Those within 24 m.
    pub near: usize,
    /// How many of the screen's 4 by 3 tiles hold any.
    pub tiles: u32,
}

impl ViewStats {
    pub fn of(positions: &[Vec3], camera: Vec3, forward: Vec3) -> Self {
        let right = forward.cross(Vec3::Y).normalize();
        let up = right.cross(forward);
        let [wide, high] = [38_f32, 25.0].map(|degrees| libm::tanf(degrees.to_radians()));
        let mut view = Self::default();
        let mut tiles = 0_u16;
        for offset in positions.iter().map(|&position| position - camera) {
            let depth = offset.dot(forward);
            let (x, y) = (offset.dot(right) / wide, offset.dot(up) / high);
            if x.abs() < depth && y.abs() < depth && offset.length() < 42.0 {
                view.fish += 1;
                view.near += usize::from(offset.length() < 24.0);
                tiles |= 1 << ((2.0 + 2.0 * x / depth) as u32 + 4 * (1.5 + 1.5 * y / depth) as u32);
            }
        }
        view.tiles = tiles.count_ones();
        view
    }

    /// Whether the view is as full as the game promises.
    pub fn teems(&self) -> bool {
        self.fish >= 250 && self.near >= 20 && self.tiles >= 6
    }
}
