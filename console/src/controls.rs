//! Turns the console's buttons, pad, touch screen, slider and gyroscope into the game's events.
//!
//! The system keeps only the last 34 ms of the pad, and a frame may take longer. So a thread that
//! interrupts the game's watches it, and stamps each press with its time.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ctru::prelude::{Hid, KeyPad};
use halocline::platform::{Buttons, Devices, Event, EventQueue, GyroBias};

use crate::applet::AppletEvent;
use crate::system::RawPad;
use crate::{Outcome, system};

/// The system reads the pad about this often.
const SAMPLE_EVERY: Duration = Duration::from_millis(4);
/// A tick: the screen refreshes 59.83 times a second.
const REFRESH: Duration = Duration::from_micros(16_714);
const STACK_BYTES: usize = 32 * 1024;
/// About what the Circle Pad and the C-stick read at their rims.
const PAD_FULL_TILT: f32 = 150.0;
const C_STICK_FULL_TILT: f32 = 145.0;
/// What the gyroscope reads at one degree a second.
const GYRO_STEPS: f32 = 14.375;

const BUTTONS: [(KeyPad, Buttons); 14] = [
    (KeyPad::A, Buttons::A),
    (KeyPad::B, Buttons::B),
    (KeyPad::X, Buttons::X),
    (KeyPad::Y, Buttons::Y),
    (KeyPad::L, Buttons::L),
    (KeyPad::R, Buttons::R),
    (KeyPad::ZL, Buttons::ZL),
    (KeyPad::ZR, Buttons::ZR),
    (KeyPad::START, Buttons::START),
    (KeyPad::SELECT, Buttons::SELECT),
    (KeyPad::DPAD_UP, Buttons::UP),
    (KeyPad::DPAD_DOWN, Buttons::DOWN),
    (KeyPad::DPAD_LEFT, Buttons::LEFT),
    (KeyPad::DPAD_RIGHT, Buttons::RIGHT),
];

/// What the sampling thread and the game share.
#[derive(Default)]
struct Samples {
    /// The latest sample, with the gyroscope in its own axes.
    newest: Devices,
    reported: Devices,
    queue: EventQueue,
    /// Keys that may have been down since the HOME menu had the controls. Each is ignored until it
    /// is released.
    stale: u32,
    is_stopping: bool,
}

impl Samples {
    fn report(&mut self, devices: Devices, at: Duration) {
        self.reported
            .change_to(devices, |kind| self.queue.push(at, kind));
    }
}

/// The controls, and the thread that watches them.
pub struct InputSampler<'hid> {
    samples: Arc<Mutex<Samples>>,
    thread: Option<JoinHandle<()>>,
    /// When the frame's last tick ends.
    now: Duration,
    events: Vec<Event>,
    gyro_bias: GyroBias,
    /// The thread reads libctru's state of the pad, so nothing else may.
    hid: PhantomData<&'hid mut Hid>,
}

impl<'hid> InputSampler<'hid> {
    /// Starts the thread, and the gyroscope if it is wanted. Without one, the Circle Pad still aims.
    pub fn new(hid: &'hid mut Hid, wants_gyroscope: bool) -> Outcome<Self> {
        let has_gyroscope = wants_gyroscope && hid.set_gyroscope(true).is_ok();
        let samples = Arc::<Mutex<Samples>>::default();
        let shared = Arc::clone(&samples);
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                system::run_at_high_priority(|| sample_until_stopped(&shared, has_gyroscope))
            })?;
        Ok(Self {
            samples,
            thread: Some(thread),
            now: Duration::ZERO,
            events: Vec::new(),
            gyro_bias: GyroBias::default(),
            hid: PhantomData,
        })
    }

    /// Runs `yield_to_system` with sampling paused, so that what is pressed in the HOME menu is not
    /// taken for play, even if it is still down afterwards.
    pub fn while_paused(&self, yield_to_system: impl FnOnce() -> AppletEvent) -> AppletEvent {
        let mut samples = lock(&self.samples);
        let event = yield_to_system();
        if event == AppletEvent::Resumed {
            samples.stale = u32::MAX;
        }
        event
    }

    /// Starts a frame, whose last tick ends now. Sticks, slider and gyroscope become events only
    /// here.
    pub fn begin_frame(&mut self, is_aiming: bool) {
        let mut samples = lock(&self.samples);
        let mut newest = samples.newest;
        let now = system::uptime();
        newest.gyro_deg_per_s =
            to_game_axes(self.gyro_bias.correct(newest.gyro_deg_per_s, is_aiming));
        samples.report(newest, now);
        self.now = now + Duration::from_nanos(1);
    }

    /// The events of a tick that has `ticks_left` more after it in this frame.
    pub fn tick(&mut self, ticks_left: u32) -> &[Event] {
        let end = self.now.saturating_sub(REFRESH * ticks_left).max(REFRESH);
        self.events.clear();
        self.events
            .extend(lock(&self.samples).queue.tick(end - REFRESH..end));
        &self.events
    }
}

impl Drop for InputSampler<'_> {
    fn drop(&mut self) {
        lock(&self.samples).is_stopping = true;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn lock(samples: &Mutex<Samples>) -> MutexGuard<'_, Samples> {
    samples.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sampling thread, which queues each press, release and touch as it happens.
fn sample_until_stopped(samples: &Mutex<Samples>, has_gyroscope: bool) {
    loop {
        {
            let mut samples = lock(samples);
            if samples.is_stopping {
                return;
            }
            let mut pad = system::scan_pad();
            samples.stale &= pad.keys;
            pad.keys &= !samples.stale;
            let newest = read(&pad, has_gyroscope);
            let reported = samples.reported;
            let edges = Devices {
                held: newest.held,
                touch: newest.touch.and(reported.touch.or(newest.touch)),
                ..reported
            };
            samples.newest = newest;
            if edges != reported {
                samples.report(edges, system::uptime());
            }
        }
        thread::sleep(SAMPLE_EVERY);
    }
}

fn read(pad: &RawPad, has_gyroscope: bool) -> Devices {
    let keys = KeyPad::from_bits_truncate(pad.keys);
    let held = BUTTONS.iter().filter(|(key, _)| keys.contains(*key));
    Devices {
        held: held.map(|(_, button)| *button).collect(),
        pad: pad.circle.map(|axis| f32::from(axis) / PAD_FULL_TILT),
        c_stick: pad.c_stick.map(|axis| f32::from(axis) / C_STICK_FULL_TILT),
        touch: keys.contains(KeyPad::TOUCH).then_some(pad.touch),
        slider: ctru::os::current_3d_slider_state(),
        gyro_deg_per_s: if has_gyroscope {
            pad.gyro.map(|steps| f32::from(steps) / GYRO_STEPS)
        } else {
            [0.0; 3]
        },
        ..Devices::default()
    }
}

/// The gyroscope's reading in the game's axes: x right, y up, and z towards the player.
///
/// Its own are right-handed, about the touch screen's left, its top and its normal, which libctru
/// calls roll, pitch and yaw. Held at any slant, a turn to the left is shared between the last two.
fn to_game_axes([left, top, normal]: [f32; 3]) -> [f32; 3] {
    let most = (top * top + normal * normal).sqrt();
    [-left, (top + normal).clamp(-most, most), -top]
}
