//! A simulated machine's worker, whose jobs run within the network's tick.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use crate::net::transport::{Job, Tick, Worker};

/// How long a job takes, however many there are.
const JOB_TICKS: Tick = 2;

#[derive(Default)]
pub struct SimWorker(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    now: Tick,
    /// Each with the tick when it runs.
    jobs: VecDeque<(Tick, Job)>,
    jobs_run: usize,
}

impl SimWorker {
    pub fn tick(&self) {
        let queue = &mut *self.queue();
        queue.now += 1;
        while let Some((_, job)) = queue.jobs.pop_front_if(|(due, _)| *due <= queue.now) {
            job();
            queue.jobs_run += 1;
        }
    }

    pub fn jobs_run(&self) -> usize {
        self.queue().jobs_run
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().expect("no job should panic")
    }
}

impl Worker for SimWorker {
    fn submit(&self, job: Job) {
        let mut queue = self.queue();
        let due = queue.now + JOB_TICKS;
        queue.jobs.push_back((due, job));
    }
}
