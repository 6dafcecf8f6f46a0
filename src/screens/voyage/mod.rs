//! The reef: a free dive, with the school, the sounds and the morse key about it.

mod loading;
mod view;

use crate::combat::{Happening, effects::Effects};
use crate::mission::{Orders, PLAYER, Plan, Sortie};
use crate::settings::Settings;
use glam::Vec3;
pub use loading::Loading;
use view::View;

use crate::audio::{Mixer, Sound};
use crate::gfx::Lens;
use crate::input::{Action, Buttons, Event, FULL, Input};
use crate::maths::{Capsule, TICK_S, TICKS_PER_SECOND, ease, ramp, wrap_rad};
use crate::morse::Composer;
use crate::school::{MAX_THREATS, School, Surroundings};
use crate::sea::{Camera, Controls, Place};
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
pub struct Voyage {
    /// The map.
    pub place: Place,
    /// The state of play.
    pub sortie: Sortie,
    /// What is played.
    pub orders: Orders,
    /// Its description.
    pub plan: Plan,
    /// The fish in the last frame.
    pub fish_drawn: usize,
    view: View,
    /// The fish.
    pub school: School,
    /// The messages sent, each with its tick.
    pub chat: Vec<(u32, String)>,
    pub(super) camera: Camera,
    pub(super) effects: Effects,
    pub(super) composer: Composer,
    pub(super) key_is_down: bool,
    /// The controls of the last tick, as the levers show them.
    pub(super) controls: Controls,
    /// The angles of the screw, the rudder and the planes.
    pub(super) joints_rad: [f32; 3],
    helm: Helm,
    autopilot: bool,
    threats: Vec<Capsule>,
}

impl Voyage {
    /// Starts a dive.
    fn new(
        orders: Orders,
        plan: Plan,
        place: Place,
        sortie: Sortie,
        view: View,
        fish: usize,
        autopilot: bool,
    ) -> Self {
        let (own, seed) = (&sortie.battle.subs[PLAYER], orders.seed);
        let camera = Camera::behind(&own.boat, &place);
        let hulls = [own.capsule()];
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
            sortie,
            orders,
            plan,
            view,
            fish_drawn: 0,
            school,
            chat: Vec::with_capacity(CHAT_LOG),
            camera,
            effects: Effects::new(seed),
            composer: Composer::default(),
            key_is_down: false,
            controls: Controls::default(),
            joints_rad: [0.0; 3],
            helm: Helm::default(),
            autopilot,
            threats: Vec::with_capacity(MAX_THREATS),
        }
    }

    /// Plays a tick, whose events `input` has already taken in.
    pub fn tick(
        &mut self,
        input: &Input,
        events: &[Event],
        _settings: &Settings,
        mixer: &mut Mixer,
    ) {
        self.helm.tick(input);
        self.chat(input, events, mixer);
        let pilot = self.autopilot.then(|| self.sortie.pilot(&self.place));
        self.controls = self.helm.controls(input, pilot.unwrap_or_default());
        self.sortie.step(&self.place, self.controls);
        self.show();
    }

    /// Stops its sounds, for a pause or for good.
    pub fn hush(&mut self, mixer: &mut Mixer) {
        self.key(false, 0, mixer);
        Sound::LOOPS
            .into_iter()
            .for_each(|sound| mixer.set_loop(sound, 0.0, 1.0));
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
        f64::from(self.sortie.battle.tick) * 1000.0 / f64::from(TICKS_PER_SECOND)
    }

    /// Moves the morse key, at a moment of this tick.
    fn key(&mut self, down: bool, moment: i16, mixer: &mut Mixer) {
        if std::mem::replace(&mut self.key_is_down, down) != down {
            let share = f32::from(moment) / f32::from(FULL);
            let at_ms = self.now_ms() + f64::from(share * TICK_S * 1000.0);
            if down {
                self.composer.key_down(at_ms)
            } else {
                self.composer.key_up(at_ms)
            }
            mixer.key(down, share);
        }
    }

    fn chat(&mut self, input: &Input, events: &[Event], mixer: &mut Mixer) {
        let mut last_moment = 0;
        for event in events {
            match event.action {
                Action::Press(Buttons::Y) => self.key(true, event.moment, mixer),
                Action::Release(Buttons::Y) => self.key(false, event.moment, mixer),
                _ => {}
            }
            last_moment = event.moment;
        }
        self.key(
            input.held.contains(Buttons::Y) || self.helm.is_touching(input, panel::MORSE_KEY),
            last_moment,
            mixer,
        );

        let now_ms = self.now_ms();
        let is_due = self.composer.silence(now_ms) >= 1.0;
        let Some(edit) = morse_panel::edit(input)
            .or(is_due.then_some(Edit::Send))
            .filter(|_| self.composer.is_open())
        else {
            return;
        };
        mixer.play(Sound::Click);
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
                self.chat.push((self.sortie.battle.tick, message));
                mixer.play(Sound::Sent);
            }
        }
    }

    fn show(&mut self) {
        let own = &self.sortie.battle.subs[PLAYER];
        self.camera
            .follow(&own.boat, &self.place, self.sortie.battle.tick);
        self.school.tick(&Surroundings {
            centre: box_centre(&self.camera),
            habitat: &self.place,
            hulls: &[own.capsule()],
            threats: &self.threats,
        });
    }
}

fn box_centre(camera: &Camera) -> Vec3 {
    camera.position + camera.forward() * BOX_AHEAD_M
}
