//! The inner loops: separation, alignment and cohesion among the fish of one cell, in fixed point.

use glam::IVec3;

use super::fish::{Fish, saturate};
use super::grid::{Buckets, CELL_UNITS, NOBODY};
use super::lanes::{Lanes, Pair};

/// The most fish that steer together. A fuller cell makes several flocks.
const FLOCK_FISH: usize = 64;
/// A fish keeps clear of this many before it in the cell's order, and as many after.
const NEIGHBOURS: usize = 4;
/// Fish repel each other within a metre: 2^20 square units.
const ELBOW_ROOM_BITS: u32 = 20;
const REPULSION_STEP_BITS: u32 = 14;
/// The push between two fish that touch. A step adds an eighth of all pushes to the velocity.
const TOUCHING_PUSH: i32 = 2600;

/// By squared distance: what turns the offset between two fish into a push, out of 65,536. The
/// push falls in a straight line to nothing at a metre.
static REPULSION: [i32; 1 << (ELBOW_ROOM_BITS - REPULSION_STEP_BITS)] = {
    let mut table = [0; _];
    let room = 1 << (ELBOW_ROOM_BITS / 2);
    let mut index = 0;
    while index < table.len() {
        let distance = ((2 * index as i32 + 1) << (REPULSION_STEP_BITS - 1)).isqrt();
        table[index] = TOUCHING_PUSH * (room - distance) / distance * (65536 / room);
        index += 1;
    }
    table
};

/// A small vector: x and z, then y.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(super) struct Triple {
    pub xz: Pair,
    pub y: i32,
}

impl Triple {
    #[inline(always)]
    pub fn new(vector: IVec3) -> Self {
        Self {
            xz: Pair::new(vector.x, vector.z),
            y: vector.y,
        }
    }

    #[inline(always)]
    pub fn minus<L: Lanes>(self, other: Self) -> Self {
        Self {
            xz: L::sub(self.xz, other.xz),
            y: self.y - other.y,
        }
    }

    #[inline(always)]
    pub fn dot<L: Lanes>(self, other: Self) -> i32 {
        L::add_dot(self.y * other.y, self.xz, other.xz)
    }
}

/// What is known of a fish while its flock steers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    /// From the cell's corner.
    pub place: Triple,
    push: Triple,
}

/// What a flock has in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mean {
    /// From the cell's corner.
    pub place: IVec3,
    pub velocity: IVec3,
}

/// How many different whims the fish have at one time.
pub(super) const WHIMS: usize = 16;

/// The fish of one tribe in one cell, side by side in memory.
#[derive(Clone, Debug)]
pub(super) struct Flock {
    /// The first few are out of everybody's reach, so that the first fish needs no special case.
    members: [Member; NEIGHBOURS + FLOCK_FISH],
    indices: [u8; FLOCK_FISH],
    count: usize,
}

impl Flock {
    pub fn new() -> Self {
        let mut far = Member::default();
        far.place.y = -CELL_UNITS;
        Self {
            members: [far; _],
            indices: [0; _],
            count: 0,
        }
    }

    /// Its fish, as indices into their tribe.
    #[inline(always)]
    pub fn indices(&self) -> &[u8] {
        &self.indices[..self.count]
    }

    #[inline(always)]
    pub fn members(&self) -> &[Member] {
        &self.members[NEIGHBOURS..][..self.count]
    }

    /// Takes in the fish from `first` on. Gives the first that did not fit, or [`NOBODY`].
    #[inline(never)]
    pub fn gather<L: Lanes>(
        &mut self,
        fish: &[Fish],
        buckets: &Buckets,
        first: u8,
        corner: IVec3,
    ) -> u8 {
        let corner = Triple::new(corner);
        let (mut index, mut count) = (first, 0);
        while count < FLOCK_FISH
            && let Some(fish) = fish.get(usize::from(index))
        {
            self.members[NEIGHBOURS + count].place = Triple {
                xz: L::sub(fish.xz, corner.xz),
                y: (i32::from(fish.y) - corner.y) & 0xffff,
            };
            self.indices[count] = index;
            count += 1;
            index = buckets.after(index);
        }
        self.count = count;
        debug_assert!(count == FLOCK_FISH || index == NOBODY);
        index
    }

