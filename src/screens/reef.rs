//! The reef: a free dive, with the school, the sounds and the morse key about it.

use glam::Vec3;

use crate::audio::{Clips, Mixer, Sound};
use crate::gfx::Lens;
use crate::input::{Action, Buttons, Event, FULL, Input};
use crate::maths::{Capsule, TICK_S, TICKS_PER_SECOND, ease, ramp, wrap_rad};
use crate::morse::Composer;
use crate::school::{MAX_THREATS, School, Surroundings};
use crate::sea::{Autopilot, Camera, Controls, Design, Dive, Effects, Happening, Place};
use crate::ui::morse_panel::{self, Edit};
use crate::ui::{Helm, panel};

/// The school's box is centred this far ahead of the camera, so that it holds all that is in sight.
const BOX_AHEAD_M: f32 = 22.0;
/// Fish flee this much of the water ahead of a torpedo, and this far to each side.
const TORPEDO_FRIGHT_M: [f32; 2] = [9.0, 3.5];
/// A blast is heard at half its volume from this far.
const HALF_VOLUME_M: f32 = 45.0;
/// The log keeps this many messages, and then forgets the oldest.
const CHAT_LOG: usize = 1024;

/// A dive in progress.
pub struct Reef {
    /// The map.
    pub place: Place,
    /// The state of play.
    pub dive: Dive,
    /// The fish.
    pub school: School,
    /// The sound.
    pub mixer: Mixer,
    /// The messages sent, each with its tick.
    pub chat: Vec<(u32, String)>,
    /// Whether play stands still.
    pub paused: bool,
    pub(super) camera: Camera,
    pub(super) effects: Effects,
    pub(super) composer: Composer,
    pub(super) key_is_down: bool,
    /// The controls of the last tick, as the levers show them.
    pub(super) controls: Controls,
    /// The angles of the screw, the rudder and the planes.
    pub(super) joints_rad: [f32; 3],
    helm: Helm,
    autopilot: Option<Autopilot>,
    threats: Vec<Capsule>,
}

impl Reef {
    /// Starts a dive.
    pub fn new(
        place: Place,
        design: Design,
        clips: Clips,
        seed: u64,
        fish: usize,
        autopilot: bool,
    ) -> Self {
        let dive = Dive::new(&place, design, seed);
        let camera = Camera::behind(&dive.boat, &place);
        let hulls = [dive.boat.hull(&dive.design)];
        let school = School::new(
            fish,
            seed,
            &Surroundings {
                centre: box_centre(&camera),
                habitat: &place,
                hulls: &hulls,
                threats: &[],
            },
        );
        Self {
            place,
            dive,
            school,
            mixer: Mixer::new(clips),
            chat: Vec::with_capacity(CHAT_LOG),
            paused: false,
            camera,
            effects: Effects::new(seed),
            composer: Composer::default(),
            key_is_down: false,
            controls: Controls::default(),
            joints_rad: [0.0; 3],
            helm: Helm::default(),
            autopilot: autopilot.then(Autopilot::default),
            threats: Vec::with_capacity(MAX_THREATS),
        }
    }

    /// Plays a tick, whose events `input` has already taken in.
    pub fn tick(&mut self, input: &Input, events: &[Event]) {
        if input.pressed.contains(Buttons::START) {
            self.paused = !self.paused;
            self.mixer.play(Sound::Click);
        }
        if self.paused {
            self.key(false, 0);
            Sound::LOOPS
                .into_iter()
                .for_each(|sound| self.mixer.set_loop(sound, 0.0, 1.0));
            return;
        }
        if self.helm.tick(input) {
            self.mixer.play(Sound::Click);
        }
        self.chat(input, events);
        let pilot = self
            .autopilot
            .as_mut()
            .map(|pilot| pilot.steer(&self.dive, &self.place));
        let controls = self.helm.controls(input, pilot.unwrap_or_default());
        if controls.fire && !self.controls.fire && !self.dive.boat.reload_ticks.contains(&0) {
            self.mixer.play(Sound::Refuse);
        }
        self.controls = controls;
        self.dive.step(&self.place, controls);
        self.show();
        self.sound();
    }

    /// The view, with the 3D slider at a position.
    pub fn lens(&self, slider: f32) -> Lens {
        let (camera, far_m) = (&self.camera, *self.place.map.water.visibility_m + 2.0);
        Lens::new(
            camera.position,
            camera.forward(),
            camera.right(),
            far_m,
            slider,
        )
    }

    /// The time of play, at the start of the coming tick.
    pub(super) fn now_ms(&self) -> f64 {
        f64::from(self.dive.tick) * 1000.0 / f64::from(TICKS_PER_SECOND)
    }

