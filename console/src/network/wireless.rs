//! Local wireless. Every call that blocks runs on a worker thread, so that frames and HOME go on.
//!
//! The game leaves a job in a [`Mailbox`] and polls each tick for its result. The worker keeps the
//! service running while there is a network or work, and then stops it, which gives the console its
//! internet back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use halocline::platform::transport::{Link, MAX_ADVERT_BYTES, NetAddress, WirelessHost};

use super::uds::{Membership, UdsError, UdsService};

/// How often the worker checks its mailbox and its network.
const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// After this many polls, an uncollected result is dropped and an idle worker stops.
const IDLE_POLLS: u32 = 64;
/// At exit the worker gets this many polls to stop. One that is still blocked is left for the
/// system to end.
const EXIT_POLLS: u32 = 300;
/// Time for the last disconnect packets to leave before their network ends.
const DISCONNECT_DELAY: Duration = Duration::from_millis(100);
/// A scan may miss a beacon, so a join looks this many times.
const JOIN_SCANS: usize = 3;
const STACK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Scan,
    Host,
    Join(WirelessHost),
}

/// A membership shared by a link and the worker, which takes it out when the network ends.
type SharedMembership = Arc<Mutex<Option<Membership>>>;

/// A job's result. A scan fills `found`, and the other jobs `membership`.
#[derive(Default)]
struct JobResult {
    found: Vec<(WirelessHost, Vec<u8>)>,
    membership: SharedMembership,
}

#[derive(Default)]
struct Mailbox {
    /// What the game last asked for, until it is done.
    job: Option<Job>,
    done: Option<(Job, Result<JobResult, String>)>,
    advert: Vec<u8>,
    has_worker: bool,
    /// Tells the worker to stop as soon as it can.
    is_closing: bool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Wireless {
    mailbox: Arc<Mutex<Mailbox>>,
    thread: Option<JoinHandle<()>>,
    /// The membership of the link that was last handed out.
    membership: Weak<Mutex<Option<Membership>>>,
}

impl Wireless {
    pub fn advertise(&mut self, advert: &[u8]) {
        let shown = &mut lock(&self.mailbox).advert;
        shown.clear();
        shown.extend(advert.iter().take(MAX_ADVERT_BYTES));
    }

    #[expect(clippy::type_complexity)]
    pub fn scan(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        self.poll_job(Job::Scan).map_ok(|result| result.found)
    }

    pub fn host(&mut self) -> Poll<Result<Box<dyn Link>, String>> {
        self.poll_job(Job::Host).map_ok(|result| self.link(result))
    }

    pub fn join(&mut self, station: WirelessHost) -> Poll<Result<Box<dyn Link>, String>> {
        (self.poll_job(Job::Join(station))).map_ok(|result| self.link(result))
    }

    /// Frees the radio for the internet, unless a link still needs it.
    pub fn release_radio(&mut self) -> Result<(), String> {
        // The worker and the link each hold a reference.
        let is_held = self.membership.strong_count() > 1;
        if is_held
            && self
                .membership
                .upgrade()
                .is_some_and(|membership| lock(&membership).is_some())
        {
            return Err("The internet can't be used during a local-wireless game.".into());
        }
        lock(&self.mailbox).is_closing = true;
        Ok(())
    }

    fn link(&mut self, JobResult { membership, .. }: JobResult) -> Box<dyn Link> {
        self.membership = Arc::downgrade(&membership);
        Box::new(WirelessLink { membership })
    }

    fn poll_job(&mut self, job: Job) -> Poll<Result<JobResult, String>> {
        let mut mailbox = lock(&self.mailbox);
        if let Some((_, result)) = mailbox.done.take().filter(|(done, _)| *done == job) {
            return Poll::Ready(result);
        }
        mailbox.job = Some(job);
        mailbox.is_closing = false;
        // A worker that has left its loop may still be stopping the service.
        if !mailbox.has_worker && self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            _ = self.thread.take().map(JoinHandle::join);
            let shared = Arc::clone(&self.mailbox);
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            let thread = thread.spawn(move || Worker::default().run(&shared));
            self.thread = Some(thread.map_err(|_| "There is no memory for local wireless.")?);
            mailbox.has_worker = true;
        }
        Poll::Pending
    }
}

