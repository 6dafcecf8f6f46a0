//! Background jobs, for work that would stall a frame.

use std::sync::{Arc, Mutex};

pub type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs in turn, outside the game's frame.
pub trait Worker: Send + Sync {
    fn submit(&self, job: Job);
}

/// The result of a job, once it has run. Dropping this cancels a job that has not started.
pub struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(worker: &dyn Worker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let task = Self(Arc::default());
        let result = Arc::downgrade(&task.0);
        worker.submit(Box::new(move || {
            if let Some(result) = result.upgrade() {
                let value = work();
                _ = result.lock().map(|mut result| *result = Some(value));
            }
        }));
        task
    }

    /// It never waits. A channel's `try_recv` may spin on a sender that is half done, which on the
    /// console would be for ever, since the worker runs only while the game's thread sleeps.
    pub fn take(&mut self) -> Option<T> {
        self.0.try_lock().ok()?.take()
    }
}