    /// Moves the morse key, at a moment of this tick.
    fn key(&mut self, down: bool, moment: i16) {
        if std::mem::replace(&mut self.key_is_down, down) != down {
            let share = f32::from(moment) / f32::from(FULL);
            let at_ms = self.now_ms() + f64::from(share * TICK_S * 1000.0);
            if down {
                self.composer.key_down(at_ms)
            } else {
                self.composer.key_up(at_ms)
            }
            self.mixer.key(down, share);
        }
    }

    fn chat(&mut self, input: &Input, events: &[Event]) {
        let mut last_moment = 0;
        for event in events {
            match event.action {
                Action::Press(Buttons::Y) => self.key(true, event.moment),
                Action::Release(Buttons::Y) => self.key(false, event.moment),
                _ => {}
            }
            last_moment = event.moment;
        }
        self.key(
            input.held.contains(Buttons::Y) || self.helm.is_touching(input, panel::MORSE_KEY),
            last_moment,
        );

        let now_ms = self.now_ms();
        let is_due = self.composer.silence(now_ms) >= 1.0;
        let Some(edit) = morse_panel::edit(input)
            .or(is_due.then_some(Edit::Send))
            .filter(|_| self.composer.is_open())
        else {
            return;
        };
        self.mixer.play(Sound::Click);
        match edit {
            Edit::Erase => self.composer.erase(now_ms),
            Edit::Space => self.composer.space(now_ms),
            Edit::Send => {
                let Some(message) = self.composer.send() else {
                    return;
                };
                if self.chat.len() == CHAT_LOG {
                    self.chat.remove(0);
                }
                self.chat.push((self.dive.tick, message));
                self.mixer.play(Sound::Sent);
            }
        }
    }

    /// Moves all that is only for the eye.
    fn show(&mut self) {
        let (dive, controls) = (&self.dive, self.controls);
        self.camera.follow(&dive.boat, &self.place, dive.tick);
        self.effects.tick(dive, controls.throttle, controls.ballast);
        let [screw, rudder, planes] = self.joints_rad;
        let spin = 0.25 * controls.throttle + 0.02 * dive.boat.speed_m_per_s();
        self.joints_rad = [
            wrap_rad(screw + spin),
            ease(rudder, 0.6 * controls.rudder, 0.2),
            ease(planes, -0.5 * controls.ballast, 0.2),
        ];

        let [ahead_m, radius] = TORPEDO_FRIGHT_M;
        let runs = dive.torpedoes.iter().map(|torpedo| Capsule {
            a: torpedo.position,
            b: torpedo.position + torpedo.heading * ahead_m,
            radius,
        });
        self.threats.clear();
        self.threats
            .extend(self.effects.frights().chain(runs).take(MAX_THREATS));
        self.school.tick(&Surroundings {
            centre: box_centre(&self.camera),
            habitat: &self.place,
            hulls: &[dive.boat.hull(&dive.design)],
            threats: &self.threats,
        });
    }

    /// Sounds what happened, and shakes the view with it.
    fn sound(&mut self) {
        let (dive, mixer) = (&self.dive, &mut self.mixer);
        for happening in &dive.happenings {
            let (sound, at, strength, shake) = match *happening {
                Happening::Launch(at) => (Sound::Launch, at, 1.0, 0.12),
                Happening::Blast(at) => (Sound::Blast, at, 1.2, 1.0),
                Happening::Bump(at, speed) => (Sound::Bump, at, 0.3 + ramp(speed, 0.0, 6.0), 0.7),
            };
            let offset = at - self.camera.position;
            let volume = strength / (1.0 + offset.length() / HALF_VOLUME_M);
            mixer.play_at(
                sound,
                volume,
                offset.normalize_or_zero().dot(self.camera.right()),
            );
            self.camera.shake(shake * volume);
        }
        if dive.boat.reload_ticks.contains(&1) {
            mixer.play(Sound::Loaded);
        }
        if dive.tick % (2 * panel::SWEEP_TICKS) == 1 {
            mixer.play(Sound::Ping);
        }
        let effort = (self.controls.throttle.abs()
            + (dive.boat.speed_m_per_s() / *dive.design.speed_m_per_s).abs())
            / 2.0;
        mixer.set_loop(Sound::Sea, 1.0, 1.0);
        mixer.set_loop(Sound::Engine, 0.2 + 0.8 * effort, 0.6 + 0.7 * effort);
        mixer.set_loop(
            Sound::Tanks,
            2.0 * self.joints_rad[2].abs(),
            1.0 - 0.6 * self.joints_rad[2],
        );
    }
}

fn box_centre(camera: &Camera) -> Vec3 {
    camera.position + camera.forward() * BOX_AHEAD_M
}