impl Drop for Wireless {
    fn drop(&mut self) {
        lock(&self.mailbox).is_closing = true;
        for _ in 0..EXIT_POLLS {
            if self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
                _ = self.thread.take().map(JoinHandle::join);
                return;
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

/// The state of the worker thread.
#[derive(Default)]
struct Worker {
    service: Option<UdsService>,
    membership: SharedMembership,
    /// The room info that our beacon carries.
    shown: Option<Vec<u8>>,
}

impl Worker {
    fn run(mut self, shared: &Mutex<Mailbox>) {
        let mut polls = 0;
        loop {
            let is_member = lock(&self.membership).is_some();
            let mut mailbox = lock(shared);
            if polls >= IDLE_POLLS {
                mailbox.done = None;
            }
            if mailbox.is_closing || polls >= IDLE_POLLS && !is_member && mailbox.job.is_none() {
                mailbox.job = None;
                mailbox.done = None;
                mailbox.has_worker = false;
                drop(mailbox);
                return self.leave();
            }
            let job = mailbox.job;
            let advert = mailbox.advert.clone();
            drop(mailbox);
            if let Some(job) = job {
                let result = self.run_job(job);
                self.update_beacon(advert);
                let mut mailbox = lock(shared);
                if mailbox.job == Some(job) {
                    mailbox.job = None;
                    mailbox.done = Some((job, result));
                }
                polls = 0;
            } else if is_member && (self.is_unattended() || self.has_lost_its_network()) {
                self.leave();
                polls = 0;
            } else {
                self.update_beacon(advert);
                thread::sleep(POLL_INTERVAL);
                polls = polls.saturating_add(1);
            }
        }
    }

    /// Counts a poll, and says whether the game has left the network that it hosts unread for long.
    /// A host in the HOME menu must go off the air, or its guests would keep reconnecting to it and
    /// none would take over.
    fn is_unattended(&self) -> bool {
        lock(&self.membership).as_mut().is_some_and(|ours| {
            ours.unread_polls = ours.unread_polls.saturating_add(1);
            ours.is_host && ours.unread_polls > IDLE_POLLS
        })
    }

    fn has_lost_its_network(&self) -> bool {
        Arc::strong_count(&self.membership) == 1
            || !self
                .service
                .as_ref()
                .is_some_and(UdsService::is_in_a_network)
    }

    fn update_beacon(&mut self, advert: Vec<u8>) {
        let is_host = lock(&self.membership)
            .as_ref()
            .is_some_and(|ours| ours.is_host);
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
        let membership = lock(&self.membership).take();
        if let Some(membership) = membership
            && let Some(service) = self.service.take()
        {
            thread::sleep(DISCONNECT_DELAY);
            service.leave(membership);
        }
        self.shown = None;
    }

    fn run_job(&mut self, job: Job) -> Result<JobResult, String> {
        self.leave();
        // After a failure the service is not put back, and the next job starts it afresh.
        let service = (self.service.take().map_or_else(UdsService::start, Ok))
            .map_err(|failure| explain(failure, "Local wireless would not start"))?;
        let scan = || (service.scan()).map_err(|failure| explain(failure, "The search failed"));
        let mut result = JobResult::default();
        let membership = match job {
            Job::Scan => {
                let beacons = scan()?.into_iter();
                result.found = beacons.map(|found| (found.station, found.advert)).collect();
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
        result.membership = Arc::new(Mutex::new(membership));
        self.membership = Arc::clone(&result.membership);
        self.service = Some(service);
        Ok(result)
    }
}

fn explain(failure: UdsError, what: &str) -> String {
    match failure {
        UdsError::SWITCHED_OFF => "Wireless is switched off. Switch it on, and try again.".into(),
        UdsError(code) => format!("{what} (error {code:08X}). Try again."),
    }
}

/// A [`Link`] over a local-wireless network.
struct WirelessLink {
    membership: SharedMembership,
}

impl Link for WirelessLink {
    fn send(&mut self, to: NetAddress, bytes: &[u8]) {
        if let (NetAddress::Node(node), Some(membership)) = (to, &mut *lock(&self.membership)) {
            membership.send(node, bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(NetAddress, usize)> {
        let mut membership = lock(&self.membership);
        let (node, frame) = membership.as_mut()?.receive()?;
        let length = frame.len().min(buffer.len());
        buffer[..length].copy_from_slice(&frame[..length]);
        Some((NetAddress::Node(node), length))
    }

    fn is_broken(&self) -> bool {
        lock(&self.membership).is_none()
    }
}
