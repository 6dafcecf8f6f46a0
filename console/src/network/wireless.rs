//! Local wireless. Every call that blocks runs on a worker thread, so that frames and HOME go on.
//!
//! The game leaves a job in a [`Mailbox`] and polls each tick for its result. The worker keeps the
//! service running while there is a network or work, and then stops it, which gives the console its
//! internet back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use halocline::platform::wire::{Address, Link, MAX_ADVERT, Station};

use super::uds::{Failure, Membership, Service};

/// How often the worker checks its mailbox and its network.
const NAP: Duration = Duration::from_millis(30);
/// After this many polls, an uncollected result is dropped and an idle worker stops.
const PATIENCE_NAPS: u32 = 64;
/// At exit the worker gets this many polls to stop. One that is still blocked is left for the
/// system to end.
const EXIT_NAPS: u32 = 300;
/// Time for the last disconnect packets to leave before their network ends.
const PARTING: Duration = Duration::from_millis(100);
/// A scan may miss a beacon, so a join looks this many times.
const JOIN_SCANS: usize = 3;
const STACK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Scan,
    Host,
    Join(Station),
}

/// A membership shared by a link and the worker, which takes it out when the network ends.
type Seat = Arc<Mutex<Option<Membership>>>;

/// A job's result. A scan fills `found`, and the other jobs `membership`.
#[derive(Default)]
struct Outcome {
    found: Vec<(Station, Vec<u8>)>,
    seat: Seat,
}

#[derive(Default)]
struct Desk {
    /// What the game last asked for, until it is done.
    job: Option<Job>,
    done: Option<(Job, Result<Outcome, String>)>,
    advert: Vec<u8>,
    is_staffed: bool,
    /// Tells the worker to stop as soon as it can.
    is_closing: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Wireless {
    desk: Arc<Mutex<Desk>>,
    thread: Option<JoinHandle<()>>,
    /// The membership of the link that was last handed out.
    seat: Weak<Mutex<Option<Membership>>>,
}

impl Wireless {
    pub fn advertise(&mut self, advert: &[u8]) {
        let shown = &mut lock(&self.desk).advert;
        shown.clear();
        shown.extend(advert.iter().take(MAX_ADVERT));
    }

    #[expect(clippy::type_complexity)]
    pub fn scan(&mut self) -> Poll<Result<Vec<(Station, Vec<u8>)>, String>> {
        self.ask(Job::Scan).map_ok(|outcome| outcome.found)
    }

    pub fn host(&mut self) -> Poll<Result<Box<dyn Link>, String>> {
        self.ask(Job::Host).map_ok(|outcome| self.link(outcome))
    }

    pub fn join(&mut self, station: Station) -> Poll<Result<Box<dyn Link>, String>> {
        (self.ask(Job::Join(station))).map_ok(|outcome| self.link(outcome))
    }

    /// Frees the radio for the internet, unless a link still needs it.
    pub fn give_way(&mut self) -> Result<(), String> {
        // The worker and the link each hold a reference.
        let is_held = self.seat.strong_count() > 1;
        if is_held
            && self
                .seat
                .upgrade()
                .is_some_and(|seat| lock(&seat).is_some())
        {
            return Err("The internet can't be used during a local-wireless game.".into());
        }
        lock(&self.desk).is_closing = true;
        Ok(())
    }

    fn link(&mut self, Outcome { seat, .. }: Outcome) -> Box<dyn Link> {
        self.seat = Arc::downgrade(&seat);
        Box::new(Node { seat })
    }

    fn ask(&mut self, job: Job) -> Poll<Result<Outcome, String>> {
        let mut desk = lock(&self.desk);
        if let Some((_, outcome)) = desk.done.take().filter(|(done, _)| *done == job) {
            return Poll::Ready(outcome);
        }
        desk.job = Some(job);
        desk.is_closing = false;
        // A worker that has left its loop may still be stopping the service.
        if !desk.is_staffed && self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            _ = self.thread.take().map(JoinHandle::join);
            let shared = Arc::clone(&self.desk);
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            let thread = thread.spawn(move || Operator::default().work(&shared));
            self.thread = Some(thread.map_err(|_| "There is no memory for local wireless.")?);
            desk.is_staffed = true;
        }
        Poll::Pending
    }
}

impl Drop for Wireless {
    fn drop(&mut self) {
        lock(&self.desk).is_closing = true;
        for _ in 0..EXIT_NAPS {
            if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
                _ = self.thread.take().map(JoinHandle::join);
                return;
            }
            thread::sleep(NAP);
        }
    }
}

/// The state of the worker thread.
#[derive(Default)]
struct Operator {
    service: Option<Service>,
    seat: Seat,
    /// The room info that our beacon carries.
    shown: Option<Vec<u8>>,
}