    /// The mean place and velocity of a flock of one or more.
    #[inline(never)]
    pub fn mean(&self, fish: &[Fish]) -> Mean {
        let (mut place, mut velocity) = (IVec3::ZERO, IVec3::ZERO);
        for (member, &index) in self.members().iter().zip(self.indices()) {
            let Triple { xz, y } = member.place;
            place += IVec3::new(xz.low(), y, xz.high());
            velocity += IVec3::from_array(fish[usize::from(index)].velocity().map(i32::from));
        }
        // The ARM11 can divide floats, but not integers.
        let share = 1.0 / self.count as f32;
        Mean {
            place: (place.as_vec3() * share).as_ivec3(),
            velocity: (velocity.as_vec3() * share).as_ivec3(),
        }
    }

    /// Separation. Each pair is measured once and pushes both ways.
    #[inline(never)]
    pub fn separate<L: Lanes>(&mut self) {
        for start in 0..self.count.min(FLOCK_FISH) {
            let (earlier, rest) = self.members[start..].split_at_mut(NEIGHBOURS);
            let place = rest[0].place;
            let mut push = Triple::default();
            for other in earlier {
                let away = place.minus::<L>(other.place);
                let step = away.dot::<L>(away) as u32 >> REPULSION_STEP_BITS;
                if let Some(&repulsion) = REPULSION.get(step as usize) {
                    let xz = L::scale(away.xz, repulsion);
                    let y = (away.y * repulsion) >> 16;
                    push.xz = L::saturating_add(push.xz, xz);
                    push.y += y;
                    other.push.xz = L::saturating_sub(other.push.xz, xz);
                    other.push.y = other.push.y.wrapping_sub(y);
                }
            }
            rest[0].push = push;
        }
    }

    /// Moves the fish on one side of the flock to the other party.
    pub fn split(&self, fish: &mut [Fish], mean: &Mean) {
        for (member, &index) in self.members().iter().zip(self.indices()) {
            let xz = member.place.xz;
            let (x, z) = (xz.low() - mean.place.x, xz.high() - mean.place.z);
            fish[usize::from(index)].party ^= u8::from(z * mean.velocity.x > x * mean.velocity.z);
        }
    }

    /// Alignment with `course` and cohesion towards `centre`, added to the pushes so far. Gives the
    /// squared distance from the centre to the farthest fish.
    #[inline(never)]
    pub fn steer<L: Lanes>(
        &self,
        fish: &mut [Fish],
        centre: Triple,
        course: Triple,
        whims: &[Pair; WHIMS],
    ) -> i32 {
        let mut farthest = 0;
        for (member, &index) in self.members().iter().zip(self.indices()) {
            let fish = &mut fish[usize::from(index)];
            let inward = centre.minus::<L>(member.place);
            farthest = farthest.max(inward.dot::<L>(inward));

            // Each axis changes by a sixteenth of the way to the course and to the centre, and by
            // an eighth of the push. Headings are drawn as they are, so more would show as jitter.
            let whim = whims[usize::from(fish.quirk) % WHIMS];
            let cohesion = L::half_sum(inward.xz, whim);
            let alignment = L::half_difference(course.xz, fish.velocity_xz);
            let pushes = L::saturating_add(member.push.xz, cohesion);
            let halve = |pair| L::half_sum(pair, Pair::ZERO);
            let change = halve(halve(L::half_sum(alignment, pushes)));
            fish.velocity_xz = L::saturating_add(fish.velocity_xz, change);

            let climb = i32::from(fish.velocity_y);
            let change_y = (course.y - climb + inward.y + 2 * member.push.y) >> 4;
            fish.velocity_y = saturate(climb + change_y) as i16;

            let effort = (L::add_dot(0, change, change) >> 10).clamp(0, 255);
            fish.turning = ((7 * i32::from(fish.turning) + effort) >> 3) as u8;
        }
        farthest
    }
}
