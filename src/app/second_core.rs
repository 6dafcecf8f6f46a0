//! Hands the school's job to a thread on another core, and takes it back.
//!
//! The game never waits for the job to be done. It has the thread stop after the chunk in hand, and
//! does the rest itself. So a slow core costs a frame the rest of that chunk, with any pause that
//! the kernel puts in it, and a core that never runs costs nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::app::timing::SYSTEM_TICKS_PER_MS;
use crate::render::boids::SchoolJob;

/// Where the game leaves work for a front end's thread. Each of the two has a clone.
#[derive(Clone)]
pub struct SecondCore(Arc<Shared>);

struct Shared {
    /// The thread holds this for as long as it works.
    slot: Mutex<Slot>,
    has_changed: Condvar,
    is_recalled: AtomicBool,
    system_ticks: fn() -> u64,
}

#[derive(Default)]
struct Slot {
    job: Option<Box<SchoolJob>>,
    /// The thread's time on that job.
    worked_ms: f32,
    is_closed: bool,
}

impl SecondCore {
    /// `system_ticks` is a clock that counts [`SYSTEM_TICKS_PER_MS`], on any core.
    pub fn new(system_ticks: fn() -> u64) -> Self {
        Self(Arc::new(Shared {
            slot: Mutex::default(),
            has_changed: Condvar::new(),
            is_recalled: AtomicBool::new(false),
            system_ticks,
        }))
    }

    /// The thread's whole life: works on each job that is lent, until it is [closed](Self::close).
    pub fn serve(&self) {
        let mut slot = self.lock();
        while !slot.is_closed {
            self.work(&mut slot);
            slot = (self.0.has_changed.wait(slot)).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Does the thread's work on the caller's, for a front end that only models a second core.
    #[cfg(any(test, feature = "bench"))]
    pub fn serve_once(&self) {
        self.work(&mut self.lock());
    }

    /// Has [`serve`](Self::serve) return, after the chunk in hand. The game does any later job itself.
    pub fn close(&self) {
        self.0.is_recalled.store(true, Ordering::Relaxed);
        self.lock().is_closed = true;
        self.0.has_changed.notify_one();
    }

    /// Leaves a job for the thread. It is handed straight back if that would mean a wait, as when
    /// the thread woke late for the last job and has been paused in looking for it.
    pub(crate) fn lend(&self, job: Box<SchoolJob>) -> Result<(), Box<SchoolJob>> {
        let Ok(mut slot) = self.0.slot.try_lock() else {
            return Err(job);
        };
        slot.job = Some(job);
        self.0.is_recalled.store(false, Ordering::Relaxed);
        drop(slot);
        self.0.has_changed.notify_one();
        Ok(())
    }

    /// Takes back the job, done or not, with the thread's time on it.
    pub(crate) fn recall(&self) -> Option<(Box<SchoolJob>, f32)> {
        self.0.is_recalled.store(true, Ordering::Relaxed);
        let mut slot = self.lock();
        Some((slot.job.take()?, std::mem::take(&mut slot.worked_ms)))
    }

    /// Runs `work`, and returns what it gives and the milliseconds that it took.
    pub(crate) fn timed<T>(&self, work: impl FnOnce() -> T) -> (T, f32) {
        let start = (self.0.system_ticks)();
        let result = work();
        // The ARM11 converts 32 bits in one instruction, and they hold 16 seconds.
        let ticks = u32::try_from((self.0.system_ticks)() - start).unwrap_or(u32::MAX);
        (result, ticks as f32 * (1.0 / SYSTEM_TICKS_PER_MS as f32))
    }

    fn work(&self, slot: &mut Slot) {
        if let Some(job) = &mut slot.job {
            let is_recalled = || self.0.is_recalled.load(Ordering::Relaxed);
            slot.worked_ms += self.timed(|| job.run_until(&is_recalled)).1;
        }
    }

    /// After a panic on the thread, the game must still be able to save and stop.
    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.0.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};
    use std::thread;

    use glam::Vec3;

    use super::*;
    use crate::base::maths::Capsule;
    use crate::render::boids::{DEFAULT_FISH, DeferredSchool, Habitat, School, Surroundings};

    /// Level ground. The first time that the thread named `core` looks at it, it says so, and holds
    /// that thread until the job is recalled.
    struct Tripwire(SecondCore, Sender<()>);

    impl Habitat for Tripwire {
        fn floor_height(&self, _: f32, _: f32) -> f32 {
            if thread::current().name() == Some("core") {
                _ = self.1.send(());
                while !self.0.0.is_recalled.load(Ordering::Relaxed) {
                    thread::yield_now();
                }
            }
            -30.0
        }

        fn rocks_near(&self, _: Vec3, _: f32, _: &mut dyn FnMut(&Capsule)) {}
    }

    #[test]
    fn a_recalled_thread_stops_after_the_chunk_in_hand_and_the_game_does_the_rest() {
        let core = SecondCore::new(|| 0);
        let (tripped, has_tripped) = mpsc::channel();
        let habitat = Arc::new(Tripwire(core.clone(), tripped));
        let surroundings = Surroundings {
            centre: Vec3::NEG_Y * 12.0,
            habitat: &*habitat,
            hulls: &[],
            threats: &[],
            lane: None,
        };
        let mut alone = School::new(DEFAULT_FISH, 1, &surroundings);
        let mut school = DeferredSchool::new(alone.clone(), habitat.clone());
        school.queue(surroundings.centre, [].into_iter(), [].into_iter());
        school.end_tick();
        assert!(core.lend(school.lend().unwrap()).is_ok());

        let served = core.clone();
        let thread = thread::Builder::new().name("core".into());
        let thread = thread.spawn(move || served.serve()).unwrap();
        has_tripped.recv().unwrap();
        school.take_back(core.recall().unwrap().0);
        assert!((0.5..1.0).contains(&school.work_left()));
        school.end_tick();
        alone.tick(&surroundings);
        assert_eq!(school.school().hash(), alone.hash());
        core.close();
        thread.join().unwrap();
    }
}