impl Operator {
    fn work(mut self, shared: &Mutex<Desk>) {
        let mut naps = 0;
        loop {
            let is_seated = lock(&self.seat).is_some();
            let mut desk = lock(shared);
            if naps >= PATIENCE_NAPS {
                desk.done = None;
            }
            if desk.is_closing || naps >= PATIENCE_NAPS && !is_seated && desk.job.is_none() {
                (desk.job, desk.done, desk.is_staffed) = (None, None, false);
                drop(desk);
                return self.leave();
            }
            let (job, advert) = (desk.job, desk.advert.clone());
            drop(desk);
            if let Some(job) = job {
                let outcome = self.carry_out(job);
                self.show(advert);
                let mut desk = lock(shared);
                if desk.job == Some(job) {
                    (desk.job, desk.done) = (None, Some((job, outcome)));
                }
                naps = 0;
            } else if is_seated && (self.is_unattended() || self.has_lost_its_network()) {
                self.leave();
                naps = 0;
            } else {
                self.show(advert);
                thread::sleep(NAP);
                naps = naps.saturating_add(1);
            }
        }
    }

    /// Counts a poll, and says whether the game has left the network that it hosts unread for long.
    /// A host in the HOME menu must go off the air, or its guests would keep reconnecting to it and
    /// none would take over.
    fn is_unattended(&self) -> bool {
        lock(&self.seat).as_mut().is_some_and(|ours| {
            ours.unread_naps = ours.unread_naps.saturating_add(1);
            ours.is_host && ours.unread_naps > PATIENCE_NAPS
        })
    }

    fn has_lost_its_network(&self) -> bool {
        Arc::strong_count(&self.seat) == 1
            || !self.service.as_ref().is_some_and(Service::is_in_a_network)
    }

    fn show(&mut self, advert: Vec<u8>) {
        let is_host = lock(&self.seat).as_ref().is_some_and(|ours| ours.is_host);
        if let Some(service) = &self.service
            && is_host
            && self.shown.as_ref() != Some(&advert)
        {
            service.advertise(self.shown.insert(advert));
        }
    }

    /// Leaves the network. The service is stopped too, since a sleep may have left it in a bad
    /// state.
    fn leave(&mut self) {
        let membership = lock(&self.seat).take();
        if let Some(membership) = membership
            && let Some(service) = self.service.take()
        {
            thread::sleep(PARTING);
            service.leave(membership);
        }
        self.shown = None;
    }

    fn carry_out(&mut self, job: Job) -> Result<Outcome, String> {
        self.leave();
        // After a failure the service is not put back, and the next job starts it afresh.
        let service = (self.service.take().map_or_else(Service::start, Ok))
            .map_err(|failure| explain(failure, "Local wireless would not start"))?;
        let scan = || (service.scan()).map_err(|failure| explain(failure, "The search failed"));
        let mut outcome = Outcome::default();
        let membership = match job {
            Job::Scan => {
                let beacons = scan()?.into_iter();
                outcome.found = beacons.map(|found| (found.station, found.advert)).collect();
                None
            }
            Job::Host => {
                Some((service.host()).map_err(|failure| explain(failure, "Hosting failed"))?)
            }
            Job::Join(station) => {
                // Scans again, because the host may have restarted since the player chose its
                // beacon.
                let look = || Ok(scan()?.into_iter().find(|found| found.station == station));
                let beacon: Option<Result<_, String>> =
                    (0..JOIN_SCANS).find_map(|_| look().transpose());
                let beacon = beacon.ok_or("That game is no longer in range.")??;
                if beacon.is_full() {
                    return Err("That game is full.".into());
                }
                let joined = service.join(&beacon);
                Some(joined.map_err(|failure| explain(failure, "That game did not let us in"))?)
            }
        };
        outcome.seat = Arc::new(Mutex::new(membership));
        self.seat = Arc::clone(&outcome.seat);
        self.service = Some(service);
        Ok(outcome)
    }
}

fn explain(failure: Failure, what: &str) -> String {
    match failure {
        Failure::SWITCHED_OFF => "Wireless is switched off. Switch it on, and try again.".into(),
        Failure(code) => format!("{what} (error {code:08X}). Try again."),
    }
}

/// A [`Link`] over a local-wireless network.
struct Node {
    seat: Seat,
}

impl Link for Node {
    fn send(&mut self, to: Address, bytes: &[u8]) {
        if let (Address::Node(node), Some(membership)) = (to, &mut *lock(&self.seat)) {
            membership.send(node, bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let mut seat = lock(&self.seat);
        let (node, frame) = seat.as_mut()?.receive()?;
        let length = frame.len().min(buffer.len());
        buffer[..length].copy_from_slice(&frame[..length]);
        Some((Address::Node(node), length))
    }

    fn is_broken(&self) -> bool {
        lock(&self.seat).is_none()
    }
}
