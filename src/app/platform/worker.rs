//! A [`Worker`] that is one long-lived thread.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::net::transport::{Job, Worker};

const STACK_BYTES: usize = 128 << 10;

/// Dropping this ends the thread, after the jobs that it has been given.
pub struct WorkerThread {
    running: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl WorkerThread {
    /// The thread passes each job to `run`.
    pub fn spawn(run: fn(Job)) -> Self {
        let (jobs, waiting) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn(move || waiting.into_iter().for_each(run));
        let thread = thread.expect("there should be memory for the worker's thread");
        Self {
            running: Some((jobs, thread)),
        }
    }
}

impl Worker for WorkerThread {
    fn submit(&self, job: Job) {
        if let Some((jobs, _)) = &self.running {
            _ = jobs.send(job);
        }
    }
}

impl Drop for WorkerThread {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_run_in_turn_on_another_thread_which_ends_with_the_worker() {
        let worker = WorkerThread::spawn(|job| job());
        let (done, results) = mpsc::channel();
        let here = thread::current().id();
        for number in 0..3 {
            let done = done.clone();
            worker.submit(Box::new(move || {
                done.send((number, thread::current().id() == here)).unwrap()
            }));
        }
        drop(worker);
        let results = Vec::from_iter(results.try_iter());
        assert_eq!(results, [(0, false), (1, false), (2, false)]);
    }
}
