//! The school a tick behind the game, so that its tick can run on another core between two frames.
//!
//! The scene [queues](DeferredSchool::queue) what the fish see. The end of that tick makes it a
//! [`SchoolJob`], and the end of the next finishes the job. In between it may be lent out and taken
//! back part done. The fish come out the same wherever, and in however many pieces, it ran.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::school::School;
use super::surroundings::{Habitat, MAX_HULLS, MAX_THREATS, Surroundings};
use crate::base::maths::Capsule;

/// The box has this much room round all that is in sight. If it has to move farther, as at a cut,
/// the fish can't be a tick behind.
const MAX_LAG_M: f32 = 2.0;

/// What moves of the fish's [`Surroundings`].
#[derive(Default)]
struct Movers {
    centre: Vec3,
    hulls: ArrayVec<Capsule, MAX_HULLS>,
    threats: ArrayVec<Capsule, MAX_THREATS>,
    lane: Option<Capsule>,
}

/// A school and all that its next tick reads.
pub struct SchoolJob {
    school: School,
    habitat: Arc<dyn Habitat + Send + Sync>,
    movers: Box<Movers>,
    is_due: bool,
}

impl SchoolJob {
    /// Carries on with the tick until it is done, or `should_stop`, which is asked before each chunk.
    pub fn run_until(&mut self, should_stop: &dyn Fn() -> bool) {
        if self.is_due {
            let surroundings = Surroundings {
                centre: self.movers.centre,
                habitat: &*self.habitat,
                hulls: &self.movers.hulls,
                threats: &self.movers.threats,
                lane: self.movers.lane,
            };
            self.is_due = !self.school.tick_until(&surroundings, should_stop);
        }
    }

    /// The share of the tick that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_due {
            self.school.tick_progress()
        } else {
            1.0
        }
    }

    fn finish(&mut self) {
        self.run_until(&|| false);
    }
}

/// A scene's fish.
pub struct DeferredSchool {
    /// None while it is lent.
    job: Option<Box<SchoolJob>>,
    queued: Box<Movers>,
    has_queued: bool,
    target_count: usize,
    is_resting: bool,
    swimming: usize,
}

impl DeferredSchool {
    /// `habitat` must be the one that the school was made in.
    pub fn new(school: School, habitat: Arc<dyn Habitat + Send + Sync>) -> Self {
        Self {
            queued: Box::default(),
            has_queued: false,
            target_count: school.target_count(),
            is_resting: false,
            swimming: school.fish().len(),
            job: Some(Box::new(SchoolJob {
                school,
                habitat,
                movers: Box::default(),
                is_due: false,
            })),
        }
    }

    /// The fish, which must not be lent.
    pub fn school(&self) -> &School {
        &self.job.as_ref().expect("the school is lent").school
    }

    /// How many fish are in the water, even while they are lent.
    pub fn swimming(&self) -> usize {
        self.swimming
    }

    /// Sets [how many fish there are to be](School::set_target_count), and whether they sit out
    /// this tick.
    pub fn apply_lod(&mut self, count: usize, is_resting: bool) {
        self.target_count = count;
        self.is_resting = is_resting;
    }

    pub fn is_resting(&self) -> bool {
        self.is_resting
    }

    /// Says what the fish see in this tick. Without it they stand still for a tick.
    pub fn queue(
        &mut self,
        centre: Vec3,
        hulls: impl Iterator<Item = Capsule>,
        threats: impl Iterator<Item = Capsule>,
    ) {
        let queued = &mut *self.queued;
        queued.centre = centre;
        queued.hulls.clear();
        queued.hulls.extend(hulls.take(MAX_HULLS));
        queued.threats.clear();
        queued.threats.extend(threats.take(MAX_THREATS));
        queued.lane = None;
        self.has_queued = true;
    }

    /// Adds a [lane](Surroundings::lane) to what was last queued.
    pub fn queue_lane(&mut self, lane: Option<Capsule>) {
        self.queued.lane = lane;
    }

    /// Finishes the last tick's job, which must not be lent, and makes the next of what is queued.
    pub fn end_tick(&mut self) {
        let job = self.job.as_mut().expect("the school is lent");
        job.finish();
        if std::mem::take(&mut self.has_queued) {
            std::mem::swap(&mut job.movers, &mut self.queued);
            job.school.set_target_count(self.target_count);
            job.is_due = true;
            if job.movers.centre.distance_squared(job.school.centre()) > MAX_LAG_M * MAX_LAG_M {
                job.finish();
            }
        }
        self.swimming = job.school.fish().len();
    }

    /// The share of the job that is yet to be done, from 0 to 1. All of it, while it is lent.
    pub fn work_left(&self) -> f32 {
        self.job.as_ref().map_or(1.0, |job| 1.0 - job.progress())
    }

    /// Gives up the job, if there is work in it.
    pub fn lend(&mut self) -> Option<Box<SchoolJob>> {
        self.job.take_if(|job| job.is_due)
    }

    /// Takes back what was lent. A job that another scene lent is dropped.
    pub fn take_back(&mut self, job: Box<SchoolJob>) {
        self.job.get_or_insert(job);
    }
}
